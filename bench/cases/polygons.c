/* Visibility polygons with and without a range, beside CGAL. */
#include "cases/cases.h"
#include "cases/cliffs.h"
#include "peers/cgal/cgal.h"
#include "peers/registry.h"

#include <math.h>

enum { OBSERVERS = 1024 };

typedef struct view_query {
    const segcast_scene *scene;
    segcast_agents observers;
    segcast_polygons polygons;
    segcast_query_options options;
} view_query;

static void run_view(void *state) {
    const view_query *query = state;
    size_t count = 0;
    require(
        segcast_view(query->scene, &query->observers, &query->polygons, &count, &query->options));
}

static view_query *add_view(const fixture *set, const char *name, const segcast_scene *scene,
                            float range) {
    scope *memory = &set->open->memory;
    const io_bounds bounds = set->place->bounds;
    float margin = io_extent(bounds) / 8;
    view_query *query = scope_allocate(memory, 1, sizeof *query);
    *query =
        (view_query){.scene = scene,
                     .observers = fixture_crowd(set, OBSERVERS, range),
                     .polygons = {.offsets = scope_allocate(memory, OBSERVERS + 1, sizeof(size_t)),
                                  .x = scope_floats(memory, 0),
                                  .y = scope_floats(memory, 0),
                                  .box = {bounds.low_x - margin, bounds.low_y - margin,
                                          bounds.high_x + margin, bounds.high_y + margin}},
                     .options.backend = set->open->chosen->backend};
    size_t count = 0;
    require_count(
        segcast_view(scene, &query->observers, &query->polygons, &count, &query->options));
    query->polygons.capacity = count;
    query->polygons.x = scope_floats(memory, count);
    query->polygons.y = scope_floats(memory, count);
    query->polygons.segment = scope_wholes(memory, count);
    comparison_add(&set->open->timing,
                   &(candidate){.name = name, .items = OBSERVERS, .state = query, .run = run_view});
    return query;
}

#ifdef BENCH_CGAL
typedef struct peer_view {
    void *index;
    view_query *ours;
    double areas[OBSERVERS];
} peer_view;

static void run_peer(void *state) {
    cgal_view(((const peer_view *)state)->index, NULL);
}

/* Rounding a vertex to floats moves the outline by at most their spacing, so the areas may differ
 * by the perimeter times that. */
static bool has_area(const view_query *query, size_t observer, double expected) {
    const segcast_polygons *all = &query->polygons;
    size_t first = all->offsets[observer], end = all->offsets[observer + 1];
    double twice = 0, slack = 0;
    for (size_t i = first; i < end; i++) {
        size_t next = i + 1 < end ? i + 1 : first;
        double x = all->x[i], y = all->y[i], dx = all->x[next] - x, dy = all->y[next] - y;
        twice += (x - query->observers.x[observer]) * dy - (y - query->observers.y[observer]) * dx;
        slack += hypot(dx, dy) * (hypot(x, y) + hypot(dx, dy)) * 0x1p-22;
    }
    return fabs(twice / 2 - expected) <= slack;
}

static size_t check_peer(void *state) {
    peer_view *other = state;
    cgal_view(other->index, other->areas);
    run_view(other->ours);
    size_t differ = 0;
    for (size_t i = 0; i < OBSERVERS; i++) {
        differ += !has_area(other->ours, i, other->areas[i]);
    }
    return differ;
}

static void add_cgal(const fixture *set, view_query *ours) {
    scope *memory = &set->open->memory;
    peer_view *other = scope_allocate(memory, 1, sizeof *other);
    other->index = scope_own(memory, cgal_create(&set->walls, &ours->polygons, &ours->observers),
                             cgal_destroy);
    other->ours = ours;
    comparison_add(&set->open->timing, &(candidate){.name = "cgal",
                                                    .form = "triangular expansion, exact kernel",
                                                    .items = OBSERVERS,
                                                    .state = other,
                                                    .run = run_peer,
                                                    .check = check_peer});
}
#endif

