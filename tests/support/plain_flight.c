#include "support/plain_flight.h"

static const double thinness = 1e-7; /* the reach of a thin contact */

typedef struct pair {
    double x, y;
} pair;

typedef struct course {
    const world *subject;
    const bullet *shot;
    plain_frame now;
    double time;
    const wall *last; /* that it bounced off */
    pair last_normal, push;
    uint32_t passed, started_in; /* a bit for each wall, since the last bounce */
} course;

static double dot(pair a, pair b) {
    return a.x * b.x + a.y * b.y;
}

static pair relative_delta(const course *way, const wall *target) {
    return (pair){way->now.dx - target->move_x, way->now.dy - target->move_y};
}

static pair front_of(const wall *target) {
    return (pair){(double)target->by - target->ay, (double)target->ax - target->bx};
}

/* To the bullet at a later time, from the nearest point of the wall's axis then. */
static pair offset_at(const course *way, const wall *target, double time) {
    const pair axis = {(double)target->bx - target->ax, (double)target->by - target->ay};
    const pair from_a = {
        way->now.x + (time - way->time) * way->now.dx - (target->ax + time * target->move_x),
        way->now.y + (time - way->time) * way->now.dy - (target->ay + time * target->move_y)};
    double share = dot(axis, axis) > 0 ? dot(from_a, axis) / dot(axis, axis) : 0;
    share = share < 0 ? 0 : share;
    share = share > 1 ? 1 : share;
    return (pair){from_a.x - share * axis.x, from_a.y - share * axis.y};
}

static double gap_at(const course *way, const wall *target, double time) {
    const pair offset = offset_at(way, target, time);
    return sqrt(dot(offset, offset)) - way->shot->radius - target->radius - thinness;
}

/* The gap is convex in time. Returns 2 if it never closes. */
static double first_touch(const course *way, const wall *target) {
    double low = way->time, high = 1;
    const pair delta = relative_delta(way, target);
    if (gap_at(way, target, low) > sqrt(dot(delta, delta))) {
        return 2;
    }
    while (high - low > 1e-10 && gap_at(way, target, high) > 0) {
        double one = low + (high - low) / 3, other = high - (high - low) / 3;
        bool falling = gap_at(way, target, one) > gap_at(way, target, other);
        low = falling ? one : low;
        high = falling ? high : other;
    }
    if (gap_at(way, target, way->time) <= 0 || gap_at(way, target, high) > 0) {
        return gap_at(way, target, way->time) <= 0 ? way->time : 2;
    }
    for (low = way->time; high - low > 1e-12;) {
        double middle = (low + high) / 2;
        *(gap_at(way, target, middle) > 0 ? &low : &high) = middle;
    }
    return low;
}

static bool is_pierceable(const course *way, const wall *target) {
    return (target->layers & way->shot->pierce_mask) != 0;
}

static uint32_t bit_of(const course *way, const wall *target) {
    return 1U << (target - way->subject->walls);
}

static bool is_kin(const wall *one, const wall *other) {
    return one->id == other->id && one->move_x == other->move_x && one->move_y == other->move_y &&
           (one->id != SEGCAST_NONE ||
            (one->radius == 0 && other->radius == 0 && (one->layers & other->layers)));
}

/* Whether the bullet is still in this wall, or in one that belongs with it. */
static bool is_within(const course *way, const wall *target) {
    const wall *walls = way->subject->walls;
    for (const wall *each = walls; each < walls + way->subject->wall_count; each++) {
        if (((way->passed | way->started_in) & bit_of(way, each)) &&
            (each->layers & way->shot->mask) && is_pierceable(way, each) &&
            (each == target || (is_kin(each, target) && gap_at(way, each, way->time) < 0))) {
            return true;
        }
    }
    return false;
}

static void begin_leg(course *way) {
    way->passed = way->started_in = 0;
    for (size_t i = 0; i < way->subject->wall_count; i++) {
        way->started_in |= (uint32_t)(gap_at(way, &way->subject->walls[i], way->time) < 0) << i;
    }
}

static double contact_time(const course *way, const wall *target) {
    const bullet *shot = way->shot;
    const ray filters = {.mask = shot->mask, .ignore = shot->ignore, .ignore2 = shot->ignore2};
    if (target == way->last || !passes_filters(&filters, target) ||
        (way->passed & bit_of(way, target))) {
        return 2;
    }
    const double time = first_touch(way, target);
    const pair offset = offset_at(way, target, time), delta = relative_delta(way, target);
    const bool leaves = dot(offset, delta) >= 0;
    const bool faces = dot(delta, front_of(target)) < 0 && dot(offset, front_of(target)) >= 0;
    return leaves || (target->one_sided && !faces) ? 2 : time;
}

static bool moves(const wall *target) {
    return target->move_x != 0 || target->move_y != 0;
}

