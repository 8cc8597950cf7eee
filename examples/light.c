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

/* A room of 16 by 10, with a screen and a round pillar. */
static segcast_scene *load_level(void) {
    static const float ax[] = {0, 16, 16, 0, 3, 9}, ay[] = {0, 0, 10, 10, 7, 4};
    static const float bx[] = {16, 16, 0, 0, 6, 9}, by[] = {0, 10, 10, 0, 8, 4};
    static const float radius[] = {0, 0, 0, 0, 0, 0.75F};
    const segcast_segments walls = {
        .count = 6, .ax = ax, .ay = ay, .bx = bx, .by = by, .radius = radius};
    segcast_scene *scene;
    check(segcast_scene_create(&walls, NULL, &scene));
    return scene;
}

int main(void) {
    segcast_scene *scene = load_level();
    const vertex lamp = {6, 5, 1};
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
