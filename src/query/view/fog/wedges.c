/* Walks a batch of observers, and makes each one's stopped wedges into its light. */
#include "query/view/fog/fog.h"

/* These choose only the method, never the answer. */
enum {
    FEW_CELLS = 9,        /* free ones, that are cast sooner than any wedge is walked */
    STEPS_PER_FREE = 4,   /* that cost about as much as testing a cell */
    STEPS_PER_SOLID = 32, /* the same, in a grid that has solid cells */
    LEAST_STEPS = 64,
    MOST_TIPS = 16
};

/* One observer in a walk. */
typedef struct walker {
    sc_fog_view *view;
    size_t tip_count;
    uint32_t tips[MOST_TIPS]; /* entries of the vertices that its wedges graze */
} walker;

typedef struct collector {
    sc_fog_canvas canvas;
    sc_fog_stops stops;
    sc_fog_job *job;
    const sc_walk *walk;
    bool is_partial;              /* some stops have been lit to make room */
    walker walkers[SC_FOG_BATCH]; /* by slot */
} collector;

_Static_assert(SC_ROOM(sizeof(collector)) + SC_ROOM(sizeof(sc_walk)) <= SC_FOG_STEP_BYTES,
               "a job has no room to walk");

static void draw_stops(collector *in, uint32_t slot, uint32_t *places, size_t count,
                       bool as_shadows) {
    sc_fog_view *view = in->walkers[slot].view;
    sc_fog_canvas *canvas = &in->canvas;
    view->frame.on_lattice &= !(in->stops.at_centre >> slot & 1);
    canvas->cluttered = in->stops.cluttered >> slot & 1;
    canvas->light.count = count;
    canvas->light.are_shadows = as_shadows;
    canvas->kernels->shine(&view->frame, in->walk->mesh, &in->stops, places, &canvas->light);
    if (canvas->light.slants) {
        sc_fog_doubt(view, view->cells);
    }
    sc_fog_draw(in->job, view, view->cells, canvas);
}

/* Light only adds up, so an observer's wedges may be drawn in parts, or drawn and then given up. */
static SC_NOINLINE void draw_wedges(collector *in, uint32_t slot) {
    uint32_t places[SC_SHAPE_ROOM];
    for (size_t from = 0; from < in->stops.count;) {
        const size_t count = in->canvas.kernels->list(&in->stops, slot, &from, places);
        if (count > 0) {
            draw_stops(in, slot, places, count, false);
        }
    }
}

/* The shadows of an observer's walls are fewer and smaller than its wedges. But they must all be
 * drawn at once, they leave out walls of no width, and they cannot tell which patches are dark. */
static bool can_draw_shadows(const collector *in, uint32_t slot) {
    return !in->is_partial && in->stops.wall_count[slot] <= SC_FOG_SHAPES &&
           !(in->stops.at_centre >> slot & 1) && sc_fog_is_one_patch(in->walkers[slot].view) &&
           !in->job->fog->never_shadows;
}

static void collect(void *context, const sc_wedges *wedges, const uint32_t *segments) {
    collector *in = context;
    if (SC_RARELY(in->stops.count + wedges->count > SC_FOG_STOPS)) {
        for (uint32_t slot = 0; slot < in->walk->observer_count; slot++) {
            draw_wedges(in, slot);
        }
        in->stops.count = 0;
        in->is_partial = true;
    }
    in->canvas.kernels->keep(&in->stops, wedges, segments);
}

static bool is_near_centre(const sc_fog_axis *axis, float value) {
    const float cell = sc_minf(fabsf((value - axis->eye) * axis->scale + axis->eye_cell), 0x1p20F);
    return fabsf(cell - (float)(int32_t)cell - 0.5F) < 0.25F;
}

static SC_NOINLINE void doubt_along(const sc_fog *fog, sc_fog_view *view, sc_line line) {
    sc_cell_block cells = view->cells;
    if (sc_find_cells(fog, sc_line_box(line), 0, &cells)) {
        sc_fog_doubt(view, cells);
    }
}

/* A wall along a wedge's side, or one that ends on a centre there, decides ties by more than the
 * wedge knows. Any other that ends there is seen at that point alone. */
