/* The core follows one ray at a time, so each is written as its events come. Whatever the radiance
 * gains between two events goes to the account that the first of them opened. */
#include "host/explain/recorder.h"

#include "host/explain/units.h"

#define NO_RAY UINT32_MAX
#define CORNERS 4

/* How a ray came about. */
struct birth {
    const char *kind;
    uint32_t parent;
};

/* A record, and the instances that the ray was in when it met it. */
struct encounter {
    const void *record;
    const void *instances[RQ_NESTING];
    unsigned level;
};

/* A light or a lamp, as seen from where the ray ended. */
struct lighting {
    const void *source; /* NULL while there is none */
    bool is_lamp, faced, lit;
    struct triple direction, end; /* of the shadow ray */
    struct encounter occluder;    /* the first that was found, which may be of glass */
    struct triple added;
};

enum ray_stage {
    NO_OPEN_RAY,
    TRAVELLING,
    ENDED
};

struct recorder {
    const struct pixel_question *question;
    const struct source_map *map;
    struct json_writer json;
    uint32_t samples, rays, shadow_rays;

    struct birth next;                 /* without a kind, it is a path's or a waiting one */
    struct birth waiting[RQ_BRANCHES]; /* beside the core's branches */
    uint32_t radiance[3];              /* at the last event */
    struct triple *account;            /* or NULL */

    enum ray_stage stage;
    struct triple origin;
    struct triple air, own, from_lights;
    uint32_t shadow_rays_in_air;
    struct encounter nearest; /* also of a shadow ray that looks for the faces of glass */
    struct lighting lighting;
};

static _Thread_local struct recorder *listening;

/* In whites of this one sample, though the radiance of paths is their sum, scaled to fit. */
static void settle(struct recorder *it, const rq_tracer *work) {
    int bits = work->header->dimming + (RQ_USES(work, RQ_PATHS) ? work->walk->sum_bits : 0);
    for (int channel = 0; channel < 3; channel++) {
        if (it->account) {
            uint32_t gain = work->radiance[channel] - it->radiance[channel];
            it->account->at[channel] += gain * power_of_2(bits) / RQ_WHITE;
        }
        it->radiance[channel] = work->radiance[channel];
    }
}

static void meet(struct encounter *met, const rq_tracer *work, const void *record) {
    met->record = record;
    met->level = RQ_HAS(RQ_INSTANCES) ? work->instances->level : 0;
    for (unsigned i = 0; i < met->level; i++) {
        met->instances[i] = work->instances->outside[i].instance;
    }
}

static bool is_same_line(const struct source_span *a, const struct source_span *b) {
    return a && b && a->line == b->line && a->file == b->file && a->word == b->word;
}

/* The instances go from the innermost out, and a recursion's are named once. */
static void emit_encounter(struct recorder *it, const rq_tracer *work,
                           const struct encounter *met) {
    const struct source_span *inner = find_source(it->map, work, met->record);
    emit_source(&it->json, it->map, inner);
    emit_open(&it->json, "within", '[');
    for (unsigned i = met->level; i-- > 0;) {
        const struct source_span *outer = find_source(it->map, work, met->instances[i]);
        if (!is_same_line(inner, outer)) {
            emit_open(&it->json, NULL, '{');
            emit_source(&it->json, it->map, outer);
            emit_close(&it->json, '}');
        }
        inner = outer;
    }
    emit_close(&it->json, ']');
}

/* Lights */

static void emit_position(struct recorder *it) {
    const rq_light *light = it->lighting.is_lamp ? NULL : it->lighting.source;
    if (light && light->zoom != RQ_DISTANT_ZOOM) {
        emit_point(&it->json, "position", author_point(it->map, &light->place, light->zoom),
                   it->map);
    } else if (!light && it->lighting.faced) {
        emit_point(&it->json, "position", it->lighting.end, it->map);
    }
}

static void close_lighting(struct recorder *it, const rq_tracer *work) {
    struct lighting *lighting = &it->lighting;
    if (!lighting->source) {
        return;
    }
    const char *state = lighting->lit ? "seen" : lighting->faced ? "hidden" : "behind";
    emit_open(&it->json, NULL, '{');
    emit_source(&it->json, it->map, find_source(it->map, work, lighting->source));
    emit_text(&it->json, "state", state);
    emit_position(it);
    if (lighting->faced) {
        emit_triple(&it->json, "direction", lighting->direction);
    }
    const struct encounter *met =
        !lighting->lit && it->nearest.record ? &it->nearest : &lighting->occluder;
    if (met->record) {
        emit_open(&it->json, lighting->lit ? "through" : "blocker", '{');
        emit_encounter(it, work, met);
        emit_close(&it->json, '}');
    }
    emit_triple(&it->json, "added", lighting->added);
    emit_close(&it->json, '}');
    it->from_lights = triple_advance(it->from_lights, lighting->added, 1);
    *lighting = (struct lighting){0};
}

