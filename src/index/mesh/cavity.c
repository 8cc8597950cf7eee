/* Replacing the triangles along a new wall, or round a vertex that goes. The hole is filled by
 * clipping ears, in linear time, and flips make it Delaunay afterwards. */
#include "index/mesh/steps.h"

/* The hole's boundary is a ring of these, counter-clockwise. */
typedef struct side {
    sc_half_edge edge; /* its link leads out of the hole */
    uint32_t previous, next;
    uint32_t old_entry;
    /* An edge can jut into the hole, which is then on both its sides. This is the other, until one
     * of the two has its triangle. */
    uint32_t twin;
} side;

static side *reserve_ring(sc_mesher *mesher, size_t count) {
    bool room = sc_array_reserve(mesher, SC_RING, count, sizeof(side)) &&
                sc_array_reserve(mesher, SC_SUSPECT_EDGES, 3 * count, sizeof(uint32_t)) &&
                sc_reserve_log(mesher, 2 * count);
    return room ? mesher->arrays[SC_RING].items : NULL;
}

/* Reads the sides at their old entries, and frees the triangles that have them. */
static void open_ring(sc_mesher *mesher, side *ring, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t entry = ring[i].old_entry;
        ring[i] = (side){sc_read_half_edge(mesher, entry), (i ? i : count) - 1,
                         i + 1 < count ? i + 1 : 0, entry, SEGCAST_NONE};
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!sc_is_free(mesher, ring[i].old_entry / 4)) {
            sc_free_triangle(mesher, ring[i].old_entry / 4);
        }
    }
}

/* Each side leaves its place in the ring in its freed triangle, where its twin finds it. */
static void find_twins(sc_mesher *mesher, side *ring, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sc_set_link(mesher, ring[i].old_entry, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t link = ring[i].edge.link;
        if (link != SC_LINK_OUTSIDE && sc_is_free(mesher, (link & SC_LINK_ENTRY) / 4)) {
            ring[i].twin = sc_link_across(mesher, link & SC_LINK_ENTRY);
        }
    }
}

static void suspect(sc_mesher *mesher, uint32_t edge) {
    sc_array *suspects = &mesher->arrays[SC_SUSPECT_EDGES];
    ((uint32_t *)suspects->items)[suspects->count++] = edge;
}

static void attach(sc_mesher *mesher, side *ring, uint32_t index, uint32_t edge) {
    const side *inner = &ring[index];
    if (inner->twin == SEGCAST_NONE) {
        sc_link_back(mesher, inner->edge.link, edge);
        suspect(mesher, edge);
    } else {
        ring[inner->twin].edge.link = sc_link_to(edge, inner->edge.walls);
        ring[inner->twin].twin = SEGCAST_NONE;
    }
}

static bool is_convex(const side *ring, uint32_t tip) {
    return sc_orientation(ring[ring[tip].previous].edge.from, ring[tip].edge.from,
                          ring[ring[tip].next].edge.from) > 0;
}

/* Cuts off the start of side `tip`. The side before it becomes the new diagonal. */
static void clip_ear(sc_mesher *mesher, side *ring, uint32_t tip) {
    uint32_t before = ring[tip].previous, after = ring[tip].next, number = sc_take_triangle(mesher);
    sc_write_triangle(mesher, number, ring[before].edge, ring[tip].edge,
                      (sc_half_edge){ring[after].edge.from, SC_LINK_OUTSIDE, SEGCAST_NONE});
    attach(mesher, ring, before, 4 * number + 2);
    attach(mesher, ring, tip, 4 * number);
    ring[before].edge = (sc_half_edge){ring[before].edge.from, 4 * number + 1, SEGCAST_NONE};
    ring[before].twin = SEGCAST_NONE;
    ring[before].next = after;
    ring[after].previous = before;
    mesher->tally.cursor = number;
}

static double diagonal_of(const side *ring, uint32_t tip) {
    const sc_point from = ring[ring[tip].previous].edge.from, to = ring[ring[tip].next].edge.from;
    const double x = (double)to.x - from.x, y = (double)to.y - from.y;
    return x * x + y * y;
}

/* Graham's scan, which triangulates any polygon whose vertices all see one edge (Toussaint and
 * Avis, 1982): here the one from `last` back to `first`. Of two ears side by side, the one with the
 * shorter diagonal goes first. A fan between two rows would take a quadratic number of flips. */
