#include "query/fly/response.h"

SC_INLINE void aim(sc_bullet *bullet, double extra_x, double extra_y) {
    bullet->leg.path.bx = sc_leg_end(bullet->goal_x + extra_x);
    bullet->leg.path.by = sc_leg_end(bullet->goal_y + extra_y);
}

/* How much farther than its reach from a segment a leg must end. */
static double clearance_from(const sc_bullet *bullet, const sc_segment *segment) {
    return sc_is_mover(&bullet->leg, segment)
               ? sc_maxd(1.5 * sc_skin(segment) - bullet->leg.radius - segment->radius, 0)
               : 0;
}

/* The size of a float step along the leg. */
static double float_step(const sc_bullet *bullet) {
    const sc_line *path = &bullet->leg.path;
    return 0x1p-23 * sc_maxd(sc_larger_axis(path->ax, path->ay),
                             bullet->left * sc_larger_axis(bullet->dx, bullet->dy));
}

/* Aims a leg that starts at a wall, so that rounding its end does not turn it into that wall. */
static void aim_off_wall(sc_bullet *bullet, const sc_meeting *met) {
    const sc_wall wall = sc_wall_of(met);
    const sc_line *path = &bullet->leg.path;
    const double wanted = clearance_from(bullet, &met->segment);
    const double taken = 1 - (double)bullet->leg.span.from;
    double lift = 0;
    for (int tries = 0; tries < 4; tries++) {
        aim(bullet, lift * wall.nx, lift * wall.ny);
        double x = ((double)path->bx - path->ax - taken * wall.move_x) * wall.nx;
        double y = ((double)path->by - path->ay - taken * wall.move_y) * wall.ny;
        if (x + y >= wanted + 0x1p-23 * (fabs(x) + fabs(y))) {
            return;
        }
        lift = tries == 0 ? wanted + float_step(bullet) / 2 : 2 * lift;
    }
}

/* The delta does not head into the wall, but rounding has put the leg on it. The end moves out by
 * 1, 2, 4... float steps. In a wedge too narrow for that, every second try makes the leg longer
 * instead, so that it follows the delta more truly. In a corner that moves, the end moves out from
 * both walls at once. */
static void nudge(sc_bullet *bullet, const sc_meeting *met) {
    const double speed = sc_larger_axis(bullet->dx, bullet->dy);
    const double clearance = clearance_from(bullet, &met->segment);
    const uint32_t tries = bullet->nudges++;
    double size = sc_maxd(float_step(bullet), clearance) * (double)(1U << sc_minz(tries, 20));
    const sc_wall wall = sc_wall_of(met), last = bullet->last_wall;
    const double opening = 1 + sc_cosine_between(wall, last);
    if ((sc_wall_moves(wall) || sc_wall_moves(last)) && opening > 0x1p-10) {
        aim(bullet, size * (wall.nx + last.nx) / opening, size * (wall.ny + last.ny) / opening);
    } else if (tries % 2 == 0 || speed == 0 || sc_wall_moves(wall)) {
        aim(bullet, size * wall.nx, size * wall.ny);
    } else {
        aim(bullet, 4 * size * bullet->dx / speed, 4 * size * bullet->dy / speed);
    }
}

static bool is_pinched(const sc_bullet *bullet, double x, double y) {
    const sc_line *path = &bullet->leg.path;
    return sc_larger_axis(x - path->ax, y - path->ay) <= 0x1p-19 * sc_larger_axis(x, y);
}

static void move_to_safe_point(sc_bullet *bullet, const sc_meeting *met) {
    bullet->moved |= met->safe_x != bullet->leg.path.ax || met->safe_y != bullet->leg.path.ay;
    bullet->leg.path.ax = met->safe_x;
    bullet->leg.path.ay = met->safe_y;
    bullet->leg.rise.az = met->safe_z;
    bullet->left = met->safe_left;
    bullet->leg.span.from = sc_frame_time(met->safe_left);
}

/* The safe point lies short of the contact, and on a shallow leg far short. The next leg makes up
 * the part of that which runs along the wall, and what the wall has advanced meanwhile. `contact`
 * is the goal as it was, less the rest of the way there. */
static void make_up_shortfall(sc_bullet *bullet, const sc_meeting *met, double contact_x,
                              double contact_y) {
    const sc_wall wall = sc_wall_of(met);
    const double early = met->safe_left - met->left;
    double x = contact_x - met->safe_x, y = contact_y - met->safe_y;
    double across = ((x - early * wall.move_x) * wall.nx + (y - early * wall.move_y) * wall.ny) /
                    ((double)wall.nx * wall.nx + (double)wall.ny * wall.ny);
    bullet->goal_x += x - across * wall.nx;
    bullet->goal_y += y - across * wall.ny;
}

