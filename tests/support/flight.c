#include "support/flight.h"

#include "support/random.h"

#define EACH_FLIGHT_COLUMN(DO)                                                                     \
    DO(x)                                                                                          \
    DO(y)                                                                                          \
    DO(dx) DO(dy) DO(bounces_left) DO(bounces) DO(flags) DO(pierces_left) DO(ignore2) DO(z) DO(dz)
#define EACH_BULLET_COLUMN(DO)                                                                     \
    DO(x, NULL)                                                                                    \
    DO(y, NULL)                                                                                    \
    DO(dx, NULL)                                                                                   \
    DO(dy, NULL)                                                                                   \
    DO(radius, &all_zeros)                                                                         \
    DO(loss, &all_zeros)                                                                           \
    DO(mask, &all_ones)                                                                            \
    DO(ignore, &all_ones)                                                                          \
    DO(ignore2, &all_ones)                                                                         \
    DO(bounce_mask, &all_ones)                                                                     \
    DO(bounces_left, &all_ones)                                                                    \
    DO(pierce_mask, &all_zeros)                                                                    \
    DO(pierces_left, &all_ones)

bullet make_bullet(double x, double y, double dx, double dy) {
    bullet made = {.x = (float)x, .y = (float)y, .dx = (float)dx, .dy = (float)dy};
    made.mask = made.bounce_mask = SEGCAST_ALL_LAYERS;
    made.ignore = made.ignore2 = SEGCAST_NONE;
    made.bounces_left = made.pierces_left = SEGCAST_UNLIMITED;
    return made;
}

bullet with_z(bullet flat, double z, double dz) {
    flat.z = (float)z, flat.dz = (float)dz, flat.has_z = true;
    return flat;
}

bullet *bullets_along_rays(const world *subject, bool varied) {
    bullet *bullets = temporary(subject->ray_count + 1, sizeof *bullets);
    for (size_t i = 0; i < subject->ray_count; i++) {
        const ray *path = &subject->rays[i];
        bullet *made = &bullets[i];
        *made = make_bullet(path->x, path->y, path->end_x - path->x, path->end_y - path->y);
        *made = path->has_z ? with_z(*made, path->z, path->end_z - path->z) : *made;
        made->radius = path->radius;
        made->mask = path->mask;
        made->ignore = path->ignore;
        made->ignore2 = path->ignore2;
        if (varied) {
            made->loss = (float)(one_in(2) ? random_int(0, 1) : random_real(0, 1));
            made->bounce_mask = one_in(3) ? random_word() & 3 : SEGCAST_ALL_LAYERS;
            made->bounces_left = one_in(3) ? (uint32_t)random_int(0, 3) : SEGCAST_UNLIMITED;
            made->pierce_mask = one_in(4) ? random_word() & 3 : 0;
            made->pierces_left = one_in(2) ? (uint32_t)random_int(0, 3) : SEGCAST_UNLIMITED;
        }
    }
    return bullets;
}

#define POINT_INTO_BULLETS(name)                                                                   \
    columns.name = &bullets->name;                                                                 \
    columns.stride.name = sizeof *bullets;
#define POINT_INPUT(name, usual) POINT_INTO_BULLETS(name)

segcast_bullets bullet_columns(const bullet *bullets, size_t count) {
    segcast_bullets columns = {.count = count};
    EACH_BULLET_COLUMN(POINT_INPUT)
    if (count > 0 && bullets->has_z) {
        POINT_INTO_BULLETS(z)
        POINT_INTO_BULLETS(dz)
    }
    return columns;
}

segcast_flight flight_columns(bullet *bullets) {
    segcast_flight columns = {0};
    EACH_FLIGHT_COLUMN(POINT_INTO_BULLETS)
    return columns;
}

static bool is_bad_bullet(const bullet *subject) {
    const ray path = {.x = subject->x,
                      .y = subject->y,
                      .end_x = subject->x + subject->dx,
                      .end_y = subject->y + subject->dy,
                      .radius = subject->radius,
                      .z = subject->z,
                      .end_z = subject->z + subject->dz};
    return is_bad_ray(&path) || !(subject->loss >= 0 && subject->loss <= 1);
}

