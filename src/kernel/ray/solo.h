/* One thin ray at a time through a grid, for tiny batches. */
#ifndef SEGCAST_KERNEL_RAY_SOLO_H
#define SEGCAST_KERNEL_RAY_SOLO_H

#include "index/walker.h"
#include "kernel/ray/filter.h"
#include "kernel/ray/narrow_phase.h"

SC_INLINE probe solo_probe(const sc_walker *ray, float until, bool round) {
    float sum = ray->t + until, span = until - ray->t;
    vi middle = vi_splat(sc_pack_halves(2 * ray->x + ray->dx * sum, 2 * ray->y + ray->dy * sum));
    vi half = vi_splat(sc_pack_halves(ray->dx * span, ray->dy * span));
    return round ? round_probe(middle, half, vi_splat(0)) : thin_probe(middle, half);
}

SC_INLINE uint32_t filter_in_grid(probe ray, const sc_grid *grid, size_t block, bool round) {
    const uint32_t *reach = round && grid->reach ? grid->reach + block * SC_BLOCK : NULL;
    return filter_block(ray, grid->blocks + block, reach, round) ^ SC_ALL_LANES;
}

SC_INLINE void add_lanes(caster *cast, const uint32_t *members, uint32_t lanes, uint32_t slot) {
    for (; lanes != 0; lanes &= lanes - 1) {
        add_pair(cast, slot, members[sc_lowest_bit(lanes)]);
    }
}

/* For a ray that the frame cannot resolve. */
static SC_NOINLINE void add_whole_grid(caster *cast, const sc_grid *grid, uint32_t slot) {
    for (size_t block = 0; block < grid->block_count; block++) {
        add_lanes(cast, grid->members + block * SC_BLOCK, SC_ALL_LANES, slot);
    }
    narrow_phase(cast);
}

/* Returns whether the ray has a way to walk. */
static SC_NOINLINE bool enter_solo(caster *cast, const sc_grid *grid, uint32_t slot,
                                   sc_walker *ray) {
    const sc_wave *wave = cast->wave;
    sc_entry entry =
        sc_walker_enter(ray, &grid->frame, wave->path[slot], sc_wave_radius(wave, slot),
                        cast->set->round, wave->from, wave->t[slot]);
    if (SC_RARELY(entry == SC_UNRESOLVED)) {
        add_whole_grid(cast, grid, slot);
    }
    return entry == SC_INSIDE;
}

static SC_NOINLINE void narrow_lanes(caster *cast, const uint32_t *members, uint32_t lanes,
                                     uint32_t slot) {
    add_lanes(cast, members, lanes, slot);
    narrow_phase(cast);
}

/* The common case of `narrow_phase` for one ray: a vector of candidates, with no list in between.
 */
static SC_NOINLINE void narrow_solo(caster *cast, const uint32_t *members, uint32_t lanes,
                                    uint32_t slot) {
    sc_wave *wave = cast->wave;
    const sc_set *set = cast->set;
    if (set->round || wave->filtered || set->hidden || set->one_sided || wave->goal == SC_EVERY ||
        sc_lane_counts[lanes] > VD_LANES) {
        narrow_lanes(cast, members, lanes, slot);
        return;
    }
    uint32_t chosen[VD_LANES];
    const uint32_t first_lane = sc_lowest_bit(lanes), same[VD_LANES] = {0};
    uint32_t rest = lanes;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++, rest &= rest - 1) {
        chosen[i] = members[rest != 0 ? sc_lowest_bit(rest) : first_lane];
    }
    crossing found = cross_pair(
        vectors_of(vd_gather_lines(wave->path + slot, same), vd_gather_lines(set->lines, chosen)));
    uint32_t hits = vd_bits(found.hit);
    if (wave->goal == SC_ANY && hits != 0) {
        wave->t[slot] = SC_DONE;
        wave->segment[slot] = set->first + chosen[sc_lowest_bit(hits)];
        return;
    }
    verdict result = thin_verdict(found, false);
    float low[VD_LANES], high[VD_LANES];
    vd_store_floats(low, result.low);
    vd_store_floats(high, result.high);
    uint64_t best = (uint64_t)sc_float_bits(wave->t[slot]) << 32 | wave->segment[slot],
             least = best;
    uint64_t keys[VD_LANES];
    bool plain = true;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++) {
        keys[i] = (uint64_t)sc_float_bits(low[i]) << 32 | (set->first + chosen[i]);
        least = keys[i] < least ? keys[i] : least;
        plain &= sc_float_bits(low[i]) == sc_float_bits(high[i]);
    }
    /* A tie is a key with the least one's t and another segment. */
    plain &= (best ^ least) - 1 >= UINT32_MAX;
    SC_UNROLL
    for (size_t i = 0; i < VD_LANES; i++) {
        plain &= (keys[i] ^ least) - 1 >= UINT32_MAX;
    }
    if (SC_RARELY(!plain)) {
        narrow_lanes(cast, members, lanes, slot);
        return;
    }
    wave->t[slot] = sc_bits_float((uint32_t)(least >> 32));
    wave->segment[slot] = (uint32_t)least;
}

