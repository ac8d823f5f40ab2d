/* Path tracing at its plainest, so that it shares no shortcut with the core: lamps are found only
 * by chance, there is no roulette, and microfacets are chosen without regard to the view. */
#include "tests/reference/spot.h"

/* The ray as the surface sends it on. */
struct bounce {
    triple direction, weight;
};

static triple grey(real amount) {
    return xyz(amount, amount, amount);
}

static real ratio_at(const struct spot *spot) {
    return spot->leaving && spot->material->bsdf != WORLD_PLASTIC ? spot->material->ior
                                                                  : 1 / spot->material->ior;
}

/* The square of the cosine behind a boundary; negative where nothing gets there. */
static real behind(real cosine, real ratio) {
    return 1 - ratio * ratio * (1 - cosine * cosine);
}

static real fresnel(real cosine, real ratio) {
    if (behind(cosine, ratio) <= 0) {
        return 1;
    }
    real other = real_root(behind(cosine, ratio));
    real across = (ratio * cosine - other) / (ratio * cosine + other);
    real within = (ratio * other - cosine) / (ratio * other + cosine);
    return (across * across + within * within) / 2;
}

static real coat_of(const struct spot *spot) {
    return fresnel(real_abs(dot(spot->incoming, spot->normal)), ratio_at(spot));
}

/* What a facet mirrors, for all but a `material`. */
static triple reflectance(const struct spot *spot, real cosine) {
    if (spot->material->bsdf == WORLD_METAL) {
        return along(spot->albedo, minus(grey(1), spot->albedo), real_pow(1 - cosine, 5));
    }
    return grey(spot->material->bsdf == WORLD_GLASS ? fresnel(cosine, ratio_at(spot))
                                                    : coat_of(spot));
}

static real alpha_of(const struct spot *spot) {
    return spot->material->roughness * spot->material->roughness;
}

static real unmasked(const struct spot *spot, triple direction) {
    real square = real_pow(dot(direction, spot->normal), 2);
    return 2 / (1 + real_root(1 + real_pow(alpha_of(spot), 2) * (1 - square) / square));
}

/* By how much a `material`'s parts must shrink to add up to at most 1. */
static real excess_of(const struct spot *spot) {
    real sum =
        -least_of(opposite(spot->albedo)) + spot->material->reflect + spot->material->transmit;
    return sum > 1 ? sum : 1;
}

static triple matt_part(const struct spot *spot) {
    enum world_bsdf bsdf = spot->material->bsdf;
    return scaled(spot->albedo, bsdf == WORLD_MIXED     ? 1 / excess_of(spot)
                                : bsdf == WORLD_PLASTIC ? 1 - coat_of(spot)
                                                        : 0);
}

/* Pi times the BRDF times the cosine, for light from the normal's side. */
static triple response(const struct spot *spot, triple to_light) {
    triple matt = scaled(matt_part(spot), dot(spot->normal, to_light));
    real square = real_pow(alpha_of(spot), 2);
    if (square == 0) {
        return matt;
    }
    triple facet = unit(minus(to_light, spot->incoming));
    real facets = square / real_pow(real_pow(dot(facet, spot->normal), 2) * (square - 1) + 1, 2);
    real seen = unmasked(spot, spot->incoming) * unmasked(spot, to_light);
    return along(matt, reflectance(spot, dot(facet, to_light)),
                 facets * seen / (4 * real_abs(dot(spot->incoming, spot->normal))));
}

static triple direct_light(struct tracer *tracer, const struct spot *spot) {
    triple sum = grey(0);
    for (size_t i = 0; i < tracer->world->light_count; i++) {
        const struct world_light *light = &tracer->world->lights[i];
        struct world_ray ray = spot->onward;
        real distance = aim_at_light(tracer, light, &ray);
        if (dot(spot->normal, ray.direction) > 0 &&
            !world_blocks(tracer->world->set, &ray, distance)) {
            sum = plus(sum, tinted(response(spot, ray.direction), light_at(light, ray.origin)));
        }
    }
    return sum;
}

