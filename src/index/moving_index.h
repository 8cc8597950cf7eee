/* The indexes over the moving set, in memory reserved for the worst case.
 *
 * Segments fall into a few classes by their layers, and each class has a BVH, so that a query whose
 * mask leaves out all the bodies can skip them. When much of a class changes, its BVH is built
 * again. A few changed segments are moved within it, and those that do not fit there go to a small
 * BVH of outliers, until that is full. */
#ifndef SEGCAST_INDEX_MOVING_INDEX_H
#define SEGCAST_INDEX_MOVING_INDEX_H

#include "index/bvh.h"

enum { SC_CLASSES = 4, SC_OUTLIERS = SC_CLASSES, SC_MOVING_PARTS };

typedef struct sc_moving_part {
    sc_bvh bvh;
    uint32_t *members;
    uint32_t count;
    uint32_t layers; /* at least the union of its segments' */
    void *room;
    bool stale; /* it is to be built again when the change ends */
} sc_moving_part;

typedef struct sc_moving_index {
    sc_moving_part parts[SC_MOVING_PARTS]; /* the classes, and then the outliers */
    uint32_t most_outliers;
    uint8_t *class_of; /* by segment; a higher bit marks the outliers */
    uint32_t *members;
    unsigned char *room;
    void *work; /* at least a byte for each segment, which is free between calls */
} sc_moving_index;

void sc_moving_index_place(sc_moving_index *index, sc_layout *layout, size_t capacity);
/* Indexes the whole set. `wall_layers` is the union of the layers of what does not move. */
void sc_moving_index_build(sc_moving_index *index, const sc_set *set, uint32_t wall_layers);

/* A change of shape or place: `begin` with the places that will change (NULL for the first so
 * many), call `erase` and `insert` round each change if `begin` returned true, and then `end`. */
bool sc_moving_index_begin(sc_moving_index *index, const sc_set *set, sc_column numbers,
                           size_t count);
void sc_moving_index_erase(const sc_moving_index *index, const sc_set *set, uint32_t member);
void sc_moving_index_insert(sc_moving_index *index, const sc_set *set, uint32_t member);
void sc_moving_index_end(sc_moving_index *index, const sc_set *set);

/* Call this when a segment's layers have changed. */
void sc_moving_index_relayer(sc_moving_index *index, const sc_set *set, uint32_t member);

/* The place in the set of element `change` of an update. */
static inline uint32_t sc_changed_member(const sc_set *set, sc_column numbers, size_t change) {
    return numbers.base ? sc_get_u32(numbers, change) - set->first : (uint32_t)change;
}

/* Whether so many changes to so many segments cost less in bulk than one by one. */
static inline bool sc_is_bulk_change(size_t changes, size_t count) {
    return changes > count / 3;
}

#endif
