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
    walk->opaque = !(scene->still.hidden || scene->still.one_sided || scene->chunks.hidden ||
                     scene->chunks.one_sided);
    walk->ranged = false;
}

/* Whether a direction is strictly inside a sector, or along the given bound of it. */
static bool holds(sector span, sc_line bound, sc_line direction) {
    if (sc_cross_sign(bound, direction) == 0) {
        return sc_dot_sign(bound, direction) > 0;
    }
    return sc_cross_sign(span.right, direction) > 0 && sc_cross_sign(direction, span.left) > 0;
}

/* Returns false if they share no more than a direction. */
static bool intersect(sector *wedge, sector other) {
    bool cuts_right = holds(*wedge, wedge->right, other.right);
    if (!cuts_right && !holds(other, other.right, wedge->right)) {
        return false;
    }
    bool cuts_left = holds(*wedge, wedge->left, other.left);
    *wedge =
        (sector){cuts_right ? other.right : wedge->right, cuts_left ? other.left : wedge->left};
    return true;
}

/* The point is as far off as the observer is from the origin, so that rounding hardly turns it. */
static sc_line line_along(const sc_observer *observer, double x, double y) {
    double length = sc_maxd(sc_larger_axis(observer->x, observer->y), 1);
    return (sc_line){observer->x, observer->y, sc_narrow_input(observer->x + x * length),
                     sc_narrow_input(observer->y + y * length)};
}

/* Returns the number of sectors that cover a cone, or 0 for the whole plane. */
static size_t find_sectors(const sc_observer *observer, bool upward, sector *sectors) {
    double x = 0, y = 1, sine = 1, cosine = 0;
    if (!upward) {
        if (!observer->has_cone || observer->cosine < -0.99) {
            return 0;
        }
        x = observer->facing_x, y = observer->facing_y;
        double length = sqrt(x * x + y * y);
        x /= length, y /= length;
        sine = observer->sine, cosine = observer->cosine;
    }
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

static void push(sc_walk *walk, sector wedge, uint32_t link) {
    const uint32_t words[SC_WEDGE_COLUMNS] = {sc_float_bits(wedge.right.bx),
                                              sc_float_bits(wedge.right.by),
                                              sc_float_bits(wedge.left.bx),
                                              sc_float_bits(wedge.left.by),
                                              link,
                                              (uint32_t)walk->observer_count};
    for (size_t column = 0; column < SC_WEDGE_COLUMNS; column++) {
        memcpy(&walk->stack[column][walk->waiting], &words[column], sizeof(uint32_t));
    }
    walk->waiting++;
}

static bool may_hold_id(const sc_set *set, uint32_t id) {
    return set->count > 0 && id >= set->low_id && id <= set->high_id;
}

bool sc_walk_add(sc_walk *walk, const sc_observer *observer, bool upward) {
    _Static_assert(6 * SC_WALK_OBSERVERS <= SC_WALK_ROOM, "the first wedges must fit");
    const float x = observer->x, y = observer->y;
    const sc_location place = sc_mesh_locate(walk->mesh, x, y);
    if (place.on_wall) {
        return false;
    }
    const float reach2 = sc_reach2(observer->range);
    const bool ranged = reach2 < INFINITY;
    const sc_triangle *own = &walk->mesh->triangles[place.triangle];
    const uint32_t flags = (own->flags & SC_LINK_CLUTTERED) | (ranged ? SC_LINK_FAR : 0);
    sector sectors[2];
    const size_t sector_count = find_sectors(observer, upward, sectors);
    for (size_t k = 0; k < 3; k++) {
        const sc_mesh_corner *right = &own->corner[k], *left = &own->corner[(k + 1) % 3];
        const sector whole = {{x, y, right->x, right->y}, {x, y, left->x, left->y}};
        if (sector_count == 0) {
            push(walk, whole, right->left | flags);
        }
        for (size_t i = 0; i < sector_count; i++) {
            sector part = whole;
            if (intersect(&part, sectors[i])) {
                push(walk, part, right->left | flags);
            }
        }
    }
    const segcast_scene *scene = walk->world->scene;
    const size_t slot = walk->observer_count++;
    walk->start[slot] = place.triangle;
    walk->ignore[slot] = observer->id;
    walk->eyes[slot] = (sc_eye){x, y, reach2, observer->mask};
    walk->opaque &= observer->mask == SEGCAST_ALL_LAYERS &&
                    !may_hold_id(&scene->still, observer->id) &&
                    !may_hold_id(&scene->chunks, observer->id);
    walk->ranged |= ranged;
    return true;
}
