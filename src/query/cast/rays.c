#include "query/cast/rays.h"

segcast_status sc_check_hit_strides(const segcast_hits *hits) {
    bool bad = SC_BAD_STRIDE(hits, t) || SC_BAD_STRIDE(hits, segment) || SC_BAD_STRIDE(hits, id) ||
               SC_BAD_STRIDE(hits, x) || SC_BAD_STRIDE(hits, y) || SC_BAD_STRIDE(hits, nx) ||
               SC_BAD_STRIDE(hits, ny) || SC_BAD_STRIDE(hits, safe_x) ||
               SC_BAD_STRIDE(hits, safe_y) || SC_BAD_STRIDE(hits, entering) ||
               SC_BAD_STRIDE(hits, z) || SC_BAD_STRIDE(hits, nz) || SC_BAD_STRIDE(hits, safe_z);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}
