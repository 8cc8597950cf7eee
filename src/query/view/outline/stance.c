/* What the segments hide that an eye touches. */
#include "query/view/outline/viewer.h"

#include "engine/gather.h"
#include "engine/solid.h"
#include "exact/thin.h"

static void hide_left_of(sc_viewer *viewer, sc_line line) {
    sc_outline_add_edge(viewer->outline, (sc_edge){SEGCAST_NONE, SC_EDGE_BEHIND, line});
}

/* The two directions are at most a quarter turn apart. What is left of both is rounded to float. */
static void hide_left_of_both(sc_viewer *viewer, sc_line first, sc_line second) {
    const bool rises = sc_cross_sign(first, second) > 0;
    const sc_offset from = sc_direction(rises ? second : first),
                    to = sc_direction(sc_reversed(rises ? first : second));
    const double from_size = sc_larger_axis(from.x, from.y), to_size = sc_larger_axis(to.x, to.y);
    const sc_line sides = {sc_narrow(from.x / from_size), sc_narrow(from.y / from_size),
                           sc_narrow(to.x / to_size), sc_narrow(to.y / to_size)};
    sc_outline_add_edge(viewer->outline, (sc_edge){SEGCAST_NONE, SC_EDGE_CONE, sides});
}

/* A round segment that may be left stops only the rays that head deeper into it. */
static void add_left_segment(sc_viewer *viewer, sc_line line, int side, bool one_sided) {
    const sc_point eye = viewer->outline->eye;
    const sc_line to_a = {eye.x, eye.y, line.ax, line.ay}, to_b = {eye.x, eye.y, line.bx, line.by};
    const bool before_a = sc_dot_sign(to_a, line) >= 0;
    if (!before_a && sc_dot_sign(to_b, line) > 0) {
        if (side != 0) {
            hide_left_of(viewer, side > 0 ? line : sc_reversed(line));
        }
        return;
    }
    const sc_line across = sc_reversed(sc_turned(before_a ? to_a : to_b));
    if (sc_is_point(across)) {
        return;
    }
    if (one_sided) {
        hide_left_of_both(viewer, line, across);
    } else {
        hide_left_of(viewer, across);
    }
}

/* A plain wall stops every ray at once, or if it is one-sided those that head against its front. */
void sc_view_touched(sc_viewer *viewer, const sc_segment *segment) {
    const sc_point eye = viewer->outline->eye;
    const bool one_sided = segment->flags & SC_ONE_SIDED, round = segment->radius > 0;
    const int side = sc_side(segment->line, eye.x, eye.y);
    if (!round && (segment->flags & SC_FACE)) {
        viewer->on_face = true;
    } else if (one_sided && (side < 0 || sc_is_point(segment->line))) {
        return;
    } else if (round && viewer->world->skip_leaving) {
        add_left_segment(viewer, segment->line, side, one_sided);
    } else if (one_sided) {
        hide_left_of(viewer, segment->line);
    } else {
        viewer->blind = true;
    }
}

/* A search for the next direction in which a face or a seam leaves the eye. */
typedef struct spoke_search {
    const sc_observer *observer;
    const sc_heading *after; /* NULL for the first */
    sc_heading next;
    bool found;
} spoke_search;

/* Of several points in one direction, the lowest is taken. */
static void offer_spoke(spoke_search *in, float x, float y) {
    const sc_line way = {in->observer->x, in->observer->y, x, y};
    if (sc_is_point(way)) {
        return;
    }
    const sc_heading heading = sc_heading_of(way);
    if (in->after && sc_heading_order(&heading, in->after) <= 0) {
        return;
    }
    const int order = in->found ? sc_heading_order(&heading, &in->next) : -1;
    const sc_line best = in->next.line;
    if (order < 0 || (order == 0 && (x != best.bx ? x < best.bx : y < best.by))) {
        in->next = heading;
        in->found = true;
    }
}

static bool offer_face(void *context, const sc_segment *segment) {
    spoke_search *in = context;
    const sc_observer *eye = in->observer;
    if ((segment->flags & SC_FACE) && segment->radius == 0 && (segment->layers & eye->mask) &&
        sc_thin_meet(segment->line, (sc_line){eye->x, eye->y, eye->x, eye->y})) {
        offer_spoke(in, segment->line.ax, segment->line.ay);
        offer_spoke(in, segment->line.bx, segment->line.by);
    }
    return true;
}

static spoke_search find_spoke(const sc_viewer *viewer, const sc_heading *after) {
    const sc_observer *eye = viewer->observer;
    const sc_region spot = {{eye->x, eye->y, eye->x, eye->y}, SC_IN_ALL, eye->mask};
    spoke_search in = {eye, after, SC_FIRST_HEADING, false};
    sc_gather(viewer->world, &spot, offer_face, &in);
    sc_gather_seams(viewer->world, spot.box, spot.mask, offer_face, &in);
    return in;
}

static bool is_solid_after(const sc_viewer *viewer, sc_line way) {
    const sc_observer *eye = viewer->observer;
    sc_site site = sc_site_at(eye->x, eye->y, eye->mask, eye->id, SEGCAST_NONE);
    if (eye->has_z) {
        site.low_z = site.high_z = eye->z;
    }
    return sc_solid_beside(viewer->world, &site, way, SC_LEFT);
}

/* Between two neighbouring spokes, all is solid or all is free. */
void sc_view_solid_angles(sc_viewer *viewer) {
    const spoke_search first = find_spoke(viewer, NULL);
    bool any_free = false;
    for (sc_heading from = first.next;;) {
        const spoke_search later = find_spoke(viewer, &from);
        const sc_line to = later.found ? later.next.line : first.next.line;
        if (!is_solid_after(viewer, from.line)) {
            any_free = true;
        } else if (later.found || any_free) {
            const sc_line sides = {from.line.bx, from.line.by, to.bx, to.by};
            sc_outline_add_edge(viewer->outline, (sc_edge){SEGCAST_NONE, SC_EDGE_SOLID, sides});
        }
        if (!later.found) {
            break;
        }
        from = later.next;
    }
    viewer->blind |= !any_free;
}
