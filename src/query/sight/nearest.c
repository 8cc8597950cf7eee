/* Each observer's nearest visible target. */
#include "query/cast/rays.h"
#include "query/sight/sight.h"

static void keep_nearest(void *context, const sc_pair *pairs, size_t count) {
    const sc_sight *sight = context;
    for (size_t i = 0; i < count; i++) {
        if (sc_sight_is_nearer(sight, pairs[i])) {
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
