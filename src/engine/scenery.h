/* Scenery: the segments that stand between a platoon of observers and a tile, in bunches. */
#ifndef SEGCAST_ENGINE_SCENERY_H
#define SEGCAST_ENGINE_SCENERY_H

#include "engine/bunch.h"
#include "engine/world.h"

enum { SC_SCENERY_BUNCHES = 1024, SC_SCENERY_MEMBERS = SC_SCENERY_BUNCHES * SC_BUNCH };

/* A member is a segment's index in its set, with these traits. */
#define SC_DOUBTFUL 0x80000000U /* a ray that meets it may yet be clear, and must be cast */
#define SC_FACED 0x40000000U    /* one-sided */
#define SC_MEMBER_INDEX 0x3FFFFFFFU

/* A bunch holds either walls, which are segments without their radii, or discs, which are circles
 * round the segments that have radii. */
struct sc_scenery {
    const segcast_scene *scene;
    float horizon; /* a path from an observer that is shorter than this meets nothing else */
    size_t count;  /* of bunches */
    SC_ALIGNED uint32_t members[SC_SCENERY_MEMBERS];
    float x[SC_SCENERY_BUNCHES], y[SC_SCENERY_BUNCHES], radius[SC_SCENERY_BUNCHES];
    bool moving[SC_SCENERY_BUNCHES], discs[SC_SCENERY_BUNCHES];
};

/* What all the rays that a scenery serves have in common. */
typedef struct sc_audience {
    sc_box starts, paths;
    uint32_t every_mask, any_mask; /* the layers that block all of them, and some */
    uint32_t low_id, high_id;      /* round the ids that they ignore */
} sc_audience;

/* If there are more than `most` members, it keeps to the neighbourhood of the starts. */
void sc_gather_scenery(sc_scenery *scenery, const sc_world *world, const sc_audience *audience,
                       size_t most);

static inline const sc_set *sc_scenery_set(const sc_scenery *scenery, size_t bunch) {
    return scenery->moving[bunch] ? &scenery->scene->moving : &scenery->scene->still;
}

#endif
