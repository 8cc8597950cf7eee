/* A tile: the targets that a platoon of observers may reach, and one observer's gaze over them. */
#ifndef SEGCAST_ENGINE_TILE_H
#define SEGCAST_ENGINE_TILE_H

#include "engine/bunch.h"
#include "engine/wave.h"
#include "exact/view.h"

enum { SC_TILE_TARGETS = 2048, SC_TILE_BUNCHES = SC_TILE_TARGETS / SC_BUNCH };

/* A target's index here is its place. */
struct sc_tile {
    size_t count;
    SC_ALIGNED float x[SC_TILE_TARGETS];
    float y[SC_TILE_TARGETS];
    uint32_t agent[SC_TILE_TARGETS], id[SC_TILE_TARGETS];
    float bunch_x[SC_TILE_BUNCHES], bunch_y[SC_TILE_BUNCHES], bunch_radius[SC_TILE_BUNCHES];
    uint8_t open[SC_TILE_BUNCHES]; /* the bits of the targets that are still of interest */
};

static inline void sc_close_target(sc_tile *tile, size_t place) {
    tile->open[place / SC_BUNCH] &= (uint8_t) ~(1U << place % SC_BUNCH);
}

/* Puts circles round the targets and opens them all. Fills up the last vectors. */
static inline void sc_finish_tile(sc_tile *tile) {
    size_t bunch = 0;
    for (size_t first = 0; first < tile->count; first += SC_BUNCH, bunch++) {
        sc_box box = sc_empty_box();
        for (size_t place = first; place < sc_minz(first + SC_BUNCH, tile->count); place++) {
            float x = tile->x[place], y = tile->y[place];
            box = sc_box_union(box, (sc_box){x, y, x, y});
        }
        sc_circle circle = sc_circle_round(box);
        tile->bunch_x[bunch] = circle.x, tile->bunch_y[bunch] = circle.y;
        tile->bunch_radius[bunch] = circle.radius;
        tile->open[bunch] = UINT8_MAX;
    }
    for (size_t place = tile->count; place % SC_BUNCH != 0; place++) {
        tile->x[place] = tile->x[place - 1], tile->y[place] = tile->y[place - 1];
        sc_close_target(tile, place);
    }
    for (; bunch % SC_BUNCH != 0; bunch++) {
        tile->bunch_x[bunch] = tile->bunch_y[bunch] = tile->bunch_radius[bunch] = NAN;
    }
}

/* Nearer than this, a point is given no direction. Products of two greater lengths are normal. */
#define SC_TINY 0x1p-40F

/* The half of the plane that lies ahead of an observer, or behind it. Any target is in just one of
 * the two, unless it is SC_CLOSE. Without a cone, ahead is up, and of two agents that are not
 * SC_CLOSE, just one is ahead of the other. */
struct sc_gaze {
    sc_observer observer;
    float ahead_x, ahead_y; /* a unit vector, along the cone if there is one */
    bool behind;
};

/* A candidate is a word: a place, these flags, and above them bits for the kernels' own use. */
enum {
    SC_PLACE = SC_TILE_TARGETS - 1,
    SC_VIEW_UNSURE = SC_TILE_TARGETS, /* range and cone must still be decided exactly */
    SC_CLOSE = 2 * SC_TILE_TARGETS    /* too near to have a direction; it is also SC_VIEW_UNSURE */
};

struct sc_candidates {
    size_t count;
    float farthest; /* no noticed target is further off */
    SC_ALIGNED uint32_t word[SC_TILE_TARGETS + SC_PAD];
};

enum { SC_SURVEYED = 1024 }; /* candidates that one survey can tell apart */

typedef struct sc_verdict {
    size_t count;
    uint32_t word[SC_SURVEYED + SC_PAD];
} sc_verdict;

struct sc_findings {
    sc_verdict seen, unsure;
};

#endif
