/* A tile: some hundreds of targets that stand near each other, with the walls that last hid each.
 *
 * Observers come in spatial order, so the wall that hid a target from one mostly hides it from the
 * next. Proving that costs a small part of a cast, and only the other pairs are cast. */
#ifndef SEGCAST_SIGHT_TILE_H
#define SEGCAST_SIGHT_TILE_H

#include "sight/view.h"

enum {
    SC_TILE_TARGETS = 512,
    SC_BUNCH = 32, /* targets under one box */
    SC_BUNCHES = SC_TILE_TARGETS / SC_BUNCH,
    SC_SHIELDS = 2 /* walls that each target remembers */
};

/* In a candidate: range and cone must still be decided exactly. */
#define SC_VIEW_UNSURE 0x80000000U

/* By target: a thin wall, turned so that it hides what lies behind it. A point hides nothing. */
typedef struct sc_shields {
    float ax[SC_TILE_TARGETS], ay[SC_TILE_TARGETS], bx[SC_TILE_TARGETS], by[SC_TILE_TARGETS];
    uint32_t layers[SC_TILE_TARGETS], id[SC_TILE_TARGETS];
} sc_shields;

struct sc_tile {
    size_t count;
    float x[SC_TILE_TARGETS], y[SC_TILE_TARGETS];
    uint32_t open[SC_BUNCHES]; /* the bits of the targets that are still of interest */
    float low_x[SC_BUNCHES], low_y[SC_BUNCHES], high_x[SC_BUNCHES], high_y[SC_BUNCHES];
    sc_shields shields[SC_SHIELDS];
};

/* The bits of the targets of a bunch that an observer is to look at. */
static inline uint32_t sc_tile_wanted(const sc_tile *tile, const sc_observer *observer,
                                      size_t bunch) {
    size_t first = bunch * SC_BUNCH;
    size_t skipped = sc_minz(sc_maxz(observer->skip, first) - first, SC_BUNCH);
    return tile->open[bunch] & (uint32_t)(0xFFFFFFFFULL << skipped);
}

#endif
