/* A run of consecutively numbered segments in the library's own memory. */
#ifndef SEGCAST_INDEX_SET_H
#define SEGCAST_INDEX_SET_H

#include "base/column.h"
#include "base/geometry.h"

enum { SC_FLAG_PAD = 3 }; /* bytes after a set's flags, so that each can be read as a word */

typedef struct sc_set {
    uint32_t first, count;
    sc_line *lines;
    float *radius;          /* read only if `round` */
    float *move_x, *move_y; /* read only if `moves` */
    uint32_t *id;           /* NULL: the segments' numbers */
    uint32_t *layers;
    uint8_t *flags;
    /* What any segment may have, so that plain sets skip the work. */
    bool round, one_sided, moves;
    bool hidden;              /* switched off, or in no layer */
    uint32_t low_id, high_id; /* round all ids but SEGCAST_NONE; with none, low is above high */
} sc_set;

static inline float sc_set_radius(const sc_set *set, size_t index) {
    return set->round ? set->radius[index] : 0;
}

static inline uint32_t sc_set_id(const sc_set *set, uint32_t index) {
    return set->id ? set->id[index] : set->first + index;
}

static inline sc_segment sc_set_segment(const sc_set *set, uint32_t index) {
    return (sc_segment){set->lines[index],     sc_set_radius(set, index), set->first + index,
                        sc_set_id(set, index), set->layers[index],        set->flags[index]};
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
                        sc_get_flag(SC_COLUMN(segments, one_sided), index) ? SC_ONE_SIDED : 0};
}

/* Fills a set, whose arrays and numbers are in place, from the caller's segments `from` onward. */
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
