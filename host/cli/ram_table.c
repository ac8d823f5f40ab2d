#include "host/cli/ram_table.h"

#include "host/boards/ram_map.h"
#include <stdio.h>
#include <string.h>

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_int_t number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* Stacks grow downwards, so from the top their functions come in the order in which they call. */
static json_t *group_by_purpose(const json_t *regions) {
    json_t *groups = json_object();
    size_t index = 0;
    json_t *region = NULL;
    json_array_foreach(regions, index, region) {
        const char *purpose = text_in(region, "purpose");
        if (!json_object_get(groups, purpose)) {
            json_object_set_new(groups, purpose, json_array());
        }
        json_t *group = json_object_get(groups, purpose);
        bool is_stack = strcmp(purpose, "stack") == 0 || strcmp(purpose, "second core") == 0;
        json_array_insert(group, is_stack ? 0 : json_array_size(group), region);
    }
    return groups;
}

static void print_group(const char *purpose, const json_t *regions) {
    json_int_t bytes = 0;
    size_t index = 0;
    const json_t *region = NULL;
    json_array_foreach(regions, index, region) {
        bytes += number_in(region, "bytes");
    }
    printf("%-12s%6lld\n", purpose, bytes);
    json_array_foreach(regions, index, region) {
        printf("  0x%08llx  %6lld  %s\n", number_in(region, "address"), number_in(region, "bytes"),
               text_in(region, "what"));
    }
}

void ram_table_print(const struct build *build) {
    json_t *map = ram_map_describe(build);
    json_t *groups = group_by_purpose(json_object_get(map, "regions"));
    if (!json_is_null(map)) {
        printf("\nRAM of %s with the firmware '%s': %lld of %lld bytes, with the stack at its "
               "deepest\n\n",
               build->board->name, build->set, number_in(map, "used"), number_in(map, "budget"));
    }
    const char *purpose = NULL;
    const json_t *regions = NULL;
    json_object_foreach(groups, purpose, regions) {
        print_group(purpose, regions);
    }
    json_decref(groups);
    json_decref(map);
}
