/* segcast_view. An observer's polygon goes through these files:
 *
 *   stops.c      walks the mesh, if there is one, and sorts the wedges that stop
 *   viewer.c     starts an outline from those, and adds the cone, the box and other segments
 *   occluders.c  finds those segments, and chords.c cuts the round ones into chords
 *   outline.c    keeps the nearest edge in each direction, exactly
 *   trace.c      turns the edges into vertices by tips.h, and clips them to the range
 *   ring.c       keeps the rounded vertices in order, and writer.c writes them */
#include "polygon/trace.h"
#include "polygon/viewer.h"

enum { GRAIN = SC_STOP_OBSERVERS };

typedef struct query {
    sc_world world;
    const segcast_agents *observers;
    const segcast_polygons *polygons;
    sc_box box;
    bool has_box;
    /* Jobs first write to shares of the columns, and are then moved together. If a share proves too
     * small, they run again, each from its final place. */
    bool placed;
    size_t starts[SC_MAX_JOBS], counts[SC_MAX_JOBS], ends[SC_MAX_JOBS];
    bool overflowed[SC_MAX_JOBS];
} query;

typedef struct worker {
    const query *asked;
    sc_box segments; /* round all that are switched on, once it is needed */
    bool has_segments;
    sc_observer observers[SC_STOP_OBSERVERS];
    sc_box boxes[SC_STOP_OBSERVERS];
    float ranges[SC_STOP_OBSERVERS];
    sc_circle circle;
    sc_ring ring;
    sc_stops stops;
} worker;

static sc_box box_with(sc_box box, const sc_observer *observer) {
    return sc_box_union(box, (sc_box){observer->x, observer->y, observer->x, observer->y});
}

static sc_box default_box(worker *self, const sc_observer *observer) {
    const sc_world *world = &self->asked->world;
    if (!self->has_segments) {
        self->segments = sc_empty_box();
        for (uint32_t number = sc_world_next(world, 0); number != SEGCAST_NONE;
             number = sc_world_next(world, number + 1)) {
            const sc_segment segment = sc_world_segment(world, number);
            if (!(segment.flags & SC_OFF)) {
                self->segments = sc_box_union(
                    self->segments, sc_box_around(sc_line_box(segment.line), segment.radius));
            }
        }
        self->has_segments = true;
    }
    const sc_box box = box_with(self->segments, observer);
    const float side = sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y);
    return sc_box_grown(box, sc_maxf(side > 0 ? side / 16 : 1,
                                     sc_maxf(sc_box_magnitude(box) * 0x1p-20F, 0x1p-100F)));
}

static bool is_open(const sc_outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        if (outline->pieces[i].edge.kind == SC_EDGE_OPEN) {
            return true;
        }
    }
    return false;
}

/* Whether a box is clear of the observer and all segments, so that it only closes the gaps. */
static bool is_roomy(const sc_world *world, sc_box box, const sc_observer *observer) {
    const float margin = sc_maxf(sc_box_magnitude(box) * 0x1p-18F, 0x1p-100F);
    sc_box all = box_with(sc_empty_box(), observer);
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        const sc_bvh *tree = &world->scene->indexes[i].bvh;
        all = tree->count > 0 ? sc_box_union(all, tree->nodes[0].grid.frame.box) : all;
    }
    all = sc_box_grown(all, margin);
    return world->flat_count == 0 && world->kernels != &sc_scalar_kernels &&
           box.low_x < all.low_x && box.low_y < all.low_y && box.high_x > all.high_x &&
           box.high_y > all.high_y;
}

static void make_polygon(worker *self, size_t slot, sc_outline *outline) {
    const sc_observer *observer = &self->observers[slot];
    const sc_stop_list *stops = &self->stops.lists[slot];
    const bool endless = self->ranges[slot] == INFINITY;
    const sc_box *box = endless && self->asked->has_box ? &self->boxes[slot] : NULL;
    sc_viewer viewer = {.world = &self->asked->world,
                        .circle = &self->circle,
                        .outline = outline,
                        .observer = observer,
                        .stops = stops->count > 0 ? stops : NULL,
                        .box = box && !is_roomy(&self->asked->world, *box, observer) ? box : NULL};
    const size_t first = self->ring.writer.next;
    sc_tracer tracer;
    sc_trace_open(&tracer, &self->ring, &self->circle, (sc_point){observer->x, observer->y},
                  self->ranges[slot]);
    for (sc_heading from = SC_FIRST_HEADING; sc_heading_order(&from, &SC_LAST_HEADING) < 0;
         from = sc_outline_end(outline)) {
        sc_view_part(&viewer, from);
        if (viewer.blind) {
            self->ring.writer.next = first;
            return;
        }
        if (endless && is_open(outline)) {
            sc_outline_enclose(outline, box ? *box : default_box(self, observer));
        }
        sc_trace_part(&tracer, outline);
    }
    sc_trace_close(&tracer);
}

