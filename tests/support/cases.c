/* Lets pytest count and run a cmocka program's cases one by one. The linker sends every group here.
 * With RAYQUILT_CASE=list the program names its cases, and with a number it runs only that one. */
#include "tests/support/check.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int group_runner(const char *group, const struct CMUnitTest *cases, size_t count,
                         CMFixtureFunction setup, CMFixtureFunction teardown);

group_runner run_with_cmocka __asm__("__real__cmocka_run_group_tests");
group_runner run_chosen_cases __asm__("__wrap__cmocka_run_group_tests");

int run_chosen_cases(const char *group, const struct CMUnitTest *cases, size_t count,
                     CMFixtureFunction setup, CMFixtureFunction teardown) {
    static unsigned long number;
    const char *choice = getenv("RAYQUILT_CASE");
    if (!choice) {
        return run_with_cmocka(group, cases, count, setup, teardown);
    }
    int failures = 0;
    for (size_t i = 0; i < count; i++, number++) {
        if (strcmp(choice, "list") == 0) {
            printf("case %s\n", cases[i].name);
        } else if (strtoul(choice, NULL, 10) == number) {
            failures = run_with_cmocka(group, &cases[i], 1, setup, teardown);
        }
    }
    return failures;
}
