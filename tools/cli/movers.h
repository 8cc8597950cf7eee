/* The walls that fly moves: those whose move_x or move_y is not 0. */
#ifndef SEGCAST_CLI_MOVERS_H
#define SEGCAST_CLI_MOVERS_H

#include "cli/session.h"

/* Starts zeroed. */
typedef struct movers {
    io_table walls; /* where they are in the present frame */
    size_t *rows;   /* which of the level's walls each is */
} movers;

/* Builds the session's scene from the walls that stand still, and keeps the others. */
bool movers_build_scene(movers *m, session *s);
void movers_free(movers *m);

/* Makes them the scene's moving set. `frame` is 0, or one more than the last time. */
bool movers_start_frame(movers *m, session *s, size_t frame);

#endif
