/* Starts a walk: each observer's first wedges go through the edges of the triangles that hold it.
 */
#include "engine/wedge.h"

#include "engine/solid.h"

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
    walk->graze = NULL;
    walk->steps = walk->observer_count = walk->going = walk->ending = 0;
    walk->max_steps = SIZE_MAX;
    walk->abandoned = walk->cluttered = walk->on_wall = walk->level = 0;
    walk->only_masks = walk->opaque = !(scene->still.switched || scene->still.one_sided ||
                                        scene->chunks.switched || scene->chunks.one_sided);
    walk->ranged = walk->heights = false;
}

/* The bits of the edges that a point of a triangle is on. Edge k goes from corner k to the next. */
static uint32_t edges_through(const sc_triangle *triangle, float x, float y) {
    uint32_t edges = 0;
    for (size_t k = 0; k < 3; k++) {
        const sc_mesh_corner *from = &triangle->corner[k], *to = &triangle->corner[(k + 1) % 3];
        edges |= (uint32_t)(sc_side((sc_line){from->x, from->y, to->x, to->y}, x, y) == 0) << k;
    }
    return edges;
}

size_t sc_triangles_at(const sc_mesh *mesh, uint32_t triangle, float x, float y, uint32_t *fan) {
    size_t count = 1;
    fan[0] = triangle;
    for (size_t next = 0; next < count; next++) {
        const sc_triangle *own = &mesh->triangles[fan[next]];
        for (uint32_t edges = edges_through(own, x, y); edges != 0; edges &= edges - 1) {
            const uint32_t beyond = sc_link_triangle(own->corner[sc_lowest_bit(edges)].left);
            bool known = false;
            for (size_t i = 0; i < count; i++) {
                known |= fan[i] == beyond;
            }
            if (known) {
                continue;
            }
            if (count == SC_FAN) {
                return 0;
            }
            fan[count++] = beyond;
        }
    }
    return count;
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

/* The same for the half plane above the direction's start. */
static inline bearing bearing_upward(sc_line direction) {
    const bool above = direction.by > direction.ay, level = direction.by == direction.ay;
    return (bearing){above - (direction.by < direction.ay),
                     above | (level & (direction.bx > direction.ax)),
                     above | (level & (direction.bx < direction.ax))};
}

/* The point is as far off as the observer is from the origin, so that rounding hardly turns it. */
static sc_line line_along(const sc_observer *observer, double x, double y) {
    double length = sc_maxd(sc_larger_axis(observer->x, observer->y), 1);
    return (sc_line){observer->x, observer->y, sc_narrow_input(observer->x + x * length),
                     sc_narrow_input(observer->y + y * length)};
}

/* Returns the number of sectors that cover a cone. */
static size_t find_sectors(const sc_observer *observer, sector *sectors) {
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

/* Pushes the newest observer's wedges through some edges of a triangle that holds it, cut to a
 * sector if there is one. */
SC_INLINE void push_wedges(sc_walk *walk, uint32_t triangle, uint32_t edges, const sector *span,
                           bool upward, uint32_t flags) {
    const size_t slot = walk->observer_count - 1;
    const sc_eye eye = walk->eyes[slot];
    const sc_mesh_corner *corners = walk->mesh->triangles[triangle].corner;
    bearing bearings[3];
    bool is_far[3];
    SC_UNROLL
    for (size_t k = 0; k < 3; k++) {
        const float x = corners[k].x - eye.x, y = corners[k].y - eye.y;
        const sc_line direction = {eye.x, eye.y, corners[k].x, corners[k].y};
        bearings[k] = upward ? bearing_upward(direction)
                      : span ? bearing_in(*span, direction)
                             : (bearing){0, true, true};
        is_far[k] = x * x + y * y > eye.reach2;
        walk->level |= (uint64_t)(corners[k].y == eye.y) << slot;
    }
    const sector bounds = span ? *span : (sector){{0, 0, 0, 0}, {0, 0, 0, 0}};
    size_t going = walk->going, ending = walk->ending;
    SC_UNROLL
    for (uint32_t k = 0; k < 3; k++) {
        const uint32_t next = (k + 1) % 3, link = corners[k].left;
        const bearing right = bearings[k], left = bearings[next];
        const float rights[2][2] = {{bounds.right.bx, bounds.right.by},
                                    {corners[k].x, corners[k].y}};
        const float lefts[2][2] = {{bounds.left.bx, bounds.left.by},
                                   {corners[next].x, corners[next].y}};
        const bool ends = ((link & SC_LINK_WALL) != 0) | (is_far[k] & is_far[next]);
        const uint32_t links[2] = {link, (link & SC_LINK_WALL) | (4 * triangle + (k + 2) % 3)};
        const size_t places[2] = {going, SC_FIRST_ENDING + ending}, at = places[ends];
        walk->stacks[0][at].real = rights[right.opens][0];
        walk->stacks[1][at].real = rights[right.opens][1];
        walk->stacks[2][at].real = lefts[left.closes][0];
        walk->stacks[3][at].real = lefts[left.closes][1];
        walk->stacks[4][at].bits =
            links[ends] | flags | is_far[k] * SC_LINK_RIGHT_FAR | is_far[next] * SC_LINK_LEFT_FAR;
        walk->stacks[5][at].bits = (uint32_t)slot;
        const bool holds_sector = (right.from_right < 0) & (left.from_right > 0);
        const size_t kept = (size_t)(right.opens | left.closes | holds_sector) & edges >> k;
        going += kept & !ends;
        ending += kept & ends;
    }
    walk->going = going;
    walk->ending = ending;
}

/* A line can pass through a roof and no wall, if it starts above, in or below a solid. */
static SC_NOINLINE bool may_pass_roof(const sc_world *world, const sc_observer *observer) {
    const sc_site site =
        sc_site_at(observer->x, observer->y, observer->mask, observer->id, SEGCAST_NONE);
    return observer->low_z < observer->high_z && sc_world_has_solids(world) &&
           sc_in_solid(world, &site);
}

/* Gives an observer the next slot. Returns the flags of its first wedges. */
SC_INLINE uint32_t seat(sc_walk *walk, const sc_observer *observer, uint32_t triangle,
                        bool cluttered) {
    const segcast_scene *scene = walk->world->scene;
    const size_t slot = walk->observer_count++;
    const float reach2 = sc_reach2(observer->range);
    walk->start[slot] = triangle;
    walk->ignore[slot] = observer->id;
    walk->eyes[slot] = (sc_eye){observer->x, observer->y, reach2, observer->mask};
    walk->low_z[slot] = observer->low_z;
    walk->high_z[slot] = observer->high_z;
    if (observer->has_z && (scene->still.heights || scene->chunks.heights)) {
        walk->heights = true;
        cluttered = cluttered || may_pass_roof(walk->world, observer);
    }
    walk->only_masks &= !sc_set_may_have_id(&scene->still, observer->id) &&
                        !sc_set_may_have_id(&scene->chunks, observer->id);
    walk->opaque &= walk->only_masks && !walk->heights && observer->mask == SEGCAST_ALL_LAYERS;
    walk->ranged |= reach2 < INFINITY;
    walk->cluttered |= (uint64_t)cluttered << slot;
    return cluttered ? SC_LINK_CLUTTERED : 0;
}

/* Pushes the newest observer's wedges through some edges of a triangle that holds it. */
static void start_wedges(sc_walk *walk, const sc_observer *observer, uint32_t triangle,
                         uint32_t edges, bool upward, uint32_t flags) {
    if (upward) {
        const float x = observer->x, y = observer->y, far = 2 * SEGCAST_MAX_COORDINATE;
        push_wedges(walk, triangle, edges, &(sector){{x, y, far, y}, {x, y, -far, y}}, true, flags);
    } else if (!observer->has_cone || observer->cosine < -0.99) {
        push_wedges(walk, triangle, edges, NULL, false, flags);
    } else {
        sector sectors[2];
        for (size_t i = 0, count = find_sectors(observer, sectors); i < count; i++) {
            push_wedges(walk, triangle, edges, &sectors[i], false, flags);
        }
    }
}

static SC_NOINLINE bool add_on_wall(sc_walk *walk, const sc_observer *observer, uint32_t triangle,
                                    bool upward) {
    _Static_assert(6 * SC_WALK_OBSERVERS + 2 * SC_FAN + 4 <= SC_WALK_ENDS, "first wedges must fit");
    uint32_t fan[SC_FAN];
    const size_t count = sc_triangles_at(walk->mesh, triangle, observer->x, observer->y, fan);
    const size_t most =
        walk->ending + 2 * count + 4 + 6 * (SC_WALK_OBSERVERS - walk->observer_count);
    if (count == 0 || most > SC_WALK_ENDS || walk->going + most > SC_WALK_ROOM) {
        return false;
    }
    walk->on_wall |= (uint64_t)1 << walk->observer_count;
    const uint32_t flags = seat(walk, observer, triangle, true);
    for (size_t i = 0; i < count; i++) {
        const sc_triangle *own = &walk->mesh->triangles[fan[i]];
        const uint32_t edges = edges_through(own, observer->x, observer->y);
        start_wedges(walk, observer, fan[i], ~edges, upward, flags);
    }
    return true;
}

bool sc_walk_add_at(sc_walk *walk, const sc_observer *observer, sc_location place, bool upward) {
    if (SC_RARELY(place.on_wall)) {
        return add_on_wall(walk, observer, place.triangle, upward);
    }
    const bool cluttered = walk->mesh->triangles[place.triangle].flags & SC_LINK_CLUTTERED;
    start_wedges(walk, observer, place.triangle, 7, upward,
                 seat(walk, observer, place.triangle, cluttered));
    return true;
}
