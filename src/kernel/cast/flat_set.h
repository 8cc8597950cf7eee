/* Flat segments, read into a set. */
#ifndef SEGCAST_KERNEL_CAST_FLAT_SET_H
#define SEGCAST_KERNEL_CAST_FLAT_SET_H

#include "engine/world.h"
#include "kernel/vector.h"

/* The arrays of a set of up to `most` flat segments. */
#define FLAT_ARRAYS(most)                                                                          \
    struct {                                                                                       \
        sc_line lines[most];                                                                       \
        float radius[most], move_x[most], move_y[most];                                            \
        uint32_t id[most], layers[most];                                                           \
        sc_prism prisms[most];                                                                     \
        uint8_t flags[(most) + SC_FLAG_PAD];                                                       \
    }

#define FLAT_SET(arrays)                                                                           \
    ((sc_set){.lines = (arrays).lines,                                                             \
              .radius = (arrays).radius,                                                           \
              .move_x = (arrays).move_x,                                                           \
              .move_y = (arrays).move_y,                                                           \
              .id = (arrays).id,                                                                   \
              .layers = (arrays).layers,                                                           \
              .prisms = (arrays).prisms,                                                           \
              .flags = (arrays).flags})

/* Reads flat segments from `first` on into the arrays of `room`, up to `most` of them. */
SC_INLINE void read_flat(sc_set *set, sc_set room, const sc_flat *flat, size_t first, size_t most) {
    const segcast_segments *segments = flat->segments;
    *set = room;
    set->first = flat->first + (uint32_t)first;
    set->count = (uint32_t)sc_minz(most, segments->count - first);
    set->radius = segments->radius || segments->move_x || segments->move_y ? room.radius : NULL;
    set->id = segments->id ? room.id : NULL;
    set->prisms = sc_gives_prisms(segments) ? room.prisms : NULL;
    sc_set_fill(set, segments, first);
}

/* The indexes from `first` on, but none beyond the set's last. */
SC_INLINE vi members_from(const sc_set *set, size_t first) {
    vi last = vi_splat(set->count - 1), index = vi_counting(first);
    return vi_select(vi_gt(index, last), last, index);
}

#endif
