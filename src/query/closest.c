/* Each ray's first contact. */
#include "query/rays.h"

typedef struct query {
    sc_world world;
    const segcast_rays *rays;
    const segcast_hits *hits;
} query;

/* Finds the ids of the contacts with one set, with no branch on whether a ray hit. Returns whether
 * there are any others. */
SC_INLINE bool find_ids_in(const sc_set *set, const uint32_t *segments, size_t count, uint32_t *ids,
                           bool given) {
    const uint32_t first = set->first, size = set->count, *own = set->id;
    uint32_t others = 0;
    for (size_t slot = 0; slot < count; slot++) {
        const uint32_t member = segments[slot] - first, outside = member < size ? 0 : UINT32_MAX;
        ids[slot] = (given ? own[member & ~outside] : segments[slot]) | outside;
        others |= outside & ~segments[slot];
    }
    return others >> 31;
}

static void write_ids(const sc_world *world, const sc_wave *wave, sc_output column, size_t first) {
    const sc_set *walls = sc_world_walls(world);
    const size_t count = wave->count;
    const uint32_t *segments = wave->segment;
    uint32_t *ids = wave->work;
    if (!walls || (walls->id ? find_ids_in(walls, segments, count, ids, true)
                             : find_ids_in(walls, segments, count, ids, false))) {
        for (size_t slot = 0; slot < count; slot++) {
            if (!walls ||
                (segments[slot] - walls->first >= walls->count) & sc_is_segment(segments[slot])) {
                ids[slot] = sc_world_id(world, segments[slot]);
            }
        }
    }
    sc_write_values(column, first, count, ids, sizeof *ids);
}

static void write_surfaces(const sc_world *world, sc_wave *wave, const segcast_hits *hits,
                           size_t first, sc_surfaces *surfaces) {
    size_t count = wave->count;
    world->kernels->describe(world, wave, surfaces);
    sc_write_values(SC_OUTPUT(hits, x), first, count, surfaces->x, sizeof(float));
    sc_write_values(SC_OUTPUT(hits, y), first, count, surfaces->y, sizeof(float));
    sc_write_values(SC_OUTPUT(hits, nx), first, count, surfaces->nx, sizeof(float));
    sc_write_values(SC_OUTPUT(hits, ny), first, count, surfaces->ny, sizeof(float));
    if (sc_wants_safe_point(hits)) {
        sc_find_safe_points(world, wave, surfaces->x, surfaces->y);
        sc_write_values(SC_OUTPUT(hits, safe_x), first, count, surfaces->x, sizeof(float));
        sc_write_values(SC_OUTPUT(hits, safe_y), first, count, surfaces->y, sizeof(float));
    }
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    const segcast_hits *hits = q->hits;
    size_t first_bad = SIZE_MAX;
    sc_surfaces *surfaces = SC_TAKE(&memory, sc_surfaces);
    sc_wave *wave = sc_wave_take(&memory, SC_WAVE);
    for (; first < end; first += SC_WAVE) {
        size_t count = sc_minz(SC_WAVE, end - first);
        sc_wave_reset(wave, SC_FIRST);
        sc_cast_rays(&q->world, wave, q->rays, first, count, &first_bad);
        for (size_t slot = 0; first_bad != SIZE_MAX && slot < count; slot++) {
            wave->t[slot] = sc_maxf(wave->t[slot], 0);
        }
        sc_write_values(SC_OUTPUT(hits, t), first, count, wave->t, sizeof *wave->t);
        sc_write_values(SC_OUTPUT(hits, segment), first, count, wave->segment,
                        sizeof *wave->segment);
        if (hits->id) {
            write_ids(&q->world, wave, SC_OUTPUT(hits, id), first);
        }
        if (sc_wants_surface(hits) || sc_wants_safe_point(hits)) {
            write_surfaces(&q->world, wave, hits, first, surfaces);
        }
    }
    return first_bad;
}

SC_DEFINE_TASK(answer_task, answer, SC_ROOM(sizeof(sc_surfaces)) + SC_WAVE_BYTES(SC_WAVE));

/* With a constant index, all the work on strides falls away. */
static SC_NOINLINE size_t answer_one(const query *q) {
    const segcast_hits *hits = q->hits;
    sc_single_wave room;
    sc_wave *wave = sc_wave_single(&room);
    size_t first_bad = sc_cast_one(&q->world, wave, SC_FIRST, sc_read_ray(q->rays, 0));
    const float t = wave->t[0];
    const uint32_t segment = wave->segment[0];
    sc_put_float(SC_OUTPUT(hits, t), 0, sc_maxf(t, 0));
    sc_put_u32(SC_OUTPUT(hits, segment), 0, segment);
    if (hits->id) {
        sc_put_u32(SC_OUTPUT(hits, id), 0, sc_world_id(&q->world, segment));
    }
    if (sc_wants_surface(hits) || sc_wants_safe_point(hits)) {
        sc_surface surface = sc_wave_surface(&q->world, wave, 0, t, segment);
        sc_put_surface(hits, 0, surface);
        if (sc_wants_safe_point(hits)) {
            sc_find_safe_points(&q->world, wave, &surface.x, &surface.y);
            sc_put_float(SC_OUTPUT(hits, safe_x), 0, surface.x);
            sc_put_float(SC_OUTPUT(hits, safe_y), 0, surface.y);
        }
    }
    return first_bad;
}

SC_INLINE segcast_status run(query *q, const segcast_rays *rays, const segcast_hits *hits) {
    SC_TRY(sc_check_rays(rays));
    SC_TRY(sc_check_hits(hits));
    q->rays = rays;
    q->hits = hits;
    const segcast_query_options *options = q->world.options;
    return sc_ray_status(
        options, rays->count == 1 ? answer_one(q)
                                  : sc_run(options, rays->count, SC_RAY_GRAIN, &answer_task, q));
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
