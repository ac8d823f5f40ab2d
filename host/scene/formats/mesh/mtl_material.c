#include "host/scene/formats/mesh/mtl_material.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/base/memory.h"
#include "host/scene/formats/mesh/images.h"

#define DEFAULT_GREY 0.6

struct statements {
    struct mesh_reader *reader;
    struct text *text;
    struct pbr pbr;
    bool has_color, names_texture;
    double dissolve, transparency; /* `d` or NAN, and `Tr` */
    const struct rgba_image *mask;
};

/* Some exporters write a decimal comma, which is not ambiguous here. */
static bool is_number(struct token token, double *number) {
    char digits[64] = "";
    if (token.length >= sizeof digits) {
        return false;
    }
    memcpy(digits, token.text, token.length);
    char *comma = strchr(digits, ',');
    if (comma) {
        *comma = '.';
    }
    return token_number((struct token){digits, token.length, token.line}, number);
}

/* Up to three. Gives their count. */
static size_t take_numbers(struct text *text, vec3 *numbers) {
    size_t count = 0;
    for (double number;
         count < 3 && text_line_goes_on(text) && is_number(text->tokens.next, &number); count++) {
        numbers->at[count] = number;
        text_take(text);
    }
    return count;
}

/* One number is a grey. Without one or three, the colour stays, and there is a note. */
static bool take_color(struct statements *it, const char *keyword, vec3 *color) {
    vec3 found = vec(0, 0, 0);
    const size_t count = take_numbers(it->text, &found);
    if (count != 3 && (count != 1 || text_line_goes_on(it->text))) {
        reader_omit(it->reader, "the `%s` at %s:%u (expected one number or three)", keyword,
                    it->text->path, it->text->line);
        return false;
    }
    found = count == 1 ? vec(found.x, found.x, found.x) : found;
    *color = vec_min(vec_max(found, vec(0, 0, 0)), vec(1, 1, 1));
    return true;
}

static void take_share(struct statements *it, const char *keyword, double *share) {
    vec3 color;
    if (take_color(it, keyword, &color)) {
        *share = vec_largest(color);
    }
}

/* The options in front of a map's name. The file's v runs up the image. */
static void take_map_options(struct statements *it, struct pbr *laid) {
    struct text *text = it->text;
    vec3 scale = vec(1, 1, 1), offset = vec(0, 0, 0), unused;
    while (text_line_goes_on(text) && text->tokens.next.text[0] == '-') {
        const struct token option = text_take(text);
        if (token_is(option, "-s") || token_is(option, "-o")) {
            take_numbers(text, token_is(option, "-s") ? &scale : &offset);
        } else if (token_is(option, "-clamp")) {
            laid->texture.wraps[0] = laid->texture.wraps[1] =
                token_is(text_take(text), "on") ? WRAP_CLAMP : WRAP_REPEAT;
        } else {
            reader_omit(it->reader, "the option %s of maps", token_quote(option).text);
            if (take_numbers(text, &unused) == 0 && text_line_goes_on(text)) {
                text_take(text);
            }
        }
    }
    laid->uv_rows[0] = vec(scale.x, 0, offset.x);
    laid->uv_rows[1] = vec(0, -scale.y, 1 - offset.y);
}

/* All of a material's maps lie as `map_Kd` does or, without that, as the last. */
static const struct rgba_image *take_map(struct statements *it, bool leads) {
    struct pbr unused = default_pbr;
    take_map_options(it, leads || !it->names_texture ? &it->pbr : &unused);
    char *name = text_take_name(it->text, NULL);
    const struct rgba_image *image =
        *name ? reader_load_image(it->reader, it->text->path, name) : NULL;
    free(name);
    return image;
}

static void omit_statement(struct statements *it, struct token keyword) {
    vec3 value = vec(0, 0, 0);
    if (token_is_keyword(keyword, "Ks") || token_is_keyword(keyword, "Pm")) {
        if (take_numbers(it->text, &value) > 0 && vec_largest(value) > 0) {
            reader_omit(it->reader, "gloss and metal");
        }
    } else if (token_is_keyword(keyword, "bump") || token_is_keyword(keyword, "map_bump") ||
               token_is_keyword(keyword, "disp") || token_is_keyword(keyword, "norm")) {
        reader_omit(it->reader, OMIT_BUMPS);
    } else if (strncasecmp(keyword.text, "map_", strlen("map_")) == 0) {
        reader_omit(it->reader, "the map %s", token_quote(keyword).text);
    }
}

