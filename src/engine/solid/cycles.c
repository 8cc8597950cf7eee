#include "engine/solid/cycles.h"

#include "base/atomic.h"
#include "exact/area.h"
#include "exact/contact.h"

/* A place on the way round a cycle. Its face has solid on its left. */
typedef struct tracer {
    const sc_world *world;
    const sc_solid_outline *loose;
    sc_segment face;
    bool doubled; /* another face is the same */
} tracer;

static tracer tracer_at(const sc_world *world, const sc_solid_outline *loose, uint32_t number) {
    tracer at = {world, loose, sc_world_segment(world, number), false};
    at.face.line = sc_face_line(at.face.line, at.face.flags);
    return at;
}

static bool is_loose_too(const tracer *at, const sc_segment *face) {
    const sc_solid_outline *outline = at->loose;
    while (outline && (face->number < outline->first || face->number >= outline->end)) {
        outline = sc_next_of_prism(outline);
    }
    if (!outline || sc_compare_prisms(face->prism, outline->prism) != 0) {
        return false;
    }
    if (outline->members || outline->count == outline->end - outline->first) {
        return sc_place_in_outline(outline, face->number) < outline->count;
    }
    uint32_t number = 0;
    for (sc_face_cursor cursor = {0}; number < face->number;) {
        number = sc_next_face(at->world, outline, &cursor);
    }
    return number == face->number;
}

/* ---- From face to face ----------------------------------------------------------------------- */

/* The best so far of the faces at the end of one. */
typedef struct junction {
    const tracer *from;
    tracer next;
    sc_line arm; /* along it, from the junction */
    int rank;
    bool leaves, forks;
} junction;

enum { OTHER_ID = 4, UNRANKED = 8 };

/* Half turns clockwise from the way back: 0 and 2 are the sides, 1 is ahead and 3 is back again. */
static int quarter_of(sc_line line, sc_line arm) {
    const int side = sc_cross_sign(line, arm);
    return side != 0 ? 1 - side : 2 - sc_dot_sign(line, arm);
}

/* The next face is the first that is met on turning through the solid. So solids that touch stay
 * apart. One with the same id comes before all others. */
static bool offer_arm(void *user, const sc_segment *other) {
    junction *best = user;
    const sc_segment *own = &best->from->face;
    const sc_line line = sc_face_line(other->line, other->flags);
    const bool leaves = line.ax == own->line.bx && line.ay == own->line.by;
    const sc_line arm = leaves ? line : sc_reversed(line);
    if (arm.ax != own->line.bx || arm.ay != own->line.by || other->layers != own->layers) {
        return true;
    }
    const int quarter = quarter_of(own->line, arm),
              rank = quarter + (other->id == own->id ? 0 : OTHER_ID);
    int order = rank != best->rank ? rank - best->rank : sc_cross_sign(arm, best->arm);
    order = order != 0 ? order : (int)best->leaves - (int)leaves;
    if (order > 0 || (quarter == 3 && !leaves) || !is_loose_too(best->from, other)) {
        return true;
    }
    if (order < 0) {
        best->next.face = *other;
        best->next.face.line = line;
        best->next.doubled = best->forks = false;
        best->arm = arm;
        best->rank = rank;
        best->leaves = leaves;
    }
    best->next.doubled |= other->number != best->next.face.number;
    best->forks |= !sc_same_line(arm, best->arm) || other->id != best->next.face.id;
    return true;
}

/* False at a loose end, and where it is not clear which face is next. */
static bool step(tracer *at) {
    const sc_line line = at->face.line;
    junction best = {.from = at, .next = *at, .rank = UNRANKED};
    sc_gather_faces(at->world, (sc_box){line.bx, line.by, line.bx, line.by}, at->face.layers,
                    offer_arm, &best);
    *at = best.next;
    return best.leaves && !best.forks;
}

static bool is_back(const tracer *at, const tracer *start) {
    return sc_same_line(at->face.line, start->face.line) && at->face.id == start->face.id;
}

typedef struct cycle {
    bool hollow;     /* it closes, clockwise */
    uint32_t least;  /* of its faces' numbers */
    uint32_t layers; /* in which any of them counts for the inquiry */
    int turns;       /* round the inquiry's spot */
} cycle;

static cycle trace(sc_inquiry *inquiry, const tracer *start) {
    uint32_t steps = 0, doubled = 0, most = 0;
    for (const sc_solid_outline *outline = start->loose; outline;
         outline = sc_next_of_prism(outline)) {
        most += outline->count;
    }
    cycle found = {.least = UINT32_MAX};
    double area = 0;
    tracer at = *start;
    do {
        if (steps++ == most || !step(&at)) {
            return found;
        }
        doubled += at.doubled;
        area += sc_triangle_area(start->face.line.ax, start->face.line.ay, at.face.line);
        found.least = at.face.number < found.least ? at.face.number : found.least;
        found.layers |= sc_face_layers(inquiry->site, &at.face);
        found.turns += sc_spot_crossing(&inquiry->spot, at.face.line, &inquiry->touched);
    } while (!is_back(&at, start));
    found.hollow = area < 0 && doubled % steps == 0;
    return found;
}

/* ---- Rooms ----------------------------------------------------------------------------------- */

typedef bool (*cycle_test)(const tracer *start);

