/* Whether each probe's point is in solid. */

#include "query/cast/rays.h"
#include "query/near/buried.h"
#include "query/near/probes.h"

typedef struct query {
    sc_world world;
    segcast_probes probes; /* with no radii */
    sc_output inside;
    uint32_t round_kinds; /* those that may have round segments */
} query;

static bool is_outside(void *probe, const sc_segment *segment) {
    return segment->radius == 0 || !sc_probe_counts(probe, segment) ||
           !sc_probe_reaches(probe, segment);
}

static bool is_in_round(const query *q, sc_probe probe) {
    const sc_region point = {{probe.x, probe.y, probe.x, probe.y}, q->round_kinds, probe.mask};
    return probe.radius < 0 ||
           (q->round_kinds && !sc_gather(&q->world, &point, is_outside, &probe));
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    sc_probe_wave *wave = SC_TAKE(&memory, sc_probe_wave);
    size_t first_bad = SIZE_MAX;
    for (; first < end; first += wave->count) {
        first_bad = sc_minz(sc_load_probes(wave, &q->probes, first, end, 0), first_bad);
        uint8_t inside[SC_PROBES];
        sc_find_in_solid(&q->world, wave, inside);
        for (size_t slot = 0; (q->round_kinds || first_bad != SIZE_MAX) && slot < wave->count;
             slot++) {
            inside[slot] = inside[slot] || is_in_round(q, sc_probe_at(wave, slot));
        }
        sc_write_values(q->inside, first, wave->count, inside, sizeof *inside);
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_probe_wave)));

static bool has_thin(const segcast_segments *segments) {
    bool found = false;
    for (size_t i = 0; segments && i < segments->count; i++) {
        found |= sc_get_float_or(SC_COLUMN(segments, radius), i, 0) == 0;
    }
    return found;
}

segcast_status segcast_inside(const segcast_scene *scene, const segcast_probes *probes,
                              uint8_t *inside, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_inside(scene, probes, inside, options));
    query q;
    SC_TRY(sc_open_proximity(&q.world, scene, probes, options));
    options = q.world.options;
    SC_TRY(sc_check_result(inside, probes->count, sizeof *inside, options));
    if (options->accumulate) {
        return SEGCAST_BAD_OPTION;
    }
    const segcast_segments *extra = options->extra;
    if ((scene ? scene->lacks_faces : has_thin(extra)) && !(extra && extra->solid)) {
        return SEGCAST_NO_FACES;
    }
    scene = q.world.scene;
    q.probes = *probes;
    q.probes.radius = NULL;
    q.inside = sc_output_make(inside, options->result_stride, sizeof *inside);
    q.round_kinds = (scene->still.round || scene->chunks.round ? SC_IN_STILL : 0U) |
                    (scene->moving.round ? SC_IN_MOVING : 0U) |
                    (extra && extra->radius ? SC_IN_FLAT : 0U);
    return sc_answer(options, probes->count, SC_PROBE_GRAIN, answer, &q, SEGCAST_BAD_PROBE);
}
