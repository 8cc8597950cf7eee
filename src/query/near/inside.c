/* Whether each probe's point is in solid. */
#include "query/cast/rays.h"
#include "query/near/probes.h"
#include "query/near/solid.h"

/* Probes in a job: some tens of microseconds of work, at the least. */
enum { GRAIN = 256 };

typedef struct query {
    sc_world world;
    segcast_probes probes; /* with no radii */
    sc_output inside;
} query;

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    sc_probe_wave *wave = SC_TAKE(&memory, sc_probe_wave);
    sc_solid *solid = SC_TAKE(&memory, sc_solid);
    sc_solid_open(solid, &q->world, end - first);
    size_t first_bad = SIZE_MAX;
    for (; first < end; first += wave->count) {
        first_bad = sc_minz(sc_load_probes(wave, &q->probes, first, end, 0), first_bad);
        for (size_t slot = 0; slot < wave->count; slot++) {
            sc_probe probe = sc_probe_at(wave, slot);
            sc_put_u8(q->inside, first + slot, probe.radius < 0 || sc_search_solid(solid, probe));
        }
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_probe_wave)) + SC_ROOM(sizeof(sc_solid)));

segcast_status segcast_inside(const segcast_scene *scene, const segcast_probes *probes,
                              uint8_t *inside, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_inside(scene, probes, inside, options));
    query q;
    SC_TRY(sc_world_of_scene(&q.world, scene, options));
    options = q.world.options;
    SC_TRY(sc_check_probes(probes));
    SC_TRY(sc_check_result(inside, probes->count, sizeof *inside, options));
    q.probes = *probes;
    q.probes.radius = NULL;
    q.inside = sc_output_make(inside, options->result_stride, sizeof *inside);
    return sc_answer(options, probes->count, GRAIN, answer, &q, SEGCAST_BAD_PROBE);
}
