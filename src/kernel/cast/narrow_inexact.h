/* The tiers for waiting pairs that may be round, or have a mover. */
#ifndef SEGCAST_KERNEL_CAST_NARROW_INEXACT_H
#define SEGCAST_KERNEL_CAST_NARROW_INEXACT_H

#include "kernel/cast/mask_filter.h"
#include "kernel/cast/narrow_float.h"
#include "kernel/cast/narrow_motion.h"

SC_INLINE void keep_bounds(caster *cast, size_t pair, t_bounds result) {
    vd_store_floats(cast->low + pair, result.low);
    vd_store_floats(cast->high + pair, result.high);
}

SC_INLINE vd gather_reach(const caster *cast, size_t pair) {
    const vd zero = vd_splat(0);
    return vd_add(
        cast->wave->max_radius > 0 ? vd_gather_floats(cast->wave->radius, cast->slot + pair) : zero,
        cast->set->round ? vd_gather_floats(cast->set->radius, cast->member + pair) : zero);
}

/* The rule of sc_may_leave. */
SC_INLINE round_rules gather_rules(const caster *cast, size_t pair) {
    const vd zero = vd_splat(0);
    vd sided = zero;
    if (cast->set->one_sided) {
        float values[VD_LANES];
        for (size_t lane = 0; lane < VD_LANES; lane++) {
            values[lane] = (float)(cast->set->flags[cast->member[pair + lane]] & SC_ONE_SIDED);
        }
        sided = vd_gather_floats(values, v_ramp);
    }

    return (round_rules){vdm_splat(cast->world->skip_leaving), vd_lt(zero, sided)};
}

SC_INLINE bool has_rules(const caster *cast) {
    return cast->world->skip_leaving || cast->set->one_sided;
}

SC_INLINE void narrow_still(caster *cast, size_t count, bool ruled) {
    const sc_line *paths = cast->wave->path, *lines = cast->set->lines;
    const bool any = cast->wave->goal == SC_ANY;
    for (size_t i = 0; i < count; i += VD_LANES) {
        const round_rules rules = gather_rules(cast, i);
        keep_bounds(cast, i,
                    round_bounds(cast->world, vd_gather_lines(paths, cast->slot + i),
                                 vd_gather_lines(lines, cast->member + i), gather_reach(cast, i),
                                 ruled ? &rules : NULL, any));
    }
}

static SC_NOINLINE void narrow_round(caster *cast, size_t count) {
    narrow_still(cast, count, false);
}

static SC_NOINLINE void narrow_ruled(caster *cast, size_t count) {
    narrow_still(cast, count, true);
}

/* Takes the pairs from `first` up to `end`, whose segments all move. */
static SC_NOINLINE void narrow_motion(caster *cast, size_t first, size_t end) {
    const sc_wave *wave = cast->wave;
    const sc_set *set = cast->set;
    const bool ruled = has_rules(cast), any = wave->goal == SC_ANY;
    for (size_t i = first; i < end; i += VD_LANES) {
        const uint32_t *slots = cast->slot + i, *members = cast->member + i;
        const v_travel by = gather_travel(wave, slots, vd_gather_floats(set->move_x, members),
                                          vd_gather_floats(set->move_y, members));
        const round_rules rules = gather_rules(cast, i);
        keep_bounds(cast, i,
                    motion_bounds(cast->world, vd_gather_lines(wave->path, slots),
                                  vd_gather_lines(set->lines, members), gather_reach(cast, i), by,
                                  ruled ? &rules : NULL, any, set->faces));
    }
}

/* Moves the pairs whose segments do not move to the front, and returns their number. */
static size_t still_first(caster *cast, size_t count) {
    size_t still = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = cast->slot[i], member = cast->member[i];
        if (!set_member_moves(cast->set, member)) {
            cast->slot[i] = cast->slot[still];
            cast->member[i] = cast->member[still];
            cast->slot[still] = slot;
            cast->member[still++] = member;
        }
    }
    return still;
}

/* The movers come second, and so overwrite whatever the others' last vector said of them. */
SC_INLINE void narrow_inexact(caster *cast, size_t count) {
    pad_pairs(cast, count);
    const size_t still = has_movers(cast) ? still_first(cast, count) : count;
    if (still > 0) {
        (has_rules(cast) ? narrow_ruled : narrow_round)(cast, still);
    }
    if (still < count) {
        narrow_motion(cast, still, count);
    }
}

/* Moves paths into their segments' frames. Returns a bound on the rounding of that, plus any skin.
 */
SC_INLINE vf move_in_float(const caster *cast, size_t pair, vf_line line, vf_line *path) {
    const uint32_t *slots = cast->slot + pair, *members = cast->member + pair;
    const vf x = vf_gather(cast->set->move_x, members), y = vf_gather(cast->set->move_y, members);
    vf from = vf_splat(0), until = vf_splat(1);
    if (cast->wave->timed) {
        from = vi_as_float(vi_gather(&cast->wave->span->from, slots, sizeof(sc_span)));
        until = vi_as_float(vi_gather(&cast->wave->span->until, slots, sizeof(sc_span)));
    }
    *path = (vf_line){vf_sub(path->ax, vf_mul(from, x)), vf_sub(path->ay, vf_mul(from, y)),
                      vf_sub(path->bx, vf_mul(until, x)), vf_sub(path->by, vf_mul(until, y))};
    vf size = vf_add(vf_add(vf_axes_sum(path->ax, path->ay), vf_axes_sum(path->bx, path->by)),
                     vf_axes_sum(x, y));
    size = vf_add(size, vf_max(vf_axes_sum(line.ax, line.ay), vf_axes_sum(line.bx, line.by)));
    return vf_mul(size, vf_splat(2 * (float)SC_SKIN));
}

/* Drops the pairs that plainly miss, and marks the rays that are plainly blocked if that is all
 * they ask. Moves the other pairs to the front, and returns their number. */
static SC_NOINLINE size_t narrow_in_float(caster *cast, size_t count) {
    const sc_wave *wave = cast->wave;
    const sc_set *set = cast->set;
    const bool movers = has_movers(cast);
    const bool blocks = wave->goal == SC_ANY && !has_rules(cast) && !cast->world->skip_start &&
                        !cast->world->skip_end;
    const vf zero = vf_splat(0);
    stored_lane_mask open[MAX_PAIRS / V_LANES], hits[MAX_PAIRS / V_LANES];
    for (size_t i = 0; i < count; i += V_LANES) {
        const uint32_t *slots = cast->slot + i, *members = cast->member + i;
        vf_line path = vf_gather_lines(wave->path, slots),
                line = vf_gather_lines(set->lines, members);
        vf reach = vf_add(wave->max_radius > 0 ? vf_gather(wave->radius, slots) : zero,
                          set->round ? vf_gather(set->radius, members) : zero);
        vf doubt = movers ? move_in_float(cast, i, line, &path) : zero;
        float_crossing found = come_within_in_float(path, line, reach, doubt);
        const lane_mask hit = blocks ? vm_bits(found.hit) : 0;
        hits[i / V_LANES] = (stored_lane_mask)hit;
        open[i / V_LANES] = (stored_lane_mask) ~(hit | vm_bits(found.miss));
    }
    float *best_t = wave->t;
    uint32_t *best_segment = wave->segment;
    for (size_t i = 0; blocks && i < count; i++) {
        const size_t slot = hits[i / V_LANES] >> i % V_LANES & 1 ? cast->slot[i] : wave->capacity;
        best_t[slot] = SC_DONE;
        best_segment[slot] = set->first + cast->member[i];
    }
    return keep_pairs(cast, count, open);
}

#endif
