/* Each observer's nearest visible target. */
#include "query/cast/rays.h"
#include "query/sight/sight.h"

static sc_line line_between(const sc_sight *sight, uint32_t observer, uint32_t target) {
    sc_box from = sc_agent_spot(sight->observers, observer),
           to = sc_agent_spot(sight->targets, target);
    return (sc_line){from.low_x, from.low_y, to.low_x, to.low_y};
}

static bool is_nearer(const sc_sight *sight, sc_pair pair, uint32_t rival) {
    int order = sc_compare_lengths(line_between(sight, pair.observer, pair.target),
                                   line_between(sight, pair.observer, rival));
    return order < 0 || (order == 0 && pair.target < rival);
}

static void keep_nearest(void *context, const sc_pair *pairs, size_t count) {
    const sc_sight *sight = context;
    for (size_t i = 0; i < count; i++) {
        uint32_t rival = sc_get_u32(sc_written(sight->nearest), pairs[i].observer);
        if (rival == SEGCAST_NONE || is_nearer(sight, pairs[i], rival)) {
            sc_put_u32(sight->nearest, pairs[i].observer, pairs[i].target);
        }
    }
}

segcast_status sc_sight_nearest(sc_sight *sight, uint32_t *nearest) {
    const segcast_query_options *options = sight->world.options;
    SC_TRY(sc_check_result(nearest, sight->observers->count, sizeof *nearest, options));
    SC_TRY(sc_sight_begin(sight, 0));
    sight->nearest = sc_output_make(nearest, options->result_stride, sizeof *nearest);
    for (size_t i = 0; i < sight->observers->count; i++) {
        sc_put_u32(sight->nearest, i, SEGCAST_NONE);
    }
    sc_sight_run(sight, keep_nearest, sight);
    return sc_sight_end(sight);
}

segcast_status segcast_sight_nearest(const segcast_scene *scene, const segcast_agents *observers,
                                     const segcast_agents *targets, uint32_t *nearest,
                                     const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_sight_nearest(scene, observers, targets, nearest, options));
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    return sc_sight_nearest(&sight, nearest);
}