/* Those that light a volume's slabs, on the way, count as part of the air. */
static void open_lighting(struct recorder *it, const rq_tracer *work, const void *source,
                          bool is_lamp) {
    if (it->stage == ENDED) {
        close_lighting(it, work);
        it->lighting = (struct lighting){.source = source, .is_lamp = is_lamp};
        it->nearest.record = NULL;
        it->account = &it->lighting.added;
    }
}

static void cast_shadow_ray(struct recorder *it, const rq_tracer *work) {
    it->shadow_rays++;
    it->shadow_rays_in_air += it->stage == TRAVELLING;
    it->lighting.faced = true;
    it->lighting.direction = author_direction(&work->ray.direction);
    it->lighting.end = author_ray_end(it->map, work);
}

/* Rays */

static void emit_hit(struct recorder *it, const rq_tracer *work, bool on_surface) {
    struct triple direction = author_direction(&work->ray.direction);
    struct triple point = author_ray_end(it->map, work);
    emit_open(&it->json, "hit", '{');
    if (on_surface) {
        emit_encounter(it, work, &it->nearest);
        emit_triple(&it->json, "normal", author_direction(&work->hit.normal));
        bool inside = triple_dot(direction, author_direction(rq_true_normal(work))) > 0;
        emit_word(&it->json, "inside", inside ? "true" : "false");
    } else {
        emit_text(&it->json, "word", "medium");
    }
    emit_point(&it->json, "point", point, it->map);
    emit_length(&it->json, "distance", triple_dot(triple_advance(point, it->origin, -1), direction),
                it->map);
    emit_close(&it->json, '}');
}

static void end_ray(struct recorder *it, const rq_tracer *work, rq_event event) {
    if (it->stage != TRAVELLING) {
        return;
    }
    if (event == RQ_EVENT_MISS) {
        emit_word(&it->json, "hit", "null");
    } else {
        emit_hit(it, work, event == RQ_EVENT_HIT);
    }
    emit_open(&it->json, "lights", '[');
    it->stage = ENDED;
    it->account = &it->own;
}

static void close_ray(struct recorder *it, const rq_tracer *work) {
    end_ray(it, work, RQ_EVENT_MISS);
    if (it->stage == ENDED) {
        close_lighting(it, work);
        emit_close(&it->json, ']');
        emit_triple(&it->json, "air", it->air);
        emit_integer(&it->json, "shadow_rays_in_air", it->shadow_rays_in_air);
        emit_triple(&it->json, "own", it->own);
        emit_triple(&it->json, "added",
                    triple_advance(triple_advance(it->air, it->own, 1), it->from_lights, 1));
        emit_close(&it->json, '}');
    }
    it->stage = NO_OPEN_RAY;
    it->account = NULL;
}

/* A path still has the lobe and the normal of the surface that it leaves. */
static const char *kind_of_step(const rq_tracer *work) {
    if (work->walk->lobe < RQ_LOBE_MIRROR) {
        return work->walk->lobe == RQ_LOBE_DIFFUSE ? "diffuse" : "scattered";
    }
    return rq_dot(&work->ray.direction, rq_true_normal(work)) > 0 ? "reflected" : "refracted";
}

static struct birth birth_of_ray(const struct recorder *it, const rq_tracer *work) {
    if (it->next.kind) {
        return it->next;
    }
    return RQ_USES(work, RQ_PATHS) ? (struct birth){kind_of_step(work), it->rays - 1}
                                   : it->waiting[work->branches->count];
}

static struct triple weight_of_ray(const rq_tracer *work) {
    double weight = power_of_2(RQ_USES(work, RQ_PATHS) ? -work->walk->halvings : 0) *
                    work->path.weight / RQ_ALL;
    struct triple tinted;
    for (int channel = 0; channel < 3; channel++) {
        tinted.at[channel] =
            rq_is_tinted(work) ? weight * work->path.glow->tint[channel] / RQ_ALL : weight;
    }
    return tinted;
}

