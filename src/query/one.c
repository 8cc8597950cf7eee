/* The one-ray calls. */
#include "query/rays.h"

static sc_ray ray_of(float x, float y, float end_x, float end_y, uint32_t mask, uint32_t ignore) {
    return (sc_ray){
        .path = {x, y, end_x, end_y}, .mask = mask, .ignore = ignore, .ignore2 = SEGCAST_NONE};
}

SC_INLINE segcast_status closest(const sc_world *world, sc_ray ray, segcast_hit *hit) {
    if (!hit) {
        return SEGCAST_NULL_ARGUMENT;
    }
    sc_wave wave;
    segcast_status status = sc_ray_status(world->options, sc_cast_one(world, &wave, SC_FIRST, ray));
    sc_surface surface = sc_wave_surface(world, &wave, 0, wave.t[0], wave.segment[0]);
    *hit = (segcast_hit){sc_maxf(wave.t[0], 0),
                         wave.segment[0],
                         sc_world_id(world, wave.segment[0]),
                         surface.x,
                         surface.y,
                         surface.nx,
                         surface.ny,
                         {0}};
    return status;
}

SC_INLINE segcast_status is_blocked(const sc_world *world, sc_ray ray, uint8_t *blocked) {
    if (!blocked) {
        return SEGCAST_NULL_ARGUMENT;
    }
    sc_wave wave;
    segcast_status status = sc_ray_status(world->options, sc_cast_one(world, &wave, SC_ANY, ray));
    *blocked = wave.segment[0] != SEGCAST_NONE;
    return status;
}

segcast_status segcast_closest_one(const segcast_scene *scene, float x, float y, float end_x,
                                   float end_y, uint32_t mask, uint32_t ignore, segcast_hit *hit,
                                   const segcast_query_options *options) {
    sc_world world;
    SC_TRY(sc_world_of_scene(&world, scene, options));
    return closest(&world, ray_of(x, y, end_x, end_y, mask, ignore), hit);
}

segcast_status segcast_blocked_one(const segcast_scene *scene, float x, float y, float end_x,
                                   float end_y, uint32_t mask, uint32_t ignore, uint8_t *blocked,
                                   const segcast_query_options *options) {
    sc_world world;
    SC_TRY(sc_world_of_scene(&world, scene, options));
    return is_blocked(&world, ray_of(x, y, end_x, end_y, mask, ignore), blocked);
}

segcast_status segcast_flat_closest_one(const segcast_segments *segments, float x, float y,
                                        float end_x, float end_y, uint32_t mask, uint32_t ignore,
                                        segcast_hit *hit, const segcast_query_options *options) {
    sc_world world;
    SC_TRY(sc_world_of_segments(&world, segments, options));
    return closest(&world, ray_of(x, y, end_x, end_y, mask, ignore), hit);
}

segcast_status segcast_flat_blocked_one(const segcast_segments *segments, float x, float y,
                                        float end_x, float end_y, uint32_t mask, uint32_t ignore,
                                        uint8_t *blocked, const segcast_query_options *options) {
    sc_world world;
    SC_TRY(sc_world_of_segments(&world, segments, options));
    return is_blocked(&world, ray_of(x, y, end_x, end_y, mask, ignore), blocked);
}
