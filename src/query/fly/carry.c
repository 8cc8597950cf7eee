/* Each wall in the bullet's way becomes a fence: a half-plane in which it must end the frame. The
 * bullet rides with the first mover as nearly as the fences allow. That step is cast like any leg,
 * and whatever it meets is one more fence. If the fences leave no room, the weakest gives way. */
#include "query/fly/carry.h"

#include "query/fly/enclosure.h"
#include "query/fly/sieve.h"

enum { MOST_CASTS = 256 };

typedef struct pen {
    const sc_world *world;
    sc_bullet *bullet;
    bool started_again;
    size_t count;
    sc_fence *fences;
} pen;

typedef struct step {
    double x, y;
} step;

static size_t find_fence(const pen *in, uint32_t number) {
    size_t at = 0;
    while (at < in->count && in->fences[at].wall.number != number) {
        at++;
    }
    return at;
}

static bool is_pierceable(const sc_bullet *bullet, const sc_segment *wall) {
    return (wall->layers & bullet->pierce_mask) != 0;
}

/* A bullet that has stopped lodges in a moving body, unless that is the wall of a room. */
static bool lodges_in(const pen *in, const sc_segment *wall) {
    const sc_bullet *bullet = in->bullet;
    return (bullet->flags & SEGCAST_BULLET_STOPPED) && wall->radius > 0 &&
           !(wall->flags & SC_FACE) && sc_is_mover(&bullet->leg, wall) &&
           sc_enclosure_size(in->world, &bullet->leg, wall) == 0;
}

static bool holds(const void *user, size_t slot, const sc_segment *wall) {
    (void)slot;
    const pen *in = user;
    sc_ray leg = in->bullet->leg;
    if (!sc_is_mover(&leg, wall) && sc_is_point(leg.path)) {
        return false;
    }
    const size_t at = find_fence(in, wall->number);
    if (at == in->count) {
        return !(is_pierceable(in->bullet, wall) && sc_touches_start(&leg, wall)) &&
               !lodges_in(in, wall);
    }
    sc_segment core = *wall;
    leg.radius = core.radius = 0;
    return in->fences[at].keeps == SC_KEEPS_BODY ||
           (in->fences[at].keeps == SC_KEEPS_CENTRE && sc_contact_exists(&leg, &core));
}

static step ride_on(const pen *in, const sc_segment *wall) {
    const double left = 1 - (double)in->bullet->leg.span.from;
    return (step){left * wall->move_x, left * wall->move_y};
}

/* Sets each fence's `least`. Returns how far a step can go before it has left all of the walls. */
static double place_fences(pen *in) {
    const sc_ray *leg = &in->bullet->leg;
    double farthest = 0;
    for (sc_fence *each = in->fences; each < in->fences + in->count; each++) {
        const sc_segment *wall = &each->wall;
        const sc_standoff from = each->offset;
        const step ride = ride_on(in, wall);
        const double reach = (double)leg->radius + wall->radius;
        const double distance =
            each->margin + sc_maxd(each->keeps == SC_KEEPS_BODY ? sc_mind(reach, from.distance) : 0,
                                   sc_is_mover(leg, wall) ? 1.5 * sc_skin(wall) : 0);
        each->least = from.nx * ride.x + from.ny * ride.y + (distance - from.distance);
        farthest = sc_maxd(farthest, distance + sc_larger_axis(ride.x, ride.y) +
                                         sc_larger_axis((double)wall->line.bx - wall->line.ax,
                                                        (double)wall->line.by - wall->line.ay));
    }
    return 2 * farthest;
}

static double shortfall(const sc_fence *of, step way) {
    return of->least - (of->offset.nx * way.x + of->offset.ny * way.y);
}

static bool is_allowed(const pen *in, step way) {
    const double tolerance = 0x1p-44 * sc_larger_axis(way.x, way.y);
    for (const sc_fence *each = in->fences; each < in->fences + in->count; each++) {
        if (each->keeps != SC_KEEPS_NOTHING && shortfall(each, way) > tolerance) {
            return false;
        }
    }
    return true;
}

