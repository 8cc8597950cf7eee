/* Puts seeded input through the C library, and prints each input and output column as a line: its
 * name, then its elements' bits. bits.test.ts asks the ES module the same. */
#include <segcast/segcast.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 96, BEAMS = 7, ROOM = 1 << 15, MOST_OUTPUTS = 16, POOL_WORDS = 1 << 22 };

static _Alignas(uint64_t) uint32_t pool[POOL_WORDS];
static size_t pool_used;
static const char *group;
static struct {
    const char *name;
    const void *values;
    size_t width;
} outputs[MOST_OUTPUTS];
static size_t output_count;
static size_t offsets[ROWS + 1];

static uint32_t random_word(void) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return state >> 8;
}

static void *take(size_t words) {
    pool_used += words;
    return pool + pool_used - words;
}

static void print(const char *name, const void *values, size_t width, size_t count) {
    printf("%s %s", group, name);
    for (size_t i = 0; i < count; i++) {
        uint32_t word = ((const uint8_t *)values)[i];
        if (width == sizeof word) {
            memcpy(&word, (const char *)values + i * width, width);
        }
        printf(" %lu", (unsigned long)word);
    }
    printf("\n");
}

static const float *floats(const char *name, float low, float high) {
    float *values = take(ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        values[i] = low + (high - low) * (float)random_word() / (float)(1 << 24);
    }
    print(name, values, sizeof *values, ROWS);
    return values;
}

static const uint32_t *words(const char *name, uint32_t low, uint32_t high) {
    uint32_t *values = take(ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        values[i] = low + (random_word() >> 8) % (high - low + 1);
    }
    print(name, values, sizeof *values, ROWS);
    return values;
}

static const uint8_t *bytes(const char *name, uint32_t high) {
    uint8_t *values = take(ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        values[i] = (uint8_t)((random_word() >> 8) % (high + 1));
    }
    print(name, values, 1, ROWS);
    return values;
}

/* A column for the next call to fill. */
static void *output(const char *name, size_t width) {
    void *values = take(ROOM);
    outputs[output_count].name = name;
    outputs[output_count].values = values;
    outputs[output_count++].width = width;
    return values;
}

static void *out(const char *name) {
    return output(name, sizeof(uint32_t));
}

static void require(segcast_status status) {
    if (status != SEGCAST_OK) {
        (void)fprintf(stderr, "after %s: %s\n", group, segcast_status_message(status));
        abort();
    }
}

static void report(const char *name, size_t count) {
    group = name;
    while (output_count > 0) {
        output_count--;
        print(outputs[output_count].name, outputs[output_count].values, outputs[output_count].width,
              count);
    }
}

static void report_list(const char *name, size_t count) {
    report(name, count);
    uint32_t narrow[ROWS + 1];
    for (size_t i = 0; i <= ROWS; i++) {
        narrow[i] = (uint32_t)offsets[i];
    }
    print("offsets", narrow, sizeof *narrow, ROWS + 1);
}

#define PLACE .count = ROWS, .x = floats("x", 0, 100), .y = floats("y", 0, 100)
#define DELTA .dx = floats("dx", -40, 40), .dy = floats("dy", -40, 40)
#define FILTERS                                                                                    \
    .mask = words("mask", 1, 7), .ignore = words("ignore", 0, 9),                                  \
    .ignore2 = words("ignore2", 0, 9), .radius = floats("radius", 0, 2)
#define SURFACE                                                                                    \
    .segment = out("segment"), .id = out("id"), .x = out("x"), .y = out("y"), .nx = out("nx"),     \
    .ny = out("ny")
#define HITS .t = out("t"), SURFACE
#define SAFE .safe_x = out("safeX"), .safe_y = out("safeY")
#define NEIGHBORS SURFACE, .distance = out("distance"), .depth = out("depth")
#define ENDS .ax = out("ax"), .ay = out("ay"), .bx = out("bx"), .by = out("by")
#define TRAITS .id = out("id"), .layers = out("layers")

/* Segments within a square that starts at `low`. */
static segcast_segments segments(const char *name, float low) {
    group = name;
    return (segcast_segments){.count = ROWS,
                              .ax = floats("ax", low, low + 20),
                              .ay = floats("ay", low, low + 20),
                              .bx = floats("bx", low, low + 20),
                              .by = floats("by", low, low + 20),
                              .id = words("id", 0, 9),
                              .layers = words("layers", 1, 7),
                              .radius = floats("radius", 0, 0.5F),
                              .one_sided = bytes("oneSided", 1),
                              .move_x = floats("moveX", -3, 3),
                              .move_y = floats("moveY", -3, 3)};
}

