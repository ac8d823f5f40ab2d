/* What both methods need at the end of a ray. */
#ifndef TESTS_REFERENCE_SPOT_H
#define TESTS_REFERENCE_SPOT_H

#include "tests/reference/chance.h"
#include "tests/reference/world.h"

/* A surface point that is being shaded. */
struct spot {
    const struct world_material *material;
    struct world_ray onward; /* all but its direction */
    triple incoming, normal, mirror;
    triple albedo; /* diffuse * color */
    bool leaving;
};

static inline triple background(const struct world *world, triple direction) {
    real height = dot(direction, world->zenith);
    return height > 0 ? along(world->horizon, minus(world->sky, world->horizon), height)
                      : world->horizon;
}

static inline triple surface_color(const struct world_material *material,
                                   const struct world_hit *hit) {
    if (REFERENCE_EFFECTS && material->texture) {
        return world_texture_color(material, hit->place);
    }
    if (material->checker_size == 0) {
        return material->colors[0];
    }
    triple cell = scaled(hit->pattern, 1 / material->checker_size);
    real half = (real_floor(cell.x) + real_floor(cell.y) + real_floor(cell.z)) / 2;
    return material->colors[half != real_floor(half)];
}

static inline struct spot spot_of(const struct world *world, const struct world_ray *ray,
                                  const struct world_hit *hit) {
    struct spot spot = {.material = hit->material ? hit->material : world->default_material};
    triple point = along(ray->origin, ray->direction, hit->distance);
    real size = real_abs(point.x) + real_abs(point.y) + real_abs(point.z) + hit->distance;
    spot.onward = (struct world_ray){.origin = point, .near = REAL_SLACK * size, .time = ray->time};
    spot.incoming = ray->direction;
    spot.leaving = dot(ray->direction, hit->outward) > 0;
    spot.normal = spot.leaving ? opposite(hit->smooth) : hit->smooth;
    spot.mirror = mirrored(ray->direction, spot.normal);
    spot.albedo = scaled(surface_color(spot.material, hit), spot.material->diffuse);
    return spot;
}

/* Turns the ray to a point of the light, and gives its distance. */
static inline real aim_at_light(struct tracer *tracer, const struct world_light *light,
                                struct world_ray *ray) {
    bool wide = REFERENCE_EFFECTS && light->radius > 0;
    if (light->distant) {
        ray->direction =
            wide ? chance_in_cone(&tracer->chance, light->place, light->radius) : light->place;
        return REAL_FAR;
    }
    triple way = minus(light->place, ray->origin);
    if (wide) {
        way = along(way, chance_in_disc(&tracer->chance, unit(way)), light->radius);
    }
    real distance = real_root(dot(way, way));
    ray->direction = scaled(way, 1 / distance);
    return distance * (1 - REAL_SLACK); /* it may stand on a surface */
}

static inline triple emitted_light(const struct spot *spot) {
    const struct world_material *material = spot->material;
    if (material->emit_profile_count == 0) {
        return material->emit;
    }
    real cosine = real_abs(dot(spot->incoming, spot->normal));
    size_t steps = material->emit_profile_count - 1;
    real place = REAL_MATH(acos)(cosine < 1 ? cosine : 1) / (real)M_PI_2 * (real)steps;
    size_t step = (size_t)place < steps ? (size_t)place : steps - 1;
    const real *pair = &material->emit_profile[step];
    return scaled(material->emit, pair[0] + (pair[1] - pair[0]) * (place - (real)step));
}

/* What is left of a light by its falloff and its cone. */
static inline triple light_at(const struct world_light *light, triple point) {
    if (!REFERENCE_EFFECTS || light->distant) {
        return light->color;
    }
    triple way = minus(point, light->place);
    real share = light->falloff > 0 ? light->falloff * light->falloff / dot(way, way) : 1;
    if (light->half_angle > 0) {
        real edge = real_cos(light->half_angle);
        real t = (dot(unit(way), light->heading) - edge) /
                 (real_cos(light->half_angle * (real)0.8) - edge);
        share *= t < 0 ? 0 : t > 1 ? 1 : t * t * (3 - 2 * t);
    }
    return scaled(light->color, share);
}

/* The share of the light that is left after the way to a spot, within a body that absorbs so. */
static inline triple unabsorbed(const struct spot *spot, triple absorb, real distance) {
    triple own = spot->material->absorb;
    triple loss = scaled(spot->leaving && dot(own, own) > 0 ? own : absorb, -distance);
    return xyz(real_exp(loss.x), real_exp(loss.y), real_exp(loss.z));
}

/* paths.c */
triple trace_path(struct tracer *tracer, struct world_ray ray);

#endif