static void measure(const fixture *set, size_t ranges_in_length) {
    const segcast_scene *scene = own_scene(set->open, &set->walls);
    view_query *unlimited = add_view(set, "segcast", scene, INFINITY);
    add_view(set, "range", scene, set->place->length / (float)ranges_in_length);
    segcast_segments faces = set->walls;
    faces.solid = io_segments(&set->place->level.walls).solid;
    if (faces.solid != NULL) {
        add_view(set, "faces", own_scene(set->open, &faces), INFINITY);
    }
    cell_record(set->open, "vertices", (double)unlimited->polygons.capacity / OBSERVERS);
#ifdef BENCH_CGAL
    if (registry_find(set->open->chosen, "cgal") != NULL) {
        add_cgal(set, unlimited);
    }
#endif
}

void run_polygons(result_table *results) {
    fixture_each_map(results, "view", measure, 4);
}

/* One eye, a little off the origin. */
static view_query *add_eye(const fixture *set, const char *name, const segcast_segments *walls,
                           size_t room) {
    static const float x = 1.5F, y = 2.25F;
    scope *memory = &set->open->memory;
    view_query *query = scope_allocate(memory, 1, sizeof *query);
    *query = (view_query){.scene = own_scene(set->open, walls),
                          .observers = {.count = 1, .x = &x, .y = &y},
                          .polygons = {.capacity = room,
                                       .offsets = scope_allocate(memory, 2, sizeof(size_t)),
                                       .x = scope_floats(memory, room),
                                       .y = scope_floats(memory, room)},
                          .options.backend = set->open->chosen->backend};
    comparison_add(&set->open->timing,
                   &(candidate){.name = name, .items = 1, .state = query, .run = run_view});
    return query;
}

static segcast_segments round_room(scope *memory, size_t count) {
    float *x = scope_floats(memory, count + 1), *y = scope_floats(memory, count + 1);
    for (size_t i = 0; i <= count; i++) {
        const double angle = 8 * atan(1) * (double)(i < count ? i : 0) / (double)count;
        x[i] = (float)(100 * cos(angle));
        y[i] = (float)(100 * sin(angle));
    }
    return (segcast_segments){.count = count, .ax = x, .ay = y, .bx = x + 1, .by = y + 1};
}

/* A round room, beside one with a tenth of its walls. */
static void in_a_round_room(const fixture *set, size_t count) {
    const segcast_segments rooms[2] = {round_room(&set->open->memory, count),
                                       round_room(&set->open->memory, count / 10)};
    add_eye(set, "segcast", &rooms[0], count);
    add_eye(set, "ordinary", &rooms[1], count);
}

/* An eye at the edge of an open level, with the default box and with one given. */
static void with_the_default_box(const fixture *set, size_t room) {
    const io_bounds bounds = set->place->bounds;
    const float margin = io_extent(bounds) / 16;
    add_eye(set, "segcast", &set->walls, room);
    segcast_polygons *boxed = &add_eye(set, "ordinary", &set->walls, room)->polygons;
    boxed->box.low_x = bounds.low_x - margin, boxed->box.low_y = bounds.low_y - margin;
    boxed->box.high_x = bounds.high_x + margin, boxed->box.high_y = bounds.high_y + margin;
}

/* Polygons among 1,024 chunks of 16 crates that came in random order, beside the same in rows. */
static void among_chunks(const fixture *set, size_t side) {
    scope *memory = &set->open->memory;
    uint32_t *order = scope_sequence(memory, 0, side * side);
    world_random random = {20};
    for (size_t shuffled = 0; shuffled < 2; shuffled++) {
        segcast_scene *scene = own_scene(set->open, &(segcast_segments){0});
        for (uint32_t i = 0, count = (uint32_t)(side * side), handle; i < count; i++) {
            const uint32_t chosen = shuffled ? i + world_random_below(&random, count - i) : i,
                           chunk = order[chosen];
            const segcast_segments crates =
                cliffs_crates(memory, chunk, side, 16, &(world_random){chunk});
            order[chosen] = order[i];
            require(segcast_scene_add_chunk(scene, &crates, &handle, NULL));
        }
        add_view(set, shuffled ? "segcast" : "ordinary", scene, INFINITY);
    }
}

void cliffs_of_polygons(result_table *results) {
    fixture_one(results, recipe_blank("round", 100), "view-42000", in_a_round_room, 42000);
    fixture_one(results, recipe_soup(WORLD_SOUP_WALLS), "view-box", with_the_default_box, 10000);
    fixture_one(results, recipe_blank("crates", 2600), "view-chunks", among_chunks, 32);
}
