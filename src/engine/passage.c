#include "engine/passage.h"

#include "engine/carried.h"
#include "engine/gather.h"
#include "exact/contact.h"
#include "exact/motion.h"

enum { BEFORE = -1, AFTER = 1 };

/* Under flush-to-zero, the neighbour of 0 is the least normal float. */
static float next_float(float value, int way) {
    const uint32_t size = sc_float_bits(value) & INT32_MAX;
    const bool outward = size == 0 || (value > 0) == (way > 0);
    const float magnitude = sc_bits_float(outward ? size + 1 : size - 1);
    const float next = (outward ? way : -way) > 0 ? magnitude : -magnitude;
    return next != value ? next : (float)way * FLT_MIN;
}

/* The ray's point at t, among the prisms that hold its height just before or after that. */
static sc_site site_beside(const sc_ray *ray, const sc_ratio *t, int way) {
    sc_site site = sc_site_on(ray, t);
    if (!ray->has_z) {
        return site;
    }
    const float z = t ? sc_nearest_height(ray->rise, t) : ray->rise.az;
    int side = t ? sc_compare_height(ray->rise, t, z) : 0;
    side = side != 0 ? side : way * sc_sign((double)ray->rise.bz - ray->rise.az);
    site.low_z = side < 0 ? next_float(z, -1) : z;
    site.high_z = side > 0 ? next_float(z, 1) : z;
    return site;
}

bool sc_heads_into_free(const sc_world *world, const sc_ray *ray) {
    const sc_site site = site_beside(ray, NULL, AFTER);
    return sc_is_point(ray->path) ? !sc_in_solid(world, &site)
                                  : !sc_solid_beside(world, &site, ray->path, SC_AHEAD);
}

/* The face itself says where solid lies next to it, even if its outline is open. */
static bool heads_into_own_solid(const sc_world *world, const sc_ray *ray, const sc_segment *face) {
    const sc_line path = ray->path, line = face->line;
    const sc_site site = site_beside(ray, NULL, AFTER);
    const bool at_corner =
        (path.ax == line.ax && path.ay == line.ay) || (path.ax == line.bx && path.ay == line.by);
    const int heading = sc_cross_sign(path, line);
    return face->prism.bottom <= site.low_z && face->prism.top >= site.high_z &&
           (at_corner ? heading == 0 && (sc_dot_sign(path, sc_toward(path, line.ax, line.ay)) > 0 ||
                                         sc_dot_sign(path, sc_toward(path, line.bx, line.by)) > 0)
                      : heading != -sc_inward_turn(world, face, path.ax, path.ay));
}

bool sc_leaves_face(const sc_world *world, const sc_ray *ray, const sc_segment *face) {
    const sc_line start = sc_toward(ray->path, ray->path.ax, ray->path.ay);
    if (ray->radius > 0 || face->radius > 0 || !sc_thin_meet(face->line, start) ||
        (ray->has_z && sc_level(face->prism, ray->rise.az) != SC_WITHIN)) {
        return false;
    }
    sc_ray seen = *ray;
    if (sc_is_mover(ray, face)) { /* The ray must get clear of the rounding of the face's move. */
        const sc_wide_line path = sc_relative_path(ray, face);
        if (ray->span.from != 0 || sc_round_within(face->line, sc_skin(face), path.bx, path.by)) {
            return false;
        }
        seen.path = sc_toward(start, sc_narrow_input(path.bx), sc_narrow_input(path.by));
    }
    return !heads_into_own_solid(world, &seen, face) && sc_heads_into_free(world, &seen);
}

/* A contact's place along its ray. */
typedef struct place {
    const sc_world *world;
    const sc_ray *ray;
    const sc_segment *segment;
    bool exact;
    sc_ratio ratio;
    double t;
    double step; /* this far from t, the ray is clear of a moving face's rounding */
} place;

static place place_of(const sc_world *world, const sc_ray *ray, const sc_segment *segment) {
    place at = {.world = world, .ray = ray, .segment = segment};
    at.exact = !sc_contact_fine_t(ray, segment, &at.t);
    if (at.exact) {
        sc_contact_ratio(ray, segment, &at.ratio);
        at.t = sc_ratio_estimate(&at.ratio);
    } else {
        sc_ratio_of(at.t, &at.ratio);
    }
    const sc_wide_line path = sc_relative_path(ray, segment);
    const double length = sc_larger_axis(path.bx - path.ax, path.by - path.ay);
    at.step = length > 0 ? sc_least_reach(path, segment->line) * 0x1p14 / length : 0;
    return at;
}

static bool is_moving_solid(void *user, const sc_holder *holder) {
    const sc_ray *ray = user;
    return sc_is_mover(ray, &holder->segment);
}

