/* Mountains of fBm, with their sea. Lengths that are left out follow from those that are given. */
#include "core/shapes/terrain/terrain.h"
#include "core/math/noise.h"
#include "host/scene/shapes/shape.h"

/* Detail is drawn down to waves of this share of the picture's height. */
#define FINEST_DETAIL (1.0 / 200)

/* In world units: below this, a hit's tolerance would be wider than the finest detail. */
#define SMALLEST_MOUNTAIN (SMALLEST_SIZE * 256)

static const struct material *as_water(struct value call) {
    struct material *water = word_allocate(call, 1, sizeof *water);
    *water = default_material;
    water->paint.colors[0] = color_or(field(call, "water"), vec(0.01, 0.04, 0.05));
    water->reflect = 1;
    water->specular = 1;
    water->shine = 1000;
    return water;
}

/* A height in the scene, which comes back as one above the terrain's base. */
static double as_level(struct value level, const struct terrain *terrain, double usual_share) {
    return is_given(level) ? as_number(level, ANY_NUMBER) - terrain->center.z
                           : terrain->height * usual_share;
}

static void read_terrain_shape(struct value call, struct terrain *terrain) {
    terrain->center = vector_or(field(call, "center"), vec(0, 0, 0));
    double size = number_or(field(call, "size"), POSITIVE,
                            2.5 * number_or(field(call, "height"), POSITIVE, 1));
    terrain->size = size;
    terrain->height = number_or(field(call, "height"), BETWEEN(size / 100, size * 4), size / 2.5);
    terrain->radius = number_or(field(call, "radius"), BETWEEN(size / 4, size * 50), size * 8);
    terrain->basin = number_or(field(call, "basin"), BETWEEN(0, terrain->radius), 0);
    terrain->roughness = number_or(field(call, "roughness"), BETWEEN(0, 1), 0.5);
    terrain->detail = number_or(field(call, "detail"), BETWEEN(0.1, 100), 1);
    terrain->seed = whole_or(field(call, "seed"), 0, MAX_SEED, 1);
}

static void read_terrain(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_TERRAIN);
    struct terrain *terrain = word_allocate(call, 1, sizeof *terrain);
    shape->terrain = terrain;
    shape->material = &default_material;
    read_terrain_shape(call, terrain);
    terrain->sea = as_level(field(call, "sea_level"), terrain, 0.1);
    if (terrain->sea > terrain->height) {
        refuse(field(call, "sea_level"), "is above the peaks, which reach about %g",
               terrain->center.z + terrain->height);
    }
    terrain->grass_line = as_level(field(call, "grass_line"), terrain, 0.35);
    terrain->snow_line = as_level(field(call, "snow_line"), terrain, 0.55);
    terrain->grass = color_or(field(call, "grass"), vec(0.12, 0.2, 0.05));
    terrain->rock = color_or(field(call, "rock"), vec(0.34, 0.29, 0.25));
    terrain->snow = color_or(field(call, "snow"), vec(0.9, 0.9, 0.92));
    terrain->water = as_water(call);
    terrain->waves = number_or(field(call, "waves"), BETWEEN(0, 0.5), 0.03);
    terrain->wave_size =
        number_or(field(call, "wave_size"), BETWEEN(terrain->size / 5000, terrain->size),
                  terrain->size / 300);
}

static void bound_terrain(const struct item *item, struct hull *hull) {
    const struct terrain *terrain = item->shape->terrain;
    const int32_t summit = RQ_SUMMIT;
    vec3 low = vec(-terrain->radius, -terrain->radius, 0);
    vec3 high = vec(terrain->radius, terrain->radius, terrain->height * summit / RQ_CELL);
    hull_add_box(hull, (struct box){vec_add(terrain->center, low), vec_add(terrain->center, high)});
}

static int32_t per_radius(const struct terrain *terrain, double radius) {
    return radius > 0 ? to_whole(0x1p46 / (radius / terrain->size * RQ_CELL)) : 0;
}

