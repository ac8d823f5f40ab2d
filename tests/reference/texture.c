/* Images, marble and wood, as docs/effects.md describes them. */
#include "tests/reference/world.h"

static double fraction(double a) {
    return a - floor(a);
}

static double within_one(double a) {
    return fmax(-1, fmin(a, 1));
}

/* The slopes at a corner of the lattice. These numbers are what makes it the same marble. */
static triple gradient_at(const long corner[3]) {
    uint32_t key = (uint16_t)corner[0] * 0x3C6EF373U + (uint16_t)corner[1] * 0xA54FF53BU +
                   (uint16_t)corner[2] * 0x510E527FU;
    key = (key ^ key >> 16) * 0x9E3779B1U;
    key = (key ^ key >> 15) * 0x6A09E667U;
    key ^= key >> 16;
    triple bytes = xyz((real)(key & 255), (real)(key >> 8 & 255), (real)(key >> 16 & 255));
    return along(xyz(-1, -1, -1), bytes, (real)1 / 128);
}

static double perlin(triple point) {
    double sum = 0;
    for (unsigned which = 0; which < 8; which++) {
        long corner[3];
        triple offset;
        double weight = 1;
        for (size_t axis = 0; axis < 3; axis++) {
            corner[axis] = (long)real_floor(point.at[axis]) + (which >> axis & 1);
            offset.at[axis] = point.at[axis] - (real)corner[axis];
            double nearness = 1 - real_abs(offset.at[axis]);
            weight *= nearness * nearness * (3 - 2 * nearness);
        }
        sum += weight * dot(gradient_at(corner), offset);
    }
    return within_one(sum);
}

static double fbm(triple point, int octaves) {
    const real shift = (real)0x5.9E37p0; /* from one octave's lattice to the next */
    double sum = 0;
    for (int octave = 0; octave < octaves; octave++) {
        sum += ldexp(perlin(point), -octave);
        point = along(xyz(shift, shift, shift), point, 2);
    }
    return within_one(sum);
}

/* These two give the second colour's share. */
static double marble(triple point, double turbulence) {
    return pow(1 - fabs(sin(M_PI * (point.x + turbulence * fbm(point, 5)))), 3);
}

static double wood(triple point, double turbulence) {
    double wander = fbm(xyz(point.x / 4, point.y / 4, point.z / 16), 4);
    double year = fraction(hypot(point.x, point.y) + turbulence * wander);
    return pow(fmin(year * 8 / 7, (1 - year) * 8), 2);
}

/* `across` and `down` are in sides of the image, which repeats. */
static triple texel(const struct world_texture *texture, double across, double down) {
    size_t column = (size_t)(fraction(across) * texture->width) % texture->width;
    size_t row = (size_t)(fraction(down) * texture->height) % texture->height;
    triple light;
    for (size_t channel = 0; channel < 3; channel++) {
        double shown = texture->rgb[3 * (row * texture->width + column) + channel] / 255.0;
        light.at[channel] = (real)pow(shown, texture->gamma);
    }
    return light;
}

static triple image(const struct world_texture *texture, const struct world_place *place) {
    const triple point = scaled(place->offset, 1 / texture->size);
    if (place->on_sphere) {
        return texel(texture, 0.5 + atan2(point.y, point.x) / (2 * M_PI),
                     atan2(hypot(point.x, point.y), point.z) / M_PI);
    }
    const triple front = dot(place->front, place->front) > 0 ? place->front : xyz(0, 0, 1);
    const bool level = real_abs(front.z) > cos(M_PI / 180);
    const triple right = unit(cross(level ? xyz(0, 1, 0) : xyz(0, 0, 1), front));
    return texel(texture, dot(point, right),
                 -(double)dot(point, cross(front, right)) * texture->width / texture->height);
}

triple world_texture_color(const struct world_material *material, const struct world_place *place) {
    const struct world_texture *texture = material->texture;
    if (texture->kind == WORLD_IMAGE) {
        return image(texture, place);
    }
    double second = (texture->kind == WORLD_MARBLE ? marble : wood)(
        scaled(place->offset, 1 / texture->size), texture->turbulence);
    return along(material->colors[0], minus(material->colors[1], material->colors[0]),
                 (real)second);
}
