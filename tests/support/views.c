#include "support/views.h"

#include "support/stages.h"

segcast_scene *scene_with_mesh(const world *subject, size_t end, uint32_t mesh) {
    const segcast_segments walls = lay_walls(subject, 0, end, LAYOUT_PACKED);
    segcast_scene *scene;
    EXPECT_OK(segcast_scene_create(&walls, &(segcast_scene_options){.mesh = mesh}, &scene));
    return scene;
}

segcast_polygons view_of(const segcast_scene *scene, const crowd *observers,
                         const segcast_polygons *settings, const segcast_query_options *options) {
    const segcast_agents agents = lay_agents(observers, LAYOUT_PACKED);
    segcast_polygons made = {.offsets = temporary(observers->count + 1, sizeof(size_t))};
    if (settings) {
        made.tolerance = settings->tolerance;
        made.box = settings->box;
    }
    size_t count = SIZE_MAX;
    segcast_status status = segcast_view(scene, &agents, &made, &made.capacity, options);
    EXPECT_STATUS(status, made.capacity > 0 ? SEGCAST_NO_ROOM : SEGCAST_OK);
    made.x = temporary(made.capacity, sizeof(float));
    made.y = temporary(made.capacity, sizeof(float));
    made.segment = temporary(made.capacity, sizeof(uint32_t));
    EXPECT_OK(segcast_view(scene, &agents, &made, &count, options));
    assert_int_equal(count, made.capacity);
    assert_int_equal(count, made.offsets[observers->count]);
    return made;
}

crowd observers_at_heights(const world *subject) {
    const crowd observers = observers_on_rays(subject);
    for (size_t i = 0; i < observers.count; i++) {
        observers.agents[i].has_z = subject->rays[i].has_z;
        observers.agents[i].z = subject->rays[i].z;
    }
    return observers;
}

void print_polygon(const agent *observer, polygon shape) {
    print_error("from %.9g %.9g, range %.9g, facing %.9g %.9g, fov %.9g\n", observer->x,
                observer->y, observer->range, observer->facing_x, observer->facing_y,
                observer->fov);
    for (size_t i = 0; i < shape.count && i < 100; i++) {
        print_error("  %.9g %.9g %d\n", shape.x[i], shape.y[i], (int)shape.segment[i]);
    }
}

void expect_same_polygons(const segcast_polygons *got, const segcast_polygons *wanted,
                          const crowd *observers) {
    for (size_t i = 0; i < observers->count; i++) {
        if (!same_polygon(polygon_at(got, i), polygon_at(wanted, i))) {
            print_polygon(&observers->agents[i], polygon_at(got, i));
            print_polygon(&observers->agents[i], polygon_at(wanted, i));
            fail_msg("the polygons differ");
        }
    }
}

static void expect_rules(const world *subject, const crowd *observers, const viewing *how,
                         sight_tally *tally) {
    for (size_t i = 0; i < observers->count; i++) {
        const polygon shape = polygon_at(how->asked, i);
        const char *fault = polygon_fault(how, i, shape);
        fault = fault ? fault : sight_fault(how, i, shape, tally);
        if (fault) {
            print_polygon(&observers->agents[i], shape);
            for (uint32_t number = 0; number < subject->wall_count && number < 40; number++) {
                print_wall(subject, number);
            }
            fail_msg("%s", fault);
        }
    }
}

static void expect_on_back_ends(const segcast_scene *scene, const crowd *observers,
                                const segcast_polygons *wanted, segcast_query_options options) {
    for (size_t i = 0; i + 1 < backend_count(); i++) {
        const size_t mark = memory_mark();
        options.backend = backend_at(i);
        const segcast_polygons got = view_of(scene, observers, wanted, &options);
        expect_same_polygons(&got, wanted, observers);
        release_to(mark);
    }
}

segcast_polygons expect_views(const world *subject, const crowd *observers,
                              const segcast_polygons *settings,
                              const segcast_query_options *options, sight_tally *tally) {
    segcast_query_options plain = options ? *options : (segcast_query_options){0};
    plain.backend = SEGCAST_BACKEND_SCALAR;
    segcast_scene *bare = scene_with_mesh(subject, subject->wall_count, SEGCAST_MESH_OFF);
    const segcast_polygons wanted = view_of(bare, observers, settings, &plain);

    const size_t mark = memory_mark();
    const segcast_segments walls = lay_walls(subject, 0, subject->wall_count, LAYOUT_PACKED);
    const segcast_agents agents = lay_agents(observers, LAYOUT_PACKED);
    expect_rules(subject, observers, &(viewing){bare, options, &walls, &agents, &wanted},
                 tally ? tally : &(sight_tally){0});
    plain.backend = SEGCAST_BACKEND_AUTO;
    const segcast_polygons indexed = view_of(bare, observers, settings, &plain);
    expect_same_polygons(&indexed, &wanted, observers);
    segcast_scene_destroy(bare);

    segcast_scene *meshed = scene_with_mesh(subject, subject->wall_count, SEGCAST_MESH_ON);
    expect_on_back_ends(meshed, observers, &wanted, plain);
    segcast_scene_destroy(meshed);

    stage split = open_stage(subject, STAGE_SPLIT, &plain);
    const segcast_polygons mixed = view_of(split.scene, observers, settings, &split.options);
    expect_same_polygons(&mixed, &wanted, observers);
    close_stage(&split);
    release_to(mark);
    return wanted;
}