/* Returns the status that these bullets should give, having checked their flags against it. */
static segcast_status check_bad_bullets(const bullet *before, const frame *after, size_t reported) {
    segcast_status status = SEGCAST_OK;
    for (size_t i = 0; i < after->bullet_count; i++) {
        bool bad = is_bad_bullet(&before[i]);
        assert_int_equal(bad, (after->bullets[i].flags & SEGCAST_BULLET_INVALID) != 0);
        if (bad && status == SEGCAST_OK) {
            assert_int_equal(reported, i);
            status = SEGCAST_BAD_RAY;
        }
    }
    return status;
}

static segcast_impacts lay_impacts(const frame *to, column_layout layout) {
    segcast_impacts impacts = {.capacity = to->impact_count};
    impacts.hits = lay_hits(to->impact_count, COLUMNS_EVERY, layout);
    LAY_OUTPUT(impacts, bullet, to->arrivals, to->impact_count, layout);
    LAY_OUTPUT(impacts, dx, to->arrivals, to->impact_count, layout);
    LAY_OUTPUT(impacts, dy, to->arrivals, to->impact_count, layout);
    LAY_OUTPUT(impacts, dz, to->arrivals, to->impact_count, layout);
    return impacts;
}

static void gather_impacts(frame *to, const segcast_impacts *impacts) {
    to->contacts = gather_hits(&impacts->hits, to->impact_count);
    GATHER(*impacts, bullet, to->arrivals, to->impact_count);
    GATHER(*impacts, dx, to->arrivals, to->impact_count);
    GATHER(*impacts, dy, to->arrivals, to->impact_count);
    GATHER(*impacts, dz, to->arrivals, to->impact_count);
}

frame fly_frame(const caster *asker, const bullet *bullets, size_t count) {
    frame made = {.bullets = temporary_copy(bullets, count, sizeof *bullets),
                  .bullet_count = count};
    segcast_bullets in = {.count = count};
    segcast_flight out = {0};
#define LAY_IN(name, usual) LAY_INPUT(in, name, bullets, asker->layout, usual);
#define LAY_OUT(name) LAY_OUTPUT(out, name, bullets, count, asker->layout);
    EACH_BULLET_COLUMN(LAY_IN)
    if (count > 0 && bullets->has_z) {
        LAY_IN(z, NULL)
        LAY_IN(dz, NULL)
    }
    EACH_FLIGHT_COLUMN(LAY_OUT)

    size_t bad_index = SIZE_MAX, written = SIZE_MAX;
    segcast_query_options options = asker->options;
    options.bad_index = &bad_index;
    segcast_impacts impacts = {0};
    segcast_status status =
        segcast_fly(asker->scene, &in, &out, &impacts, &made.impact_count, &options);
    assert_int_equal(status == SEGCAST_NO_ROOM, made.impact_count != 0);

    made.arrivals = temporary(made.impact_count + 1, sizeof *made.arrivals);
    impacts = lay_impacts(&made, asker->layout);
    status = segcast_fly(asker->scene, &in, &out, &impacts, &written, &options);
    assert_int_equal(written, made.impact_count);
    gather_impacts(&made, &impacts);
#define GATHER_OUT(name) GATHER(out, name, made.bullets, count);
    EACH_FLIGHT_COLUMN(GATHER_OUT)
    EXPECT_STATUS(status, check_bad_bullets(bullets, &made, bad_index));
    return made;
}

void print_bullet(const char *label, const bullet *subject) {
    print_error("%s: at %.9g %.9g, delta %.9g %.9g, radius %.9g, loss %.9g, %u bounces, flags %u\n",
                label, subject->x, subject->y, subject->dx, subject->dy, subject->radius,
                subject->loss, subject->bounces, subject->flags);
    if (subject->has_z) {
        print_error("    z %.9g, dz %.9g\n", subject->z, subject->dz);
    }
}

static bool same_bytes(const void *first, const void *second, size_t size) {
    return memcmp(first, second, size) == 0;
}

static void print_impacts(const char *label, const frame *of, size_t owner) {
    for (size_t i = 0; i < of->impact_count; i++) {
        if (of->arrivals[i].bullet == owner) {
            print_contact(label, &of->contacts[i]);
        }
    }
}

