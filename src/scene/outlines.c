#include "scene/outlines.h"

#include "engine/solid/holes.h"
#include "scene/store.h"
#include "scene/tracing.h"

static sc_world world_of(const sc_store *store) {
    const segcast_scene *scene = &store->scene;
    return (sc_world){.scene = scene, .count = scene->still.count + scene->moving.count};
}

/* ---- Entering and leaving -------------------------------------------------------------------- */

static void link_outline(sc_solid_outline **link, sc_solid_outline *outline) {
    outline->next = *link;
    outline->link = link;
    if (*link) {
        (*link)->link = &outline->next;
    }
    *link = outline;
}

static void unlink_outline(const sc_solid_outline *outline) {
    *outline->link = outline->next;
    if (outline->next) {
        outline->next->link = outline->link;
    }
}

static bool is_hollow(const sc_solid_outline *outline) {
    return outline->kind == SC_HOLLOW_RING ||
           (outline->kind == SC_CLOSED_LOOSE && outline->index->rooms);
}

/* The last ring that starts at or before a number, or else the first outline. */
static sc_solid_outline *ring_from(const sc_outlines *outlines, uint32_t number) {
    uint32_t low = 0;
    for (uint32_t high = outlines->count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        const sc_solid_outline *outline = &outlines->all[middle];
        *(sc_is_ring(outline) && outline->first <= number ? &low : &high) = middle;
    }
    return &outlines->all[low];
}

/* Makes a hollow or open outline a hole, or a closed one a room. */
static void settle(const sc_world *world, const sc_outlines *outlines, sc_solid_outline *outline) {
    sc_solids *solids = world->scene->solids;
    if (outline->kind == SC_CLOSED_LOOSE) {
        const sc_site anywhere = sc_site_at(0, 0, SEGCAST_ALL_LAYERS, SEGCAST_NONE, SEGCAST_NONE);
        outline->index->rooms = sc_hollow_layers(world, &anywhere, outline);
    }
    if (!is_hollow(outline) && outline->kind != SC_OPEN_LOOSE) {
        return;
    }
    solids->hollows += is_hollow(outline);
    outline->parent = sc_find_parent(world, outline);
    if (outline->parent == SEGCAST_NONE && is_hollow(outline)) {
        outline->room = true;
        link_outline(&solids->rooms, outline);
        solids->room_layers |= outline->layers;
    } else if (outline->parent < SC_OPEN_PARENT) {
        ring_from(outlines, outline->parent)->has_holes = true;
    }
}

void sc_outlines_enter(sc_store *store, sc_outlines *outlines) {
    if (!outlines) {
        return;
    }
    sc_solids *solids = store->scene.solids;
    sc_solid_outline **open = &solids->open;
    outlines->entered = outlines->only_solid = true;
    for (uint32_t i = 0; i < outlines->count; i++) {
        sc_solid_outline *outline = &outlines->all[i];
        outline->stored = true;
        outline->has_holes = outline->kind == SC_OPEN_LOOSE;
        outlines->only_solid &= outline->kind == SC_SOLID_RING;
        if (outline->kind != SC_OPEN_LOOSE) {
            sc_box_hash_insert(&solids->closed, &outline->place);
            continue;
        }
        while (*open && sc_compare_prisms((*open)->prism, outline->prism) < 0) {
            open = &(*open)->next;
        }
        link_outline(open, outline);
    }
    const sc_world world = world_of(store);
    for (uint32_t i = 0; !outlines->only_solid && i < outlines->count; i++) {
        settle(&world, outlines, &outlines->all[i]);
    }
}

static void leave(sc_solids *solids, sc_outlines *outlines) {
    for (uint32_t i = 0; outlines->entered && i < outlines->count; i++) {
        const sc_solid_outline *outline = &outlines->all[i];
        solids->hollows -= is_hollow(outline);
        if (outline->kind == SC_OPEN_LOOSE || outline->room) {
            unlink_outline(outline);
        }
        if (outline->kind != SC_OPEN_LOOSE) {
            sc_box_hash_remove(&solids->closed, &outline->place);
        }
    }
    outlines->entered = false;
}

/* ---- Memory ---------------------------------------------------------------------------------- */

/* Gives new outlines their room in the hash, or else releases them. The scene held `before` bytes
 * without them. */
static sc_outlines *admit(sc_store *store, sc_outlines *outlines, size_t before) {
    segcast_scene *scene = &store->scene;
    if (outlines && !scene->solids) {
        scene->solids = sc_allocate(&scene->memory, sizeof *scene->solids);
        if (scene->solids) {
            *scene->solids = (sc_solids){0};
        }
    }
    if (outlines && scene->solids &&
        sc_box_hash_reserve(&scene->solids->closed, store->outline_room + outlines->room,
                            &scene->memory)) {
        store->outline_room += outlines->room;
    } else if (outlines) {
        sc_release_outlines(outlines, &scene->memory);
        outlines = NULL;
    }
    store->outline_bytes += scene->memory.bytes - before;
    return outlines;
}

bool sc_outlines_trace(sc_store *store, const sc_set *set, sc_range places, sc_outlines **out) {
    uint32_t flags = 0;
    for (uint32_t i = 0; set->faces && i < places.count; i++) {
        flags |= set->flags[places.first + i];
    }
    *out = NULL;
    if (!(flags & SC_FACE)) {
        return true;
    }
    const sc_world world = world_of(store);
    const sc_call call = {set->first + places.first, set->first + places.first + places.count};
    const size_t before = store->scene.memory.bytes;
    *out = admit(store, sc_trace_and_index(&world, call, &store->scene.memory), before);
    return *out != NULL;
}

