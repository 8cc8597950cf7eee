/* The mesh's arrays: growing them, their free lists, and compacting them. */
#include "index/mesh/store.h"

bool sc_resize_triangles(sc_mesher *mesher, uint64_t capacity) {
    sc_mesh *mesh = &mesher->mesh;
    if (capacity > SC_LINK_ENTRY / 4) {
        return false;
    }
    sc_triangle *triangles =
        sc_move_block(mesher, mesh->triangles, mesh->triangle_count * sizeof *triangles,
                      capacity * sizeof *triangles);
    if (triangles) {
        mesh->triangles = triangles;
        mesher->triangle_capacity = (uint32_t)capacity;
    }
    return triangles;
}

static bool grow_nodes(sc_mesher *mesher) {
    uint64_t capacity =
        (uint64_t)mesher->node_capacity + mesher->node_capacity / 2 + SC_SPARE_ITEMS;
    if (capacity > SC_TRIANGLE_MARKS) {
        return false;
    }
    sc_wall_list *nodes =
        sc_move_block(mesher, mesher->mesh.wall_lists, mesher->node_count * sizeof *nodes,
                      capacity * sizeof *nodes);
    if (nodes) {
        mesher->mesh.wall_lists = nodes;
        mesher->node_capacity = (uint32_t)capacity;
    }
    return nodes;
}

bool sc_take_node(sc_mesher *mesher, uint32_t segment, uint32_t rest, uint32_t *node) {
    bool fresh = mesher->free_node == SEGCAST_NONE;
    if (fresh && mesher->node_count == mesher->node_capacity && !grow_nodes(mesher)) {
        return false;
    }
    *node = fresh ? mesher->node_count : mesher->free_node;
    if (mesher->logging && !sc_push_word(mesher, SC_TAKEN_NODES, *node)) {
        return false;
    }
    if (fresh) {
        mesher->node_count++;
    } else {
        mesher->free_node = mesher->mesh.wall_lists[*node].rest;
    }
    mesher->mesh.wall_lists[*node] = (sc_wall_list){segment, rest};
    mesher->live_nodes++;
    return true;
}

void sc_free_node(sc_mesher *mesher, uint32_t node) {
    mesher->mesh.wall_lists[node].rest = mesher->free_node;
    mesher->free_node = node;
    mesher->live_nodes--;
}

static bool is_list(uint32_t walls) {
    return walls != SEGCAST_NONE && walls & SC_WALL_LIST;
}

bool sc_prepend_wall(sc_mesher *mesher, uint32_t segment, uint32_t *walls) {
    uint32_t node;
    if (*walls == SEGCAST_NONE) {
        *walls = segment;
        return true;
    }
    if (!sc_take_node(mesher, segment, *walls, &node)) {
        return false;
    }
    *walls = SC_WALL_LIST | node;
    return true;
}

bool sc_copy_walls(sc_mesher *mesher, uint32_t walls, uint32_t *copy) {
    *copy = SEGCAST_NONE;
    for (uint32_t segment; sc_next_wall(&mesher->mesh, &walls, &segment);) {
        if (!sc_prepend_wall(mesher, segment, copy)) {
            return false;
        }
    }
    return true;
}

bool sc_drop_walls(sc_mesher *mesher, uint32_t walls) {
    for (; is_list(walls); walls = mesher->mesh.wall_lists[walls & ~SC_WALL_LIST].rest) {
        if (!sc_push_word(mesher, SC_DROPPED_NODES, walls & ~SC_WALL_LIST)) {
            return false;
        }
    }
    return true;
}

/* Once a triangle has been copied, walls[0] of the old one holds its new number. */
static uint32_t renumbered(const sc_triangle *old, uint32_t link) {
    if (link == SC_LINK_OUTSIDE) {
        return link;
    }
    return (link & (~SC_LINK_ENTRY | 3)) | 4 * old[(link & SC_LINK_ENTRY) / 4].walls[0];
}

