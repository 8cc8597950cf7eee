/* The avx512 back end's kernels of 16 lanes. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_X86
#include "sse/intrinsics.h"

SC_BEGIN_TARGET(SC_AVX512)
SC_KEEP_BRANCHES
#include "sse/zmm.h"

typedef __mmask16 vm;
#define MASK(op) _##op##_mask16
#include "sse/avx512.h"

#include "kernel/cast/cast.h"
#include "kernel/cast/describe.h"
#include "kernel/cast/load.h"

#define BACKEND AVX512
#include "kernel/view/scan/table.h"

/* Fewer rays than this are faster in 8 lanes. */
enum { LEAST_RAYS = 32 };

static const sc_kernels *narrower(void) {
    return sc_cast_family[SEGCAST_BACKEND_AVX2];
}

static bool load_any(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count) {
    return (count < LEAST_RAYS ? narrower()->load : load_wave)(wave, rays, first, count);
}

static void cast_any(const sc_world *world, sc_wave *wave) {
    (wave->count < LEAST_RAYS ? narrower()->cast : cast_together)(world, wave);
}

static void describe_any(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces) {
    (wave->count < LEAST_RAYS ? narrower()->describe : describe_wave)(world, wave, surfaces);
}

static void cast_lone(const sc_world *world, sc_lone_ray *ray) {
    narrower()->cast_lone(world, ray);
}

static void cast_slot(const sc_world *world, sc_wave *wave, uint32_t slot, const sc_set *set,
                      const sc_grid *grid, float from) {
    narrower()->cast_slot(world, wave, slot, set, grid, from);
}

const sc_kernels SC_KERNELS(AVX512, CAST) = {load_any, cast_any, describe_any, cast_lone,
                                             cast_slot};
SC_END_TARGET
#endif
