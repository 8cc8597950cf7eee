/* Starts a walk: each observer's first wedges go through the edges of its own triangle. */
#include "engine/wedge.h"

#include "exact/expansion.h"

/* A sector is wider than the cone that it covers by this many radians on each side, which is far
 * more than the rounding of the points that bound it. */
#define SECTOR_MARGIN 0x1p-10

/* The directions from `right` counter-clockwise to `left`: at most 180 degrees. Both lines start at
 * the observer. */
typedef struct sector {
    sc_line right, left;
} sector;

void sc_walk_reset(sc_walk *walk, const sc_world *world) {
    const segcast_scene *scene = world->scene;
    walk->world = world;
    walk->mesh = scene->mesh;
    walk->visit = NULL;
    walk->stop = NULL;
    walk->steps = walk->observer_count = walk->waiting = 0;
    walk->max_steps = SIZE_MAX;
    walk->abandoned = 0;
    walk->only_masks = walk->opaque = !(scene->still.hidden || scene->still.one_sided ||
                                        scene->chunks.hidden || scene->chunks.one_sided);
    walk->ranged = false;
}

sc_location sc_locate_agent(const sc_mesh *mesh, float x, float y) {
    sc_location found = sc_mesh_locate(mesh, x, y);
    const sc_mesh_corner *corner = mesh->triangles[found.triangle].corner;
    if (SC_RARELY(sc_maxf(sc_maxf(corner[0].y, corner[1].y), corner[2].y) == y)) {
        for (size_t k = 0; k < 3; k++) {
            if (corner[k].y == y && corner[(k + 1) % 3].y == y) {
                found.triangle = sc_link_triangle(corner[k].left);
            }
        }
    }
    return found;
}

/* Where a direction lies with respect to a sector. */
typedef struct bearing {
    int from_right;     /* the sign of the turn from the sector's right bound to it */
    bool opens, closes; /* a wedge that starts, or ends, in this direction overlaps the sector */
} bearing;

static inline bearing bearing_in(sector span, sc_line direction) {
    const int from_right = sc_cross_sign(span.right, direction),
              to_left = sc_cross_sign(direction, span.left);
    const bool inside = (from_right > 0) & (to_left > 0);
    bearing found = {from_right, inside, inside};
    if (SC_RARELY(from_right * to_left == 0)) {
        found.opens = from_right == 0 && sc_dot_sign(span.right, direction) > 0;
        found.closes = to_left == 0 && sc_dot_sign(span.left, direction) > 0;
    }
    return found;
}

/* The point is as far off as the observer is from the origin, so that rounding hardly turns it. */
static sc_line line_along(const sc_observer *observer, double x, double y) {
    double length = sc_maxd(sc_larger_axis(observer->x, observer->y), 1);
    return (sc_line){observer->x, observer->y, sc_narrow_input(observer->x + x * length),
                     sc_narrow_input(observer->y + y * length)};
}

/* Returns the number of sectors that cover a cone, or 0 for the whole plane. */
static size_t find_sectors(const sc_observer *observer, bool upward, sector *sectors) {
    if (upward) {
        const float x = observer->x, y = observer->y;
        sectors[0] =
            (sector){{x, y, 2 * SEGCAST_MAX_COORDINATE, y}, {x, y, -2 * SEGCAST_MAX_COORDINATE, y}};
        return 1;
    }
    if (!observer->has_cone || observer->cosine < -0.99) {
        return 0;
    }
    double x = observer->facing_x, y = observer->facing_y;
    const double scale = 1 / sqrt(x * x + y * y), sine = observer->sine, cosine = observer->cosine;
    x *= scale, y *= scale;
    double along = cosine - SECTOR_MARGIN * sine, across = sine + SECTOR_MARGIN * cosine;
    sc_line right = line_along(observer, x * along + y * across, y * along - x * across);
    sc_line left = line_along(observer, x * along - y * across, y * along + x * across);
    if (along > SECTOR_MARGIN) {
        sectors[0] = (sector){right, left};
        return 1;
    }
    sc_line ahead = line_along(observer, x, y);
    sectors[0] = (sector){right, ahead};
    sectors[1] = (sector){ahead, left};
    return 2;
}

/* Pushes the wedges through the edges of the newest observer's triangle, cut to a sector if there
 * is one. */
static void push_wedges(sc_walk *walk, const sector *span, uint32_t flags) {
    const size_t slot = walk->observer_count - 1;
    const sc_eye eye = walk->eyes[slot];
    const sc_mesh_corner *corners = walk->mesh->triangles[walk->start[slot]].corner;
    bearing bearings[3];
    for (size_t k = 0; k < 3; k++) {
        bearings[k] = span ? bearing_in(*span, (sc_line){eye.x, eye.y, corners[k].x, corners[k].y})
                           : (bearing){0, true, true};
    }
    const sector bounds = span ? *span : (sector){{0, 0, 0, 0}, {0, 0, 0, 0}};
    size_t at = walk->waiting;
    for (size_t k = 0; k < 3; k++) {
        const size_t next = k == 2 ? 0 : k + 1;
        const bearing right = bearings[k], left = bearings[next];
        const float rights[2][2] = {{bounds.right.bx, bounds.right.by},
                                    {corners[k].x, corners[k].y}};
        const float lefts[2][2] = {{bounds.left.bx, bounds.left.by},
                                   {corners[next].x, corners[next].y}};
        walk->stack[0][at].real = rights[right.opens][0];
        walk->stack[1][at].real = rights[right.opens][1];
        walk->stack[2][at].real = lefts[left.closes][0];
        walk->stack[3][at].real = lefts[left.closes][1];
        walk->stack[4][at].bits = corners[k].left | flags;
        walk->stack[5][at].bits = (uint32_t)slot;
        const bool holds_sector = (right.from_right < 0) & (left.from_right > 0);
        at += (size_t)(right.opens | left.closes | holds_sector);
    }
    walk->waiting = at;
}

static bool may_hold_id(const sc_set *set, uint32_t id) {
    return set->count > 0 && id >= set->low_id && id <= set->high_id;
}

bool sc_walk_add(sc_walk *walk, const sc_observer *observer, bool upward) {
    _Static_assert(6 * SC_WALK_OBSERVERS <= SC_WALK_ROOM, "the first wedges must fit");
    const float x = observer->x, y = observer->y;
    const sc_location place = sc_locate_agent(walk->mesh, x, y);
    if (place.on_wall) {
        return false;
    }
    const float reach2 = sc_reach2(observer->range);
    const bool ranged = reach2 < INFINITY;
    const sc_triangle *own = &walk->mesh->triangles[place.triangle];
    const uint32_t flags = (own->flags & SC_LINK_CLUTTERED) | (ranged ? SC_LINK_FAR : 0);
    const segcast_scene *scene = walk->world->scene;
    const size_t slot = walk->observer_count++;
    walk->start[slot] = place.triangle;
    walk->ignore[slot] = observer->id;
    walk->eyes[slot] = (sc_eye){x, y, reach2, observer->mask};
    walk->only_masks &=
        !may_hold_id(&scene->still, observer->id) && !may_hold_id(&scene->chunks, observer->id);
    walk->opaque &= walk->only_masks && observer->mask == SEGCAST_ALL_LAYERS;
    walk->ranged |= ranged;
    sector sectors[2];
    const size_t sector_count = find_sectors(observer, upward, sectors);
    for (size_t i = 0; i < sc_maxz(sector_count, 1); i++) {
        push_wedges(walk, sector_count > 0 ? &sectors[i] : NULL, flags);
    }
    return true;
}
