/* A scene: two sets of segments, each with its index. */
#ifndef SEGCAST_CORE_SCENE_H
#define SEGCAST_CORE_SCENE_H

#include "index/forest.h"

struct segcast_scene {
    sc_memory memory;
    sc_set still, moving;
    sc_forest still_index, moving_index;
    size_t index_bytes;
    /* One block holds the moving set and room to index any `moving_capacity` segments. */
    void *moving_block;
    size_t moving_capacity;
    void *moving_room;
};

/* Lays out the arrays of a set of `count` segments. */
static inline void sc_set_place(sc_set *set, sc_layout *layout, size_t count, bool radii,
                                bool ids) {
    set->lines = sc_place(layout, count, sizeof *set->lines);
    set->layers = sc_place(layout, count, sizeof *set->layers);
    set->flags = sc_place(layout, count + SC_FLAG_PAD, sizeof *set->flags);
    set->radius = radii ? sc_place(layout, count, sizeof *set->radius) : NULL;
    set->id = ids ? sc_place(layout, count, sizeof *set->id) : NULL;
}

#endif
