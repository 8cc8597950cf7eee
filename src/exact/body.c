#include "exact/body.h"

#include "exact/contact.h"
#include "exact/graze.h"
#include "exact/thin.h"

static const sc_interval all_slopes = {-SC_STEEP, SC_STEEP}, no_slopes = {SC_STEEP, -SC_STEEP};

void sc_body_start(sc_body *body, const sc_ray *line) {
    body->line = *line;
    body->open[0][0] = body->open[0][1] = body->open[1][0] = body->open[1][1] = SC_STEEP;
    body->eye_on_face = body->centre_on_face = false;
}

void sc_body_close_way(sc_body *body, int way, int side, double distance) {
    double *open = body->open[way];
    open[side] = sc_mind(open[side], sc_maxd(distance, 0));
    const double end = sc_maxd(open[SC_NEAR_SIDE], open[SC_FAR_SIDE]);
    if (end < SC_STEEP) {
        sc_diameter_shade(&body->diameter, way == SC_LEFT_WAY ? (sc_interval){end, SC_STEEP}
                                                              : (sc_interval){-SC_STEEP, -end});
    }
}

static void bar_way(sc_body *body, int way, double distance) {
    sc_body_close_way(body, way, SC_NEAR_SIDE, distance);
    sc_body_close_way(body, way, SC_FAR_SIDE, distance);
}

/* Bars the way from the centre that has a positive dot product with a vector. */
static void bar_way_toward(sc_body *body, sc_frame_point vector) {
    if (vector.y != 0) {
        bar_way(body, vector.y > 0 ? SC_LEFT_WAY : SC_RIGHT_WAY, 0);
    }
}

/* ---- Heights --------------------------------------------------------------------------------- */

/* The lines from the eye to the diameter form a plane, whose height follows the frame's x. A
 * segment counts in the slab where that is within its span. */
typedef struct slab {
    double low, high;
    bool has_eye, has_centre; /* exactly; that bound is then 0, or 1 */
} slab;

/* It is widened, so that nothing passes between spans that are stacked. False if it is empty. */
static bool find_slab(const sc_ray *line, sc_prism prism, slab *found) {
    const float from = line->rise.az, to = line->rise.bz;
    *found = (slab){0, 1, !line->has_z || (prism.bottom <= from && from <= prism.top),
                    !line->has_z || (prism.bottom <= to && to <= prism.top)};
    if (found->has_eye && found->has_centre) {
        return true;
    }
    if (sc_maxf(from, to) < prism.bottom || sc_minf(from, to) > prism.top) {
        return false;
    }
    const double rise = (double)to - from;
    if (!found->has_eye) {
        found->low = ((double)(rise > 0 ? prism.bottom : prism.top) - from) / rise * (1 - 0x1p-38);
    }
    if (!found->has_centre) {
        const double leaves = ((double)(rise > 0 ? prism.top : prism.bottom) - from) / rise;
        found->high = sc_mind(leaves * (1 + 0x1p-38), 1);
    }
    return found->high > 0;
}

/* ---- Thin segments --------------------------------------------------------------------------- */

/* Good to 2^-43 of its size, and of the right sign. */
static double cross_of(sc_line p, sc_line q) {
    double error;
    const double estimate = sc_cross_estimate(p, q, &error);
    if (fabs(estimate) >= error * 0x1p43) {
        return estimate;
    }
    sc_exact cross;
    sc_exact_cross(&p, &q, &cross);
    return sc_exact_estimate(&cross);
}

typedef struct wall_end {
    sc_frame_point at;
    int beyond; /* the sign of x - 1, exactly */
} wall_end;

/* A wall that runs counter-clockwise about the eye, or is edge on. */
typedef struct framed_wall {
    wall_end right, left;
    /* Its cross products with the vectors from the eye and from the centre to it, and its dot
     * product with the line of sight. */
    double off_eye, off_centre, course;
} framed_wall;

static wall_end frame_end(const sc_diameter *diameter, float x, float y) {
    const sc_line path = diameter->path;
    return (wall_end){sc_frame_place(diameter, x, y),
                      sc_dot_sign(path, (sc_line){path.bx, path.by, x, y})};
}

