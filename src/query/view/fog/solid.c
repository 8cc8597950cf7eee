#include "query/view/fog/solid.h"

#include "engine/gather.h"
#include "exact/contact.h"
#include "query/view/fog/stretch.h"

enum { KEPT_FACES = 512, MANY_FACES = 32, HIDERS = 128, RECENT = 64 };

typedef struct search search;
/* Returns whether to go on. */
typedef bool (*face_visitor)(search *in, const sc_face *face);

struct search {
    const sc_world *world;
    const sc_observer *observer;
    sc_box box;
    size_t limit_count;
    sc_cut limits[2]; /* through the eye, with all the box between them */
    bool gathered; /* `faces` has all that matter to the box; if not, each pass gathers them anew */
    size_t count;
    sc_face faces[KEPT_FACES];
    /* Among many faces, a few near ones hide most. These last hid a part of some other. */
    size_t hider_count;
    sc_face hiders[HIDERS];
    sc_stretch stretch; /* what is left of the face in hand */
};

_Static_assert(sizeof(search) <= SC_SOLID_BYTES, "a search has no room");

/* A face hides what lies inside all three. */
static void find_shadow(const sc_observer *observer, const sc_face *face, sc_cut *cuts) {
    const sc_line line = face->line, to_a = {observer->x, observer->y, line.ax, line.ay};
    if (face->kind == SC_FACE_THROUGH) {
        cuts[0] = cuts[1] = cuts[2] = (sc_cut){line, line.ax, line.ay, true};
        return;
    }
    const sc_line across = face->kind == SC_FACE_LINE ? line : sc_turned(to_a);
    cuts[0] = (sc_cut){sc_reversed(across), line.ax, line.ay, true};
    cuts[1] = (sc_cut){to_a, observer->x, observer->y, false};
    cuts[2] =
        (sc_cut){{line.bx, line.by, observer->x, observer->y}, observer->x, observer->y, false};
}

/* Whether each cut holds all of a box, or else whether each holds some of it. */
SC_INLINE bool cuts_hold(const sc_cut *cuts, size_t count, sc_box box, bool all) {
    for (size_t i = 0; i < count; i++) {
        const sc_line way = cuts[i].direction;
        if (!sc_cut_holds(&cuts[i], (way.by > way.ay) == all ? box.high_x : box.low_x,
                          (way.bx > way.ax) == all ? box.low_y : box.high_y)) {
            return false;
        }
    }
    return true;
}

bool sc_face_hides(const sc_observer *observer, sc_face face, sc_box box) {
    sc_cut cuts[3];
    find_shadow(observer, &face, cuts);
    return face.kind == SC_FACE_BLINDING || cuts_hold(cuts, 3, box, true);
}

typedef struct gathering {
    search *in;
    face_visitor visit;
    uint32_t recent[RECENT]; /* segments that have come, by their low bits */
} gathering;

static bool offer_segment(void *user, const sc_segment *segment) {
    gathering *pass = user;
    if (pass->recent[segment->number % RECENT] == segment->number) {
        return true;
    }
    pass->recent[segment->number % RECENT] = segment->number;
    const sc_box box = sc_box_around(sc_line_box(segment->line), segment->radius + 0x1p-100F);
    if (!cuts_hold(pass->in->limits, pass->in->limit_count, box, false)) {
        return true;
    }
    sc_face faces[SC_MAX_FACES];
    const size_t count = sc_find_faces(pass->in->world, pass->in->observer, segment, faces);
    for (size_t i = 0; i < count; i++) {
        if (!pass->visit(pass->in, &faces[i])) {
            return false;
        }
    }
    return true;
}

/* Visits at least the faces that touch a box, and returns whether the visitor always went on. */
static bool visit_faces(search *in, sc_box box, face_visitor visit) {
    if (in->gathered) {
        size_t i = 0;
        while (i < in->count && visit(in, &in->faces[i])) {
            i++;
        }
        return i == in->count;
    }
    gathering pass = {in, visit, {0}};
    memset(pass.recent, 0xFF, sizeof pass.recent);
    const sc_region region = {sc_box_around(box, 0x1p-100F), SC_IN_ALL, in->observer->mask};
    return sc_gather(in->world, &region, offer_segment, &pass);
}

static sc_box box_with_eye(const search *in) {
    const float x = in->observer->x, y = in->observer->y;
    return sc_box_union(in->box, (sc_box){x, y, x, y});
}

static bool skip_shadow(search *in, const sc_face *face) {
    sc_cut cuts[3];
    find_shadow(in->observer, face, cuts);
    return sc_same_line(face->line, in->stretch.face) || sc_stretch_skip(&in->stretch, cuts, 3);
}

static bool skip_and_remember(search *in, const sc_face *face) {
    const size_t moves = in->stretch.moves;
    const bool is_left = skip_shadow(in, face);
    if (in->stretch.moves != moves) {
        in->hiders[in->hider_count++ % HIDERS] = *face;
    }
    return is_left;
}

/* The latest come first. */
static bool skip_hiders(search *in) {
    for (size_t i = 1; i <= sc_minz(in->hider_count, HIDERS); i++) {
        if (!skip_shadow(in, &in->hiders[(in->hider_count - i) % HIDERS])) {
            return false;
        }
    }
    return true;
}

