/* What a back end supplies, and how one is chosen. */
#ifndef SEGCAST_ENGINE_KERNELS_H
#define SEGCAST_ENGINE_KERNELS_H

#include "base/atomic.h"
#include "base/geometry.h"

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
typedef struct sc_walk sc_walk;
typedef struct sc_region sc_region;
typedef struct sc_sight_kernels sc_sight_kernels;
typedef struct sc_polygon_kernels sc_polygon_kernels;
typedef struct sc_scan_kernels sc_scan_kernels;
typedef struct sc_near_kernels sc_near_kernels;

typedef bool (*sc_segment_visitor)(void *user, const sc_segment *segment);

typedef struct sc_kernels {
    /* Starts a wave on some of the caller's rays. Returns whether all of them are good. */
    bool (*load)(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count);
    /* Offers the wave every contact that could change its answer. */
    void (*cast)(const sc_world *world, sc_wave *wave);
    /* The point and normal of each ray's answer. */
    void (*describe)(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces);
    /* Answers a strip of predicates. */
    void (*decide)(sc_predicates *strip);
    /* See sc_gather. */
    bool (*gather)(const sc_world *world, const sc_region *region, sc_segment_visitor visit,
                   void *user);
    /* Takes wedges through the mesh. The reference has none, and so never uses the mesh. */
    void (*walk)(sc_walk *walk);
    /* The other families of queries, each with its header in this folder. */
    const sc_sight_kernels *sight;
    const sc_polygon_kernels *polygon;
    const sc_scan_kernels *scan;
    const sc_near_kernels *near;
} sc_kernels;

extern const sc_kernels sc_scalar_kernels, sc_portable_kernels, sc_sse2_kernels, sc_avx2_kernels,
    sc_neon_kernels;
extern const sc_sight_kernels sc_scalar_sight;
extern const sc_polygon_kernels sc_scalar_polygon;
extern const sc_scan_kernels sc_scalar_scan;
extern const sc_near_kernels sc_scalar_near;

/* By back end, and NULL for those that this build lacks. */
extern const sc_kernels *const sc_built_kernels[];
/* What SEGCAST_BACKEND_AUTO stands for, or a negative status; 0 until that has been asked. */
extern sc_atomic sc_backend_choice;

segcast_status sc_find_kernels(segcast_backend backend, const sc_kernels **kernels);

SC_INLINE segcast_status sc_backend_kernels(segcast_backend backend, const sc_kernels **kernels) {
    const long choice = sc_peek(&sc_backend_choice);
    if (SC_RARELY(backend != SEGCAST_BACKEND_AUTO || choice <= 0)) {
        return sc_find_kernels(backend, kernels);
    }
    *kernels = sc_built_kernels[choice];
    return SEGCAST_OK;
}

#endif