static segcast_agents agents(const char *name, segcast_targeting *targeting) {
    group = name;
    *targeting = (segcast_targeting){.radius = floats("targetRadius", 0, 3),
                                     .layers = words("targetLayers", 1, 3),
                                     .mask = words("targetMask", 1, 3)};
    return (segcast_agents){PLACE,
                            .range = floats("range", 10, 60),
                            .facing_x = floats("facingX", -1, 1),
                            .facing_y = floats("facingY", -1, 1),
                            .fov = floats("fov", 30, 360),
                            .id = words("id", 0, 9),
                            .mask = words("mask", 1, 7),
                            .targeting = targeting};
}

static segcast_tiles tiles(void) {
    static const uint32_t materials[] = {0, 3, 1};
    group = "tiles";
    return (segcast_tiles){.width = 12,
                           .height = 8,
                           .solid = bytes("solid", 2),
                           .id = words("id", 0, 99),
                           .origin_x = 3,
                           .origin_y = -2,
                           .tile_width = 8,
                           .tile_height = 11,
                           .solid_outside = 1,
                           .window = {2, 1, 20, 5},
                           .material_layers = materials};
}

static void make_segments(segcast_tiles grid) {
    size_t count = 0;
    for (grid.unmerged = 0; grid.unmerged < 2; grid.unmerged++) {
        const segcast_segment_buffer buffer = {.capacity = ROOM, ENDS, TRAITS};
        require(segcast_segments_from_tiles(&grid, &buffer, &count));
        report(grid.unmerged ? "unmerged" : "merged", count);
    }
    group = "corners";
    const segcast_points corners = {PLACE};
    const uint32_t length[] = {90, 6};
    const uint32_t id[] = {4, 8};
    const uint8_t closed[] = {0, 1};
    const segcast_paths paths = {.count = 2, .length = length, .closed = closed, .id = id};
    const segcast_segment_buffer buffer = {.capacity = ROOM, ENDS, TRAITS};
    require(segcast_segments_from_paths(&corners, &paths, &buffer, &count, NULL));
    report("paths", count);
}

static void cast(const segcast_scene *scene) {
    const segcast_segments extra = segments("extra", 10);
    const segcast_query_options options = {.extra = &extra, .with_motion = 1, .skip_leaving = 1};
    group = "rays";
    const segcast_rays rays = {PLACE, DELTA, FILTERS};
    const segcast_hits hits = {HITS, SAFE};
    require(segcast_closest(scene, &rays, &hits, &options));
    report("closest", ROWS);
    const segcast_segment_columns columns = {ENDS,
                                             TRAITS,
                                             .radius = out("radius"),
                                             .move_x = out("moveX"),
                                             .move_y = out("moveY"),
                                             .one_sided = output("oneSided", 1),
                                             .enabled = output("enabled", 1)};
    group = "numbers";
    require(
        segcast_scene_get_segments(scene, words("segment", 0, 2 * ROWS - 1), ROWS, &columns, NULL));
    report("getSegments", ROWS);
    require(segcast_blocked(scene, &rays, output("blocked", 1), &options));
    report("blocked", ROWS);
    size_t count = 0;
    const segcast_contacts contacts = {
        .capacity = ROOM, .offsets = offsets, .ray = out("ray"), .hits = {HITS}};
    require(segcast_all(scene, &rays, &contacts, &count, &options));
    report_list("all", count);
}

static void fly(const segcast_scene *scene) {
    group = "bullets";
    const segcast_bullets bullets = {PLACE,
                                     DELTA,
                                     FILTERS,
                                     .bounce_mask = words("bounceMask", 1, 7),
                                     .loss = floats("loss", 0, 1),
                                     .bounces_left = words("bouncesLeft", 0, 5),
                                     .pierce_mask = words("pierceMask", 0, 2),
                                     .pierces_left = words("piercesLeft", 0, 3)};
    size_t count = 0;
    const segcast_impacts impacts = {.capacity = ROOM,
                                     .bullet = out("bullet"),
                                     .hits = {HITS, SAFE},
                                     .dx = out("dx"),
                                     .dy = out("dy")};
    require(segcast_fly(scene, &bullets, &(segcast_flight){0}, &impacts, &count, NULL));
    report("impacts", count);
    const segcast_flight flight = {.x = out("x"),
                                   .y = out("y"),
                                   .dx = out("dx"),
                                   .dy = out("dy"),
                                   .bounces_left = out("bouncesLeft"),
                                   .bounces = out("bounces"),
                                   .flags = out("flags"),
                                   .pierces_left = out("piercesLeft"),
                                   .ignore2 = out("ignore2")};
    require(segcast_fly(scene, &bullets, &flight, NULL, NULL, NULL));
    report("flight", ROWS);
}

