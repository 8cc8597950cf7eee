#include "query/view/polygon/batch.h"

#include "engine/gather.h"
#include "query/view/outline/viewer.h"
#include "query/view/polygon/trace.h"

void sc_view_batch_open(sc_view_batch *batch, const sc_world *world,
                        const segcast_polygons *polygons, size_t first, size_t end) {
    const sc_box box = sc_polygons_box(polygons);
    batch->world = world;
    batch->box = box;
    batch->has_box = box.low_x != 0 || box.low_y != 0 || box.high_x != 0 || box.high_y != 0;
    batch->has_segments = false;
    batch->indexed = sc_empty_box();
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        const sc_bvh *tree = &world->scene->indexes[i].bvh;
        if (tree->count > 0) {
            batch->indexed = sc_box_union(batch->indexed, tree->nodes[0].grid.frame.box);
        }
    }
    batch->size = SC_STOP_OBSERVERS;
    sc_circle_make(&batch->circle,
                   polygons->tolerance > 0 ? polygons->tolerance : SC_DEFAULT_TOLERANCE);
    batch->ring.kernels = sc_polygon_family[world->backend];
    sc_writer *writer = &batch->ring.writer;
    writer->x = SC_OUTPUT(polygons, x);
    writer->y = SC_OUTPUT(polygons, y);
    writer->segment = SC_OUTPUT(polygons, segment);
    writer->next = first;
    writer->end = end;
}

static sc_box box_with(sc_box box, const sc_observer *observer) {
    return sc_box_union(box, (sc_box){observer->x, observer->y, observer->x, observer->y});
}

/* Whether the caller's box is clear of the observer and all segments, so that it only closes the
 * gaps. That is a shortcut, which the reference does not take. */
static bool is_roomy(const sc_view_batch *batch, const sc_observer *observer) {
    const sc_box box = batch->box;
    const sc_box all = sc_box_grown(box_with(batch->indexed, observer),
                                    sc_maxf(sc_box_magnitude(box) * 0x1p-18F, 0x1p-100F));
    return batch->world->flat_count == 0 && !sc_is_reference(batch->world) &&
           box.low_x < all.low_x && box.low_y < all.low_y && box.high_x > all.high_x &&
           box.high_y > all.high_y;
}

/* A box that clips serves as a range too, to save work. */
void sc_view_batch_set(sc_view_batch *batch, size_t slot, sc_observer observer) {
    sc_view_limits limits = {observer.range, false};
    if (observer.range >= SC_NO_RANGE) {
        limits = (sc_view_limits){INFINITY, batch->has_box && !is_roomy(batch, &observer)};
    }
    if (limits.clips) {
        const sc_box box = box_with(batch->box, &observer);
        const float width = sc_maxf(observer.x - box.low_x, box.high_x - observer.x);
        const float height = sc_maxf(observer.y - box.low_y, box.high_y - observer.y);
        observer.range = (width + height) * (1 + 0x1p-10F);
    }
    batch->observers[slot] = observer;
    batch->limits[slot] = limits;
}

size_t sc_view_batch_walk(sc_view_batch *batch, size_t count, sc_arena memory) {
    while (!sc_find_stops(&batch->stops, batch->world, batch->observers, count, memory) &&
           count > 1) {
        count /= 2;
    }
    /* The next walk should fill about half the room for wedges. */
    batch->size =
        sc_minz(count * SC_MAX_STOPS / (2 * batch->stops.count + 1) + 1, SC_STOP_OBSERVERS);
    return count;
}

static bool add_to_box(void *box, const sc_segment *segment) {
    sc_box *all = box;
    *all = sc_box_union(*all, sc_box_around(sc_line_box(segment->line), segment->radius));
    return true;
}

/* The indexes' boxes depend on the history of edits, so they only say where to look. Strips along
 * their sides grow until each holds the outermost segment, by more than its box is rounded. */
static sc_box box_of_segments(const sc_world *world, sc_box indexed) {
    const float size = sc_maxf(indexed.high_x - indexed.low_x, indexed.high_y - indexed.low_y);
    const float slack = sc_box_magnitude(indexed) * 0x1p-18F + 0x1p-100F;
    const sc_box plane = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    sc_box all = sc_empty_box();
    for (float width = size / 1024 + 2 * slack; width > 0 && width < size / 4; width *= 4) {
        const sc_box inner = sc_box_grown(indexed, -width), enough = sc_box_grown(inner, slack);
        const sc_box strips[4] = {{-INFINITY, -INFINITY, inner.low_x, INFINITY},
                                  {-INFINITY, -INFINITY, INFINITY, inner.low_y},
                                  {inner.high_x, -INFINITY, INFINITY, INFINITY},
                                  {-INFINITY, inner.high_y, INFINITY, INFINITY}};
        for (size_t k = 0; k < 4; k++) {
            sc_gather(world, &(sc_region){strips[k], SC_IN_ALL, SEGCAST_ALL_LAYERS}, add_to_box,
                      &all);
        }
        if (all.low_x < enough.low_x && all.low_y < enough.low_y && all.high_x > enough.high_x &&
            all.high_y > enough.high_y) {
            return all;
        }
    }
    sc_gather(world, &(sc_region){plane, SC_IN_ALL, SEGCAST_ALL_LAYERS}, add_to_box, &all);
    return all;
}

static sc_box default_box(sc_view_batch *batch, const sc_observer *observer) {
    if (!batch->has_segments) {
        batch->segments = box_of_segments(batch->world, batch->indexed);
        batch->has_segments = true;
    }
    const sc_box box = box_with(batch->segments, observer);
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

void sc_view_batch_write(sc_view_batch *batch, size_t slot, sc_arena memory) {
    const sc_observer *observer = &batch->observers[slot];
    const sc_view_limits limits = batch->limits[slot];
    const sc_box box = box_with(batch->box, observer);
    sc_viewer viewer = {.world = batch->world,
                        .circle = &batch->circle,
                        .observer = observer,
                        .box = limits.clips ? &box : NULL};
    sc_tracer tracer;
    sc_trace_open(&tracer, &batch->ring, &batch->circle, (sc_point){observer->x, observer->y},
                  limits.range);
    for (sc_heading from = SC_FIRST_HEADING; sc_heading_order(&from, &SC_LAST_HEADING) < 0;
         from = sc_outline_end(viewer.outline)) {
        sc_view_part(&viewer, &batch->stops, slot, from, memory);
        sc_outline *outline = viewer.outline;
        if (viewer.blind) {
            batch->ring.writer.next = batch->ring.writer.first;
            return;
        }
        if (limits.range == INFINITY && is_open(outline)) {
            sc_outline_enclose(outline, batch->has_box ? box : default_box(batch, observer));
        }
        sc_trace_part(&tracer, outline);
    }
    sc_trace_close(&tracer);
}
