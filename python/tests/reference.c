/* Runs every family of query on seeded input, and prints the input and the answers for
 * test_bits.py to repeat. A line is a name, a NumPy type, and an array's bytes in hexadecimal. */
#include <segcast/segcast.h>

#include <stdio.h>
#include <stdlib.h>

enum { N = 128, WALLS = 60, BEAMS = 16, ROOM = 1 << 15, SIDE = 16 };

/* Rows that serve as walls, rays, bullets, agents and probes. */
static struct {
    float x[N], y[N], u[N], v[N], dx[N], dy[N], radius[N], range[N], fov[N], loss[N];
    uint32_t id[N], id2[N], layers[N], mask[N], mask2[N], left[N], left2[N];
    uint8_t flag[N];
} in;

static float real[11][ROOM];
static uint32_t word[8][ROOM];
static uint64_t bits[ROOM];
static uint8_t bytes[ROOM];
static size_t offsets[N + 1], count;
static const segcast_hits hits = {.t = real[0],
                                  .segment = word[0],
                                  .id = word[1],
                                  .x = real[1],
                                  .y = real[2],
                                  .nx = real[3],
                                  .ny = real[4],
                                  .safe_x = real[5],
                                  .safe_y = real[6]};

static void require(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "%s\n", segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void print(const char *query, const char *name, const char *type, const void *array,
                  size_t length) {
    printf("%s.%s %s ", query, name, type);
    for (size_t i = 0; i < length * (size_t)(type[1] - '0'); i++) {
        printf("%02x", ((const unsigned char *)array)[i]);
    }
    printf("\n");
}

static void print_pair(const char *query, const char *name, size_t first, size_t length) {
    static float pairs[ROOM][2];
    for (size_t i = 0; i < length; i++) {
        pairs[i][0] = real[first][i];
        pairs[i][1] = real[first + 1][i];
    }
    print(query, name, "f4", pairs, 2 * length);
}

static void print_offsets(const char *query) {
    print(query, "offsets", sizeof(size_t) == 8 ? "i8" : "i4", offsets, N + 1);
}

static void print_contacts(const char *query, const char *measure, size_t length) {
    print(query, measure, "f4", real[0], length);
    print(query, "segment", "u4", word[0], length);
    print(query, "id", "u4", word[1], length);
    print_pair(query, "point", 1, length);
    print_pair(query, "normal", 3, length);
}

static uint32_t below(uint32_t limit) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (state >> 8) % limit;
}

static float between(float low, float high) {
    return low + (high - low) * (float)below(100000) / 100000;
}

#define PRINT_INPUT(name, type) print("in", #name, type, in.name, N)

static void make_input(void) {
    for (size_t i = 0; i < N; i++) {
        in.x[i] = between(0, 100), in.y[i] = between(0, 100);
        in.dx[i] = between(-20, 20), in.dy[i] = between(-20, 20);
        in.u[i] = between(0, 100), in.v[i] = between(0, 100);
        in.radius[i] = below(2) ? between(0, 2) : 0;
        in.range[i] = between(10, 60), in.fov[i] = between(90, 360), in.loss[i] = between(0, 1);
        in.id[i] = below(20), in.id2[i] = below(20), in.layers[i] = 1 + below(7);
        in.mask[i] = 1 + below(7), in.mask2[i] = below(8);
        in.left[i] = below(4), in.left2[i] = below(4), in.flag[i] = below(4) == 0;
    }
    PRINT_INPUT(x, "f4"), PRINT_INPUT(y, "f4"), PRINT_INPUT(u, "f4"), PRINT_INPUT(v, "f4");
    PRINT_INPUT(dx, "f4"), PRINT_INPUT(dy, "f4"), PRINT_INPUT(radius, "f4");
    PRINT_INPUT(range, "f4"), PRINT_INPUT(fov, "f4"), PRINT_INPUT(loss, "f4");
    PRINT_INPUT(id, "u4"), PRINT_INPUT(id2, "u4"), PRINT_INPUT(layers, "u4");
    PRINT_INPUT(mask, "u4"), PRINT_INPUT(mask2, "u4"), PRINT_INPUT(left, "u4");
    PRINT_INPUT(left2, "u4"), PRINT_INPUT(flag, "u1");
}

