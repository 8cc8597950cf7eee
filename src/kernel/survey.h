/* One gaze through its scenery, in rings from near to far. Each ring's shadows thin out the fan,
 * and a bunch with no target left in its direction is passed over. */
#ifndef SEGCAST_KERNEL_SURVEY_H
#define SEGCAST_KERNEL_SURVEY_H

#include "kernel/shadow.h"

#define SURVEY_FIRST_RING 6.0F /* bunches, if they are evenly spread */
#define SURVEY_GROWTH 2.0F     /* from one ring's radius to the next's */
enum { SURVEY_CAST_COST = 2 }; /* a cast takes about as long as the shadows of this many bunches */

/* The bunches that are ahead, and nearer than some target. */
typedef struct skyline {
    size_t count;
    SC_ALIGNED float gap[SC_SCENERY_BUNCHES + SC_PAD]; /* from the observer, at least */
    uint32_t bins[SC_SCENERY_BUNCHES + SC_PAD];
    uint32_t bunch[SC_SCENERY_BUNCHES + SC_PAD];
} skyline;

static void find_skyline(skyline *to, const lighting *shared, const fan *targets) {
    const float farthest = targets->farthest, bins = (float)fan_bins(targets);
    const lighting light = *shared;
    const sc_scenery *scenery = light.scenery;
    const size_t total = scenery->count;
    uint8_t lanes[SC_SCENERY_BUNCHES / V_LANES];
    size_t vectors = 0;
    for (size_t i = 0; i < total; i += V_LANES) {
        vf_point centre = seen_from(&light.from, vf_load(scenery->x + i), vf_load(scenery->y + i));
        vf radius = vf_load(scenery->radius + i);
        radius = vf_add(radius, radius_error(radius, vf_taxicab(centre), light.least_error));
        vf reach = vf_add(vf_splat(farthest), radius);
        vi wanted = vi_and(vf_le(vf_dot(centre, centre), vf_mul(reach, reach)),
                           vf_le(vf_splat(0), vf_add(centre.y, radius)));
        lanes[vectors++] = (uint8_t)(vi_bits(wanted) & v_live(total - i));
        vi_store(to->bunch + i, vi_counting(i));
    }
    size_t count = pack_vectors(to->bunch, to->bunch, lanes, vectors);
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

static void shade_ring(fan *targets, const lighting *light, const sc_tile *tile,
                       const uint32_t *bunches, size_t count) {
    size_t walls = count;
    while (walls > 0 && bunches[walls - 1] >= light->scenery->wall_count) {
        walls--;
    }
    cast_wall_shadows(targets, light, bunches, walls);
    if (walls < count) {
        cast_disc_shadows(targets, light, tile, bunches + walls, count - walls);
    }
}

static void survey_targets(const sc_tile *tile, const sc_gaze *gaze, const sc_scenery *scenery,
                           sc_candidates *candidates, sc_candidates *seen) {
    lighting light = {.from = eye_of(gaze), .scenery = scenery, .own_id = gaze->observer.id};
    fan targets;
    open_fan(&targets, tile, &light.from, candidates, seen->word);
    light.least_error = vf_splat(targets.farthest * 0x1p-40F + SC_TINY);
    skyline around;
    find_skyline(&around, &light, &targets);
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
