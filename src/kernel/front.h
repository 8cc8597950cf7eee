/* The front: the rays that are under way in one frame, as columns of index/walker.h's walkers. */
#ifndef SEGCAST_KERNEL_FRONT_H
#define SEGCAST_KERNEL_FRONT_H

#include "kernel/cull.h"
#include "kernel/solo.h"

enum {
    LIVE_ROOM = SC_WAVE + SC_PAD,
    GROUP = V_LANES / 2 /* rays that the filter's loop takes at once; more spill registers */
};

typedef struct front {
    SC_ALIGNED float x[LIVE_ROOM];
    float y[LIVE_ROOM], dx[LIVE_ROOM], dy[LIVE_ROOM], t[LIVE_ROOM], end[LIVE_ROOM];
    uint32_t slot[LIVE_ROOM];
    uint32_t cell[LIVE_ROOM]; /* the raster's entry for its next block */
    /* This step's probes and blocks. */
    uint32_t middle[LIVE_ROOM], half[LIVE_ROOM], normal[LIVE_ROOM], slack[LIVE_ROOM];
    uint32_t block[LIVE_ROOM];
    size_t count;
    bool biased;         /* if not, `bias` is unset and stands for zeros */
    float bias[SC_WAVE]; /* by slot */
} front;

typedef struct vf_walker {
    vf x, y, dx, dy, t, end;
} vf_walker;

SC_INLINE vf_walker front_get(const front *live, size_t i) {
    return (vf_walker){vf_load(live->x + i),  vf_load(live->y + i), vf_load(live->dx + i),
                       vf_load(live->dy + i), vf_load(live->t + i), vf_load(live->end + i)};
}

SC_INLINE void front_set(front *live, size_t at, vf_walker rays, vi slot, vi cell) {
    vf_store(live->x + at, rays.x);
    vf_store(live->y + at, rays.y);
    vf_store(live->dx + at, rays.dx);
    vf_store(live->dy + at, rays.dy);
    vf_store(live->t + at, rays.t);
    vf_store(live->end + at, rays.end);
    vi_store(live->slot + at, slot);
    vi_store(live->cell + at, cell);
}

/* Writes the chosen lanes from place `at` on. Returns the place after them. */
SC_INLINE size_t front_put(front *live, size_t at, vf_walker rays, vi slot, vi cell,
                           uint32_t lanes) {
    v_packing by = v_packing_of(lanes);
    rays = (vf_walker){vf_pack(rays.x, by),  vf_pack(rays.y, by), vf_pack(rays.dx, by),
                       vf_pack(rays.dy, by), vf_pack(rays.t, by), vf_pack(rays.end, by)};
    front_set(live, at, rays, vi_pack(slot, by), vi_pack(cell, by));
    return at + sc_lane_counts[lanes];
}

/* Makes the last vector whole, with rays that are safe to look up. */
SC_INLINE void front_pad(front *live) {
    vf one = vf_splat(1);
    front_set(live, live->count, (vf_walker){one, one, one, one, one, one}, vi_splat(0),
              vi_splat(0));
}

SC_INLINE vf t_above(vf t) {
    return vf_fma(t, vf_splat(1 + SC_T_ERROR), vf_splat(SC_T_FLOOR));
}

SC_INLINE vi place_ahead(vf start, vf delta, vf t) {
    return vf_truncate(vf_fma(delta, t, vf_add(start, vf_with_sign(vf_splat(SC_NUDGE), delta))));
}

/* The cells just ahead of the points at t. `pitch` is the corner (1, width). */
SC_INLINE vi cells_at(vf_walker rays, vf t, vi pitch) {
    return vi_dot16(
        vi_or(place_ahead(rays.x, rays.dx, t), vi_shl(place_ahead(rays.y, rays.dy, t), 16)), pitch);
}

static SC_NOINLINE void admit_from_afar(caster *cast, const sc_grid *grid, front *live,
                                        const uint32_t *slots, uint32_t lanes) {
    lanes &= vi_bits(may_reach_box(cast->wave, slots, grid->frame.box));
    for (; lanes != 0; lanes &= lanes - 1) {
        uint32_t slot = slots[sc_lowest_bit(lanes)];
        sc_walker ray;
        if (enter_solo(cast, grid, slot, &ray)) {
            if (!live->biased) {
                memset(live->bias, 0, cast->wave->count * sizeof *live->bias);
                live->biased = true;
            }
            size_t at = live->count++;
            live->x[at] = ray.x, live->y[at] = ray.y, live->dx[at] = ray.dx, live->dy[at] = ray.dy;
            live->t[at] = ray.t, live->end[at] = ray.end, live->bias[slot] = ray.bias;
            live->slot[at] = slot, live->cell[at] = cell_of(grid, &ray);
        }
    }
}

