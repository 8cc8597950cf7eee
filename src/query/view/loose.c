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
        uint8_t *last = &list->last[segment % SC_LOOSE_BUCKETS];
        size_t after = *last;
        while (after > 0 && list->segment[after - 1] != segment) {
            after--;
        }
        if (after == 0 && sc_world_next(walk->world, segment) == segment &&
            list->count++ < SC_MAX_LOOSE) {
            list->segment[list->count - 1] = segment;
            *last = (uint8_t)list->count;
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
    memset(list->last, 0, sizeof list->last);
    for (size_t i = 0; i < count; i++) {
        note_triangle(list, walk, fan[i]);
    }
}

/* A link stays cluttered for good, so few of those lead into a triangle that is. */
void sc_note_loose(sc_loose *const *lists, const sc_walk *walk, const sc_wedges *wedges) {
    const sc_triangle *triangles = walk->mesh->triangles;
    const uint32_t *links = wedges->link;
    uint16_t cluttered[SC_WALK_PASS];
    size_t count = 0;
    for (size_t i = 0, end = walk->mesh->has_loose ? wedges->count : 0; i < end; i++) {
        cluttered[count] = (uint16_t)i;
        count += (triangles[sc_link_triangle(links[i])].flags & SC_LINK_CLUTTERED) != 0;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t at = cluttered[i];
        note_triangle(lists[wedges->observer[at]], walk, sc_link_triangle(links[at]));
    }
}
