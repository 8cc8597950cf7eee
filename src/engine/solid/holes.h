/* Telling holes from rooms. */
#ifndef SEGCAST_ENGINE_SOLID_HOLES_H
#define SEGCAST_ENGINE_SOLID_HOLES_H

#include "engine/solid/cover.h"

/* The `parent` of a hollow outline: a solid that came in the same call, surrounds it and has all
 * its layers. Of several, one with its prism wins, then one with its id, then the shell that it
 * follows, and then the smallest. Loose faces have none with their own prism: they are summed with
 * it instead. */
uint32_t sc_find_parent(const sc_world *world, const sc_solid_outline *hollow);

static inline uint32_t sc_parent_of(const sc_world *world, const sc_solid_outline *hollow) {
    const sc_solid_outline *leader = sc_leading_outline(world, hollow);
    return leader->stored ? leader->parent : sc_find_parent(world, leader);
}

#endif
