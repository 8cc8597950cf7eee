/* Each ray's first contact. */
#include "query/cast/rays.h"

typedef struct query {
    sc_world world;
    const segcast_rays *rays;
    const segcast_hits *hits;
} query;

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    size_t first_bad = SIZE_MAX;
    sc_surfaces *surfaces = SC_TAKE(&memory, sc_surfaces);
    sc_wave *wave = sc_wave_take(&memory, SC_LONG_WAVE);
    for (; first < end; first += SC_LONG_WAVE) {
        size_t count = sc_minz(SC_LONG_WAVE, end - first);
        sc_wave_reset(wave, SC_FIRST);
        sc_cast_rays(&q->world, wave, q->rays, first, count, &first_bad);
        for (size_t slot = 0; first_bad != SIZE_MAX && slot < count; slot++) {
            wave->t[slot] = sc_maxf(wave->t[slot], 0);
        }
        for (size_t slot = 0; slot < count; slot += SC_WAVE) {
            sc_wave part = sc_wave_part(wave, slot);
            sc_write_hits(&q->world, &part, q->hits, first + slot, surfaces);
        }
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_surfaces)) + SC_WAVE_BYTES(SC_LONG_WAVE));

static SC_NOINLINE void describe_one(const query *q, sc_single_hit hit) {
    const segcast_hits *hits = q->hits;
    sc_single_wave room;
    sc_wave *wave = sc_answered_wave(&room, sc_read_ray(q->rays, 0), hit);
    sc_put_contact(&q->world, wave, 0, hit.t, hit.segment, hits, 0);
    if (hits->entering) {
        *hits->entering = sc_wave_entering(&q->world, wave, 0, hit.segment, SEGCAST_NONE);
    }
    if (sc_wants_safe_point(hits)) {
        sc_surface point = sc_wave_surface(&q->world, wave, 0, hit.t, hit.segment);
        sc_find_safe_points(&q->world, wave, &point.x, &point.y, NULL);
        sc_put_float(SC_OUTPUT(hits, safe_x), 0, point.x);
        sc_put_float(SC_OUTPUT(hits, safe_y), 0, point.y);
        sc_put_float(SC_OUTPUT(hits, safe_z), 0, 0);
    }
}

/* With a constant index, all the work on strides falls away. */
SC_INLINE segcast_status answer_one(const query *q) {
    const segcast_hits *hits = q->hits;
    const sc_single_hit hit = sc_cast_one(&q->world, sc_read_ray(q->rays, 0), SC_FIRST);
    if (hits->id || hits->entering || sc_wants_surface(hits) || sc_wants_safe_point(hits)) {
        describe_one(q, hit);
    } else {
        sc_put_float(SC_OUTPUT(hits, t), 0, sc_maxf(hit.t, 0));
        sc_put_u32(SC_OUTPUT(hits, segment), 0, hit.segment);
    }
    return sc_single_status(&q->world, hit);
}

SC_INLINE segcast_status run(query *q, const segcast_rays *rays, const segcast_hits *hits) {
    SC_TRY(sc_check_rays(rays));
    SC_TRY(sc_check_hits(hits));

    q->rays = rays;
    q->hits = hits;
    const segcast_query_options *options = q->world.options;
    return rays->count == 1 && !rays->z
               ? answer_one(q)
               : sc_answer(options, rays->count, SC_RAY_GRAIN, answer, q, SEGCAST_BAD_RAY);
}

segcast_status segcast_closest(const segcast_scene *scene, const segcast_rays *rays,
                               const segcast_hits *hits, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_closest(scene, rays, hits, options));
    query q;
    SC_TRY(sc_world_of_scene(&q.world, scene, options));
    return run(&q, rays, hits);
}

segcast_status segcast_flat_closest(const segcast_segments *segments, const segcast_rays *rays,
                                    const segcast_hits *hits,
                                    const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_flat_closest(segments, rays, hits, options));
    query q;
    SC_TRY(sc_world_of_segments(&q.world, segments, options));
    return run(&q, rays, hits);
}
