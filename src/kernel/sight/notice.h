/* One gaze over a tile of targets: lists those that may be in view, each with its bin.
 * Every quantity here is off by less than 16 roundings of its scale, and NOTICE_ERROR is 32. */
#ifndef SEGCAST_KERNEL_SIGHT_NOTICE_H
#define SEGCAST_KERNEL_SIGHT_NOTICE_H

#include "engine/scenery.h"
#include "kernel/sight/gaze.h"

#define NOTICE_ERROR 0x1p-19F

typedef struct outlook {
    gaze_frame from;
    vf range, inner, outer; /* the last two bound the range squared */
    vf sine, cosine;
} outlook;

SC_INLINE outlook outlook_of(const sc_gaze *gaze) {
    const sc_observer *observer = &gaze->observer;
    float range2 = observer->range * observer->range;
    return (outlook){eye_of(gaze),
                     vf_splat(observer->range),
                     vf_splat(range2 * (1 - NOTICE_ERROR)),
                     vf_splat(range2 * (1 + NOTICE_ERROR) + SC_TINY * SC_TINY),
                     vf_splat((float)(gaze->behind ? -observer->sine : observer->sine)),
                     vf_splat((float)observer->cosine)};
}

/* The test of exact/view.c: positive outside the cone. It changes no faster than the point. */
SC_INLINE vf beside_cone(const outlook *view, vf_point point) {
    return vf_sub(vf_mul(view->cosine, vf_abs(point.x)), vf_mul(view->sine, point.y));
}

typedef struct circles {
    const float *x, *y, *radius;
    size_t count; /* at most SC_SCENERY_BUNCHES; NaN fills up the last vector */
} circles;

/* Lists the circles that a path to a target in view may meet. With no cone, the sine and cosine are
 * both 0. */
SC_INLINE size_t circles_in_view(const outlook *view, circles all, vf least_error, uint32_t *list) {
    uint8_t wanted[SC_SCENERY_BUNCHES / V_LANES];
    size_t vectors = 0;
    for (size_t i = 0; i < all.count; i += V_LANES) {
        vf_point centre = seen_from(&view->from, vf_load(all.x + i), vf_load(all.y + i));
        vf radius = vf_load(all.radius + i);
        radius = vf_add(radius, radius_error(radius, vf_taxicab(centre), least_error));
        vf reach = vf_add(view->range, radius);
        vi nearby = vf_le(vf_dot(centre, centre), vf_mul(reach, reach));
        vf outside = vf_max(beside_cone(view, centre), vf_sub(vf_splat(0), centre.y));
        wanted[vectors++] = (uint8_t)vi_bits(vi_and(nearby, vf_le(outside, radius)));
        vi_store(list + i, vi_counting(i));
    }
    return pack_vectors(list, list, wanted, vectors);
}

/* Writes the candidates' words, and returns the lanes of those that are wanted. */
SC_INLINE uint32_t notice_vector(const sc_tile *tile, const outlook *view, bool has_cone, size_t i,
                                 uint32_t *words, vf *farthest2) {
    const vf zero = vf_splat(0);
    vf_point point = seen_from(&view->from, vf_load(tile->x + i), vf_load(tile->y + i));
    vf distance2 = vf_dot(point, point), size = vf_taxicab(point);
    vi maybe = vf_le(distance2, view->outer), sure = vf_lt(distance2, view->inner);
    if (has_cone) {
        vf beside = beside_cone(view, point), error = vf_mul(size, vf_splat(NOTICE_ERROR));
        maybe = vi_and(maybe, vf_le(beside, error));
        sure = vi_and(sure, vf_lt(vf_add(beside, error), zero));
    }
    vi ahead = vi_or(vf_lt(zero, point.y), vi_and(vf_le(zero, point.y), vf_lt(zero, point.x)));
    vi close = vf_lt(size, vf_splat(SC_TINY));
    vi flags = vi_or(vi_and_not(vi_splat(SC_VIEW_UNSURE), sure),
                     vi_and(vi_splat(SC_VIEW_UNSURE | SC_CLOSE), close));
    vi bin = vi_shl(bin_of(bearing_ahead(point), GAZE_BINS), GAZE_BIN_SHIFT);
    vi tier = vi_shl(tier_of(size), GAZE_TIER_SHIFT);
    vi_store(words, vi_or(vi_or(vi_counting(i), flags), vi_or(tier, bin)));
    *farthest2 = vf_max(*farthest2, vi_as_float(vi_and(maybe, vf_bits_of(distance2))));
    return vi_bits(vi_or(vi_and(maybe, ahead), close));
}

static void notice_targets(const sc_tile *tile, const sc_gaze *gaze, sc_candidates *candidates) {
    const outlook view = outlook_of(gaze);
    const bool has_cone = gaze->observer.has_cone;
    uint32_t bunches[SC_TILE_BUNCHES + SC_PAD], *words = candidates->word;
    uint8_t wanted[SC_TILE_TARGETS / V_LANES];
    const circles all = {tile->bunch_x, tile->bunch_y, tile->bunch_radius,
                         (tile->count + SC_BUNCH - 1) / SC_BUNCH};
    size_t bunch_count = circles_in_view(&view, all, vf_splat(2 * SC_TINY), bunches), vectors = 0;
    vf farthest2 = vf_splat(0);
    for (size_t i = 0; i < bunch_count; i++) {
        for (size_t lane = 0; lane < SC_BUNCH; lane += V_LANES, vectors++) {
            uint32_t lanes =
                notice_vector(tile, &view, has_cone, (size_t)bunches[i] * SC_BUNCH + lane,
                              words + vectors * V_LANES, &farthest2);
            wanted[vectors] = (uint8_t)(lanes & (uint32_t)tile->open[bunches[i]] >> lane);
        }
    }
    candidates->count = pack_vectors(words, words, wanted, vectors);
    candidates->farthest = sqrtf(vf_greatest(farthest2)) * (1 + GAZE_ERROR) + SC_TINY;
}

#endif
