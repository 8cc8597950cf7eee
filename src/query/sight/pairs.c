/* Sight and exposure for a given list of pairs. */
#include "query/cast/rays.h"
#include "query/sight/casts.h"
#include "query/sight/crowd.h"

typedef struct query {
    sc_sight sight;
    const segcast_pairs *pairs;
    sc_output visible, exposure; /* one of the two */
} query;

static void set_visible(void *context, const sc_pair *pairs, size_t count) {
    const query *q = context;
    for (size_t i = 0; i < count; i++) {
        sc_put_u8(q->visible, pairs[i].observer, 1);
        sc_put_float(q->exposure, pairs[i].observer, 1);
    }
}

static bool looks_for(const sc_sight *sight, uint32_t from, uint32_t to) {
    if ((sight->one_crowd && from == to) ||
        (sight->bad_observer != SIZE_MAX && !sc_agent_is_good(sight->observers, from)) ||
        (sight->bad_target != SIZE_MAX && !sc_agent_is_good(sight->targets, to))) {
        return false;
    }
    return !sc_sight_skips(sight, sc_agent_id(sight->observers, from), to) &&
           (sc_target_mask(sight->observers, from) & sc_target_layers(sight->targets, to)) != 0;
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    query *q = work;
    const sc_sight *sight = &q->sight;
    sc_casts *casts = sc_casts_take(&memory, sight, set_visible, q);
    casts->observers = SC_COLUMN(q->pairs, observer);
    casts->exposure = q->exposure;
    sc_observer observer = {0};
    for (size_t pair = first; pair < end; pair++) {
        const uint32_t from = sc_get_u32(SC_COLUMN(q->pairs, observer), pair),
                       to = sc_get_u32(SC_COLUMN(q->pairs, target), pair);
        sc_put_u8(q->visible, pair, 0);
        sc_put_float(q->exposure, pair, 0);
        if (looks_for(sight, from, to)) {
            const sc_target target = sc_read_target(sight->targets, to);
            sc_reread_observer(&observer, sight->observers, from);
            if (sc_in_range(&observer, target)) {
                sc_casts_push_target(casts, &observer, target, (sc_pair){(uint32_t)pair, to});
            }
        }
    }
    sc_casts_finish(casts);
    return SIZE_MAX;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_casts)) + SC_CAST_BYTES);

static segcast_status check_pairs(const sc_sight *sight, const segcast_pairs *pairs) {
    if (!pairs) {
        return SEGCAST_NULL_ARGUMENT;
    }
    if (pairs->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    if (pairs->count > 0 && (!pairs->observer || !pairs->target)) {
        return SEGCAST_MISSING_COLUMN;
    }
    for (size_t i = 0; i < pairs->count; i++) {
        if (sc_get_u32(SC_COLUMN(pairs, observer), i) >= sight->observers->count ||
            sc_get_u32(SC_COLUMN(pairs, target), i) >= sight->targets->count) {
            sc_report_index(sight->world.options->bad_index, i);
            return SEGCAST_BAD_INDEX;
        }
    }
    return SEGCAST_OK;
}

/* `out` is the query's output for the results. */
static segcast_status run(query *q, sc_output *out, void *results, size_t size) {
    const segcast_query_options *options = q->sight.world.options;
    if (options->accumulate) {
        return SEGCAST_BAD_OPTION;
    }
    SC_TRY(check_pairs(&q->sight, q->pairs));
    SC_TRY(sc_check_result(results, q->pairs->count, size, options));
    *out = sc_output_make(results, options->result_stride, size);
    SC_TRY(sc_workspace_open(&q->sight.workspace, options, 0));
    sc_run(&q->sight.workspace, q->pairs->count, q->sight.has_bodies ? SC_SIGHT_WAVE : SC_RAY_GRAIN,
           answer, q);
    return sc_sight_end(&q->sight);
}

segcast_status segcast_sight_pairs(const segcast_scene *scene, const segcast_agents *observers,
                                   const segcast_agents *targets, const segcast_pairs *pairs,
                                   uint8_t *visible, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_sight_pairs(scene, observers, targets, pairs, visible, options));
    query q = {.pairs = pairs};
    SC_TRY(sc_sight_open(&q.sight, scene, observers, targets, options));
    return run(&q, &q.visible, visible, sizeof *visible);
}

segcast_status segcast_exposure(const segcast_scene *scene, const segcast_agents *observers,
                                const segcast_agents *targets, const segcast_pairs *pairs,
                                float *exposure, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_exposure(scene, observers, targets, pairs, exposure, options));
    query q = {.pairs = pairs};
    SC_TRY(sc_sight_open(&q.sight, scene, observers, targets, options));
    return run(&q, &q.exposure, exposure, sizeof *exposure);
}