static segcast_segments walls(size_t first, size_t length) {
    return (segcast_segments){.count = length,
                              .ax = in.u + first,
                              .ay = in.v + first,
                              .bx = in.u + first,
                              .by = in.y + first,
                              .id = in.id2 + first,
                              .layers = in.layers + first,
                              .radius = in.radius + first,
                              .one_sided = in.flag + first,
                              .move_x = in.dy + first,
                              .move_y = in.dx + first};
}

static void cast(const segcast_scene *scene) {
    const segcast_segments extra = walls(100, 5);
    const segcast_query_options options = {.extra = &extra, .with_motion = 1, .skip_start = 1};
    const segcast_rays rays = {.count = N,
                               .x = in.x,
                               .y = in.y,
                               .dx = in.dx,
                               .dy = in.dy,
                               .mask = in.mask,
                               .ignore = in.id,
                               .ignore2 = in.id2,
                               .radius = in.radius};
    require(segcast_closest(scene, &rays, &hits, &options));
    print_contacts("closest", "t", N);
    print_pair("closest", "safe", 5, N);
    require(segcast_blocked(scene, &rays, bytes, &options));
    print("blocked", "out", "u1", bytes, N);
    segcast_contacts contacts = {
        .capacity = ROOM, .offsets = offsets, .ray = word[2], .hits = hits};
    contacts.hits.safe_x = contacts.hits.safe_y = NULL;
    require(segcast_all(
        scene, &rays, &contacts, &count,
        &(segcast_query_options){
            .max_per_ray = 3, .one_per_collidable = 1, .skip_end = 1, .skip_leaving = 1}));
    print_contacts("all", "t", count);
    print("all", "ray", "u4", word[2], count);
    print_offsets("all");
}

static void fly(const segcast_scene *scene) {
    const segcast_bullets bullets = {.count = N,
                                     .x = in.x,
                                     .y = in.y,
                                     .dx = in.dx,
                                     .dy = in.dy,
                                     .mask = in.mask,
                                     .ignore = in.id,
                                     .ignore2 = in.id2,
                                     .radius = in.radius,
                                     .bounce_mask = in.layers,
                                     .loss = in.loss,
                                     .bounces_left = in.left,
                                     .pierce_mask = in.mask2,
                                     .pierces_left = in.left2};
    static float delta[2][ROOM];
    const segcast_flight flight = {.x = real[7],
                                   .y = real[8],
                                   .dx = real[9],
                                   .dy = real[10],
                                   .bounces_left = word[3],
                                   .bounces = word[4],
                                   .flags = word[5],
                                   .pierces_left = word[6],
                                   .ignore2 = word[7]};
    const segcast_impacts impacts = {
        .capacity = ROOM, .bullet = word[2], .hits = hits, .dx = delta[0], .dy = delta[1]};
    require(segcast_fly(scene, &bullets, &flight, &impacts, &count,
                        &(segcast_query_options){.max_legs = 2, .skip_leaving = 1}));
    print_pair("fly", "positions", 7, N);
    print_pair("fly", "deltas", 9, N);
    const char *const names[] = {"bounces_left", "bounces", "flags", "pierces_left", "ignore2"};
    for (size_t i = 0; i < 5; i++) {
        print("fly", names[i], "u4", word[3 + i], N);
    }
    print_contacts("impacts", "t", count);
    print_pair("impacts", "safe", 5, count);
    print("impacts", "bullet", "u4", word[2], count);
    for (size_t i = 0; i < count; i++) {
        real[7][i] = delta[0][i], real[8][i] = delta[1][i];
    }
    print_pair("impacts", "delta", 7, count);
}

