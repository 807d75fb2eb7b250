/* What every test uses. A TEST registers itself with cmocka and runs in an empty folder of its
 * own. A failed expectation lets the test go on, so that a table reports all its bad rows. */
#ifndef KEYBONE_SUPPORT_TEST_H
#define KEYBONE_SUPPORT_TEST_H

#include "keybone/base/buffer.h"
#include "keybone/base/text.h"
#include "support/targets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(#name, name);                                                                \
    }                                                                                              \
    static void name(void)

/* Visits the rows of a table, and names each in the failures that it causes. */
#define EACH_ROW(i, table)                                                                         \
    for (size_t i = 0; test_name_row(((i) + 1) % (COUNT_OF(table) + 1)), (i) < COUNT_OF(table);    \
         (i)++)

#define HERE ((SourceLine){__FILE__, __LINE__})
#define expect(condition) test_check(HERE, (condition), "%s", #condition)
#define expect_that(condition, ...) test_check(HERE, (condition), __VA_ARGS__)
#define expect_near(actual, wanted, within)                                                        \
    test_near(HERE, (double)(actual), (double)(wanted), within)
#define expect_equal(actual, wanted) expect_near(actual, wanted, 0)
#define expect_text(actual, wanted) test_text(HERE, actual, wanted)
#define expect_contains(text, part) test_part(HERE, text, part, true)
#define expect_lacks(text, part) test_part(HERE, text, part, false)
/* Ends the test, for what the rest of it cannot do without. */
#define require(condition, ...) ((condition) ? (void)0 : test_stop(HERE, __VA_ARGS__))

typedef struct {
    const char *file;
    int line;
} SourceLine;

void test_register(const char *name, void (*run)(void));
/* Rows count from 1; 0 is outside a table. */
void test_name_row(size_t row);
PRINTF_LIKE(3, 4) bool test_check(SourceLine at, bool holds, const char *format, ...);
PRINTF_LIKE(2, 3) _Noreturn void test_stop(SourceLine at, const char *format, ...);
bool test_near(SourceLine at, double actual, double wanted, double within);
bool test_text(SourceLine at, const char *actual, const char *wanted);
bool test_part(SourceLine at, const char *text, const char *part, bool present);

/* The arena, and the texts that all helpers give, last until the test ends. */
Arena *test_arena(void);
void test_release_later(void (*release)(void *), void *object);

PRINTF_LIKE(1, 2) const char *formatted(const char *format, ...);
/* Empties the buffer. */
const char *kept(Buffer *buffer);
/* Turns ' into " and ` into ', so that JSON in a test needs no backslashes. */
const char *quoted(const char *text);
/* Replaces every `old`, of which there must be one at least. */
const char *replaced(const char *text, const char *old, const char *with);
size_t occurrences(const char *text, const char *part);

/* The same numbers in every run of a test, on every system. */
size_t random_below(size_t limit);
#define RANDOM_ITEM(array) ((array)[random_below(COUNT_OF(array))])

#endif