static void open_ray(struct recorder *it, const rq_tracer *work) {
    close_ray(it, work);
    struct birth birth = birth_of_ray(it, work);
    it->next.kind = NULL;
    if (it->rays++ >= it->question->most_rays) {
        return;
    }
    it->origin = author_point(it->map, &work->ray.origin, work->path.zoom);
    emit_open(&it->json, NULL, '{');
    emit_integer(&it->json, "sample", it->samples - 1);
    if (birth.parent == NO_RAY) {
        emit_word(&it->json, "parent", "null");
    } else {
        emit_integer(&it->json, "parent", birth.parent);
    }
    emit_text(&it->json, "kind", birth.kind);
    emit_point(&it->json, "origin", it->origin, it->map);
    emit_triple(&it->json, "direction", author_direction(&work->ray.direction));
    emit_triple(&it->json, "weight", weight_of_ray(work));
    it->stage = TRAVELLING;
    it->air = it->own = it->from_lights = (struct triple){0};
    it->shadow_rays_in_air = 0;
    it->account = &it->air;
}

static void record(struct recorder *it, rq_event event, const rq_tracer *work,
                   const void *subject) {
    settle(it, work);
    switch (event) {
    case RQ_EVENT_SAMPLE:
        close_ray(it, work);
        it->samples++;
        it->next = (struct birth){"camera", NO_RAY};
        break;
    case RQ_EVENT_RAY:
        open_ray(it, work);
        break;
    case RQ_EVENT_CANDIDATE:
        meet(&it->nearest, work, subject);
        break;
    case RQ_EVENT_OCCLUDER:
        meet(&it->lighting.occluder, work, subject);
        break;
    case RQ_EVENT_HIT:
    case RQ_EVENT_MEDIUM:
    case RQ_EVENT_MISS:
        end_ray(it, work, event);
        break;
    case RQ_EVENT_LIGHT:
    case RQ_EVENT_LAMP:
        open_lighting(it, work, subject, event == RQ_EVENT_LAMP);
        break;
    case RQ_EVENT_SHADOW_RAY:
        cast_shadow_ray(it, work);
        break;
    case RQ_EVENT_LIT:
        it->lighting.lit = true;
        break;
    case RQ_EVENT_MIRRORED_RAY:
        it->next = (struct birth){"reflected", it->rays - 1};
        break;
    case RQ_EVENT_REFRACTED_RAY:
    case RQ_EVENT_DIFFUSE_RAY:
        it->waiting[work->branches->count] =
            (struct birth){event == RQ_EVENT_DIFFUSE_RAY ? "diffuse" : "refracted", it->rays - 1};
        break;
    default:
        break;
    }
}

void explain_observe(rq_event event, const rq_tracer *work, const void *subject) {
    if (listening) {
        record(listening, event, work, subject);
    }
}

static void emit_pair(struct json_writer *json, const char *key, uint16_t first, uint16_t second) {
    emit_open(json, key, '[');
    emit_integer(json, NULL, first);
    emit_integer(json, NULL, second);
    emit_close(json, ']');
}

static void emit_color(struct json_writer *json, const rq_pixel *pixel) {
    if (!pixel) {
        emit_word(json, "color", "null");
        return;
    }
    emit_open(json, "color", '[');
    for (int channel = 0; channel < 3; channel++) {
        emit_integer(json, NULL, pixel->channel[channel]);
    }
    emit_close(json, ']');
}

void explain_pixel(const struct pixel_question *question) {
    const rq_tracer *work = &question->work->private_state;
    struct recorder it = {.question = question,
                          .map = question->map,
                          .json = {.write = question->write, .context = question->context}};
    bool paths = RQ_USES(work, RQ_PATHS);
    emit_open(&it.json, NULL, '{');
    emit_pair(&it.json, "pixel", question->x, question->y);
    emit_pair(&it.json, "size", work->job.width, work->job.height);
    emit_text(&it.json, "method", paths ? "paths" : "classic");
    emit_camera(&it.json, it.map, work);

    emit_open(&it.json, "rays", '[');
    listening = &it;
    const rq_pixel *pixel = rq_render_pixel(question->work, question->x, question->y);
    listening = NULL;
    settle(&it, work);
    close_ray(&it, work);
    emit_close(&it.json, ']');

    emit_integer(&it.json, "samples", it.samples);
    emit_integer(&it.json, "corners", !paths && work->job.contrast ? CORNERS : 0);
    emit_integer(&it.json, "ray_count", it.rays);
    emit_integer(&it.json, "shadow_ray_count", it.shadow_rays);
    emit_color(&it.json, pixel);
    emit_close(&it.json, '}');
}
