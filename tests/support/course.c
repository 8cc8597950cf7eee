#include "support/exercises.h"

/* Clusters that shrink toward the origin, which give the index a deep tree. */
static void nest_walls(world *subject) {
    for (size_t i = 0; i < subject->wall_count; i++) {
        world one = {.walls = subject->walls + i, .rays = subject->rays, .wall_count = 1};
        transform_world(&one, ldexp(1, -8 * (int)(i % 4)), 0, 0);
    }
    for (size_t i = 0; i < subject->ray_count; i++) {
        world one = {.walls = subject->walls, .rays = subject->rays + i, .ray_count = 1};
        transform_world(&one, ldexp(1, -8 * (int)(i % 4)), 0, 0);
    }
}

static world world_of_kind(size_t kind, size_t size) {
    if (kind == COURSE_KINDS - 1) {
        return generate_solids(8 + 8 * size, 20 + 54 * size, 8, WITH_FILTERS | WITH_HEIGHTS);
    }
    static const world_kind kinds[] = {WORLD_NEAR, WORLD_LATTICE, WORLD_NEAR, WORLD_WILD};
    static const unsigned features[] = {WITH_EVERYTHING, 0, WITH_THIN_FEATURES, WITH_RADII};
    const size_t walls = kinds[kind] == WORLD_WILD ? 40
                         : kind == 2               ? 8 + 40 * size
                                                   : 30 + 10 * size;
    world subject = generate_world(kinds[kind], walls, 20 + 54 * size, features[kind]);
    if (kind == 0) {
        add_motion(&subject);
        subject.rays[1].radius = 30;
        subject.rays[2].end_x = 1e12F;
    } else if (kind == 2) {
        nest_walls(&subject);
    }
    return subject;
}

/* No arithmetic may touch a signalling NaN, or it would become a quiet one. */
static void make_signalling(float *value) {
    const uint32_t bits = 0x7FA00000;
    memcpy(value, &bits, sizeof bits);
}

static segcast_tiles random_tiles(void) {
    enum { SIDE = 24 };
    uint8_t *solid = temporary(SIDE, SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        solid[i] = one_in(4);
    }
    return (segcast_tiles){
        SIDE, SIDE, solid, .origin_x = -8.3F, .origin_y = -8.1F, .tile_width = 0.7F};
}

static segcast_pairs random_pairs(size_t count, size_t agents) {
    uint32_t *numbers = temporary(2 * count, sizeof *numbers);
    for (size_t i = 0; i < 2 * count; i++) {
        numbers[i] = (uint32_t)random_below(agents);
    }
    return (segcast_pairs){count, numbers, .target = numbers + count};
}

static void add_scene(course *made, const world *subject) {
    const size_t count = subject->wall_count, part = count / 8;
    made->walls = lay_walls(subject, 0, count - 2 * part, LAYOUT_PACKED);
    made->moving = lay_walls(subject, count - 2 * part, part, LAYOUT_PACKED);
    made->flat = lay_walls(subject, count - part, part, LAYOUT_PACKED);
    static const int8_t plain = SEGCAST_PLAIN_WALL;
    if (!made->walls.solid) {
        made->walls.solid = &plain;
        made->walls.stride.solid = SEGCAST_CONSTANT;
    }
    made->scene = temporary_scene(&made->walls);
    uint32_t chunk;
    EXPECT_OK(segcast_scene_set_moving(made->scene, &made->moving, NULL));
    EXPECT_OK(segcast_scene_add_chunk(made->scene, &made->flat, &chunk, NULL));
    made->lines = lay_walls(subject, 0, count / 2, LAYOUT_PACKED);
    made->other_lines = lay_walls(subject, count / 2, count / 2, LAYOUT_PACKED);
    made->points =
        (segcast_points){count / 2, made->other_lines.ax, made->other_lines.ay,
                         .stride = {made->other_lines.stride.ax, made->other_lines.stride.ay}};
}

course make_course(size_t kind, size_t size) {
    world subject = world_of_kind(kind, size);
    course made = {
        .each_ray = subject.rays, .tiles = random_tiles(), .room = 200 * subject.ray_count};
    add_scene(&made, &subject);

    bullet *bullets = bullets_along_rays(&subject, true);
    const world few = with_rays(&subject, 0, 10 + 14 * size);
    crowd agents = crowd_on_rays(&few, false);
    give_views(&agents, 12);
    for (size_t i = 0; i < agents.count; i += 3) {
        agents.agents[i].radius = 0.25F;
    }
    subject.rays[5].x = bullets[5].dx = agents.agents[5].y = NAN;
    subject.rays[6].y = bullets[6].dy = agents.agents[6].x = INFINITY;
    make_signalling(&subject.rays[7].x);
    make_signalling(&subject.rays[8].radius);
    make_signalling(&bullets[7].loss);
    make_signalling(&agents.agents[7].fov);

    made.rays = lay_rays(subject.rays, subject.ray_count, false, LAYOUT_PACKED);
    made.bullets = bullet_columns(bullets, subject.ray_count);
    made.agents = lay_agents(&agents, LAYOUT_PACKED);
    made.pairs = random_pairs(subject.ray_count, agents.count);
    const ray *first = subject.rays;
    made.probes = (segcast_probes){
        subject.ray_count,
        &first->x,
        &first->y,
        &first->radius,
        &first->mask,
        .stride = {sizeof *first, sizeof *first, sizeof *first, .mask = sizeof *first}};
    return made;
}

outcome make_outcome(const course *on) {
    const size_t size = 40 * on->room + 65536;
    return (outcome){temporary(size, 1), .size = size};
}

void clear_outcome(outcome *result) {
    memset(result->bytes, 0, result->used);
    result->used = result->calls = result->refusals = 0;
}

void expect_same_outcome(const outcome *got, const outcome *wanted, const char *name,
                         const char *how) {
    if (wanted->refusals > 0) {
        fail_msg("%s was refused", name);
    }
    assert_in_range(wanted->used, 1, wanted->size);
    assert_int_equal(got->used, wanted->used);
    if (memcmp(got->bytes, wanted->bytes, got->used) != 0) {
        size_t place = 0;
        while (got->bytes[place] == wanted->bytes[place]) {
            place++;
        }
        fail_msg("%s gives other answers %s, from byte %u", name, how, (unsigned)place);
    }
}