SC_INLINE vf frame_delta(vf from, vf to, vf scale) {
    vf delta = vf_mul(vf_sub(to, from), scale);
    return vf_with_sign(vf_max(vf_abs(delta), vf_splat(SC_MIN_DELTA)), delta);
}

SC_INLINE void clip_axis(vf start, vf delta, float high, vf reach, vf_walker *rays) {
    vf inverse = vf_div(vf_splat(1), delta);
    vf one = vf_mul(vf_sub(vf_sub(vf_splat(SC_BORDER), reach), start), inverse),
       other = vf_mul(vf_sub(vf_add(vf_splat(high), reach), start), inverse);
    rays->t = vf_max(rays->t, vf_min(one, other));
    rays->end = vf_min(rays->end, vf_max(one, other));
}

/* Starts a front with the rays that reach the frame grown by their radii, clipped to that. */
static void admit(caster *cast, const sc_grid *grid, front *live, const uint32_t *slots,
                  size_t count) {
    const sc_wave *wave = cast->wave;
    const sc_frame frame = grid->frame;
    const vf scale = vf_splat(frame.scale), inset = vf_splat(SC_INSET),
             middle = vf_splat(SC_MIDDLE);
    const vf from = vf_splat(sc_t_below(wave->from));
    const vf longest = vf_splat(cast->set->round || wave->max_radius > 0 ? SC_FAR : INFINITY);
    const vi pitch = vi_splat(sc_corner(1, grid->width));
    size_t at = 0;
    live->biased = false;
    for (size_t done = 0; done < count; done += V_LANES) {
        bool in_order = vi_bits(vi_eq(vi_load(slots + done), vi_counting(slots[done]))) == V_ALL;
        vf_line path = in_order ? vf_gather_lines(wave->path + slots[done], v_ramp)
                                : vf_gather_lines(wave->path, slots + done);
        vf best = in_order ? vf_load(wave->t + slots[done]) : vf_gather(wave->t, slots + done);
        vf_walker rays = {vf_fma(vf_sub(path.ax, vf_splat(frame.box.low_x)), scale, inset),
                          vf_fma(vf_sub(path.ay, vf_splat(frame.box.low_y)), scale, inset),
                          frame_delta(path.ax, path.bx, scale),
                          frame_delta(path.ay, path.by, scale),
                          from,
                          t_above(best)};
        vf reach = vf_splat(0);
        uint32_t distant = 0;
        if (wave->max_radius > 0) {
            reach = vf_mul(vf_gather(wave->radius, slots + done), scale);
            distant = vi_bits(vf_lt(vf_splat(SC_WIDE), reach));
        }
        clip_axis(rays.x, rays.dx, frame.high_x, reach, &rays);
        clip_axis(rays.y, rays.dy, frame.high_y, reach, &rays);
        vf away = vf_max(vf_abs(vf_sub(rays.x, middle)), vf_abs(vf_sub(rays.y, middle)));
        distant |= vi_bits(vi_or(vf_lt(vf_splat(SC_NEAR), away),
                                 vf_lt(longest, vf_max(vf_abs(rays.dx), vf_abs(rays.dy)))));
        uint32_t used = v_live(count - done);
        uint32_t inside = vi_bits(vf_le(rays.t, rays.end)) & used & ~distant;
        if (inside == V_ALL) {
            front_set(live, at, rays, vi_load(slots + done), cells_at(rays, rays.t, pitch));
            at += V_LANES;
            continue;
        }
        at =
            front_put(live, at, rays, vi_load(slots + done), cells_at(rays, rays.t, pitch), inside);
        if (SC_RARELY(distant & used)) {
            live->count = at;
            admit_from_afar(cast, grid, live, slots + done, distant & used);
            at = live->count;
        }
    }
    live->count = at;
}

/* The probes of the pieces from t to `until`. `reach` is the rays' packed radius. */
SC_INLINE probe probe_of(vf_walker rays, vf until, vi reach, bool round) {
    vf centre = vf_mul(vf_add(rays.t, until), vf_splat(0.5F));
    vf span = vf_mul(vf_sub(until, rays.t), vf_splat(0.5F));
    vi middle = pack_steps(vf_fma(rays.dx, centre, rays.x), vf_fma(rays.dy, centre, rays.y));
    vi half = pack_steps(vf_mul(rays.dx, span), vf_mul(rays.dy, span));
    return round ? round_probe(middle, half, reach) : thin_probe(middle, half);
}

SC_INLINE void keep_probe(front *live, size_t i, probe piece) {
    vi_store(live->middle + i, piece.middle);
    vi_store(live->half + i, piece.half);
    vi_store(live->normal + i, piece.normal);
    vi_store(live->slack + i, piece.slack);
}

