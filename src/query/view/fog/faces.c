/* The thin lines that stand for a segment, a box and the edges of a cone. */
#include "exact/contact.h"
#include "exact/round.h"
#include "exact/thin.h"
#include "query/view/fog/solid.h"

static size_t thin_faces(const sc_observer *observer, sc_line line, bool one_sided, sc_face *face) {
    const float x = observer->x, y = observer->y;
    const int side = sc_side(line, x, y);
    if (side != 0) {
        *face = (sc_face){side > 0 ? sc_reversed(line) : line, SC_FACE_LINE};
        return side > 0 || !one_sided;
    }
    if (sc_boxes_meet(sc_line_box(line), (sc_box){x, y, x, y})) {
        *face = (sc_face){line, one_sided ? SC_FACE_THROUGH : SC_FACE_BLINDING};
        return !(one_sided && sc_is_point(line));
    }
    line = sc_dot_sign(line, sc_toward(line, x, y)) > 0 ? sc_reversed(line) : line;
    *face = (sc_face){{line.ax, line.ay, line.ax, line.ay}, SC_FACE_POINT};
    return !one_sided;
}

/* Corner `k` of a capsule's outline, counter-clockwise: 17 round each end. */
static void find_corner(const sc_segment *segment, double ux, double uy, size_t k, float *corner) {
    static const double sines[] = {0,
                                   0.19509032201612825,
                                   0.3826834323650898,
                                   0.5555702330196022,
                                   0.7071067811865476,
                                   0.8314696123025452,
                                   0.9238795325112867,
                                   0.9807852804032304,
                                   1};
    const bool at_a = k >= SC_MAX_FACES / 2;
    const size_t step = k % (SC_MAX_FACES / 2);
    const double radius = at_a ? -segment->radius : segment->radius;
    const double along = radius * sines[step <= 8 ? step : 16 - step];
    const double across = radius * (step <= 8 ? -sines[8 - step] : sines[step - 8]);
    const sc_line line = at_a ? segment->line : sc_reversed(segment->line);
    corner[0] = sc_narrow_input(line.ax + (ux * along - uy * across));
    corner[1] = sc_narrow_input(line.ay + (uy * along + ux * across));
}

/* They follow each other counter-clockwise round the eye, as a stretch passes their shadows. */
static size_t round_faces(const sc_observer *observer, const sc_segment *segment, sc_face *faces) {
    const sc_line core = segment->line;
    const double sx = (double)core.bx - core.ax, sy = (double)core.by - core.ay;
    const double length = sqrt(sx * sx + sy * sy);
    const double ux = length > 0 ? sx / length : 1, uy = length > 0 ? sy / length : 0;
    float from[2], to[2];
    size_t count = 0;
    find_corner(segment, ux, uy, 0, from);
    for (size_t k = SC_MAX_FACES; k-- > 0; from[0] = to[0], from[1] = to[1]) {
        find_corner(segment, ux, uy, k, to);
        faces[count] = (sc_face){{from[0], from[1], to[0], to[1]}, SC_FACE_LINE};
        count += sc_side(faces[count].line, observer->x, observer->y) < 0;
    }
    return count;
}

size_t sc_find_faces(const sc_world *world, const sc_observer *observer, const sc_segment *segment,
                     sc_face *faces) {
    const float x = observer->x, y = observer->y;
    const bool one_sided = segment->flags & SC_ONE_SIDED, round = segment->radius > 0;
    if (!sc_counts(observer->mask, observer->id, SEGCAST_NONE, segment->layers, segment->id,
                   segment->flags)) {
        return 0;
    }
    const bool touches =
        round ? sc_round_touches(segment->line, segment->radius, x, y)
              : world->skip_start && sc_thin_meet(segment->line, (sc_line){x, y, x, y});
    if (touches && world->skip_start) {
        return 0;
    }
    if (touches && !one_sided && !world->skip_leaving) {
        faces[0] = (sc_face){segment->line, SC_FACE_BLINDING};
        return 1;
    }
    const bool has_outline = round && !touches && (!one_sided || sc_side(segment->line, x, y) > 0);
    const size_t count = has_outline ? round_faces(observer, segment, faces) : 0;
    return count > 0 ? count : thin_faces(observer, segment->line, one_sided, faces);
}

size_t sc_find_near_sides(const sc_observer *observer, sc_box box, sc_line sides[2]) {
    const bool east = observer->x<box.low_x, west = observer->x> box.high_x;
    const bool north = observer->y<box.low_y, south = observer->y> box.high_y;
    const bool has_both = (east || west) && (north || south);
    const size_t upright = has_both && east == north; /* its place; the level one has the other */
    if (east || west) {
        sides[upright] = east ? (sc_line){box.low_x, box.low_y, box.low_x, box.high_y}
                              : (sc_line){box.high_x, box.high_y, box.high_x, box.low_y};
    }
    if (north || south) {
        sides[has_both && !upright] =
            north ? (sc_line){box.high_x, box.low_y, box.low_x, box.low_y}
                  : (sc_line){box.low_x, box.high_y, box.high_x, box.high_y};
    }
    return (size_t)(east || west) + (north || south);
}

/* A direction as the difference of two points. */
static sc_line direction_along(double x, double y) {
    const float high_x = sc_narrow_input(x), high_y = sc_narrow_input(y);
    return (sc_line){sc_narrow_input(high_x - x), sc_narrow_input(high_y - y), high_x, high_y};
}

/* The larger of sine and cosine is made 1, so that an edge at a multiple of 45 degrees is exact. */
void sc_find_cone_edges(const sc_observer *observer, sc_line *edges) {
    const double size = sc_larger_axis(observer->sine, observer->cosine);
    const double sine = observer->sine / size, cosine = observer->cosine / size;
    const double scale =
        sc_larger_axis(observer->facing_x, observer->facing_y) < 0x1p-40 ? 0x1p80 : 1;
    const double x = observer->facing_x * scale, y = observer->facing_y * scale;
    edges[0] = direction_along(x * cosine + y * sine, y * cosine - x * sine);
    edges[1] = direction_along(x * cosine - y * sine, y * cosine + x * sine);
}
