/* Fog and rain. */
#ifndef RQ_MEDIA_WEATHER_H
#define RQ_MEDIA_WEATHER_H

#include "../tracer/tracer.h"

/* Takes the light of the fog and rain along a ray whose end is known, and dims what lies beyond. */
void rq_cross_weather(rq_tracer *work);

/* For a path, in place of that: whether fog scatters it on the way. If so, the ray ends there, and
 * `surface.albedo` has the fog's colour. */
bool rq_ends_in_fog(rq_tracer *work);

/* How much light gets through the fog along a shadow ray. */
rq_share rq_fog_transmittance(rq_tracer *work);

#endif
