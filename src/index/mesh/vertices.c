/* Inserting the ends of new segments, and removing the vertices that are not needed. */
#include "index/mesh/steps.h"

size_t sc_count_new_vertices(const sc_mesher *mesher) {
    size_t count = 0;
    for (size_t i = 0; i < mesher->arrays[SC_NEW_ENDS].count; i++) {
        count += !sc_end_repeats(mesher->arrays[SC_NEW_ENDS].items, i);
    }
    return count;
}

/* Makes a triangle from the point to each side. spokes[i] are the walls on the way to side i. */
SC_INLINE void write_fan(sc_mesher *mesher, sc_point point, uint32_t count, const uint32_t *numbers,
                         const sc_half_edge *sides, const uint32_t *spokes) {
    sc_array *suspects = &mesher->arrays[SC_SUSPECT_EDGES];
    SC_UNROLL
    for (uint32_t i = 0; i < count; i++) {
        uint32_t before = (i + count - 1) % count, after = (i + 1) % count;
        sc_half_edge out = {point, sc_link_to(4 * numbers[before] + 1, spokes[i]), spokes[i]};
        sc_half_edge back = {sides[after].from, sc_link_to(4 * numbers[after] + 2, spokes[after]),
                             spokes[after]};
        sc_write_triangle(mesher, numbers[i], out, sides[i], back);
        sc_link_back(mesher, sides[i].link, 4 * numbers[i]);
        ((uint32_t *)suspects->items)[i] = 4 * numbers[i];
    }
    suspects->count = count;
}

static void split_triangle(sc_mesher *mesher, uint32_t number, sc_point point) {
    const sc_half_edge sides[3] = {sc_read_half_edge(mesher, 4 * number),
                                   sc_read_half_edge(mesher, 4 * number + 1),
                                   sc_read_half_edge(mesher, 4 * number + 2)};
    const uint32_t spokes[3] = {SEGCAST_NONE, SEGCAST_NONE, SEGCAST_NONE};
    uint32_t numbers[3] = {number};
    numbers[1] = sc_take_triangle(mesher);
    numbers[2] = sc_take_triangle(mesher);
    write_fan(mesher, point, 3, numbers, sides, spokes);
}

static bool split_edge(sc_mesher *mesher, uint32_t edge, sc_point point) {
    uint32_t other = sc_link_across(mesher, edge) & SC_LINK_ENTRY;
    const sc_half_edge sides[4] = {sc_read_half_edge(mesher, sc_next_entry(edge)),
                                   sc_read_half_edge(mesher, sc_previous_entry(edge)),
                                   sc_read_half_edge(mesher, sc_next_entry(other)),
                                   sc_read_half_edge(mesher, sc_previous_entry(other))};
    uint32_t spokes[4] = {sc_walls_along(mesher, edge), SEGCAST_NONE, SEGCAST_NONE, SEGCAST_NONE};
    if (!sc_copy_walls(mesher, spokes[0], &spokes[2])) {
        return false;
    }
    uint32_t numbers[4] = {edge / 4, 0, other / 4};
    numbers[1] = sc_take_triangle(mesher);
    numbers[3] = sc_take_triangle(mesher);
    write_fan(mesher, point, 4, numbers, sides, spokes);
    return true;
}

/* If the triangles must grow, they do by enough for `to_come` vertices. */
static bool insert_vertex(sc_mesher *mesher, sc_point point, size_t to_come) {
    sc_mesh_spot spot = sc_seek(mesher, point);
    if (sc_spot_is_vertex(spot)) {
        return true;
    }
    uint32_t live = mesher->tally.live_triangles;
    if (mesher->triangle_capacity - live < 2 &&
        !sc_resize_triangles(mesher, (uint64_t)live + sc_maxz(live / 8, 2 * to_come))) {
        return false;
    }
    if (!sc_reserve_log(mesher, 8) ||
        !sc_array_reserve(mesher, SC_SUSPECT_EDGES, 4, sizeof(uint32_t))) {
        return false;
    }
    if (!spot.on_edges) {
        split_triangle(mesher, spot.triangle, point);
    } else if (!split_edge(mesher, 4 * spot.triangle + sc_lowest_bit(spot.on_edges), point)) {
        return false;
    }
    mesher->hints.outside += mesher->logging && !sc_hints_cover(&mesher->hints, point);
    return sc_flip_suspects(mesher);
}

bool sc_insert_vertices(sc_mesher *mesher) {
    size_t count;
    if (!sc_order_in_rounds(mesher, SC_NEW_ENDS, &count)) {
        return false;
    }
    const sc_end *order = mesher->arrays[SC_SORT_ROOM].items;
    for (size_t i = 0; i < count; i++) {
        if (!insert_vertex(mesher, order[i].at, count - i)) {
            return false;
        }
    }
    return true;
}

/* Walls that cross at a vertex need it too, though the segment that brought it has gone. */
static bool walls_need(const sc_mesher *mesher, uint32_t corner, sc_point vertex) {
    uint32_t at = corner, wall_edges = 0;
    do {
        uint32_t walls = sc_walls_along(mesher, sc_previous_entry(at));
        wall_edges += walls != SEGCAST_NONE;
        for (uint32_t segment; sc_next_wall(&mesher->mesh, &walls, &segment);) {
            if (sc_ends_at(sc_line_of(mesher, segment), vertex)) {
                return true;
            }
        }
        at = sc_rotate(mesher, at);
    } while (at != corner && wall_edges <= 2);
    return wall_edges > 2;
}

/* In sorted order, what is left of a row of vertices would gather all its edges on one. */
bool sc_prune_vertices(sc_mesher *mesher) {
    size_t count;
    if (!sc_order_in_rounds(mesher, SC_OLD_ENDS, &count)) {
        return false;
    }
    const sc_end *order = mesher->arrays[SC_SORT_ROOM].items;
    while (count-- > 0) {
        sc_point vertex = order[count].at;
        const sc_pin *pin = sc_find_pin(mesher, vertex);
        if (pin && pin->count > 0) {
            continue;
        }
        sc_mesh_spot spot = sc_seek(mesher, vertex);
        if (sc_spot_is_vertex(spot) && !walls_need(mesher, sc_spot_corner(spot), vertex) &&
            !sc_remove_vertex(mesher, sc_spot_corner(spot))) {
            return false;
        }
    }
    return true;
}
