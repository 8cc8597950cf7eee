/* The shadows that fall on the light of the mesh: those of loose, moving and extra segments, and
 * all that is outside the cone. Points are given from the eye, in the world's units. */
#include "query/view/fog/fog.h"

#include "engine/gather.h"

enum { RECENT = 64 };

/* A direction that is shorter than this could vanish in the kernel's floats. */
#define SHORTEST 0x1p-60

typedef struct shading {
    const sc_fog *fog;
    const sc_fog_view *view;
    sc_fog_canvas *canvas;
    const sc_fog_kernels *kernels;
    double gap;              /* the margin, in the world */
    bool are_still;          /* the segments that come */
    sc_box cells;            /* round the shape in hand */
    bool has_inner;          /* it surely hides what is behind it */
    uint32_t recent[RECENT]; /* segments that have come, by their low bits */
} shading;

static const sc_offset at_eye = {0, 0};

static sc_offset times(sc_offset point, double factor) {
    return (sc_offset){point.x * factor, point.y * factor};
}

static sc_offset plus(sc_offset first, sc_offset second) {
    return (sc_offset){first.x + second.x, first.y + second.y};
}

/* A quarter turn clockwise. */
static sc_offset right_of(sc_offset way) {
    return (sc_offset){way.y, -way.x};
}

static double size_of(sc_offset point) {
    return sc_larger_axis(point.x, point.y);
}

static void flush(const shading *in) {
    sc_fog_canvas *canvas = in->canvas;
    if (canvas->shadows.count > 0) {
        in->kernels->shade(&in->view->frame, &canvas->shadows, &canvas->light, &canvas->patch);
    }
    canvas->shadows.count = 0;
}

SC_INLINE void put(const shading *in, float (*columns)[SC_FOG_SHADOWS], size_t at,
                   sc_offset value) {
    columns[SC_AXIS_X][at] = (float)(value.x * in->fog->scale[SC_AXIS_X]);
    columns[SC_AXIS_Y][at] = (float)(value.y * in->fog->scale[SC_AXIS_Y]);
}

/* The shadow between two directions, behind two parallel fronts. */
SC_INLINE void cast_shadow(const shading *in, sc_offset right, sc_offset left, sc_offset outer,
                           sc_offset inner, sc_offset along) {
    sc_fog_shadows *shadows = &in->canvas->shadows;
    const size_t at = shadows->count++;
    put(in, shadows->sides[0], at, right);
    put(in, shadows->sides[1], at, left);
    put(in, shadows->fronts[0], at, outer);
    put(in, shadows->fronts[1], at, inner);
    put(in, shadows->along, at, along);
    shadows->rows[0][at] = in->cells.low_y;
    shadows->rows[1][at] = in->cells.high_y;
    shadows->has_inner[at] = in->has_inner ? UINT32_MAX : 0;
    if (shadows->count == SC_FOG_SHADOWS) {
        flush(in);
    }
}

/* The line runs counter-clockwise round the eye, or is in line with it. */
static void shade_by_line(const shading *in, sc_offset from, sc_offset to, sc_offset along) {
    cast_shadow(in, from, to, from, from, times(along, -1));
}

/* Between its tangents, it hides nothing before its nearest point, and all behind the chord that
 * joins them. A 64th of the radius allows for the chords of an outline. Returns false if it all but
 * touches the eye. */
SC_INLINE bool shade_by_disc(const shading *in, sc_offset centre, double radius) {
    const double distance2 = sc_offset_dot(centre, centre);
    if (distance2 <= (radius + in->gap) * (radius + in->gap)) {
        return false;
    }
    const double tangent = sqrt(distance2 - radius * radius), share = radius / sqrt(distance2);
    const sc_offset ahead = times(centre, tangent), aside = times(right_of(centre), radius);
    cast_shadow(in, plus(ahead, aside), plus(ahead, times(aside, -1)), times(centre, 1 - share),
                times(centre, 1 - share * share + share / 64), right_of(centre));
    return true;
}

/* The error of the round formula grows with the segment's size, and must stay below the margin. */
static bool shade_by_round(const shading *in, sc_offset a, sc_offset b, sc_offset along,
                           double radius) {
    if (sc_maxd(size_of(a), size_of(b)) + radius > in->gap * 0x1p24 ||
        !shade_by_disc(in, a, radius)) {
        return false;
    }
    if (size_of(along) < SHORTEST) {
        return true;
    }
    const double length = sqrt(sc_offset_dot(along, along)), height = sc_cross(a, along) / length;
    if (height > radius) {
        const sc_offset out = times(right_of(along), -radius / length);
        shade_by_line(in, plus(a, out), plus(b, out), along);
    }
    const bool is_beside = sc_offset_dot(a, along) < 0 && sc_offset_dot(b, along) > 0;
    return (height > radius + in->gap || !is_beside) && shade_by_disc(in, b, radius);
}

