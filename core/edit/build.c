/* Builds a scene in RAM, in the format that the tool compiles to. Its parts lie in this order:
 *
 *     header, camera, highlights and patterns, lights, materials, planes, spheres
 *
 * An addition moves all that follows it. Only the header holds offsets into those parts. */
#include "editor.h"

#define LEVEL_ONE 4096
#define MOST_DEPTH 32
#define MOST_SHINE 4000
#define FAINTEST_HIGHLIGHT_BITS 11
#define COSINE_OF_25 INT32_C(973140576)

typedef struct empty_scene {
    rq_header header;
    rq_camera camera;
    rq_end no_planes, no_spheres;
} empty_scene;

#define WORDS(type) (sizeof(type) / sizeof(uint32_t))
_Static_assert(RQ_BUILD_WORDS(1, 3, 9, 27, 81) ==
                   WORDS(empty_scene) + WORDS(rq_sphere) +
                       3 * (WORDS(rq_plane) + WORDS(rq_pattern) + WORDS(rq_material)) +
                       9 * WORDS(rq_light) + 27 * WORDS(rq_material) + 81 * WORDS(rq_phong),
               "api/edit.h knows the sizes");

/* Each grows at its end, which is where the next begins. */
enum part {
    TABLES,
    LIGHTS,
    MATERIALS,
    PLANES,
    SPHERES
};

/* NULL unless the scene is being built. */
static rq_header *header_in(const rq_editor *editor) {
    return editor->room ? (rq_header *)(void *)editor->bytes : NULL;
}

static bool has_room(const rq_editor *editor, size_t size) {
    return editor->room && size <= editor->room - editor->layout.size;
}

/* Gives the offset of what it added. There must be room. */
static rq_offset insert(rq_editor *editor, enum part part, const void *data, size_t size) {
    rq_header *header = header_in(editor);
    rq_offset *const ends[] = {&header->lights, &header->materials, &header->planes,
                               &header->shapes, &header->bulk};
    size_t at = (size_t)*ends[part] - (part >= PLANES ? sizeof(rq_end) : 0);
    for (size_t from = (size_t)header->scene.size; from-- > at;) {
        editor->bytes[from + size] = editor->bytes[from];
    }
    for (size_t i = 0; i < size; i++) {
        editor->bytes[at + i] = ((const uint8_t *)data)[i];
    }
    for (unsigned later = part; later <= SPHERES; later++) {
        *ends[later] += (rq_offset)size;
    }
    editor->layout.size = header->scene.size = header->bulk;
    return (rq_offset)at;
}

static rq_thing refuse(rq_editor *editor) {
    editor->lacks_something = true;
    return (rq_thing){0};
}

RQ_STEP bool rq_build(rq_editor *editor, rq_milli reach, uint32_t *memory, size_t words) {
    *editor = (rq_editor){0};
    if (!RQ_HAS(RQ_EDITS) || RQ_IN_FLASH || reach <= 0 || reach > RQ_MAX_MILLI ||
        words < WORDS(empty_scene)) {
        return false;
    }
    for (size_t i = 0; i < WORDS(empty_scene); i++) {
        memory[i] = 0;
    }
    editor->bytes = (uint8_t *)memory;
    editor->room = words * sizeof *memory;
    rq_header *header = header_in(editor);
    header->scene.magic = RQ_SCENE_MAGIC;
    header->scene.version = RQ_SCENE_VERSION;
    header->scene.cameras = 1;
    header->scene.needs.features = (uint32_t)((RQ_FEATURES)&RQ_PLANES);
    header->cameras = offsetof(empty_scene, camera);
    header->lights = header->materials = header->planes = offsetof(empty_scene, no_planes);
    header->shapes = offsetof(empty_scene, no_spheres);
    header->bulk = header->scene.size = editor->layout.size = sizeof(empty_scene);

    editor->layout.scene = (const RQ_ROM rq_scene *)(uintptr_t)memory;
    /* A hair more than the reach, for rounding, becomes RQ_WORLD_WITH_PLANES. */
    editor->layout.divisor = reach + (reach >> 10) + 1;
    editor->layout.exponent = -4;
    editor->layout.white = LEVEL_ONE;
    rq_set_picture(editor, 5, RQ_MILLI_ONE / 10);
    return rq_set_view(editor, &(rq_view){{0, -reach, 0}, {0, 0, 0}, {0, 0, 1}, 45000});
}

