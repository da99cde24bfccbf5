/* Unit tests that register themselves with Check. Each file is a suite under its own name. */
#pragma once
#include <check.h>
#include <string.h>

void unit_register(const char *file, const TTest *test);

#define TEST(name)                                                          \
    static void name##_body(int iteration);                                 \
    __attribute__((constructor)) static void name##_register(void)          \
    {                                                                       \
        static const TTest test = {#name, name##_body, __FILE__, __LINE__}; \
        unit_register(__FILE__, &test);                                     \
    }                                                                       \
    static void name##_body(int iteration)

/* Asserts that TEXT, which may be NULL, holds PART. */
#define ck_assert_contains(text, part)                                                                      \
    do {                                                                                                    \
        const char *whole = (text);                                                                         \
        ck_assert_msg(whole &&strstr(whole, (part)), "\"%s\" is not in: %.3000s", (part), whole ?: "NULL"); \
    } while (0)
