/* Fills a patch of cells, with a row of bits in each lane. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_FILL_H
#define SEGCAST_KERNEL_VIEW_FOG_FILL_H

#include "kernel/view/fog/planes.h"

/* Some rows of a patch. */
typedef struct v_rows {
    vi number; /* among the frame's cells */
    vf y;      /* of their centres, from the eye */
    vf shift;  /* turns an x from the eye into the number of centres up to it */
    uint32_t column;
} v_rows;

typedef struct v_answers {
    vi centre_sure, centre_maybe, wall_sure, wall_maybe;
} v_answers;

/* Which cells count as inside a shape. */
typedef enum cell_rule { CENTRE_SURE, CENTRE_MAYBE, SQUARE_WITHIN, SQUARE_TOUCHES } cell_rule;

/* The bits from a column of 0 to 31 on are the integer -2^column. */
SC_INLINE vi bits_from(vf column) {
    const vi exponent = vi_shl(vf_truncate(vf_clamped(column, 0, SC_PATCH_COLUMNS)), 23);
    return vf_truncate(vi_as_float(vi_add(exponent, vi_splat(0xBF800000U))));
}

SC_INLINE vi centres_between(v_rows rows, vf low, vf high) {
    return vi_and_not(bits_from(vf_add(low, rows.shift)), bits_from(vf_add(high, rows.shift)));
}

SC_INLINE vi cells_in_planes(v_rows rows, const sc_half_plane *planes, size_t count,
                             cell_rule rule) {
    vf low = vf_splat(0), high = low;
    SC_UNROLL
    for (size_t k = 0; k < count; k++) {
        const vf slope = vf_splat(planes[k].slope);
        vf error = vf_splat(planes[k].error);
        if (rule == SQUARE_WITHIN || rule == SQUARE_TOUCHES) {
            error = vf_fma(vf_add(vf_abs(slope), vf_splat(1)), vf_splat(0.5F), error);
        }
        const vf from = vf_fma(slope, rows.y, vf_splat(planes[k].low)),
                 to = vf_fma(slope, rows.y, vf_splat(planes[k].high));
        const bool grows = rule == CENTRE_MAYBE || rule == SQUARE_TOUCHES;
        const vf least = grows ? vf_sub(from, error) : vf_add(from, error),
                 most = grows ? vf_add(to, error) : vf_sub(to, error);
        low = k == 0 ? least : vf_max(low, least);
        high = k == 0 ? most : vf_min(high, most);
    }
    return centres_between(rows, low, high);
}

/* The cells that touch a box of the frame's cells. */
SC_INLINE vi cells_at_box(v_rows rows, sc_box box) {
    const vf row = vf_from_int(rows.number);
    const vi in_rows =
        vi_and(vf_le(vf_splat(box.low_y - 1), row), vf_le(row, vf_splat(box.high_y)));
    const float first = (float)rows.column;
    return vi_and(in_rows, vi_and_not(bits_from(vf_splat(box.low_x - first)),
                                      bits_from(vf_splat(box.high_x - first + 1))));
}

SC_INLINE void add_wedge(const sc_fog_light *light, size_t i, v_rows rows, bool doubts_all,
                         v_answers *found) {
    sc_half_plane planes[3];
    SC_UNROLL
    for (size_t k = 0; k < 3; k++) {
        planes[k] = (sc_half_plane){light->plane[k][SC_SLOPE][i], light->plane[k][SC_LOW][i],
                                    light->plane[k][SC_HIGH][i], light->plane[k][SC_ERROR][i]};
    }
    found->centre_sure = vi_or(found->centre_sure, cells_in_planes(rows, planes, 3, CENTRE_SURE));
    found->centre_maybe =
        vi_or(found->centre_maybe, cells_in_planes(rows, planes, 3, CENTRE_MAYBE));
    const vi outside = vi_or(vi_gt(vi_splat(light->wall_cells[0][i]), rows.number),
                             vi_gt(rows.number, vi_splat(light->wall_cells[1][i])));
    const int32_t first = (int32_t)light->wall_cells[2][i] - (int32_t)rows.column,
                  end = (int32_t)light->wall_cells[3][i] - (int32_t)rows.column + 1;
    const uint32_t columns = UINT32_MAX << sc_minz((size_t)(first < 0 ? 0 : first), 31) &
                             ~(UINT32_MAX << sc_minz((size_t)(end < 0 ? 0 : end), 31));
    found->wall_sure = vi_or(found->wall_sure, vi_and_not(vi_splat(columns), outside));
    if (SC_RARELY(light->doubtful[i] || doubts_all)) {
        const sc_box box = {light->box[0][i], light->box[1][i], light->box[2][i], light->box[3][i]};
        found->wall_maybe =
            vi_or(found->wall_maybe, vi_and(cells_in_planes(rows, planes, 3, SQUARE_TOUCHES),
                                            cells_at_box(rows, box)));
    }
}

