/* What a back end supplies, and how one is chosen. */
#ifndef SEGCAST_CORE_BACKEND_H
#define SEGCAST_CORE_BACKEND_H

#include "core/atomic.h"
#include "core/geometry.h"

#include <segcast/segcast.h>

typedef struct sc_world sc_world;
typedef struct sc_wave sc_wave;
typedef struct sc_surfaces sc_surfaces;
typedef struct sc_predicates sc_predicates;
typedef struct sc_tile sc_tile;
typedef struct sc_gaze sc_gaze;
typedef struct sc_scenery sc_scenery;
typedef struct sc_candidates sc_candidates;
typedef struct sc_findings sc_findings;

typedef struct sc_kernels {
    /* Starts a wave on some of the caller's rays. Returns whether all of them are good. */
    bool (*load)(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count);
    /* Offers the wave every contact that could change its answer. */
    void (*cast)(const sc_world *world, sc_wave *wave);
    /* The point and normal of each ray's answer. */
    void (*describe)(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces);
    /* Answers a strip of predicates. */
    void (*decide)(sc_predicates *strip);
    /* Lists the targets of a tile that an observer might have in view. */
    void (*notice)(const sc_tile *tile, const sc_gaze *gaze, sc_candidates *candidates);
    /* Takes some of the candidates away, and lists those of them that are not surely hidden. */
    void (*survey)(const sc_tile *tile, const sc_gaze *gaze, const sc_scenery *scenery,
                   sc_candidates *candidates, sc_findings *found);
} sc_kernels;

extern const sc_kernels sc_scalar_kernels, sc_portable_kernels, sc_sse2_kernels, sc_avx2_kernels,
    sc_neon_kernels;

segcast_status sc_backend_kernels(segcast_backend backend, const sc_kernels **kernels);

#endif
