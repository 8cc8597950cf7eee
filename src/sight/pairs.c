/* Sight for a given list of pairs. */
#include "query/rays.h"
#include "sight/sight.h"

typedef struct query {
    sc_sight sight;
    sc_column observer, target;
    sc_output visible;
} query;

/* Adds a pair's ray to the wave, if the target is in view. */
static bool aim(const query *q, size_t pair, sc_wave *wave) {
    const sc_sight *sight = &q->sight;
    uint32_t from = sc_get_u32(q->observer, pair), to = sc_get_u32(q->target, pair);
    if ((sight->one_crowd && from == to) || !sc_agent_is_good(sight->observers, from) ||
        !sc_agent_is_good(sight->targets, to)) {
        return false;
    }
    sc_observer observer = sc_read_observer(sight->observers, from);
    sc_box spot = sc_agent_spot(sight->targets, to);
    if (!sc_in_view(&observer, spot.low_x, spot.low_y)) {
        return false;
    }
    sc_ray ray = {.path = {observer.x, observer.y, spot.low_x, spot.low_y},
                  .mask = observer.mask,
                  .ignore = observer.id,
                  .ignore2 = sc_get_u32_or(SC_COLUMN(sight->targets, id), to, SEGCAST_NONE)};
    sc_wave_push(wave, &ray);
    return true;
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    sc_wave *wave = sc_wave_take(&memory, SC_WAVE);
    size_t pairs[SC_WAVE];
    while (first < end) {
        size_t count = 0;
        sc_wave_reset(wave, SC_ANY);
        for (; first < end && count < SC_WAVE; first++) {
            sc_put_u8(q->visible, first, 0);
            pairs[count] = first;
            count += aim(q, first, wave);
        }
        q->sight.world.kernels->cast(&q->sight.world, wave);
        for (size_t slot = 0; slot < count; slot++) {
            sc_put_u8(q->visible, pairs[slot], wave->segment[slot] == SEGCAST_NONE);
        }
    }
    return SIZE_MAX;
}

SC_DEFINE_TASK(answer_task, answer, SC_WAVE_BYTES(SC_WAVE));

static segcast_status check_pairs(const sc_sight *sight, const segcast_pairs *pairs) {
    if (!pairs) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(SC_CHECK_RESERVED(pairs));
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

segcast_status segcast_sight_pairs(const segcast_scene *scene, const segcast_agents *observers,
                                   const segcast_agents *targets, const segcast_pairs *pairs,
                                   uint8_t *visible, const segcast_query_options *options) {
    query q;
    SC_TRY(sc_sight_open(&q.sight, scene, observers, targets, options));
    options = q.sight.world.options;
    SC_TRY(check_pairs(&q.sight, pairs));
    SC_TRY(sc_check_result(visible, pairs->count, sizeof *visible, options));
    q.observer = SC_COLUMN(pairs, observer);
    q.target = SC_COLUMN(pairs, target);
    q.visible = sc_output_make(visible, options->result_stride, sizeof *visible);
    sc_run(options, pairs->count, SC_RAY_GRAIN, &answer_task, &q);
    return sc_sight_status(&q.sight);
}