/* A box serves as a range, to save work. */
static void read_observer(worker *self, size_t slot, size_t index) {
    sc_observer *observer = &self->observers[slot];
    *observer = sc_read_observer(self->asked->observers, index);
    self->ranges[slot] = observer->range < SC_NO_RANGE ? observer->range : INFINITY;
    if (self->ranges[slot] == INFINITY && self->asked->has_box) {
        const sc_box box = self->boxes[slot] = box_with(self->asked->box, observer);
        observer->range = sc_maxf(observer->x - box.low_x, box.high_x - observer->x) +
                          sc_maxf(observer->y - box.low_y, box.high_y - observer->y);
        observer->range *= 1 + 0x1p-10F;
    }
}

static bool sees_anything(const segcast_agents *observers, size_t index) {
    return sc_agent_is_good(observers, index) && sc_agent_range(observers, index) > 0;
}

/* Walks the mesh for as many of the observers as there is room for, and returns how many. */
static size_t walk_mesh(worker *self, size_t count, sc_arena memory) {
    const sc_world *world = &self->asked->world;
    self->stops.count = 0;
    if (!sc_can_walk(world)) {
        memset(self->stops.lists, 0, sizeof self->stops.lists);
        return count;
    }
    while (!sc_find_stops(&self->stops, world, self->observers, count, memory) && count > 1) {
        count /= 2;
    }
    return count;
}

static size_t share_start(const query *asked, size_t observer) {
    const size_t capacity = asked->polygons->capacity, count = asked->observers->count;
    return observer == count ? capacity : capacity / count * observer;
}

static size_t view_some(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    query *asked = work;
    const segcast_polygons *polygons = asked->polygons;
    worker *self = SC_TAKE(&memory, worker);
    sc_writer *writer = &self->ring.writer;
    self->asked = asked;
    self->ring.kernels = asked->world.kernels->polygon;
    self->has_segments = false;
    sc_circle_make(&self->circle,
                   polygons->tolerance > 0 ? polygons->tolerance : SC_DEFAULT_TOLERANCE);
    writer->x = SC_OUTPUT(polygons, x);
    writer->y = SC_OUTPUT(polygons, y);
    writer->segment = SC_OUTPUT(polygons, segment);
    const size_t start = asked->placed ? asked->starts[job] : share_start(asked, first);
    writer->next = start;
    writer->end = asked->placed ? start + asked->counts[job] : share_start(asked, end);
    size_t first_bad = SIZE_MAX, batch = SC_STOP_OBSERVERS;
    for (size_t index = first; index < end;) {
        size_t count = 0;
        for (;
             count < batch && index + count < end && sees_anything(asked->observers, index + count);
             count++) {
            read_observer(self, count, index + count);
        }
        if (count == 0) {
            first_bad =
                sc_agent_is_good(asked->observers, index) ? first_bad : sc_minz(first_bad, index);
            sc_put_size(SC_OUTPUT(polygons, offsets), ++index, writer->next);
            continue;
        }
        count = walk_mesh(self, count, memory);
        /* The next batch should fill about half the room for wedges. */
        batch = sc_minz(count * SC_MAX_STOPS / (2 * self->stops.count + 1) + 1, SC_STOP_OBSERVERS);
        sc_arena rest = memory;
        sc_outline *outline = SC_TAKE(&rest, sc_outline);
        for (size_t slot = 0; slot < count; slot++) {
            make_polygon(self, slot, outline);
            sc_put_size(SC_OUTPUT(polygons, offsets), ++index, writer->next);
        }
    }
    asked->starts[job] = start;
    asked->counts[job] = writer->next - start;
    asked->ends[job] = end;
    asked->overflowed[job] = writer->next > writer->end;
    return first_bad;
}

