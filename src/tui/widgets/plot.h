/* Draws a function as a line: in braille dots where the terminal has them, else in ASCII. */
#ifndef KEYBONE_TUI_PLOT_H
#define KEYBONE_TUI_PLOT_H

#include "../styles.h"

typedef struct {
    double (*at)(const void *context, double u); /* u runs from 0 to 1, left to right */
    const void *context;
    double low, high; /* the values at the bottom and the top */
} Plot;

typedef struct {
    double u, value;
} PlotPoint;

/* Widens low and high to hold the function. */
void plot_measure(Plot *plot, int columns);
void plot_draw(Area area, const Plot *plot, Style style);
/* A straight line, which may run out of the area. In ASCII it is dotted. */
void plot_draw_line(Area area, const Plot *plot, PlotPoint from, PlotPoint to, Style style);
/* The row of the area on which a value lies. */
int plot_row(Area area, const Plot *plot, double value);

#endif
