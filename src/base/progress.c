/* Keeps one line of progress on standard error. Quick work never shows it, and slow work redraws it
 * only a few times a second. */
#include "keybone/base/progress.h"

#include "keybone/base/clock.h"

#include <stdbool.h>
#include <stdio.h>

/* The seconds before the line is first drawn, and between later drawings. */
static const double FIRST_WAIT = 0.5, LATER_WAIT = 0.2;

static struct {
    bool on, shown;
    const char *holder; /* the `what` of the unfinished work that has the line, or NULL */
    double due;         /* when the line may next be drawn */
} line;

void progress_switch_on(void)
{
    line.on = true;
    line.due = clock_now() + FIRST_WAIT;
}

void progress_switch_off(void)
{
    progress_erase();
    line.on = false;
}

void progress_show(const char *what, size_t done, size_t total)
{
    const bool held_by_other_work = line.holder && line.holder != what;
    if (!line.on || total < 2 || held_by_other_work)
        return;
    const bool is_last_item = done + 1 >= total;
    line.holder = is_last_item ? NULL : what;
    if (clock_now() < line.due)
        return;
    fprintf(stderr, "\r%s %zu of %zu\033[K", what, done + 1, total);
    line.shown = true;
    line.due = clock_now() + LATER_WAIT;
}

void progress_erase(void)
{
    if (line.shown)
        fputs("\r\033[K", stderr);
    line.shown = false;
}
