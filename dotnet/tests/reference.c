/* Prints seeded items, then the C library's answers to the queries of Queries.cs, as raw bytes. */
#include <segcast/segcast.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 1500, WALLS = 40, MOVERS = 10, AGENTS = 70, BEAMS = 9, ROOM = 8192 };

typedef struct item {
    float a[2], b[2], delta[2], move[2], radius, loss, range, fov;
    uint32_t id, other, layers, mask, left;
    uint8_t flag, material, padding[2];
} item;

typedef struct answer {
    float v0[2], v1[2], v2[2], v3[2], f0, f1;
    uint32_t u0, u1, u2, u3, u4;
    uint8_t b0, b1, padding[2];
} answer;

static item items[ITEMS];
static struct {
    uint64_t bits[2 * AGENTS];
    size_t offsets[ITEMS + 1];
    answer at[ROOM];
} out;

/* Columns of the items from `first` on, and of the answers. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members */
#define IN(name, first, field)                                                                     \
    .name = (const void *)&items[first].field, .stride.name = sizeof(item)
#define IN2(x, y, first, field) IN(x, first, field[0]), IN(y, first, field[1])
#define OUT(name, field) .name = &out.at[0].field, .stride.name = sizeof(answer)
#define OUT2(x, y, field) OUT(x, field[0]), OUT(y, field[1])
/* NOLINTEND(bugprone-macro-parentheses) */
#define HITS OUT(t, f0), OUT(segment, u0), OUT(id, u1), OUT2(x, y, v0), OUT2(nx, ny, v1)
#define FILTER IN(mask, 0, mask), IN(ignore, 0, id), IN(ignore2, 0, other)

static uint32_t below(uint32_t limit) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (state >> 8) % limit;
}

static float up_to(float limit) {
    return (float)below(10007) / 10007 * limit;
}

static void make_items(void) {
    for (item *it = items; it < items + ITEMS; it++) {
        for (int axis = 0; axis < 2; axis++) {
            it->a[axis] = up_to(100);
            it->b[axis] = it->a[axis] + up_to(60) - 30;
            it->delta[axis] = up_to(60) - 30;
            it->move[axis] = up_to(4);
        }
        it->radius = below(3) == 0 ? up_to(2) : 0;
        it->loss = up_to(1);
        it->range = 10 + up_to(60);
        it->fov = 60 + up_to(300);
        it->id = below(AGENTS);
        it->other = below(AGENTS);
        it->layers = 1 + below(7);
        it->mask = 1 + below(7);
        it->left = below(3);
        it->flag = below(4) == 0;
        it->material = (uint8_t)below(3);
    }
}

static void require(int holds) {
    if (!holds) {
        abort();
    }
}

static void print(segcast_status status) {
    require(status == SEGCAST_OK && fwrite(&out, sizeof out, 1, stdout) == 1);
    memset(&out, 0, sizeof out);
}

static segcast_segments segments(size_t first, size_t count) {
    return (segcast_segments){.count = count,
                              IN2(ax, ay, first, a),
                              IN2(bx, by, first, b),
                              IN(id, first, id),
                              IN(layers, first, layers),
                              IN(radius, first, radius),
                              IN(one_sided, first, flag),
                              IN2(move_x, move_y, first, move)};
}

