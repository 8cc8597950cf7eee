/* One gaze through its scenery, in rings from near to far. Each ring's shadows thin out the fan,
 * and a bunch with no target left in its direction is passed over. */
#ifndef SEGCAST_KERNEL_SIGHT_SURVEY_H
#define SEGCAST_KERNEL_SIGHT_SURVEY_H

#include "kernel/sight/blinds.h"
#include "kernel/sight/notice.h"

#define SURVEY_FIRST_RING 4.0F /* bunches, if they are evenly spread */
#define SURVEY_GROWTH 2.0F     /* from one ring's radius to the next's */

enum {
    SURVEY_THRONG = 400,    /* candidates that are worth drawing blinds for */
    SURVEY_BLIND_COST = 128 /* candidates that are worth one bunch in the blinds */
};

/* The bunches that are ahead, and nearer than some target. */
typedef struct skyline {
    size_t count;
    SC_ALIGNED float gap[SC_SCENERY_BUNCHES + SC_PAD]; /* from the observer, at least */
    uint32_t bins[SC_SCENERY_BUNCHES + SC_PAD];
    uint32_t bunch[SC_SCENERY_BUNCHES + SC_PAD];
} skyline;

static void find_skyline(skyline *to, const sc_gaze *gaze, const lighting *shared, float farthest) {
    const lighting light = *shared;
    const sc_scenery *scenery = light.scenery;
    outlook view = outlook_of(gaze);
    view.range = vf_splat(farthest);
    size_t count =
        circles_in_view(&view, (circles){scenery->x, scenery->y, scenery->radius, scenery->count},
                        light.least_error, to->bunch);
    vi_store(to->bunch + count, vi_splat(0));
    for (size_t i = 0; i < count; i += V_LANES) {
        const uint32_t *at = to->bunch + i;
        vf_point centre =
            seen_from(&light.from, vf_gather(scenery->x, at), vf_gather(scenery->y, at));
        vf radius = vf_gather(scenery->radius, at), distance = vf_sqrt(vf_dot(centre, centre));
        radius = vf_add(radius, radius_error(radius, distance, light.least_error));
        vf_store(to->gap + i, vf_sub(distance, radius));
        vi_store(to->bins + i, bins_of_arc(arc_of_circle(centre, distance, radius), GAZE_BINS));
    }
    to->count = count;
}

/* Chooses the lanes of the skyline whose gaps lie in a ring. Returns the number of vectors. */
SC_INLINE size_t find_ring(const skyline *from, float inner, float outer, uint8_t *lanes) {
    size_t vectors = 0;
    for (size_t i = 0; i < from->count; i += V_LANES) {
        vf gap = vf_load(from->gap + i);
        vi within = vi_and(vf_le(vf_splat(inner), gap), vf_lt(gap, vf_splat(outer)));
        lanes[vectors++] = (uint8_t)(vi_bits(within) & v_live(from->count - i));
    }
    return vectors;
}

/* The radius that holds so many of the skyline's bunches, if they are evenly spread. */
SC_INLINE float radius_holding(const skyline *around, float farthest, float bunches) {
    return farthest * sqrtf(bunches / (float)(around->count + 1));
}

/* Draws blinds from the nearest walls. */
static SC_NOINLINE void thin_out(sc_candidates *candidates, const lighting *light,
                                 const skyline *around) {
    uint8_t lanes[SC_SCENERY_BUNCHES / V_LANES];
    uint32_t bunches[SC_SCENERY_BUNCHES + SC_PAD];
    float worth = (float)candidates->count / SURVEY_BLIND_COST;
    size_t vectors =
        find_ring(around, -INFINITY, radius_holding(around, candidates->farthest, worth), lanes);
    size_t count = pack_vectors(bunches, around->bunch, lanes, vectors), walls = 0;
    for (size_t i = 0; i < count; i++) {
        bunches[walls] = bunches[i];
        walls += !light->scenery->discs[bunches[i]];
    }
    if (walls > 0) {
        draw_blinds(candidates, light, bunches, walls);
    }
}

/* Lists the bunches of a ring that have some target in their direction. */
static SC_NOINLINE size_t choose_bunches(const skyline *from, const fan *targets, float inner,
                                         float outer, uint32_t *bunches) {
    uint8_t lanes[SC_SCENERY_BUNCHES / V_LANES];
    size_t vectors = find_ring(from, inner, outer, lanes);
    uint32_t sizes[SC_SCENERY_BUNCHES + SC_PAD];
    size_t count = pack_vectors(bunches, from->bunch, lanes, vectors);
    const uint32_t shift = targets->coarseness;
    pack_vectors(sizes, from->bins, lanes, vectors);
    for (size_t i = 0; i < count; i++) {
        uint32_t first = sizes[i] & 0xFFFFU, end = sizes[i] >> 16;
        sizes[i] =
            targets->starts[(end + (1U << shift) - 1) >> shift] - targets->starts[first >> shift];
    }
    vi_store(sizes + count, vi_splat(0));
    vectors = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        lanes[vectors++] = (uint8_t)vi_bits(vi_gt(vi_load(sizes + i), vi_splat(0)));
    }
    return pack_vectors(bunches, bunches, lanes, vectors);
}

/* Bunches of one kind come in runs. */
static void shade_ring(fan *targets, const lighting *light, const sc_tile *tile,
                       const uint32_t *bunches, size_t count) {
    const bool *discs = light->scenery->discs;
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool kind = discs[bunches[first]];
        while (end < count && discs[bunches[end]] == kind) {
            end++;
        }
        if (kind) {
            cast_disc_shadows(targets, light, tile, bunches + first, end - first);
        } else {
            cast_wall_shadows(targets, light, bunches + first, end - first);
        }
    }
}

static void walk_rings(fan *targets, const lighting *light, const sc_tile *tile,
                       const skyline *around, float farthest, sc_findings *found) {
    const float horizon = light->scenery->horizon;
    float inner = -INFINITY, outer = radius_holding(around, farthest, SURVEY_FIRST_RING);
    while (targets->count > 0) {
        bool last = outer * SURVEY_GROWTH >= farthest;
        outer = last ? INFINITY : outer;
        uint32_t bunches[SC_SCENERY_BUNCHES + SC_PAD];
        size_t count = choose_bunches(around, targets, inner, outer, bunches);
        if (count > targets->count) { /* A cast takes no longer than one bunch's shadows. */
            sift_fan(targets, 0, true, found);
        } else if (count > 0 || last) {
            shade_ring(targets, light, tile, bunches, count);
            sift_fan(targets, sc_minf(outer, horizon), last, found);
        }
        inner = outer;
        outer *= SURVEY_GROWTH;
    }
}

static void survey_targets(const sc_tile *tile, const sc_gaze *gaze, const sc_scenery *scenery,
                           sc_candidates *candidates, sc_findings *found) {
    const lighting light = {.from = eye_of(gaze),
                            .least_error = vf_splat(candidates->farthest * 0x1p-40F + 2 * SC_TINY),
                            .scenery = scenery,
                            .own_id = gaze->observer.id};
    skyline around;
    find_skyline(&around, gaze, &light, candidates->farthest);
    if (candidates->count >= SURVEY_THRONG) {
        thin_out(candidates, &light, &around);
    }
    found->seen.count = found->unsure.count = 0;
    if (candidates->count > 0) {
        fan targets;
        open_fan(&targets, tile, &light.from, candidates);
        walk_rings(&targets, &light, tile, &around, candidates->farthest, found);
    }
}

#endif