static double slope_of(sc_frame_point point) {
    return point.x > 0 ? point.y / point.x : point.y > 0 ? SC_STEEP : -SC_STEEP;
}

/* Where a wall's line has this x. The point x (d + m n) is on it when s x (point - a) = 0, for the
 * wall's direction s, the line of sight d, and its quarter turn n. */
static double slope_at(const framed_wall *wall, double x) {
    return (wall->off_centre + wall->off_eye * (1 / x - 1)) / wall->course;
}

/* Below the slab -1, above it 1, and within it 0. */
static int place_in(const slab *span, wall_end end) {
    const double doubt = fabs(end.at.y) * 0x1p-48;
    if (span->has_eye ? end.at.x <= 0 : end.at.x + doubt < span->low) {
        return -1;
    }
    return end.beyond > 0 || (!span->has_centre && end.at.x - doubt > span->high);
}

static sc_interval thin_shadow(const framed_wall *wall, const slab *span) {
    const int right = place_in(span, wall->right), left = place_in(span, wall->left);
    const sc_interval whole = {wall->right.at.x > 0 ? slope_of(wall->right.at) : -SC_STEEP,
                               wall->left.at.x > 0 ? slope_of(wall->left.at) : SC_STEEP};
    if (right * left > 0 || (wall->right.at.x <= 0 && wall->left.at.x <= 0)) {
        return no_slopes;
    }
    sc_interval part = whole;
    if (wall->course != 0 && (right > 0 || (right < 0 && !span->has_eye))) {
        part.low = slope_at(wall, right > 0 ? span->high : span->low);
    }
    if (wall->course != 0 && (left > 0 || (left < 0 && !span->has_eye))) {
        part.high = slope_at(wall, left > 0 ? span->high : span->low);
    }
    return (sc_interval){sc_mind(part.low, part.high), sc_maxd(part.low, part.high)};
}

/* For a wall that lies along the diameter. Only a face toward the eye, or a one-sided wall, lets a
 * point on it be seen. */
static void shade_along(sc_body *body, const sc_segment *segment, const framed_wall *wall) {
    const sc_interval covered = {wall->right.at.y, wall->left.at.y};
    const uint32_t sides = sc_sides_along(sc_turned(body->line.path), segment);
    for (int side = SC_NEAR_SIDE; side <= SC_FAR_SIDE; side++) {
        if (sides & (side == SC_NEAR_SIDE ? SC_LEFT_CLOSED : SC_RIGHT_CLOSED)) {
            if (covered.high > 0) {
                sc_body_close_way(body, SC_LEFT_WAY, side, covered.low);
            }
            if (covered.low < 0) {
                sc_body_close_way(body, SC_RIGHT_WAY, side, -covered.high);
            }
        }
    }
    if (!(segment->flags & SC_ONE_SIDED) && sides != SC_RIGHT_CLOSED) {
        sc_diameter_shade(&body->diameter, covered);
    }
}

/* For a wall that meets the diameter's line in one point, which is not the centre. */
static void touch_way(sc_body *body, const framed_wall *wall) {
    const double slope = slope_at(wall, 1);
    const int way = slope > 0 ? SC_LEFT_WAY : SC_RIGHT_WAY;
    if (wall->right.beyond < 0 || wall->left.beyond < 0) {
        sc_body_close_way(body, way, SC_NEAR_SIDE, fabs(slope));
    }
    if (wall->right.beyond > 0 || wall->left.beyond > 0) {
        sc_body_close_way(body, way, SC_FAR_SIDE, fabs(slope));
    }
}

/* What heads against a segment's front has a positive dot product with this. */
static sc_frame_point back_of(const sc_diameter *diameter, sc_line line) {
    return sc_frame_vector(diameter, (double)line.ay - line.by, (double)line.bx - line.ax);
}

static bool holds(sc_line line, float x, float y) {
    return sc_boxes_meet(sc_line_box(line), (sc_box){x, y, x, y});
}

