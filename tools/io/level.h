/* A level's walls from any format: CSV, a Moving AI grid or a Doom WAD. */
#ifndef SEGCAST_IO_LEVEL_H
#define SEGCAST_IO_LEVEL_H

#include "io/schemas.h"
#include "io/source.h"

/* Squares of size 1 from the origin, row by row. */
typedef struct io_grid {
    uint32_t width, height;
    uint8_t *solid;
} io_grid;

typedef struct io_level {
    io_table walls; /* see io_segments */
    /* See io_points. A WAD's things or the centres of a grid's free cells; CSV has none. */
    io_table starts;
    io_table floors;    /* where the floor's height changes, in a WAD that is read with heights */
    float start_spread; /* how far from a start point, on each axis, is still that place */
    bool y_down;        /* as in a grid, whose first row is its top */
    io_grid grid;       /* the cells of a Moving AI grid; zeroed for any other level */
} io_level;

/* `path` is a file, "-" for standard input, or FILE.wad:LEVEL. The content decides the format.
 * After a failure the level is empty. */
bool io_load_level(const char *path, const io_options *options, io_level *level, io_report *report);
/* `wad_level` may be NULL. */
bool io_read_level(io_source *source, const char *wad_level, io_level *level);

/* No walls and no start points. */
io_level io_empty_level(void);
void io_level_free(io_level *level);

#endif