void sc_outlines_destroy(sc_store *store, sc_outlines *outlines) {
    if (!outlines) {
        return;
    }
    segcast_scene *scene = &store->scene;
    const size_t before = scene->memory.bytes;
    leave(scene->solids, outlines);
    store->outline_room -= outlines->room;
    sc_release_outlines(outlines, &scene->memory);
    sc_box_hash_reserve(&scene->solids->closed, store->outline_room, &scene->memory);
    store->outline_bytes -= before - scene->memory.bytes;
}

void sc_outlines_destroy_all(sc_store *store) {
    sc_memory *memory = &store->scene.memory;
    for (uint32_t i = 0; i < store->chunk_table.slot_count; i++) {
        const sc_chunk *chunk = &store->chunk_table.slots[i];
        sc_release_outlines(chunk->handle ? chunk->outlines : NULL, memory);
    }
    sc_release_outlines(store->still_outlines, memory);
    sc_release_outlines(store->moving_outlines, memory);
    if (store->scene.solids) {
        sc_release(memory, (void *)store->scene.solids->closed.buckets);
        sc_release(memory, store->scene.solids);
    }
}

/* ---- Switches and layers --------------------------------------------------------------------- */

/* A face's place in an outline; its count or more if it has none. */
static uint32_t place_in(const sc_solid_outline *outline, uint32_t number) {
    if (!outline->members) {
        return number - outline->first;
    }
    uint32_t low = 0;
    for (uint32_t high = outline->count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(outline->members[middle] <= number ? &low : &high) = middle;
    }
    return outline->members[low] == number ? low : outline->count;
}

static sc_solid_outline *outline_with(const sc_solids *solids, uint32_t number, sc_line line) {
    sc_box_search search = {.x = line.ax, .y = line.ay};
    for (sc_solid_outline *closed;
         (closed = (sc_solid_outline *)sc_next_boxed(&solids->closed, &search));) {
        if (place_in(closed, number) < closed->count) {
            return closed;
        }
    }
    sc_solid_outline *open = solids->open;
    while (open && place_in(open, number) >= open->count) {
        open = open->next;
    }
    return open;
}

void sc_outlines_note_change(sc_store *store, const sc_set *set, uint32_t index) {
    sc_solids *solids = store->scene.solids;
    const uint32_t number = set->first + index;
    sc_solid_outline *outline =
        set->flags[index] & SC_FACE ? outline_with(solids, number, set->lines[index]) : NULL;
    if (!outline) {
        return;
    }
    outline->layers |= set->layers[index];
    solids->room_layers |= outline->room ? outline->layers : 0;
    const uint32_t edge = place_in(outline, number);
    if (!sc_is_ring(outline) && outline->index && outline->index->next_altered[edge] == 0) {
        outline->index->next_altered[edge] = outline->index->altered;
        outline->index->altered = edge + 1;
    }
}

/* ---- The moving set -------------------------------------------------------------------------- */

bool sc_outlines_admit_moving(sc_store *store, const segcast_segments *segments, size_t capacity) {
    sc_outlines *old = store->moving_outlines;
    if (old ? old->room >= capacity : !segments->solid || capacity == 0) {
        return true;
    }
    const size_t before = store->scene.memory.bytes;
    sc_outlines *grown =
        admit(store, sc_allocate_outlines(capacity, capacity, &store->scene.memory), before);
    if (!grown) {
        return false;
    }
    sc_outlines_destroy(store, old);
    store->moving_outlines = grown;
    sc_outlines_retrace_moving(store);
    return true;
}

static sc_call moving_call(const segcast_scene *scene) {
    const sc_set *set = &scene->moving;
    return (sc_call){set->first, set->first + (set->faces ? set->count : 0)};
}

void sc_outlines_retrace_moving(sc_store *store) {
    sc_outlines *outlines = store->moving_outlines;
    if (outlines) {
        const sc_world world = world_of(store);
        leave(store->scene.solids, outlines);
        sc_trace_in_place(&world, moving_call(&store->scene), outlines);
        sc_outlines_enter(store, outlines);
    }
}

/* Files a solid ring again where it is now. False if its faces no longer make such a ring. */
static bool follow(sc_store *store, sc_solid_outline *ring) {
    const sc_world world = world_of(store);
    uint32_t next = ring->first;
    sc_solid_outline run;
    if (!sc_next_run(&world, moving_call(&store->scene), &next, &run) ||
        run.kind != SC_SOLID_RING || run.first != ring->first || run.end != ring->end) {
        return false;
    }
    sc_box_hash_remove(&store->scene.solids->closed, &ring->place);
    *ring = run;
    ring->stored = true;
    ring->has_holes = false;
    sc_box_hash_insert(&store->scene.solids->closed, &ring->place);
    return true;
}

void sc_outlines_update_moving(sc_store *store, sc_column numbers,
                               const segcast_segments *changes) {
    const sc_outlines *outlines = store->moving_outlines;
    const sc_set *set = &store->scene.moving;
    if (!outlines || !(changes->ax || changes->ay || changes->bx || changes->by || changes->id ||
                       changes->layers || changes->solid || sc_gives_prisms(changes))) {
        return;
    }
    const sc_solid_outline *followed = NULL;
    for (size_t i = 0; i < changes->count; i++) {
        const uint32_t member = sc_changed_member(set, numbers, i), number = set->first + member;
        sc_solid_outline *ring = outlines->count > 0 ? ring_from(outlines, number) : NULL;
        const bool in_ring = ring && number - ring->first < ring->count;
        const bool was_no_face = !changes->solid || (outlines->only_solid && !in_ring);
        if (!(set->flags[member] & SC_FACE) && was_no_face) {
            continue;
        }
        if (!outlines->only_solid || !in_ring || (ring != followed && !follow(store, ring))) {
            sc_outlines_retrace_moving(store);
            return;
        }
        followed = ring;
    }
}