SC_INLINE uint32_t cell_of(const sc_grid *grid, const sc_walker *ray) {
    int32_t column = (int32_t)(ray->x + copysignf(SC_NUDGE, ray->dx) + ray->dx * ray->t);
    int32_t row = (int32_t)(ray->y + copysignf(SC_NUDGE, ray->dy) + ray->dy * ray->t);
    return (uint32_t)row * grid->width + (uint32_t)column;
}

SC_INLINE float solo_delta(float from, float to, float scale) {
    float delta = (to - from) * scale;
    return copysignf(sc_maxf(fabsf(delta), SC_MIN_DELTA), delta);
}

/* The t at which a ray leaves the frame along one axis, with no branch on its direction. */
SC_INLINE float frame_exit(float high, float start, float inverse) {
    return sc_maxf((SC_BORDER - start) * inverse, (high - start) * inverse);
}

/* The t at which it leaves a leaf. The signs of the deltas choose the corners. */
SC_INLINE float leaf_exit(const sc_rect *rect, const sc_walker *ray, float inverse_x,
                          float inverse_y) {
    uint64_t corners = (uint64_t)rect->low << 32 | rect->high;
    int32_t edge_x =
        (int32_t)sc_corner_x((uint32_t)(corners >> (sc_float_bits(ray->dx) >> 31) * 32));
    int32_t edge_y =
        (int32_t)sc_corner_y((uint32_t)(corners >> (sc_float_bits(ray->dy) >> 31) * 32));
    return sc_minf(((float)edge_x - ray->x) * inverse_x, ((float)edge_y - ray->y) * inverse_y);
}

/* Most rays start inside the frame, and their first look-up need not wait for any clipping. */
SC_INLINE bool start_inside(const caster *cast, const sc_frame *frame, uint32_t slot,
                            sc_walker *ray) {
    const sc_wave *wave = cast->wave;
    const sc_line *path = &wave->path[slot];
    sc_line local = sc_frame_line(frame, *path);
    *ray = (sc_walker){local.ax,
                       local.ay,
                       solo_delta(path->ax, path->bx, frame->scale),
                       solo_delta(path->ay, path->by, frame->scale),
                       0,
                       sc_t_above(wave->t[slot]),
                       0};
    float inside = sc_minf(sc_minf(ray->x, ray->y) - SC_BORDER,
                           sc_minf(frame->high_x - ray->x, frame->high_y - ray->y));
    return inside >= 0 && wave->from == 0;
}

/* The walk of kernel/ray/walk.h, for one thin ray. */
SC_INLINE void walk_on(caster *cast, const sc_grid *grid, uint32_t slot, sc_walker ray,
                       bool round) {
    const float inverse_x = 1 / ray.dx, inverse_y = 1 / ray.dy;
    if (ray.t > ray.end) {
        return;
    }
    ray.end = sc_minf(ray.end, sc_minf(frame_exit(grid->frame.high_x, ray.x, inverse_x),
                                       frame_exit(grid->frame.high_y, ray.y, inverse_y)));
    /* One probe serves for as many leaves as it can span, so that it need not wait for them. */
    const float span = (SC_REGION + 1) * sc_minf(fabsf(inverse_x), fabsf(inverse_y));
    float covered = sc_minf(ray.t + span, ray.end);
    probe piece = solo_probe(&ray, covered, round);
    do {
        size_t block = sc_raster_leaf(grid, cell_of(grid, &ray));

        sc_prefetch(grid->members + block * SC_BLOCK);
        float exit = leaf_exit(grid->rects + block, &ray, inverse_x, inverse_y);
        if (SC_RARELY(sc_minf(exit, ray.end) > covered)) {
            covered = sc_minf(ray.t + span, ray.end);
            piece = solo_probe(&ray, covered, round);
        }
        for (;; block++) {
            uint32_t lanes = filter_in_grid(piece, grid, block, round);
            bool chained = grid->rects[block].high & SC_CHAINED;
            if (lanes != 0) {
                narrow_solo(cast, grid->members + block * SC_BLOCK, lanes, slot);
                ray.end = sc_minf(ray.end, sc_t_above(cast->wave->t[slot]) - ray.bias);
                if ((chained ? ray.t : exit) > ray.end) {
                    return;
                }
                covered = sc_minf(covered, ray.end);
                piece = solo_probe(&ray, covered, round);
            }
            if (!chained) {
                break;
            }
        }
        ray.t = exit;
    } while (ray.t <= ray.end);
}

static SC_NOINLINE void finish_solo(caster *cast, const sc_grid *grid, uint32_t slot,
                                    const sc_walker *ray) {
    walk_on(cast, grid, slot, *ray, grid->reach != NULL);
}

static SC_NOINLINE void walk_solo(caster *cast, const sc_grid *grid, uint32_t slot) {
    sc_walker ray, clipped;
    if (!grid->reach && start_inside(cast, &grid->frame, slot, &ray)) {
        walk_on(cast, grid, slot, ray, false);
    } else if (enter_solo(cast, grid, slot, &clipped)) {
        finish_solo(cast, grid, slot, &clipped);
    }
}

#endif