/* Applies the rules for an eye or a centre that is on a wall. Returns whether the wall still
 * counts. */
static bool stand_on(sc_body *body, const sc_segment *wall, bool eye, bool centre) {
    if ((eye && body->line.skip_start) || (centre && body->line.skip_end)) {
        return false;
    }
    sc_diameter *diameter = &body->diameter;
    const sc_frame_point back = back_of(diameter, wall->line);
    if (wall->flags & SC_FACE) {
        body->eye_on_face |= eye;
        body->centre_on_face |= centre;
    } else if (!(wall->flags & SC_ONE_SIDED)) {
        sc_diameter_shade(diameter, all_slopes);
    } else {
        sc_diameter_shade(diameter, eye ? sc_slopes_toward(back) : no_slopes);
        bar_way_toward(body, centre ? back : (sc_frame_point){0, 0});
    }
    return true;
}

static void shade_by_thin(sc_body *body, const sc_segment *segment, const slab *span) {
    sc_diameter *diameter = &body->diameter;
    const sc_line path = diameter->path, line = segment->line;
    const double off_eye = cross_of(line, sc_toward(path, line.ax, line.ay)),
                 off_centre = cross_of(line, (sc_line){path.bx, path.by, line.ax, line.ay});
    const bool eye = off_eye == 0 && span->has_eye && holds(line, path.ax, path.ay),
               centre = off_centre == 0 && span->has_centre && holds(line, path.bx, path.by);
    if (((eye || centre) && !stand_on(body, segment, eye, centre)) || sc_is_point(line)) {
        return;
    }
    const bool two_sided = !(segment->flags & SC_ONE_SIDED), faces_eye = off_eye > 0;
    const wall_end a = frame_end(diameter, line.ax, line.ay),
                   b = frame_end(diameter, line.bx, line.by);
    const framed_wall wall = {faces_eye ? b : a, faces_eye ? a : b, off_eye, off_centre,
                              cross_of(line, sc_turned(path))};
    if (span->has_centre && a.beyond == 0 && b.beyond == 0) {
        shade_along(body, segment, &wall);
        return;
    }
    if (span->has_centre && a.beyond * b.beyond <= 0 &&
        (two_sided ? off_centre != 0 : off_centre > 0)) {
        touch_way(body, &wall);
    }
    if (off_eye != 0) {
        sc_diameter_shade(diameter, two_sided || faces_eye ? thin_shadow(&wall, span) : no_slopes);
    } else if (wall.course != 0 && (a.at.x > 0 || b.at.x > 0) && (a.beyond < 0 || b.beyond < 0)) {
        const double slope = slope_at(&wall, 1); /* Edge on, it only parts two gaps. */
        sc_diameter_shade(diameter, (sc_interval){slope, slope});
    }
}

/* ---- Round segments -------------------------------------------------------------------------- */

/* A capsule in a body's frame; or if it is one-sided, its front half. Either is convex. */
typedef struct framed_capsule {
    sc_frame_point end[2], front; /* `front` is as long as the radius, or 0 for a circle */
    double radius;
    size_t ends; /* that differ */
    bool is_half;
} framed_capsule;

static void include(sc_interval *range, double value) {
    *range = (sc_interval){sc_mind(range->low, value), sc_maxd(range->high, value)};
}

/* For a point of the circle round one end. */
static bool has_point(const framed_capsule *shape, size_t end, sc_frame_point point) {
    const sc_frame_point centre = shape->end[end];
    return !shape->is_half ||
           (point.x - centre.x) * shape->front.x + (point.y - centre.y) * shape->front.y >= 0;
}

/* One of its two straight sides. The back of a half goes through the ends, and a radius further. */
static void find_side(const framed_capsule *shape, bool is_back, sc_frame_point side[2]) {
    for (size_t end = 0; end < 2; end++) {
        sc_frame_point offset = shape->front;
        if (is_back) {
            const double outward = end == 0 ? -1 : 1;
            offset = shape->is_half ? (sc_frame_point){-offset.y * outward, offset.x * outward}
                                    : (sc_frame_point){-offset.x, -offset.y};
        }
        side[end] = (sc_frame_point){shape->end[end].x + offset.x, shape->end[end].y + offset.y};
    }
}