static float to_cells(const sc_fog_axis *axis, float value) {
    return (value - axis->eye) * axis->scale + axis->eye_cell;
}

/* A box round the part of a segment that is near the light, in the frame's cells. */
SC_INLINE sc_box box_in_cells(const shading *in, const sc_segment *segment) {
    const sc_fog_frame *frame = &in->view->frame;
    const sc_fog_axis *x = &frame->axis[SC_AXIS_X], *y = &frame->axis[SC_AXIS_Y];
    const sc_box core = sc_line_box(segment->line);
    const float radius = segment->radius * (1 + 0x1p-20F);
    const float width = radius * x->scale + 2 * frame->margin,
                height = radius * y->scale + 2 * frame->margin;
    return sc_box_overlap(
        (sc_box){to_cells(x, core.low_x) - width, to_cells(y, core.low_y) - height,
                 to_cells(x, core.high_x) + width, to_cells(y, core.high_y) + height},
        in->canvas->light.all);
}

static int32_t place_in_patch(const sc_fog_patch *patch, int axis, float cell) {
    return (int32_t)sc_minf(sc_maxf(cell - (float)patch->first[axis], 0),
                            (float)patch->count[axis]);
}

/* The segment is itself a wall, that may be seen in the solid cells where light reaches its box. */
static void doubt_cells(const shading *in) {
    sc_fog_patch *patch = &in->canvas->patch;
    const sc_box box = in->cells;
    const uint32_t columns = UINT32_MAX << place_in_patch(patch, SC_AXIS_X, box.low_x) &
                             ~(UINT32_MAX << place_in_patch(patch, SC_AXIS_X, box.high_x + 1));
    const int32_t end = place_in_patch(patch, SC_AXIS_Y, box.high_y + 1);
    for (int32_t row = place_in_patch(patch, SC_AXIS_Y, box.low_y); row < end; row++) {
        for (uint32_t left = columns & patch->solid[row] & ~patch->walls[SC_MAYBE][row]; left != 0;
             left &= left - 1) {
            const uint32_t column = sc_lowest_bit(left);
            const float x = (float)(patch->first[SC_AXIS_X] + (int32_t)column),
                        y = (float)(patch->first[SC_AXIS_Y] + row);
            const sc_box cell = sc_box_grown((sc_box){x, y, x + 1, y + 1}, in->view->frame.margin);
            const bool lit = in->kernels->reaches(&in->view->frame, &in->canvas->light,
                                                  sc_box_overlap(cell, box));
            patch->walls[SC_MAYBE][row] |= (uint32_t)lit << column;
        }
    }
}

static bool shade_by_segment(shading *in, const sc_segment *segment) {
    const sc_observer *observer = &in->view->observer;
    const sc_point eye = {observer->x, observer->y};
    const bool round = segment->radius > 0, one_sided = segment->flags & SC_ONE_SIDED;
    const int side = sc_is_point(segment->line) ? 0 : sc_side(segment->line, eye.x, eye.y);
    const bool from_behind = one_sided && side < 0;
    if (from_behind && !(segment->flags & SC_FACE)) {
        return true;
    }
    in->has_inner = round ? !one_sided && !in->fog->world.skip_end : !from_behind;
    doubt_cells(in);

    const sc_line line = side > 0 ? sc_reversed(segment->line) : segment->line;
    const sc_offset a = sc_offset_of(eye, line.ax, line.ay),
                    b = sc_offset_of(eye, line.bx, line.by), along = sc_direction(line);
    if (round || size_of(along) < SHORTEST) {
        return shade_by_round(in, a, b, along, segment->radius);
    }
    if (sc_mind(size_of(a), size_of(b)) < SHORTEST || (side == 0 && sc_offset_dot(a, b) <= 0)) {
        return false;
    }
    shade_by_line(in, a, b, along);
    return true;
}

static bool is_excused(const shading *in, const sc_segment *segment) {
    const sc_observer *eye = &in->view->observer;
    return in->fog->world.skip_start &&
           sc_touches_start(&(sc_ray){.path = {eye->x, eye->y, eye->x, eye->y}}, segment);
}

