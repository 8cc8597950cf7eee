/* What a back end supplies, and how one is chosen. Each family of kernels has a table of its own,
 * so that a linker can leave out those that a program never calls. */
#ifndef SEGCAST_ENGINE_KERNELS_H
#define SEGCAST_ENGINE_KERNELS_H

#include "base/atomic.h"
#include "index/grid.h"

#include <segcast/segcast.h>

typedef struct sc_world sc_world;
typedef struct sc_wave sc_wave;
typedef struct sc_lone_ray sc_lone_ray;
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
typedef struct sc_fog_kernels sc_fog_kernels;
typedef struct sc_near_kernels sc_near_kernels;

typedef bool (*sc_segment_visitor)(void *user, const sc_segment *segment);

typedef struct sc_kernels {
    /* Starts a wave on some of the caller's rays. Returns whether all of them are good. */
    bool (*load)(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count);
    /* Offers the wave every contact that could change its answer. */
    void (*cast)(const sc_world *world, sc_wave *wave);
    /* The point and normal of each ray's answer. */
    void (*describe)(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces);

    /* The reference has neither of these. */

    /* The same as `cast`, for a world with no flat segments. */
    void (*cast_lone)(const sc_world *world, sc_lone_ray *ray);
    /* How `cast` takes one ray through one grid by itself. It has been there up to `from`. */
    void (*cast_slot)(const sc_world *world, sc_wave *wave, uint32_t slot, const sc_set *set,
                      const sc_grid *grid, float from);
} sc_kernels;

typedef struct sc_predicate_kernels {
    void (*decide)(sc_predicates *strip);
} sc_predicate_kernels;

typedef struct sc_gather_kernels {
    /* See sc_gather. */
    bool (*gather)(const sc_world *world, const sc_region *region, sc_segment_visitor visit,
                   void *user);
} sc_gather_kernels;

struct sc_mesh;
struct sc_location;

typedef struct sc_wedge_kernels {
    /* Takes wedges through the mesh. The reference has none, and so never uses the mesh. */
    void (*walk)(sc_walk *walk);
    /* sc_mesh_locate, for many points. The arrays need no padding. */
    void (*locate)(const struct sc_mesh *mesh, const float *x, const float *y, size_t count,
                   struct sc_location *places);
} sc_wedge_kernels;

/* The name of one back end's kernels of one family. */
#define SC_KERNELS(backend, family) SC_KERNELS_NAMED(backend, family)
#define SC_KERNELS_NAMED(backend, family) segcast_i_##backend##_##family

/* By back end, and NULL for those that this build lacks. */
extern const sc_kernels *const sc_cast_family[];
extern const sc_predicate_kernels *const sc_predicate_family[];
extern const sc_gather_kernels *const sc_gather_family[];
extern const sc_wedge_kernels *const sc_wedge_family[];
extern const sc_sight_kernels *const sc_sight_family[];
extern const sc_polygon_kernels *const sc_polygon_family[];
extern const sc_scan_kernels *const sc_scan_family[];
extern const sc_fog_kernels *const sc_fog_family[];
extern const sc_near_kernels *const sc_near_family[];

/* What SEGCAST_BACKEND_AUTO stands for, or a negative status; 0 until that has been asked. */
extern sc_atomic sc_backend_choice;

segcast_status sc_find_backend(segcast_backend wanted, segcast_backend *found);

SC_INLINE segcast_status sc_resolve_backend(segcast_backend wanted, segcast_backend *found) {
    const long choice = sc_peek(&sc_backend_choice);
    if (SC_RARELY(wanted != SEGCAST_BACKEND_AUTO || choice <= 0)) {
        return sc_find_backend(wanted, found);
    }
    *found = (segcast_backend)choice;
    return SEGCAST_OK;
}

#endif
