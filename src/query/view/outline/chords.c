#include "query/view/outline/chords.h"

/* Points are given from the eye and rounded to float, so their cross products have exact signs. */
typedef struct chain {
    sc_outline *outline;
    const sc_circle *circle;
    uint32_t number;
    double radius;
    sc_offset previous, last;
    /* A shape that all but touches the eye fills nearly half a turn, and rounding could put a chord
     * behind the eye. So the chain goes through its nearest point. Until then, that is the goal. */
    sc_offset goal;
    size_t count;
    sc_piece links[SC_CHAIN_PIECES + 1];
} chain;

SC_INLINE sc_offset rounded(sc_offset point) {
    return (sc_offset){sc_narrow(point.x), sc_narrow(point.y)};
}

static sc_offset scaled(sc_offset point, double factor) {
    return (sc_offset){point.x * factor, point.y * factor};
}

SC_INLINE sc_offset surface_point(const chain *chords, sc_offset centre, sc_offset normal) {
    return rounded(
        (sc_offset){centre.x + chords->radius * normal.x, centre.y + chords->radius * normal.y});
}

SC_INLINE void start_link(chain *chords, sc_offset point) {
    sc_piece *link = &chords->links[chords->count];
    link->from = (sc_heading){{0, 0, (float)point.x, (float)point.y}, sc_angle_of(point)};
    link->at_crossing = false;
    chords->previous = point;
}

static SC_NOINLINE void start_again(chain *chords) {
    sc_outline_add(chords->outline, chords->links, chords->count);
    chords->count = 0;
    start_link(chords, chords->previous);
}

SC_INLINE void link_to(chain *chords, sc_offset point) {
    if (SC_RARELY(chords->count == SC_CHAIN_PIECES)) {
        start_again(chords);
    }
    const sc_line line = {(float)chords->previous.x, (float)chords->previous.y, (float)point.x,
                          (float)point.y};
    chords->links[chords->count++].edge = (sc_edge){chords->number, SC_EDGE_CHORD, line};
    start_link(chords, point);
}

static bool aims_at_last(const chain *chords) {
    return chords->goal.x == chords->last.x && chords->goal.y == chords->last.y;
}

/* Leaves out a point that rounding has put out of order. */
SC_INLINE void pass_through(chain *chords, sc_offset point) {
    if (SC_RARELY(sc_cross(point, chords->goal) <= 0)) {
        if (aims_at_last(chords)) {
            return;
        }
        link_to(chords, chords->goal);
        chords->goal = chords->last;
        if (sc_cross(point, chords->last) <= 0) {
            return;
        }
    }
    if (sc_cross(chords->previous, point) > 0) {
        link_to(chords, point);
    }
}

/* The spokes strictly between two normals, clockwise: which is counter-clockwise round the eye. */
static void follow_arc(chain *chords, sc_offset centre, sc_offset from, sc_offset to) {
    const sc_circle *circle = chords->circle;
    float high = sc_angle_of(from), low = sc_angle_of(to);
    low = (low > high + 1 ? low - 4 : low) + circle->slack;
    /* A pseudo-angle is within 1/87 of a turn of the angle. */
    size_t k = (size_t)(high * (float)circle->sides / 4) + circle->sides / 64 + 1;
    high -= circle->slack;
    for (k = sc_minz(k, circle->sides); circle->spokes[k].angle > low; k--) {
        const sc_spoke spoke = circle->spokes[k];
        if (spoke.angle < high) {
            pass_through(chords, surface_point(chords, centre, (sc_offset){spoke.x, spoke.y}));
        }
        if (k == 0) {
            k = circle->sides;
            low += 4;
            high += 4;
        }
    }
}

/* The normal at which a ray from the eye touches a circle: on its right if `side` is 1. */
static sc_offset tangent_normal(sc_offset centre, double radius, double side) {
    const double distance2 = sc_offset_dot(centre, centre);
    const double length = side * sqrt(sc_maxd(distance2 - radius * radius, distance2 * 0x1p-52));
    return scaled(
        (sc_offset){length * centre.y - radius * centre.x, -length * centre.x - radius * centre.y},
        1 / distance2);
}

/* What is seen: an arc round a, perhaps the flat side, and an arc round b. */
typedef struct face {
    sc_offset a, b, first, last; /* centres, and the normals at the ends */
    sc_offset flat;              /* the flat side's normal */
    sc_offset nearest;           /* of the core */
    bool has_flat;
} face;