/* Whether solids lie on both sides of the ray, just before or after a place. */
static bool is_in_solid(const place *at, int way) {
    const sc_world *world = at->world;
    sc_ray ray = *at->ray;
    if (!sc_world_has_solids(world)) {
        return false;
    }
    const sc_site site = site_beside(&ray, &at->ratio, way);
    const sc_line ahead = sc_is_point(ray.path) ? (sc_line){0, 0, 1, 0} : ray.path;
    const sc_line heading = way == AFTER ? ahead : sc_reversed(ahead);
    /* A ray with no way to go in plan has its two sides opposite each other. */
    const sc_line other = sc_is_point(ray.path) ? sc_reversed(heading) : heading;
    const int other_side = sc_is_point(ray.path) ? SC_LEFT : SC_RIGHT;
    if (!sc_solids_move(world, &ray)) {
        return sc_solid_beside(world, &site, heading, SC_LEFT) &&
               sc_solid_beside(world, &site, other, other_side);
    }
    /* A mover's contact is only near its true place, so the height steps aside with the point. */
    const double t = at->t + way * at->step;
    sc_ratio aside;
    sc_ratio_of(t, &aside);
    const sc_site there = at->exact ? site : site_beside(&ray, &aside, way);
    sc_segment face;
    return (!sc_visit_prisms(world, &site, heading, SC_LEFT, is_moving_solid, &ray) &&
            !sc_visit_prisms(world, &site, other, other_side, is_moving_solid, &ray)) ||
           sc_carried_holder(world, &ray, t, there.low_z, there.high_z, SC_WITHIN, &face);
}

/* The round segments that hold the ray at a place, and the faces that its disc overlaps there. */
typedef struct overlap {
    const place *at;
    bool before, after;
} overlap;

static bool note_overlap(void *user, const sc_segment *segment) {
    overlap *found = user;
    const place *at = found->at;
    sc_ray ray = *at->ray;
    sc_segment other = *segment;
    other.flags &= ~(uint32_t)SC_ONE_SIDED;
    ray.skip_start = ray.skip_end = ray.skip_leaving = ray.in_flight = false;
    const sc_wide_line path =
        sc_is_mover(&ray, &other) ? sc_relative_path(&ray, &other) : sc_widened(ray.path);
    if (other.number == at->segment->number ||
        !(other.radius > 0 || (ray.radius > 0 && (other.flags & SC_FACE))) ||
        !sc_round_within(other.line, (double)ray.radius + other.radius,
                         path.ax + at->t * (path.bx - path.ax),
                         path.ay + at->t * (path.by - path.ay)) ||
        (ray.has_z && sc_level(other.prism, sc_height_at(ray.rise, at->t)) != SC_WITHIN) ||
        !sc_contact_exists(&ray, &other)) {
        return true;
    }
    const place met = place_of(at->world, &ray, &other);
    const int order = sc_ratio_order(&met.ratio, &at->ratio);
    found->before = order < 0 || met.t == 0;
    found->after |= order <= 0;
    return !found->before;
}

/* Movers are gathered where the frame starts, so with motion all of them are looked at. */
static overlap overlap_at(const place *at) {
    const sc_ray *ray = at->ray;
    const sc_world *world = at->world;
    const segcast_scene *scene = world->scene;
    const sc_spot spot = {.path = ray->path, .t = &at->ratio};
    const sc_box box = sc_point_box(&spot);
    const bool motion = ray->with_motion && (world->flat_count > 0 || scene->moving.moves);
    const sc_region region = {sc_box_around(box, ray->radius + sc_box_magnitude(box) * 0x1p-20F),
                              motion ? SC_IN_STILL : SC_IN_ALL, ray->mask};
    overlap found = {at, false, false};
    bool going = sc_gather(world, &region, note_overlap, &found);
    for (uint32_t number = scene ? scene->still.count : 0; motion && going && number < world->count;
         number++) {
        const sc_segment segment = sc_world_segment(world, number);
        going = note_overlap(&found, &segment);
    }
    return found;
}

/* A round contact is the first touch of its shape, so it can only enter. */
static bool enters_shape(const place *at) {
    const sc_ray *ray = at->ray;
    const sc_segment *segment = at->segment;
    if (at->t == 0 || !(segment->radius > 0 || (segment->flags & SC_FACE))) {
        return false;
    }
    const sc_wide_line path =
        sc_is_mover(ray, segment) ? sc_relative_path(ray, segment) : sc_widened(ray->path);
    return at->exact ||
           sc_round_heads_in(path, segment->line, sc_round_bearing(path, segment->line, at->t));
}

int sc_entering(const sc_world *world, const sc_ray *ray, const sc_segment *segment) {
    const bool cap = segment->flags & (SC_ROOF | SC_FLOOR);
    const bool round = ray->radius > 0 || (segment->radius > 0 && !cap);
    if (segment->radius == 0 && !sc_world_has_solids(world)) {
        return 0;
    }
    const place at = place_of(world, ray, segment);
    if (round) {
        return enters_shape(&at) && !is_in_solid(&at, BEFORE) && !overlap_at(&at).before;
    }
    const bool before = is_in_solid(&at, BEFORE), after = is_in_solid(&at, AFTER);
    if (before == after) {
        return 0;
    }
    const overlap shapes = overlap_at(&at);
    return (int)(after || shapes.after) - (int)(before || shapes.before);
}

bool sc_is_in_solid_at(const sc_world *world, const sc_ray *ray, const sc_segment *segment,
                       bool after) {
    const place at = place_of(world, ray, segment);
    return is_in_solid(&at, after ? AFTER : BEFORE);
}

bool sc_at_one_place(const sc_ray *ray, const sc_segment *first, const sc_segment *second) {
    const place one = place_of(NULL, ray, first), other = place_of(NULL, ray, second);
    if (sc_is_mover(ray, first) || sc_is_mover(ray, second)) {
        return fabs(one.t - other.t) <= sc_mind(one.step, other.step);
    }
    return sc_ratio_order(&one.ratio, &other.ratio) == 0;
}