/* Inside a body, a ray does not know where the eye is, and so gets all the detail. */
static uint16_t blur_of(const struct site *site, const struct terrain *terrain) {
    double view = 2 * tan(radians(site->packer->cameras->angle) / 2);
    double blur = view * FINEST_DETAIL / terrain->detail;
    return site->in_body ? 0 : (uint16_t)lround(fmin(blur * 0x10000, UINT16_MAX));
}

static void pack_colors(rq_terrain *record, const struct terrain *terrain) {
    for (int channel = 0; channel < 3; channel++) {
        record->grass[channel] = to_share(terrain->grass.at[channel]);
        record->rock[channel] = to_share(terrain->rock.at[channel]);
        record->snow[channel] = to_share(terrain->snow.at[channel]);
    }
    record->grass_line = to_share(terrain->grass_line / terrain->height);
    record->snow_line = to_share(terrain->snow_line / terrain->height);
}

/* Nobody can tell from a seed where the mountains will be, so say how high the ground is. */
static void keep_cameras_above(struct site *site, const struct item *item,
                               const rq_terrain *record) {
    struct packer *packer = site->packer;
    for (size_t i = 0; i < packer->camera_count && !site->in_body; i++) {
        vec3 from = packer->cameras[i].from;
        vec3 eye = vec_subtract(place(&site->space, from), from_point(record->center));
        if (fmax(fabs(eye.x), fabs(eye.y)) > record->reach) {
            continue;
        }
        rq_terrain_probe survey = {.place =
                                       to_point(vec_scale(eye, (double)RQ_CELL / record->size))};
        survey.place.z = -RQ_CELL;
        double land = (double)rq_terrain_height(&survey, record) / RQ_CELL * record->height;
        double depth = (fmax(land, record->sea) - eye.z) / site->space.scale;
        if (depth >= 0) {
            reject(packer, item->shape->line,
                   "the camera is under this terrain's %s, which is at z = %.4g there; raise the "
                   "camera%s",
                   land > record->sea ? "ground" : "water", from.z + depth,
                   land > record->sea ? ", or clear a `basin` for it" : "");
        }
    }
}

static void pack_terrain(struct site *site, const struct item *item,
                         const struct transform *space) {
    const struct terrain *terrain = item->shape->terrain;
    if (!(terrain->size * space->scale >= SMALLEST_MOUNTAIN)) {
        reject_as_too_small(site, item);
        return;
    }
    struct item water = *item;
    water.material = terrain->water;
    rq_terrain record = {.record = {RQ_KIND_TERRAIN, 0, pack_material(site, item, space)},
                         .center = to_point(place(space, terrain->center)),
                         .size = to_whole(terrain->size * space->scale),
                         .height = to_whole(terrain->height * space->scale),
                         .reach = to_whole(terrain->radius * space->scale),
                         .sea = to_whole(fmax(terrain->sea, 0) * space->scale),
                         .seed = rq_hash(terrain->seed + 1),
                         .per_reach = per_radius(terrain, terrain->radius),
                         .per_basin = per_radius(terrain, terrain->basin),
                         .per_wave = (uint32_t)lround(16 * terrain->size / terrain->wave_size),
                         .water = pack_material(site, &water, space),
                         .blur = blur_of(site, terrain),
                         .roughness = to_share(0.38 + 0.16 * terrain->roughness),
                         .steepness = to_share(terrain->height / terrain->size / 4),
                         .waves = to_share(terrain->waves * 2)};
    pack_colors(&record, terrain);
    keep_cameras_above(site, item, &record);
    bytes_add(site->records, &record, sizeof record);
    site->packer->needs.features |= RQ_TERRAIN;
}

const struct word terrain_words[] = {
    {"terrain",
     "center?: vector, size?: number, height?: number, radius?: number, basin?: number, seed?: "
     "integer, roughness?: number, detail?: number, sea_level?: number, grass_line?: number, "
     "snow_line?: number, grass?: color, rock?: color, snow?: color, water?: color, waves?: "
     "number, wave_size?: number",
     read_terrain},
    {0},
};

const struct shape_type terrain_type = {
    SHAPE_ESSENTIALS(bound_terrain, at_zero, pack_terrain),
    .axis_aligned = true,
};
