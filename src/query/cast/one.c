/* The one-ray calls. */
#include "query/cast/rays.h"

SC_INLINE sc_ray ray_of(float x, float y, float end_x, float end_y, uint32_t mask,
                        uint32_t ignore) {
    return (sc_ray){.path = sc_fence_line((sc_line){x, y, end_x, end_y}),
                    .mask = mask,
                    .ignore = ignore,
                    .ignore2 = SEGCAST_NONE};
}

/* `safe` may be NULL. */
SC_INLINE segcast_status closest(const sc_world *world, sc_ray ray, segcast_hit *hit, float *safe) {
    if (!hit) {
        return SEGCAST_NULL_ARGUMENT;
    }
    sc_single_wave room;
    sc_wave *wave = sc_wave_single(&room);
    segcast_status status =
        sc_batch_status(world->options, sc_cast_one(world, wave, ray), SEGCAST_BAD_RAY);
    const uint32_t segment = wave->segment[0];
    sc_surface surface = segment == SEGCAST_NONE
                             ? sc_miss_surface(ray.path)
                             : sc_wave_surface(world, wave, 0, wave->t[0], segment);
    *hit = (segcast_hit){sc_maxf(wave->t[0], 0),
                         segment,
                         sc_world_id(world, segment),
                         surface.x,
                         surface.y,
                         surface.nx,
                         surface.ny};
    if (safe) {
        sc_find_safe_points(world, wave, &surface.x, &surface.y, NULL);
        const float point[2] = {surface.x, surface.y};
        memcpy(safe, point, sizeof point);
    }
    return status;
}

SC_INLINE segcast_status is_blocked(const sc_world *world, sc_ray ray, uint8_t *blocked) {
    if (!blocked) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_check_overwrites(world->options));
    return sc_batch_status(world->options, sc_block_one(world, ray, blocked), SEGCAST_BAD_RAY);
}

segcast_status segcast_closest_one(const segcast_scene *scene, float x, float y, float end_x,
                                   float end_y, uint32_t mask, uint32_t ignore, segcast_hit *hit,
                                   const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_closest_one(scene, x, y, end_x, end_y, mask, ignore, hit, options));
    sc_world world;
    SC_TRY(sc_world_of_scene(&world, scene, options));
    return closest(&world, ray_of(x, y, end_x, end_y, mask, ignore), hit, NULL);
}

segcast_status segcast_blocked_one(const segcast_scene *scene, float x, float y, float end_x,
                                   float end_y, uint32_t mask, uint32_t ignore, uint8_t *blocked,
                                   const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_blocked_one(scene, x, y, end_x, end_y, mask, ignore, blocked, options));
    sc_world world;
    SC_TRY(sc_world_of_scene(&world, scene, options));
    return is_blocked(&world, ray_of(x, y, end_x, end_y, mask, ignore), blocked);
}

segcast_status segcast_flat_closest_one(const segcast_segments *segments, float x, float y,
                                        float end_x, float end_y, uint32_t mask, uint32_t ignore,
                                        segcast_hit *hit, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_flat_closest_one(segments, x, y, end_x, end_y, mask, ignore, hit, options));
    sc_world world;
    SC_TRY(sc_world_of_segments(&world, segments, options));
    return closest(&world, ray_of(x, y, end_x, end_y, mask, ignore), hit, NULL);
}

segcast_status segcast_flat_blocked_one(const segcast_segments *segments, float x, float y,
                                        float end_x, float end_y, uint32_t mask, uint32_t ignore,
                                        uint8_t *blocked, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_flat_blocked_one(segments, x, y, end_x, end_y, mask, ignore, blocked, options));
    sc_world world;
    SC_TRY(sc_world_of_segments(&world, segments, options));
    return is_blocked(&world, ray_of(x, y, end_x, end_y, mask, ignore), blocked);
}

segcast_status segcast_cast_one(const segcast_scene *scene, float x, float y, float end_x,
                                float end_y, float radius, uint32_t mask, uint32_t ignore,
                                uint32_t ignore2, segcast_hit *hit, float *safe,
                                const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_cast_one(scene, x, y, end_x, end_y, radius, mask, ignore,
                                               ignore2, hit, safe, options));
    sc_world world;
    SC_TRY(sc_world_of_scene(&world, scene, options));
    sc_ray ray = ray_of(x, y, end_x, end_y, mask, ignore);
    ray.radius = sc_fence_float(radius);
    ray.ignore2 = ignore2;
    return closest(&world, ray, hit, safe);
}
