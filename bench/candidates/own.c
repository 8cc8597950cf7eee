#include "candidates/own.h"

#include <stdio.h>

static void release_scene(void *scene) {
    segcast_scene_destroy(scene);
}

segcast_scene *own_scene(cell *open, const segcast_segments *segments) {
    segcast_scene *scene = NULL;
    require(segcast_scene_create(segments, NULL, &scene));
    return scope_own(&open->memory, scene, release_scene);
}

void own_record_bytes(cell *open, const segcast_scene *scene) {
    segcast_scene_info info;
    require(segcast_scene_get_info(scene, &info));
    cell_record(open, "bytes/segment", (double)info.bytes / (double)info.static_count);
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

void own_cast_run(void *cast) {
    own_cast part = *(const own_cast *)cast;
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
        differ += cast->asked == ASK_BLOCKED
                      ? cast->blocked[i] != expected.blocked[i]
                      : cast->hits.t[i] != expected.hits.t[i] ||
                            cast->hits.segment[i] != expected.hits.segment[i];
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
    snprintf(ours.form, sizeof ours.form, "%s", segcast_backend_name(cast->options.backend));
    comparison_add(&open->timing, &ours);
}
