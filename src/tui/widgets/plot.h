/* Draws a function as a line: in braille dots where the terminal has them, else in ASCII. */
#ifndef KEYBONE_TUI_PLOT_H
#define KEYBONE_TUI_PLOT_H

#include "../styles.h"

typedef struct {
    double (*at)(const void *context, double u); /* u runs from 0 to 1, left to right */
    const void *context;
    double low, high; /* the values at the bottom and the top */
} Plot;

/* Widens low and high to hold the function. */
void plot_measure(Plot *plot, int columns);
void plot_draw(Area area, const Plot *plot, Style style);
/* The row of the area on which a value lies. */
int plot_row(Area area, const Plot *plot, double value);

#endif
