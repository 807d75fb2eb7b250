#include "support/test.h"

#include "keybone/base/file.h"
#include "keybone/pack/project.h"

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

/* It needs setjmp.h and stdarg.h first. */
#include <cmocka.h>

enum { MOST_TESTS = 64, OPEN_FOLDERS = 16 };

typedef struct {
    void (*run)(void);
} Body;

typedef struct {
    void (*release)(void *);
    void *object;
} Release;

typedef struct {
    Arena arena;
    ARRAY(Release) releases;
    char *folder;
    size_t row; /* counted from 1; 0 outside a table */
    size_t failures;
    uint64_t random;
} Running;

static struct CMUnitTest tests[MOST_TESTS];
static Body bodies[MOST_TESTS];
static size_t test_count;
static Running running;

static int set_up(void **state)
{
    (void)state;
    /* What was read for the last test is known by paths that now lead elsewhere. */
    project_forget_all();
    const char *parent = getenv("TMPDIR");
    running = (Running){
        .folder = path_join(parent && *parent == '/' ? parent : "/tmp", "keybone-test.XXXXXX")};
    return mkdtemp(running.folder) ? chdir(running.folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static int tear_down(void **state)
{
    (void)state;
    for (size_t i = running.releases.count; i-- > 0;)
        running.releases.items[i].release(running.releases.items[i].object);
    ARRAY_FREE(running.releases);
    arena_free(&running.arena);
    const int status = nftw(running.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(running.folder);
    return status;
}

static void run_body(void **state)
{
    const Body *body = *state;
    body->run();
    assert_int_equal(running.failures, 0);
}

void test_register(const char *name, void (*run)(void))
{
    if (test_count == MOST_TESTS)
        abort();
    bodies[test_count].run = run;
    tests[test_count] = (struct CMUnitTest){name, run_body, set_up, tear_down, &bodies[test_count]};
    test_count++;
}

int main(void)
{
    if (test_count == 0)
        return EXIT_FAILURE;
    /* cmocka counts a group by the size of its array, so each test is run as a group of one. */
    int failed = 0;
    for (size_t i = 0; i < test_count; i++) {
        const struct CMUnitTest group[] = {tests[i]};
        failed += cmocka_run_group_tests_name(tests[i].name, group, NULL, NULL);
    }
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

void test_name_row(size_t row)
{
    running.row = row;
}

PRINTF_LIKE(2, 0) static void report(SourceLine at, const char *format, va_list arguments)
{
    fprintf(stderr, "%s:%d: %s", at.file, at.line,
            running.row ? formatted("row %zu: ", running.row) : "");
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    running.failures++;
}

bool test_check(SourceLine at, bool holds, const char *format, ...)
{
    if (holds)
        return true;
    va_list arguments;
    va_start(arguments, format);
    report(at, format, arguments);
    va_end(arguments);
    return false;
}

void test_stop(SourceLine at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(at, format, arguments);
    va_end(arguments);
    fail();
    abort();
}

bool test_near(SourceLine at, double actual, double wanted, double within)
{
    return test_check(at, fabs(actual - wanted) <= within, "got %.9g, wanted %.9g", actual, wanted);
}

static const char *printable(const char *text)
{
    return text ? text : "NULL";
}

bool test_text(SourceLine at, const char *actual, const char *wanted)
{
    const bool same = actual && wanted ? text_equal(actual, wanted) : actual == wanted;
    return test_check(at, same, "got\n%s\nwanted\n%s", printable(actual), printable(wanted));
}

bool test_part(SourceLine at, const char *text, const char *part, bool present)
{
    return test_check(at, text && (strstr(text, part) != NULL) == present, "%s\n%s\nin\n%s",
                      present ? "missed" : "found", part, printable(text));
}

Arena *test_arena(void)
{
    return &running.arena;
}

void test_release_later(void (*release)(void *), void *object)
{
    ARRAY_PUSH(running.releases, (Release){release, object});
}

const char *kept(Buffer *buffer)
{
    return buffer_move_to_arena(buffer, test_arena());
}

const char *formatted(const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return kept(&text);
}

const char *quoted(const char *text)
{
    char *copy = arena_strdup(test_arena(), text);
    for (char *at = strpbrk(copy, "'`"); at; at = strpbrk(at + 1, "'`"))
        *at = (char)(*at == '`' ? '\'' : '"');
    return copy;
}

const char *replaced(const char *text, const char *old, const char *with)
{
    require(strstr(text, old), "there is no %s in\n%s", old, text);
    Buffer result = {0};
    for (const char *at = strstr(text, old); at; at = strstr(text, old)) {
        buffer_append(&result, text, (size_t)(at - text));
        buffer_add(&result, with);
        text = at + strlen(old);
    }
    buffer_add(&result, text);
    return kept(&result);
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + strlen(part), part))
        count++;
    return count;
}

size_t random_below(size_t limit)
{
    running.random = running.random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(running.random >> 33) % limit;
}