static void note_graze(void *context, uint32_t slot, uint32_t link) {
    collector *in = context;
    walker *one = &in->walkers[slot];
    sc_fog_view *view = one->view;
    const sc_mesh *mesh = in->walk->mesh;
    const sc_mesh_corner tip = mesh->triangles[sc_link_triangle(link)].corner[link & 3];
    const sc_line way = {view->observer.x, view->observer.y, tip.x, tip.y},
                  edge = sc_link_edge(mesh, link);
    const sc_line onward[2] = {{tip.x, tip.y, edge.ax, edge.ay}, {tip.x, tip.y, edge.bx, edge.by}};
    for (size_t k = 0; k < 2; k++) {
        if (((k == 0 ? tip.right : tip.left) & SC_LINK_WALL) &&
            sc_cross_sign(way, onward[k]) == 0) {
            in->stops.at_centre |= 1U << slot;
            doubt_along(in->job->fog, view, onward[k]);
        }
    }
    if (one->tip_count < MOST_TIPS) {
        one->tips[one->tip_count++] = link & SC_LINK_ENTRY;
    } else {
        doubt_along(in->job->fog, view, (sc_line){tip.x, tip.y, tip.x, tip.y});
    }
    if (is_near_centre(&view->frame.axis[SC_AXIS_X], tip.x) &&
        is_near_centre(&view->frame.axis[SC_AXIS_Y], tip.y)) {
        in->stops.at_centre |= 1U << slot;
    }
}

/* Goes round a vertex, to find a wall there that the observer can see. */
static bool shows_wall_at(const sc_walk *walk, const sc_observer *observer, uint32_t first) {
    uint32_t entry = first;
    do {
        const sc_triangle *triangle = &walk->mesh->triangles[entry / 4];
        uint32_t walls = triangle->walls[sc_next_entry(entry & 3)];
        for (uint32_t number; sc_next_wall(walk->mesh, &walls, &number);) {
            const sc_segment wall = sc_world_segment(walk->world, number);
            if (sc_is_in_sight_of(observer, &wall) && sc_shows_thin_wall(observer, &wall)) {
                return true;
            }
        }
        const uint32_t link = triangle->corner[entry & 3].right;
        entry = sc_link_is_outside(link) ? first : sc_next_entry(link & SC_LINK_ENTRY);
    } while (entry != first);
    return false;
}

/* Lights the four cells round a corner of the grid. Occluders meet it as a stretch of no length. */
static void draw_corner(collector *in, sc_fog_view *view, sc_point corner, sc_cell_block cells) {
    const sc_fog_frame *frame = &view->frame;
    const float x = corner.x - view->observer.x, y = corner.y - view->observer.y;
    const float distance = sqrtf(x * x + y * y), along = x * frame->axis[SC_AXIS_X].scale;
    if (in->canvas.is_unshaded && !view->needs_lines && distance < frame->range[SC_SURE]) {
        const sc_fog *fog = in->job->fog;
        for (size_t i = 0; i < 4; i++) {
            const size_t column = cells.low[SC_AXIS_X] + i % 2, row = cells.low[SC_AXIS_Y] + i / 2;
            sc_light(fog->bits, sc_fog_bit(&fog->grid, column, row),
                     sc_is_dark_solid(fog, column, row));
        }
        return;
    }
    sc_fog_light *light = &in->canvas.light;
    sc_stretches *list = &light->stretches;
    light->count = 0;
    light->are_shadows = false;
    list->count = 1;
    list->across[0] = y;
    list->flags[0] = SC_ON_GRID_LINE;
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        const float half = distance < frame->range[rule] ? frame->margin : -SC_FOG_FAR;
        list->low[rule][0] = along - half;
        list->high[rule][0] = along + half;
    }
    sc_fog_draw(in->job, view, cells, &in->canvas);
}

/* Whether a coordinate is on the line between two cells. */
static bool is_between(const sc_tile_grid *grid, int axis, sc_cell_block cells, float value) {
    return cells.high[axis] == cells.low[axis] + 2 &&
           sc_tile_line(grid, axis, cells.low[axis] + 1) == value;
}

/* Nearly all tips are in cells that are lit by now. */
static void light_tip(collector *in, sc_fog_view *view, uint32_t entry) {
    const sc_fog *fog = in->job->fog;
    const sc_mesh_corner *vertex = &in->walk->mesh->triangles[entry / 4].corner[entry & 3];
    const sc_point tip = {vertex->x, vertex->y};
    sc_cell_block cells = view->cells;
    if (!sc_find_cells(fog, (sc_box){tip.x, tip.y, tip.x, tip.y}, 0, &cells) ||
        !sc_may_hold_dark_solid(fog, cells) || !shows_wall_at(in->walk, &view->observer, entry)) {
        return;
    }
    if (is_between(&fog->grid, SC_AXIS_X, cells, tip.x) &&
        is_between(&fog->grid, SC_AXIS_Y, cells, tip.y) &&
        fabsf(tip.y - view->observer.y) > view->frame.hair) {
        draw_corner(in, view, tip, cells);
    } else {
        sc_fog_doubt(view, cells);
    }
}