static void see(const segcast_scene *scene, const segcast_agents *observers) {
    segcast_targeting targeting;
    const segcast_agents targets = agents("targets", &targeting);
    const segcast_query_options options = {.skip_self = 1};
    const size_t row_words = 4;
    size_t count = 0;
    const segcast_sightings lists = {.capacity = ROOM, .offsets = offsets, .target = out("target")};
    require(segcast_sight_lists(scene, observers, &targets, &lists, &count, &options));
    report_list("sightLists", count);
    require(segcast_sight_matrix(scene, observers, NULL, out("bits"), NULL));
    report("sightMatrix", ROWS * row_words);
    require(segcast_sight_any(scene, observers, &targets, out("bits"), NULL));
    report("sightAny", row_words);
    require(segcast_sight_nearest(scene, observers, &targets, out("nearest"), NULL));
    report("sightNearest", ROWS);
    group = "pairs";
    const segcast_pairs pairs = {.count = ROWS,
                                 .observer = words("observer", 0, ROWS - 1),
                                 .target = words("target", 0, ROWS - 1)};
    require(segcast_sight_pairs(scene, observers, &targets, &pairs, output("visible", 1), NULL));
    report("sightPairs", ROWS);
}

static void view(const segcast_scene *scene, const segcast_agents *observers,
                 const segcast_tiles *grid) {
    size_t count = 0;
    segcast_agents unlimited = *observers;
    unlimited.range = NULL;
    const segcast_polygons polygons = {.capacity = ROOM,
                                       .offsets = offsets,
                                       .x = out("x"),
                                       .y = out("y"),
                                       .segment = out("segment"),
                                       .tolerance = 0.05F,
                                       .box = {-1, -2, 103, 104}};
    require(segcast_view(scene, &unlimited, &polygons, &count, NULL));
    report_list("view", count);
    group = "beams";
    const segcast_beams beams[] = {{.count = BEAMS}, {.count = ROWS, DELTA}};
    for (size_t i = 0; i < 2; i++) {
        const segcast_scans scans = {.hits = {HITS, SAFE},
                                     .distance = out("distance"),
                                     .end_x = out("endX"),
                                     .end_y = out("endY")};
        require(segcast_scan(scene, observers, &beams[i], &scans, NULL));
        report(i ? "scanTable" : "scan", ROWS * beams[i].count);
    }
    require(segcast_fog(scene, observers, grid, out("bits"), NULL));
    report("fog", 2);
}

static void probe(const segcast_scene *scene, const segcast_segments *a,
                  const segcast_segments *b) {
    group = "probes";
    const segcast_probes probes = {PLACE, FILTERS};
    require(segcast_nearest(scene, &probes, &(segcast_neighbors){NEIGHBORS}, NULL));
    report("nearest", ROWS);
    size_t count = 0;
    const segcast_overlap_list list = {
        .capacity = ROOM, .offsets = offsets, .probe = out("probe"), .neighbors = {NEIGHBORS}};
    require(segcast_overlaps(scene, &probes, &list, &count, NULL));
    report_list("overlaps", count);
    require(segcast_inside(scene, &probes, output("inside", 1), NULL));
    report("inside", ROWS);
    const segcast_points points = {.count = ROWS, .x = probes.x, .y = probes.y};
    require(segcast_side_batch(a, &points, output("side", 1), NULL));
    report("side", ROWS);
    require(segcast_line_crosses_batch(a, b, output("crosses", 1), NULL));
    report("crosses", ROWS);
    require(segcast_segments_meet_batch(a, b, output("meet", 1), NULL));
    report("meet", ROWS);
}

int main(void) {
    const segcast_segments walls = segments("walls", 30);
    const segcast_segments moving = segments("moving", 35);
    const segcast_segments chunk = segments("chunk", 70);
    segcast_scene *scene = NULL;
    uint32_t handle = 0;
    require(segcast_scene_create(&walls, NULL, &scene));
    require(segcast_scene_set_moving(scene, &moving, NULL));
    require(segcast_scene_add_chunk(scene, &chunk, &handle, NULL));

    segcast_targeting targeting;
    const segcast_agents observers = agents("observers", &targeting);
    const segcast_tiles grid = tiles();
    make_segments(grid);
    cast(scene);
    fly(scene);
    see(scene, &observers);
    view(scene, &observers, &grid);
    probe(scene, &walls, &moving);
    segcast_scene_destroy(scene);
    return 0;
}
