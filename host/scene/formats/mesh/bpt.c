/* A .bpt file has the number of its patches, and for each its two degrees and its points, row by
 * row. Lines may break anywhere. */
#include "host/scene/formats/mesh/bpt.h"

#include "host/scene/confine/arena.h"
#include "host/scene/confine/limits.h"

static bool take_number(struct text *text, const char *wanted, double *number) {
    const struct token token = text_take(text);
    return token_number(token, number) || text_refuse(text, wanted, token);
}

static bool take_count(struct text *text, const char *wanted, size_t most, size_t *count) {
    double number = 0;
    if (!take_number(text, wanted, &number)) {
        return false;
    }
    if (number < 1 || number > (double)most || number != floor(number)) {
        return text_fail(text, "%s must be a whole number from 1 to %zu, not %g", wanted, most,
                         number);
    }
    *count = (size_t)number;
    return true;
}

/* Makes a curve of a lower degree the cubic that has the same points. */
static void make_cubic(vec3 curve[4], size_t degree) {
    for (; degree < 3; degree++) {
        curve[degree + 1] = curve[degree];
        for (size_t i = degree; i > 0; i--) {
            curve[i] = vec_advance(curve[i], vec_subtract(curve[i - 1], curve[i]),
                                   (double)i / (double)(degree + 1));
        }
    }
}

static bool read_net(struct text *text, struct net *net) {
    size_t down = 0, across = 0;
    if (!take_count(text, "a patch's degree", 3, &down) ||
        !take_count(text, "a patch's degree", 3, &across)) {
        return false;
    }
    vec3 columns[4][4] = {0};
    for (size_t row = 0; row <= down; row++) {
        vec3 curve[4] = {0};
        for (size_t i = 0; i < 3 * (across + 1); i++) {
            if (!take_number(text, "a coordinate of a control point", &curve[i / 3].at[i % 3])) {
                return false;
            }
        }
        make_cubic(curve, across);
        for (size_t column = 0; column < 4; column++) {
            columns[column][row] = curve[column];
        }
    }
    for (size_t column = 0; column < 4; column++) {
        make_cubic(columns[column], down);
        for (size_t row = 0; row < 4; row++) {
            net->points[row][column] = columns[column][row];
        }
    }
    return true;
}

bool bpt_read(struct text *text, struct arena *arena, struct patches *patches) {
    size_t count = 0;
    if (!take_count(text, "the number of patches", READ_MAX_PATCHES, &count)) {
        return false;
    }
    struct net *nets = arena_allocate(arena, count, sizeof *nets);
    for (size_t i = 0; i < count; i++) {
        if (!read_net(text, &nets[i])) {
            return false;
        }
    }
    *patches = (struct patches){nets, count};
    if (text_goes_on(text)) {
        text_take(text);
        return text_fail(text, "the file goes on after the %zu patches that it starts by counting",
                         count);
    }
    return true;
}
