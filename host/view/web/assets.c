#include "host/view/web/assets.h"

#include "host/base/memory.h"
#include <string.h>

#define SCRIPT "text/javascript; charset=utf-8"

/* The assembler reads the file; host/build.mk knows that this object depends on it. */
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ":\n"                                                   \
            ".incbin \"host/view/page/" file "\"\n"                                                \
            ".byte 0\n"                                                                            \
            ".popsection");                                                                        \
    extern const char(name)[]

EMBED(page_markup, "index.html");
EMBED(page_style, "page.css");
EMBED(page_script, "page.js");
EMBED(cards_script, "cards.js");
EMBED(feed_script, "feed.js");
EMBED(gaps_script, "gaps.js");
EMBED(quilt_script, "quilt.js");
EMBED(explain_style, "explain.css");
EMBED(explanation_script, "explanation.js");
EMBED(ram_script, "ram.js");
EMBED(ray_drawing_script, "ray_drawing.js");
EMBED(rays_script, "rays.js");
EMBED(status_script, "status.js");
EMBED(text_script, "text.js");
EMBED(view_script, "view.js");
EMBED(page_icon, "icon.svg");

const struct asset *assets_find(const char *route) {
    static const struct asset files[] = {
        {"/", "text/html; charset=utf-8", page_markup},
        {"/page.css", "text/css; charset=utf-8", page_style},
        {"/page.js", SCRIPT, page_script},
        {"/cards.js", SCRIPT, cards_script},
        {"/feed.js", SCRIPT, feed_script},
        {"/gaps.js", SCRIPT, gaps_script},
        {"/quilt.js", SCRIPT, quilt_script},
        {"/explain.css", "text/css; charset=utf-8", explain_style},
        {"/explanation.js", SCRIPT, explanation_script},
        {"/ram.js", SCRIPT, ram_script},
        {"/ray_drawing.js", SCRIPT, ray_drawing_script},
        {"/rays.js", SCRIPT, rays_script},
        {"/status.js", SCRIPT, status_script},
        {"/text.js", SCRIPT, text_script},
        {"/view.js", SCRIPT, view_script},
        {"/icon.svg", "image/svg+xml", page_icon},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].route, route) == 0) {
            return &files[i];
        }
    }
    return NULL;
}
