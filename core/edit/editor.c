/* The copy in RAM of what can change. */
#include "editor.h"

void *rq_editable(const rq_editor *editor, rq_offset offset, size_t size) {
    uint32_t at = offset - editor->layout.first;
    bool held = at < editor->layout.size && size <= editor->layout.size - at;
    return held && at % 4 == 0 ? editor->bytes + at : NULL;
}

static void *table_item(const rq_editor *editor, rq_offset table, uint16_t index, uint16_t size) {
    return rq_editable(editor, table + rq_unsigned_product(index, size), size);
}

rq_camera *rq_editable_camera(const rq_editor *editor) {
    const RQ_ROM rq_header *header = rq_header_of(editor);
    return header ? table_item(editor, header->cameras, (uint16_t)(header->scene.cameras - 1),
                               sizeof(rq_camera))
                  : NULL;
}

rq_light *rq_editable_light(const rq_editor *editor, uint32_t index) {
    const RQ_ROM rq_header *header = rq_header_of(editor);
    return header && index < header->light_count
               ? table_item(editor, header->lights, (uint16_t)index, sizeof(rq_light))
               : NULL;
}

rq_material *rq_editable_material(const rq_editor *editor, uint16_t index) {
    const RQ_ROM rq_header *header = rq_header_of(editor);
    return header && index < header->material_count
               ? table_item(editor, header->materials, index, sizeof(rq_material))
               : NULL;
}

RQ_STEP bool rq_edit(rq_editor *editor, const RQ_ROM rq_layout *layout, uint32_t *memory,
                     size_t words) {
    *editor = (rq_editor){0};
    if (!RQ_HAS(RQ_EDITS) || words < layout->size / sizeof *memory) {
        return false;
    }
    editor->layout = *layout;
    editor->bytes = (uint8_t *)memory;
    const RQ_ROM rq_header *header = rq_header_of(editor);
    const RQ_ROM uint32_t *stored = rq_after(header, layout->first);
    for (size_t i = 0; i < layout->size / sizeof *memory; i++) {
        memory[i] = stored[i];
    }
    rq_camera *camera = rq_editable_camera(editor);
    *camera = *(const RQ_ROM rq_camera *)rq_after(header, header->cameras);
    editor->aperture = camera->aperture;
    return true;
}
