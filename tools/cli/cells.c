#include "cli/cells.h"

#include "cli/batches.h"
#include "io/caps.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_CELLS = IO_MAX_GRID_SIDE * IO_MAX_GRID_SIDE,
    FARTHEST_CELL = 1 << 22 /* from the origin: beyond it, floats blur centres and edges */
};

static bool cover_bounds(cells *c, session *s) {
    const char *given_size = s->args.text[OPTION_CELL];
    double size = s->args.finer[OPTION_CELL];
    if (size < FLT_MIN) {
        return MISUSE(s, "--cell must be above 0, not '%s'", given_size);
    }
    io_bounds box = session_bounds(s);
    double x = s->frame.origin.at[0], y = s->frame.origin.at[1];
    double left = floor((x + box.low_x) / size),
           right = fmax(ceil((x + box.high_x) / size), left + 1);
    double bottom = floor((y + box.low_y) / size),
           top = fmax(ceil((y + box.high_y) / size), bottom + 1);
    if ((right - left) * (top - bottom) > MOST_CELLS) {
        return MISUSE(s, "--cell %s gives %.3g by %.3g cells, more than the limit of %d in all",
                      given_size, right - left, top - bottom, MOST_CELLS);
    }
    double farthest =
        fmax(fmax(x / size - left, right - x / size), fmax(y / size - bottom, top - y / size));
    if (farthest > FARTHEST_CELL || fmax(fabs(left), fabs(bottom)) > 0x1p52) {
        return MISUSE(
            s, "--cell %s is too small for 32-bit floats so far from the origin; use larger cells",
            given_size);
    }
    if (farthest * size > SEGCAST_MAX_COORDINATE) {
        return MISUSE(s, "--cell %s puts a cell out of range: the limit is 2^40", given_size);
    }
    c->first_column = (int64_t)left;
    c->first_row = (int64_t)bottom;
    c->tiles = (segcast_tiles){.width = (size_t)(right - left),
                               .height = (size_t)(top - bottom),
                               .origin_x = (float)(left * size - x),
                               .origin_y = (float)(bottom * size - y),
                               .tile_width = (float)size};
    return true;
}

bool cells_open(cells *c, session *s) {
    const io_grid *grid = &s->place.level.grid;
    c->tiles = (segcast_tiles){
        .width = grid->width, .height = grid->height, .solid = grid->solid, .tile_width = 1};
    bool sized = given(&s->args, OPTION_CELL);
    if (!sized && grid->solid == NULL) {
        return MISUSE(s, "--cell SIZE is missing: only a grid has cells of its own");
    }
    bool own = grid->solid != NULL && (!sized || s->args.real[OPTION_CELL] == 1);
    if (!own && !cover_bounds(c, s)) {
        return false;
    }
    if (given(&s->args, OPTION_Z)) {
        if (!io_has(&s->agents, AGENT_Z)) {
            return MISUSE(s, "--z needs agents with a z column");
        }
        c->tiles.z = &s->args.real[OPTION_Z];
        c->tiles.stride.z = SEGCAST_CONSTANT;
    }
    c->lit = calloc(c->tiles.width * c->tiles.height / 64 + 1, sizeof *c->lit);
    return c->lit != NULL || succeeded(SEGCAST_NO_MEMORY, &s->report);
}

void cells_free(cells *c) {
    free(c->lit);
}

typedef struct lighting {
    cells *c;
    query asked;
} lighting;

static segcast_status light(void *user, row_batch *b) {
    const lighting *l = user;
    segcast_agents observers = io_agents(&b->rows);
    return segcast_fog(l->asked.scene, &observers, &l->c->tiles, l->c->lit, &l->asked.options);
}

bool cells_light(cells *c, session *s, double *seconds) {
    static const batch_job job = {"looking", 1, light, NULL};
    lighting l = {c, query_for_views(&s->asked)};
    l.asked.options.accumulate = 1;
    return batches_run(&job, &l, &s->agents, seconds, &s->report);
}
