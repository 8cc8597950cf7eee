#include "query/cast/rays.h"

segcast_status sc_check_hit_strides(const segcast_hits *hits) {
    bool bad = SC_BAD_STRIDE(hits, t) || SC_BAD_STRIDE(hits, segment) || SC_BAD_STRIDE(hits, id) ||
               SC_BAD_STRIDE(hits, x) || SC_BAD_STRIDE(hits, y) || SC_BAD_STRIDE(hits, nx) ||
               SC_BAD_STRIDE(hits, ny) || SC_BAD_STRIDE(hits, safe_x) ||
               SC_BAD_STRIDE(hits, safe_y) || SC_BAD_STRIDE(hits, entering) ||
               SC_BAD_STRIDE(hits, z) || SC_BAD_STRIDE(hits, nz) || SC_BAD_STRIDE(hits, safe_z);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

void sc_put_hit(const segcast_hits *hits, size_t index, float t, uint32_t segment, uint32_t id,
                sc_surface surface) {
    sc_put_float(SC_OUTPUT(hits, t), index, t);
    sc_put_u32(SC_OUTPUT(hits, segment), index, segment);
    sc_put_u32(SC_OUTPUT(hits, id), index, id);
    sc_put_surface(hits, index, surface);
}
