/* A run of consecutively numbered segments in the library's own memory. */
#ifndef SEGCAST_INDEX_SET_H
#define SEGCAST_INDEX_SET_H

#include "base/column.h"
#include "base/geometry.h"

enum { SC_FLAG_PAD = 3 }; /* bytes after a set's flags, so that each can be read as a word */

/* More bits of a segment's flags, which no query reads. */
enum {
    SC_IN_SPARSE_INDEX = 0x20, /* see scene/sparse.h */
    SC_UNUSED = 0x40,          /* a place that no chunk has; it is switched off too */
    SC_MARKED = 0x80           /* only within one function, to list each segment once */
};

typedef struct sc_set {
    uint32_t first, count;
    sc_line *lines;
    float *radius;          /* read only if `round` */
    float *move_x, *move_y; /* read only if `moves` */
    uint32_t *id;           /* NULL: the segments' numbers */
    uint32_t *layers;
    uint8_t *flags;
    /* What any segment may have, so that plain sets skip the work. */
    bool round, one_sided;
    bool moves;               /* implies `round`, since the bounds of what moves are */
    bool hidden;              /* switched off, or in no layer */
    uint32_t low_id, high_id; /* round all ids but SEGCAST_NONE; with none, low is above high */
} sc_set;

/* Consecutive places in a set, or blocks in a grid. */
typedef struct sc_range {
    uint32_t first, count;
} sc_range;

static inline bool sc_range_has(sc_range range, uint32_t index) {
    return index - range.first < range.count;
}

static inline float sc_set_radius(const sc_set *set, size_t index) {
    return set->round ? set->radius[index] : 0;
}

static inline uint32_t sc_set_id(const sc_set *set, uint32_t index) {
    return set->id ? set->id[index] : set->first + index;
}

static inline sc_segment sc_set_segment(const sc_set *set, uint32_t index) {
    return (sc_segment){.line = set->lines[index],
                        .radius = sc_set_radius(set, index),
                        .number = set->first + index,
                        .id = sc_set_id(set, index),
                        .layers = set->layers[index],
                        .flags = set->flags[index],
                        .move_x = set->moves ? set->move_x[index] : 0,
                        .move_y = set->moves ? set->move_y[index] : 0};
}

/* What an index holds in a segment's place: a capsule round all of its travel. */
static inline sc_capsule sc_set_bound(const sc_set *set, size_t index) {
    sc_capsule shape = {set->lines[index], sc_set_radius(set, index)};
    return set->moves ? sc_swept_bound(shape, set->move_x[index], set->move_y[index]) : shape;
}

static inline sc_line sc_read_line(const segcast_segments *segments, size_t index) {
    return (sc_line){
        sc_get_float(SC_COLUMN(segments, ax), index), sc_get_float(SC_COLUMN(segments, ay), index),
        sc_get_float(SC_COLUMN(segments, bx), index), sc_get_float(SC_COLUMN(segments, by), index)};
}

/* The caller's segment `index`, which is to have the given number. */
static inline sc_segment sc_read_segment(const segcast_segments *segments, size_t index,
                                         uint32_t number) {
    return (sc_segment){sc_read_line(segments, index),
                        sc_get_float_or(SC_COLUMN(segments, radius), index, 0),
                        number,
                        sc_get_u32_or(SC_COLUMN(segments, id), index, number),
                        sc_get_u32_or(SC_COLUMN(segments, layers), index, SEGCAST_ALL_LAYERS),
                        sc_get_flag(SC_COLUMN(segments, one_sided), index) ? SC_ONE_SIDED : 0,
                        sc_get_float_or(SC_COLUMN(segments, move_x), index, 0),
                        sc_get_float_or(SC_COLUMN(segments, move_y), index, 0)};
}

/* The caller's segments as static sets and chunks read them. */
static inline segcast_segments sc_without_motion(const segcast_segments *segments) {
    segcast_segments still = *segments;
    still.move_x = still.move_y = NULL;
    return still;
}

/* The range of ids of some places, in the form that a set has. */
void sc_set_id_range(const sc_set *set, sc_range places, uint32_t *low_id, uint32_t *high_id);

/* Fills a set, whose arrays and numbers are in place, from the caller's segments `from` onward.
 * Motion is read only if the set has arrays for it, and then it must have one for radii. */
void sc_set_fill(sc_set *set, const segcast_segments *segments, size_t from);

/* Checks everything but the values and the presence of columns. */
segcast_status sc_check_segments_struct(const segcast_segments *segments, size_t most);
/* Checks the values in the columns that are given. Reports a bad index plus `first`. */
segcast_status sc_check_segment_values(const segcast_segments *segments, size_t first,
                                       size_t *bad_index);
/* Checks all of it. */
segcast_status sc_check_segments(const segcast_segments *segments, size_t first, size_t *bad_index);

static inline bool sc_has_coordinates(const segcast_segments *segments) {
    return segments->count == 0 || (segments->ax && segments->ay && segments->bx && segments->by);
}

#endif
