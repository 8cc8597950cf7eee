/* A run of consecutively numbered segments in the library's own memory. */
#ifndef SEGCAST_INDEX_SET_H
#define SEGCAST_INDEX_SET_H

#include "base/column.h"
#include "base/geometry.h"
#include "base/memory.h"

enum { SC_FLAG_PAD = 3 }; /* bytes after a set's flags, so that each can be read as a word */

/* More bits of a segment's flags, which no query reads. */
enum {
    SC_UNUSED = 0x40, /* a place that no chunk has; it is switched off too */
    SC_MARKED = 0x80  /* only within one function, to list each segment once */
};

typedef struct sc_set {
    uint32_t first, count;
    sc_line *lines;
    float *radius;          /* read only if `round` */
    float *move_x, *move_y; /* read only if `moves` */
    uint32_t *id;           /* NULL if none has one */
    uint32_t *layers;
    uint8_t *flags;
    sc_prism *prisms; /* NULL until a segment is given a height or a density */
    /* What any segment may have, so that plain sets skip the work. */
    bool round, one_sided;
    bool faces, heights;
    bool moves;               /* implies `round`, since the bounds of what moves are */
    bool switched;            /* off, or in no layer */
    bool hidden;              /* that, or a seam */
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

static inline bool sc_set_has_ids(const sc_set *set) {
    return set->id && set->low_id <= set->high_id;
}

static inline bool sc_set_may_have_id(const sc_set *set, uint32_t id) {
    return set->count > 0 && id >= set->low_id && id <= set->high_id;
}

static inline uint32_t sc_set_id(const sc_set *set, uint32_t index) {
    return sc_set_has_ids(set) ? set->id[index] : SEGCAST_NONE;
}

static inline sc_prism sc_set_prism(const sc_set *set, size_t index) {
    return set->prisms ? set->prisms[index] : SC_DEFAULT_PRISM;
}

static inline bool sc_has_height(sc_prism prism) {
    return (prism.bottom != -INFINITY) | (prism.top != INFINITY);
}

/* Some places of a set that has radii and ids, and no motion. */
static inline sc_set sc_set_slice(const sc_set *set, sc_range places) {
    return (sc_set){.first = set->first + places.first,
                    .count = places.count,
                    .lines = set->lines + places.first,
                    .radius = set->radius + places.first,
                    .id = set->id + places.first,
                    .layers = set->layers + places.first,
                    .flags = set->flags + places.first,
                    .prisms = set->prisms ? set->prisms + places.first : NULL,
                    .round = set->round};
}

static inline sc_segment sc_set_segment(const sc_set *set, uint32_t index) {
    return (sc_segment){.line = set->lines[index],
                        .radius = sc_set_radius(set, index),
                        .number = set->first + index,
                        .id = sc_set_id(set, index),
                        .layers = set->layers[index],
                        .flags = set->flags[index],
                        .move_x = set->moves ? set->move_x[index] : 0,
                        .move_y = set->moves ? set->move_y[index] : 0,
                        .prism = sc_set_prism(set, index)};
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

static inline bool sc_gives_prisms(const segcast_segments *segments) {
    return segments->bottom || segments->top || segments->density;
}

/* A column that is not given leaves the value that `prism` has. */
static inline sc_prism sc_read_prism(const segcast_segments *segments, size_t index,
                                     sc_prism prism) {
    return (sc_prism){sc_get_float_or(SC_COLUMN(segments, bottom), index, prism.bottom),
                      sc_get_float_or(SC_COLUMN(segments, top), index, prism.top),
                      sc_get_float_or(SC_COLUMN(segments, density), index, prism.density)};
}

/* The flags for a value of the column `solid`, and back. */
static inline uint32_t sc_solid_flags(int solid) {
    return (solid > 0 ? SC_SOLID_BEHIND : 0U) | (solid < 0 ? SC_SOLID_IN_FRONT : 0U) |
           (solid * solid > 1 ? SC_SEAM : 0U);
}

static inline int sc_solid_of_flags(uint32_t flags) {
    return (((flags & SC_SOLID_BEHIND) != 0) - ((flags & SC_SOLID_IN_FRONT) != 0)) *
           (flags & SC_SEAM ? 2 : 1);
}

static inline uint32_t sc_read_flags(const segcast_segments *segments, size_t index) {
    return (sc_get_flag(SC_COLUMN(segments, one_sided), index) ? SC_ONE_SIDED : 0U) |
           sc_solid_flags(sc_get_sign(SC_COLUMN(segments, solid), index));
}

/* The caller's segment `index`, which is to have the given number. */
static inline sc_segment sc_read_segment(const segcast_segments *segments, size_t index,
                                         uint32_t number) {
    return (sc_segment){sc_read_line(segments, index),
                        sc_get_float_or(SC_COLUMN(segments, radius), index, 0),
                        number,
                        sc_get_u32_or(SC_COLUMN(segments, id), index, SEGCAST_NONE),
                        sc_get_u32_or(SC_COLUMN(segments, layers), index, SEGCAST_ALL_LAYERS),
                        sc_read_flags(segments, index),
                        sc_get_float_or(SC_COLUMN(segments, move_x), index, 0),
                        sc_get_float_or(SC_COLUMN(segments, move_y), index, 0),
                        sc_read_prism(segments, index, SC_DEFAULT_PRISM)};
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
 * Motion is read only if the set has arrays for it, and then it must have one for radii. So
 * are prisms. */
void sc_set_fill(sc_set *set, const segcast_segments *segments, size_t from);

/* Gives a set with room for `capacity` segments its prisms, if the caller's segments need them.
 * False if memory ran out. */
bool sc_set_admit_prisms(sc_set *set, size_t capacity, const segcast_segments *segments,
                         sc_memory *memory);

/* Moves a set's prisms, if it has any, to room for `capacity`. False if memory ran out. */
bool sc_set_resize_prisms(sc_set *set, size_t capacity, sc_memory *memory);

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
