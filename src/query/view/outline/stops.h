/* What the mesh lets a few observers see: their stopped wedges, in order of angle. */
#ifndef SEGCAST_QUERY_VIEW_OUTLINE_STOPS_H
#define SEGCAST_QUERY_VIEW_OUTLINE_STOPS_H

#include "base/arena.h"
#include "query/view/loose.h"
#include "query/view/outline/outline.h"

enum { SC_STOP_OBSERVERS = 16, SC_MAX_STOPS = 4096 };

typedef struct sc_stop_list {
    const sc_stop *stops;
    const uint16_t *order;
    size_t count;     /* 0 if the mesh cannot answer for this observer */
    bool on_wall;     /* the wedges pass every wall that the eye touches */
    sc_heading until; /* they cover no more than this */
    sc_loose loose;
} sc_stop_list;

typedef struct sc_stops {
    sc_stop_list lists[SC_STOP_OBSERVERS];
    size_t count;
    /* Not 0 if a lone observer has too many wedges: the pseudo-angle that its next walk takes. */
    float window;
    sc_stop stops[SC_MAX_STOPS + SC_PAD];
    uint16_t order[SC_MAX_STOPS];
} sc_stops;

enum {
    SC_KEY_BYTES = (SC_MAX_STOPS + SC_PAD) * sizeof(uint32_t),
    SC_DIGIT_BYTES = 2048, /* the counters of one digit of the keys */
    SC_STOPS_BYTES = SC_ROOM(sizeof(sc_walk)) + 2 * (SC_ROOM((size_t)SC_KEY_BYTES) + SC_DIGIT_BYTES)
};

/* Makes the lists of up to SC_STOP_OBSERVERS good observers, with SC_STOPS_BYTES of memory. Returns
 * false, with all lists empty, if there is no room for their wedges. */
bool sc_find_stops(sc_stops *found, const sc_world *world, const sc_observer *observers,
                   size_t count, sc_arena memory);

/* For the lone observer of stops that have a `window`: makes its list cover a heading, if it does
 * not yet. The list stays empty if even a narrow angle has too many wedges. */
void sc_follow_stops(sc_stops *found, const sc_world *world, const sc_observer *observer,
                     sc_heading from, sc_arena memory);

/* Starts a part of an outline from a list. Directions outside the cone get any edge at all. */
void sc_load_stops(sc_outline *outline, const sc_world *world, const sc_stop_list *list,
                   sc_heading from);

#endif
