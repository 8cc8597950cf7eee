/* The active rays: those that are under way in one frame, as columns.
 */
#ifndef SEGCAST_KERNEL_RAY_ACTIVE_H
#define SEGCAST_KERNEL_RAY_ACTIVE_H

#include "engine/wave.h"
#include "kernel/ray/walker.h"

/* A wave may hold more rays than can be active. The others start as those finish. */
enum { MAX_ACTIVE = 256, LIVE_ROOM = MAX_ACTIVE + V_LANES };

typedef struct active_rays {
    SC_ALIGNED float x[LIVE_ROOM];
    float y[LIVE_ROOM], dx[LIVE_ROOM], dy[LIVE_ROOM], t[LIVE_ROOM], end[LIVE_ROOM];
    uint32_t slot[LIVE_ROOM];
    uint32_t cell[LIVE_ROOM]; /* the raster's entry for its next block */
    /* This step's probes and blocks. */
    uint32_t middle[LIVE_ROOM], half[LIVE_ROOM], normal[LIVE_ROOM], slack[LIVE_ROOM];
    uint32_t block[LIVE_ROOM];
    /* The broad phase's results: by ray, and then as a list. */
    lane_mask apart[LIVE_ROOM];
    uint32_t firsts[LIVE_ROOM];
    union {
        lane_mask uncrossed[LIVE_ROOM];
        uint16_t places[(MAX_ACTIVE + 1) * SC_BLOCK];
    };
    size_t count;
    bool biased;         /* if not, `bias` is unset and stands for zeros */
    float bias[SC_WAVE]; /* by slot */
} active_rays;

SC_INLINE void active_clear(active_rays *live) {
    live->count = 0;
    live->biased = false;
}

SC_INLINE vf_walker active_get(const active_rays *live, size_t i) {
    return (vf_walker){vf_load(live->x + i),  vf_load(live->y + i), vf_load(live->dx + i),
                       vf_load(live->dy + i), vf_load(live->t + i), vf_load(live->end + i)};
}

SC_INLINE void active_set(active_rays *live, size_t at, vf_walker rays, vi slot, vi cell) {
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
SC_INLINE size_t active_put(active_rays *live, size_t at, vf_walker rays, vi slot, vi cell,
                            lane_mask lanes) {
    v_packing by = v_packing_of(lanes);
    rays = (vf_walker){vf_pack(rays.x, by),  vf_pack(rays.y, by), vf_pack(rays.dx, by),
                       vf_pack(rays.dy, by), vf_pack(rays.t, by), vf_pack(rays.end, by)};
    active_set(live, at, rays, vi_pack(slot, by), vi_pack(cell, by));
    return at + sc_lane_counts[lanes];
}

/* Makes the last vector whole, with rays that are safe to look up. */
SC_INLINE void active_pad(active_rays *live) {
    vf one = vf_splat(1);
    active_set(live, live->count, (vf_walker){one, one, one, one, one, one}, vi_splat(0),
               vi_splat(0));
}

SC_INLINE void keep_probe(active_rays *live, size_t i, probe piece) {
    vi_store(live->middle + i, piece.middle);
    vi_store(live->half + i, piece.half);
    vi_store(live->normal + i, piece.normal);
    vi_store(live->slack + i, piece.slack);
}

/* Cuts each ray short at its best contact so far, and drops those with no way left to go.
 * `extra` are further columns to keep in step. */
SC_INLINE void compact_with(const sc_wave *wave, active_rays *live, float (*extra)[LIVE_ROOM],
                            size_t extras) {
    const size_t count = live->count;
    const float *best = wave->t;
    stored_lane_mask going[MAX_ACTIVE / V_LANES];
    for (size_t i = 0; i < count; i += V_LANES) {
        vf limit = t_above(vf_gather(best, live->slot + i));
        if (SC_RARELY(live->biased)) {
            limit = vf_sub(limit, vf_gather(live->bias, live->slot + i));
        }
        vf end = vf_min(vf_load(live->end + i), limit);
        vf_store(live->end + i, end);
        going[i / V_LANES] =
            (stored_lane_mask)(vi_bits(vf_le(vf_load(live->t + i), end)) & v_live(count - i));
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        lane_mask lanes = going[i / V_LANES];
        for (size_t column = 0; column < extras; column++) {
            vf_store(extra[column] + kept,
                     vf_pack(vf_load(extra[column] + i), v_packing_of(lanes)));
        }
        kept = active_put(live, kept, active_get(live, i), vi_load(live->slot + i),
                          vi_load(live->cell + i), lanes);
    }
    live->count = kept;
}

static void compact(const sc_wave *wave, active_rays *live) {
    compact_with(wave, live, NULL, 0);
}

#endif