static face face_of_circle(sc_offset centre, double radius) {
    return (face){.a = centre,
                  .b = centre,
                  .first = tangent_normal(centre, radius, 1),
                  .last = tangent_normal(centre, radius, -1),
                  .nearest = centre};
}

static face face_of_capsule(sc_point eye, const sc_segment *segment) {
    sc_line line = segment->line;
    const double area = sc_cross_value((sc_line){eye.x, eye.y, line.ax, line.ay}, line);
    line = area < 0 ? sc_reversed(line) : line;
    const sc_offset a = sc_offset_of(eye, line.ax, line.ay),
                    b = sc_offset_of(eye, line.bx, line.by);
    const double radius = segment->radius,
                 length = sqrt(sc_offset_dot(sc_direction(line), sc_direction(line)));
    const double height = fabs(area) / length;
    const sc_offset along = scaled(sc_direction(line), 1 / length), flat = {-along.y, along.x};
    const bool before_a = sc_offset_dot(a, along) > 0, beyond_b = sc_offset_dot(b, along) < 0;
    face seen = face_of_circle(before_a ? a : b, radius);
    if (!before_a && !beyond_b) {
        seen.nearest = scaled(flat, -height);
    }
    if (height > radius || (!before_a && !beyond_b)) {
        seen = (face){
            a,   b, tangent_normal(a, radius, 1), tangent_normal(b, radius, -1), flat, seen.nearest,
            true};
    }
    if (!(segment->flags & SC_ONE_SIDED)) {
        return seen;
    }
    /* Only rays that head against the front are stopped, and only in front of the core. */
    seen.first = sc_offset_dot(seen.first, flat) < 0 ? scaled(along, -1) : seen.first;
    seen.last = sc_offset_dot(seen.last, flat) < 0 ? along : seen.last;
    if (!seen.has_flat) {
        const double up = height / radius, out = sqrt(1 - up * up) * (before_a ? -1 : 1);
        *(before_a ? &seen.last : &seen.first) =
            (sc_offset){flat.x * up + along.x * out, flat.y * up + along.y * out};
    }
    return seen;
}

static sc_offset first_goal(const chain *chords, const face *seen) {
    const double size = sc_larger_axis(seen->b.x - seen->a.x, seen->b.y - seen->a.y);
    const double distance2 = sc_offset_dot(seen->nearest, seen->nearest);
    const double close = chords->radius + (chords->radius + size) * 0x1p-18;
    if (distance2 > close * close) {
        return chords->last;
    }
    const double share = sc_maxd(1 - chords->radius / sqrt(distance2), 0x1p-50);
    const sc_offset goal = rounded(scaled(seen->nearest, share));
    bool between = sc_cross(chords->previous, goal) > 0 && sc_cross(goal, chords->last) > 0;
    return between ? goal : chords->last;
}

void sc_add_chords(sc_outline *outline, const sc_circle *circle, const sc_segment *segment) {
    const sc_line line = segment->line;
    const face seen =
        sc_is_point(line)
            ? face_of_circle(sc_offset_of(outline->eye, line.ax, line.ay), segment->radius)
            : face_of_capsule(outline->eye, segment);
    chain chords;
    chords.outline = outline;
    chords.circle = circle;
    chords.number = segment->number;
    chords.radius = segment->radius;
    chords.count = 0;
    start_link(&chords, surface_point(&chords, seen.a, seen.first));
    chords.last = surface_point(&chords, seen.b, seen.last);
    if (sc_offset_dot(chords.previous, chords.previous) == 0) {
        return; /* too small for floats */
    }
    chords.goal = first_goal(&chords, &seen);
    if (seen.has_flat) {
        follow_arc(&chords, seen.a, seen.first, seen.flat);
        pass_through(&chords, surface_point(&chords, seen.a, seen.flat));
        pass_through(&chords, surface_point(&chords, seen.b, seen.flat));
    }
    follow_arc(&chords, seen.b, seen.has_flat ? seen.flat : seen.first, seen.last);
    if (!aims_at_last(&chords)) {
        link_to(&chords, chords.goal);
    }
    if (sc_cross(chords.previous, chords.last) > 0) {
        link_to(&chords, chords.last);
    }
    sc_outline_add(outline, chords.links, chords.count);
}
