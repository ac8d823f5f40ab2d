/* The word `bounds`: the box around a shape, for a script to place it by. */
#include "host/scene/formats/lua/vec.h"
#include "host/scene/shapes/shape.h"
#include "host/scene/shapes/table.h"

/* Every piece is put in place, since the box around a turned box would be too large. */
struct survey {
    struct value asked;
    struct bounds bounds;
    size_t steps;
};

static void take_step(struct survey *survey) {
    if (++survey->steps > READ_MAX_MEASURED) {
        refuse(survey->asked, "has more than %d parts to measure, with all its copies",
               READ_MAX_MEASURED);
    }
}

static void measure(struct survey *survey, const struct shape *shape, const struct transform *by);

static void measure_list(struct survey *survey, struct shape_list list,
                         const struct transform *by) {
    for (size_t i = 0; i < list.count; i++) {
        measure(survey, list.items[i], by);
    }
}

static void measure_group(struct survey *survey, const struct group *group, unsigned depth,
                          const struct transform *by) {
    measure_list(survey, group->shapes, by);
    if (depth == 0) {
        measure_list(survey, group->leaves, by);
        return;
    }
    for (size_t i = 0; i < group->copy_count; i++) {
        take_step(survey);
        struct transform copy = compose(by, &group->copies[i]);
        measure_group(survey, group, depth - 1, &copy);
    }
}

static void measure(struct survey *survey, const struct shape *shape, const struct transform *by) {
    take_step(survey);
    struct item item = {.shape = shape, .type = shape_types[shape->kind], .transform = by};
    if (shape->kind == SHAPE_INSTANCE) {
        struct transform inner = compose(by, &shape->instance.transform);
        measure(survey, shape->instance.shape, &inner);
    } else if (shape->kind == SHAPE_GROUP) {
        measure_group(survey, &shape->group, shape->group.depth, by);
    } else if (item.type->tight_bounds) {
        survey->bounds = join_bounds(survey->bounds, item.type->tight_bounds(&item));
    } else {
        for (size_t count = item.type->pieces ? item.type->pieces(NULL, shape) : 1;
             item.piece < count; item.piece++) {
            take_step(survey);
            survey->bounds = join_bounds(survey->bounds, item_bounds(&item, &UNMOVED));
        }
    }
}

static void set_vec(lua_State *lua, const char *name, vec3 vector) {
    push_vec(lua, vector);
    lua_setfield(lua, -2, name);
}

static void read_bounds(struct value call) {
    struct survey survey = {.asked = field(call, "shape"), .bounds = NO_BOUNDS};
    measure(&survey, as_handle(survey.asked, HANDLE_SHAPE), &UNMOVED);
    const vec3 size = vec_subtract(survey.bounds.max, survey.bounds.min);
    if (size.x < 0) {
        refuse(survey.asked, "is empty, so it has no bounds");
    }
    if (!isfinite(vec_length(size))) {
        refuse(survey.asked, "is endless, as a plane is, so it has no bounds");
    }
    lua_newtable(call.lua);
    set_vec(call.lua, "min", survey.bounds.min);
    set_vec(call.lua, "max", survey.bounds.max);
    set_vec(call.lua, "center", bounds_center(survey.bounds));
    set_vec(call.lua, "size", size);
    word_return_values(call, 1);
}

const struct word bounds_words[] = {
    {"bounds", "shape: shape", read_bounds},
    {0},
};
