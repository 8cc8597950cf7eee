/* An SVG picture, drawn in a level's own coordinates. */
#ifndef SEGCAST_CLI_CANVAS_H
#define SEGCAST_CLI_CANVAS_H

#include "cli/output.h"

typedef struct canvas {
    output *out;
    double pixel;            /* its size in the level's units */
    double left, top, y_way; /* the picture's corner, and 1 if y runs down it or else -1 */
    double width, height;    /* in pixels */
} canvas;

typedef struct spot {
    double x, y;
} spot;

/* Shows at least `view`, above a caption. */
canvas canvas_open(output *out, io_bounds view, bool y_down, const char *caption);
void canvas_close(const canvas *c);

/* Shapes take their look from the layer, which has a class and SVG's own attributes. */
void canvas_layer(const canvas *c, const char *name, const char *look);
void canvas_end_layer(const canvas *c);

/* `from` and `centre` lie inside the view. What reaches far beyond it is cut short. */
void canvas_line(const canvas *c, spot from, spot to);
void canvas_capsule(const canvas *c, spot from, spot to, double radius);
void canvas_circle(const canvas *c, spot centre, double radius);

/* A length that leads out of the picture from anywhere in it. */
double canvas_far(const canvas *c);
/* These two are not cut short. */
void canvas_polygon(const canvas *c, const float *x, const float *y, size_t count);
void canvas_box(const canvas *c, spot low, spot high);

#endif
