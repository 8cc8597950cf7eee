/* Reads a vector of segments by number, and drops the pairs whose segment does not count. */
#ifndef SEGCAST_KERNEL_NEAR_FETCH_H
#define SEGCAST_KERNEL_NEAR_FETCH_H

#include "kernel/near/search.h"

/* Where a vector's segments are: in a set of the scene if one has them all, or else in `copy`. */
typedef struct near_source {
    const sc_set *set;
    uint32_t members[V_LANES];
    sc_set copy;
    sc_line lines[V_LANES];
    float radius[V_LANES];
    uint32_t id[V_LANES], layers[V_LANES];
    uint8_t flags[V_LANES + SC_FLAG_PAD];
} near_source;

SC_INLINE void near_open_source(near_source *source) {
    source->copy = (sc_set){.lines = source->lines,
                            .radius = source->radius,
                            .id = source->id,
                            .layers = source->layers,
                            .flags = source->flags,
                            .round = true,
                            .hidden = true};
    source->set = &source->copy; /* which has no number in its range */
    memset(source->flags, 0, sizeof source->flags);
}

/* Whether the source's set has all the numbers. If so, sets the members. */
SC_INLINE bool near_holds(near_source *source, const uint32_t *numbers) {
    vi members = vi_sub(vi_load(numbers), vi_splat(source->set->first));
    vi_store(source->members, members);
    return vm_bits(vm_and_not(vi_gt(vi_splat(source->set->count), members),
                              vi_negative(members))) == V_ALL;
}

static SC_NOINLINE void near_change_source(near_source *source, const sc_world *world,
                                           const uint32_t *numbers) {
    source->set = sc_world_set(world, numbers[0]);
    if (source->set && near_holds(source, numbers)) {
        return;
    }
    const segcast_scene *scene = world->scene;
    const sc_set *const sets[3] = {&scene->still, &scene->moving, &scene->chunks};
    const uint32_t first_flat = near_first_flat(world);
    for (size_t lane = 0; lane < V_LANES; lane++) {
        uint32_t number = numbers[lane];
        const sc_set *set = sets[(number >= scene->still.count) + (number >= first_flat)];
        sc_segment segment = SC_RARELY(number - first_flat < world->count - first_flat)
                                 ? sc_world_flat_segment(world, number)
                                 : sc_set_segment(set, number - set->first);
        source->lines[lane] = segment.line;
        source->radius[lane] = segment.radius;
        source->id[lane] = segment.id;
        source->layers[lane] = segment.layers;
        source->flags[lane] = (uint8_t)segment.flags;
    }
    source->set = &source->copy;
    vi_store(source->members, vi_counting(0));
}

SC_INLINE void near_fetch(near_source *source, const sc_world *world, const uint32_t *numbers) {
    if (!near_holds(source, numbers)) {
        near_change_source(source, world, numbers);
    }
}

SC_INLINE vi near_ids(const near_source *source) {
    const sc_set *set = source->set;
    return sc_set_has_ids(set) ? vi_gather(set->id, source->members, sizeof(uint32_t))
                               : vi_splat(SEGCAST_NONE);
}

/* The lanes that fail the rule of sc_counts. */
SC_INLINE vm near_excluded(const sc_probe_wave *wave, const near_source *source,
                           const uint32_t *slots) {
    const size_t word = sizeof(uint32_t);
    const sc_set *set = source->set;
    vi masks = wave->any_mask == wave->every_mask ? vi_splat(wave->any_mask)
                                                  : vi_gather(wave->mask, slots, word);
    vm out = vi_eq(vi_and(vi_gather(set->layers, source->members, word), masks), vi_splat(0));
    if (wave->ignoring) {
        vi id = near_ids(source);
        vm ignored = vm_or(vi_eq(id, vi_gather(wave->ignore, slots, word)),
                           vi_eq(id, vi_gather(wave->ignore2, slots, word)));
        out = vm_or(out, vm_and_not(ignored, vi_eq(id, vi_splat(SEGCAST_NONE))));
    }
    if (set->hidden) {
        vi off = vi_and(vi_gather(set->flags, source->members, 1), vi_splat(sc_first_byte(SC_OFF)));
        out = vm_or(out, vi_gt(off, vi_splat(0)));
    }
    return out;
}

/* Filters `count` pairs in place. Returns how many are left. No number may be an unused place's. */
static SC_NOINLINE size_t near_mask_filter(const near_search *search, uint32_t *slots,
                                           uint32_t *numbers, size_t count) {
    const sc_probe_wave *wave = search->wave;
    const segcast_scene *scene = search->world->scene;
    if (count == 0 || (wave->every_mask == SEGCAST_ALL_LAYERS && !wave->ignoring &&
                       search->world->flat_count == 0 && !scene->still.hidden &&
                       !scene->moving.hidden && !scene->chunks.hidden)) {
        return count;
    }
    near_source source;
    near_open_source(&source);
    near_pad(slots, count);
    near_pad(numbers, count);
    stored_lane_mask counting[NEAR_PAIR_ROOM / V_LANES];
    lane_mask any_out = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        near_fetch(&source, search->world, numbers + i);
        lane_mask out = vm_bits(near_excluded(wave, &source, slots + i));
        counting[i / V_LANES] = (stored_lane_mask)(v_live(count - i) & ~out);
        any_out |= out;
    }
    if (any_out == 0) {
        return count;
    }
    near_compact(slots, slots, counting, count);
    return near_compact(numbers, numbers, counting, count);
}

#endif
