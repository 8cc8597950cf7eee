/* The cells of a level's fog, and which of them the agents light. */
#ifndef SEGCAST_CLI_CELLS_H
#define SEGCAST_CLI_CELLS_H

#include "cli/session.h"

/* Starts zeroed. */
typedef struct cells {
    segcast_tiles tiles;
    /* The first tile's place among cells that are counted from the origin. */
    int64_t first_column, first_row;
    uint64_t *lit;
} cells;

/* Free cells of side --cell over all that the session has loaded, or else a grid's own. */
bool cells_open(cells *c, session *s);
void cells_free(cells *c);

/* *seconds grows by the time that the library took. */
bool cells_light(cells *c, session *s, double *seconds);

static inline bool cell_is_lit(const cells *c, size_t tile) {
    return (c->lit[tile / 64] >> tile % 64 & 1) != 0;
}

#endif
