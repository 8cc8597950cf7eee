#include "query/fly/pierce.h"

#include "engine/gather.h"
#include "engine/passage.h"
#include "engine/solid.h"
#include "exact/motion.h"

static double reach_to(const sc_ray *leg, const sc_segment *segment) {
    return (double)leg->radius + segment->radius;
}

/* Whether a point of the relative path overlaps a segment in plan, and does not merely touch it. */
static bool is_deep_in(const sc_ray *leg, const sc_segment *segment, double x, double y) {
    const double reach = reach_to(leg, segment);
    return reach > 0 && sc_round_within(segment->line, reach * (1 - 0x1p-40), x, y);
}

/* A leg that heads in from the very top or bottom has only just arrived. */
static bool starts_deep_in(const sc_ray *leg, const sc_segment *segment) {
    const sc_wide_line path = sc_relative_path(leg, segment);
    const sc_rise rise = leg->rise;
    const sc_prism span = segment->prism;
    return is_deep_in(leg, segment, path.ax, path.ay) &&
           (!leg->has_z ||
            (sc_level(span, rise.az) == SC_WITHIN &&
             (rise.az == rise.bz || rise.az != (rise.bz < rise.az ? span.top : span.bottom))));
}

/* A leg that only just gets there leaves the passage to the next frame, which starts in contact. */
static bool only_arrives(const sc_ray *leg, const sc_meeting *met) {
    const sc_segment *segment = &met->segment;
    const sc_wide_line path = sc_relative_path(leg, segment);
    if (sc_is_cap(met)) {
        return leg->rise.bz == met->elevation.z;
    }
    if (reach_to(leg, segment) > 0) {
        return !is_deep_in(leg, segment, path.bx, path.by) &&
               sc_round_heads_in(path, segment->line, sc_round_bearing(path, segment->line, 1));
    }
    if (sc_is_mover(leg, segment)) {
        return met->t == 1;
    }
    /* One that runs along a plain wall pierces it as it gets clear. */
    return (met->t == 1 || !(segment->flags & SC_FACE)) &&
           sc_round_touches(segment->line, 0, leg->path.bx, leg->path.by);
}

typedef struct kin_search {
    const sc_bullet *bullet;
    const sc_meeting *met;
    double time, slack;
} kin_search;

/* Segments with one id are one collidable. So are thin ones with none, where they join. */
static bool is_kin(const sc_segment *one, const sc_segment *other) {
    return one->id == other->id && sc_move_together(one, other) &&
           (one->id != SEGCAST_NONE || (other->radius == 0 && (one->layers & other->layers) &&
                                        !(one->flags & SC_FACE) == !(other->flags & SC_FACE)));
}

static bool is_no_earlier_kin(void *user, const sc_segment *other) {
    const kin_search *search = user;
    const sc_meeting *met = search->met;
    const sc_ray *leg = &search->bullet->leg;
    const bool touches = sc_contact_number(other) != sc_contact_number(&met->segment) &&
                         (other->layers & search->bullet->pierce_mask) &&
                         is_kin(&met->segment, other) &&
                         (!leg->has_z || sc_level(other->prism, met->elevation.z) == SC_WITHIN) &&
                         sc_round_within(other->line, reach_to(leg, other) + search->slack,
                                         met->surface.x - search->time * other->move_x,
                                         met->surface.y - search->time * other->move_y);
    if (!touches || starts_deep_in(leg, other)) {
        return !touches;
    }
    /* To run along a face is not to be in its solid. */
    const bool is_bare_face = (other->flags & SC_FACE) && reach_to(leg, other) == 0;
    return !sc_contact_exists(leg, other) || sc_contact_order(leg, other, &met->segment) > 0 ||
           (is_bare_face && !sc_at_one_place(leg, other, &met->segment));
}

