/* A material in the terms of physically based rendering (PBR), as mesh files describe it. */
#ifndef HOST_SCENE_FORMATS_MESH_PBR_H
#define HOST_SCENE_FORMATS_MESH_PBR_H

#include "host/scene/model/model.h"

/* Colours are in the picture's light, and shares run from 0 to 1. */
struct pbr {
    vec3 color, emission;
    struct texture texture;
    vec3 uv_rows[2]; /* from the file's (u, v, 1) to the texture's across and down */
    unsigned uv_set; /* which of the file's coordinates those are */
    double opacity, metallic, roughness, transmission;
    double ior;
    vec3 absorb;
    bool unlit;
};

/* White and matt. */
extern const struct pbr default_pbr;

static inline bool pbr_is_textured(const struct pbr *pbr) {
    return pbr->texture.color || pbr->texture.glow;
}

/* Of a mixture, the greater part counts. */
static inline bool pbr_is_glass(const struct pbr *pbr) {
    return pbr->metallic < 0.5 && pbr->transmission >= 0.5;
}

struct uv pbr_place(const struct pbr *pbr, struct uv in_file);

/* That which leaves these shares of light after a distance. */
vec3 absorption_of(vec3 left, double distance);

/* The nearest of the project's materials, for one mesh, with its plainer forms. */
const struct material *pbr_material(struct model *model, const struct pbr *pbr,
                                    const struct mesh *mesh);

#endif