static void read_statement(struct statements *it) {
    const struct token keyword = text_take(it->text);
    if (token_is_keyword(keyword, "Kd")) {
        it->has_color |= take_color(it, "Kd", &it->pbr.color);
    } else if (token_is_keyword(keyword, "Ke")) {
        take_color(it, "Ke", &it->pbr.emission);
    } else if (token_is_keyword(keyword, "d")) {
        take_share(it, "d", &it->dissolve);
    } else if (token_is_keyword(keyword, "Tr")) {
        take_share(it, "Tr", &it->transparency);
    } else if (token_is_keyword(keyword, "map_Kd")) {
        it->pbr.texture.color = take_map(it, true);
        it->names_texture = true;
    } else if (token_is_keyword(keyword, "map_Ke")) {
        it->pbr.texture.glow = take_map(it, false);
    } else if (token_is_keyword(keyword, "map_d")) {
        it->mask = take_map(it, false);
    } else {
        omit_statement(it, keyword);
    }
}

/* The colours, if any, with the mask's alpha or else its brightness as their alpha. */
static const struct rgba_image *masked(struct mesh_reader *reader, const struct rgba_image *colors,
                                       const struct rgba_image *mask) {
    const size_t channel = alpha_share(mask, 0, 1) > 0 ? ALPHA : 1;
    if (colors && colors == mask && channel == ALPHA) {
        return colors;
    }
    struct rgba_image image = colors && texel_count(colors) > texel_count(mask) ? *colors : *mask;
    image.texels = allocate(texel_count(&image), sizeof *image.texels);
    for (size_t y = 0; y < image.height; y++) {
        for (size_t x = 0; x < image.width; x++) {
            const struct uv uv = {
                {((float)x + 0.5F) / (float)image.width, ((float)y + 0.5F) / (float)image.height}};
            struct rgba *texel = &image.texels[y * image.width + x];
            *texel = colors ? texture_at(&default_pbr.texture, colors, uv) : RGBA_WHITE;
            texel->at[ALPHA] = texture_at(&default_pbr.texture, mask, uv).at[channel];
        }
    }
    return reader_keep_image(reader, image);
}

/* Exporters disagree on which end of `d` and `Tr` is clear, so what would vanish is opaque. */
static void settle_transparency(struct statements *it) {
    struct texture *texture = &it->pbr.texture;
    const double opacity = isnan(it->dissolve) ? 1 - it->transparency : it->dissolve;
    it->pbr.opacity = opacity > 0 ? opacity : 1;
    if (it->mask) {
        texture->color = masked(it->reader, texture->color, it->mask);
    }
    const bool has_alpha = texture->color && alpha_share(texture->color, 0, 1) > 0;
    const bool vanishes = has_alpha && alpha_share(texture->color, 0, 0.5) == 1;
    if (vanishes || (opacity == 0 && !it->mask)) {
        reader_omit(it->reader, "transparency that would hide a whole material");
    }
    if (has_alpha && !vanishes) {
        reader_cut_out(it->reader, texture);
    }
}

uint32_t mtl_read_material(struct mesh_reader *reader, struct text *text) {
    struct statements it = {.reader = reader, .text = text, .pbr = default_pbr, .dissolve = NAN};
    for (; text_goes_on(text) && !token_is_keyword(text->tokens.next, "newmtl");
         text_skip_line(text)) {
        read_statement(&it);
    }
    /* Exporters leave a colour black where a texture replaces it. */
    struct pbr *pbr = &it.pbr;
    if (it.names_texture && vec_largest(pbr->color) == 0) {
        if (!pbr->texture.color) {
            return SOUP_NONE;
        }
        pbr->color = vec(1, 1, 1);
    }
    if (!it.has_color && !pbr->texture.color) {
        pbr->color = vec(DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY);
    }
    if (pbr->texture.glow && vec_largest(pbr->emission) == 0) {
        pbr->emission = vec(1, 1, 1);
    }
    settle_transparency(&it);
    return reader_add_material(reader, pbr);
}
