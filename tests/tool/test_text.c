#include "host/base/text.h"
#include "tests/support/check.h"
#include <stdlib.h>

static void expect_printable(const char *text, const char *expected) {
    char *result = printable(text);
    assert_string_equal(result, expected);
    free(result);
}

static void names_in_any_script_are_kept(void **state) {
    (void)state;
    expect_printable("Küche 光线.lua", "Küche 光线.lua");
}

static void controls_and_stray_bytes_become_question_marks(void **state) {
    (void)state;
    expect_printable("a\033[2Jb\r\n\t\177", "a?[2Jb????");
    expect_printable("\xC2\x9B \x9B \xED\xA0\x80 \xE5\x85", "? ? ??? ??");
    expect_printable((const char[]){'a', '\xE2', '\x80', '\xAE', 'b', 0}, "a?b");
}

static void a_wide_character_is_never_split(void **state) {
    (void)state;
    size_t columns = 4;
    char *result = printable_within("a光线", &columns);
    assert_string_equal(result, "a光");
    assert_int_equal(columns, 1);
    free(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_any_script_are_kept),
        cmocka_unit_test(controls_and_stray_bytes_become_question_marks),
        cmocka_unit_test(a_wide_character_is_never_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