/* Whether the bullet still touches another part of the same thing, which it met before. */
static bool continues_in_kin(const sc_world *world, const sc_bullet *bullet,
                             const sc_meeting *met) {
    const sc_segment *segment = &met->segment;
    if (segment->id == SEGCAST_NONE && segment->radius > 0) {
        return false;
    }
    if (bullet->passed != SEGCAST_NONE) {
        const sc_segment last = sc_world_segment(world, bullet->passed);
        if (is_kin(segment, &last) && sc_at_one_place(&bullet->leg, segment, &last)) {
            return true;
        }
    }
    const double time = 1 - met->left;
    const float x = sc_narrow(met->surface.x - time * segment->move_x),
                y = sc_narrow(met->surface.y - time * segment->move_y);
    const double slack = 0x1p-22 * (sc_larger_axis(met->surface.x, met->surface.y) +
                                    sc_larger_axis(segment->move_x, segment->move_y));
    const segcast_scene *scene = world->scene;
    kin_search search = {bullet, met, time, slack};
    const sc_region around = {
        sc_box_around((sc_box){x, y, x, y}, sc_narrow(bullet->leg.radius + slack)),
        segment->id == SEGCAST_NONE || sc_set_may_have_id(&scene->still, segment->id) ||
                sc_set_may_have_id(&scene->chunks, segment->id)
            ? SC_IN_ALL
            : SC_IN_MOVING | SC_IN_FLAT,
        bullet->leg.mask};
    return !sc_gather(world, &around, is_no_earlier_kin, &search);
}

/* Whether the leg heads from a face's free side to its solid one. */
static bool heads_inward(const sc_world *world, const sc_ray *leg, const sc_meeting *met) {
    const sc_segment *face = &met->segment;
    if (sc_is_cap(met)) {
        return met->elevation.z == (met->elevation.nz > 0 ? face->prism.top : face->prism.bottom);
    }
    const sc_wide_line path = sc_relative_path(leg, face);
    const double frontward = (path.bx - path.ax) * ((double)face->line.by - face->line.ay) -
                             (path.by - path.ay) * ((double)face->line.bx - face->line.ax);
    const double time = 1 - met->left;
    return sc_sign(frontward) == sc_inward_turn(world, face, met->surface.x - time * face->move_x,
                                                met->surface.y - time * face->move_y);
}

/* Whether a thin leg goes on from a face's corner or rim into free space. */
static bool only_grazes(const sc_world *world, const sc_ray *leg, const sc_meeting *met) {
    const double time = 1 - met->left;
    const sc_wide_line path = sc_relative_path(leg, &met->segment);
    sc_ray rest = *leg;
    rest.with_motion = false;
    rest.path = (sc_line){sc_narrow_input(met->surface.x - time * met->segment.move_x),
                          sc_narrow_input(met->surface.y - time * met->segment.move_y),
                          sc_narrow_input(path.bx), sc_narrow_input(path.by)};
    rest.rise.az = met->elevation.z;
    return sc_leaves_face(world, &rest, &met->segment);
}

/* Solids of one layer that touch or overlap are one, unless they have ids. */
static bool enters_solid(const sc_world *world, const sc_bullet *bullet, const sc_meeting *met) {
    const sc_segment *face = &met->segment;
    sc_ray leg = bullet->leg;
    leg.mask &= face->layers;
    leg.mask &= leg.mask & bullet->pierce_mask ? bullet->pierce_mask : SEGCAST_ALL_LAYERS;
    const bool is_thin = reach_to(&leg, face) == 0;
    if (face->id != SEGCAST_NONE && heads_inward(world, &leg, met)) {
        return !is_thin || !only_grazes(world, &leg, met);
    }
    if (is_thin) {
        return face->id == SEGCAST_NONE && !sc_is_in_solid_at(world, &leg, face, false) &&
               sc_is_in_solid_at(world, &leg, face, true);
    }
    return !sc_is_in_solid_at(world, &leg, face, false);
}

bool sc_begins_passage(const sc_world *world, const sc_bullet *bullet, const sc_meeting *met) {
    const sc_ray *leg = &bullet->leg;
    const sc_segment *segment = &met->segment;
    if ((!sc_is_cap(met) && starts_deep_in(leg, segment)) ||
        (bullet->pierces_left > 0 && only_arrives(leg, met))) {
        return false;
    }
    return (!(segment->flags & SC_FACE) || enters_solid(world, bullet, met)) &&
           !continues_in_kin(world, bullet, met);
}

bool sc_has_passed(const sc_world *world, const sc_bullet *bullet, const sc_segment *segment) {
    if (bullet->passed == SEGCAST_NONE) {
        return false;
    }
    const sc_segment last = sc_world_segment(world, bullet->passed);
    const sc_ray *leg = &bullet->leg;
    const bool is_on_leg = segment->flags & (SC_ROOF | SC_FLOOR) ? leg->rise.az != leg->rise.bz
                                                                 : sc_contact_exists(leg, segment);
    return sc_contact_number(segment) == bullet->passed ||
           (is_on_leg && sc_contact_order(leg, segment, &last) < 0);
}