/* False if the shape is surely to one side of this x. The margin is far above the
 * errors of the frame and of the round formula. */
static bool reaches(const framed_capsule *shape, double x) {
    const sc_frame_point a = shape->end[0], b = shape->end[1];
    const double reach =
        shape->radius +
        (1 + shape->radius + fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y)) * 0x1p-30;
    return sc_mind(a.x, b.x) - reach <= x && x <= sc_maxd(a.x, b.x) + reach;
}

/* The values of y that the shape has at this x. */
static sc_interval cut_at(const framed_capsule *shape, double x) {
    sc_interval cut = no_slopes;
    for (size_t i = 0; i < shape->ends; i++) {
        const double off = x - shape->end[i].x,
                     room = (shape->radius - off) * (shape->radius + off);
        for (int way = -1; room >= 0 && way <= 1; way += 2) {
            const sc_frame_point point = {x, shape->end[i].y + way * sqrt(room)};
            if (has_point(shape, i, point)) {
                include(&cut, point.y);
            }
        }
        sc_frame_point side[2];
        find_side(shape, i == 1, side);
        if ((side[0].x < x) != (side[1].x < x)) {
            include(&cut, side[0].y + (side[1].y - side[0].y) *
                                          ((x - side[0].x) / (side[1].x - side[0].x)));
        }
    }
    return cut;
}

static void include_cut(sc_interval *shadow, sc_interval cut, double x) {
    if (cut.low <= cut.high) {
        include(shadow, slope_of((sc_frame_point){x, cut.low}));
        include(shadow, slope_of((sc_frame_point){x, cut.high}));
    }
}

static void include_within(sc_interval *shadow, const slab *span, sc_frame_point point) {
    if (point.x >= span->low && point.x <= span->high) {
        include(shadow, slope_of(point));
    }
}

/* The slopes of a convex shape are extreme at a tangent, at a corner, or where the slab cuts it. */
static sc_interval round_shadow(const framed_capsule *shape, const slab *span,
                                sc_interval last_cut) {
    sc_interval shadow = no_slopes;
    if (reaches(shape, span->low)) {
        include_cut(&shadow, cut_at(shape, span->low), span->low);
    }
    include_cut(&shadow, last_cut, span->high);
    if (shape->is_half) {
        sc_frame_point corners[2];
        find_side(shape, true, corners);
        include_within(&shadow, span, corners[0]);
        include_within(&shadow, span, corners[1]);
    }
    for (size_t end = 0; end < shape->ends; end++) {
        const sc_frame_point at = shape->end[end];
        const double distance2 = at.x * at.x + at.y * at.y,
                     tangent2 = distance2 - shape->radius * shape->radius;
        for (int way = -1; tangent2 > 0 && way <= 1; way += 2) {
            const double along = tangent2 / distance2,
                         across = way * shape->radius * sqrt(tangent2) / distance2;
            const sc_frame_point point = {at.x * along - at.y * across,
                                          at.y * along + at.x * across};
            if (has_point(shape, end, point)) {
                include_within(&shadow, span, point);
            }
        }
    }
    return shadow;
}

static sc_interval last_cut_of(const framed_capsule *shape, const slab *span) {
    return reaches(shape, span->high) ? cut_at(shape, span->high) : no_slopes;
}

/* A line that comes to the front half in plan meets the whole capsule, at any of its heights. */
static sc_interval shadow_of_half(const framed_capsule *half, const slab *span) {
    const slab plan = {0, 1, true, true};
    framed_capsule whole = *half;
    whole.is_half = false;
    return sc_interval_overlap(round_shadow(half, &plan, last_cut_of(half, &plan)),
                               round_shadow(&whole, span, last_cut_of(&whole, span)));
}

