#include "query/view/loose.h"

/* A mark may outlive its segment. */
static void note_triangle(sc_loose *list, const sc_walk *walk, uint32_t triangle) {
    const sc_mesh *mesh = walk->mesh;
    const uint32_t flags = mesh->triangles[triangle].flags;
    uint32_t marks = flags & SC_TRIANGLE_MARKS;
    if ((flags & SC_LINK_CLUTTERED) && !marks) {
        list->count = SC_ANY_LOOSE;
    }
    for (; marks && list->count < SC_ANY_LOOSE; marks = mesh->wall_lists[marks - 1].rest) {
        const uint32_t segment = mesh->wall_lists[marks - 1].segment;
        size_t at = 0;
        while (at < list->count && list->segment[at] != segment) {
            at++;
        }
        if (at == list->count && sc_world_next(walk->world, segment) == segment &&
            list->count++ < SC_MAX_LOOSE) {
            list->segment[at] = segment;
        }
    }
}

void sc_start_loose(sc_loose *list, const sc_walk *walk) {
    const size_t slot = walk->observer_count - 1;
    uint32_t fan[SC_FAN] = {walk->start[slot]};
    size_t count = 1;
    if (SC_RARELY(walk->on_wall >> slot & 1)) {
        count = sc_triangles_at(walk->mesh, fan[0], walk->eyes[slot].x, walk->eyes[slot].y, fan);
    }
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        note_triangle(list, walk, fan[i]);
    }
}

void sc_note_loose(sc_loose *const *lists, const sc_walk *walk, const sc_wedges *wedges) {
    uint32_t any = 0;
    for (size_t i = 0; i < wedges->count; i++) {
        any |= wedges->link[i];
    }
    for (size_t i = 0; (any & SC_LINK_CLUTTERED) && i < wedges->count; i++) {
        if (wedges->link[i] & SC_LINK_CLUTTERED) {
            note_triangle(lists[wedges->observer[i]], walk, sc_link_triangle(wedges->link[i]));
        }
    }
}