static void casts(const segcast_scene *scene) {
    const segcast_segments walls = segments(0, WALLS), extra = segments(200, 5);
    const segcast_rays rays = {
        .count = ITEMS, IN2(x, y, 0, b), IN2(dx, dy, 0, delta), IN(radius, 0, radius), FILTER};
    const segcast_rays ends = {.count = ITEMS, IN2(x, y, 0, a), IN2(end_x, end_y, 0, b)};
    const segcast_hits hits = {HITS, OUT2(safe_x, safe_y, v2)};
    const segcast_contacts contacts = {
        .capacity = ROOM, .offsets = out.offsets, OUT(ray, u2), .hits = {HITS}};
    const segcast_query_options moving = {.extra = &extra, .with_motion = 1, .skip_leaving = 1};
    const segcast_query_options skip_start = {.skip_start = 1, .result_stride = sizeof(answer)};
    const segcast_query_options skip_end = {.skip_end = 1, .result_stride = sizeof(answer)};
    const segcast_query_options cut = {.max_per_ray = 2, .one_per_collidable = 1};
    size_t count = 0;
    print(segcast_closest(scene, &rays, &hits, &moving));
    print(segcast_blocked(scene, &rays, &out.at[0].b0, &skip_start));
    print(segcast_all(scene, &rays, &contacts, &count, &cut));
    print(segcast_flat_closest(&walls, &ends, &hits, NULL));
    print(segcast_flat_blocked(&walls, &ends, &out.at[0].b0, &skip_end));
    print(segcast_flat_all(&walls, &ends, &contacts, &count, NULL));
}

static void fly(const segcast_scene *scene) {
    const segcast_bullets bullets = {.count = ITEMS,
                                     IN2(x, y, 0, b),
                                     IN2(dx, dy, 0, delta),
                                     IN(radius, 0, radius),
                                     FILTER,
                                     IN(bounce_mask, 0, layers),
                                     IN(loss, 0, loss),
                                     IN(bounces_left, 0, left),
                                     IN(pierce_mask, 0, left),
                                     IN(pierces_left, 0, other)};
    const segcast_flight flight = {OUT2(x, y, v0),   OUT2(dx, dy, v1), OUT(bounces_left, u0),
                                   OUT(bounces, u1), OUT(flags, u2),   OUT(pierces_left, u3),
                                   OUT(ignore2, u4)};
    const segcast_flight nowhere = {0};
    const segcast_impacts impacts = {.capacity = ROOM,
                                     OUT(bullet, u2),
                                     OUT2(dx, dy, v3),
                                     .hits = {HITS, OUT2(safe_x, safe_y, v2)}};
    size_t count = 0;
    print(
        segcast_fly(scene, &bullets, &flight, NULL, NULL, &(segcast_query_options){.max_legs = 2}));
    print(segcast_fly(scene, &bullets, &nowhere, &impacts, &count, NULL));
}

static const segcast_targeting teams = {IN(radius, 300, radius), IN(layers, 300, layers),
                                        IN(mask, 300, left)};
static const segcast_agents crowd = {.count = AGENTS,
                                     IN2(x, y, 300, a),
                                     IN(range, 300, range),
                                     IN2(facing_x, facing_y, 300, delta),
                                     IN(fov, 300, fov),
                                     IN(id, 300, id),
                                     IN(mask, 300, mask),
                                     .targeting = &teams};
static const segcast_query_options strided = {.result_stride = sizeof(answer)};

static void sight(const segcast_scene *scene) {
    const segcast_agents targets = {.count = ITEMS, IN2(x, y, 0, a), IN(id, 0, id)};
    const segcast_sightings lists = {.capacity = ROOM, .offsets = out.offsets, OUT(target, u0)};
    const segcast_pairs pairs = {.count = ITEMS, IN(observer, 0, id), IN(target, 0, other)};
    const segcast_query_options others = {.skip_self = 1, .result_stride = sizeof(answer)};
    size_t count = 0;
    print(segcast_sight_matrix(scene, &crowd, NULL, out.bits, NULL));
    print(segcast_sight_any(scene, &crowd, &targets, out.bits, NULL));
    print(segcast_sight_nearest(scene, &crowd, &targets, &out.at[0].u0, &others));
    print(segcast_sight_lists(scene, &crowd, NULL, &lists, &count, NULL));
    print(segcast_sight_pairs(scene, &crowd, NULL, &pairs, &out.at[0].b0, &strided));
}

