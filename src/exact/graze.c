#include "exact/graze.h"

#include "exact/contact.h"
#include "exact/thin.h"

uint32_t sc_sides_along(sc_line direction, const sc_segment *wall) {
    const int course = sc_dot_sign(direction, wall->line);
    const uint32_t back = course > 0 ? SC_LEFT_CLOSED : SC_RIGHT_CLOSED;
    if (course == 0) {
        return 0;
    }
    return (wall->flags & (SC_SOLID_BEHIND | SC_ONE_SIDED) ? back : 0) |
           (wall->flags & SC_SOLID_IN_FRONT ? back ^ SC_CLOSED : 0);
}

static bool is_on(const sc_ray *ray, const sc_segment *wall, float x, float y, float z) {
    return sc_thin_meet(wall->line, (sc_line){x, y, x, y}) &&
           (!ray->has_z || (wall->prism.bottom <= z && z <= wall->prism.top));
}

/* Whether a wall on the path's own line shares more than a point with it. */
static bool overlaps(sc_line path, sc_line line) {
    const sc_box shared = sc_box_overlap(sc_line_box(path), sc_line_box(line));
    return shared.low_x < shared.high_x || shared.low_y < shared.high_y;
}

static uint32_t closed_by(int side) {
    return (side < 0 ? SC_LEFT_CLOSED : 0U) | (side > 0 ? SC_RIGHT_CLOSED : 0U);
}

/* For a thin segment whose ends, on these sides of the line, are not both on one. */
static uint32_t graze_thin(const sc_ray *ray, const sc_segment *segment, int side_a, int side_b) {
    const sc_line path = ray->path, line = segment->line;
    const bool along = side_a == 0 && side_b == 0, one_sided = segment->flags & SC_ONE_SIDED;
    const bool at_start = is_on(ray, segment, path.ax, path.ay, ray->rise.az),
               at_end = is_on(ray, segment, path.bx, path.by, ray->rise.bz);
    sc_segment wall = *segment;
    if ((along && overlaps(path, line)) || ((wall.flags & SC_FACE) && (at_start || at_end))) {
        wall.flags &= ~(uint32_t)SC_ONE_SIDED; /* These count whatever the heading. */
    }
    if (!sc_contact_exists(ray, &wall)) {
        return 0;
    }
    uint32_t found = 0;
    if (along) {
        found = overlaps(path, line) ? sc_sides_along(path, segment) : 0;
    } else if (!at_start && !at_end) {
        found = closed_by(side_a) | closed_by(side_b);
    }
    if (wall.flags & SC_FACE) {
        return found | (at_start ? SC_STARTS_ON_FACE : 0U) | (at_end ? SC_ENDS_ON_FACE : 0U);
    }
    return (one_sided ? at_start && !along : at_start || at_end) ? SC_CLOSED : found;
}

uint32_t sc_graze(const sc_ray *ray, const sc_segment *segment) {
    if (segment->radius > 0) {
        return sc_contact_exists(ray, segment) ? SC_CLOSED : 0;
    }
    const sc_line path = ray->path, line = segment->line;
    const int side_a = sc_side(path, line.ax, line.ay), side_b = sc_side(path, line.bx, line.by);
    if (side_a * side_b > 0) {
        return 0;
    }
    if ((side_a == 0) != (side_b == 0) && !(segment->flags & SC_ONE_SIDED) && !ray->has_z &&
        sc_is_between_ends(path, side_a == 0 ? line.ax : line.bx,
                           side_a == 0 ? line.ay : line.by)) {
        /* The commonest tie, which needs no more geometry. */
        return sc_counts(ray->mask, ray->ignore, ray->ignore2, segment->layers, segment->id,
                         segment->flags)
                   ? closed_by(side_a + side_b)
                   : 0;
    }
    return graze_thin(ray, segment, side_a, side_b);
}
