#include "engine/caps.h"

#include "engine/carried.h"
#include "engine/passage.h"
#include "exact/motion.h"

/* One ray at the height of some roofs, or of some floors. */
typedef struct landing {
    const sc_world *world;
    sc_wave *wave;
    size_t slot;
    sc_ray ray;
    int cap;
    float z, t;
    bool found;
} landing;

/* Whether the ray goes into the cap's span there, and not out of it. */
static bool is_inward(const landing *at) {
    return (at->ray.rise.bz < at->ray.rise.az) == (at->cap == SC_ABOVE);
}

/* A solid of no thickness has only the cap that the ray comes to first. */
static bool has_cap(const landing *at, const sc_segment *face) {
    return sc_cap_height(face->prism, at->cap) == at->z &&
           (is_inward(at) ||
            (face->prism.bottom < face->prism.top && !(face->flags & SC_ONE_SIDED)));
}

static bool is_still_cap(const landing *at, const sc_holder *holder) {
    return has_cap(at, &holder->segment) && !sc_is_mover(&at->ray, &holder->segment);
}

static bool lacks_cap(void *user, const sc_holder *holder) {
    return !is_still_cap(user, holder);
}

static sc_segment cap_of(const landing *at, sc_segment face) {
    face.flags |= at->cap == SC_ABOVE ? SC_ROOF : SC_FLOOR;
    return face;
}

static void offer(landing *at, sc_segment face) {
    at->found = true;
    face = cap_of(at, face);
    sc_wave_offer(at->world, at->wave, at->slot, at->wave->goal == SC_ANY ? SC_DONE : at->t,
                  sc_contact_number(&face));
}

static bool offer_holder(void *user, const sc_holder *holder) {
    if (is_still_cap(user, holder)) {
        offer(user, holder->segment);
    }
    return true;
}

/* Whether an end of the ray that lies at the cap's height is excused it. A sight line is stopped
 * there only if it goes through the span. */
static bool is_excused(const landing *at) {
    const sc_ray *ray = &at->ray;
    if (at->z == ray->rise.az) {
        return ray->skip_start || (!is_inward(at) && (at->wave->grazing || ray->radius > 0 ||
                                                      sc_heads_into_free(at->world, ray)));
    }
    return at->z == ray->rise.bz && (ray->skip_end || (at->wave->grazing && is_inward(at)));
}

static bool offer_if_left(void *user, const sc_holder *holder) {
    const landing *at = user;
    const sc_segment cap = cap_of(at, holder->segment);
    return !is_still_cap(at, holder) || sc_entering(at->world, &at->ray, &cap) >= 0 ||
           offer_holder(user, holder);
}

/* A face that the ray runs along has had its one contact. So where the ray leaves solid by that
 * face's edge, the contact is with the cap. */
static void leave_by_rim(landing *at, const sc_site *site) {
    const bool moves = !sc_is_point(site->path);
    const sc_line ahead = moves ? site->path : (sc_line){0, 0, 1, 0}, back = sc_reversed(ahead);
    for (int side = SC_LEFT; side <= SC_RIGHT; side += 2) {
        if (!moves || !sc_visit_prisms(at->world, site, back, -side, lacks_cap, at)) {
            sc_visit_holders(at->world, site, moves || side == SC_LEFT ? ahead : back,
                             moves ? side : SC_LEFT, offer_if_left, at);
        }
    }
}

/* A cap's rim belongs to the faces. So the cap must be found on two opposite sides of the point,
 * or at an end of the ray, on both sides of the ray. */
static void land(landing *at, const sc_ratio *t) {
    const sc_ray *ray = &at->ray;
    sc_site site = sc_site_on(ray, t);
    site.low_z = site.high_z = at->z;
    const bool moves = !sc_is_point(ray->path);
    const bool first = moves && at->z == ray->rise.az, last = moves && at->z == ray->rise.bz;
    const sc_line ahead = moves ? ray->path : (sc_line){0, 0, 1, 0}, back = sc_reversed(ahead);
    if (!sc_visit_prisms(at->world, &site, first ? ahead : back, first ? SC_RIGHT : SC_LEFT,
                         lacks_cap, at) &&
        !is_excused(at)) {
        sc_visit_holders(at->world, &site, last ? back : ahead, last ? SC_RIGHT : SC_LEFT,
                         offer_holder, at);
    }
    if (!at->found && !is_inward(at) && at->z != ray->rise.az && ray->radius == 0 &&
        !at->wave->grazing && !is_excused(at)) {
        leave_by_rim(at, &site);
    }
    sc_segment face;
    if (sc_solids_move(at->world, ray) &&
        sc_carried_holder(at->world, ray, sc_ratio_estimate(t), at->z, at->z, at->cap, &face) &&
        has_cap(at, &face) && !is_excused(at)) {
        offer(at, face);
    }
}

