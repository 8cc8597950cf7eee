#include "engine/absorb.h"

#include "engine/gather.h"
#include "exact/contact.h"
#include "exact/spot.h"

double sc_share_within(const sc_ray *ray, sc_prism prism, double from, double until) {
    const double az = ray->rise.az, dz = ray->rise.bz - az;
    if (!ray->has_z) {
        return sc_maxd(until - from, 0);
    }
    if (dz == 0) {
        return sc_maxd(until - from, 0) * (sc_sign(az - prism.bottom) + sc_sign(prism.top - az)) /
               2;
    }
    const double low = (prism.bottom - az) / dz, high = (prism.top - az) / dz;
    return sc_maxd(sc_mind(until, sc_maxd(low, high)) - sc_maxd(from, sc_mind(low, high)), 0);
}

/* Even a face that no ray meets, such as a seam, may be where a solid begins or ends. */
static void note_outline(sc_tally *tally, size_t slot, sc_line path, sc_line line) {
    if (!sc_thin_meet(path, line)) {
        return;
    }
    if (sc_cross_sign(path, line) == 0) {
        sc_tally_add(tally, slot, SC_KEY_ALONG);
    } else {
        sc_tally_crossing(tally, slot, path, line);
    }
}

/* A plain wall that a ray crosses, and where. */
typedef struct joint {
    const sc_ray *ray;
    const sc_segment *wall;
    sc_ratio t;
} joint;

static bool crosses_wall(const sc_ray *ray, const sc_segment *wall) {
    return wall->radius == 0 && !(wall->flags & SC_FACE) && sc_contact_exists(ray, wall) &&
           sc_cross_sign(ray->path, wall->line) != 0;
}

/* Whether the ray goes through an end of the wall, or its very top or bottom. */
static bool is_at_edge(const sc_ray *ray, const sc_segment *wall, const sc_ratio *t) {
    const sc_line path = ray->path, line = wall->line;
    return sc_side(path, line.ax, line.ay) == 0 || sc_side(path, line.bx, line.by) == 0 ||
           (ray->has_z && (sc_compare_height(ray->rise, t, wall->prism.top) == 0 ||
                           sc_compare_height(ray->rise, t, wall->prism.bottom) == 0));
}

static bool does_not_outrank(void *user, const sc_segment *other) {
    const joint *at = user;
    if (other->number == at->wall->number || !crosses_wall(at->ray, other)) {
        return true;
    }
    sc_ratio t;
    sc_thin_ratio(at->ray->path, other->line, &t);
    const float own = at->wall->prism.density, rival = other->prism.density;
    return sc_ratio_order(&t, &at->t) != 0 ||
           (is_at_edge(at->ray, other, &t) &&
            (own != rival ? own > rival : at->wall->number < other->number));
}

/* At a joint one wall counts: one that goes on through it, or else the densest. Which of equals
 * does so cannot show in the sum. */
static bool counts_once(const sc_world *world, const sc_ray *ray, const sc_segment *wall) {
    joint at = {.ray = ray, .wall = wall};
    sc_thin_ratio(ray->path, wall->line, &at.t);
    if (!is_at_edge(ray, wall, &at.t)) {
        return true;
    }
    const sc_region region = {sc_point_box(&(sc_spot){.path = ray->path, .t = &at.t}), SC_IN_ALL,
                              ray->mask};
    return sc_gather(world, &region, does_not_outrank, &at);
}

void sc_absorb(const sc_world *world, sc_tally *tally, size_t slot, const sc_ray *ray,
               const sc_segment *segment) {
    if ((segment->flags & SC_FACE) && (segment->layers & ray->mask)) {
        note_outline(tally, slot, ray->path, segment->line);
    }
    if (!sc_counts(ray->mask, ray->ignore, ray->ignore2, segment->layers, segment->id,
                   segment->flags)) {
        return;
    }
    if (segment->radius > 0) {
        const sc_chord chord = sc_round_chord(ray->path, segment->line, segment->radius);
        const double share = sc_share_within(ray, segment->prism, chord.from, chord.until);
        sc_tally_amount(tally, slot, (float)(share * tally->length[slot] * segment->prism.density),
                        segment->number);
    } else if (crosses_wall(ray, segment) && counts_once(world, ray, segment)) {
        sc_tally_amount(tally, slot, segment->prism.density, segment->number);
    }
}
