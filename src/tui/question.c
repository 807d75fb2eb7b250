/* A question on the bottom lines, answered with one letter. */
#include "editor.h"

#include <stdlib.h>

typedef struct {
    Arena arena;
    const char *text;
    Answer *answers;
    size_t count;
} Question;

static void draw(Editor *editor, void *state, Area screen)
{
    const Question *question = state;
    Strings lines = {0};
    (void)editor;
    area_wrap(screen, question->text, screen.width, &lines);
    const int count = (int)lines.count;
    const Area area = area_part(screen, 0, screen.height - 1 - count, screen.width, count + 1);
    area_fill(area, ' ', STYLE_PLAIN);
    for (int y = 0; y < count; y++)
        area_text(area, 0, y, STYLE_WARNING, lines.items[y]);
    int x = 0;
    for (size_t i = 0; i < question->count; i++)
        x = area_text(area,
                      area_printf(area, x, count, STYLE_STRONG, "%c ", question->answers[i].letter),
                      count, STYLE_PLAIN, question->answers[i].label) +
            3;
    area_text(area, area_text(area, x, count, STYLE_STRONG, "Esc "), count, STYLE_PLAIN, "go back");
    strings_free(&lines);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    const Question *question = state;
    char *command = NULL;
    for (size_t i = 0; i < question->count; i++)
        if (press == (KeyPress)question->answers[i].letter)
            mem_replace_string(&command, question->answers[i].command);
    if (command || press == PRESS_ESCAPE || press == 'n')
        editor_close_overlay(editor);
    if (command)
        editor_run(editor, command);
    free(command);
}

static void release(void *state)
{
    Question *question = state;
    arena_free(&question->arena);
    free(question);
}

void question_open(Editor *editor, const char *text, const Answer *answers, size_t count)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_FOOTER};
    Question *question = mem_alloc(1, sizeof *question);
    question->text = arena_strdup(&question->arena, text);
    question->answers = arena_copy(&question->arena, answers, count, sizeof *answers);
    question->count = count;
    for (size_t i = 0; i < count; i++)
        question->answers[i].command = arena_strdup(&question->arena, answers[i].command);
    editor_open_overlay(editor, &kind, question);
}

void question_interrupt(Editor *editor, const char *text, const Answer *answers, size_t count)
{
    question_open(editor, text, answers, count);
}
