#include "scene/tracing.h"

#include "base/sort.h"

/* A ring with no more faces is quicker without a tree. */
enum { SMALL_RING = 24 };

static sc_outlines *place_outlines(sc_layout *layout, size_t count, size_t loose_count) {
    sc_outlines *outlines = sc_place(layout, 1, sizeof *outlines);
    sc_solid_outline *all = sc_place(layout, count, sizeof *all);
    uint32_t *members = sc_place(layout, loose_count, sizeof *members);
    sc_survey *surveys = sc_place(layout, count, sizeof *surveys);
    if (outlines) {
        *outlines = (sc_outlines){
            .all = all, .members = members, .surveys = surveys, .room = (uint32_t)count};
    }
    return outlines;
}

sc_outlines *sc_allocate_outlines(size_t count, size_t loose_count, sc_memory *memory) {
    sc_layout layout = {0};
    place_outlines(&layout, count, loose_count);
    return place_outlines(&(sc_layout){.base = sc_allocate(memory, layout.size)}, count,
                          loose_count);
}

void sc_release_outlines(sc_outlines *outlines, sc_memory *memory) {
    for (uint32_t i = 0; outlines && i < outlines->count; i++) {
        sc_outline_index *index = outlines->all[i].index;
        if (index) {
            sc_winding_release(&index->tree, memory);
            sc_release(memory, index);
        }
    }
    sc_release(memory, outlines);
}

static int compare_members(const sc_set *set, uint32_t first, uint32_t second) {
    return sc_compare_prisms(sc_set_prism(set, first - set->first),
                             sc_set_prism(set, second - set->first));
}

static bool comes_before(const sc_set *set, const uint32_t *first, const uint32_t *second) {
    const int order = compare_members(set, *first, *second);
    return order != 0 ? order < 0 : *first < *second;
}

SC_DEFINE_SORT(sort_by_prism, uint32_t, const sc_set *, comes_before);

/* Lists the loose faces by prism, and returns how many. Counts the rings, and keeps them unless
 * `rings` is NULL. */
static uint32_t sort_faces(const sc_world *world, sc_call call, sc_solid_outline *rings,
                           uint32_t *ring_count, uint32_t *loose) {
    uint32_t count = 0;
    *ring_count = 0;
    for (sc_face_run run = {.end = call.first}; sc_next_run(world, call, &run);) {
        if (run.ring && rings) {
            rings[*ring_count] = sc_ring_of(world, call, run);
        }
        *ring_count += run.ring;
        for (uint32_t number = run.first; !run.ring && number < run.end; number++) {
            loose[count] = number;
            count += sc_bounds_solid(sc_bare_face_of(world, number));
        }
    }
    const sc_set *set = sc_world_set(world, call.first);
    if (count > 0 && set->prisms) {
        sort_by_prism(SC_AS_COLUMN(loose), count, set);
    }
    return count;
}

static bool starts_prism(const sc_world *world, const uint32_t *loose, uint32_t i) {
    return i == 0 || compare_members(sc_world_set(world, loose[i]), loose[i - 1], loose[i]) != 0;
}

void sc_trace_in_place(const sc_world *world, sc_call call, sc_outlines *outlines) {
    const uint32_t *loose = outlines->members;
    const uint32_t count =
        sort_faces(world, call, outlines->all, &outlines->count, outlines->members);
    for (uint32_t i = 0; i < count; i++) {
        if (starts_prism(world, loose, i)) {
            outlines->all[outlines->count++].count = 0;
        }
        sc_solid_outline *outline = &outlines->all[outlines->count - 1];
        const sc_segment face = sc_world_segment(world, loose[i]);
        sc_add_loose_face(outline, call, &face);
        outline->members = loose + i + 1 - outline->count;
        outline->survey = &outlines->surveys[outlines->count - 1];
        *outline->survey = (sc_survey){0};
    }
}

/* `edges` is room for the outline's. */
static bool add_index(const sc_world *world, sc_solid_outline *outline, sc_winding_edge *edges,
                      sc_memory *memory) {
    const bool ring = sc_is_ring(outline);
    sc_outline_index head = {.altered = UINT32_MAX};
    sc_face_cursor cursor = {0};
    for (uint32_t i = 0; i < outline->count; i++) {
        const sc_segment face = sc_world_segment(world, sc_next_face(world, outline, &cursor));
        edges[i] = (sc_winding_edge){sc_face_line(face.line, face.flags),
                                     ring ? SEGCAST_ALL_LAYERS : face.layers};
        sc_note_layer_set(&head, face.layers);
    }
    if (!sc_winding_build(&head.tree, edges, outline->count, outline->place.box, memory)) {
        return false;
    }
    if (!head.tree.nodes) {
        return true;
    }
    const size_t link_bytes = ring ? 0 : outline->count * sizeof *head.next_altered;
    outline->index = sc_allocate(memory, sizeof head + link_bytes);
    if (!outline->index) {
        sc_winding_release(&head.tree, memory);
        return false;
    }
    if (!ring) {
        outline->kind = head.tree.end_count == 0 ? SC_CLOSED_LOOSE : SC_OPEN_LOOSE;
    }
    *outline->index = head;
    memset(outline->index->next_altered, 0, link_bytes);
    return true;
}

static sc_outlines *allocate_for(const sc_world *world, sc_call call, uint32_t *loose,
                                 sc_memory *memory) {
    uint32_t count;
    const uint32_t loose_count = sort_faces(world, call, NULL, &count, loose);
    for (uint32_t i = 0; i < loose_count; i++) {
        count += starts_prism(world, loose, i);
    }
    return sc_allocate_outlines(count, (size_t)loose_count + 1, memory);
}

sc_outlines *sc_trace_and_index(const sc_world *world, sc_call call, sc_memory *memory) {
    void *work = sc_allocate(memory, (uint64_t)(call.end - call.first) * sizeof(sc_winding_edge));
    sc_outlines *outlines = work ? allocate_for(world, call, work, memory) : NULL;
    if (outlines) {
        sc_trace_in_place(world, call, outlines);
    }
    for (uint32_t i = 0; outlines && i < outlines->count; i++) {
        sc_solid_outline *outline = &outlines->all[i];
        if ((!sc_is_ring(outline) || outline->count > SMALL_RING) &&
            !add_index(world, outline, work, memory)) {
            sc_release_outlines(outlines, memory);
            outlines = NULL;
        }
    }
    sc_release(memory, work);
    return outlines;
}