_Static_assert(SC_STOPS_BYTES <= SC_ROOM(sizeof(sc_outline)), "the two use the same memory");
SC_DEFINE_TASK(view_task, view_some, SC_ROOM(sizeof(worker)) + SC_ROOM(sizeof(sc_outline)));

static void move_down(sc_output column, size_t to, size_t from, size_t count) {
    for (size_t i = 0; column.base && i < count; i++) {
        sc_put_u32(column, to + i, sc_get_u32(sc_written(column), from + i));
    }
}

/* Gives each job its final place and offsets, and with `move`, moves its vertices there. */
static void close_gaps(query *asked, bool move) {
    const segcast_polygons *polygons = asked->polygons;
    const sc_output offsets = SC_OUTPUT(polygons, offsets);
    size_t total = asked->counts[0];
    for (size_t job = 1; job < SC_MAX_JOBS && asked->ends[job] > 0; job++) {
        const size_t start = asked->starts[job], count = asked->counts[job];
        for (size_t i = asked->ends[job - 1] + 1; i <= asked->ends[job]; i++) {
            size_t offset;
            memcpy(&offset, offsets.base + i * offsets.step, sizeof offset);
            sc_put_size(offsets, i, offset - start + total);
        }
        if (move) {
            move_down(SC_OUTPUT(polygons, x), total, start, count);
            move_down(SC_OUTPUT(polygons, y), total, start, count);
            move_down(SC_OUTPUT(polygons, segment), total, start, count);
        }
        asked->starts[job] = total;
        total += count;
    }
}

static segcast_status check_polygons(query *asked) {
    const segcast_polygons *polygons = asked->polygons;
    SC_TRY(polygons->reserved_word ? SEGCAST_RESERVED_NOT_ZERO : SC_CHECK_RESERVED(polygons));
    if (!polygons->offsets || (polygons->capacity > 0 && !(polygons->x && polygons->y))) {
        return SEGCAST_MISSING_COLUMN;
    }
    if (SC_BAD_STRIDE(polygons, offsets) || SC_BAD_STRIDE(polygons, x) ||
        SC_BAD_STRIDE(polygons, y) || SC_BAD_STRIDE(polygons, segment)) {
        return SEGCAST_BAD_STRIDE;
    }
    const sc_box box = {polygons->box.low_x, polygons->box.low_y, polygons->box.high_x,
                        polygons->box.high_y};
    asked->box = box;
    asked->has_box = box.low_x != 0 || box.low_y != 0 || box.high_x != 0 || box.high_y != 0;
    bool good = sc_valid_point(box.low_x, box.low_y) && sc_valid_point(box.high_x, box.high_y) &&
                box.low_x <= box.high_x && box.low_y <= box.high_y && polygons->tolerance >= 0 &&
                polygons->tolerance <= 1;
    return good ? SEGCAST_OK : SEGCAST_BAD_OPTION;
}

segcast_status segcast_view(const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_polygons *polygons, size_t *count,
                            const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_view(scene, observers, polygons, count, options));
    if (!observers || !polygons || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    query asked = {.observers = observers, .polygons = polygons};
    SC_TRY(sc_world_of_scene(&asked.world, scene, options));
    SC_TRY(sc_check_agents(observers));
    SC_TRY(check_polygons(&asked));
    options = asked.world.options;
    sc_put_size(SC_OUTPUT(polygons, offsets), 0, 0);
    const size_t first_bad = sc_run(options, observers->count, GRAIN, &view_task, &asked);
    bool overflowed = false;
    size_t total = 0;
    for (size_t job = 0; job < SC_MAX_JOBS; job++) {
        total += asked.counts[job];
        overflowed |= asked.overflowed[job];
    }
    close_gaps(&asked, !overflowed);
    const bool fits = total <= polygons->capacity;
    *count = total;
    if (!fits) {
        return SEGCAST_NO_ROOM;
    }
    if (overflowed) {
        asked.placed = true;
        sc_run(options, observers->count, GRAIN, &view_task, &asked);
    }
    if (first_bad == SIZE_MAX) {
        return SEGCAST_OK;
    }
    sc_report_index(options->bad_index, first_bad);
    return SEGCAST_BAD_AGENT;
}
