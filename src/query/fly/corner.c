#include "query/fly/corner.h"

#include "exact/motion.h"

enum { MAX_PINCHES = 6 }; /* a corner of 30 degrees or more is left in so many bounces */

typedef struct velocity {
    double x, y;
} velocity;

/* How fast a wall advances along its normal. */
static double advance_of(sc_wall wall) {
    return (double)wall.move_x * wall.nx + (double)wall.move_y * wall.ny;
}

/* The velocity of the corner that two walls make. Returns false if they move apart or together
 * while within 4 degrees of parallel, so that nothing could keep up with it. */
static bool corner_velocity(sc_wall wall, sc_wall other, velocity *corner) {
    double sine = (double)wall.nx * other.ny - (double)wall.ny * other.nx;
    double first = advance_of(wall), second = advance_of(other);
    if (sc_walls_move_together(wall, other)) {
        *corner = (velocity){wall.move_x, wall.move_y};
    } else if (fabs(sine) >= 0x1p-4) {
        *corner = (velocity){(first * other.ny - second * wall.ny) / sine,
                             (second * wall.nx - first * other.nx) / sine};
    } else {
        *corner = (velocity){0, 0};
        return first == 0 && second == 0;
    }
    return true;
}

static void set_delta(sc_bullet *bullet, velocity corner, double x, double y) {
    bullet->dx = sc_narrow_input(corner.x + x);
    bullet->dy = sc_narrow_input(corner.y + y);
}

/* How far the bullet is from touching a segment. */
static double gap_to(const sc_world *world, const sc_bullet *bullet, uint32_t number) {
    const sc_segment segment = sc_world_segment(world, number);
    return sc_maxd(
        sc_standoff_from(&bullet->leg, &segment).distance - bullet->leg.radius - segment.radius, 0);
}

/* Whether the bullet is still within a few float steps of its last wall. */
static bool is_at_last_wall(const sc_world *world, const sc_bullet *bullet) {
    double size = sc_maxd(sc_larger_axis(bullet->leg.path.ax, bullet->leg.path.ay),
                          sc_larger_axis(bullet->push_x, bullet->push_y));
    return gap_to(world, bullet, bullet->last_wall.segment) <= 0x1p-19 * size;
}

/* A slide ends where it would lead back into the last wall, or against the push that began it. */
static bool ends_slide(const sc_world *world, const sc_bullet *bullet, velocity corner) {
    double push_x = bullet->push_x - corner.x, push_y = bullet->push_y - corner.y;
    return (bullet->dx - corner.x) * push_x + (bullet->dy - corner.y) * push_y < 0 ||
           (sc_speed_into(bullet->dx, bullet->dy, bullet->last_wall) > 0 &&
            is_at_last_wall(world, bullet));
}

/* Deep in a sharp wedge the floats are too coarse to follow the bounces, of which there may be
 * thousands. A bullet gets there only by coming in along the bisector, so it leaves along that.
 *
 * With restitution e, in a wedge of angle a, the bounces never end if (1 + e) cos a >= 2 sqrt(e):
 * inelastic collapse. Such a bullet keeps only its speed along the bisector, and none into the
 * apex.
 */
static void leave_wedge(sc_bullet *bullet, sc_wall wall, velocity corner) {
    const sc_wall other = bullet->last_wall;
    double dx = bullet->dx - corner.x, dy = bullet->dy - corner.y;
    double out_x = (double)other.ny - wall.ny, out_y = (double)wall.nx - other.nx;
    double opening = out_x * ((double)wall.nx + other.nx) + out_y * ((double)wall.ny + other.ny);
    double length2 = out_x * out_x + out_y * out_y, along = out_x * dx + out_y * dy;
    double restitution = 1 - (double)bullet->loss;
    double scale = sqrt((dx * dx + dy * dy) / length2);
    if (restitution < 1 &&
        -(1 + restitution) * sc_cosine_between(wall, other) >= 2 * sqrt(restitution)) {
        scale = along * opening < 0 ? 0 : along / length2;
    } else if (opening != 0 ? opening < 0 : along < 0) {
        scale = -scale;
    }
    set_delta(bullet, corner, scale * out_x, scale * out_y);
}

/* Only the middle of a gap that just fits leads through it, and bounces may never land there. */
static void aim_at_middle(const sc_world *world, sc_bullet *bullet, sc_wall wall) {
    double shift =
        (gap_to(world, bullet, bullet->last_wall.segment) - gap_to(world, bullet, wall.segment)) /
        2;
    bullet->goal_x += shift * wall.nx;
    bullet->goal_y += shift * wall.ny;
}

/* With few legs, a bullet in a wedge of under 30 degrees does not wait for bounces that it lacks.
 */
static bool is_wedged(const sc_bullet *bullet, size_t max_legs, double cosine) {
    return bullet->pinches >= MAX_PINCHES ? cosine < 0
                                          : bullet->pinches >= max_legs && cosine < -0.87;
}

bool sc_resolve_corner(const sc_world *world, size_t max_legs, sc_bullet *bullet, sc_wall wall) {
    const sc_wall other = bullet->last_wall;
    const bool slides = bullet->loss == 1, opposed = sc_cosine_between(wall, other) < 0;
    const bool wedged = is_wedged(bullet, max_legs, sc_cosine_between(wall, other));
    if (other.segment == SEGCAST_NONE || other.segment == wall.segment || !(slides || wedged)) {
        return false;
    }
    velocity corner;
    if (!corner_velocity(wall, other, &corner)) {
        bool crushed = opposed && advance_of(wall) + advance_of(other) > 0 &&
                       (wedged || is_at_last_wall(world, bullet));
        if (crushed) {
            sc_bullet_halt(bullet, SEGCAST_BULLET_CRUSHED);
        }
        return crushed;
    }
    if (slides && ends_slide(world, bullet, corner)) {
        set_delta(bullet, corner, 0, 0);
    } else if (wedged) {
        leave_wedge(bullet, wall, corner);
    } else {
        return false;
    }
    bullet->pinches = 0;
    sc_set_goal(bullet, bullet->left);
    if (sc_cosine_between(wall, other) < -0.999 && is_at_last_wall(world, bullet)) {
        aim_at_middle(world, bullet, wall);
    }
    return true;
}

void sc_cap_bullet(sc_bullet *bullet) {
    const bool trapped = !bullet->moved && bullet->legs > MAX_PINCHES;
    bullet->flags = SEGCAST_BULLET_CAPPED;
    if (trapped && bullet->met_two_motions) {
        sc_bullet_halt(bullet, SEGCAST_BULLET_CRUSHED);
    } else if (trapped && bullet->bounces == 0) {
        bullet->dx = bullet->last_wall.move_x;
        bullet->dy = bullet->last_wall.move_y;
    }
}
