/* What lights a solid cell: a point of a wall in its closed square, within range, that lies in the
 * observer's closed outline. This defines the answer; the kernels only find it faster.
 *
 * Such a point is on one of the outline's pieces, or on a line from the eye that stops short of
 * one. There it is a wall's end, or on a wall that is seen edge on. */
#include "query/view/fog/fog.h"

#include "engine/gather.h"
#include "exact/thin.h"
#include "query/view/fog/places.h"

enum { FEW_CELLS = 256 };      /* whose walls are sooner gathered than culled */
#define CHORD_TOLERANCE 0.005F /* 32 chords to a circle */

typedef struct wall_search {
    const sc_fog *fog;
    sc_point eye;
    float range;
    sc_cell_block cells; /* that are in question */
    sc_wall_part part;   /* of a wall, and seen */
} wall_search;

static void light_block(const wall_search *in, sc_cell_block cells) {
    const sc_fog *fog = in->fog;
    while (sc_count_cells(cells) > SC_READ_CELLS) {
        if (!sc_part_meets(&in->part, in->eye, sc_cells_box(&fog->grid, cells))) {
            return;
        }
        light_block(in, sc_split_cells(&cells));
    }
    for (size_t row = cells.low[SC_AXIS_Y]; row < cells.high[SC_AXIS_Y]; row++) {
        for (size_t column = cells.low[SC_AXIS_X]; column < cells.high[SC_AXIS_X]; column++) {
            const sc_cell_block cell = {{column, row}, {column + 1, row + 1}};
            if (sc_is_dark_solid(fog, column, row) &&
                sc_part_meets(&in->part, in->eye, sc_cells_box(&fog->grid, cell))) {
                sc_light(fog->bits, sc_fog_bit(&fog->grid, column, row), 1);
            }
        }
    }
}

static void light_part(wall_search *in, sc_track track, sc_junction from, sc_junction to,
                       sc_cell_block cells) {
    in->part.track = track;
    in->part.ends[0] = from;
    in->part.ends[1] = to;
    if (sc_limit_part(&in->part, in->range)) {
        light_block(in, cells);
    }
}

static sc_track track_of(sc_point eye, const sc_edge *edge) {
    return (sc_track){sc_edge_start(eye, edge), edge->line};
}

static sc_track track_toward(sc_line way) {
    return (sc_track){{0, 0, 0, 0}, way};
}

static sc_junction junction_at(sc_line way) {
    return (sc_junction){{way, {0, 0, 1, 0}}, {way, {0, 0, 0, 1}}};
}

static void light_piece(wall_search *in, const sc_piece *piece) {
    const sc_point eye = in->eye;
    sc_box box = sc_line_box(piece->edge.line);
    double reach = 0;
    if (piece->edge.kind == SC_EDGE_CHORD) {
        box =
            (sc_box){eye.x + box.low_x, eye.y + box.low_y, eye.x + box.high_x, eye.y + box.high_y};
        reach = sc_box_magnitude(box) * 0x1p-23;
    }
    sc_cell_block cells = in->cells;
    if (!sc_find_cells(in->fog, box, reach, &cells) || !sc_may_hold_dark_solid(in->fog, cells)) {
        return;
    }
    const sc_track track = track_of(eye, &piece->edge);
    const sc_junction from = {track, piece->at_crossing ? track_of(eye, &piece[-1].edge)
                                                        : track_toward(piece->from.line)};
    const sc_junction to = {track, piece[1].at_crossing ? track_of(eye, &piece[1].edge)
                                                        : track_toward(piece[1].from.line)};
    light_part(in, track, from, to, cells);
}

/* Positive if the point that `way` leads to is beyond an edge with a depth, and 0 if it is on it.
 */
static int compare_depth(sc_point eye, const sc_edge *edge, sc_line way) {
    if (edge->kind == SC_EDGE_WALL) {
        return sc_side(edge->line, way.bx, way.by);
    }
    const sc_line start = sc_edge_start(eye, edge);
    sc_exact point, c, one;
    sc_exact_cross(&way, &edge->line, &point);
    sc_exact_cross(&start, &edge->line, &c);
    sc_exact_difference(1, 0, &one);
    return sc_exact_compare_products(&point, &one, &c, &one);
}

/* Lights what is seen of the points from one to another on a line from the eye. The first is the
 * nearer, and may be the eye or the other. */