/* What it meets after a bounce is a new passage, even through what it has pierced before. */
static void begin_bounce(sc_bullet *bullet, const sc_meeting *met) {
    bullet->bounces++;
    bullet->bounces_left -= bullet->bounces_left != SEGCAST_UNLIMITED;
    bullet->nudges = 0;
    bullet->next_ignore2 = bullet->pierce_mask ? SEGCAST_NONE : bullet->next_ignore2;
    move_to_safe_point(bullet, met);
}

/* The course in plan stays as it is. A leg that starts on the cap ends off it, since at that very
 * height the rim would be in its way. */
static void reflect_from_cap(sc_bullet *bullet, const sc_meeting *met) {
    sc_rise *rise = &bullet->leg.rise;
    begin_bounce(bullet, met);
    bullet->dz = sc_narrow_input((bullet->loss - 1.0) * bullet->dz);
    rise->bz = sc_leg_end(rise->az + met->left * bullet->dz);
    if (rise->bz == met->elevation.z) {
        rise->bz =
            sc_leg_end(rise->bz + met->elevation.nz * sc_maxd(0x1p-23 * fabsf(rise->bz), 0x1p-99));
    }
}

static void reflect(const sc_world *world, size_t max_legs, sc_bullet *bullet,
                    const sc_meeting *met) {
    const sc_wall wall = sc_wall_of(met);
    const float dx = bullet->dx, dy = bullet->dy;
    const double contact_x = bullet->goal_x - met->left * dx,
                 contact_y = bullet->goal_y - met->left * dy;
    const double impulse = (2 - (double)bullet->loss) * met->into /
                           ((double)wall.nx * wall.nx + (double)wall.ny * wall.ny);
    bullet->pinches = is_pinched(bullet, met->safe_x, met->safe_y) ? bullet->pinches + 1 : 0;
    begin_bounce(bullet, met);
    bullet->dx = sc_narrow_input(dx + impulse * wall.nx);
    bullet->dy = sc_narrow_input(dy + impulse * wall.ny);
    sc_set_goal(bullet, met->left);
    const bool cornered = bullet->legs > 0 && sc_resolve_corner(world, max_legs, bullet, wall);
    /* An elastic bounce loses only its few float steps, once. A slide would in every frame. */
    if (cornered || (bullet->loss == 0 && sc_is_near_and_still(met))) {
        aim(bullet, 0, 0);
    } else {
        make_up_shortfall(bullet, met, contact_x, contact_y);
        aim_off_wall(bullet, met);
    }
}

static void graze(const sc_world *world, size_t max_legs, sc_bullet *bullet,
                  const sc_meeting *met) {
    bullet->pinches += is_pinched(bullet, met->surface.x, met->surface.y);
    sc_resolve_corner(world, max_legs, bullet, sc_wall_of(met));
    nudge(bullet, met);
}

static void pierce(sc_bullet *bullet, uint32_t id) {
    bullet->pierces++;
    bullet->pierces_left -= bullet->pierces_left != SEGCAST_UNLIMITED;
    bullet->next_ignore2 = id != SEGCAST_NONE ? id : bullet->next_ignore2;
}

/* Aims the next leg, after a contact that reflects the bullet or that it grazes. */
static void turn(const sc_world *world, size_t max_legs, sc_bullet *bullet, const sc_meeting *met) {
    const bool reflects = met->response == SC_REFLECTS;
    if (sc_is_cap(met) && reflects) {
        reflect_from_cap(bullet, met);
    } else if (sc_is_cap(met)) {
        bullet->leg.rise.bz = bullet->leg.rise.az;
    } else {
        if (reflects) {
            reflect(world, max_legs, bullet, met);
        } else {
            graze(world, max_legs, bullet, met);
        }
        const sc_wall wall = sc_wall_of(met), last = bullet->last_wall;
        bullet->met_two_motions |=
            last.segment != SEGCAST_NONE && !sc_walls_move_together(wall, last);
        bullet->last_wall = wall;
    }
    bullet->passed = SEGCAST_NONE;
    bullet->legs++;
}

void sc_respond(const sc_world *world, size_t max_legs, sc_bullet *bullet, const sc_meeting *met) {
    switch (met->response) {
    case SC_STAYS:
        bullet->flags = SEGCAST_BULLET_IN_CONTACT;
        return;
    case SC_PIERCES:
        pierce(bullet, met->segment.id);
        bullet->passed = sc_contact_number(&met->segment);
        return;
    case SC_PASSES:
        bullet->passed = sc_contact_number(&met->segment);
        return;
    case SC_WAITS:
        move_to_safe_point(bullet, met);
        bullet->flags = SEGCAST_BULLET_CAPPED;
        return;
    case SC_STOPS:
        move_to_safe_point(bullet, met);
        sc_bullet_halt(bullet, SEGCAST_BULLET_STOPPED);
        return;
    case SC_GRAZES:
    case SC_REFLECTS:
        turn(world, max_legs, bullet, met);
        return;
    }
}
