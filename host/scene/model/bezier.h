/* Bicubic Bezier patches. */
#ifndef HOST_SCENE_MODEL_BEZIER_H
#define HOST_SCENE_MODEL_BEZIER_H

#include "host/scene/model/shapes.h"

/* The net of the square of parameters that starts at (u, v) and is `side` wide. */
struct net net_part(const struct net *net, double u, double v, double side);

vec3 net_point(const struct net *net, double u, double v);

#endif