static void compact_triangles(sc_mesher *mesher) {
    sc_mesh *mesh = &mesher->mesh;
    uint32_t live = mesher->tally.live_triangles, capacity = live + live / 16, count = 0;
    sc_triangle *old = mesh->triangles;
    sc_triangle *triangles = sc_allocate(&mesher->memory, (uint64_t)capacity * sizeof *triangles);
    if (!triangles) {
        return;
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (old[i].flags & SC_TRIANGLE_FREE) {
            old[i].walls[0] = 0;
        } else {
            triangles[count] = old[i];
            old[i].walls[0] = count++;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 3; k++) {
            sc_mesh_corner *corner = &triangles[i].corner[k];
            corner->right = renumbered(old, corner->right);
            corner->left = renumbered(old, corner->left);
        }
    }
    sc_hints *hints = &mesher->hints;
    for (size_t i = 0; i < (size_t)hints->columns * hints->rows; i++) {
        hints->cells[i] = old[hints->cells[i]].walls[0];
    }
    mesher->tally.cursor = old[mesher->tally.cursor].walls[0];
    mesher->tally.free_triangle = SEGCAST_NONE;
    mesher->triangle_capacity = capacity;
    mesh->triangles = triangles;
    mesh->triangle_count = count;
    sc_release(&mesher->memory, old);
}

/* These two copy a list to the end of `nodes`, and return its new head. */
static uint32_t move_walls(sc_mesher *mesher, sc_wall_list *nodes, uint32_t walls) {
    uint32_t head = SC_WALL_LIST | mesher->node_count;
    while (is_list(walls)) {
        sc_wall_list node = mesher->mesh.wall_lists[walls & ~SC_WALL_LIST];
        uint32_t index = mesher->node_count++;
        walls = node.rest;
        nodes[index] =
            (sc_wall_list){node.segment, is_list(walls) ? SC_WALL_LIST | (index + 1) : walls};
    }
    return head;
}

static uint32_t move_marks(sc_mesher *mesher, sc_wall_list *nodes, uint32_t marks) {
    uint32_t head = 0;
    for (; marks; marks = mesher->mesh.wall_lists[marks - 1].rest) {
        nodes[mesher->node_count] =
            (sc_wall_list){mesher->mesh.wall_lists[marks - 1].segment, head};
        head = ++mesher->node_count;
    }
    return head;
}

static void compact_nodes(sc_mesher *mesher) {
    uint32_t capacity = mesher->live_nodes + mesher->live_nodes / 16 + SC_SPARE_ITEMS;
    sc_wall_list *nodes = sc_allocate(&mesher->memory, (uint64_t)capacity * sizeof *nodes);
    if (!nodes) {
        return;
    }
    mesher->node_count = 0;
    for (uint32_t i = 0; i < mesher->mesh.triangle_count; i++) {
        sc_triangle *triangle = &mesher->mesh.triangles[i];
        if (sc_is_free(mesher, i)) {
            continue;
        }
        triangle->flags = (triangle->flags & ~SC_TRIANGLE_MARKS) |
                          move_marks(mesher, nodes, triangle->flags & SC_TRIANGLE_MARKS);
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t other = sc_link_across(mesher, 4 * i + k) & SC_LINK_ENTRY;
            if (is_list(triangle->walls[k])) {
                triangle->walls[k] = other / 4 < i ? sc_walls_along(mesher, other)
                                                   : move_walls(mesher, nodes, triangle->walls[k]);
            }
        }
    }
    sc_release(&mesher->memory, mesher->mesh.wall_lists);
    mesher->mesh.wall_lists = nodes;
    mesher->node_capacity = capacity;
    mesher->free_node = SEGCAST_NONE;
}

/* Both take linear time, so each waits until the waste is a fixed share of the mesh. */
void sc_compact_mesh(sc_mesher *mesher) {
    uint32_t live = mesher->tally.live_triangles;
    if (mesher->triangle_capacity - live > live / 6 + SC_SPARE_ITEMS) {
        compact_triangles(mesher);
    }
    if (mesher->node_capacity - mesher->live_nodes >
        mesher->live_nodes + live / 8 + 4 * SC_SPARE_ITEMS) {
        compact_nodes(mesher);
    }
}
