/* The pairs of ray and segment that got past the filter, waiting for the narrow phase. */
#ifndef SEGCAST_KERNEL_CAST_PAIRS_H
#define SEGCAST_KERNEL_CAST_PAIRS_H

#include "engine/wave.h"
#include "kernel/vector.h"

enum { MAX_PAIRS = 128 };

/* A wave against one set, and the pairs that wait for the narrow phase. Each column has room for
 * `most_pairs`, which is at most MAX_PAIRS, and for a vector more. */
typedef struct caster {
    const sc_world *world;
    sc_wave *wave;
    const sc_set *set;
    size_t pair_count, most_pairs;
    uint32_t *slot, *member;
    float *low, *high;
} caster;

#define PAIR_COLUMNS(most)                                                                         \
    struct {                                                                                       \
        uint32_t slot[(most) + V_LANES], member[(most) + V_LANES];                                 \
        float low[(most) + V_LANES], high[(most) + V_LANES];                                       \
    }

#define CASTER(world, wave, columns)                                                               \
    ((caster){world, wave, NULL, 0, sizeof(columns).low / sizeof(float) - V_LANES, (columns).slot, \
              (columns).member, (columns).low, (columns).high})

SC_INLINE void pad_pairs(caster *cast, size_t count) {
    vi_store(cast->slot + count, vi_splat(cast->slot[0]));
    vi_store(cast->member + count, vi_splat(cast->member[0]));
}

/* Moves the pairs whose bits are set to the front, and returns their number. */
SC_INLINE size_t keep_pairs(caster *cast, size_t count, const stored_lane_mask *bits) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        lane_mask lanes = bits[i / V_LANES] & v_live(count - i);
        vi slots = vi_load(cast->slot + i), members = vi_load(cast->member + i);
        vi_store_packed(cast->slot + kept, slots, lanes);
        kept = vi_append(cast->member, kept, members, lanes);
    }
    return kept;
}

/* Marks rays as blocked without a branch. For each pair, padded to whole vectors, `blocked` has its
 * slot, or else the wave's capacity, which is a spare one. */
SC_INLINE void block_pairs(const caster *cast, const uint32_t *blocked, size_t count) {
    float *best_t = cast->wave->t;
    uint32_t *best_segment = cast->wave->segment;
    const uint32_t first = cast->set->first, *members = cast->member;
    for (size_t i = 0; i < count; i += V_LANES) {
        SC_UNROLL
        for (size_t lane = 0; lane < V_LANES; lane++) {
            best_t[blocked[i + lane]] = SC_DONE;
            best_segment[blocked[i + lane]] = first + members[i + lane];
        }
    }
}

SC_INLINE bool heights_matter(const caster *cast) {
    return cast->wave->has_z && cast->set->heights;
}

/* Whether a thin grid's filter can be sure of a crossing. That takes lanes that are true to their
 * segments; those of the moving set may be out of date. */
SC_INLINE bool crossings_are_contacts(const sc_world *world, const sc_set *set, bool has_z) {
    return !set->one_sided && set != &world->scene->moving && !(has_z && set->heights);
}

/* Takes one of the wave's rays through a grid by itself. */
SC_INLINE void cast_alone(const caster *cast, const sc_grid *grid, uint32_t slot, float from) {
    cast->world->kernels->cast_slot(cast->world, cast->wave, slot, cast->set, grid, from);
}

/* Whether the first contact is wanted, and of two segments with one shape that is always the one
 * with the lower number. */
SC_INLINE bool copies_go_by_number(const caster *cast) {
    return cast->wave->goal == SC_FIRST && !sc_is_in_chunk(cast->set->first) &&
           !heights_matter(cast);
}

SC_INLINE bool have_one_shape(const sc_set *set, uint32_t first, uint32_t second) {
    return sc_same_line(set->lines[first], set->lines[second]) &&
           sc_set_radius(set, first) == sc_set_radius(set, second) &&
           (!set->one_sided || set->flags[first] == set->flags[second]) &&
           (!set->moves || (set->move_x[first] == set->move_x[second] &&
                            set->move_y[first] == set->move_y[second]));
}

#endif