/* The step that is nearest to `wanted` on one fence, or else the corner of two. */
static step step_onto(const sc_fence *one, const sc_fence *other, step wanted) {
    const sc_standoff p = one->offset, q = other->offset;
    const double sine = p.nx * q.ny - p.ny * q.nx, lack = shortfall(one, wanted);
    const step on_one = {wanted.x + lack * p.nx, wanted.y + lack * p.ny};
    const double along = fabs(sine) < 0x1p-40 ? 0 : shortfall(other, on_one) / sine;
    return (step){on_one.x - along * p.ny, on_one.y + along * p.nx};
}

/* A quadratic program in two unknowns, small enough to try every corner. */
static bool choose_step(pen *in, step *best) {
    const sc_fence *carrier = in->fences, *const end = in->fences + in->count;
    while (carrier < end &&
           (carrier->keeps == SC_KEEPS_NOTHING || !sc_is_mover(&in->bullet->leg, &carrier->wall))) {
        carrier++;
    }
    const step wanted = carrier < end ? ride_on(in, &carrier->wall) : (step){0, 0};
    const double farthest = place_fences(in), limit = farthest * farthest;
    double nearest = limit;
    *best = wanted;
    if (carrier == end || is_allowed(in, wanted)) {
        return true;
    }
    for (const sc_fence *one = in->fences; one < end; one++) {
        for (const sc_fence *other = one; other < end; other++) {
            const step way = step_onto(one, other, wanted);
            const double x = way.x - wanted.x, y = way.y - wanted.y;
            if (x * x + y * y < nearest && is_allowed(in, way)) {
                nearest = x * x + y * y;
                *best = way;
            }
        }
    }
    return nearest < limit;
}

enum { FACE = 1, STILL = 2, HOLDS = 4, HOLDS_CENTRE = 8 };

/* Whether the bullet is in the solid that a face bounds. */
static bool is_behind_face(const sc_fence *of) {
    const sc_line line = of->wall.line;
    const double frontward =
        of->offset.nx * ((double)line.by - line.ay) - of->offset.ny * ((double)line.bx - line.ax);
    return (of->wall.flags & (frontward < 0 ? SC_SOLID_BEHIND : SC_SOLID_IN_FRONT)) != 0;
}

/* The order in which fences give way. What can be pierced goes first, and the body overlaps every
 * wall before its centre passes any. */
static int rank_of(const pen *in, const sc_fence *of) {
    const sc_bullet *bullet = in->bullet;
    const sc_segment *wall = &of->wall;
    if (is_pierceable(bullet, wall) && bullet->pierces_left > 0) {
        return 0;
    }
    const bool is_soft = of->keeps == SC_KEEPS_BODY && sc_may_leave(&bullet->leg, wall);
    return (is_soft ? HOLDS : HOLDS_CENTRE) + (sc_is_mover(&bullet->leg, wall) ? 0 : STILL) +
           (wall->flags & SC_FACE ? FACE : 0);
}

static double room_of(const pen *in, const sc_fence *of) {
    return is_behind_face(of) ? 0 : sc_enclosure_size(in->world, &in->bullet->leg, &of->wall);
}

/* With `by_room`, the wall of the smallest room goes first, and before it one that closes none. */
static sc_fence *find_weakest(pen *in, bool by_room) {
    sc_fence *weakest = NULL;
    double smallest = 0;
    for (sc_fence *each = in->fences; each < in->fences + in->count; each++) {
        if (each->keeps != SC_KEEPS_NOTHING) {
            const double room = by_room ? room_of(in, each) : 0;
            if (!weakest || room < smallest ||
                (room == smallest && rank_of(in, each) < rank_of(in, weakest))) {
                weakest = each;
                smallest = room;
            }
        }
    }
    return weakest;
}

