/* Walks a batch of observers, and hands each one's stopped wedges on to be lit. */
#include "query/view/fog/fog.h"

/* These choose only the method, never the answer. */
enum {
    FEW_CELLS = 9,        /* free ones, that are cast sooner than any wedge is walked */
    STEPS_PER_FREE = 4,   /* that cost about as much as testing a cell */
    STEPS_PER_SOLID = 32, /* the same, in a grid that has solid cells */
    LEAST_STEPS = 64
};

static size_t count_cells(sc_cell_block cells) {
    return (cells.high[SC_AXIS_X] - cells.low[SC_AXIS_X]) *
           (cells.high[SC_AXIS_Y] - cells.low[SC_AXIS_Y]);
}

/* Within these bounds, the kernels' floats neither overflow nor underflow. */
static bool is_ordinary(const sc_tile_grid *grid, int axis) {
    const double pitch = grid->pitch[axis], origin = grid->origin[axis];
    return pitch >= 0x1p-20 && pitch <= 0x1p30 && pitch <= grid->pitch[1 - axis] * 0x1p10 &&
           (origin == 0 || fabs(origin) >= 0x1p-100);
}

static void set_cone(const sc_fog *fog, sc_fog_view *view) {
    sc_fog_frame *frame = &view->frame, about_eye = *frame;
    sc_line edges[2];
    sc_find_cone_edges(&view->observer, edges);
    edges[0] = (sc_line){0, 0, edges[0].bx, edges[0].by};
    edges[1] = (sc_line){0, 0, -edges[1].bx, -edges[1].by};
    about_eye.axis[SC_AXIS_X].eye = about_eye.axis[SC_AXIS_Y].eye = 0;
    fog->world.kernels->scan->fog->find_planes(&about_eye, edges, 2, frame->cone);
    frame->is_reflex = view->observer.cosine < 0;
}

/* The margin has three parts: the kernels' roundings, as a share of the way to the farthest cell;
 * the rounding of the grid's lines and centres; and that of where the range ends on a long wall. */
bool sc_fog_prepare_walk(const sc_fog *fog, sc_fog_view *view) {
    const sc_tile_grid *grid = &fog->grid;
    if (!sc_can_walk(&fog->world) || !is_ordinary(grid, SC_AXIS_X) ||
        !is_ordinary(grid, SC_AXIS_Y) ||
        (!fog->always_walks && !grid->solid.base && count_cells(view->cells) <= FEW_CELLS)) {
        return false;
    }
    sc_fog_frame *frame = &view->frame;
    const float eye[2] = {view->observer.x, view->observer.y};
    double extent = 0, farthest = 0, scale = 0;
    frame->sees_from_within = true;
    for (int a = SC_AXIS_X; a <= SC_AXIS_Y; a++) {
        const double zero = (double)view->cells.low[a] - 1, inverse = 1 / grid->pitch[a];
        const double count = (double)(view->cells.high[a] - view->cells.low[a]);
        const double cell = (eye[a] - grid->origin[a]) * inverse - zero;
        const double span = sc_maxd(fabs(cell), fabs(count + 2 - cell));
        if (span > 0x1p14) {
            return false;
        }
        frame->axis[a] = (sc_fog_axis){grid->origin[a], grid->pitch[a], zero,        eye[a],
                                       (float)cell,     (float)inverse, (float)count};
        frame->sees_from_within &= cell >= 1 && cell <= count + 1;
        extent = sc_maxd(extent, span);
        scale = sc_maxd(scale, inverse);
        farthest += span * grid->pitch[a];
    }
    const double margin =
        (extent + 1) * 0x1p-18 + (fog->grid_size * 0x1p-23 + fog->scene_size * 0x1p-45) * scale;
    const double range = sc_mind(view->observer.range, farthest);
    const double slack =
        2 * margin * sc_maxd(grid->pitch[SC_AXIS_X], grid->pitch[SC_AXIS_Y]) + range * 0x1p-19;
    frame->margin = (float)sc_mind(margin, 1);
    frame->inner_range = (float)sc_maxd(range - slack, 0);
    frame->outer_range = (float)(range + slack);
    frame->has_cone = view->observer.has_cone;
    if (frame->has_cone) {
        set_cone(fog, view);
    }
    return margin <= 0.125;
}

typedef struct collector {
    sc_fog_job *job;
    const sc_mesh *mesh;
    const sc_fog_view *views[SC_FOG_BATCH]; /* by slot */
} collector;

static void flush(const collector *in, size_t slot) {
    sc_fog_stops *stops = &in->job->stops[slot];
    if (stops->count > 0) {
        sc_fog_light_stops(in->job, in->views[slot], stops);
    }
    stops->count = 0;
    stops->links = 0;
}

static void collect(void *context, const sc_wedges *shared, const uint32_t *segments) {
    const collector *in = context;
    const sc_wedges wedges = *shared;
    const sc_mesh mesh = *in->mesh;
    sc_fog_stops *all = in->job->stops;
    for (size_t i = 0; i < wedges.count; i++) {
        sc_fog_stops *stops = &all[wedges.observer[i]];
        const uint32_t link = wedges.link[i];
        const size_t at = stops->count++;
        stops->sides[at] =
            (sc_line){wedges.right_x[i], wedges.right_y[i], wedges.left_x[i], wedges.left_y[i]};
        stops->edge[at] =
            SC_RARELY(sc_link_is_outside(link)) ? stops->sides[at] : sc_link_edge(&mesh, link);
        stops->wall[at] = segments[i];
        stops->links |= link;
        if (SC_RARELY(at + 1 == SC_FOG_STOPS)) {
            flush(in, wedges.observer[i]);
        }
    }
}

/* A wide cone is walked all round. It would be cut in two along a line inside it, and the kernels
 * take every side of a wedge within the cone to pass through a vertex. */
static bool joins_walk(sc_walk *walk, const sc_fog_view *view) {
    sc_observer observer = view->observer;
    observer.range = view->frame.outer_range;
    observer.has_cone &= observer.cosine > 0.01;
    return sc_walk_add(walk, &observer, false);
}

/* Light only adds up, so an observer's wedges may be lit in parts, or lit and then given up. */
void sc_fog_walk(sc_fog_job *job, sc_arena memory) {
    const sc_fog *fog = job->fog;
    if (job->count == 0) {
        return;
    }
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    sc_walk_reset(walk, &fog->world);
    collector in = {job, walk->mesh, {0}};
    uint64_t budget = 0;
    for (size_t i = 0; i < job->count; i++) {
        const sc_fog_view *view = &job->views[i];
        const size_t slot = walk->observer_count;
        if (joins_walk(walk, view)) {
            in.views[slot] = view;
            job->stops[slot].count = 0;
            job->stops[slot].links = 0;
            budget += LEAST_STEPS + (uint64_t)count_cells(view->cells) *
                                        (fog->grid.solid.base ? STEPS_PER_SOLID : STEPS_PER_FREE);
        } else {
            sc_fog_test_cells(job, &view->observer, view->cells);
        }
    }
    walk->max_steps = fog->always_walks || budget >= SIZE_MAX ? SIZE_MAX : (size_t)budget;
    walk->stop = collect;
    walk->context = &in;
    fog->world.kernels->walk(walk);
    for (size_t slot = 0; slot < walk->observer_count; slot++) {
        flush(&in, slot);
        if (walk->abandoned >> slot & 1) {
            sc_fog_test_cells(job, &in.views[slot]->observer, in.views[slot]->cells);
        }
    }
    job->count = 0;
}
