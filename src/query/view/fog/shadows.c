/* Finds what shades the light of the mesh: loose, moving and extra segments, and all that is
 * outside the cone. Points are given from the eye, in the world's units. */
#include "query/view/fog/fog.h"

enum { FEW_RECENT = 256 };

/* A direction that is shorter than this could vanish in the kernel's floats. */
#define SHORTEST 0x1p-60

typedef struct shading {
    const sc_world *world;
    const sc_fog_view *view;
    sc_fog_canvas *canvas;

    sc_box box;             /* round the eye and the patch */
    bool culls;             /* the light is of wedges, and no lone corner */
    size_t offered, recent; /* members so far, and the places of the canvas's `recent` in use */
} shading;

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

static SC_NOINLINE void flush(const shading *in) {
    sc_fog_canvas *canvas = in->canvas;
    canvas->kernels->shade(&in->view->frame, &canvas->occluders, &canvas->light, &canvas->patch);
    canvas->occluders.count = 0;
    canvas->is_unshaded = false;
}

static void put(float (*columns)[SC_SHAPE_ROOM], size_t at, sc_offset value) {
    columns[SC_AXIS_X][at] = (float)value.x;
    columns[SC_AXIS_Y][at] = (float)value.y;
}

static void add_occluder(const shading *in, sc_offset a, sc_offset b, sc_offset along, float radius,
                         uint32_t flags) {
    sc_fog_occluders *list = &in->canvas->occluders;
    put(list->a, list->count, a);
    put(list->b, list->count, b);
    put(list->along, list->count, along);
    list->radius[list->count] = radius;
    list->flags[list->count] = flags;
    if (++list->count == SC_FOG_OCCLUDERS) {
        flush(in);
    }
}

/* Returns false if it all but touches the eye. The error of the round formula grows with the
 * segment's size, and must stay below the margin. */
static bool add_disc(const shading *in, sc_offset centre, float radius, uint32_t flags) {
    const double gap = in->view->frame.gap, size = fabs(centre.x) + fabs(centre.y) + radius,
                 clear = radius + 2 * gap + size * 0x1p-17;
    if (sc_offset_dot(centre, centre) <= clear * clear || size > gap * 0x1p24) {
        return false;
    }
    add_occluder(in, centre, centre, centre, radius, flags | SC_IS_DISC);
    return true;
}

/* The line runs counter-clockwise round the eye, or is in line with it. A side that is all but edge
 * on is kept, because an outline may round its height the other way. */
static bool add_capsule(const shading *in, sc_offset a, sc_offset b, sc_offset along, float radius,
                        uint32_t flags) {
    const double length = sqrt(sc_offset_dot(along, along)), height = sc_cross(a, along) / length;
    const double gap = in->view->frame.gap;
    const bool is_beside = sc_offset_dot(a, along) < 0 && sc_offset_dot(b, along) > 0;
    if ((is_beside && height <= radius + gap) || !add_disc(in, a, radius, flags) ||
        !add_disc(in, b, radius, flags)) {
        return false;
    }
    if (height > radius - gap) {
        const sc_offset out = times(right_of(along), -radius / length);
        add_occluder(in, plus(a, out), plus(b, out), along, 0, flags);
    }
    return true;
}

