/* The active rays: those that are under way in one frame, as columns.
 */
#ifndef SEGCAST_KERNEL_CAST_ACTIVE_H
#define SEGCAST_KERNEL_CAST_ACTIVE_H

#include "engine/wave.h"
#include "kernel/cast/walker.h"

/* A wave may hold more rays than can be active. The others start as those finish. */
enum { MAX_ACTIVE = 256, ACTIVE_ROOM = MAX_ACTIVE + V_LANES };

typedef struct active_rays {
    SC_ALIGNED float x[ACTIVE_ROOM];
    float y[ACTIVE_ROOM], dx[ACTIVE_ROOM], dy[ACTIVE_ROOM], t[ACTIVE_ROOM], end[ACTIVE_ROOM];
    uint32_t slot[ACTIVE_ROOM];
    uint32_t cell[ACTIVE_ROOM]; /* the raster's entry for its next block */
    /* This step's probes and blocks. */
    uint32_t middle[ACTIVE_ROOM], half[ACTIVE_ROOM], normal[ACTIVE_ROOM], slack[ACTIVE_ROOM];
    uint32_t block[ACTIVE_ROOM];
    /* The broad phase's results: by RAYS_AT_ONCE rays, and then as a list. */
    lane_mask apart[ACTIVE_ROOM];
    uint32_t firsts[ACTIVE_ROOM];
    union {
        lane_mask crossed[ACTIVE_ROOM];
        uint16_t places[MAX_ACTIVE * SC_BLOCK + FILTER_LANES];
    };
    size_t count;
    bool biased; /* if not, `bias` is unset and stands for zeros */
    float *bias; /* by slot */
} active_rays;

SC_INLINE void active_clear(active_rays *active) {
    active->count = 0;
    active->biased = false;
}

SC_INLINE vf_walker active_get(const active_rays *active, size_t i) {
    return (vf_walker){vf_load(active->x + i),  vf_load(active->y + i), vf_load(active->dx + i),
                       vf_load(active->dy + i), vf_load(active->t + i), vf_load(active->end + i)};
}

SC_INLINE void active_set(active_rays *active, size_t at, vf_walker rays, vi slot, vi cell) {
    vf_store(active->x + at, rays.x);
    vf_store(active->y + at, rays.y);
    vf_store(active->dx + at, rays.dx);
    vf_store(active->dy + at, rays.dy);
    vf_store(active->t + at, rays.t);
    vf_store(active->end + at, rays.end);
    vi_store(active->slot + at, slot);
    vi_store(active->cell + at, cell);
}

/* Writes the chosen lanes from place `at` on. Returns the place after them. */
SC_INLINE size_t active_put(active_rays *active, size_t at, vf_walker rays, vi slot, vi cell,
                            lane_mask lanes) {
    v_packing by = v_packing_of(lanes);
    rays = (vf_walker){vf_pack(rays.x, by),  vf_pack(rays.y, by), vf_pack(rays.dx, by),
                       vf_pack(rays.dy, by), vf_pack(rays.t, by), vf_pack(rays.end, by)};
    active_set(active, at, rays, vi_pack(slot, by), vi_pack(cell, by));
    return at + v_count(lanes);
}

/* Makes the last vector whole, with rays that are safe to look up. */
SC_INLINE void active_pad(active_rays *active) {
    vf one = vf_splat(1);
    active_set(active, active->count, (vf_walker){one, one, one, one, one, one}, vi_splat(0),
               vi_splat(0));
}

SC_INLINE void keep_probe(active_rays *active, size_t i, probe piece) {
    vi_store(active->middle + i, piece.middle);
    vi_store(active->half + i, piece.half);
    vi_store(active->normal + i, piece.normal);
    vi_store(active->slack + i, piece.slack);
}

/* Cuts each ray short at its best contact so far, and notes which have a way left to go. */
SC_INLINE void cut_short(const sc_wave *wave, active_rays *active, stored_lane_mask *going,
                         bool biased) {
    const size_t count = active->count;
    const float *best = wave->t;
    for (size_t i = 0; i < count; i += V_LANES) {
        vf limit = t_above(vf_gather(best, active->slot + i));
        limit = biased ? vf_sub(limit, vf_gather(active->bias, active->slot + i)) : limit;
        const vf end = vf_min(vf_load(active->end + i), limit);
        vf_store(active->end + i, end);
        going[i / V_LANES] = (stored_lane_mask)vm_bits(vf_le(vf_load(active->t + i), end));
    }
    if (count % V_LANES != 0) {
        going[count / V_LANES] &= (stored_lane_mask)v_live(count % V_LANES);
    }
}

static SC_NOINLINE void cut_biased_short(const sc_wave *wave, active_rays *active,
                                         stored_lane_mask *going) {
    cut_short(wave, active, going, true);
}

/* Drops the rays that have finished. `extra` are further columns to keep in step. */
SC_INLINE void compact_with(const sc_wave *wave, active_rays *active, float (*extra)[ACTIVE_ROOM],
                            size_t extras) {
    const size_t count = active->count;
    stored_lane_mask going[MAX_ACTIVE / V_LANES];
    if (SC_RARELY(active->biased)) {
        cut_biased_short(wave, active, going);
    } else {
        cut_short(wave, active, going, false);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        lane_mask lanes = going[i / V_LANES];
        for (size_t column = 0; column < extras; column++) {
            vf_store_packed(extra[column] + kept, vf_load(extra[column] + i), lanes);
        }
        kept = active_put(active, kept, active_get(active, i), vi_load(active->slot + i),
                          vi_load(active->cell + i), lanes);
    }
    active->count = kept;
}

static void compact(const sc_wave *wave, active_rays *active) {
    compact_with(wave, active, NULL, 0);
}

#endif
