#include "engine/solid.h"

#include "exact/contact.h"

static bool counts(const sc_site *site, const sc_segment *segment) {
    return (segment->flags & SC_FACE) &&
           sc_counts(site->mask, site->ignore, site->ignore2, segment->layers, segment->id,
                     segment->flags & SC_SWITCHED_OFF) &&
           segment->prism.bottom <= site->low_z && segment->prism.top >= site->high_z;
}

/* With solid on its left. */
static sc_line outline_of(const sc_segment *face) {
    return face->flags & SC_SOLID_BEHIND ? face->line : sc_reversed(face->line);
}

static bool same_prism(sc_prism a, sc_prism b) {
    return a.bottom == b.bottom && a.top == b.top && a.density == b.density;
}

static bool next_face(const sc_world *world, const sc_site *site, uint32_t *number,
                      sc_segment *face) {
    while ((*number = sc_world_next(world, *number)) != SEGCAST_NONE) {
        *face = sc_world_segment(world, (*number)++);
        if (counts(site, face)) {
            return true;
        }
    }
    return false;
}

/* Visits the solids that have one prism, unless an earlier face has it too. */
static bool visit_prism(const sc_world *world, const sc_site *site, const sc_spot *spot,
                        const sc_segment *first, sc_holder_visitor visit, void *user) {
    int depth[32] = {0};
    double area[32] = {0};
    sc_segment face;
    for (uint32_t number = 0; next_face(world, site, &number, &face);) {
        if (!same_prism(face.prism, first->prism)) {
            continue;
        }
        if (face.number < first->number) {
            return true;
        }
        const sc_line line = outline_of(&face);
        const int step = sc_spot_crossing(spot, line);
        for (uint32_t bits = face.layers & site->mask; bits != 0; bits &= bits - 1) {
            depth[sc_lowest_bit(bits)] += step;
            area[sc_lowest_bit(bits)] += (double)line.ax * line.by - (double)line.ay * line.bx;
        }
    }
    for (int level = 1;; level++) {
        sc_holder holder = {*first, 0};
        for (uint32_t bit = 0; bit < 32; bit++) {
            holder.layers |= (uint32_t)(depth[bit] + (area[bit] < 0) >= level) << bit;
        }
        if (holder.layers == 0 || !visit(user, &holder)) {
            return holder.layers == 0;
        }
    }
}

bool sc_visit_holders(const sc_world *world, const sc_site *site, sc_line heading, int side,
                      sc_holder_visitor visit, void *user) {
    const sc_spot spot = {site->path, site->t,
                          sc_is_point(heading) ? (sc_line){0, 0, 1, 0} : heading, side};
    sc_segment face;
    for (uint32_t number = 0; next_face(world, site, &number, &face);) {
        if (!visit_prism(world, site, &spot, &face, visit, user)) {
            return false;
        }
    }
    return true;
}

static bool stop(void *user, const sc_holder *holder) {
    (void)user;
    (void)holder;
    return false;
}

bool sc_solid_beside(const sc_world *world, const sc_site *site, sc_line heading, int side) {
    return (side != SC_RIGHT && !sc_visit_holders(world, site, heading, SC_LEFT, stop, NULL)) ||
           (side != SC_LEFT && !sc_visit_holders(world, site, heading, SC_RIGHT, stop, NULL));
}

bool sc_in_solid(const sc_world *world, const sc_site *site) {
    const sc_spot spot = {.path = site->path, .t = site->t};
    sc_segment face;
    for (uint32_t number = 0; next_face(world, site, &number, &face);) {
        if (sc_point_is_on(&spot, face.line)) {
            return true;
        }
    }
    return sc_solid_beside(world, site, (sc_line){0}, SC_LEFT);
}

static bool add_holder(void *user, const sc_holder *holder) {
    sc_depth *depth = user;
    depth->count++;
    depth->layers |= holder->layers;
    depth->density += holder->segment.prism.density;
    return true;
}

sc_depth sc_depth_beside(const sc_world *world, const sc_site *site, sc_line heading, int side) {
    sc_depth depth = {0};
    sc_visit_holders(world, site, heading, side, add_holder, &depth);
    return depth;
}

bool sc_gather_seams(const sc_world *world, sc_box box, uint32_t mask, sc_segment_visitor visit,
                     void *user) {
    const sc_site site = sc_site_at(0, 0, mask, SEGCAST_NONE, SEGCAST_NONE);
    sc_segment face;
    for (uint32_t number = 0; next_face(world, &site, &number, &face);) {
        if ((face.flags & SC_OFF) && sc_boxes_meet(sc_line_box(face.line), box) &&
            !visit(user, &face)) {
            return false;
        }
    }
    return true;
}
