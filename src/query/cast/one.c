/* The one-ray calls. */
#include "query/cast/rays.h"

SC_INLINE sc_ray ray_of(float x, float y, float end_x, float end_y, uint32_t mask,
                        uint32_t ignore) {
    return (sc_ray){.path = sc_fence_line((sc_line){x, y, end_x, end_y}),
                    .mask = mask,
                    .ignore = ignore,
                    .ignore2 = SEGCAST_NONE};
}

/* Any answer's point and normal. `safe` may be NULL. */
static SC_NOINLINE sc_surface describe(const sc_world *world, sc_ray ray, sc_single_hit found,
                                       float *safe) {
    sc_single_wave room;
    sc_wave *wave = sc_answered_wave(&room, ray, found);
    const sc_surface surface = sc_wave_surface(world, wave, 0, found.t, found.segment);
    if (safe) {
        float point[2] = {surface.x, surface.y};
        sc_find_safe_points(world, wave, &point[0], &point[1], NULL);
        memcpy(safe, point, sizeof point);
    }
    return surface;
}

SC_INLINE segcast_status closest(const sc_world *world, sc_ray ray, segcast_hit *hit, float *safe) {
    if (!hit) {
        return SEGCAST_NULL_ARGUMENT;
    }
    const sc_single_hit found = sc_cast_one(world, ray, SC_FIRST);
    const sc_set *set = sc_is_segment(found.segment) ? sc_world_set(world, found.segment) : NULL;
    sc_surface surface;
    if (!safe && found.segment == SEGCAST_NONE) {
        surface = sc_miss_surface(ray.path);
    } else if (!safe && set && !set->round && ray.radius == 0) {
        surface = sc_thin_surface(ray.path, set->lines[found.segment - set->first], found.t);
    } else {
        surface = describe(world, ray, found, safe);
    }
    const uint32_t id =
        set ? sc_set_id(set, found.segment - set->first) : sc_world_id(world, found.segment);
    *hit = (segcast_hit){sc_maxf(found.t, 0), found.segment, id,        surface.x,
                         surface.y,           surface.nx,    surface.ny};
    return sc_single_status(world, found);
}

SC_INLINE segcast_status is_blocked(const sc_world *world, sc_ray ray, uint8_t *blocked) {
    if (!blocked) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_check_overwrites(world->options));
    const sc_single_hit found = sc_cast_one(world, ray, SC_ANY);
    *blocked = found.segment != SEGCAST_NONE;
    return sc_single_status(world, found);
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
