/* Walks a batch of observers, and hands each one's stopped wedges on to be lit. */
#include "query/view/fog/fog.h"

#include "engine/gather.h"
#include "exact/thin.h"

/* These choose only the method, never the answer. */
enum {
    FEW_CELLS = 9,        /* free ones, that are cast sooner than any wedge is walked */
    STEPS_PER_FREE = 4,   /* that cost about as much as testing a cell */
    STEPS_PER_SOLID = 32, /* the same, in a grid that has solid cells */
    LEAST_STEPS = 64
};

/* One observer in a walk. */
typedef struct walker {
    sc_fog_stops stops;
    sc_fog_view *view;
    size_t tip_count;
    sc_point tips[SC_FOG_TIPS]; /* vertices that the sides of its wedges touch on their way */
} walker;

typedef struct collector {
    sc_fog_canvas canvas;
    sc_fog_job *job;
    const sc_mesh *mesh;
    walker walkers[SC_FOG_BATCH]; /* by slot */
} collector;

_Static_assert(SC_ROOM(sizeof(collector)) + SC_ROOM(sizeof(sc_walk)) <= SC_FOG_STEP_BYTES,
               "a job has no room to walk");

static void flush(collector *in, walker *one, bool are_points) {
    if (one->stops.count > 0) {
        sc_fog_light_stops(in->job, one->view, &one->stops, are_points, &in->canvas);
    }
    one->stops.count = 0;
}

static void collect(void *context, const sc_wedges *shared, const uint32_t *segments) {
    collector *in = context;
    const sc_wedges wedges = *shared;
    const sc_mesh mesh = *in->mesh;
    for (size_t i = 0; i < wedges.count; i++) {
        walker *one = &in->walkers[wedges.observer[i]];
        sc_fog_stops *stops = &one->stops;
        const uint32_t link = wedges.link[i];
        const size_t at = stops->count++;
        stops->sides[at] =
            (sc_line){wedges.right_x[i], wedges.right_y[i], wedges.left_x[i], wedges.left_y[i]};
        stops->edge[at] = sc_stop_edge(&mesh, link);
        stops->wall[at] = segments[i];
        stops->links |= link;
        if (SC_RARELY(at + 1 == SC_FOG_STOPS)) {
            flush(in, one, false);
        }
    }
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
    const sc_mesh_corner tip = in->mesh->triangles[sc_link_triangle(link)].corner[link & 3];
    const sc_line way = {view->observer.x, view->observer.y, tip.x, tip.y},
                  edge = sc_link_edge(in->mesh, link);
    const sc_line onward[2] = {{tip.x, tip.y, edge.ax, edge.ay}, {tip.x, tip.y, edge.bx, edge.by}};
    for (size_t k = 0; k < 2; k++) {
        if (((k == 0 ? tip.right : tip.left) & SC_LINK_WALL) &&
            sc_cross_sign(way, onward[k]) == 0) {
            view->frame.on_lattice = false;
            doubt_along(in->job->fog, view, onward[k]);
        }
    }
    if (one->tip_count < SC_FOG_TIPS) {
        one->tips[one->tip_count++] = (sc_point){tip.x, tip.y};
    } else {
        doubt_along(in->job->fog, view, (sc_line){tip.x, tip.y, tip.x, tip.y});
    }
    if (is_near_centre(&view->frame.axis[SC_AXIS_X], tip.x) &&
        is_near_centre(&view->frame.axis[SC_AXIS_Y], tip.y)) {
        view->frame.on_lattice = false;
    }
}

typedef struct tip_search {
    const sc_observer *observer;
    sc_line spot;
} tip_search;

static bool misses_tip(void *context, const sc_segment *segment) {
    const tip_search *search = context;
    return !sc_thin_meet(segment->line, search->spot) ||
           !sc_is_in_sight_of(search->observer, segment) ||
           !sc_shows_thin_wall(search->observer, segment);
}

/* Nearly all tips are in cells that are lit by now. */
static void light_tips(collector *in, walker *one) {
    const sc_fog *fog = in->job->fog;
    sc_fog_stops *stops = &one->stops;
    for (const sc_point *tip = one->tips; tip < one->tips + one->tip_count; tip++) {
        tip_search search = {&one->view->observer, {tip->x, tip->y, tip->x, tip->y}};
        const sc_region region = {sc_line_box(search.spot), SC_IN_STILL, search.observer->mask};
        sc_cell_block cells = one->view->cells;
        if (sc_find_cells(fog, region.box, 0, &cells) && sc_may_hold_dark_solid(fog, cells) &&
            !sc_gather(&fog->world, &region, misses_tip, &search)) {
            stops->sides[stops->count] = stops->edge[stops->count] = search.spot;
            stops->wall[stops->count++] = 0;
        }
    }
    flush(in, one, true);
}

static bool joins_walk(const sc_fog *fog, sc_walk *walk, sc_fog_view *view) {
    if ((!fog->always_walks && !fog->grid.solid.base && sc_count_cells(view->cells) <= FEW_CELLS) ||
        !sc_fog_set_frame(fog, view)) {
        return false;
    }
    sc_observer observer = view->observer;
    observer.range = view->frame.range[SC_MAYBE];
    const size_t slot = walk->observer_count;
    if (!sc_walk_add_anywhere(walk, &observer, false)) {
        return false;
    }
    view->only_culls =
        (walk->on_wall >> slot & 1) || (fog->has_heights && observer.low_z < observer.high_z);
    return true;
}

/* Light only adds up, so an observer's wedges may be lit in parts, or lit and then given up. */
void sc_fog_walk(sc_fog_job *job, sc_arena memory) {
    const sc_fog *fog = job->fog;
    const bool can_walk = sc_can_walk(&fog->world);
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    collector *in = SC_TAKE(&memory, collector);
    uint64_t budget = 0;
    if (can_walk) {
        sc_walk_reset(walk, &fog->world);
    }
    for (sc_fog_view *view = job->views; view < job->views + job->count; view++) {
        if (!can_walk || !joins_walk(fog, walk, view)) {
            sc_fog_give_up(view);
            continue;
        }
        walker *one = &in->walkers[walk->observer_count - 1];
        one->view = view;
        one->stops.count = one->tip_count = one->stops.links = 0;
        budget += LEAST_STEPS + (uint64_t)sc_count_cells(view->cells) *
                                    (fog->grid.solid.base ? STEPS_PER_SOLID : STEPS_PER_FREE);
    }
    if (budget == 0) {
        return;
    }
    in->job = job;
    in->mesh = walk->mesh;
    walk->max_steps = fog->always_walks || budget >= SIZE_MAX ? SIZE_MAX : (size_t)budget;
    walk->stop = collect;
    walk->graze = note_graze;
    walk->context = in;
    sc_wedge_family[fog->world.backend]->walk(walk);
    for (size_t slot = 0; slot < walk->observer_count; slot++) {
        walker *one = &in->walkers[slot];
        flush(in, one, false);
        if (walk->abandoned >> slot & 1) {
            sc_fog_give_up(one->view);
        }
        if (fog->grid.solid.base) {
            light_tips(in, one);
        }
    }
}
