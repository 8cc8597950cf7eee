/* Searches among the sides of an observer's wedges, for points that lie exactly on one. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_TIES_H
#define SEGCAST_KERNEL_VIEW_FOG_TIES_H

#include "kernel/view/fog/wall_cells.h"

/* No valid float has all its bits set. */
SC_INLINE void store_points(sc_fog_light *light, size_t i, vf_line points, const v_side *side,
                            vi has_wall) {
    const vf point[2][2] = {{points.ax, points.ay}, {points.bx, points.by}};
    SC_UNROLL
    for (size_t j = 0; j < 4; j++) {
        const size_t k = j / 2, a = j % 2;
        vf_store(light->point[k][a] + i, point[k][a]);
        vi_store(light->tip[k][a] + i, vi_select(vi_and(has_wall, side[k].at_vertex),
                                                 vf_bits_of(point[k][a]), vi_splat(UINT32_MAX)));
    }
}

/* Each side of a wedge is also its neighbour's, so the right ones are enough. */
static bool find_light_side(const sc_fog_frame *frame, const sc_fog_light *light, float x, float y,
                            float *point) {
    const vf eye_x = vf_splat(frame->axis[0].eye), eye_y = vf_splat(frame->axis[1].eye);
    const vf dx = vf_sub(vf_splat(x), eye_x), dy = vf_sub(vf_splat(y), eye_y);
    for (size_t first = 0; first < light->count; first += 32) {
        uint32_t found = 0;
        for (size_t i = first; i < sc_minz(first + 32, light->count); i += V_LANES) {
            const vf px = vf_sub(vf_load(light->point[0][0] + i), eye_x),
                     py = vf_sub(vf_load(light->point[0][1] + i), eye_y);
            found |= vi_bits(vi_and(is_same(vf_mul(px, dy), vf_mul(py, dx)),
                                    vf_lt(vf_splat(0), vf_fma(px, dx, vf_mul(py, dy)))))
                     << (i - first);
        }
        if (found != 0) {
            point[0] = light->point[0][0][first + sc_lowest_bit(found)];
            point[1] = light->point[0][1][first + sc_lowest_bit(found)];
            return true;
        }
    }
    return false;
}

static bool is_light_tip(const sc_fog_light *light, float x, float y) {
    const vi x_bits = vi_splat(sc_float_bits(x)), y_bits = vi_splat(sc_float_bits(y));
    vi found = vi_splat(0);
    for (size_t i = 0; i < light->count; i += V_LANES) {
        SC_UNROLL
        for (size_t k = 0; k < 2; k++) {
            found = vi_or(found, vi_and(vi_eq(vi_load(light->tip[k][0] + i), x_bits),
                                        vi_eq(vi_load(light->tip[k][1] + i), y_bits)));
        }
    }
    return vi_bits(found) != 0;
}

#endif