/* Mirrored, where nothing can get through. */
static triple refracted(const struct spot *spot, triple normal) {
    real ratio = ratio_at(spot);
    real cosine = -dot(spot->incoming, normal);
    return behind(cosine, ratio) <= 0 ? mirrored(spot->incoming, normal)
                                      : along(scaled(spot->incoming, ratio), normal,
                                              ratio * cosine - real_root(behind(cosine, ratio)));
}

/* After Walter and others, "Microfacet models for refraction through rough surfaces". */
static struct bounce off_facet(struct tracer *tracer, const struct spot *spot) {
    real drawn = chance_fraction(&tracer->chance);
    real tangent = alpha_of(spot) * real_root(drawn / (1 - drawn));
    triple aside = unit(chance_in_disc(&tracer->chance, spot->normal));
    triple facet = unit(along(spot->normal, aside, tangent));
    real cosine = -dot(spot->incoming, facet);
    struct bounce bounce = {mirrored(spot->incoming, facet), grey(1)};
    bool outward = true;
    if (spot->material->bsdf == WORLD_METAL) {
        bounce.weight = reflectance(spot, cosine);
    } else if (spot->material->bsdf == WORLD_GLASS &&
               chance_fraction(&tracer->chance) >= reflectance(spot, cosine).x) {
        bounce.direction = refracted(spot, facet);
        outward = false;
    }
    real seen = unmasked(spot, spot->incoming) * unmasked(spot, bounce.direction) * cosine /
                (real_abs(dot(spot->incoming, spot->normal)) * dot(facet, spot->normal));
    bool possible = cosine > 0 && (dot(bounce.direction, spot->normal) > 0) == outward;
    bounce.weight = possible ? scaled(bounce.weight, seen) : grey(0);
    return bounce;
}

static struct bounce bounce_at(struct tracer *tracer, const struct spot *spot) {
    const struct world_material *material = spot->material;
    real drawn = chance_fraction(&tracer->chance);
    real shiny = material->bsdf == WORLD_PLASTIC ? coat_of(spot) : 1;
    if (material->bsdf == WORLD_MIXED) {
        shiny = (material->reflect + material->transmit) / excess_of(spot);
    }
    if (drawn >= shiny) {
        return (struct bounce){chance_by_cosine(&tracer->chance, spot->normal),
                               scaled(matt_part(spot), 1 / (1 - shiny))};
    }
    if (material->bsdf != WORLD_MIXED) {
        return off_facet(tracer, spot);
    }
    bool mirrors = drawn < material->reflect / excess_of(spot);
    return (struct bounce){mirrors ? spot->mirror : refracted(spot, spot->normal), grey(1)};
}

triple trace_path(struct tracer *tracer, struct world_ray ray) {
    const struct world *world = tracer->world;
    triple sum = grey(0);
    triple weight = grey(1);
    triple absorb = grey(0);
    for (unsigned hits = 0; hits < world->depth && dot(weight, weight) > 0; hits++) {
        struct world_hit hit;
        if (!world_nearest(world->set, &ray, &hit)) {
            return plus(sum, tinted(weight, background(world, ray.direction)));
        }
        const struct spot spot = spot_of(world, &ray, &hit);
        weight = tinted(weight, unabsorbed(&spot, absorb, hit.distance));
        if (spot.material->bsdf == WORLD_LAMP) {
            return plus(sum, tinted(weight, spot.albedo));
        }
        sum = plus(sum, tinted(weight, plus(emitted_light(&spot), direct_light(tracer, &spot))));
        const struct bounce bounce = bounce_at(tracer, &spot);
        if (dot(bounce.direction, spot.normal) < 0) {
            absorb = spot.leaving ? grey(0) : spot.material->absorb;
        }
        weight = tinted(weight, bounce.weight);
        ray = spot.onward;
        ray.direction = unit(bounce.direction);
    }
    return sum;
}
