/* Works out a rainbow as Descartes did: by following parallel rays through a round drop, here for
 * each wavelength. They pile up at the angle where their deflection turns back, and that is a bow.
 * No ray comes out between the two bows, which leaves the dark band. */
#include "host/scene/pack/packer.h"

enum {
    VIOLET = 380, /* nanometres */
    RED = 780,
    WAVELENGTH_STEP = 10,
    RAYS = 1000
};

/* Cauchy's formula for water: 1.344 at 400 nm and 1.331 at 700. */
static double index_of_water(double wavelength) {
    return 1.3247 + 3088 / (wavelength * wavelength);
}

static double bell(double wavelength, double peak, double width) {
    return exp(-pow((wavelength - peak) / width, 2) / 2);
}

/* Roughly how a wavelength shows on a screen. The red's second hump makes violet. */
static vec3 color_of(double wavelength) {
    return vec(bell(wavelength, 615, 30) + 0.18 * bell(wavelength, 415, 18),
               bell(wavelength, 540, 30), bell(wavelength, 452, 26));
}

/* Fresnel's equations: the share that enters, is mirrored inside so often, and leaves. */
static double share_returned(double incidence, double refraction, int reflections) {
    double across = pow(sin(incidence - refraction) / sin(incidence + refraction), 2);
    double along = pow(tan(incidence - refraction) / tan(incidence + refraction), 2);
    return (pow(1 - across, 2) * pow(across, reflections) +
            pow(1 - along, 2) * pow(along, reflections)) /
           2;
}

/* Steps of equal cosine are equal solid angles. A ray is shared among those that the sun's disc,
 * half a degree wide, spreads it over. */
static void deposit(vec3 *light, double cosine, vec3 color) {
    const double spread = 1.6;
    const int32_t start = RQ_BOW_START;
    const int32_t width = RQ_BOW_WIDTH;
    double place = (cosine * RQ_ONE - start) / width * RQ_BOW_STEPS;
    int last = (int)fmin(floor(place + spread), RQ_BOW_STEPS);
    for (int step = (int)fmax(ceil(place - spread), 0); step <= last; step++) {
        light[step] = vec_advance(light[step], color, spread - fabs(step - place));
    }
}

static void shine_through_drop(vec3 *light, double index, vec3 color, int reflections) {
    for (int ray = 0; ray < RAYS; ray++) {
        double offset = (ray + 0.5) / RAYS; /* from the drop's axis, in radii */
        double incidence = asin(offset);
        double refraction = asin(offset / index);
        double deflection = 2 * (incidence - refraction) + reflections * (M_PI - 2 * refraction);
        deposit(light, -cos(deflection),
                vec_scale(color, offset * share_returned(incidence, refraction, reflections)));
    }
}

void tabulate_bows(rq_rainbow *rainbow, double secondary) {
    vec3 light[RQ_BOW_STEPS + 1] = {0};
    vec3 white = vec(0, 0, 0);
    for (int wavelength = VIOLET; wavelength <= RED; wavelength += WAVELENGTH_STEP) {
        vec3 color = color_of(wavelength);
        white = vec_add(white, color);
        shine_through_drop(light, index_of_water(wavelength), color, 1);
        shine_through_drop(light, index_of_water(wavelength), vec_scale(color, secondary), 2);
    }
    double brightest = 0;
    for (int step = 0; step <= RQ_BOW_STEPS; step++) {
        light[step] =
            vec(light[step].x / white.x, light[step].y / white.y, light[step].z / white.z);
        brightest = fmax(brightest, vec_largest(light[step]));
    }
    for (int step = 0; step <= RQ_BOW_STEPS; step++) {
        for (int channel = 0; channel < 3; channel++) {
            rainbow->root[step][channel] =
                (uint8_t)lround(UINT8_MAX * sqrt(light[step].at[channel] / brightest));
        }
    }
}
