/* The narrow phase for one ray and the lanes of one block. */
#ifndef SEGCAST_KERNEL_CAST_SOLO_NARROW_H
#define SEGCAST_KERNEL_CAST_SOLO_NARROW_H

#include "index/block.h"
#include "kernel/cast/copies.h"
#include "kernel/cast/narrow_phase.h"

/* The pairs are few, to keep the stack of one-ray calls small. */
typedef PAIR_COLUMNS(3 * SC_BLOCK) few_pairs;

/* Room for the wave that a lone ray is given if it needs one. */
typedef struct solo_room {
    sc_single_wave wave;
    few_pairs pairs;
    caster cast;
} solo_room;

/* A thin ray on its own. What a vector does not settle goes to `cast`, whose wave has it in `slot`.
 * That is made in `room` when it is first needed. */
typedef struct soloist {
    sc_lone_ray *ray;
    const sc_world *world;
    const sc_set *set;
    bool filtered;
    bool plain; /* it wants one contact, and heights do not matter */
    uint32_t slot;
    caster *cast;
    solo_room *room;
} soloist;

/* Brings the ray's wave up to date, and returns its caster. */
static caster *enter_wave(soloist *solo) {
    const sc_lone_ray *ray = solo->ray;
    if (!solo->cast) {
        sc_wave *wave = sc_wave_single(&solo->room->wave);
        sc_wave_reset(wave, ray->goal);
        sc_wave_push(wave, &(sc_ray){.path = ray->path,
                                     .mask = ray->mask,
                                     .ignore = ray->ignore,
                                     .ignore2 = ray->ignore2});
        solo->room->cast = CASTER(solo->world, wave, solo->room->pairs);
        solo->cast = &solo->room->cast;
    }
    solo->cast->set = solo->set;
    solo->cast->wave->t[solo->slot] = ray->t;
    solo->cast->wave->segment[solo->slot] = ray->segment;
    return solo->cast;
}

SC_INLINE void leave_wave(const soloist *solo) {
    solo->ray->t = solo->cast->wave->t[solo->slot];
    solo->ray->segment = solo->cast->wave->segment[solo->slot];
}

SC_INLINE void add_lanes(caster *cast, const uint32_t *members, lane_mask lanes, uint32_t slot) {
    if (SC_RARELY(cast->pair_count + SC_BLOCK > cast->most_pairs)) {
        narrow_phase(cast);
    }
    size_t pair = cast->pair_count;
    for (; lanes != 0; lanes &= lanes - 1, pair++) {
        cast->slot[pair] = slot;
        cast->member[pair] = members[sc_lowest_bit(lanes)];
    }
    cast->pair_count = pair;
}

static SC_NOINLINE void narrow_in_wave(soloist *solo, const uint32_t *members, lane_mask lanes) {
    caster *cast = enter_wave(solo);
    add_lanes(cast, members, lanes, solo->slot);
    if (SC_RARELY(lanes == SC_ALL_LANES)) {
        drop_copies(cast);
    }
    narrow_phase(cast);
    leave_wave(solo);
}

SC_INLINE lane_mask lanes_that_count(const soloist *solo, const uint32_t *members,
                                     lane_mask lanes) {
    const sc_set *set = solo->set;
    const sc_lone_ray *ray = solo->ray;
    if (!solo->filtered && !set->hidden) {
        return lanes;
    }
    lane_mask counting = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = sc_lowest_bit(lanes), member = members[lane];
        sc_prefetch(set->lines + member);
        counting |=
            (lane_mask)sc_counts(ray->mask, ray->ignore, ray->ignore2, set->layers[member],
                                 sc_set_id(set, member), set->hidden ? set->flags[member] : 0)
            << lane;
    }
    return counting;
}

/* Takes the members of up to VD_LANES lanes, and returns the other lanes. Spare places repeat the
 * first. */
