/* The loose segments that may hide something from an observer whose wedges walk the mesh. */
#ifndef SEGCAST_QUERY_VIEW_LOOSE_H
#define SEGCAST_QUERY_VIEW_LOOSE_H

#include "engine/wedge.h"

enum { SC_MAX_LOOSE = 48, SC_ANY_LOOSE = SC_MAX_LOOSE + 1, SC_LOOSE_BUCKETS = 64 };

typedef struct sc_loose {
    size_t count;                   /* SC_ANY_LOOSE if they are not known */
    uint32_t segment[SC_MAX_LOOSE]; /* each is a segment's number, though perhaps no longer loose */
    /* By number, modulo their count: 1 + the place of the last such segment, or 0. */
    uint8_t last[SC_LOOSE_BUCKETS];
} sc_loose;

/* Starts the list of a walk's newest observer. */
void sc_start_loose(sc_loose *list, const sc_walk *walk);
/* For a walk's `visit`. `lists` has each slot's. */
void sc_note_loose(sc_loose *const *lists, const sc_walk *walk, const sc_wedges *wedges);

#endif