void expect_same_frame(const caster *asker, const frame *got, const frame *wanted) {
    for (size_t i = 0; i < wanted->bullet_count; i++) {
        if (!same_bytes(&got->bullets[i], &wanted->bullets[i], sizeof(bullet))) {
            print_caster(asker);
            print_bullet("got", &got->bullets[i]);
            print_bullet("wanted", &wanted->bullets[i]);
            print_impacts("got", got, i);
            print_impacts("wanted", wanted, i);
            fail_msg("bullet %u differs", (unsigned)i);
        }
    }
    assert_int_equal(got->impact_count, wanted->impact_count);
    for (size_t i = 0; i < got->impact_count; i++) {
        if (!same_contact(&got->contacts[i], &wanted->contacts[i], COLUMNS_EVERY)) {
            print_caster(asker);
            print_contact("got", &got->contacts[i]);
            print_contact("wanted", &wanted->contacts[i]);
            fail_msg("an impact of bullet %u differs", wanted->arrivals[i].bullet);
        }
    }
    assert_memory_equal(got->arrivals, wanted->arrivals, got->impact_count * sizeof(arrival));
}

static bool has_motion(const world *subject) {
    bool moves = false;
    for (const wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        moves |= each->move_x != 0 || each->move_y != 0;
    }
    return moves;
}

frame fly_everywhere(const world *subject, const bullet *bullets, size_t count,
                     const segcast_query_options *options) {
    const bool moves = has_motion(subject); /* Static walls would stand still. */
    caster reference =
        make_caster(subject, moves ? HELD_MOVING : HELD_STATIC, LAYOUT_PACKED, options);
    reference.options.backend = SEGCAST_BACKEND_SCALAR;
    frame wanted = fly_frame(&reference, bullets, count);
    size_t mark = memory_mark();
    caster_set set = every_caster(subject, options);
    for (caster *asker = set.each; asker < set.each + set.count; asker++) {
        if (asker->scene && (!moves || asker->held == HELD_MOVING) &&
            (asker->options.backend != SEGCAST_BACKEND_SCALAR || asker->held == HELD_SPLIT)) {
            frame got = fly_frame(asker, bullets, count);
            expect_same_frame(asker, &got, &wanted);
        }
    }
    release_to(mark);
    return wanted;
}

frame fly_one(const world *subject, bullet shot, const segcast_query_options *options) {
    return fly_everywhere(subject, &shot, 1, options);
}

void expect_state(const frame *after, double x, double y, double dx, double dy, uint32_t bounces,
                  uint32_t flags) {
    const bullet *got = after->bullets;
    double error = fabs(got->x - x) + fabs(got->y - y) + fabs(got->dx - dx) + fabs(got->dy - dy);
    if (!(error < 1e-3) || got->bounces != bounces || got->flags != flags) {
        print_bullet("got", got);
        fail_msg("wanted: at %g %g, delta %g %g, %u bounces, flags %u", x, y, dx, dy, bounces,
                 flags);
    }
}

world one_wall(double ax, double ay, double bx, double by) {
    world made = world_with_room(8, 1);
    add_wall(&made, ax, ay, bx, by);
    return made;
}

wall *add_circle(world *to, double x, double y, double radius) {
    wall *added = add_wall(to, x, y, x, y);
    added->radius = (float)radius;
    return added;
}

static float within_range(double value) {
    return (float)fmax(-SEGCAST_MAX_COORDINATE, fmin(value, SEGCAST_MAX_COORDINATE));
}

void add_motion(world *to) {
    for (wall *each = to->walls; each < to->walls + to->wall_count; each++) {
        const ray *like = &to->rays[random_below(to->ray_count)];
        double share = one_in(2) ? 0 : ldexp(1, -random_int(0, 4));
        each->move_x = within_range(share * ((double)like->end_x - like->x));
        each->move_y = within_range(share * ((double)like->end_y - like->y));
    }
}

void advance_walls(world *subject) {
    for (wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        each->ax += each->move_x, each->bx += each->move_x;
        each->ay += each->move_y, each->by += each->move_y;
    }
}

void advance_to_and_fro(world *subject, size_t step, size_t stroke) {
    advance_walls(subject);
    for (wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        each->move_x *= (step + 1) % stroke ? 1 : -1;
        each->move_y *= (step + 1) % stroke ? 1 : -1;
    }
}
