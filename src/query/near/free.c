/* The nearest place at which each probe is clear. */

#include "query/cast/rays.h"
#include "query/near/buried.h"
#include "query/near/escape.h"
#include "query/near/probes.h"

typedef struct query {
    sc_world world;
    const segcast_probes *probes;
    sc_output x, y;
} query;

/* What is known of a wave's probes before their nearest segments are sought. */
typedef struct burial {
    float radius[SC_PROBES];
    uint8_t in_solid[SC_PROBES];
} burial;

/* A probe in solid looks for its nearest segment however far off that is. */
static void find_buried(const sc_world *world, sc_probe_wave *wave, burial *found) {
    sc_find_in_solid(world, wave, found->in_solid);
    for (size_t slot = 0; slot < wave->count; slot++) {
        const float radius = found->radius[slot] = wave->radius[slot];
        wave->radius[slot] = found->in_solid[slot] && radius >= 0 ? INFINITY : radius;
    }
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    sc_probe_wave *wave = SC_TAKE(&memory, sc_probe_wave);
    sc_neighbor_rows *rows = SC_TAKE(&memory, sc_neighbor_rows);
    burial *buried = SC_TAKE(&memory, burial);
    rows->described = false;
    size_t first_bad = SIZE_MAX;
    for (; first < end; first += wave->count) {
        first_bad = sc_minz(sc_load_probes(wave, q->probes, first, end, 0), first_bad);
        find_buried(&q->world, wave, buried);
        sc_near_family[q->world.backend]->nearest(&q->world, wave, rows, memory);
        for (size_t slot = 0; slot < wave->count; slot++) {
            sc_probe probe = sc_probe_at(wave, slot);
            probe.radius = buried->radius[slot];
            const uint32_t nearest = rows->segment[slot];
            if (probe.radius < 0) {
                probe.x = probe.y = NAN;
            } else if (buried->in_solid[slot] || nearest != SEGCAST_NONE ||
                       sc_reaches_seam(&q->world, &probe)) {
                sc_escape(&q->world, &probe, buried->in_solid[slot], nearest, memory);
            }
            sc_put_float(q->x, first + slot, probe.x);
            sc_put_float(q->y, first + slot, probe.y);
        }
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_probe_wave)) + SC_ROOM(sizeof(sc_neighbor_rows)) +
              SC_ROOM(sizeof(burial)) + SC_NEAREST_BYTES + SC_ESCAPE_BYTES);

segcast_status segcast_nearest_free(const segcast_scene *scene, const segcast_probes *probes,
                                    float *x, float *y, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_nearest_free(scene, probes, x, y, options));
    query q = {.probes = probes};
    SC_TRY(sc_open_proximity(&q.world, scene, probes, options));
    options = q.world.options;
    SC_TRY(sc_check_result(x, probes->count, sizeof *x, options));
    SC_TRY(sc_check_result(y, probes->count, sizeof *y, options));
    q.x = sc_output_make(x, options->result_stride, sizeof *x);
    q.y = sc_output_make(y, options->result_stride, sizeof *y);
    return sc_answer(options, probes->count, SC_PROBES, answer, &q, SEGCAST_BAD_PROBE);
}
