/* What the segments hide that an eye touches. */
#include "query/view/outline/viewer.h"

#include "engine/angle.h"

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

static void hide_angle(void *outline, const sc_angle *angle) {
    const sc_line sides = {angle->from.bx, angle->from.by, angle->to.bx, angle->to.by};
    sc_outline_add_edge(outline, (sc_edge){SEGCAST_NONE, SC_EDGE_SOLID, sides});
}

void sc_view_solid_angles(sc_viewer *viewer) {
    const sc_observer *eye = viewer->observer;
    sc_site site = sc_site_at(eye->x, eye->y, eye->mask, eye->id, SEGCAST_NONE);
    if (eye->has_z) {
        site.low_z = site.high_z = eye->z;
    }
    viewer->blind |= !sc_visit_solid_angles(viewer->world, &site, hide_angle, viewer->outline);
}
