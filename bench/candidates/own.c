#include "candidates/own.h"

#include "pool/pool.h"

#include <stdio.h>
#include <stdlib.h>

static void release_scene(void *scene) {
    segcast_scene_destroy(scene);
}

segcast_scene *own_scene_in(scope *owner, const segcast_segments *segments, uint32_t mesh) {
    segcast_scene *scene = NULL;
    require(segcast_scene_create(segments, &(segcast_scene_options){.mesh = mesh}, &scene));
    return scope_own(owner, scene, release_scene);
}

segcast_scene *own_scene(cell *open, const segcast_segments *segments) {
    return own_scene_in(&open->memory, segments, SEGCAST_MESH_AUTO);
}

static segcast_scene_info info_of(const segcast_scene *scene) {
    segcast_scene_info info;
    require(segcast_scene_get_info(scene, &info));
    return info;
}

size_t own_bytes(const segcast_scene *scene) {
    return info_of(scene).bytes;
}

void own_record_bytes(cell *open, const char *title, const segcast_scene *scene) {
    cell_record(open, title, (double)own_bytes(scene) / (double)info_of(scene).static_count);
}

segcast_segments own_tile_walls(scope *owner, const segcast_tiles *tiles) {
    size_t count = 0;
    require_count(segcast_segments_from_tiles(tiles, NULL, &count));
    const segcast_segment_buffer room = {.capacity = count,
                                         .ax = scope_floats(owner, count),
                                         .ay = scope_floats(owner, count),
                                         .bx = scope_floats(owner, count),
                                         .by = scope_floats(owner, count),
                                         .layers = scope_wholes(owner, count)};
    require(segcast_segments_from_tiles(tiles, &room, &count));
    return (segcast_segments){.count = count,
                              .ax = room.ax,
                              .ay = room.ay,
                              .bx = room.bx,
                              .by = room.by,
                              .layers = tiles->material_layers != NULL ? room.layers : NULL};
}

segcast_segments own_circles(size_t count, const float *x, const float *y, const float *radius) {
    return (segcast_segments){.count = count,
                              .ax = x,
                              .ay = y,
                              .bx = x,
                              .by = y,
                              .radius = radius,
                              .stride.radius = SEGCAST_CONSTANT};
}

static void release_pool(void *workers) {
    pool_destroy(workers);
}

void own_use_two_threads(cell *open, segcast_query_options *options) {
    pool *workers = pool_create(2);
    if (workers == NULL) {
        fail(EXIT_FAILURE, "cannot start a second thread");
    }
    options->parallel_for = pool_parallel_for;
    options->parallel_user = scope_own(&open->memory, workers, release_pool);
    open->timing.clock = SHIM_WALL_TIME;
}

bool own_times_sse2(const cell *open) {
    return !open->chosen->no_peers && (open->chosen->backend == SEGCAST_BACKEND_AVX2 ||
                                       open->chosen->backend == SEGCAST_BACKEND_AVX512);
}

static own_cast *with_outputs(cell *open, const own_cast *query) {
    own_cast *cast = scope_allocate(&open->memory, 1, sizeof *cast);
    *cast = *query;
    size_t count = cast->rays.count;
    if (cast->asked == ASK_BLOCKED) {
        cast->blocked = scope_allocate(&open->memory, count, sizeof *cast->blocked);
    } else {
        cast->hits.t = scope_floats(&open->memory, count);
        cast->hits.segment = scope_allocate(&open->memory, count, sizeof *cast->hits.segment);
    }
    return cast;
}

own_cast *own_cast_make(cell *open, const segcast_scene *scene, const segcast_rays *rays,
                        question asked) {
    return with_outputs(open, &(own_cast){.scene = scene,
                                          .rays = *rays,
                                          .batch = rays->count,
                                          .asked = asked,
                                          .options.backend = open->chosen->backend});
}

own_cast *own_cast_twin(cell *open, const own_cast *original) {
    own_cast *twin = with_outputs(open, original);
    twin->expected = original;
    return twin;
}

static void call(const own_cast *cast) {
    if (cast->asked == ASK_BLOCKED) {
        require(segcast_blocked(cast->scene, &cast->rays, cast->blocked, &cast->options));
    } else if (cast->scene != NULL) {
        require(segcast_closest(cast->scene, &cast->rays, &cast->hits, &cast->options));
    } else {
        require(segcast_flat_closest(&cast->flat, &cast->rays, &cast->hits, &cast->options));
    }
}

static void advance(own_cast *cast, size_t by) {
    segcast_rays *rays = &cast->rays;
    rays->x += by;
    rays->y += by;
    *(rays->dx != NULL ? &rays->dx : &rays->end_x) += by;
    *(rays->dy != NULL ? &rays->dy : &rays->end_y) += by;
    if (cast->asked == ASK_BLOCKED) {
        cast->blocked += by;
    } else {
        cast->hits.t += by;
        cast->hits.segment += by;
    }
}

static void call_for_each_ray(const own_cast *cast) {
    const segcast_rays *rays = &cast->rays;
    for (size_t i = 0; i < rays->count; i++) {
        float x = rays->x[i], y = rays->y[i];
        float end_x = rays->dx != NULL ? x + rays->dx[i] : rays->end_x[i];
        float end_y = rays->dx != NULL ? y + rays->dy[i] : rays->end_y[i];
        if (cast->asked == ASK_BLOCKED) {
            require(segcast_blocked_one(cast->scene, x, y, end_x, end_y, SEGCAST_ALL_LAYERS,
                                        SEGCAST_NONE, &cast->blocked[i], &cast->options));
        } else {
            segcast_hit hit;
            require(segcast_closest_one(cast->scene, x, y, end_x, end_y, SEGCAST_ALL_LAYERS,
                                        SEGCAST_NONE, &hit, &cast->options));
            cast->hits.t[i] = hit.t;
            cast->hits.segment[i] = hit.segment;
        }
    }
}

void own_cast_run(void *cast) {
    own_cast part = *(const own_cast *)cast;
    if (part.uses_one_ray_calls) {
        call_for_each_ray(&part);
        return;
    }
    for (size_t left = part.rays.count; left > 0; left -= part.rays.count) {
        part.rays.count = left < part.batch ? left : part.batch;
        call(&part);
        advance(&part, part.rays.count);
    }
}

static size_t check(void *state) {
    const own_cast *cast = state;
    own_cast expected = *cast->expected;
    own_cast_run(&expected);
    own_cast_run(state);
    size_t differ = 0;
    for (size_t i = 0; i < cast->rays.count; i++) {
        differ +=
            cast->asked == ASK_BLOCKED
                ? cast->blocked[i] != expected.blocked[i]
                : cast->hits.t[i] != expected.hits.t[i] ||
                      (cast->hits.segment[i] != expected.hits.segment[i] && !cast->is_renumbered);
    }
    return differ;
}

void own_add(cell *open, const char *name, own_cast *cast) {
    candidate ours = {.name = name,
                      .items = cast->rays.count,
                      .state = cast,
                      .run = own_cast_run,
                      .check = cast->expected != NULL ? check : NULL,
                      .exact = true};
    snprintf(ours.form, sizeof ours.form, "%s%s", segcast_backend_name(cast->options.backend),
             cast->uses_one_ray_calls ? ", one-ray calls" : "");
    comparison_add(&open->timing, &ours);
}

void own_add_singly(cell *open, const char *name, const own_cast *whole) {
    for (int form = 0; form < 2; form++) {
        own_cast *single = own_cast_twin(open, whole);
        single->batch = 1;
        single->uses_one_ray_calls = form == 1;
        own_add(open, name, single);
    }
}
