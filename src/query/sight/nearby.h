/* What is near a few neighbouring observers: the part of a block that is in their reach, and where
 * walls are few, those. */
#ifndef SEGCAST_QUERY_SIGHT_NEARBY_H
#define SEGCAST_QUERY_SIGHT_NEARBY_H

#include "query/sight/block.h"

enum { SC_RUN_WORDS = 1536 };

typedef struct sc_nearby {
    sc_cropped_block cropped;
    sc_occluders occluders;
    size_t wall_count; /* the whole batch's */
    uint32_t layers[SC_OCCLUDERS];
    size_t run_words;
    uint32_t runs[SC_RUN_WORDS]; /* on their way to the query's `run_sink` */
} sc_nearby;

/* Finds the static and chunk walls in a region, for some observers. Returns false if any is round,
 * if there are more than `most`, or if a line may meet a roof and no wall. */
bool sc_gather_walls(sc_nearby *nearby, const sc_part *part, const sc_region *region, size_t most,
                     sc_arena memory);
/* Makes the occluders those of them that may meet a box. */
void sc_crop_walls(sc_nearby *nearby, sc_box box);

/* Adds a run of the cropped targets, which are in the caller's order. */
void sc_add_run(sc_nearby *nearby, const sc_sight *sight, uint32_t observer, sc_places *list);
void sc_deliver_runs(sc_nearby *nearby, const sc_sight *sight);

#endif
