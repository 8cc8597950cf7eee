#include "engine/scene.h" /* first, because its parameters shadow the tests' types */

#include "support/stages.h"
#include "support/views.h"

static void add_chunks(segcast_scene *scene, const world *subject, size_t from) {
    uint32_t chunk, first;
    world decoys = world_with_room(3, 0);
    for (size_t i = 0; i < 3 && subject->wall_count > 0; i++) {
        const wall *one = &subject->walls[random_below(subject->wall_count)],
                   *other = &subject->walls[random_below(subject->wall_count)];
        add_wall(&decoys, one->ax, one->ay, other->bx, other->ay);
    }
    const segcast_segments off = lay_walls(&decoys, 0, decoys.wall_count, LAYOUT_PACKED);
    EXPECT_OK(segcast_scene_add_chunk(scene, &off, &chunk, NULL));
    EXPECT_OK(segcast_scene_get_chunk(scene, chunk, &first, NULL));
    for (uint32_t i = 0; i < off.count; i++) {
        EXPECT_OK(segcast_scene_set_enabled(scene, first + i, 0));
    }
    const segcast_segments rest =
        lay_walls(subject, from, subject->wall_count - from, LAYOUT_STRIDED);
    EXPECT_OK(segcast_scene_add_chunk(scene, &rest, &chunk, NULL));
}

/* Holes and rooms are told apart only among the faces of one call, so those stay together. */
static size_t after_faces(const world *subject) {
    size_t end = subject->wall_count;
    while (end > 0 && subject->walls[end - 1].solid == SEGCAST_PLAIN_WALL) {
        end--;
    }
    return end;
}

stage open_stage(const world *subject, stage_kind kind, const segcast_query_options *options) {
    const size_t faces = after_faces(subject);
    if (kind == STAGE_SPLIT && faces == 0) {
        const caster split = make_caster(subject, HELD_SPLIT, LAYOUT_PACKED, options);
        return (stage){split.scene, split.options, false};
    }
    size_t fixed = subject->wall_count;
    if (kind == STAGE_SPLIT || kind == STAGE_CHUNKS) {
        fixed = one_in(3) ? 0 : (faces > 0 ? faces : fixed / 2);
    }
    stage opened = {
        scene_with_mesh(subject, fixed, kind == STAGE_NO_MESH ? SEGCAST_MESH_OFF : SEGCAST_MESH_ON),
        options ? *options : (segcast_query_options){0}, true};
    if (kind == STAGE_CHUNKS) {
        add_chunks(opened.scene, subject, fixed);
    }
    if (kind == STAGE_SPLIT) {
        const segcast_segments rest =
            lay_walls(subject, fixed, subject->wall_count - fixed, LAYOUT_PACKED);
        EXPECT_OK(segcast_scene_set_moving(opened.scene, &rest, NULL));
    }
    return opened;
}

void close_stage(stage *opened) {
    if (opened->owns_scene) {
        segcast_scene_destroy(opened->scene);
    }
    opened->scene = NULL;
}

static float within_range(double value) {
    return (float)fmin(fmax(value, -SEGCAST_MAX_COORDINATE), SEGCAST_MAX_COORDINATE);
}

crowd observers_on_rays(const world *subject) {
    static const float angles[] = {0, 1, 90, 90, 110, 179, 180, 270, 359, 360, 360, 360, 360, 400};
    crowd observers = crowd_with_room(subject->ray_count);
    for (size_t i = 0; i < subject->ray_count; i++) {
        const ray *path = &subject->rays[i];
        const double dx = (double)path->end_x - path->x, dy = (double)path->end_y - path->y;
        agent *made = add_agent(&observers, path->x, path->y);
        made->facing_x = within_range(dx);
        made->facing_y = within_range(dy);
        made->fov = angles[random_below(COUNT_OF(angles))];
        made->range = one_in(3) ? INFINITY : (float)(one_in(2) ? hypot(dx, dy) : fabs(dx));
        made->mask = path->mask;
        made->id = path->ignore;
    }
    return observers;
}

void swap_static_index(segcast_scene *scene, size_t *kept) {
    const size_t count = scene->indexes[0].bvh.count;
    scene->indexes[0].bvh.count = (uint32_t)*kept;
    *kept = count;
}
