#include "query/view/outline/viewer.h"

#include "engine/gather.h"
#include "exact/round.h"
#include "exact/thin.h"
#include "query/view/outline/chords.h"

/* A wall in line with the eye hides no area. */
static void add_thin(sc_viewer *viewer, const sc_segment *wall, bool skip_start) {
    const sc_point eye = viewer->outline->eye;
    const int side = sc_side(wall->line, eye.x, eye.y);
    if (side > 0 || (side < 0 && !(wall->flags & SC_ONE_SIDED))) {
        const sc_line line = side > 0 ? sc_reversed(wall->line) : wall->line;
        sc_outline_add_edge(viewer->outline, (sc_edge){wall->number, SC_EDGE_WALL, line});
    } else if (side == 0 && !skip_start &&
               sc_boxes_meet(sc_line_box(wall->line), (sc_box){eye.x, eye.y, eye.x, eye.y})) {
        sc_view_touched(viewer, wall);
    }
}

static void add_round(sc_viewer *viewer, const sc_segment *segment) {
    const sc_point eye = viewer->outline->eye;
    const sc_box core = sc_line_box(segment->line);
    const sc_offset low = sc_offset_of(eye, core.low_x, core.low_y);
    const sc_offset high = sc_offset_of(eye, core.high_x, core.high_y);
    const double radius = segment->radius;
    /* Rounding could bring a chord into range. This test, which no index can sway, decides. */
    if (!sc_round_touches(segment->line, radius + viewer->observer->range, eye.x, eye.y) ||
        !sc_may_see(viewer, (sc_offset){low.x - radius, low.y - radius},
                    (sc_offset){high.x + radius, high.y + radius})) {
        return;
    }
    if (sc_round_touches(segment->line, radius, eye.x, eye.y)) {
        if (!viewer->world->skip_start) {
            sc_view_touched(viewer, segment);
        }
    } else if (!(segment->flags & SC_ONE_SIDED) || sc_side(segment->line, eye.x, eye.y) > 0) {
        sc_add_chords(viewer->outline, viewer->circle, segment);
    }
}

static void add_segment(sc_viewer *viewer, const sc_segment *segment) {
    if (segment->radius > 0) {
        add_round(viewer, segment);
    } else {
        add_thin(viewer, segment, viewer->world->skip_start);
    }
}

/* The box holds the eye. Its sides are one-sided walls that face inward. */
static void add_box(sc_viewer *viewer, sc_box box) {
    const float x[5] = {box.low_x, box.low_x, box.high_x, box.high_x, box.low_x};
    const float y[5] = {box.low_y, box.high_y, box.high_y, box.low_y, box.low_y};
    viewer->blind |= box.low_x == box.high_x || box.low_y == box.high_y;
    for (size_t i = 0; i < 4; i++) {
        const sc_segment side = {.line = {x[i], y[i], x[i + 1], y[i + 1]},
                                 .number = SEGCAST_NONE,
                                 .flags = SC_ONE_SIDED};
        add_thin(viewer, &side, false);
    }
}

/* The sides' directions are rounded to float. Dividing by the larger of the sine and cosine, and by
 * a power of two, keeps multiples of 90 degrees exact for a facing of few digits. */
static void add_cone(sc_viewer *viewer) {
    const sc_observer *observer = viewer->observer;
    int exponent;
    (void)frexp(sc_larger_axis(observer->facing_x, observer->facing_y), &exponent);
    const double x = ldexp(observer->facing_x, -exponent), y = ldexp(observer->facing_y, -exponent);
    const double size = sc_larger_axis(observer->sine, observer->cosine);
    const double sine = observer->sine / size, cosine = observer->cosine / size;
    const sc_line sides = {sc_narrow(x * cosine - y * sine), sc_narrow(y * cosine + x * sine),
                           sc_narrow(x * cosine + y * sine), sc_narrow(y * cosine - x * sine)};
    const double turn = sc_cross((sc_offset){sides.bx, sides.by}, (sc_offset){sides.ax, sides.ay});
    if (sine > 0.5 || turn * cosine > 0) {
        sc_outline_add_edge(viewer->outline, (sc_edge){SEGCAST_NONE, SC_EDGE_CONE, sides});
    } else {
        viewer->blind |= cosine > 0;
    }
}

static bool add_if_touched(void *context, const sc_segment *wall) {
    sc_viewer *viewer = context;
    const sc_point eye = viewer->outline->eye;
    if (wall->radius == 0 && sc_is_in_sight_of(viewer->observer, wall) &&
        sc_thin_meet(wall->line, (sc_line){eye.x, eye.y, eye.x, eye.y})) {
        sc_view_touched(viewer, wall);
    }
    return true;
}

void sc_view_part(sc_viewer *viewer, sc_stops *stops, size_t slot, sc_heading from,
                  sc_arena memory) {
    if (SC_RARELY(stops->window > 0)) {
        sc_follow_stops(stops, viewer->world, viewer->observer, from, memory);
    }
    viewer->stops = stops->lists[slot].count > 0 ? &stops->lists[slot] : NULL;
    sc_outline *outline = viewer->outline = SC_TAKE(&memory, sc_outline);
    outline->world = viewer->world;
    outline->eye = (sc_point){viewer->observer->x, viewer->observer->y};
    uint32_t kinds = SC_IN_ALL;
    if (viewer->stops) {
        sc_load_stops(outline, viewer->world, viewer->stops, from);
        kinds = viewer->stops->loose.count == SC_ANY_LOOSE ? SC_IN_ALL : SC_IN_MOVING | SC_IN_FLAT;
    } else {
        outline->pieces[0] = (sc_piece){from, false, SC_OPEN_EDGE};
        sc_outline_close(outline, 1, SC_LAST_HEADING);
    }
    if (viewer->observer->has_cone) {
        add_cone(viewer);
    }
    if (viewer->stops && viewer->stops->on_wall && !viewer->world->skip_start) {
        const sc_point eye = outline->eye;
        const sc_region spot = {{eye.x, eye.y, eye.x, eye.y}, SC_IN_STILL, viewer->observer->mask};
        sc_gather(viewer->world, &spot, add_if_touched, viewer);
    }
    if (viewer->box) {
        add_box(viewer, *viewer->box);
    }
    sc_view_occluders(viewer, kinds, viewer->stops ? SC_LOOSE : 0, add_segment);
    if (viewer->on_face && !viewer->blind) {
        sc_view_solid_angles(viewer);
    }
}
