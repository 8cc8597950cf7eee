/* Turns a lamp's visibility polygon into triangles that a GPU could draw. */
#include <segcast/segcast.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct vertex {
    float x, y, brightness;
} vertex;

static void check(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "segcast: %s\n", segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* A room of 16 by 10, with a crate in it. */
static segcast_scene *load_level(void) {
    enum { POINTS = 8 };
    static const float x[POINTS] = {0, 16, 16, 0, 8, 10, 10, 8},
                       y[POINTS] = {0, 0, 10, 10, 3, 3, 5, 5};
    static const int8_t sides[] = {SEGCAST_SOLID_OUTSIDE, SEGCAST_SOLID_INSIDE};
    static const uint8_t closed[] = {1, 1};
    float ax[POINTS], ay[POINTS], bx[POINTS], by[POINTS];
    int8_t solid[POINTS];
    const segcast_points corners = {.count = POINTS, .x = x, .y = y};
    const segcast_paths outlines = {.count = 2, .closed = closed, .solid = sides};
    const segcast_segment_buffer buffer = {
        .capacity = POINTS, .ax = ax, .ay = ay, .bx = bx, .by = by, .solid = solid};
    segcast_segments walls = {.ax = ax, .ay = ay, .bx = bx, .by = by, .solid = solid};
    check(segcast_segments_from_paths(&corners, &outlines, &buffer, &walls.count, NULL));
    segcast_scene *scene;
    check(segcast_scene_create(&walls, NULL, &scene));
    return scene;
}

int main(void) {
    segcast_scene *scene = load_level();
    const vertex lamp = {6, 0, 1}; /* on the wall */
    const float range = 8;
    const segcast_agents lamps = {.count = 1, .x = &lamp.x, .y = &lamp.y, .range = &range};

    /* The vertices go straight into our own structs. A game would keep this room from frame to
     * frame, and grow it to `count` after SEGCAST_NO_ROOM. */
    enum { ROOM = 256 };
    static vertex rim[ROOM], triangles[ROOM][3];
    size_t offsets[2], count;
    const segcast_polygons polygon = {.capacity = ROOM,
                                      .offsets = offsets,
                                      .x = &rim->x,
                                      .y = &rim->y,
                                      .stride = {.x = sizeof(vertex), .y = sizeof(vertex)}};
    check(segcast_view(scene, &lamps, &polygon, &count, NULL));
    for (size_t i = 0; i < count; i++) {
        rim[i].brightness = fmaxf(1 - hypotf(rim[i].x - lamp.x, rim[i].y - lamp.y) / range, 0);
    }

    /* Each edge makes a triangle with the lamp. None overlaps another, so they can be blended. */
    for (size_t i = 0; i < count; i++) {
        triangles[i][0] = lamp;
        triangles[i][1] = rim[i];
        triangles[i][2] = rim[(i + 1) % count];
    }

    float area = 0;
    for (size_t i = 0; i < count; i++) {
        const vertex *t = triangles[i];
        area += ((t[1].x - t[0].x) * (t[2].y - t[0].y) - (t[1].y - t[0].y) * (t[2].x - t[0].x)) / 2;
    }
    printf("%u triangles light an area of %.1f\n", (unsigned)count, area);
    segcast_scene_destroy(scene);
    return area > 0 && area < 16 * 10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
