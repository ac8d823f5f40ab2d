#include "host/scene/model/bezier.h"

/* De Casteljau's construction, with a parameter of its own for each of its three rounds. */
static vec3 blossom(const vec3 curve[4], const double at[3]) {
    vec3 points[4] = {curve[0], curve[1], curve[2], curve[3]};
    for (size_t round = 0; round < 3; round++) {
        for (size_t i = 0; i + round < 3; i++) {
            points[i] = vec_advance(points[i], vec_subtract(points[i + 1], points[i]), at[round]);
        }
    }
    return points[0];
}

/* Cuts every row down to a range, and makes the rows columns. */
static struct net cut_rows(const struct net *net, double from, double to) {
    struct net cut;
    for (size_t i = 0; i < 4; i++) {
        const double at[3] = {i > 0 ? to : from, i > 1 ? to : from, i > 2 ? to : from};
        for (size_t row = 0; row < 4; row++) {
            cut.points[i][row] = blossom(net->points[row], at);
        }
    }
    return cut;
}

struct net net_part(const struct net *net, double u, double v, double side) {
    const struct net columns = cut_rows(net, u, u + side);
    return cut_rows(&columns, v, v + side);
}

vec3 net_point(const struct net *net, double u, double v) {
    vec3 column[4];
    for (size_t row = 0; row < 4; row++) {
        column[row] = blossom(net->points[row], (double[]){u, u, u});
    }
    return blossom(column, (double[]){v, v, v});
}
