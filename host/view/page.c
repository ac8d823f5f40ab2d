#include "host/view/page.h"

#include "host/base/memory.h"
#include <string.h>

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
EMBED(page_quilt_script, "quilt.js");
EMBED(page_gaps_script, "gaps.js");
EMBED(page_icon, "icon.svg");

const struct page_file *page_find(const char *route) {
    static const struct page_file files[] = {
        {"/", "text/html; charset=utf-8", page_markup},
        {"/page.css", "text/css; charset=utf-8", page_style},
        {"/page.js", "text/javascript; charset=utf-8", page_script},
        {"/quilt.js", "text/javascript; charset=utf-8", page_quilt_script},
        {"/gaps.js", "text/javascript; charset=utf-8", page_gaps_script},
        {"/icon.svg", "image/svg+xml", page_icon},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].route, route) == 0) {
            return &files[i];
        }
    }
    return NULL;
}
