/* Takes the waiting pairs through the tiers of tests, and records each ray's best contact. */
#ifndef SEGCAST_KERNEL_CAST_NARROW_PHASE_H
#define SEGCAST_KERNEL_CAST_NARROW_PHASE_H

#include "kernel/cast/absorb.h"
#include "kernel/cast/caps.h"
#include "kernel/cast/narrow_inexact.h"

static void narrow_thin(caster *cast, size_t count) {
    const sc_line *paths = cast->wave->path, *lines = cast->set->lines;
    for (size_t i = 0; i < count; i += VD_LANES) {
        pair_vectors v = vectors_of(vd_gather_lines(paths, cast->slot + i),
                                    vd_gather_lines(lines, cast->member + i));
        keep_bounds(cast, i, thin_bounds(cross_pair(v), false));
    }
}

static SC_NOINLINE void narrow_on_lattice(caster *cast, size_t count) {
    const sc_wave *wave = cast->wave;
    for (size_t i = 0; i < count; i += VD_LANES) {
        keep_bounds(cast, i,
                    lattice_bounds(cast->world, wave, vd_gather_lines(wave->path, cast->slot + i),
                                   vd_gather_lines(cast->set->lines, cast->member + i),
                                   cast->set->faces));
    }
}

/* Keeps each ray's lowest t without a branch, comparing floats as integers. Moves to the front the
 * pairs that this cannot settle, the unsure and the tied, and returns their number. */
static size_t record_lowest(caster *cast, size_t count) {
    float *best_t = cast->wave->t;
    uint32_t *best_segment = cast->wave->segment;
    const uint32_t first = cast->set->first;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = cast->slot[i], segment = first + cast->member[i];
        int32_t t = sc_word_at(cast->low, i * sizeof(float)),
                best = sc_word_at(best_t, slot * sizeof(float));
        if (SC_RARELY(t != sc_word_at(cast->high, i * sizeof(float))) || SC_RARELY(t == best)) {
            cast->slot[left] = slot;
            cast->member[left] = cast->member[i];
            cast->low[left] = cast->low[i];
            cast->high[left] = cast->high[i];
            left += segment != best_segment[slot];
            continue;
        }
        uint32_t sooner = t < best ? UINT32_MAX : 0;
        best_t[slot] = sc_bits_float((uint32_t)(t < best ? t : best));
        best_segment[slot] ^= (best_segment[slot] ^ segment) & sooner;
    }
    return left;
}

/* Marks the rays that floats show to be blocked. Moves to the front the pairs that are unsure,
 * and returns their number. */
static size_t block_in_float(caster *cast, size_t count) {
    sc_wave *wave = cast->wave;
    const sc_line *lines = cast->set->lines;
    uint32_t blocked[MAX_PAIRS];
    stored_lane_mask unsure[MAX_PAIRS / V_LANES];
    lane_mask any_unsure = 0;
    const vi spare = vi_splat((uint32_t)wave->capacity);
    const sc_line *paths = wave->path;
    for (size_t i = 0; i < count; i += V_LANES) {
        float_crossing found = cross_pair_in_float(vf_gather_lines(paths, cast->slot + i),
                                                   vf_gather_lines(lines, cast->member + i));
        vi_store(blocked + i, vi_select(found.hit, vi_load(cast->slot + i), spare));
        unsure[i / V_LANES] = (stored_lane_mask)(vm_bits(vm_or(found.hit, found.miss)) ^ V_ALL);
        any_unsure |= unsure[i / V_LANES];
    }
    block_pairs(cast, blocked, count);
    return any_unsure ? keep_pairs(cast, count, unsure) : 0;
}

/* Whether a pair ties with its ray's best contact because the two segments have one shape. */
SC_INLINE bool repeats_best(const caster *cast, size_t pair) {
    const sc_set *set = cast->set;
    const uint32_t slot = cast->slot[pair], member = cast->member[pair];
    const uint32_t best = cast->wave->segment[slot] - set->first;
    return copies_go_by_number(cast) && cast->low[pair] == cast->wave->t[slot] &&
           best < set->count && set->flags[member] == set->flags[best] &&
           have_one_shape(set, member, best);
}

static SC_NOINLINE void record_slowly(caster *cast, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = cast->slot[i], number = cast->set->first + cast->member[i];
        if (cast->low[i] != cast->high[i]) {
            sc_segment segment = sc_set_segment(cast->set, cast->member[i]);
            sc_wave_settle(cast->world, cast->wave, slot, &segment);
        } else if (repeats_best(cast, i)) {
            uint32_t *best = &cast->wave->segment[slot];
            *best = number < *best ? number : *best;
        } else if (cast->low[i] != T_MISS) {
            sc_wave_offer(cast->world, cast->wave, slot, cast->low[i], number);
        }
    }
}

static SC_NOINLINE void collect_unchecked(const caster *cast, size_t count) {
    const sc_wave *wave = cast->wave;
    for (size_t i = 0; i < count; i++) {
        if (wave->t[cast->slot[i]] != SC_DONE) {
            wave->collect(wave->collector, cast->slot[i], 0, cast->set->first + cast->member[i]);
        }
    }
}

/* Takes pairs that count through the tiers. Each passes on those that it cannot settle. */
static void narrow_in_plan(caster *cast, size_t count) {
    if (count == 0) {
        return;
    }
    pad_pairs(cast, count);
    sc_goal goal = cast->wave->goal;
    bool round = cast->set->round || cast->wave->max_radius > 0;
    if (round) {
        count = narrow_in_float(cast, count);
        if (SC_RARELY(cast->wave->roughly)) {
            collect_unchecked(cast, count);
            return;
        }
        narrow_inexact(cast, count);
        count = goal == SC_EVERY ? count : record_lowest(cast, count);
    } else if (goal == SC_ANY) {
        count = block_in_float(cast, count);
    } else if (goal == SC_FIRST) {
        narrow_thin(cast, count);
        count = record_lowest(cast, count);
    }
    if (count > 0) {
        if (!round) {
            pad_pairs(cast, count);
            narrow_on_lattice(cast, count);
        }
        record_slowly(cast, count);
    }
}

/* Caps come last, when the sides have ruled out most of them. */
static SC_NOINLINE void narrow_with_heights(caster *cast, size_t count) {
    uint32_t slots[MAX_PAIRS + V_LANES], members[MAX_PAIRS + V_LANES];
    const size_t overflown = cast->set->faces ? list_overflown(cast, count, slots, members) : 0;
    count = mask_filter(cast, count);
    narrow_in_plan(cast, count > 0 ? height_filter(cast, count) : 0);
    try_caps(cast, slots, members, overflown);
}

/* Deals with all waiting pairs. */
static void narrow_phase(caster *cast) {
    const size_t count = cast->pair_count;
    cast->pair_count = 0;
    if (count == 0) {
        return;
    }
    if (SC_RARELY(cast->wave->absorbing)) {
        absorb_pairs(cast, count);
    } else if (SC_RARELY(heights_matter(cast))) {
        narrow_with_heights(cast, count);
    } else {
        narrow_in_plan(cast, mask_filter(cast, count));
    }
}

#endif