/* Takes out the turns of the hollow cycles that pass a test, or with NULL of all. */
static uint32_t take_hollows(sc_inquiry *inquiry, const sc_solid_outline *loose, uint32_t layers,
                             cycle_test test, sc_sums *angles) {
    uint32_t taken = 0, number;
    for (sc_loose_cursor cursor = {.outline = loose};
         sc_next_loose_face(inquiry->world, &cursor, &number);) {
        const int crossing = sc_spot_crossing(
            &inquiry->spot, sc_line_of_face(inquiry->world, number), &inquiry->touched);
        if (crossing == 0) {
            continue;
        }
        const tracer start = tracer_at(inquiry->world, loose, number);
        const cycle found = trace(inquiry, &start);
        if (found.hollow && found.turns < 0 && (found.layers & layers) && (!test || test(&start))) {
            sc_sums_add(angles, found.layers & layers, -crossing * SC_TURN);
            taken |= found.layers & layers;
        }
    }
    return taken;
}

typedef struct burial {
    sc_inquiry inquiry;
    const tracer *at;
} burial;

static bool does_not_bury(void *user, const sc_solid_outline *ring) {
    burial *search = user;
    return !sc_loose_of_call(search->at->loose, ring->call) || ring->kind != SC_SOLID_RING ||
           (search->at->face.layers & ~ring->layers) || !sc_ring_surrounds(&search->inquiry, ring);
}

/* Looks in front of a face, at its start or at `t`. */
static SC_NOINLINE bool is_in_no_solid(const tracer *at, const sc_ratio *t) {
    burial search = {{.world = at->world, .site = &sc_unfiltered}, at};
    sc_place_spot(&search.inquiry.spot, at->face.line, t, at->face.line, SC_RIGHT);
    sc_cover cover;
    sc_find_cover(&search.inquiry, at->loose, &cover);
    take_hollows(&search.inquiry, at->loose, at->face.layers, NULL, &cover.angles);
    return (at->face.layers & ~sc_sums_beyond(&cover.angles, 1, SC_TURN / 4)) &&
           sc_visit_outlines(at->world, &search.inquiry.spot, does_not_bury, &search);
}

/* A hollow cycle is no hole if no solid is in front of some face of it. */
static bool is_room(const tracer *start) {
    tracer at = *start;
    do {
        if (is_in_no_solid(&at, &sc_half_way) || is_in_no_solid(&at, NULL)) {
            return true;
        }
    } while (step(&at) && !is_back(&at, start));
    return false;
}

uint32_t sc_take_rooms(sc_inquiry *inquiry, const sc_solid_outline *loose, uint32_t layers,
                       sc_sums *angles) {
    return take_hollows(inquiry, loose, layers, is_room, angles);
}

/* ---- Overlaps -------------------------------------------------------------------------------- */

static cycle cycle_of(const tracer *start) {
    return trace(&(sc_inquiry){start->world, &sc_unfiltered, sc_spot_at(0, 0), false}, start);
}

/* Faces that only join end to end leave their cycles apart. */
static bool keeps_apart(void *user, const sc_segment *other) {
    const tracer *own = user;
    const sc_line a = own->face.line, b = sc_face_line(other->line, other->flags);
    const bool joined = (a.ax == b.bx && a.ay == b.by) || (a.bx == b.ax && a.by == b.ay);
    if (other->number == own->face.number || !(other->layers & own->face.layers) || joined ||
        !sc_thin_meet(a, b) || !is_loose_too(own, other)) {
        return true;
    }
    const tracer second = tracer_at(own->world, own->loose, other->number);
    const cycle met = cycle_of(&second), mine = met.hollow ? cycle_of(own) : met;
    return !mine.hollow || mine.least == met.least;
}

/* Either two hollow cycles meet, at some face that is not level, or one is within another with no
 * solid between. */
static bool find_overlap(const sc_world *world, const sc_solid_outline *loose) {
    uint32_t number;
    for (sc_loose_cursor cursor = {.outline = loose};
         sc_next_loose_face(world, &cursor, &number);) {
        tracer at = tracer_at(world, loose, number);
        const sc_line line = at.face.line;
        if (line.by != line.ay &&
            !sc_gather_faces(world, sc_line_box(line), at.face.layers, keeps_apart, &at)) {
            return true;
        }
        if (line.by > line.ay) {
            sc_cover cover;
            sc_find_cover(
                &(sc_inquiry){world, &sc_unfiltered, sc_spot_beside(line, SC_RIGHT), false}, loose,
                &cover);
            if (sc_sums_beyond(&cover.angles, -1, SC_TURN + SC_HOLDING) && cycle_of(&at).hollow) {
                return true;
            }
        }
    }
    return false;
}

bool sc_rooms_overlap(const sc_world *world, const sc_solid_outline *loose) {
    enum { UNKNOWN, APART, OVERLAP };
    uint32_t verdict = loose->survey ? sc_peek_word(&loose->survey->overlap) : UNKNOWN;
    if (verdict == UNKNOWN) {
        verdict = find_overlap(world, loose) ? OVERLAP : APART;
        if (loose->survey) {
            sc_poke_word(&loose->survey->overlap, verdict);
        }
    }
    return verdict == OVERLAP;
}
