/* cmocka, behind the headers that it needs first. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "host/base/error.h" /* its fail() is declared before cmocka makes that a macro */

#include <cmocka.h>

#endif