static const uint32_t materials[] = {0, 1, 6};
static const segcast_tiles tiles = {.width = 50,
                                    .height = 30,
                                    IN(solid, 0, material),
                                    .origin_x = 1,
                                    .origin_y = 2,
                                    .tile_width = 2,
                                    .tile_height = 3,
                                    .solid_outside = 1,
                                    .window = {3, 4, 60, 20},
                                    .material_layers = materials};

static void views(const segcast_scene *scene) {
    const segcast_polygons polygons = {.capacity = ROOM,
                                       .offsets = out.offsets,
                                       OUT2(x, y, v0),
                                       OUT(segment, u0),
                                       .tolerance = 0.05F};
    const segcast_scans scans = {.hits = {HITS}, OUT(distance, f1), OUT2(end_x, end_y, v2)};
    size_t count = 0;
    print(segcast_view(scene, &crowd, &polygons, &count, NULL));
    print(segcast_scan(scene, &crowd, &(segcast_beams){.count = BEAMS}, &scans, NULL));
    print(segcast_fog(scene, &crowd, &tiles, out.bits, NULL));
}

static void proximity(const segcast_scene *scene) {
    const segcast_probes probes = {.count = ITEMS, IN2(x, y, 0, b), IN(radius, 0, loss), FILTER};
    const segcast_neighbors near = {OUT(segment, u0), OUT(id, u1),    OUT(distance, f0),
                                    OUT(depth, f1),   OUT2(x, y, v0), OUT2(nx, ny, v1)};
    const segcast_overlap_list list = {
        .capacity = ROOM, .offsets = out.offsets, OUT(probe, u2), .neighbors = near};
    size_t count = 0;
    print(segcast_nearest(scene, &probes, &near, NULL));
    print(segcast_overlaps(scene, &probes, &list, &count, NULL));
    print(segcast_inside(scene, &probes, &out.at[0].b0, &strided));
}

static void geometry(const segcast_scene *scene) {
    const segcast_segments first = segments(0, 500), second = segments(500, 500);
    const segcast_points points = {.count = 500, IN2(x, y, 500, a)};
    const segcast_paths paths = {.count = 100, IN(closed, 0, flag), IN(id, 0, id)};
    const segcast_segment_buffer buffer = {
        .capacity = ROOM, OUT2(ax, ay, v0), OUT2(bx, by, v1), OUT(id, u0), OUT(layers, u1)};
    const segcast_segment_columns columns = {
        OUT2(ax, ay, v0), OUT2(bx, by, v1), OUT2(move_x, move_y, v2), OUT(radius, f0),
        OUT(id, u0),      OUT(layers, u1),  OUT(one_sided, b0),       OUT(enabled, b1)};
    const uint32_t numbers[] = {0, 1, 2, 3, WALLS + 1, SEGCAST_NONE};
    size_t count = 0;
    print(segcast_side_batch(&first, &points, (int8_t *)&out.at[0].b0, &strided));
    print(segcast_line_crosses_batch(&first, &second, &out.at[0].b0, &strided));
    print(segcast_segments_meet_batch(&first, &second, &out.at[0].b0, &strided));
    print(segcast_segments_from_tiles(&tiles, &buffer, &count));
    print(segcast_segments_from_paths(&points, &paths, &buffer, &count, NULL));
    print(segcast_scene_get_segments(scene, numbers, 6, &columns, NULL));
}

int main(void) {
    make_items();
    require(fwrite(items, sizeof items, 1, stdout) == 1);
    const segcast_segments walls = segments(0, WALLS), movers = segments(WALLS, MOVERS);
    segcast_scene *scene = NULL;
    require(segcast_scene_create(&walls, NULL, &scene) == SEGCAST_OK);
    require(segcast_scene_set_moving(scene, &movers, NULL) == SEGCAST_OK);
    casts(scene);
    fly(scene);
    sight(scene);
    views(scene);
    proximity(scene);
    geometry(scene);
    segcast_scene_destroy(scene);
    return 0;
}