RQ_STEP bool rq_set_picture(rq_editor *editor, uint8_t depth, uint16_t ambient) {
    rq_header *header = header_in(editor);
    if (!header || depth == 0 || depth > MOST_DEPTH) {
        return false;
    }
    rq_level levels[3];
    rq_to_channels((rq_rgb){ambient, 0, 0}, LEVEL_ONE, levels);
    header->ambient = levels[0];
    header->depth = depth;
    return true;
}

RQ_STEP bool rq_set_background(rq_editor *editor, rq_rgb color, rq_rgb horizon) {
    rq_header *header = header_in(editor);
    if (header) {
        rq_to_channels(color, LEVEL_ONE, header->sky);
        rq_to_channels(horizon, LEVEL_ONE, header->horizon);
    }
    return header != NULL;
}

static rq_unit power(rq_unit base, uint16_t exponent) {
    rq_unit result = RQ_ONE;
    for (; exponent > 0; exponent >>= 1) {
        result = exponent & 1 ? rq_multiply(result, base) : result;
        base = rq_multiply(base, base);
    }
    return result;
}

static void tabulate_highlight(rq_phong *highlight, uint16_t shine) {
    rq_unit reach = RQ_ONE - rq_fine_decay(rq_divide(FAINTEST_HIGHLIGHT_BITS, shine, -6));
    *highlight = (rq_phong){.reach = reach, .shift = (uint8_t)rq_leading_zeros((uint32_t)reach)};
    int32_t end = (int32_t)((uint32_t)rq_up(reach, highlight->shift) >> 16) + 1;
    highlight->stretch = (uint16_t)rq_divide(2, end, 0);
    for (uint_fast8_t i = 0; i < RQ_CURVE_STEPS; i++) {
        rq_unit cosine = RQ_ONE - rq_multiply(reach, RQ_ONE / RQ_CURVE_STEPS * (rq_unit)i);
        highlight->root.point[i] = (rq_share)rq_coarsen(rq_root(power(cosine, shine)) + 0x8000);
    }
}

static rq_thing add_material(rq_editor *editor, const rq_material *material) {
    insert(editor, MATERIALS, material, sizeof *material);
    return (rq_thing){.kind = RQ_THING_MATERIAL,
                      .material = header_in(editor)->material_count++,
                      .diffuse = RQ_ALL};
}

static bool has_room_for_material(const rq_editor *editor, size_t with) {
    return has_room(editor, sizeof(rq_material) + with) &&
           header_in(editor)->material_count < RQ_INHERIT;
}

RQ_STEP rq_thing rq_add_material(rq_editor *editor, const rq_look *look) {
    if (!has_room_for_material(editor, look->specular ? sizeof(rq_phong) : 0) ||
        (look->specular && (look->shine == 0 || look->shine > MOST_SHINE))) {
        return refuse(editor);
    }
    rq_share shares[3];
    rq_to_channels((rq_rgb){look->specular, look->reflect, 0}, RQ_ALL, shares);
    rq_material material = {.specular = shares[0], .reflect = shares[1]};
    rq_to_channels(look->color, RQ_ALL, material.color);
    if (look->specular) {
        rq_phong highlight;
        tabulate_highlight(&highlight, look->shine);
        material.highlight = insert(editor, TABLES, &highlight, sizeof highlight);
    }
    return add_material(editor, &material);
}

RQ_STEP rq_thing rq_add_point_light(rq_editor *editor, rq_xyz at, rq_rgb color) {
    rq_direction way;
    bool in_range = rq_to_direction(RQ_ORIGIN, at, &way) || !(at.x | at.y | at.z);
    if (!in_range || !has_room(editor, sizeof(rq_light)) ||
        header_in(editor)->light_count == UINT8_MAX) {
        return refuse(editor);
    }
    insert(editor, LIGHTS, &(rq_light){0}, sizeof(rq_light));
    rq_thing light = {.kind = RQ_THING_LIGHT, .place = header_in(editor)->light_count++};
    rq_move_to(editor, light, at);
    rq_recolor(editor, light, color);
    return light;
}

static bool is_material(const rq_editor *editor, rq_thing thing) {
    return thing.kind == RQ_THING_MATERIAL && rq_editable_material(editor, thing.material);
}

