/* The picture model of docs/scenes.md, term by term, with no cut-offs. */
#include "tests/reference/spot.h"

/* What is left to a path. */
struct allowance {
    unsigned hits, gathers;
    triple absorb; /* of the body that it last entered, until it leaves one */
};

static triple trace(struct tracer *tracer, const struct world_ray *ray, struct allowance left);

static triple direct_light(struct tracer *tracer, const struct spot *spot) {
    const struct world *world = tracer->world;
    triple sum = xyz(0, 0, 0);
    for (size_t i = 0; i < world->light_count; i++) {
        const struct world_light *light = &world->lights[i];
        struct world_ray ray = spot->onward;
        real distance = aim_at_light(tracer, light, &ray);
        real facing = dot(spot->normal, ray.direction);
        tracer->counts.shadow += facing > 0;
        if (facing > 0 && !world_blocks(world->set, &ray, distance)) {
            const triple color = light_at(light, ray.origin);
            sum = along(sum, tinted(spot->albedo, color), facing);
            if (spot->material->specular > 0) {
                real aligned = dot(spot->mirror, ray.direction);
                real highlight = real_pow(aligned > 0 ? aligned : 0, spot->material->shine);
                sum = along(sum, color, spot->material->specular * highlight);
            }
        }
    }
    return sum;
}

/* Traces on within `blur` radians of a direction, and on that direction's side of the surface. */
static triple follow(struct tracer *tracer, const struct spot *spot, triple direction, real blur,
                     struct allowance left) {
    struct world_ray ray = spot->onward;
    ray.direction = direction;
    if (REFERENCE_EFFECTS && blur > 0) {
        ray.direction = chance_in_cone(&tracer->chance, direction, blur);
        if (dot(ray.direction, spot->normal) * dot(direction, spot->normal) < 0) {
            ray.direction = mirrored(ray.direction, spot->normal);
        }
    }
    return trace(tracer, &ray, left);
}

/* False on total internal reflection. */
static bool refract(const struct spot *spot, triple *direction) {
    real ratio = spot->leaving ? spot->material->ior : 1 / spot->material->ior;
    real cosine = -dot(spot->incoming, spot->normal);
    real square = 1 - ratio * ratio * (1 - cosine * cosine);
    if (square < 0) {
        return false;
    }
    *direction = unit(
        along(scaled(spot->incoming, ratio), spot->normal, ratio * cosine - real_root(square)));
    return true;
}

static triple passed_on_light(struct tracer *tracer, const struct spot *spot,
                              struct allowance left) {
    const struct world_material *material = spot->material;
    triple sum = xyz(0, 0, 0);
    real reflect = material->reflect;
    triple bent;
    if (material->transmit > 0 && refract(spot, &bent)) {
        tracer->counts.refracted++;
        struct allowance through = left;
        through.absorb = spot->leaving ? xyz(0, 0, 0) : material->absorb;
        sum = scaled(follow(tracer, spot, bent, material->frost, through), material->transmit);
    } else {
        reflect += material->transmit;
    }
    /* The published ray counts have a mirrored ray at all glass, even where it weighs nothing. */
    if (reflect > 0 || material->transmit > 0) {
        tracer->counts.reflected++;
        sum = along(sum, follow(tracer, spot, spot->mirror, material->gloss, left), reflect);
    }
    return sum;
}

static triple shade(struct tracer *tracer, const struct spot *spot, struct allowance left) {
    triple sum = direct_light(tracer, spot);
    if (REFERENCE_EFFECTS && left.hits > 0 && left.gathers > 0 && spot->material->diffuse > 0) {
        struct allowance bounced = left;
        bounced.gathers--;
        triple direction = chance_by_cosine(&tracer->chance, spot->normal);
        sum = plus(sum, tinted(spot->albedo, follow(tracer, spot, direction, 0, bounced)));
    } else {
        sum = along(sum, spot->albedo, tracer->world->ambient);
    }
    if (left.hits > 0) {
        sum = plus(sum, passed_on_light(tracer, spot, left));
    }
    return REFERENCE_EFFECTS ? plus(sum, emitted_light(spot)) : sum;
}

static triple trace(struct tracer *tracer, const struct world_ray *ray, struct allowance left) {
    const struct world *world = tracer->world;
    struct world_hit hit;
    if (!world_nearest(world->set, ray, &hit)) {
        return background(world, ray->direction);
    }
    tracer->counts.eye_hits += left.hits == world->depth;
    left.hits--;
    const struct spot spot = spot_of(world, ray, &hit);
    triple color = shade(tracer, &spot, left);
    if (REFERENCE_EFFECTS) {
        color = tinted(color, unabsorbed(&spot, left.absorb, hit.distance));
    }
    return color;
}

static triple expose(const struct world *world, triple color) {
    for (size_t i = 0; i < 3; i++) {
        real exposed = color.at[i] * world->exposure;
        if (REFERENCE_EFFECTS && world->filmic) {
            real t = exposed / (exposed + (real)0.5);
            exposed = (t + 9 * t * t - 6 * t * t * t) / 4;
        }
        color.at[i] = exposed < 1 ? exposed : 1;
    }
    return color;
}

/* A path's light is not yet exposed. `x` and `y` are in pixels from the picture's top left corner.
 */
static triple trace_sample(struct tracer *tracer, real x, real y) {
    const struct world *world = tracer->world;
    triple way = along(world->forward, world->right, (x - (real)world->width / 2) * world->pitch);
    way = along(way, world->up, ((real)world->height / 2 - y) * world->pitch);
    struct world_ray ray = {.origin = world->eye};
    if (REFERENCE_EFFECTS) {
        triple on_lens = scaled(chance_in_disc(&tracer->chance, world->forward), world->aperture);
        ray.origin = plus(ray.origin, on_lens);
        way = along(way, on_lens, -1 / world->focus);
        ray.time = chance_fraction(&tracer->chance);
    }
    ray.direction = unit(way);
    if (REFERENCE_EFFECTS && world->paths) {
        return trace_path(tracer, ray);
    }
    const struct allowance all = {.hits = world->depth, .gathers = world->gather};
    return expose(world, trace(tracer, &ray, all));
}

/* Each sample has a column of the pixel to itself, and steps of the golden ratio spread the rows.
 */
static triple trace_jittered(struct tracer *tracer, unsigned x, unsigned y, unsigned samples) {
    triple sum = xyz(0, 0, 0);
    real down = chance_fraction(&tracer->chance);
    for (unsigned i = 0; i < samples; i++) {
        real across = ((real)i + chance_fraction(&tracer->chance)) / (real)samples;
        down += (real)0.6180339887498949;
        down -= real_floor(down);
        sum = plus(sum, trace_sample(tracer, (real)x + across, (real)y + down));
    }
    return scaled(sum, 1 / (real)samples);
}

void trace_pixel(struct tracer *tracer, unsigned x, unsigned y, unsigned samples, uint8_t rgb[3]) {
    const real half = (real)0.5;
    const real gamma = tracer->world->gamma;
    triple color = REFERENCE_EFFECTS && samples > 1
                       ? trace_jittered(tracer, x, y, samples)
                       : trace_sample(tracer, (real)x + half, (real)y + half);
    if (REFERENCE_EFFECTS && tracer->world->paths) {
        color = expose(tracer->world, color);
    }
    for (size_t i = 0; i < 3; i++) {
        rgb[i] =
            (uint8_t)(255 * (gamma == 1 ? color.at[i] : real_pow(color.at[i], 1 / gamma)) + half);
    }
}
