#include "query/cast/rays.h"

segcast_status sc_check_hit_strides(const segcast_hits *hits) {
    bool bad = SC_BAD_STRIDE(hits, t) || SC_BAD_STRIDE(hits, segment) || SC_BAD_STRIDE(hits, id) ||
               SC_BAD_STRIDE(hits, x) || SC_BAD_STRIDE(hits, y) || SC_BAD_STRIDE(hits, nx) ||
               SC_BAD_STRIDE(hits, ny) || SC_BAD_STRIDE(hits, safe_x) ||
               SC_BAD_STRIDE(hits, safe_y) || SC_BAD_STRIDE(hits, entering) ||
               SC_BAD_STRIDE(hits, z) || SC_BAD_STRIDE(hits, nz) || SC_BAD_STRIDE(hits, safe_z);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

sc_single_hit sc_cast_as_wave(const sc_world *world, const sc_ray *ray, sc_goal goal) {
    sc_single_wave room;
    sc_wave *wave = sc_wave_single(&room);
    sc_wave_reset(wave, goal);
    if (sc_wave_push_checked(wave, *ray)) {
        world->kernels->cast(world, wave);
    }
    return (sc_single_hit){wave->t[0], wave->segment[0]};
}