static bool reaches(sc_rise rise, float z) {
    return sc_minf(rise.az, rise.bz) <= z && z <= sc_maxf(rise.az, rise.bz) && rise.az != rise.bz;
}

/* Many solids have one height, and a ray lands there once. */
static bool has_landed(const sc_world *world, const sc_wave *wave, size_t slot, int cap, float z) {
    const uint32_t best = wave->segment[slot];
    return wave->goal == SC_FIRST && sc_is_segment(best) && (best & SC_CAP) &&
           (cap == SC_BELOW) == ((best & SC_CAP_IS_FLOOR) != 0) &&
           sc_cap_height(sc_world_segment(world, best).prism, cap) == z;
}

static void try_cap(const sc_world *world, sc_wave *wave, size_t slot, int cap, float z,
                    float from) {
    const sc_rise rise = wave->rise[slot];
    if (!reaches(rise, z) || wave->t[slot] == SC_DONE) {
        return;
    }
    const double rough = ((double)z - rise.az) / ((double)rise.bz - rise.az);
    from = sc_maxf(from, wave->from);
    if (rough * (1 - 0x1p-22) - FLT_MIN > wave->t[slot] || rough * (1 + 0x1p-22) + FLT_MIN < from ||
        has_landed(world, wave, slot, cap, z)) {
        return;
    }
    sc_ratio t;
    sc_height_ratio(rise, z, &t);
    landing at = {world, wave, slot, sc_wave_ray(world, wave, slot), cap, z, sc_ratio_round(&t),
                  false};
    if (at.t <= wave->t[slot] && at.t >= from) {
        land(&at, &t);
    }
}

static void try_caps_from(const sc_world *world, sc_wave *wave, size_t slot, sc_prism prism,
                          float from) {
    try_cap(world, wave, slot, SC_ABOVE, prism.top, from);
    try_cap(world, wave, slot, SC_BELOW, prism.bottom, from);
}

void sc_try_caps_behind(const sc_world *world, sc_wave *wave, size_t slot, const sc_segment *face) {
    const sc_line path = wave->path[slot];
    if (wave->absorbing || (wave->filtered && !(wave->mask[slot] & face->layers)) ||
        !(reaches(wave->rise[slot], face->prism.top) ||
          reaches(wave->rise[slot], face->prism.bottom))) {
        return;
    }
    if (world->with_motion && (face->move_x != 0 || face->move_y != 0)) {
        /* The ray can cross it, or be passed by it before starting, only within its travel. */
        const sc_capsule travel =
            sc_swept_bound((sc_capsule){face->line, 0}, face->move_x, face->move_y);
        const double t = sc_round_first_within(sc_widened(path), travel.line, travel.radius);
        try_caps_from(world, wave, slot, face->prism, sc_narrow(t));
        return;
    }
    const int turn = sc_cross_sign(path, face->line);
    if ((turn == (face->flags & SC_SOLID_BEHIND ? -1 : 1) ||
         (turn != 0 && sc_may_be_turned(world, face))) &&
        sc_thin_meet(path, face->line)) {
        try_caps_from(world, wave, slot, face->prism, sc_thin_t(path, face->line));
    }
}

typedef struct one_ray {
    const sc_world *world;
    sc_wave *wave;
    size_t slot;
} one_ray;

static bool try_holder(void *user, const sc_holder *holder) {
    const one_ray *ray = user;
    try_caps_from(ray->world, ray->wave, ray->slot, holder->segment.prism, 0);
    return true;
}

static bool has_caps(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    bool found = scene && ((scene->still.faces && scene->still.heights) ||
                           (scene->chunks.faces && scene->chunks.heights) ||
                           (scene->moving.faces && scene->moving.heights));
    for (uint32_t i = 0; i < world->flat_count; i++) {
        const segcast_segments *flat = world->flat[i].segments;
        found |= flat->solid && (flat->bottom || flat->top);
    }
    return found;
}

void sc_try_caps_from_start(const sc_world *world, sc_wave *wave) {
    if (wave->absorbing || !has_caps(world)) {
        return;
    }
    for (size_t slot = 0; slot < wave->count; slot++) {
        if (wave->t[slot] == SC_DONE || wave->rise[slot].az == wave->rise[slot].bz) {
            continue;
        }
        const sc_ray ray = sc_wave_ray(world, wave, slot);
        sc_ratio from; /* The faces before this may not be visited. */
        sc_ratio_of(sc_maxd(wave->from * (1 - 0x1p-23) - 0x1p-126, 0), &from);
        const sc_site start = sc_site_on(&ray, wave->from > 0 ? &from : NULL);
        one_ray one = {world, wave, slot};
        sc_visit_prisms(world, &start, ray.path, SC_AHEAD, try_holder, &one);
    }
}