/* Moves the stretch's start out of one shadow after another, until none holds it. */
static bool shows_between_shadows(search *in) {
    const face_visitor skip = in->count >= MANY_FACES ? skip_and_remember : skip_shadow;
    size_t moves;
    do {
        moves = in->stretch.moves;
        if (!skip_hiders(in) ||
            (in->stretch.moves == moves && !visit_faces(in, box_with_eye(in), skip))) {
            return false;
        }
    } while (in->stretch.moves != moves);
    return true;
}

/* Whether the faces so far hide the sides of the box that face the eye, and so all of it. */
static SC_NOINLINE bool kept_faces_hide(search *in) {
    sc_line sides[2];
    const size_t count = sc_find_near_sides(in->observer, in->box, sides);
    bool hidden = count > 0;
    in->gathered = true;
    for (size_t i = 0; hidden && i < count; i++) {
        sc_stretch_start(&in->stretch, sides[i]);
        hidden = !shows_between_shadows(in);
    }
    in->gathered = false;
    return hidden;
}

/* Keeps a face if it, or its shadow, may touch the box. Stops once all the box is hidden. */
static bool keep_face(search *in, const sc_face *face) {
    sc_cut cuts[3];
    find_shadow(in->observer, face, cuts);
    cuts[0].open = false;
    if (face->kind != SC_FACE_BLINDING && !cuts_hold(cuts, 3, in->box, false)) {
        return true;
    }
    if (in->count < KEPT_FACES) {
        in->faces[in->count] = *face;
    }
    in->count++;
    const bool takes_stock =
        in->count >= MANY_FACES && in->count <= KEPT_FACES && (in->count & (in->count - 1)) == 0;
    return !sc_face_hides(in->observer, *face, in->box) && !(takes_stock && kept_faces_hide(in));
}

/* Each half of a cone is convex. The third cut keeps one of no angle from looking backward. */
static bool shows_in_cone(search *in) {
    const sc_observer *observer = in->observer;
    const float x = observer->x, y = observer->y;
    const sc_line facing = {0, 0, observer->facing_x, observer->facing_y};
    const sc_stretch whole = in->stretch;
    sc_line edges[2];
    sc_find_cone_edges(observer, edges);
    for (size_t half = 0; half < 2; half++) {
        const sc_cut cuts[3] = {{half ? facing : edges[0], x, y, false},
                                {sc_reversed(half ? edges[1] : facing), x, y, false},
                                {sc_reversed(sc_turned(facing)), x, y, false}};
        in->stretch = whole;
        if (sc_stretch_cut(&in->stretch, cuts, observer->cosine > 0 ? 3 : 2) &&
            shows_between_shadows(in)) {
            return true;
        }
    }
    return false;
}

static bool is_unseen(search *in, const sc_face *face) {
    const sc_box box = in->box;
    if (face->kind != SC_FACE_LINE || !sc_boxes_meet(sc_line_box(face->line), box)) {
        return true;
    }
    const sc_cut sides[4] = {{{0, 0, 1, 0}, box.low_x, box.low_y, false},
                             {{0, 1, 0, 0}, box.low_x, box.low_y, false},
                             {{1, 0, 0, 0}, box.high_x, box.high_y, false},
                             {{0, 0, 0, 1}, box.high_x, box.high_y, false}};
    sc_stretch_start(&in->stretch, face->line);
    return !(sc_stretch_cut(&in->stretch, sides, 4) &&
             sc_stretch_cut_to_range(&in->stretch, in->observer) &&
             (in->observer->has_cone ? shows_in_cone(in) : shows_between_shadows(in)));
}

bool sc_box_in_range(const sc_observer *observer, sc_box box) {
    return sc_in_range(observer,
                       (sc_target){sc_minf(sc_maxf(observer->x, box.low_x), box.high_x),
                                   sc_minf(sc_maxf(observer->y, box.low_y), box.high_y), 0});
}

/* The lines from the eye to the box's outermost corners. There are none if it holds the eye. */
static void find_limits(search *in) {
    const float x = in->observer->x, y = in->observer->y;
    sc_line sides[2];
    const size_t count = sc_find_near_sides(in->observer, in->box, sides);
    in->limit_count = count > 0 ? 2 : 0;
    if (count > 0) {
        in->limits[0] = (sc_cut){{x, y, sides[0].ax, sides[0].ay}, x, y, false};
        in->limits[1] = (sc_cut){{sides[count - 1].bx, sides[count - 1].by, x, y}, x, y, false};
    }
}

bool sc_sees_wall_in(const sc_world *world, const sc_observer *observer, sc_box box,
                     sc_arena memory) {
    search *in = SC_TAKE(&memory, search);
    in->world = world;
    in->observer = observer;
    in->box = box;
    in->gathered = false;
    in->count = in->hider_count = 0;
    find_limits(in);
    if (!sc_box_in_range(observer, box) || !visit_faces(in, box_with_eye(in), keep_face)) {
        return false;
    }
    in->gathered = in->count <= KEPT_FACES;
    return !visit_faces(in, box, is_unseen);
}