static SC_NOINLINE void add_shadows(const sc_fog_shadows *shadows, const v_rows *given,
                                    v_answers *found) {
    const v_rows rows = *given;
    const vi all = vi_splat(shadows->anywhere ? UINT32_MAX : 0);
    vi centre_maybe = all, wall_maybe = all, centre_sure = vi_splat(0), wall_sure = centre_sure;
    for (size_t i = 0; i < shadows->count; i++) {
        const sc_fog_shadow *shadow = &shadows->shadow[i];
        if (shadow->kind & SC_SHADOW_OUTER) {
            centre_maybe =
                vi_or(centre_maybe, cells_in_planes(rows, shadow->plane, 3, CENTRE_MAYBE));
            const vi touched = cells_in_planes(rows, shadow->plane, 3, SQUARE_TOUCHES);
            vi own = cells_at_box(rows, shadow->box);
            own = shadow->kind & SC_SHADOW_THIN
                      ? vi_and_not(own, cells_in_planes(rows, shadow->plane + 2, 1, SQUARE_WITHIN))
                      : own;
            wall_maybe = vi_or(wall_maybe, touched);
            found->wall_maybe = vi_or(found->wall_maybe, vi_and(own, touched));
        }
        if (shadow->kind & SC_SHADOW_INNER) {
            centre_sure = vi_or(centre_sure, cells_in_planes(rows, shadow->plane, 3, CENTRE_SURE));
            wall_sure = vi_or(wall_sure, cells_in_planes(rows, shadow->plane, 3, SQUARE_WITHIN));
        }
    }
    *found = (v_answers){
        vi_and_not(found->centre_sure, centre_maybe), vi_and_not(found->centre_maybe, centre_sure),
        vi_and_not(found->wall_sure, wall_maybe), vi_and_not(found->wall_maybe, wall_sure)};
}

SC_INLINE vi cells_in_cone(const sc_fog_frame *frame, v_rows rows, cell_rule rule) {
    const vi right = cells_in_planes(rows, frame->cone, 1, rule),
             left = cells_in_planes(rows, frame->cone + 1, 1, rule);
    return frame->is_reflex ? vi_or(right, left) : vi_and(right, left);
}

SC_INLINE vi centres_in_range(const sc_fog_frame *frame, v_rows rows, float range) {
    const vf y = vf_mul(rows.y, vf_splat((float)frame->axis[1].pitch));
    const vf room = vf_sub(vf_splat(range * range), vf_mul(y, y));
    const vf half = vf_mul(vf_sqrt(vf_max(room, vf_splat(0))), vf_splat(frame->axis[0].scale));
    return centres_between(rows, vf_negated(half), half);
}

SC_INLINE void keep_in_view(const sc_fog_frame *frame, v_rows rows, v_answers *found) {
    vi sure = centres_in_range(frame, rows, frame->inner_range),
       maybe = centres_in_range(frame, rows, frame->outer_range);
    if (frame->has_cone) {
        sure = vi_and(sure, cells_in_cone(frame, rows, CENTRE_SURE));
        maybe = vi_and(maybe, cells_in_cone(frame, rows, CENTRE_MAYBE));
        found->wall_sure = vi_and(found->wall_sure, cells_in_cone(frame, rows, SQUARE_WITHIN));
        found->wall_maybe = vi_and(found->wall_maybe, cells_in_cone(frame, rows, SQUARE_TOUCHES));
    }
    found->centre_sure = vi_and(found->centre_sure, sure);
    found->centre_maybe = vi_and(found->centre_maybe, maybe);
}

static void fill_patch(const sc_fog_frame *frame, const sc_fog_light *light,
                       const sc_fog_shadows *shadows, sc_fog_patch *patch) {
    const vi none = vi_splat(0), columns = vi_splat(~(UINT32_MAX << patch->columns));
    const float left = (float)patch->column;
    for (uint32_t row = 0; row < patch->rows; row += V_LANES) {
        const vi number = vi_counting(patch->row + row);
        const v_rows rows = {number,
                             vf_add(vf_from_int(number), vf_splat(0.5F - frame->axis[1].eye_cell)),
                             vf_splat(frame->axis[0].eye_cell - left + 0.5F), patch->column};
        const float bottom = (float)(patch->row + row);
        const sc_box box = {left, bottom, left + (float)patch->columns, bottom + V_LANES};
        v_answers found = {none, none, none, none};
        for (size_t first = 0; first < light->count; first += 32) {
            uint32_t near = 0;
            for (size_t i = first; i < sc_minz(first + 32, light->count); i += V_LANES) {
                near |= light_near(light, i, box) << (i - first);
            }
            for (; near != 0; near &= near - 1) {
                add_wedge(light, first + sc_lowest_bit(near), rows, shadows->anywhere, &found);
            }
        }
        found.wall_maybe = vi_or(found.wall_maybe, found.wall_sure);
        if (shadows->count > 0 || shadows->anywhere) {
            v_answers shaded = found;
            add_shadows(shadows, &rows, &shaded);
            found = shaded;
        }
        keep_in_view(frame, rows, &found);
        vi_store(patch->centre_sure + row, vi_and(found.centre_sure, columns));
        vi_store(patch->centre_maybe + row, vi_and(found.centre_maybe, columns));
        vi_store(patch->wall_sure + row, vi_and(found.wall_sure, columns));
        vi_store(patch->wall_maybe + row, vi_and(found.wall_maybe, columns));
    }
}

#endif