static void light_radial(wall_search *in, const sc_outline *outline, sc_line near, sc_line far) {
    const sc_piece *pieces[2];
    sc_cell_block cells = in->cells;
    if (!sc_find_cells(in->fog, sc_line_box((sc_line){near.bx, near.by, far.bx, far.by}), 0,
                       &cells) ||
        !sc_may_hold_dark_solid(in->fog, cells)) {
        return;
    }
    for (size_t i = sc_outline_pieces_toward(outline, far, pieces); i-- > 0;) {
        const sc_edge *edge = &pieces[i]->edge;
        const bool has_depth = sc_has_depth(edge);
        if (has_depth ? compare_depth(in->eye, edge, near) > 0 : edge->kind != SC_EDGE_OPEN) {
            continue;
        }
        const sc_track track = track_toward(far);
        const sc_junction to = has_depth && compare_depth(in->eye, edge, far) > 0
                                   ? (sc_junction){track, track_of(in->eye, edge)}
                                   : junction_at(far);
        light_part(in, track, junction_at(near), to, cells);
    }
}

static void light_thin_wall(sc_viewer *viewer, const sc_segment *wall) {
    wall_search *in = viewer->user;
    const sc_line line = wall->line, at_eye = {in->eye.x, in->eye.y, in->eye.x, in->eye.y};
    if (!sc_shows_thin_wall(viewer->observer, wall)) {
        return;
    }
    const sc_line ways[2] = {sc_toward(at_eye, line.ax, line.ay),
                             sc_toward(at_eye, line.bx, line.by)};
    const bool edge_on = sc_side(line, in->eye.x, in->eye.y) == 0;
    const bool underfoot = edge_on && sc_thin_meet(line, at_eye);
    if (edge_on && !underfoot) {
        const bool recedes = sc_dot_sign(ways[0], line) > 0;
        light_radial(in, viewer->outline, ways[!recedes], ways[recedes]);
    } else if (!underfoot || !viewer->world->skip_start) {
        for (size_t k = 0; k < 2; k++) {
            if (!sc_is_point(ways[k])) {
                light_radial(in, viewer->outline, underfoot ? at_eye : ways[k], ways[k]);
            }
        }
    }
}

static bool offer_thin_wall(void *context, const sc_segment *wall) {
    sc_viewer *viewer = context;
    if (sc_is_in_sight_of(viewer->observer, wall)) {
        light_thin_wall(viewer, wall);
    }
    return true;
}

/* The observer at its own height, with a range that goes little beyond its farthest cell. */
static sc_observer level_observer(const sc_fog *fog, const sc_fog_view *view) {
    sc_observer observer = view->observer;
    const sc_box box = sc_cells_box(&fog->grid, view->unsure);
    const float width = sc_maxf(observer.x - box.low_x, box.high_x - observer.x),
                height = sc_maxf(observer.y - box.low_y, box.high_y - observer.y);
    observer.range = sc_minf(observer.range, (width + height) * (1 + 0x1p-10F));
    if (observer.has_z) {
        observer.low_z = observer.high_z = observer.z;
    }
    return observer;
}

_Static_assert(SC_ROOM(sizeof(sc_stops)) + SC_ROOM(sizeof(sc_circle)) + SC_OUTLINE_BYTES <=
                   SC_FOG_STEP_BYTES,
               "a job has no room for an outline");

void sc_fog_light_walls(const sc_fog *fog, const sc_fog_view *view, sc_arena memory) {
    const sc_world *world = &fog->world;
    const sc_observer observer = level_observer(fog, view);
    sc_stops *stops = SC_TAKE(&memory, sc_stops);
    sc_circle *circle = SC_TAKE(&memory, sc_circle);
    sc_find_stops(stops, world, &observer, 1, memory);
    sc_circle_make(circle, CHORD_TOLERANCE);
    wall_search in = {.fog = fog,
                      .eye = {observer.x, observer.y},
                      .range = view->observer.range,
                      .cells = view->unsure};
    sc_viewer viewer = {.world = world, .circle = circle, .observer = &observer, .user = &in};
    for (sc_heading from = SC_FIRST_HEADING; sc_heading_order(&from, &SC_LAST_HEADING) < 0;
         from = sc_outline_end(viewer.outline)) {
        sc_view_part(&viewer, stops, 0, from, memory);
        const sc_outline *outline = viewer.outline;
        if (viewer.blind) {
            return;
        }
        for (size_t i = 0; i < outline->count; i++) {
            if (sc_has_depth(&outline->pieces[i].edge)) {
                light_piece(&in, &outline->pieces[i]);
            }
        }
        if (sc_count_cells(in.cells) <= FEW_CELLS) {
            const sc_region region = {sc_cells_box(&fog->grid, in.cells), SC_IN_ALL, observer.mask};
            sc_gather(world, &region, offer_thin_wall, &viewer);
        } else {
            sc_view_occluders(&viewer, SC_IN_ALL, 0, light_thin_wall);
        }
    }
}
