#ifndef EXAMPLE_DRAW_H
#define EXAMPLE_DRAW_H

#include "game.h"

#include <stdio.h>

/* Writes the player's screen after the last frame, as SVG. */
segcast_status draw_frame(const game *g, FILE *out);

#endif
