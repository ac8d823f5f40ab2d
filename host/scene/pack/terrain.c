/* Packs terrains. */
#include "core/math/noise.h"
#include "core/world/world.h"
#include "host/scene/pack/landscape.h"

/* Detail is drawn down to waves of this share of the picture's height. */
#define FINEST_DETAIL (1.0 / 200)

/* In world units: below this, a hit's tolerance would be wider than the finest detail. */
#define SMALLEST_MOUNTAIN (SMALLEST_SIZE * 256)

vec3 terrain_corner(const struct terrain *terrain, size_t corner) {
    const int32_t summit = RQ_SUMMIT;
    return vec_add(terrain->center, vec(corner & 1 ? terrain->radius : -terrain->radius,
                                        corner & 2 ? terrain->radius : -terrain->radius,
                                        corner & 4 ? terrain->height * summit / RQ_CELL : 0));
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
        rq_survey survey = {.place = to_point(vec_scale(eye, (double)RQ_CELL / record->size))};
        survey.place.z = -RQ_CELL;
        double land = (double)rq_land_height(&survey, record) / RQ_CELL * record->height;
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

void write_terrain(struct site *site, const struct item *item, const struct transform *space) {
    const struct terrain *terrain = item->shape->terrain;
    if (!(terrain->size * space->scale >= SMALLEST_MOUNTAIN)) {
        reject_as_too_small(site, item);
        return;
    }
    struct item water = *item;
    water.material = terrain->water;
    rq_terrain record = {.record = {RQ_LAND, 0, pack_material(site, item, space)},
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
    bytes_add(&site->packer->records, &record, sizeof record);
    site->packer->needs.features |= RQ_TERRAIN;
}
