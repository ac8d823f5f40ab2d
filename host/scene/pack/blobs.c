/* Packs blobs with their Lipschitz bounds, which docs/solids.md derives. */
#include <stdlib.h>

#include "host/scene/pack/figures.h"

/* A potential is exp(-FALL_OFF z^2) at z times its reach. */
#define FALL_OFF (RQ_BLOB_HALVINGS * M_LN2)

/* What the peaks add up to, so that no sum can overflow. */
#define ALL_PEAKS 0x1.fp28

_Static_assert(MODEL_MAX_BLOBS == RQ_MAX_BLOBS, "the reader's limit is the core's");

/* `unit` is the length that rates are measured by. */
static rq_blob to_blob(vec3 center, double reach, double peak, double unit) {
    double pace = unit / reach;
    return (rq_blob){.reach = to_ball(center, reach),
                     .peak = to_whole(peak),
                     .fall = to_unit(2 * FALL_OFF * pace),
                     .steepest = to_whole(ceil(fabs(peak) * sqrt(2 * FALL_OFF / M_E) * pace)),
                     .bend = to_whole(ceil(fabs(peak) * 2 * FALL_OFF * pace * pace))};
}

uint32_t pack_blobs(struct site *site, const struct item *item, const struct transform *space) {
    const struct blobs *blobs = &item->shape->figure->blobs;
    double smallest = INFINITY;
    double strength = 0;
    for (size_t i = 0; i < blobs->count; i++) {
        smallest = fmin(smallest, blobs->balls[i].radius * space->scale);
        strength += fabs(blobs->balls[i].strength);
    }
    if (!large_enough(site, item, smallest)) {
        return 0;
    }
    double peak = ALL_PEAKS / strength; /* of a ball of strength 1 */
    double threshold = peak * (exp(-blobs->sharpness) - exp(-FALL_OFF));
    double reach = blob_reach(blobs->sharpness);

    size_t size = sizeof(rq_blobs) + blobs->count * sizeof(rq_blob);
    rq_blobs *packed = allocate(size, 1);
    packed->threshold = to_whole(threshold);
    packed->skin = to_whole(threshold / 4096 + 2 * (double)blobs->count);
    packed->count = (uint16_t)blobs->count;
    packed->unit_bits = (uint16_t)(ilogb(smallest * reach) - 4); /* keeps `fall` below 2 */
    for (size_t i = 0; i < blobs->count; i++) {
        const struct blob *ball = &blobs->balls[i];
        packed->blobs[i] = to_blob(place(space, ball->center), ball->radius * space->scale * reach,
                                   peak * ball->strength, ldexp(1, packed->unit_bits));
    }
    site->packer->needs.features |= RQ_BLOBS;
    uint32_t offset = bytes_add(&site->packer->data, packed, size);
    free(packed);
    return offset;
}
