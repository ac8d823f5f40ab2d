#include "host/boards/ram_map.h"

json_t *ram_map_describe(const struct build *build) {
    if (!build->ram_regions) {
        return json_null();
    }
    json_t *regions = json_array();
    size_t index = 0;
    const json_t *row = NULL;
    json_array_foreach(build->ram_regions, index, row) {
        json_array_append_new(regions,
                              json_pack("{sO sO sO sO}", "address", json_array_get(row, 0), "bytes",
                                        json_array_get(row, 1), "purpose", json_array_get(row, 2),
                                        "what", json_array_get(row, 3)));
    }
    return json_pack("{ss ss sI sI so}", "board", build->board->name, "set", build->set, "budget",
                     (json_int_t)build->board->ram_budget, "used",
                     (json_int_t)build->static_bytes + build->stack_bytes, "regions", regions);
}
