#include "keybone/base/progress.h"

#include "keybone/base/clock.h"

#include <stdbool.h>
#include <stdio.h>

static const double FIRST_WAIT = 0.5, LATER_WAIT = 0.2;

static struct {
    bool on, shown;
    const char *holder;
    double due;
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
    if (!line.on || total < 2 || (line.holder && line.holder != what))
        return;
    line.holder = done + 1 < total ? what : NULL;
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
