#include "bullets/bullet.h"

enum { MAX_PINCHES = 6 }; /* a corner of 30 degrees or more is left in so many bounces */

/* A bullet that bounces out of range ends its leg there, and is refused in the next frame. */
static float leg_end(double value) {
    return sc_narrow_input(
        sc_mind(sc_maxd(value, -SEGCAST_MAX_COORDINATE), SEGCAST_MAX_COORDINATE));
}

static void aim(sc_bullet *bullet, double extra_x, double extra_y) {
    sc_line *path = &bullet->leg.path;
    path->bx = leg_end(path->ax + bullet->left * bullet->dx + extra_x);
    path->by = leg_end(path->ay + bullet->left * bullet->dy + extra_y);
}

/* The delta does not head into the wall, but rounding has put the leg on it. The end moves out by
 * 1, 2, 4... float steps. In a wedge too narrow for that, every second try makes the leg longer
 * instead, so that it follows the delta more truly. */
static void nudge(sc_bullet *bullet, sc_surface wall) {
    const sc_line *path = &bullet->leg.path;
    double speed = sc_larger_axis(bullet->dx, bullet->dy);
    double step = 0x1p-23 * sc_maxd(sc_larger_axis(path->ax, path->ay), bullet->left * speed);
    uint32_t tries = bullet->nudges++;
    double size = step * (double)(1U << sc_minz(tries, 20));
    if (tries % 2 == 0 || speed == 0) {
        aim(bullet, size * wall.nx, size * wall.ny);
    } else {
        aim(bullet, 4 * size * bullet->dx / speed, 4 * size * bullet->dy / speed);
    }
}

/* Deep in a sharp wedge the floats are too coarse to follow the bounces, of which there may be
 * thousands. A bullet gets there only by coming in along the bisector, so it leaves along that. */
static void leave_wedge(sc_bullet *bullet, sc_surface wall, sc_surface other) {
    double out_x = (double)other.ny - wall.ny, out_y = (double)wall.nx - other.nx;
    double opening = out_x * ((double)wall.nx + other.nx) + out_y * ((double)wall.ny + other.ny);
    double speed2 = (double)bullet->dx * bullet->dx + (double)bullet->dy * bullet->dy;
    double scale = sqrt(speed2 / (out_x * out_x + out_y * out_y));
    bool backward = opening != 0 ? opening < 0 : out_x * bullet->dx + out_y * bullet->dy < 0;
    bullet->dx = sc_narrow_input((backward ? -scale : scale) * out_x);
    bullet->dy = sc_narrow_input((backward ? -scale : scale) * out_y);
}

static void reflect(sc_bullet *bullet, sc_surface wall, double into) {
    double push =
        (2 - (double)bullet->loss) * into / ((double)wall.nx * wall.nx + (double)wall.ny * wall.ny);
    bullet->dx = sc_narrow_input(bullet->dx + push * wall.nx);
    bullet->dy = sc_narrow_input(bullet->dy + push * wall.ny);
    sc_surface last = bullet->last_wall;
    if (bullet->pinches >= MAX_PINCHES &&
        (double)wall.nx * last.nx + (double)wall.ny * last.ny < 0) {
        leave_wedge(bullet, wall, last);
        bullet->pinches = 0;
    }
    bullet->last_wall = wall;
    bullet->bounces++;
    bullet->bounces_left -= bullet->bounces_left != SEGCAST_UNLIMITED;
    bullet->nudges = 0;
    aim(bullet, 0, 0);
}

/* A reported t of 0 may also be a tiny one that was rounded. */
static bool starts_in_contact(const sc_bullet *bullet, const sc_segment *segment, float t) {
    sc_ray leaving = bullet->leg;
    leaving.skip_start = true;
    return t == 0 && !sc_contact_exists(&leaving, segment);
}

static bool is_pinched(const sc_bullet *bullet, sc_surface wall) {
    const sc_line *path = &bullet->leg.path;
    return sc_larger_axis((double)wall.x - path->ax, (double)wall.y - path->ay) <=
           0x1p-19 * sc_larger_axis(wall.x, wall.y);
}

bool sc_bullet_respond(const sc_world *world, sc_bullet *bullet, bool first_leg,
                       sc_impact *impact) {
    sc_segment segment = sc_world_segment(world, impact->segment);
    sc_surface wall = impact->surface;
    impact->dx = sc_narrow(bullet->dx);
    impact->dy = sc_narrow(bullet->dy);
    if (first_leg && starts_in_contact(bullet, &segment, impact->t)) {
        bullet->flags = SEGCAST_BULLET_IN_CONTACT;
        impact->safe_x = bullet->leg.path.ax + 0.0F;
        impact->safe_y = bullet->leg.path.ay + 0.0F;
        return true;
    }
    /* Below this the float normal cannot tell, and a reflection might not change the delta. */
    double into = -((double)bullet->dx * wall.nx + (double)bullet->dy * wall.ny);
    bool heads_in =
        into > 0x1p-22 * (fabs((double)bullet->dx * wall.nx) + fabs((double)bullet->dy * wall.ny));
    bool reflects = (segment.layers & bullet->bounce_mask) != 0;
    if (reflects && !heads_in) {
        nudge(bullet, wall);
        return false;
    }
    bullet->pinches = is_pinched(bullet, wall) ? bullet->pinches + 1 : 0;
    bullet->leg.path.ax = impact->safe_x;
    bullet->leg.path.ay = impact->safe_y;
    bullet->left *= 1 - (double)impact->t;
    impact->t = bullet->bounces == 0 ? impact->t : sc_narrow(1 - bullet->left);
    if (reflects && bullet->bounces_left > 0) {
        reflect(bullet, wall, into);
    } else {
        bullet->flags = SEGCAST_BULLET_STOPPED;
        bullet->dx = bullet->dy = 0;
    }
    return true;
}
