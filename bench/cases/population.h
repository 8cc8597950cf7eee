/* Doors and bodies for a level: its moving set. */
#ifndef BENCH_POPULATION_H
#define BENCH_POPULATION_H

#include "cases/fixture.h"
#include "peers/peer.h"

typedef struct population {
    segcast_segments moving; /* doors and then bodies, with their layers; ids are numbers */
    size_t door_count;
    segcast_agents bodies; /* with their ids and facings */
    peer_world same;       /* the doors are its last walls */
} population;

/* The town gets its doors, ajar, and 3,000 bodies of radius 0.35. Any other level gets no doors,
 * and 2,000 bodies of radius L / 128. */
population population_make(const fixture *set);

#endif
