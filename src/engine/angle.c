#include "engine/angle.h"

#include "engine/solid/faces.h"

/* A search for the spokes next to a heading. A spoke leads along a face, from the point. */
typedef struct spoke_search {
    sc_line point, heading;
    int side;
    bool found;
    sc_angle angle;
} spoke_search;

/* It rises counter-clockwise from the heading's side, and is the same only within half a turn. */
static int rank_of(const spoke_search *search, sc_line spoke) {
    const int turn = sc_cross_sign(search->heading, spoke);
    if (turn != 0 || sc_dot_sign(search->heading, spoke) < 0) {
        return -turn;
    }
    return search->side == SC_LEFT ? 2 : -2;
}

/* Whether a spoke is nearer than the best on one side: counter-clockwise if `way` is 1. Of several
 * ends in one direction, the lowest is taken. */
static bool is_nearer(const spoke_search *search, sc_line spoke, sc_line best, int way) {
    int order = rank_of(search, best) - rank_of(search, spoke);
    order = order != 0 ? order : sc_cross_sign(spoke, best);
    if (order != 0) {
        return order * way > 0;
    }
    return spoke.bx != best.bx ? spoke.bx < best.bx : spoke.by < best.by;
}

static void offer_spoke(spoke_search *search, sc_line spoke) {
    if (sc_is_point(spoke)) {
        return;
    }
    if (!search->found || is_nearer(search, spoke, search->angle.from, -1)) {
        search->angle.from = spoke;
    }
    if (!search->found || is_nearer(search, spoke, search->angle.to, 1)) {
        search->angle.to = spoke;
    }
    search->found = true;
}

static bool offer_face(void *context, const sc_segment *face) {
    spoke_search *search = context;
    if (sc_thin_meet(face->line, search->point)) {
        offer_spoke(search, sc_toward(search->point, face->line.ax, face->line.ay));
        offer_spoke(search, sc_toward(search->point, face->line.bx, face->line.by));
    }
    return true;
}

sc_angle sc_angle_beside(const sc_world *world, const sc_site *site, sc_line heading, int side) {
    const sc_line point = sc_toward(site->path, site->path.ax, site->path.ay), axis = {0, 0, 1, 0};
    spoke_search search = {point, heading, side, false, {axis, axis, false}};
    sc_gather_faces(world, sc_line_box(point), site->mask, offer_face, &search);
    search.angle.is_free = !sc_solid_beside(world, site, search.angle.from, SC_LEFT) ||
                           !sc_solid_beside(world, site, search.angle.to, SC_RIGHT);
    return search.angle;
}

static bool end_together(sc_line first, sc_line second) {
    return first.bx == second.bx && first.by == second.by;
}

bool sc_visit_solid_angles(const sc_world *world, const sc_site *site,
                           void (*visit)(void *user, const sc_angle *angle), void *user) {
    const sc_angle first = sc_angle_beside(world, site, (sc_line){0, 0, 1, 0}, SC_LEFT);
    bool any_free = false;
    for (sc_angle angle = first;; angle = sc_angle_beside(world, site, angle.to, SC_LEFT)) {
        any_free |= angle.is_free;
        if (visit && !angle.is_free && !end_together(angle.from, angle.to)) {
            visit(user, &angle);
        }
        if (end_together(angle.to, first.from)) {
            return any_free;
        }
    }
}