/* From a point on the frame's x axis to the nearest point of the core. */
static sc_frame_point inward_from(const framed_capsule *shape, double x) {
    const sc_frame_point a = {shape->end[0].x - x, shape->end[0].y};
    const sc_frame_point s = {shape->end[1].x - shape->end[0].x, shape->end[1].y - shape->end[0].y};
    const double length2 = s.x * s.x + s.y * s.y;
    const double share =
        length2 > 0 ? sc_mind(sc_maxd(-(a.x * s.x + a.y * s.y) / length2, 0), 1) : 0;
    return (sc_frame_point){a.x + share * s.x, a.y + share * s.y};
}

static framed_capsule frame_capsule(const sc_diameter *diameter, const sc_segment *segment) {
    const sc_line line = segment->line;
    framed_capsule shape = {
        {sc_frame_place(diameter, line.ax, line.ay), sc_frame_place(diameter, line.bx, line.by)},
        {0, 0},
        segment->radius * diameter->scale,
        sc_is_point(line) ? 1 : 2,
        segment->flags & SC_ONE_SIDED};
    if (!sc_is_point(line)) {
        const sc_frame_point back = back_of(diameter, line);
        const double factor = -shape.radius / sqrt(back.x * back.x + back.y * back.y);
        shape.front = (sc_frame_point){back.x * factor, back.y * factor};
    }
    return shape;
}

/* `cut` is what the shape has of the diameter's line. */
static void bar_ways_by_round(sc_body *body, const framed_capsule *shape, sc_interval cut,
                              bool holds_centre) {
    const double inward = holds_centre && body->line.skip_leaving ? inward_from(shape, 1).y : 0;
    for (int way = SC_RIGHT_WAY; way <= SC_LEFT_WAY; way++) {
        const double sign = way == SC_LEFT_WAY ? 1 : -1;
        const bool meets = holds_centre ? !body->line.skip_leaving || sign * inward > 0
                                        : cut.low <= cut.high && sign * (cut.low + cut.high) >= 0;
        if (meets && (!shape->is_half || sign * shape->front.y < 0)) {
            bar_way(body, way, holds_centre ? 0 : sc_mind(sign * cut.low, sign * cut.high));
        }
    }
}

static void shade_by_round(sc_body *body, const sc_segment *segment, const slab *span) {
    sc_diameter *diameter = &body->diameter;
    const sc_line path = diameter->path, line = segment->line;
    const framed_capsule shape = frame_capsule(diameter, segment);
    const bool eye = span->has_eye && reaches(&shape, 0) &&
                     sc_round_touches(line, segment->radius, path.ax, path.ay),
               centre = span->has_centre && reaches(&shape, 1) &&
                        sc_round_touches(line, segment->radius, path.bx, path.by);
    if ((eye && body->line.skip_start) || (centre && body->line.skip_end) ||
        ((segment->flags & SC_ONE_SIDED) && sc_is_point(line))) {
        return;
    }
    const sc_interval last_cut = last_cut_of(&shape, span);
    if (span->has_centre && (centre || last_cut.low <= last_cut.high) &&
        (!shape.is_half || sc_side(line, path.bx, path.by) >= 0)) {
        bar_ways_by_round(body, &shape, last_cut, centre);
    }
    sc_interval shadow = !eye                      ? round_shadow(&shape, span, last_cut)
                         : body->line.skip_leaving ? sc_slopes_toward(inward_from(&shape, 0))
                                                   : all_slopes;
    if (shape.is_half) {
        shadow = eye || (span->has_eye && span->has_centre) ? shadow : shadow_of_half(&shape, span);
        shadow = sc_side(line, path.ax, path.ay) < 0
                     ? no_slopes
                     : sc_interval_overlap(shadow, sc_slopes_toward(back_of(diameter, line)));
    }
    sc_diameter_shade(diameter, shadow);
}

void sc_body_shade(sc_body *body, const sc_segment *segment) {
    const sc_ray *line = &body->line;
    slab span;
    if (sc_counts(line->mask, line->ignore, line->ignore2, segment->layers, segment->id,
                  segment->flags) &&
        find_slab(line, segment->prism, &span)) {
        (segment->radius > 0 ? shade_by_round : shade_by_thin)(body, segment, &span);
    }
}
