/* Makes every batch call on seeded input, and prints the input and the answers. The tests of each
 * binding repeat the calls, and must get the same bits. An input's group is named after what it is,
 * and an answer's after its call. printing.h has the format. */
#include "printing.h"

#include <segcast/segcast.h>

/* Enough rays to be spread over threads. */
enum { RAYS = 1500, WALLS = 60, AGENTS = 70, PROBES = 300, WIDTH = 12, HEIGHT = 8, MATERIALS = 4 };
enum { PATHS = 12, CORNERS = 3, BEAMS = 7, IDS = 20 };

static void require(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "%s: %s\n", group.name, segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* ---- Inputs --------------------------------------------------------------------------------- */

static float *moved(float *values, const float *by) {
    for (size_t i = 0; i < group.rows; i++) {
        values[i] += by[i];
    }
    return values;
}

static float *half_zero(float *values) {
    for (size_t i = 0; i < group.rows; i += 2) {
        values[i] = 0;
    }
    return values;
}

#define PLACE(record) (RANDOM(record, x, 0, 100), RANDOM(record, y, 0, 100))
#define HEAD(record) (RANDOM(record, dx, -20, 20), RANDOM(record, dy, -20, 20))
#define CLIMB(record) (RANDOM(record, z, 0, 9), RANDOM(record, dz, -6, 6))
#define SPAN(record)                                                                               \
    (RANDOM(record, bottom, -4, 2), RANDOM(record, top, 3, 12), RANDOM(record, density, 0, 3))
#define FILTER(record)                                                                             \
    (RANDOM(record, mask, 1, 8), RANDOM(record, ignore, 0, IDS), RANDOM(record, ignore2, 0, IDS))
#define ROUND(record, member) ((record).member = half_zero(DRAW(record, member, 0, 2)))

static segcast_segments make_segments(const char *name, size_t count) {
    segcast_segments made = {.count = begin(name, count)};
    RANDOM(made, ax, 0, 100), RANDOM(made, ay, 0, 100);
    made.bx = moved(DRAW(made, bx, -20, 20), made.ax);
    made.by = moved(DRAW(made, by, -20, 20), made.ay);
    RANDOM(made, id, 0, IDS), RANDOM(made, layers, 1, 8), RANDOM(made, one_sided, 0, 2);
    RANDOM(made, move_x, -3, 3), RANDOM(made, move_y, -3, 3);
    ROUND(made, radius), SPAN(made);
    print(count);
    return made;
}

static segcast_rays make_rays(void) {
    segcast_rays made = {.count = begin("rays", RAYS)};
    PLACE(made), HEAD(made), CLIMB(made), FILTER(made), ROUND(made, radius);
    print(RAYS);
    return made;
}

static segcast_rays make_thin_rays(void) {
    segcast_rays made = {.count = begin("thin_rays", RAYS)};
    PLACE(made), RANDOM(made, z, 0, 9), RANDOM(made, end_z, 0, 9);
    made.end_x = moved(DRAW(made, end_x, -20, 20), made.x);
    made.end_y = moved(DRAW(made, end_y, -20, 20), made.y);
    print(RAYS);
    return made;
}

static segcast_bullets make_bullets(void) {
    segcast_bullets made = {.count = begin("bullets", RAYS)};
    PLACE(made), HEAD(made), CLIMB(made), FILTER(made), ROUND(made, radius);
    RANDOM(made, bounce_mask, 1, 8), RANDOM(made, loss, 0, 1), RANDOM(made, bounces_left, 0, 4);
    RANDOM(made, pierce_mask, 0, 3), RANDOM(made, pierces_left, 0, 4);
    print(RAYS);
    return made;
}

static segcast_agents make_agents(const char *name, size_t count) {
    segcast_agents made = {.count = begin(name, count)};
    PLACE(made), RANDOM(made, z, 0, 9), RANDOM(made, range, 10, 60), RANDOM(made, fov, 90, 360);
    RANDOM(made, facing_x, -1, 1), RANDOM(made, facing_y, -1, 1);
    RANDOM(made, id, 0, IDS), RANDOM(made, mask, 1, 8), ROUND(made, target_radius);
    RANDOM(made, target_layers, 1, 8), RANDOM(made, target_mask, 1, 8);
    print(count);
    return made;
}

static segcast_tiles make_tiles(void) {
    segcast_tiles made = {.width = WIDTH,
                          .height = HEIGHT,
                          .origin_x = 3,
                          .origin_y = -2,
                          .tile_width = 8,
                          .tile_height = 11,
                          .solid_outside = 1,
                          .window = {.column = 2, .row = 1, .width = 20, .height = 5}};
    begin("materials", MATERIALS);
    RANDOM(made, material_layers, 1, 8), RANDOM(made, material_density, 0, 3);
    RANDOM(made, material_bottom, -4, 2), RANDOM(made, material_top, 3, 12);
    print(MATERIALS);
    begin("tiles", made.width * made.height);
    RANDOM(made, solid, 0, MATERIALS), RANDOM(made, id, 0, IDS), RANDOM(made, z, 0, 9);
    print(group.rows);
    return made;
}

/* ---- Outputs -------------------------------------------------------------------------------- */

static segcast_hits open_hits(void) {
    segcast_hits hits = {0};
    OUT(hits, t), OUT(hits, segment), OUT(hits, id), OUT(hits, entering);
    OUT(hits, x), OUT(hits, y), OUT(hits, z), OUT(hits, nx), OUT(hits, ny), OUT(hits, nz);
    return hits;
}

static segcast_hits open_safe_hits(void) {
    segcast_hits hits = open_hits();
    OUT(hits, safe_x), OUT(hits, safe_y), OUT(hits, safe_z);
    return hits;
}

static segcast_contacts open_contacts(void) {
    segcast_contacts list = {.capacity = ROOM, .offsets = open_offsets(RAYS), .hits = open_hits()};
    OUT(list, ray);
    return list;
}

static segcast_neighbors open_neighbors(void) {
    segcast_neighbors near = {0};
    OUT(near, segment), OUT(near, id), OUT(near, distance), OUT(near, depth);
    OUT(near, x), OUT(near, y), OUT(near, nx), OUT(near, ny);
    return near;
}

#define OUT_SEGMENTS(record)                                                                       \
    (OUT(record, ax), OUT(record, ay), OUT(record, bx), OUT(record, by), OUT(record, id),          \
     OUT(record, layers), OUT(record, solid), OUT(record, bottom), OUT(record, top),               \
     OUT(record, density))

static segcast_segment_buffer open_buffer(void) {
    segcast_segment_buffer buffer = {.capacity = ROOM};
    OUT_SEGMENTS(buffer);
    return buffer;
}

/* ---- Calls ---------------------------------------------------------------------------------- */

static void outline_tiles(const char *name, segcast_tiles tiles, uint32_t unmerged) {
    size_t count = begin(name, 0);
    const segcast_segment_buffer buffer = open_buffer();
    tiles.unmerged = unmerged;
    require(segcast_segments_from_tiles(&tiles, &buffer, &count));
    print(count);
}

/* Solid triangles, and plain paths that are open or closed. */
static segcast_segments outline_paths(void) {
    segcast_points points = {.count = begin("points", (size_t)PATHS * CORNERS)};
    float *x = DRAW(points, x, 0, 25), *y = DRAW(points, y, 0, 25);
    for (size_t i = 0; i < points.count; i++) {
        const size_t path = i / CORNERS, column = path % 4, row = path / 4;
        x[i] += 25 * (float)column, y[i] += 33 * (float)row;
    }
    points.x = x, points.y = y;
    print(points.count);

    segcast_paths paths = {.count = begin("paths", PATHS)};
    uint8_t *closed = DRAW(paths, closed, 1, 2);
    int8_t *solid = DRAW(paths, solid, SEGCAST_SOLID_INSIDE, SEGCAST_SOLID_INSIDE + 1);
    closed[0] = 0, solid[0] = solid[1] = SEGCAST_PLAIN_WALL;
    paths.closed = closed, paths.solid = solid;
    RANDOM(paths, length, CORNERS, CORNERS + 1), RANDOM(paths, id, 0, IDS), SPAN(paths);
    print(PATHS);

    size_t count = begin("segments_from_paths", 0);
    const segcast_segment_buffer made = open_buffer();
    require(segcast_segments_from_paths(&points, &paths, &made, &count, NULL));
    print(count);
    return (segcast_segments){.count = count,
                              .ax = made.ax,
                              .ay = made.ay,
                              .bx = made.bx,
                              .by = made.by,
                              .id = made.id,
                              .layers = made.layers,
                              .solid = made.solid,
                              .bottom = made.bottom,
                              .top = made.top,
                              .density = made.density};
}

static void cast(const segcast_scene *scene, const segcast_segments *walls) {
    const segcast_segments extra = make_segments("extra", 5);
    const segcast_rays rays = make_rays(), thin = make_thin_rays();

    size_t count = begin("closest", 0);
    segcast_hits hits = open_safe_hits();
    segcast_query_options options = {.extra = &extra, .with_motion = 1, .skip_leaving = 1};
    require(segcast_closest(scene, &rays, &hits, &options));
    print(RAYS);

    begin("blocked", 0);
    options = (segcast_query_options){.skip_start = 1};
    require(segcast_blocked(scene, &rays, open_column("blocked", "u1"), &options));
    print(RAYS);

    begin("all", 0);
    segcast_contacts contacts = open_contacts();
    options = (segcast_query_options){.max_per_ray = 2, .one_per_collidable = 1, .skip_end = 1};
    require(segcast_all(scene, &rays, &contacts, &count, &options));
    print(count);

    begin("absorption", 0);
    require(segcast_absorption(scene, &thin, open_column("absorption", "f4"), NULL));
    print(RAYS);

    begin("flat_closest", 0);
    hits = open_safe_hits();
    require(segcast_flat_closest(walls, &thin, &hits, NULL));
    print(RAYS);

    begin("flat_blocked", 0);
    require(segcast_flat_blocked(walls, &thin, open_column("blocked", "u1"), NULL));
    print(RAYS);

    begin("flat_all", 0);
    contacts = open_contacts();
    require(segcast_flat_all(walls, &thin, &contacts, &count, NULL));
    print(count);
}

static void fly(const segcast_scene *scene) {
    const segcast_bullets bullets = make_bullets();
    const segcast_query_options options = {.max_legs = 2};

    size_t count = begin("fly", 0);
    segcast_flight next = {0};
    OUT(next, x), OUT(next, y), OUT(next, z), OUT(next, dx), OUT(next, dy), OUT(next, dz);
    OUT(next, bounces_left), OUT(next, bounces), OUT(next, flags);
    OUT(next, pierces_left), OUT(next, ignore2);
    require(segcast_fly(scene, &bullets, &next, NULL, NULL, &options));
    print(RAYS);

    begin("impacts", 0);
    segcast_impacts impacts = {.capacity = ROOM, .hits = open_safe_hits()};
    OUT(impacts, bullet), OUT(impacts, dx), OUT(impacts, dy), OUT(impacts, dz);
    require(segcast_fly(scene, &bullets, &next, &impacts, &count, &options));
    print(count);
}

static void look(const segcast_scene *scene, const segcast_agents *observers) {
    const segcast_agents targets = make_agents("targets", PROBES);
    segcast_pairs pairs = {.count = begin("pairs", RAYS)};
    RANDOM(pairs, observer, 0, AGENTS), RANDOM(pairs, target, 0, PROBES);
    print(RAYS);

    size_t count = begin("sight_matrix", 0);
    require(segcast_sight_matrix(scene, observers, NULL, open_column("bits", "u8"), NULL));
    print((size_t)AGENTS * ((AGENTS + 63) / 64));

    begin("sight_any", 0);
    require(segcast_sight_any(scene, observers, &targets, open_column("bits", "u8"), NULL));
    print((PROBES + 63) / 64);

    begin("sight_nearest", 0);
    require(segcast_sight_nearest(scene, observers, &targets, open_column("nearest", "u4"), NULL));
    print(AGENTS);

    begin("sight_lists", 0);
    segcast_sightings lists = {.capacity = ROOM, .offsets = open_offsets(AGENTS)};
    OUT(lists, target);
    require(segcast_sight_lists(scene, observers, &targets, &lists, &count, NULL));
    print(count);

    begin("sight_pairs", 0);
    uint8_t *visible = open_column("visible", "u1");
    require(segcast_sight_pairs(scene, observers, &targets, &pairs, visible, NULL));
    print(RAYS);

    begin("exposure", 0);
    float *exposure = open_column("exposure", "f4");
    require(segcast_exposure(scene, observers, &targets, &pairs, exposure, NULL));
    print(RAYS);
}

static void scan(const char *name, const segcast_scene *scene, const segcast_agents *observers,
                 const segcast_beams *beams) {
    begin(name, 0);
    segcast_scans scans = {.hits = open_safe_hits()};
    OUT(scans, distance), OUT(scans, end_x), OUT(scans, end_y);
    require(segcast_scan(scene, observers, beams, &scans, NULL));
    print(observers->count * beams->count);
}

static void view(const segcast_scene *scene, const segcast_agents *observers,
                 const segcast_tiles *tiles) {
    size_t count = begin("view", 0);
    segcast_polygons polygons = {
        .capacity = ROOM, .offsets = open_offsets(AGENTS), .tolerance = 0.05F};
    OUT(polygons, x), OUT(polygons, y), OUT(polygons, segment);
    require(segcast_view(scene, observers, &polygons, &count, NULL));
    print(count);

    segcast_beams beams = {.count = BEAMS};
    scan("scan", scene, observers, &beams);
    begin("beams", BEAMS);
    HEAD(beams);
    print(BEAMS);
    scan("scan_beams", scene, observers, &beams);

    const segcast_agents scouts = make_agents("scouts", 4);
    begin("fog", 0);
    require(segcast_fog(scene, &scouts, tiles, open_column("bits", "u8"), NULL));
    print(1); /* the window has 50 tiles */
}

static void probe(const segcast_scene *scene) {
    segcast_probes probes = {.count = begin("probes", PROBES)};
    PLACE(probes), FILTER(probes), RANDOM(probes, radius, 0, 3);
    print(PROBES);

    size_t count = begin("nearest", 0);
    const segcast_neighbors nearest = open_neighbors();
    require(segcast_nearest(scene, &probes, &nearest, NULL));
    print(PROBES);

    begin("overlaps", 0);
    segcast_overlap_list list = {
        .capacity = ROOM, .offsets = open_offsets(PROBES), .neighbors = open_neighbors()};
    OUT(list, probe);
    require(segcast_overlaps(scene, &probes, &list, &count, NULL));
    print(count);

    begin("inside", 0);
    require(segcast_inside(scene, &probes, open_column("inside", "u1"), NULL));
    print(PROBES);

    begin("nearest_free", 0);
    float *x = open_column("x", "f4"), *y = open_column("y", "f4");
    require(segcast_nearest_free(scene, &probes, x, y, NULL));
    print(PROBES);
}

/* Static, moving and chunk segments. */
static void read_back(const segcast_scene *scene, uint32_t chunk) {
    const size_t count = begin("numbers", IDS);
    uint32_t *numbers = random_column("segment", "u4", 0, 2 * WALLS);
    require(segcast_scene_get_chunk(scene, chunk, numbers, NULL));
    numbers[0] += 2 * CORNERS, numbers[1] = SEGCAST_NONE;
    print(count);

    begin("get_segments", 0);
    segcast_segment_columns columns = {0};
    OUT_SEGMENTS(columns), OUT(columns, radius), OUT(columns, move_x), OUT(columns, move_y);
    OUT(columns, one_sided), OUT(columns, enabled);
    require(segcast_scene_get_segments(scene, numbers, count, &columns, NULL));
    print(count);
}

static void compare(const segcast_segments *walls) {
    segcast_segments lines = {.count = begin("lines", WALLS)};
    RANDOM(lines, ax, 0, 100), RANDOM(lines, ay, 0, 100);
    RANDOM(lines, bx, 0, 100), RANDOM(lines, by, 0, 100);
    print(WALLS);

    begin("side", 0);
    const segcast_points starts = {.count = WALLS, .x = walls->ax, .y = walls->ay};
    require(segcast_side_batch(&lines, &starts, open_column("side", "i1"), NULL));
    print(WALLS);

    begin("line_crosses", 0);
    require(segcast_line_crosses_batch(&lines, walls, open_column("crosses", "u1"), NULL));
    print(WALLS);

    begin("segments_meet", 0);
    require(segcast_segments_meet_batch(&lines, walls, open_column("meet", "u1"), NULL));
    print(WALLS);
}

int main(void) {
    const segcast_tiles tiles = make_tiles();
    outline_tiles("segments_from_tiles", tiles, 0);
    outline_tiles("unmerged", tiles, 1);

    const segcast_segments walls = make_segments("walls", WALLS),
                           moving = make_segments("moving", WALLS), solids = outline_paths();
    segcast_scene *scene = NULL;
    uint32_t chunk = 0;
    require(segcast_scene_create(&walls, NULL, &scene));
    require(segcast_scene_set_moving(scene, &moving, NULL));
    require(segcast_scene_add_chunk(scene, &solids, &chunk, NULL));

    const segcast_agents observers = make_agents("observers", AGENTS);
    cast(scene, &walls);
    fly(scene);
    look(scene, &observers);
    view(scene, &observers, &tiles);
    probe(scene);
    read_back(scene, chunk);
    compare(&walls);
    segcast_scene_destroy(scene);
    return 0;
}
