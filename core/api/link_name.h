/* Puts a hash of the configuration into the name that the linker knows rq_start() by. A core and a
 * program that disagree about the workspace then fail to link, instead of overwriting memory.
 *
 * The hash is of values, so it does not matter how they are spelled. The preprocessor can turn a
 * number into a word only one test at a time, hence the length. */
#ifndef RQ_API_LINK_NAME_H
#define RQ_API_LINK_NAME_H

#include "config.h"

/* Each pool is a step of a polynomial hash: the first list opens its brackets, and the second
 * closes them. */
#define RQ_HASH_OPEN(NAME, features, what) (
#define RQ_HASH_POOL(NAME, features, what) *0x9E3779B97F4A7C15ULL + RQ_POOL_SIZE(NAME, features))
#define RQ_CONFIG_HASH                                                                             \
    (RQ_POOLS(RQ_HASH_OPEN)((RQ_FEATURES) ^ (RQ_IN_FLASH * 0x80000000ULL))                         \
         RQ_POOLS(RQ_HASH_POOL) *                                                                  \
     0xD1342543DE82EF95ULL)

#if RQ_CONFIG_HASH >> 63 & 1
#define RQ_BIT_0 1
#else
#define RQ_BIT_0 0
#endif
#if RQ_CONFIG_HASH >> 62 & 1
#define RQ_BIT_1 1
#else
#define RQ_BIT_1 0
#endif
#if RQ_CONFIG_HASH >> 61 & 1
#define RQ_BIT_2 1
#else
#define RQ_BIT_2 0
#endif
#if RQ_CONFIG_HASH >> 60 & 1
#define RQ_BIT_3 1
#else
#define RQ_BIT_3 0
#endif
#if RQ_CONFIG_HASH >> 59 & 1
#define RQ_BIT_4 1
#else
#define RQ_BIT_4 0
#endif
#if RQ_CONFIG_HASH >> 58 & 1
#define RQ_BIT_5 1
#else
#define RQ_BIT_5 0
#endif
#if RQ_CONFIG_HASH >> 57 & 1
#define RQ_BIT_6 1
#else
#define RQ_BIT_6 0
#endif
#if RQ_CONFIG_HASH >> 56 & 1
#define RQ_BIT_7 1
#else
#define RQ_BIT_7 0
#endif
#if RQ_CONFIG_HASH >> 55 & 1
#define RQ_BIT_8 1
#else
#define RQ_BIT_8 0
#endif
#if RQ_CONFIG_HASH >> 54 & 1
#define RQ_BIT_9 1
#else
#define RQ_BIT_9 0
#endif
#if RQ_CONFIG_HASH >> 53 & 1
#define RQ_BIT_A 1
#else
#define RQ_BIT_A 0
#endif
#if RQ_CONFIG_HASH >> 52 & 1
#define RQ_BIT_B 1
#else
#define RQ_BIT_B 0
#endif
#if RQ_CONFIG_HASH >> 51 & 1
#define RQ_BIT_C 1
#else
#define RQ_BIT_C 0
#endif
#if RQ_CONFIG_HASH >> 50 & 1
#define RQ_BIT_D 1
#else
#define RQ_BIT_D 0
#endif
#if RQ_CONFIG_HASH >> 49 & 1
#define RQ_BIT_E 1
#else
#define RQ_BIT_E 0
#endif
#if RQ_CONFIG_HASH >> 48 & 1
#define RQ_BIT_F 1
#else
#define RQ_BIT_F 0
#endif

#define RQ_LINK_NAME_NOW(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                           \
    rq_start_needs_core_and_caller_built_with_the_same_RQ_FEATURES_and_pools_##a##b##c##d##e##f##g##h##i##j##k##l##m##n##o##p
#define RQ_LINK_NAME(...) RQ_LINK_NAME_NOW(__VA_ARGS__)
#define rq_start                                                                                   \
    RQ_LINK_NAME(RQ_BIT_0, RQ_BIT_1, RQ_BIT_2, RQ_BIT_3, RQ_BIT_4, RQ_BIT_5, RQ_BIT_6, RQ_BIT_7,   \
                 RQ_BIT_8, RQ_BIT_9, RQ_BIT_A, RQ_BIT_B, RQ_BIT_C, RQ_BIT_D, RQ_BIT_E, RQ_BIT_F)

#endif