static void fill_chain(sc_mesher *mesher, side *ring, uint32_t first, uint32_t last) {
    for (uint32_t tip = ring[first].next; tip != last;) {
        const uint32_t next = ring[tip].next;
        const bool clips = is_convex(ring, tip) &&
                           (next == last || diagonal_of(ring, tip) <= diagonal_of(ring, next) ||
                            !is_convex(ring, next));
        if (clips) {
            clip_ear(mesher, ring, tip);
        }
        tip = next;
        for (size_t back = 0; clips && back < 2 && ring[tip].previous != first; back++) {
            tip = ring[tip].previous;
        }
    }
}

/* Joins the last two sides. */
static void close_ring(sc_mesher *mesher, const side *ring, uint32_t one, uint32_t walls) {
    uint32_t edge = ring[one].edge.link & SC_LINK_ENTRY;
    sc_join_edges(mesher, edge, ring[ring[one].next].edge.link & SC_LINK_ENTRY, walls);
}

static void fill_beside_wall(sc_mesher *mesher, side *ring, uint32_t one_end, uint32_t other_end,
                             uint32_t walls) {
    fill_chain(mesher, ring, one_end, other_end);
    fill_chain(mesher, ring, other_end, one_end);
    close_ring(mesher, ring, one_end, walls);
}

bool sc_carve_wall(sc_mesher *mesher, const uint32_t *path, size_t count, uint32_t segment) {
    uint32_t sides = (uint32_t)count + 2, right = 0, left = sides;
    side *ring = reserve_ring(mesher, sides);
    if (!ring) {
        return false;
    }
    ring[right++].old_entry = sc_previous_entry(path[0]);
    ring[--left].old_entry = sc_next_entry(path[0]);
    for (size_t i = 1; i < count; i++) {
        bool last = i + 1 == count;
        bool goes_right =
            !last && (sc_corner_at(mesher, path[i])->right & SC_LINK_ENTRY) == path[i + 1];
        if (!goes_right) {
            ring[right++].old_entry = sc_next_entry(path[i]);
        }
        if (goes_right || last) {
            ring[--left].old_entry = sc_previous_entry(path[i]);
        }
    }
    open_ring(mesher, ring, sides);
    find_twins(mesher, ring, sides);
    fill_beside_wall(mesher, ring, 0, right, segment);
    return true;
}

/* An ear is empty if it leaves the centre, which sees the whole ring, in the rest. */
static void fill_star(sc_mesher *mesher, side *ring, uint32_t count, sc_point centre) {
    uint32_t tip = 0;
    while (count > 3) {
        if (is_convex(ring, tip) && sc_orientation(ring[ring[tip].previous].edge.from,
                                                   ring[ring[tip].next].edge.from, centre) >= 0) {
            clip_ear(mesher, ring, tip);
            count--;
            tip = ring[tip].previous;
        } else {
            tip = ring[tip].next;
        }
    }
    uint32_t before = ring[tip].previous, after = ring[tip].next;
    clip_ear(mesher, ring, tip);
    uint32_t edge = ring[before].edge.link;
    sc_set_link(mesher, edge, ring[after].edge.link);
    mesher->mesh.triangles[edge / 4].walls[edge & 3] = ring[after].edge.walls;
    attach(mesher, ring, after, edge);
}

bool sc_remove_vertex(sc_mesher *mesher, uint32_t corner) {
    uint32_t count = 1;
    for (uint32_t at = sc_rotate(mesher, corner); at != corner; at = sc_rotate(mesher, at)) {
        count++;
    }
    side *ring = reserve_ring(mesher, count);
    if (!ring) {
        return false;
    }
    uint32_t ends[2] = {0, 0}, walls[2] = {SEGCAST_NONE, SEGCAST_NONE};
    for (uint32_t i = 0; i < count; i++, corner = sc_rotate(mesher, corner)) {
        ring[i].old_entry = corner;
        if (sc_corner_at(mesher, corner)->left & SC_LINK_WALL) {
            size_t which = walls[0] != SEGCAST_NONE;
            ends[which] = i;
            walls[which] = sc_walls_along(mesher, sc_previous_entry(corner));
        }
    }
    sc_point centre = sc_vertex_at(mesher, corner);
    open_ring(mesher, ring, count);
    if (walls[0] == SEGCAST_NONE) {
        fill_star(mesher, ring, count, centre);
    } else {
        fill_beside_wall(mesher, ring, ends[0], ends[1], walls[0]);
    }
    return sc_drop_walls(mesher, walls[1]) && sc_flip_suspects(mesher);
}
