/* Scenes larger than memory. With RQ_PAGING among the features, only the start of a scene need be
 * in RAM, and the core reads the pages of meshes and textures that its rays reach:
 *
 *     static uint32_t memory[4096];
 *     read_from_card(0, memory, sizeof memory);
 *     rq_page_scene(memory, sizeof memory);
 *     rq_start(&work, (const rq_scene *)memory, &job);
 *
 * The pixels are those of the whole scene. On an AVR, RQ_ROM must be empty for this. */
#ifndef RQ_API_PAGING_H
#define RQ_API_PAGING_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RQ_PAGE_BYTES 64

struct rq_workspace;

/* `memory` lies at a multiple of 4, and begins with a compiled scene's resident part, whose size
 * `rayquilt info` gives. This proves that part safe to trace whatever the pages hold, lowers the
 * scene's `size` to it, and makes the rest of the `room` a cache. So the scene serves one workspace
 * at a time. RQ_TOO_RICH if there is no room for eight pages. No checksum is tested, since that
 * covers every page. */
rq_status rq_page_scene(void *memory, uint32_t room);

/* You supply this: it reads a page from `offset` in the compiled scene. Return false to call the
 * pixel off. Do not use the workspace here. */
bool rq_read_page(struct rq_workspace *work, uint32_t offset, uint8_t page[RQ_PAGE_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