static void slide_into_corner(course *way, const wall *target) {
    const pair delta = {way->now.dx, way->now.dy};
    const double gap = gap_at(way, way->last, way->time);
    /* The library takes a gap of a few float steps for none. */
    way->now.unfinished |= moves(target) || moves(way->last) || (gap >= 1e-6 && gap < 1e-4);
    if (dot(delta, way->push) < 0 || (gap < 1e-6 && dot(delta, way->last_normal) < 0)) {
        way->now.dx = way->now.dy = 0;
        way->now.rested = true;
    }
}

static void bounce(course *way, const wall *target) {
    const pair offset = offset_at(way, target, way->time);
    const double length = sqrt(dot(offset, offset));
    const pair normal = {offset.x / length, offset.y / length};
    const double into = dot(relative_delta(way, target), normal);
    way->now.dx -= (2 - (double)way->shot->loss) * into * normal.x;
    way->now.dy -= (2 - (double)way->shot->loss) * into * normal.y;
    if (way->shot->loss == 1 && way->last) {
        slide_into_corner(way, target);
    }
    way->last = target;
    way->last_normal = normal;
    way->now.ignore2 = way->shot->pierce_mask ? SEGCAST_NONE : way->now.ignore2;
    begin_leg(way);
    way->now.bounces++;
    way->now.bounces_left -= way->now.bounces_left != SEGCAST_UNLIMITED;
}

static void go_until(course *way, double time) {
    way->now.x += (time - way->time) * way->now.dx;
    way->now.y += (time - way->time) * way->now.dy;
    way->time = time;
}

/* The time of the next contact, or 2. */
static double next_contact(const course *way, const wall **target) {
    double first = 2;
    const wall *walls = way->subject->walls;
    for (const wall *each = walls; each < walls + way->subject->wall_count; each++) {
        const double time = contact_time(way, each);
        *target = time < first ? each : *target;
        first = fmin(time, first);
    }
    return first;
}

/* It rides with the first thin mover that comes. A ride that meets something is left to other
 * tests. */
static void stop(course *way) {
    const wall *mover = NULL, *other = NULL;
    const double time = way->time;
    way->now.flags = SEGCAST_BULLET_STOPPED;
    way->now.dx = way->now.dy = 0;
    way->last = NULL;
    begin_leg(way);
    for (size_t i = 0; i < way->subject->wall_count; i++) {
        const wall *each = &way->subject->walls[i];
        way->passed |= is_pierceable(way, each) ? way->started_in & 1U << i : 0;
        way->passed |= each->radius > 0 && moves(each) ? 1U << i : 0;
    }
    if (next_contact(way, &mover) <= 1 && mover) {
        way->now.dx = mover->move_x, way->now.dy = mover->move_y;
        way->now.unfinished |= next_contact(way, &other) <= 1;
        way->now.x += (1 - time) * mover->move_x, way->now.y += (1 - time) * mover->move_y;
        way->now.dx = way->now.dy = 0;
        way->now.carried = true;
    }
}

static void pierce(course *way, const wall *target) {
    const wall *walls = way->subject->walls;
    for (const wall *each = walls; each < walls + way->subject->wall_count; each++) {
        const bool same = each == target || (each->id == target->id && each->id != SEGCAST_NONE);
        way->passed |= same && is_pierceable(way, each) ? bit_of(way, each) : 0;
    }
    way->now.pierces_left -= way->now.pierces_left != SEGCAST_UNLIMITED;
    way->now.ignore2 = target->id == SEGCAST_NONE ? way->now.ignore2 : target->id;
}

static void respond(course *way, const wall *target) {
    plain_frame *now = &way->now;
    if (is_pierceable(way, target) && is_within(way, target)) {
        way->passed |= bit_of(way, target);
        return;
    }
    now->segment[now->impact_count] = (uint32_t)(target - way->subject->walls);
    now->t[now->impact_count++] = way->time;
    if (is_pierceable(way, target) && now->pierces_left > 0) {
        pierce(way, target);
    } else if (is_pierceable(way, target) || !(target->layers & way->shot->bounce_mask) ||
               now->bounces_left == 0) {
        stop(way);
    } else {
        bounce(way, target);
    }
}

plain_frame fly_plainly(const world *subject, const bullet *shot, double shift_x, double shift_y) {
    course way = {subject, shot, .push = {shot->dx, shot->dy}};
    way.now = (plain_frame){shot->x + shift_x,
                            shot->y + shift_y,
                            shot->dx,
                            shot->dy,
                            .bounces_left = shot->bounces_left,
                            .pierces_left = shot->pierces_left,
                            .ignore2 = shot->ignore2};
    begin_leg(&way);
    while (way.now.flags == 0 && !way.now.unfinished) {
        const wall *target = NULL;
        go_until(&way, fmin(next_contact(&way, &target), 1));
        if (!target) {
            break;
        }
        respond(&way, target);
        way.now.unfinished |= way.now.impact_count == PLAIN_IMPACTS || way.now.bounces > 5;
    }
    return way.now;
}
