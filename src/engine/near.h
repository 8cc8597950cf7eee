/* The proximity kernels and their arguments. */
#ifndef SEGCAST_ENGINE_NEAR_H
#define SEGCAST_ENGINE_NEAR_H

#include "engine/gather.h"
#include "exact/proximity.h"
#include "exact/tie.h"

enum {
    SC_PROBES = 512,                /* in a wave; a probe's place in it is its slot */
    SC_PROBE_ROOM = SC_PROBES + 16, /* so that a whole vector always fits */
    /* What the kernels may take from their arenas. */
    SC_NEAREST_BYTES = 72 * 1024,
    SC_OVERLAPS_BYTES = 142 * 1024
};

/* A bad probe stands at the origin, with this radius. */
#define SC_BAD_RADIUS (-1.0F)

typedef struct sc_probe_wave {
    size_t count;
    uint32_t any_mask, every_mask; /* the union and the intersection of the masks */
    bool ignoring;                 /* if not, no id is ignored */
    SC_ALIGNED float x[SC_PROBE_ROOM];
    float y[SC_PROBE_ROOM], radius[SC_PROBE_ROOM];
    uint32_t mask[SC_PROBE_ROOM], ignore[SC_PROBE_ROOM], ignore2[SC_PROBE_ROOM];
} sc_probe_wave;

/* Answers on their way to the caller's columns. */
typedef struct sc_neighbor_rows sc_neighbor_rows;
struct sc_neighbor_rows {
    size_t count;
    bool described; /* if not, points and ways out may be left unset */
    /* For overlaps: takes the rows so far, and sets `count` to 0. */
    void (*flush)(void *user, sc_neighbor_rows *rows);
    void *user;
    SC_ALIGNED uint32_t slot[SC_PROBE_ROOM];
    uint32_t segment[SC_PROBE_ROOM], id[SC_PROBE_ROOM];
    float distance[SC_PROBE_ROOM], depth[SC_PROBE_ROOM];
    float x[SC_PROBE_ROOM], y[SC_PROBE_ROOM], nx[SC_PROBE_ROOM], ny[SC_PROBE_ROOM];
};

struct sc_near_kernels {
    /* Sets the row of each slot. */
    void (*nearest)(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                    sc_arena memory);
    /* Appends rows, by slot and then by segment. */
    void (*overlaps)(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                     sc_arena memory);
};

static inline sc_probe sc_probe_at(const sc_probe_wave *wave, size_t slot) {
    return (sc_probe){wave->x[slot],    wave->y[slot],      wave->radius[slot],
                      wave->mask[slot], wave->ignore[slot], wave->ignore2[slot]};
}

static inline void sc_set_row(sc_neighbor_rows *rows, size_t row, sc_neighbor neighbor) {
    rows->segment[row] = neighbor.segment;
    rows->id[row] = neighbor.id;
    rows->distance[row] = neighbor.distance;
    rows->depth[row] = neighbor.depth;
    rows->x[row] = neighbor.x;
    rows->y[row] = neighbor.y;
    rows->nx[row] = neighbor.nx;
    rows->ny[row] = neighbor.ny;
}

/* Leaves room for so many rows, and for the rest of their last vector. */
static inline void sc_make_row_room(sc_neighbor_rows *rows, size_t count) {
    if (rows->count + count > SC_PROBES) {
        rows->flush(rows->user, rows);
    }
}

static inline void sc_append_row(sc_neighbor_rows *rows, size_t slot, sc_neighbor neighbor) {
    sc_make_row_room(rows, 1);
    rows->slot[rows->count] = (uint32_t)slot;
    sc_set_row(rows, rows->count++, neighbor);
}

/* For two segments at one distance. */
static inline bool sc_wins_tie(const sc_world *world, uint32_t number, uint32_t other) {
    const sc_segment first = sc_world_segment(world, number),
                     second = sc_world_segment(world, other);
    return sc_break_tie(&first, &second) < 0;
}

/* A segment's rank is its place among all of a world's, by number. Ranks have no gap before the
 * chunks. */
static inline uint32_t sc_rank_count(const sc_world *world) {
    return world->count + (world->scene ? world->scene->chunks.count : 0);
}

static inline uint32_t sc_number_of_rank(const sc_world *world, uint32_t rank) {
    return rank < world->count ? rank : rank - world->count + SEGCAST_FIRST_CHUNK_SEGMENT;
}

#endif
