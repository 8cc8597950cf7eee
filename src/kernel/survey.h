/* One gaze through its scenery, in rings from near to far. Each ring's shadows thin out the fan,
 * and a bunch with no target left in its direction is passed over. */
#ifndef SEGCAST_KERNEL_SURVEY_H
#define SEGCAST_KERNEL_SURVEY_H

#include "kernel/notice.h"
#include "kernel/shadow.h"

#define SURVEY_FIRST_RING 4.0F /* bunches, if they are evenly spread */
#define SURVEY_GROWTH 2.0F     /* from one ring's radius to the next's */
enum { SURVEY_CAST_COST = 2 }; /* a cast takes about as long as the shadows of this many bunches */

/* The bunches that are ahead, and nearer than some target. */
typedef struct skyline {
    size_t count;
    SC_ALIGNED float gap[SC_SCENERY_BUNCHES + SC_PAD]; /* from the observer, at least */
    uint32_t bins[SC_SCENERY_BUNCHES + SC_PAD];
    uint32_t bunch[SC_SCENERY_BUNCHES + SC_PAD];
} skyline;

static void find_skyline(skyline *to, const sc_gaze *gaze, const lighting *shared,
                         const fan *targets) {
    const lighting light = *shared;
    const sc_scenery *scenery = light.scenery;
    const float bins = (float)fan_bins(targets);
    outlook view = outlook_of(gaze);
    view.range = vf_splat(targets->farthest);
    size_t count = circles_in_view(&view, (circles){scenery->x, scenery->y, scenery->radius, scenery->count},
                                   light.least_error, to->bunch);
    vi_store(to->bunch + count, vi_splat(0));
    for (size_t i = 0; i < count; i += V_LANES) {
        const uint32_t *at = to->bunch + i;
        vf_point centre =
            seen_from(&light.from, vf_gather(scenery->x, at), vf_gather(scenery->y, at));
        vf radius = vf_gather(scenery->radius, at), distance = vf_sqrt(vf_dot(centre, centre));
        radius = vf_add(radius, radius_error(radius, distance, light.least_error));
        vf_store(to->gap + i, vf_sub(distance, radius));
        vi_store(to->bins + i, bins_of_arc(arc_of_circle(centre, distance, radius), bins));
    }
    to->count = count;
}

/* Lists the bunches of a ring that have some target in their direction. */
static size_t choose_bunches(const skyline *from, const fan *targets, float inner, float outer,
                             uint32_t *bunches) {
    uint8_t lanes[SC_SCENERY_BUNCHES / V_LANES];
    size_t vectors = 0;
    for (size_t i = 0; i < from->count; i += V_LANES) {
        vf gap = vf_load(from->gap + i);
        vi within = vi_and(vf_le(vf_splat(inner), gap), vf_lt(gap, vf_splat(outer)));
        lanes[vectors++] = (uint8_t)(vi_bits(within) & v_live(from->count - i));
    }
    uint32_t sizes[SC_SCENERY_BUNCHES + SC_PAD];
    size_t count = pack_vectors(bunches, from->bunch, lanes, vectors);
    pack_vectors(sizes, from->bins, lanes, vectors);
    for (size_t i = 0; i < count; i++) {
        fan_run run = run_of_bins(targets, sizes[i]);
        sizes[i] = run.end - run.first;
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

static void survey_targets(const sc_tile *tile, const sc_gaze *gaze, const sc_scenery *scenery,
                           sc_candidates *candidates, sc_candidates *seen) {
    lighting light = {.from = eye_of(gaze), .scenery = scenery, .own_id = gaze->observer.id};
    fan targets;
    open_fan(&targets, tile, &light.from, candidates, seen->word);
    light.least_error = vf_splat(targets.farthest * 0x1p-40F + 2 * SC_TINY);
    skyline around;
    find_skyline(&around, gaze, &light, &targets);
    seen->count = 0;
    float inner = -INFINITY;
    float outer = targets.farthest * sqrtf(SURVEY_FIRST_RING / (float)(around.count + 1));
    while (targets.count > 0) {
        outer = outer * SURVEY_GROWTH < targets.farthest ? outer : INFINITY;
        uint32_t bunches[SC_SCENERY_BUNCHES + SC_PAD];
        size_t count = choose_bunches(&around, &targets, inner, outer, bunches);
        if (count > SURVEY_CAST_COST * targets.count) {
            sift_fan(&targets, 0, true, candidates, seen);
            return;
        }
        shade_ring(&targets, &light, tile, bunches, count);
        if (outer == INFINITY) {
            sift_fan(&targets, scenery->horizon, true, candidates, seen);
            return;
        }
        sift_fan(&targets, sc_minf(outer, scenery->horizon), false, candidates, seen);
        inner = outer;
        outer *= SURVEY_GROWTH;
    }
}

#endif
