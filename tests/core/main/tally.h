/* Included ahead of the core's files, this makes them count what they do, however faint the ray. */
#ifndef TESTS_CORE_MAIN_TALLY_H
#define TESTS_CORE_MAIN_TALLY_H

extern struct tally { unsigned long ray, hit, mirrored_ray, refracted_ray, shadow_ray; } tally;

#define RQ_OBSERVE(event, work) (tally.event++)
#define RQ_TRACE_FAINT_RAYS true

#endif
