/* The shadows that loose, moving and extra segments cast on the light of the mesh. A thin one has
 * its true shadow. A round one's lies between those of its box and of a line inside it. */
#include "engine/gather.h"
#include "exact/contact.h"
#include "exact/expansion.h"
#include "query/view/fog/fog.h"

enum { RECENT = 64 };

typedef struct search {
    sc_fog_job *job;
    const sc_fog_view *view;
    uint32_t flags;          /* that a segment must have */
    uint32_t recent[RECENT]; /* segments that have come, by their low bits */
} search;

static float to_cells(const sc_fog_axis *axis, float value) {
    const float cell = (value - axis->eye) * axis->scale + axis->eye_cell;
    return sc_minf(sc_maxf(cell, 0), axis->count + 2);
}

static sc_box box_in_cells(const sc_fog_frame *frame, sc_box box) {
    const sc_fog_axis *x = &frame->axis[SC_AXIS_X], *y = &frame->axis[SC_AXIS_Y];
    return sc_box_grown((sc_box){to_cells(x, box.low_x), to_cells(y, box.low_y),
                                 to_cells(x, box.high_x), to_cells(y, box.high_y)},
                        frame->margin);
}

/* The error of a round contact grows with the ray's length, however near the eye the contact is. */
static float round_error(const search *in) {
    return in->view->frame.outer_range * 0x1p-44F;
}

/* Adds the shadow of a line that runs counter-clockwise round the eye. */
static void add_shadow(const search *in, sc_line line, sc_box cells, uint32_t kind) {
    sc_fog_shadows *shadows = &in->job->shadows;
    if (shadows->count == SC_FOG_SHADOWS) {
        shadows->anywhere = true;
        return;
    }
    const float x = in->view->observer.x, y = in->view->observer.y;
    const sc_line sides[3] = {
        {x, y, line.ax, line.ay}, {line.bx, line.by, x, y}, sc_reversed(line)};
    sc_fog_shadow *shadow = &shadows->shadow[shadows->count++];
    in->job->fog->world.kernels->scan->fog->find_planes(&in->view->frame, sides, 3, shadow->plane);
    shadow->box = cells;
    shadow->kind = kind;
}

static void add_box_shadows(const search *in, sc_box box, sc_box cells) {
    sc_line sides[2];
    const size_t count = sc_find_near_sides(&in->view->observer, box, sides);
    for (size_t i = 0; i < count; i++) {
        add_shadow(in, sides[i], cells, SC_SHADOW_OUTER);
    }
}

/* A capsule's core, or most of a circle's diameter across the line of sight. The radius must be far
 * above the rounding of the coordinates, so that the line stays inside the segment's faces. */
static void add_inner_shadow(const search *in, const sc_segment *segment, sc_box cells) {
    const float x = in->view->observer.x, y = in->view->observer.y;
    sc_line line = segment->line;
    const float size =
        sc_box_magnitude(sc_line_box(sc_toward(line, x, y))) + sc_box_magnitude(sc_line_box(line));
    if ((segment->flags & SC_ONE_SIDED) || in->job->fog->world.skip_end ||
        segment->radius < size * 0x1p-16F + round_error(in) * 0x1p8F) {
        return;
    }
    if (sc_is_point(line)) {
        const double dx = (double)line.ax - x, dy = (double)line.ay - y;
        const double scale = 0.98 * segment->radius / sqrt(dx * dx + dy * dy);
        line = (sc_line){(float)(line.ax + dy * scale), (float)(line.ay - dx * scale),
                         (float)(line.ax - dy * scale), (float)(line.ay + dx * scale)};
    }
    const int side = sc_side(line, x, y);
    if (side != 0) {
        add_shadow(in, side > 0 ? sc_reversed(line) : line, cells, SC_SHADOW_INNER);
    }
}

static bool offer(void *user, const sc_segment *segment) {
    search *in = user;
    const sc_observer *observer = &in->view->observer;
    if ((segment->flags & in->flags) != in->flags ||
        in->recent[segment->number % RECENT] == segment->number ||
        !sc_counts(observer->mask, observer->id, SEGCAST_NONE, segment->layers, segment->id,
                   segment->flags)) {
        return true;
    }
    in->recent[segment->number % RECENT] = segment->number;
    const sc_box box = sc_box_around(sc_line_box(segment->line), segment->radius + round_error(in));
    const sc_box cells = box_in_cells(&in->view->frame, box);
    const sc_fog_frame *frame = &in->view->frame;
    if (frame->sees_from_within &&
        !in->job->fog->world.kernels->scan->fog->reaches(frame, &in->job->light, cells)) {
        return true;
    }
    const float x = observer->x, y = observer->y;
    const int side = segment->radius == 0 ? sc_side(segment->line, x, y) : 0;
    if (side > 0 || (side < 0 && !(segment->flags & SC_ONE_SIDED))) {
        add_shadow(in, side > 0 ? sc_reversed(segment->line) : segment->line, cells,
                   SC_SHADOW_OUTER | SC_SHADOW_INNER | SC_SHADOW_THIN);
    } else if (side == 0 && sc_boxes_meet(box, (sc_box){x, y, x, y})) {
        in->job->shadows.anywhere = true;
    } else if (side == 0) {
        add_box_shadows(in, box, cells);
        add_inner_shadow(in, segment, cells);
    }
    return true;
}

static float to_world(const sc_fog_axis *axis, float cell) {
    return (float)(axis->origin + (axis->zero + cell) * axis->pitch);
}

/* The faces of a round segment are rounded, and may leave the triangles that it clutters. */
void sc_fog_find_shadows(sc_fog_job *job, const sc_fog_view *view, bool cluttered) {
    const sc_world *world = &job->fog->world;
    const bool loose = cluttered || world->scene->still.round || world->scene->chunks.round;
    job->shadows.count = 0;
    job->shadows.anywhere = false;
    if (!loose && world->count == world->scene->still.count) {
        return;
    }
    const sc_fog_axis *x = &view->frame.axis[SC_AXIS_X], *y = &view->frame.axis[SC_AXIS_Y];
    const sc_box lit = sc_box_grown(job->light.all, 0.25F);
    const sc_box box = sc_box_union((sc_box){to_world(x, lit.low_x), to_world(y, lit.low_y),
                                             to_world(x, lit.high_x), to_world(y, lit.high_y)},
                                    (sc_box){x->eye, y->eye, x->eye, y->eye});
    sc_region region = {sc_box_around(box, 0x1p-100F), SC_IN_MOVING | SC_IN_FLAT,
                        view->observer.mask};
    search in = {job, view, 0, {0}};
    memset(in.recent, 0xFF, sizeof in.recent);
    sc_gather(world, &region, offer, &in);
    if (loose) {
        in.flags = SC_LOOSE;
        region.kinds = SC_IN_STILL;
        sc_gather(world, &region, offer, &in);
    }
}
