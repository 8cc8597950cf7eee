/* Whether each ray has any contact. */
#include "query/cast/rays.h"

typedef struct query {
    sc_world world;
    const segcast_rays *rays;
    sc_output blocked;
} query;

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    size_t first_bad = SIZE_MAX;
    sc_wave *wave = sc_wave_take(&memory, SC_LONG_WAVE);
    const uint32_t *segment = wave->segment;
    uint8_t *restrict blocked = sc_take(&memory, SC_LONG_WAVE);
    for (; first < end; first += SC_LONG_WAVE) {
        size_t count = sc_minz(SC_LONG_WAVE, end - first);
        sc_wave_reset(wave, SC_ANY);
        sc_cast_rays(&q->world, wave, q->rays, first, count, &first_bad);
        for (size_t slot = 0; slot < count; slot++) {
            blocked[slot] = segment[slot] != SEGCAST_NONE;
        }
        sc_write_values(q->blocked, first, count, blocked, sizeof *blocked);
    }
    return first_bad;
}

SC_TASK_TAKES(SC_WAVE_BYTES(SC_LONG_WAVE) + SC_LONG_WAVE);

SC_INLINE segcast_status run(query *q, const segcast_rays *rays, uint8_t *blocked) {
    const segcast_query_options *options = q->world.options;
    SC_TRY(sc_check_rays(rays));
    SC_TRY(sc_check_overwrites(options));
    SC_TRY(sc_check_result(blocked, rays->count, sizeof *blocked, options));
    if (rays->count == 1 && !rays->z) {
        const sc_single_hit hit = sc_cast_one(&q->world, sc_read_ray(rays, 0), SC_ANY);
        *blocked = hit.segment != SEGCAST_NONE;
        return sc_single_status(&q->world, hit);
    }
    q->rays = rays;
    q->blocked = sc_output_make(blocked, options->result_stride, sizeof *blocked);
    return sc_answer(options, rays->count, SC_RAY_GRAIN, answer, q, SEGCAST_BAD_RAY);
}

segcast_status segcast_blocked(const segcast_scene *scene, const segcast_rays *rays,
                               uint8_t *blocked, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_blocked(scene, rays, blocked, options));
    query q;
    SC_TRY(sc_world_of_scene(&q.world, scene, options));
    return run(&q, rays, blocked);
}

segcast_status segcast_flat_blocked(const segcast_segments *segments, const segcast_rays *rays,
                                    uint8_t *blocked, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_flat_blocked(segments, rays, blocked, options));
    query q;
    SC_TRY(sc_world_of_segments(&q.world, segments, options));
    return run(&q, rays, blocked);
}