/* Lists the lanes that passed, as ray * SC_BLOCK + lane, given each ray's bits of those that did
 * not, padded to whole vectors. This is not part of the filter's loop, where its stores would wait
 * on every test before them. */
static size_t list_passes(uint32_t *apart, size_t count, uint16_t *places) {
    uint32_t firsts[LIVE_ROOM]; /* the place of a ray's lane 0, in both halves */
    const vi all = vi_splat(SC_ALL_LANES);
    vi first = vi_shl(vi_or(vi_counting(0), vi_shl(vi_counting(0), 16)), 3);
    size_t rays = 0, found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi passed = vi_xor(vi_load(apart + i), all);
        uint32_t some = vi_bits(vi_gt(passed, vi_splat(0)));
        vi_store(apart + rays, vi_pack(passed, v_packing_of(some)));
        vi_store(firsts + rays, vi_pack(first, v_packing_of(some)));
        rays += sc_lane_counts[some];
        first = vi_add(first, vi_splat(V_LANES * SC_BLOCK * 0x10001U));
    }
    for (size_t i = 0; i < rays; i++) {
        uint32_t lanes = apart[i];
        v_store_places(places + found, lanes, vi_splat(firsts[i]));
        found += sc_lane_counts[lanes];
    }
    return found;
}

/* Filters each ray's probe against a block, and queues the pairs that pass: against its own block
 * if `own`, else against `shared`. No branch depends on a ray. */
SC_INLINE void filter_front(caster *cast, const sc_grid *grid, const front *live, bool own,
                            size_t shared, bool round) {
    SC_ALIGNED uint32_t apart[LIVE_ROOM];
    uint16_t places[(SC_WAVE + 1) * SC_BLOCK];
    const sc_grid local = *grid; /* A copy, which the stores below cannot alias. */
    const sc_block shared_block = own ? (sc_block){{0}, {0}} : grid->blocks[shared];
    const size_t count = live->count;
    for (size_t group = 0; group < count; group += GROUP) {
        SC_UNROLL
        for (size_t i = group; i < group + GROUP; i++) {
            probe piece = {vi_splat(live->middle[i]), vi_splat(live->half[i]),
                           vi_splat(live->normal[i]), vi_splat(live->slack[i])};
            size_t block = own ? live->block[i] : shared;
            const uint32_t *reach = round && local.reach ? local.reach + block * SC_BLOCK : NULL;
            apart[i] =
                filter_block(piece, own ? local.blocks + block : &shared_block, reach, round);
        }
    }
    vi_store(apart + count, vi_splat(SC_ALL_LANES));
    const size_t found = list_passes(apart, count, places);
    const sc_line *lines = cast->set->lines;
    for (size_t next = 0; next < found;) {
        size_t pair = cast->pair_count, stop = sc_minz(found, next + MAX_PAIRS - pair);
        for (; next < stop; next++, pair++) {
            size_t ray = places[next] / SC_BLOCK, lane = places[next] % SC_BLOCK;
            uint32_t member = local.members[(own ? live->block[ray] : shared) * SC_BLOCK + lane];
            cast->slot[pair] = live->slot[ray];
            cast->member[pair] = member;
            sc_prefetch(lines + member);
        }
        cast->pair_count = pair;
        if (pair == MAX_PAIRS) {
            judge(cast);
        }
    }
}

/* Cuts each ray short at its best contact so far, and drops those with no way left to go.
 * `extra` are further columns to keep in step. */
SC_INLINE void retire_with(const sc_wave *wave, front *live, float (*extra)[LIVE_ROOM],
                           size_t extras) {
    const size_t count = live->count;
    uint8_t going[SC_WAVE / V_LANES];
    for (size_t i = 0; i < count; i += V_LANES) {
        vf limit = t_above(vf_gather(wave->t, live->slot + i));
        if (SC_RARELY(live->biased)) {
            limit = vf_sub(limit, vf_gather(live->bias, live->slot + i));
        }
        vf end = vf_min(vf_load(live->end + i), limit);
        vf_store(live->end + i, end);
        going[i / V_LANES] =
            (uint8_t)(vi_bits(vf_le(vf_load(live->t + i), end)) & v_live(count - i));
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        uint32_t lanes = going[i / V_LANES];
        for (size_t column = 0; column < extras; column++) {
            vf_store(extra[column] + kept,
                     vf_pack(vf_load(extra[column] + i), v_packing_of(lanes)));
        }
        kept = front_put(live, kept, front_get(live, i), vi_load(live->slot + i),
                         vi_load(live->cell + i), lanes);
    }
    live->count = kept;
}

static void retire(const sc_wave *wave, front *live) {
    retire_with(wave, live, NULL, 0);
}

#endif