/* Wedges pass a one-sided face from behind, but a centre on it may be buried. */
static bool is_unknown_to_wedges(const shading *in, const sc_segment *segment) {
    const sc_observer *eye = &in->view->observer;
    return !in->are_still || (segment->flags & SC_LOOSE) ||
           ((segment->flags & SC_ONE_SIDED) && (segment->flags & SC_FACE) &&
            sc_side(segment->line, eye->x, eye->y) < 0);
}

static bool offer(void *user, const sc_segment *segment) {
    shading *in = user;
    if (!is_unknown_to_wedges(in, segment) ||
        in->recent[segment->number % RECENT] == segment->number ||
        !sc_is_in_sight_of(&in->view->observer, segment)) {
        return true;
    }
    in->recent[segment->number % RECENT] = segment->number;
    const sc_box cells = in->cells = box_in_cells(in, segment);
    return cells.low_x > cells.high_x || cells.low_y > cells.high_y ||
           !in->kernels->reaches(&in->view->frame, &in->canvas->light, cells) ||
           is_excused(in, segment) || shade_by_segment(in, segment);
}

/* What is outside a cone of more than half a turn is convex. For any other it is two half planes.
 */
static void shade_by_cone(shading *in) {
    const sc_observer *observer = &in->view->observer;
    const sc_offset facing = {observer->facing_x, observer->facing_y};
    const sc_offset ahead = times(facing, observer->cosine / size_of(facing)),
                    aside = times(right_of(facing), observer->sine / size_of(facing));
    const sc_offset right = plus(ahead, aside), left = plus(ahead, times(aside, -1));
    in->cells = in->canvas->light.all;
    in->has_inner = true;
    if (observer->cosine < 0) {
        cast_shadow(in, left, right, at_eye, at_eye, left);
    } else {
        cast_shadow(in, left, times(left, -1), at_eye, at_eye, left);
        cast_shadow(in, times(right, -1), right, at_eye, at_eye, times(right, -1));
    }
}

static float to_world(const sc_fog_axis *axis, float cell) {
    return (float)(axis->origin + (axis->zero + cell) * axis->pitch);
}

/* A box round the eye and the light on the patch. */
static sc_box box_of_light(const sc_fog_frame *frame, const sc_fog_canvas *canvas) {
    const sc_fog_axis *x = &frame->axis[SC_AXIS_X], *y = &frame->axis[SC_AXIS_Y];
    const int32_t *first = canvas->patch.first, *count = canvas->patch.count;
    const sc_box patch = {(float)first[0], (float)first[1], (float)(first[0] + count[0]),
                          (float)(first[1] + count[1])};
    const sc_box eye = {x->eye_cell, y->eye_cell, x->eye_cell, y->eye_cell};
    const sc_box lit = sc_box_grown(sc_box_union(sc_box_overlap(canvas->light.all, patch), eye),
                                    2 * frame->margin);
    return sc_box_around((sc_box){to_world(x, lit.low_x), to_world(y, lit.low_y),
                                  to_world(x, lit.high_x), to_world(y, lit.high_y)},
                         0x1p-100F);
}

/* The chords of a round segment are rounded, and may leave the triangles that it clutters. */
static bool may_shade(const sc_set *set) {
    return set->round || (set->one_sided && set->faces);
}

static bool shade_by_segments(shading *in) {
    const sc_fog *fog = in->fog;
    const sc_world *world = &fog->world;
    const sc_fog_frame *frame = &in->view->frame;
    const bool loose = in->canvas->cluttered || may_shade(&world->scene->still) ||
                       may_shade(&world->scene->chunks);
    if (!loose && world->count == world->scene->still.count) {
        return true;
    }
    in->gap = frame->margin * sc_maxd(fog->grid.pitch[SC_AXIS_X], fog->grid.pitch[SC_AXIS_Y]);
    in->are_still = false;
    memset(in->recent, 0xFF, sizeof in->recent);
    sc_region region = {box_of_light(frame, in->canvas), SC_IN_MOVING | SC_IN_FLAT,
                        in->view->observer.mask};
    if (!sc_gather(world, &region, offer, in)) {
        return false;
    }
    in->are_still = true;
    region.kinds = SC_IN_STILL;
    return !loose || sc_gather(world, &region, offer, in);
}

bool sc_fog_shade(const sc_fog *fog, const sc_fog_view *view, sc_fog_canvas *canvas) {
    shading in;
    in.fog = fog;
    in.view = view;
    in.canvas = canvas;
    in.kernels = sc_fog_family[fog->world.backend];
    canvas->shadows.count = 0;
    if (view->observer.has_cone) {
        shade_by_cone(&in);
    }
    const bool drawn = shade_by_segments(&in);
    flush(&in);
    return drawn;
}
