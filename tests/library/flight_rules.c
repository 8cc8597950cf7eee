/* segcast_fly against the plain reference. Rounding moves a bullet by a few float steps at each
 * bounce, so the reference flies it from several starts close by. Where those all meet the same
 * walls, the library must too, and must end within their spread. */
#include "support/generate.h"
#include "support/plain_flight.h"

enum { WALLS = 14, BULLETS = 100 };

typedef struct tally {
    size_t flown, compared, bounces, pierces, stops, rests, rides, movers;
} tally;

static world make_arena(bool motion) {
    world made = world_with_room(WALLS, 0);
    add_box(&made, -9, -9, 9, 9);
    while (made.wall_count < WALLS) {
        const double x = random_real(-8, 8), y = random_real(-8, 8);
        const bool circle = one_in(3);
        wall *added = add_wall_from(&made, x, y, circle ? 0 : random_real(1, 8));
        added->radius = circle || one_in(3) ? (float)random_real(0.3, 1.2) : 0;
        added->one_sided = !circle && one_in(4);
        added->layers = 1 + (uint32_t)random_below(3);
        added->id = one_in(4) ? SEGCAST_NONE : 20 + (uint32_t)random_below(5);
        if (motion && one_in(2)) {
            added->move_x = (float)random_real(-3, 3);
            added->move_y = (float)random_real(-3, 3);
        }
    }
    return made;
}

static bullet *make_bullets(void) {
    world paths = world_with_room(0, BULLETS);
    while (paths.ray_count < BULLETS) {
        const double x = random_real(-8, 8), y = random_real(-8, 8);
        ray *path = add_ray_from(&paths, x, y, random_real(0, 16));
        path->radius = one_in(2) ? (float)random_real(0.1, 0.6) : 0;
        path->mask = one_in(4) ? 1 : SEGCAST_ALL_LAYERS;
        path->ignore2 = one_in(4) ? 20 : SEGCAST_NONE;
    }
    return bullets_along_rays(&paths, true);
}

static bool same_story(const plain_frame *one, const plain_frame *other) {
    return !other->unfinished && one->flags == other->flags && one->rested == other->rested &&
           one->carried == other->carried && one->impact_count == other->impact_count &&
           memcmp(one->segment, other->segment, sizeof one->segment) == 0;
}

static double distance_between(const plain_frame *one, double x, double y, double dx, double dy) {
    return fabs(one->x - x) + fabs(one->y - y) + fabs(one->dx - dx) + fabs(one->dy - dy);
}

/* Negative if the starts disagree. */
static double spread_of(const world *subject, const bullet *shot, const plain_frame *wanted) {
    double spread = 0;
    for (int i = 0; i < 4; i++) {
        const plain_frame other =
            fly_plainly(subject, shot, i & 1 ? 2e-4 : -2e-4, i & 2 ? 2e-4 : -2e-4);
        if (wanted->unfinished || !same_story(wanted, &other)) {
            return -1;
        }
        spread = fmax(spread, distance_between(wanted, other.x, other.y, other.dx, other.dy));
    }
    return spread;
}

static bool agrees(const plain_frame *wanted, double spread, const frame *got) {
    const bullet *after = got->bullets;
    bool same =
        distance_between(wanted, after->x, after->y, after->dx, after->dy) <= spread + 5e-4 &&
        after->flags == wanted->flags && after->bounces == wanted->bounces &&
        after->bounces_left == wanted->bounces_left && after->ignore2 == wanted->ignore2 &&
        after->pierces_left == wanted->pierces_left && got->impact_count == wanted->impact_count;
    for (size_t i = 0; same && i < got->impact_count; i++) {
        const double speed = fmin(1, hypotf(got->arrivals[i].dx, got->arrivals[i].dy));
        same = got->contacts[i].segment == wanted->segment[i] &&
               fabs(got->contacts[i].t - wanted->t[i]) * speed <= spread + 5e-4;
    }
    return same;
}

static void fail_on_bullet(const world *subject, const bullet *shot, const plain_frame *wanted,
                           const frame *got) {
    print_bullet("before", shot);
    print_bullet("after", got->bullets);
    for (size_t i = 0; i < got->impact_count; i++) {
        print_contact("got", &got->contacts[i]);
    }
    for (size_t i = 0; i < wanted->impact_count; i++) {
        print_error("wanted at t %.9g, ", wanted->t[i]);
        print_wall(subject, wanted->segment[i]);
    }
    fail_msg("wanted: at %.9g %.9g, delta %.9g %.9g, flags %u", wanted->x, wanted->y, wanted->dx,
             wanted->dy, wanted->flags);
}

static void check_bullet(const caster *asker, const world *subject, const bullet *shot,
                         tally *seen) {
    const plain_frame wanted = fly_plainly(subject, shot, 0, 0);
    const double spread = spread_of(subject, shot, &wanted);
    seen->flown++;
    if (spread < 0) {
        return;
    }
    const frame got = fly_frame(asker, shot, 1);
    if (!agrees(&wanted, spread, &got)) {
        fail_on_bullet(subject, shot, &wanted, &got);
    }
    seen->compared++;
    seen->bounces += wanted.bounces;
    seen->pierces += wanted.impact_count - wanted.bounces - (wanted.flags != 0);
    seen->stops += wanted.flags == SEGCAST_BULLET_STOPPED;
    seen->rests += wanted.rested;
    seen->rides += wanted.carried;
    seen->movers += wanted.impact_count > 1 && subject->walls[wanted.segment[1]].move_x != 0;
}

static void every_rule_holds_in_random_arenas(void **state) {
    (void)state;
    tally seen = {0};
    for (size_t round = 0, mark = memory_mark(); round < 12 + scaled(20); round++) {
        const world subject = make_arena(round % 2);
        const caster asker = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL);
        const bullet *shots = make_bullets();
        for (size_t i = 0; i < BULLETS; i++) {
            check_bullet(&asker, &subject, &shots[i], &seen);
        }
        release_to(mark);
    }
    assert_true(seen.compared > seen.flown * 9 / 10 && seen.bounces > seen.flown / 2);
    assert_true(seen.pierces > 20 && seen.stops > 20);
    assert_true(seen.rests > 3 && seen.rides > 0 && seen.movers > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_rule_holds_in_random_arenas)};
    return RUN_TESTS(tests);
}