static bool add_segment(const shading *in, const sc_segment *segment) {
    const sc_observer *observer = &in->view->observer;
    const sc_point eye = {observer->x, observer->y};
    if (in->world->skip_start &&
        sc_touches_start(&(sc_ray){.path = {eye.x, eye.y, eye.x, eye.y}}, segment)) {
        return true;
    }
    const bool round = segment->radius > 0, one_sided = segment->flags & SC_ONE_SIDED;
    const int side = sc_is_point(segment->line) ? 0 : sc_side(segment->line, eye.x, eye.y);
    const bool from_behind = one_sided && side < 0;
    if (from_behind && !(segment->flags & SC_FACE)) {
        return true;
    }
    const bool hides = round ? !one_sided && !in->world->skip_end : !from_behind;
    const uint32_t flags = hides ? SC_SURELY_HIDES : 0;

    const sc_line line = side > 0 ? sc_reversed(segment->line) : segment->line;
    const sc_offset a = sc_offset_of(eye, line.ax, line.ay),
                    b = sc_offset_of(eye, line.bx, line.by), along = sc_direction(line);
    if (size_of(along) < SHORTEST) {
        return add_disc(in, a, segment->radius, flags);
    }
    if (round) {
        return add_capsule(in, a, b, along, segment->radius, flags);
    }
    if (sc_mind(size_of(a), size_of(b)) < SHORTEST || (side == 0 && sc_offset_dot(a, b) <= 0)) {
        return false;
    }
    add_occluder(in, a, b, along, 0, flags);
    return true;
}

/* Wedges can tell cheaply that they miss a segment, which matters where many are in range. */
static bool may_be_lit(const shading *in, const sc_segment *segment) {
    const sc_fog_frame *frame = &in->view->frame;
    const sc_fog_axis *x = &frame->axis[SC_AXIS_X], *y = &frame->axis[SC_AXIS_Y];
    const sc_line line = segment->line;
    const sc_box box = sc_box_around(sc_line_box((sc_line){line.ax - x->eye, line.ay - y->eye,
                                                           line.bx - x->eye, line.by - y->eye}),
                                     segment->radius);
    return sc_may_touch(segment, in->box, SEGCAST_ALL_LAYERS) &&
           in->canvas->kernels->reaches(frame, &in->canvas->light, box);
}

static bool offer(void *user, const sc_segment *segment) {
    const shading *in = user;
    return !sc_is_in_sight_of(&in->view->observer, segment) ||
           (in->culls && !may_be_lit(in, segment)) || add_segment(in, segment);
}

/* Wedges pass a one-sided face from behind, but a centre on it may be buried. */
static bool is_unknown_to_wedges(const sc_observer *eye, const sc_set *set, uint32_t member) {
    const uint32_t flags = set->flags[member];
    return (flags & SC_LOOSE) || ((flags & SC_ONE_SIDED) && (flags & SC_FACE) &&
                                  sc_side(set->lines[member], eye->x, eye->y) < 0);
}

/* Drops most repeats, and what the wedges have dealt with. */
static size_t keep_new_members(shading *in, const sc_set *set, uint32_t *members, size_t count) {
    const size_t size = in->offered < FEW_RECENT ? FEW_RECENT : SC_FOG_RECENT;
    uint32_t *recent = in->canvas->recent;
    if (in->recent < size && count > 0) {
        memset(recent, 0xFF, size * sizeof *recent);
        in->recent = size;
    }
    in->offered += count;
    const uint32_t first = set->first;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t member = members[kept] = members[i];
        kept += recent[member & (size - 1)] != first + member;
        recent[member & (size - 1)] = first + member;
    }
    if (set == &in->world->scene->moving) {
        return kept;
    }
    size_t unknown = 0;
    for (size_t i = 0; i < kept; i++) {
        members[unknown] = members[i];
        unknown += is_unknown_to_wedges(&in->view->observer, set, members[i]);
    }
    return unknown;
}

static bool take_members(void *user, const sc_set *set, uint32_t *members, size_t count) {
    enum { PART = SC_FOG_OCCLUDERS / 2 };
    shading *in = user;
    sc_fog_canvas *canvas = in->canvas;
    const sc_observer *eye = &in->view->observer;
    const bool is_plain = !in->culls && set->round && !set->one_sided && !set->hidden &&
                          !(set->heights && eye->has_z) && !in->world->skip_end;
    count = keep_new_members(in, set, members, count);
    for (size_t first = 0; first < count; first += PART) {
        uint32_t *part = members + first;
        size_t rest = sc_minz(count - first, PART);
        if (is_plain) {
            if (canvas->occluders.count >= PART) {
                flush(in);
            }
            rest = canvas->kernels->add_circles(&in->view->frame, eye, set, part, rest,
                                                &canvas->occluders);
        }
        for (size_t i = 0; i < rest; i++) {
            const sc_segment segment = sc_set_segment(set, part[i]);
            if (!offer(in, &segment)) {
                return false;
            }
        }
    }
    return true;
}