/* A centre at the eye is drawn as if it were just above it, where a cone may have no wedge. */
static SC_NOINLINE void test_own_centre(sc_fog_job *job, const sc_fog_view *view) {
    const float x = view->observer.x, y = view->observer.y;
    sc_fog_view spot = *view;
    spot.needs_lines = true;
    if (sc_find_cells(job->fog, (sc_box){x, y, x, y}, 0, &spot.cells)) {
        sc_fog_test_cells(job, &spot);
    }
}

static void light_walker(collector *in, uint32_t slot) {
    const walker *one = &in->walkers[slot];
    if (in->walk->abandoned >> slot & 1) {
        sc_fog_give_up(one->view);
        return;
    }
    const bool as_shadows = can_draw_shadows(in, slot);
    in->canvas.is_unshaded = as_shadows && !one->view->only_culls;
    if (as_shadows) {
        draw_stops(in, slot, in->stops.walls[slot], in->stops.wall_count[slot], true);
        if (in->job->fog->tally) {
            in->job->fog->tally->shadows++;
        }
    } else {
        draw_wedges(in, slot);
        if (one->view->observer.has_cone && one->view->frame.has_level_row) {
            test_own_centre(in->job, one->view);
        }
    }
    in->canvas.cluttered = in->stops.cluttered >> slot & 1;
    for (size_t i = 0; one->view->frame.has_solids && i < one->tip_count; i++) {
        light_tip(in, one->view, one->tips[i]);
    }
}

static void open_collector(collector *in, sc_fog_job *job, const sc_walk *walk) {
    const sc_fog *fog = job->fog;
    sc_fog_stops *stops = &in->stops;
    in->job = job;
    in->walk = walk;
    in->is_partial = false;
    in->canvas.kernels = sc_fog_family[fog->world.backend];
    stops->count = stops->cluttered = stops->at_centre = 0;
    memset(stops->wall_count, 0, sizeof stops->wall_count);
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        const double origin = fog->grid.origin[axis], scale = fog->scale[axis];
        stops->origin[axis] = (float)origin;
        stops->scale[axis] = (float)scale;
        stops->tolerance[axis] = (float)((fog->grid_size + fabs(origin)) * scale * 0x1p-20);
    }
}

static bool joins_walk(const sc_fog *fog, sc_walk *walk, sc_fog_view *view, sc_location place) {
    if ((!fog->always_walks && !fog->grid.solid.base && sc_count_cells(view->cells) <= FEW_CELLS) ||
        !sc_fog_set_frame(fog, view)) {
        return false;
    }
    sc_observer observer = view->observer;
    observer.range = view->frame.range[SC_MAYBE];
    if (!sc_walk_add_at(walk, &observer, place, false)) {
        return false;
    }
    view->only_culls = place.on_wall || (fog->has_heights && observer.low_z < observer.high_z);
    return true;
}

void sc_fog_walk(sc_fog_job *job, sc_arena memory) {
    const sc_fog *fog = job->fog;
    const bool can_walk = sc_can_walk(&fog->world);
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    collector *in = SC_TAKE(&memory, collector);
    uint64_t budget = 0;
    sc_location places[SC_FOG_BATCH];
    if (can_walk) {
        float x[SC_FOG_BATCH], y[SC_FOG_BATCH];
        for (size_t i = 0; i < job->count; i++) {
            x[i] = job->views[i].observer.x;
            y[i] = job->views[i].observer.y;
        }
        sc_walk_reset(walk, &fog->world);
        sc_wedge_family[fog->world.backend]->locate(walk->mesh, x, y, job->count, places);
    }
    for (sc_fog_view *view = job->views; view < job->views + job->count; view++) {
        if (!can_walk || !joins_walk(fog, walk, view, places[view - job->views])) {
            sc_fog_give_up(view);
            continue;
        }
        walker *one = &in->walkers[walk->observer_count - 1];
        one->view = view;
        one->tip_count = 0;
        budget += LEAST_STEPS + (uint64_t)sc_count_cells(view->cells) *
                                    (fog->grid.solid.base ? STEPS_PER_SOLID : STEPS_PER_FREE);
    }
    if (budget == 0) {
        return;
    }
    open_collector(in, job, walk);
    walk->max_steps = fog->always_walks || budget >= SIZE_MAX ? SIZE_MAX : (size_t)budget;
    walk->stop = collect;
    walk->graze = note_graze;
    walk->context = in;
    sc_wedge_family[fog->world.backend]->walk(walk);
    for (uint32_t slot = 0; slot < walk->observer_count; slot++) {
        light_walker(in, slot);
    }
}
