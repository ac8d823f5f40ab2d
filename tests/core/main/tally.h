/* Included ahead of the core's files, this makes them count what they do. */
#ifndef TESTS_CORE_MAIN_TALLY_H
#define TESTS_CORE_MAIN_TALLY_H

extern struct tally { unsigned long rays, hits, mirrored_rays, refracted_rays, shadow_rays; } tally;

#define RQ_COUNT(kind) (tally.kind++)

#endif
