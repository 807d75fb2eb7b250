/* A question on the bottom lines, answered with one letter.
 *
 * A question that interrupts the user must not be answered by keys that were meant for something
 * else. It stays hidden until the typing pauses, and is then shown behind a fence (see terminal.h),
 * which sets apart the keys that were still on their way. So it can be answered as soon as it can
 * be read. */
#include "question.h"

#include "../overlay.h"
#include "../styles.h"
#include "common.h"

#include "keybone/base/clock.h"
#include "keybone/term/terminal.h"

#include <math.h>
#include <stdlib.h>

/* Seconds without a key after which the user is taken to have stopped typing. */
static const double TYPING_PAUSE = 0.5;

typedef enum {
    QUESTION_HIDDEN, /* it waits for the typing to pause */
    QUESTION_FENCED, /* it is shown, but a key from before the fence hides it again */
    QUESTION_OPEN    /* it takes an answer */
} QuestionPhase;

typedef struct {
    Arena arena;
    const char *text;
    Answer *answers;
    size_t count;
    QuestionPhase phase;
    double last_key_time; /* on the monotonic clock; it counts only while the question is hidden */
} Question;

/* Blanks so many lines at the bottom of the screen, and returns them. */
static Area clear_bottom(Area screen, int height)
{
    const Area area = area_part(screen, 0, screen.height - height, screen.width, height);
    area_fill(area, ' ', STYLE_PLAIN);
    return area;
}

static void draw_answers(const Question *question, Area area, int y)
{
    enum { GAP = 3 };
    int x = 0;
    for (size_t i = 0; i < question->count; i++) {
        x = area_printf(area, x, y, STYLE_STRONG, "%c ", question->answers[i].letter);
        x = area_text(area, x, y, STYLE_PLAIN, question->answers[i].label) + GAP;
    }
    x = area_text(area, x, y, STYLE_STRONG, "Esc ");
    area_text(area, x, y, STYLE_PLAIN, "go back");
}

static void draw(Editor *editor, void *state, Area screen)
{
    const Question *question = state;
    (void)editor;
    /* The notice keeps off the question's line, so that each is sent as whole words. */
    if (question->phase == QUESTION_HIDDEN) {
        area_text(clear_bottom(screen, 2), 0, 1, STYLE_DIM,
                  "A question follows. Keys are ignored until it shows.");
        return;
    }
    Strings lines = {0};
    area_wrap(screen, question->text, screen.width, &lines);
    const int count = (int)lines.count;
    const Area area = clear_bottom(screen, count + 1);
    for (int y = 0; y < count; y++)
        area_text(area, 0, y, STYLE_WARNING, lines.items[y]);
    draw_answers(question, area, count);
    strings_free(&lines);
}

static const Answer *find_answer(const Question *question, KeyPress press)
{
    for (size_t i = 0; i < question->count; i++)
        if (press == (KeyPress)question->answers[i].letter)
            return &question->answers[i];
    return NULL;
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Question *question = state;
    /* A user who presses Ctrl+L is looking at the screen, and is not typing ahead. */
    if (press == CONTROL('L'))
        return;
    if (question->phase == QUESTION_FENCED && terminal_fence_is_passed())
        question->phase = QUESTION_OPEN;
    if (question->phase != QUESTION_OPEN) {
        question->phase = QUESTION_HIDDEN;
        question->last_key_time = clock_now();
        return;
    }
    const Answer *answer = find_answer(question, press);
    if (answer)
        overlay_close_and_run(editor, answer->command);
    else if (press == PRESS_ESCAPE || press == 'n')
        editor_close_overlay(editor);
}

static void release(void *state)
{
    Question *question = state;
    arena_free(&question->arena);
    free(question);
}

static const OverlayKind QUESTION_OVERLAY = {draw, handle, release, COVERS_FOOTER};

void question_open(Editor *editor, const char *text, const Answer *answers, size_t count)
{
    Question *question = mem_alloc(1, sizeof *question);
    question->text = arena_strdup(&question->arena, text);
    question->answers = arena_copy(&question->arena, answers, count, sizeof *answers);
    question->count = count;
    question->phase = QUESTION_OPEN;
    for (size_t i = 0; i < count; i++)
        question->answers[i].command = arena_strdup(&question->arena, answers[i].command);
    editor_open_overlay(editor, &QUESTION_OVERLAY, question);
}

void question_interrupt(Editor *editor, const char *text, const Answer *answers, size_t count)
{
    question_open(editor, text, answers, count);
    Question *question = editor->overlay_state;
    question->phase = QUESTION_HIDDEN;
    question->last_key_time = terminal_last_key_time();
}

int question_settle(Editor *editor)
{
    Question *question = editor->overlay_state;
    if (editor->overlay != &QUESTION_OVERLAY || question->phase != QUESTION_HIDDEN)
        return -1;
    const double due = fmax(question->last_key_time + TYPING_PAUSE, terminal_fence_ready_time());
    const double seconds_left = due - clock_now();
    if (seconds_left > 0)
        return (int)ceil(seconds_left * 1000);
    question->phase = QUESTION_FENCED;
    terminal_raise_fence();
    editor->stale = true;
    return -1;
}