SC_INLINE lane_mask choose_members(const uint32_t *members, lane_mask lanes,
                                   uint32_t chosen[VD_LANES]) {
    const lane_mask first = lanes;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++, lanes &= lanes - 1) {
        chosen[i] = members[sc_lowest_bit(lanes | first << SC_BLOCK) % SC_BLOCK];
    }
    return lanes;
}

/* Keeps the first of a ray's best contact and those of `count` chosen members. Returns false,
 * having changed nothing, if one is unsure or the first are tied. */
SC_INLINE bool record_first(sc_lone_ray *ray, uint32_t first, const uint32_t *chosen, size_t count,
                            t_bounds result) {
    const vf low = vf_join(result.low, result.low);
    float times[V_LANES];
    vf_store(times, low);
    float least = times[0];
    SC_UNROLL
    for (size_t i = 1; i < VD_LANES; i++) {
        least = sc_minf(times[i], least);
    }
    const lane_mask at = vm_bits(vf_eq(low, vf_splat(least))), live = (1U << count) - 1;
    const uint32_t segment = first + chosen[sc_lowest_bit(at)];
    const bool sure = vm_bits(vf_eq(low, vf_join(result.high, result.high))) == V_ALL;
    const bool tied =
        ((at & (at - 1) & live & VD_ALL) != 0) | ((least == ray->t) & (segment != ray->segment));
    if (SC_RARELY(!sure || (tied && least <= ray->t))) {
        return false;
    }
    const uint32_t sooner = least < ray->t ? UINT32_MAX : 0;
    ray->segment ^= (ray->segment ^ segment) & sooner;
    ray->t = sc_minf(least, ray->t);
    return true;
}

/* Settles lanes a vector at a time, with no list in between. Returns those that it cannot. */
SC_INLINE lane_mask narrow_vectors(const soloist *solo, const uint32_t *members, lane_mask lanes,
                                   bool round) {
    sc_lone_ray *ray = solo->ray;
    const sc_set *set = solo->set;
    const vd_line path = {vd_splat(ray->path.ax), vd_splat(ray->path.ay), vd_splat(ray->path.bx),
                          vd_splat(ray->path.by)};
    const bool any = ray->goal == SC_ANY;
    do {
        uint32_t chosen[VD_LANES];
        const lane_mask rest = choose_members(members, lanes, chosen);
        const vd_line line = vd_gather_lines(set->lines, chosen);
        const t_bounds result = round
                                    ? round_bounds(solo->world, path, line,
                                                   vd_gather_floats(set->radius, chosen), NULL, any)
                                    : thin_bounds(cross_pair(vectors_of(path, line)), any);
        const lane_mask hits = any ? vdm_bits(vd_eq(result.low, vd_splat(SC_DONE))) : 0;
        if (hits != 0) {
            ray->t = SC_DONE;
            ray->segment = set->first + chosen[sc_lowest_bit(hits)];
            return 0;
        }
        if (any ? vdm_bits(vd_eq(result.low, result.high)) != VD_ALL
                : !record_first(ray, set->first, chosen, v_count(lanes), result)) {
            break;
        }
        lanes = rest;
    } while (SC_RARELY(lanes != 0));
    return lanes;
}

static SC_NOINLINE lane_mask narrow_round_vectors(const soloist *solo, const uint32_t *members,
                                                  lane_mask lanes) {
    if (solo->world->skip_leaving || (solo->set->moves && solo->world->with_motion)) {
        return lanes;
    }
    return narrow_vectors(solo, members, lanes, true);
}

static SC_NOINLINE void narrow_solo(soloist *solo, const uint32_t *members, lane_mask lanes) {
    if (solo->plain && !solo->set->one_sided) {
        lanes = lanes_that_count(solo, members, lanes);
        if (lanes != 0) {
            lanes = solo->set->round ? narrow_round_vectors(solo, members, lanes)
                                     : narrow_vectors(solo, members, lanes, false);
        }
    }
    if (lanes != 0) {
        narrow_in_wave(solo, members, lanes);
    }
}

#endif