static void crush(sc_bullet *bullet) {
    sc_bullet_halt(bullet, (bullet->flags & SEGCAST_BULLET_STOPPED) | SEGCAST_BULLET_CRUSHED);
}

/* Whether the centre has no room, though the walls move together: it has flown into a crack that
 * is narrower than their skins. */
static bool is_in_crack(pen *in) {
    const sc_fence *weakest = find_weakest(in, false);
    bool together = true;
    for (const sc_fence *each = in->fences; each < in->fences + in->count; each++) {
        together &=
            each->keeps == SC_KEEPS_NOTHING || sc_move_together(&each->wall, &weakest->wall);
    }
    return together && rank_of(in, weakest) >= HOLDS_CENTRE;
}

/* There was room where the frame began, so the bullet rides from there. */
static void start_again(pen *in) {
    sc_bullet *bullet = in->bullet;
    bullet->leg.path.ax = bullet->start_x;
    bullet->leg.path.ay = bullet->start_y;
    bullet->leg.rise = (sc_rise){bullet->start_z, bullet->start_z};
    bullet->leg.span.from = 0;
    in->count = 0;
    in->started_again = true;
}

/* Only the wall of a room that moves can take a bullet through a still wall. */
static void give_way(pen *in) {
    sc_fence *weakest = find_weakest(in, false);
    const int rank = rank_of(in, weakest);
    if (rank >= HOLDS_CENTRE && room_of(in, weakest) > 0) {
        weakest = find_weakest(in, true);
    }
    const bool overlaps = rank >= HOLDS && rank < HOLDS_CENTRE;
    for (sc_fence *each = in->fences; each < in->fences + in->count; each++) {
        if (rank > 0 && each->keeps != SC_KEEPS_NOTHING &&
            !sc_move_together(&each->wall, &weakest->wall)) {
            crush(in->bullet);
        }
        each->keeps = !overlaps && each->keeps == SC_KEEPS_CENTRE ? SC_KEEPS_BODY : each->keeps;
        each->margin = 0;
    }
    weakest->keeps = overlaps ? SC_KEEPS_CENTRE : SC_KEEPS_NOTHING;
}

/* Returns false if there is no room for another fence. */
static bool heed(pen *in, uint32_t number) {
    const sc_ray *leg = &in->bullet->leg;
    const size_t at = find_fence(in, number);
    if (at < in->count) {
        const double size = sc_box_magnitude(sc_line_box(leg->path));
        in->fences[at].margin = sc_maxd(2 * in->fences[at].margin, 0x1p-24 * size + 0x1p-100);
    } else if (at < SC_MOST_FENCES) {
        const sc_segment wall = sc_world_segment(in->world, number);
        in->fences[in->count++] =
            (sc_fence){wall, sc_standoff_from(leg, &wall), 0, 0, SC_KEEPS_BODY};
    }
    return at < SC_MOST_FENCES;
}

void sc_carry(const sc_world *world, sc_wave *wave, sc_fence *fences, sc_bullet *bullet) {
    pen in = {.world = world, .bullet = bullet, .fences = fences};
    sc_line *path = &bullet->leg.path;
    for (size_t casts = 0; casts < MOST_CASTS; casts++) {
        step way;
        while (!choose_step(&in, &way)) {
            if (!in.started_again && is_in_crack(&in)) {
                start_again(&in);
            } else {
                give_way(&in);
            }
        }
        path->bx = way.x == 0 ? path->ax : sc_leg_end(path->ax + way.x);
        path->by = way.y == 0 ? path->ay : sc_leg_end(path->ay + way.y);
        sc_wave_reset(wave, SC_FIRST);
        sc_wave_push(wave, &bullet->leg);
        wave->span[0] = bullet->leg.span;
        wave->timed = true;
        sc_cast_sieved(world, wave, holds, &in);
        if (wave->segment[0] == SEGCAST_NONE) {
            path->ax = path->bx;
            path->ay = path->by;
            return;
        }
        if (!heed(&in, wave->segment[0])) {
            break;
        }
    }
    crush(bullet);
}
