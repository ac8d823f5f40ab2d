#include "host/cli/answer.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

json_t *answer_capacity(const struct capacity *capacity) {
    json_t *features = json_array();
    for (uint64_t bit = 1; bit != 0; bit <<= 1) {
        if (capacity->features & bit) {
            json_array_append_new(features, json_string(feature_name(bit)));
        }
    }
    json_t *answer = json_pack("{so}", "features", features);
    for (enum rq_pool pool = 0; pool < RQ_POOL_COUNT; pool++) {
        char *key = pool_key(pool);
        json_object_set_new(answer, key, json_integer(capacity->pools[pool]));
        free(key);
    }
    return answer;
}

json_t *answer_build(const struct build *build) {
    json_t *object =
        json_pack("{ss sI sI sI sI sI}", "set", build->set, "flash_bytes",
                  (json_int_t)build->flash_bytes, "static_bytes", (json_int_t)build->static_bytes,
                  "stack_bytes", (json_int_t)build->stack_bytes, "scene_room",
                  (json_int_t)build->scene_room, "pool_bytes", (json_int_t)build->pool_bytes);
    json_object_update_new(object, answer_capacity(&build->capacity));
    return object;
}

void answer_print_json(json_t *answer) {
    json_dumpf(answer, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(answer);
}

/* Row 0 holds the titles. Release with free(). */
static char *cell_text(const json_t *rows, size_t row, const struct column *column) {
    if (row == 0) {
        return format_text("%s", column->title);
    }
    const json_t *value = json_object_get(json_array_get(rows, row - 1), column->key);
    if (json_is_string(value)) {
        return format_text("%s", json_string_value(value));
    }
    json_int_t number = json_integer_value(value);
    return number ? format_text("%" JSON_INTEGER_FORMAT, number) : format_text("-");
}

static size_t column_width(const json_t *rows, const struct column *column) {
    size_t width = 0;
    for (size_t row = 0; row <= json_array_size(rows); row++) {
        char *text = cell_text(rows, row, column);
        width = MAX(width, strlen(text));
        free(text);
    }
    return width;
}

void answer_print_table(json_t *rows, const struct column *columns) {
    for (size_t row = 0; row <= json_array_size(rows); row++) {
        for (const struct column *column = columns; column->title; column++) {
            char *text = cell_text(rows, row, column);
            if (column[1].title) {
                printf("%-*s  ", (int)column_width(rows, column), text);
            } else {
                puts(text);
            }
            free(text);
        }
    }
    json_decref(rows);
}