RQ_STEP rq_thing rq_add_sphere(rq_editor *editor, rq_xyz center, rq_milli radius,
                               rq_thing material) {
    rq_sphere sphere = {.record = {RQ_KIND_SPHERE, 0, material.material}};
    rq_point point;
    if (!has_room(editor, sizeof sphere) || !is_material(editor, material) ||
        rq_to_point(editor, center, 0, &point) == RQ_FAR ||
        !rq_set_ball(editor, &sphere.ball, &point, rq_to_length(editor, radius, 0))) {
        return refuse(editor);
    }
    rq_thing thing = material;
    thing.kind = RQ_THING_SHAPE;
    thing.place = insert(editor, SPHERES, &sphere, sizeof sphere) - header_in(editor)->shapes;
    thing.radius = sphere.ball.radius;
    return thing;
}

static bool make_plane(const rq_editor *editor, rq_xyz point, rq_xyz normal, rq_plane *plane,
                       rq_point *origin) {
    if (!RQ_HAS(RQ_PLANES) || !has_room(editor, sizeof *plane) ||
        !rq_to_direction(RQ_ORIGIN, normal, &plane->normal) ||
        rq_to_point(editor, point, 0, origin) > RQ_WORLD_WITH_PLANES) {
        return false;
    }
    plane->offset = rq_dot(&plane->normal, origin);
    return true;
}

RQ_STEP rq_thing rq_add_plane(rq_editor *editor, rq_xyz point, rq_xyz normal, rq_thing material) {
    rq_plane plane = {.record = {RQ_KIND_PLANE, 0, material.material}};
    rq_point origin;
    if (!make_plane(editor, point, normal, &plane, &origin) || !is_material(editor, material)) {
        return refuse(editor);
    }
    insert(editor, PLANES, &plane, sizeof plane);
    return material;
}

/* As the tool lays them: along X and Y on a floor, and upright on a wall. */
static void lay_squares(rq_mapping *mapping, const rq_direction *normal, const rq_point *origin,
                        rq_length size) {
    rq_vector *across = &mapping->axis[0];
    rq_vector *up = &mapping->axis[1];
    bool faces_x = rq_abs(normal->x) > COSINE_OF_25;
    across->at[faces_x] = RQ_ONE;
    rq_advance(across, normal, -normal->at[faces_x]);
    rq_normalize(across);
    rq_cross(up, normal, across);
    if ((faces_x || rq_abs(up->y) < RQ_ONE >> 20 ? up->z : up->y) < 0) {
        rq_negate(up);
    }
    mapping->axis_count = 2;
    mapping->bits = (uint8_t)(31 - rq_leading_zeros((uint32_t)size));
    for (uint_fast8_t i = 0; i < 2; i++) {
        rq_scale(&mapping->axis[i], rq_divide(rq_up(1, mapping->bits), size, 0));
        mapping->phase[i] = (uint32_t)(rq_dot(&mapping->axis[i], origin) - RQ_TOLERANCE / 8);
    }
}

RQ_STEP rq_thing rq_add_checkered_plane(rq_editor *editor, rq_xyz point, rq_xyz normal,
                                        rq_thing material, rq_rgb other, rq_milli size) {
    rq_plane plane;
    rq_point origin;
    rq_length side = rq_to_length(editor, size, 0);
    if (!RQ_HAS(RQ_CHECKERS) || !has_room_for_material(editor, sizeof(rq_pattern) + sizeof plane) ||
        !make_plane(editor, point, normal, &plane, &origin) || !is_material(editor, material) ||
        side < RQ_SMALLEST_RADIUS || side == RQ_FAR) {
        return refuse(editor);
    }
    rq_pattern pattern = {.kind = RQ_PATTERN_CHECKER};
    lay_squares(&pattern.mapping, &plane.normal, &origin, side);
    rq_to_channels(other, RQ_ALL, pattern.color);
    rq_material checkered = *rq_editable_material(editor, material.material);
    checkered.pattern = insert(editor, TABLES, &pattern, sizeof pattern);
    header_in(editor)->scene.needs.features |= (uint32_t)RQ_CHECKERS;
    return rq_add_plane(editor, point, normal, add_material(editor, &checkered));
}