static void look(const segcast_scene *scene) {
    const segcast_targeting targeting = {
        .radius = in.radius, .layers = in.layers, .mask = in.mask2};
    const segcast_agents agents = {.count = N,
                                   .x = in.x,
                                   .y = in.y,
                                   .range = in.range,
                                   .facing_x = in.dx,
                                   .facing_y = in.dy,
                                   .fov = in.fov,
                                   .id = in.id,
                                   .mask = in.mask,
                                   .targeting = &targeting};
    require(
        segcast_sight_matrix(scene, &agents, NULL, bits, &(segcast_query_options){.skip_self = 1}));
    print("sight", "out", "u8", bits, N * N / 64);

    const segcast_polygons polygons = {.capacity = ROOM,
                                       .offsets = offsets,
                                       .x = real[0],
                                       .y = real[1],
                                       .segment = word[0],
                                       .tolerance = 0.05F};
    require(segcast_view(scene, &agents, &polygons, &count, NULL));
    print_pair("view", "point", 0, count);
    print("view", "segment", "u4", word[0], count);
    print_offsets("view");

    const segcast_scans scans = {
        .hits = hits, .distance = real[7], .end_x = real[8], .end_y = real[9]};
    require(segcast_scan(scene, &agents, &(segcast_beams){.count = BEAMS}, &scans, NULL));
    count = (size_t)N * BEAMS;
    print_contacts("scan", "t", count);
    print_pair("scan", "safe", 5, count);
    print_pair("scan", "end", 8, count);
    print("scan", "distance", "f4", real[7], count);

    segcast_agents few = agents;
    few.count = 5;
    const segcast_tiles cells = {.width = SIDE,
                                 .height = N / SIDE,
                                 .solid = in.flag,
                                 .origin_x = 1,
                                 .origin_y = 2,
                                 .tile_width = 6.1F,
                                 .tile_height = 12.3F};
    require(segcast_fog(scene, &few, &cells, bits, NULL));
    print("fog", "out", "u8", bits, N / 64);
}

static void probe(const segcast_scene *scene) {
    const segcast_probes probes = {.count = N,
                                   .x = in.x,
                                   .y = in.y,
                                   .radius = in.loss,
                                   .mask = in.mask,
                                   .ignore = in.id,
                                   .ignore2 = in.id2};
    const segcast_neighbors neighbors = {.segment = word[0],
                                         .id = word[1],
                                         .distance = real[0],
                                         .depth = real[5],
                                         .x = real[1],
                                         .y = real[2],
                                         .nx = real[3],
                                         .ny = real[4]};
    require(segcast_nearest(scene, &probes, &neighbors, NULL));
    print_contacts("nearest", "distance", N);
    print("nearest", "depth", "f4", real[5], N);
    const segcast_overlap_list list = {
        .capacity = ROOM, .offsets = offsets, .probe = word[2], .neighbors = neighbors};
    require(segcast_overlaps(scene, &probes, &list, &count, NULL));
    print_contacts("overlaps", "distance", count);
    print("overlaps", "depth", "f4", real[5], count);
    print("overlaps", "probe", "u4", word[2], count);
    print_offsets("overlaps");
    require(segcast_inside(scene, &probes, bytes, NULL));
    print("inside", "out", "u1", bytes, N);
}

int main(void) {
    make_input();
    const segcast_segments still = walls(0, WALLS - 20), moving = walls(WALLS - 20, 10),
                           chunk = walls(WALLS - 10, 10);
    segcast_scene *scene = NULL;
    uint32_t handle = 0;
    require(segcast_scene_create(&still, NULL, &scene));
    require(segcast_scene_set_moving(scene, &moving, NULL));
    require(segcast_scene_add_chunk(scene, &chunk, &handle, NULL));
    cast(scene);
    fly(scene);
    look(scene);
    probe(scene);
    segcast_scene_destroy(scene);
    return 0;
}
