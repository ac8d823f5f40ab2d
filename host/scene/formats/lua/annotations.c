#include "host/scene/formats/lua/annotations.h"

#include <string.h>

#include "host/scene/formats/lua/vec.h"
#include "host/scene/formats/lua/words.h"

static const char preamble[] =
    "---@meta\n"
    "-- The scene words of rayquilt " RAYQUILT_VERSION ", from `rayquilt annotations`.\n"
    "\n"
    "---@class shape\n"
    "\n"
    "---@class material\n"
    "\n"
    "---@class pattern\n"
    "\n"
    "---@alias vector vec|number[]\n"
    "---@alias color vector|number|string\n"
    "\n"
    "---The number of the animation's frame, from 1.\n"
    "---@type integer\n"
    "frame = 1\n"
    "\n";

static void write_word(FILE *out, const struct word *word, const char *returns) {
    fprintf(out, "\n---@class (exact) %s_fields\n", word->name);
    for (const char *at = word->fields; *at; at = next_field(at)) {
        const int name = (int)strcspn(at, ":");
        fprintf(out, "---@field %.*s%.*s\n", name, at, (int)field_length(at) - name - 1,
                at + name + 1);
    }
    fprintf(out, "\n---@param fields %s_fields", word->name);
    if (unnamed_field(word)) {
        const int type = (int)strlen(unnamed_field(word)) + (int)strlen(": ");
        fprintf(out, "|%.*s", (int)field_length(word->fields) - type, word->fields + type);
    }
    fputc('\n', out);
    if (returns) {
        fprintf(out, "---@return %s\n", returns);
    }
    fprintf(out, "function %s(fields) end\n", word->name);
}

void annotations_write(FILE *out, const struct word_table *vocabulary) {
    fputs(preamble, out);
    fputs(vec_annotations, out);
    for (const struct word_table *table = vocabulary; table->words; table++) {
        for (const struct word *word = table->words; word->name; word++) {
            write_word(out, word, table->returns);
        }
    }
}