static void add_angle(const shading *in, sc_offset right, sc_offset left) {
    add_occluder(in, right, left, left, 0, SC_IS_CONE | SC_SURELY_HIDES);
}

/* What is outside the cone is drawn as angles of at most 150 degrees, which overlap. */
static void add_cone(const shading *in) {
    const sc_observer *observer = &in->view->observer;
    const sc_offset way = {observer->facing_x, observer->facing_y};
    const sc_offset facing = times(way, 1 / size_of(way)), back = times(facing, -1);
    const sc_offset ahead = times(facing, observer->cosine),
                    aside = times(right_of(facing), observer->sine);
    const sc_offset right = plus(ahead, aside), left = plus(ahead, times(aside, -1));
    if (observer->cosine < -0.26) {
        add_angle(in, left, right);
        return;
    }
    add_angle(in, left, plus(times(left, -1), times(right_of(left), -2)));
    add_angle(in, plus(back, times(right_of(back), 3)), plus(back, times(right_of(back), -3)));
    add_angle(in, plus(times(right, -1), times(right_of(right), 2)), right);
}

/* A box round the eye and the patch, as far as they are in range. */
static sc_box box_of_light(const sc_fog_frame *frame, const sc_fog_patch *patch) {
    float low[2], high[2];
    for (int a = SC_AXIS_X; a <= SC_AXIS_Y; a++) {
        const sc_fog_axis *axis = &frame->axis[a];
        const float from = ((float)patch->first[a] - axis->eye_cell) * axis->pitch,
                    to = from + (float)patch->count[a] * axis->pitch;
        low[a] = axis->eye + sc_maxf(sc_minf(from, 0), -frame->range[SC_MAYBE]);
        high[a] = axis->eye + sc_minf(sc_maxf(to, 0), frame->range[SC_MAYBE]);
    }
    return sc_box_around((sc_box){low[SC_AXIS_X], low[SC_AXIS_Y], high[SC_AXIS_X], high[SC_AXIS_Y]},
                         2 * frame->gap);
}

/* The chords of a round segment are rounded, and may leave the triangles that it clutters. */
static bool may_shade(const sc_set *set) {
    return set->round || (set->one_sided && set->faces);
}

static bool add_segments(shading *in) {
    const sc_world *world = in->world;
    const bool loose = in->canvas->cluttered || may_shade(&world->scene->still) ||
                       may_shade(&world->scene->chunks);
    if (!loose && world->count == world->scene->still.count) {
        return true;
    }
    const sc_observer *eye = &in->view->observer;
    const sc_fog_frame *frame = &in->view->frame;

    in->box = box_of_light(frame, &in->canvas->patch);
    in->culls = !in->canvas->light.are_shadows && in->canvas->light.count > 0;
    sc_fog_search search = {{in->box, loose ? SC_IN_ALL : SC_IN_MOVING | SC_IN_FLAT, eye->mask},
                            {eye->x, eye->y},
                            frame->range[SC_MAYBE],
                            take_members,
                            in};
    return sc_gather_flat(world, &search.region, offer, in) &&
           sc_gather_grids(world, &search.region, in->canvas->kernels->search, &search);
}

bool sc_fog_shade(const sc_fog *fog, const sc_fog_view *view, sc_fog_canvas *canvas) {
    shading in = {.world = &fog->world, .view = view, .canvas = canvas};
    canvas->occluders.count = 0;
    if (view->observer.has_cone) {
        add_cone(&in);
    }
    const bool drawn = add_segments(&in);
    if (drawn && canvas->occluders.count > 0) {
        flush(&in);
    }
    return drawn;
}
