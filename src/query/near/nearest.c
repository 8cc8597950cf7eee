/* Each probe's nearest segment. */
#include "query/near/probes.h"

typedef struct query {
    sc_world world;
    const segcast_probes *probes;
    const segcast_neighbors *nearest;
} query;

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    sc_probe_wave *wave = SC_TAKE(&memory, sc_probe_wave);
    sc_neighbor_rows *rows = SC_TAKE(&memory, sc_neighbor_rows);
    rows->described = sc_wants_description(q->nearest);
    size_t first_bad = SIZE_MAX;
    for (; first < end; first += wave->count) {
        first_bad = sc_minz(sc_load_probes(wave, q->probes, first, end, INFINITY), first_bad);
        sc_near_family[q->world.backend]->nearest(&q->world, wave, rows, memory);
        sc_put_neighbors(q->nearest, first, rows, wave->count);
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_probe_wave)) + SC_ROOM(sizeof(sc_neighbor_rows)) +
              SC_NEAREST_BYTES);

segcast_status segcast_nearest(const segcast_scene *scene, const segcast_probes *probes,
                               const segcast_neighbors *nearest,
                               const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_nearest(scene, probes, nearest, options));
    query q = {.probes = probes, .nearest = nearest};
    SC_TRY(sc_open_proximity(&q.world, scene, probes, options));
    SC_TRY(sc_check_neighbors(nearest));
    options = q.world.options;
    return sc_answer(options, probes->count, SC_PROBE_GRAIN, answer, &q, SEGCAST_BAD_PROBE);
}
