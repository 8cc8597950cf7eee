#include "scene/outlines.h"

#include "engine/solid/cycles.h"
#include "engine/solid/holes.h"
#include "engine/solid/rooms.h"
#include "engine/solid/shells.h"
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

/* Open outlines are summed, so a change to one bears on all. */
static void forget_open_surveys(const sc_solids *solids) {
    for (const sc_solid_outline *open = solids->open; open; open = open->next) {
        *open->survey = (sc_survey){0};
    }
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

/* The place of the loose outline with a ring's prism, or 0 if there is none. */
static uint32_t loose_like(const sc_outlines *outlines, const sc_solid_outline *ring) {
    uint32_t low = 0;
    for (uint32_t high = outlines->count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        const sc_solid_outline *outline = &outlines->all[middle];
        *(sc_is_ring(outline) || sc_compare_prisms(outline->prism, ring->prism) <= 0 ? &low
                                                                                     : &high) =
            middle;
    }
    const sc_solid_outline *found = &outlines->all[low];
    return !sc_is_ring(found) && sc_compare_prisms(found->prism, ring->prism) == 0 ? low : 0;
}

/* Without an index, it is quicker to assume that a ring is a shell. */
static void note_shell(const sc_world *world, const sc_outlines *outlines, sc_solid_outline *ring) {
    const uint32_t place = loose_like(outlines, ring);
    sc_solid_outline *loose = &outlines->all[place];
    if (place > 0 && (!loose->index || sc_is_shell_of(world, ring, loose))) {
        ring->has_holes = loose->has_holes = true;
    }
}

/* Makes a hollow or open outline a hole, or a closed one a room. */
static void settle(const sc_world *world, const sc_outlines *outlines, sc_solid_outline *outline) {
    sc_solids *solids = world->scene->solids;
    if (outline->kind == SC_SOLID_RING) {
        note_shell(world, outlines, outline);
        return;
    }
    if (outline->kind == SC_CLOSED_LOOSE) {
        if (!sc_room_layers(world, &sc_unfiltered, outline)) {
            return;
        }
        (void)sc_rooms_overlap(world, outline); /* now, so that no later switch bears on it */
    }
    outline->parent = sc_find_parent(world, outline);
    if (outline->parent == SEGCAST_NONE && outline->kind != SC_OPEN_LOOSE) {
        outline->room = true;
        link_outline(&solids->rooms, outline);
        solids->room_layers |= outline->layers;
    } else if (outline->parent < SC_LOOSE_PARENT) {
        ring_from(outlines, outline->parent)->has_holes = true;
    } else if (outline->parent == SC_LOOSE_PARENT) {
        outlines->all[loose_like(outlines, outline)].has_holes = true;
    }
}

void sc_outlines_enter(sc_store *store, sc_outlines *outlines) {
    if (!outlines) {
        return;
    }
    sc_solids *solids = store->scene.solids;
    sc_solid_outline **open = &solids->open;
    outlines->entered = outlines->only_solid = true;
    outlines->any_open = false;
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
        outlines->any_open = true;
    }
    if (outlines->any_open) {
        forget_open_surveys(solids);
    }
    const sc_world world = world_of(store);
    /* The loose ones first, since rings ask about their rooms. */
    for (uint32_t i = outlines->count; !outlines->only_solid && i > 0; i--) {
        settle(&world, outlines, &outlines->all[i - 1]);
    }
}

static void leave(sc_solids *solids, sc_outlines *outlines) {
    for (uint32_t i = 0; outlines->entered && i < outlines->count; i++) {
        const sc_solid_outline *outline = &outlines->all[i];
        if (outline->kind == SC_OPEN_LOOSE || outline->room) {
            unlink_outline(outline);
        }
        if (outline->kind != SC_OPEN_LOOSE) {
            sc_box_hash_remove(&solids->closed, &outline->place);
        }
    }
    if (outlines->entered && outlines->any_open) {
        forget_open_surveys(solids);
    }
    outlines->entered = false;
}

/* ---- Memory ---------------------------------------------------------------------------------- */

/* Gives new outlines their room in the hash, or else releases them. */
static sc_outlines *admit(sc_store *store, sc_outlines *outlines) {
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
    return outlines;
}

/* It never turns both ways or doubles back, and starts to rise only once. */
static bool is_convex(const sc_set *set, const sc_solid_outline *ring) {
    const sc_line *lines = set->lines + (ring->first - set->first);
    const uint8_t *flags = set->flags + (ring->first - set->first);
    sc_line last = sc_face_line(lines[ring->count - 1], flags[ring->count - 1]);
    uint32_t turns = 0, rises = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        const sc_line line = sc_face_line(lines[i], flags[i]);
        const int turn = sc_cross_sign(last, line);
        turns |= turn > 0 ? 1 : turn < 0 ? 2 : sc_dot_sign(last, line) > 0 ? 0 : 3;
        rises += line.by > line.ay && last.by <= last.ay;
        last = line;
    }
    return turns != 3 && rises == 1;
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
    *out = admit(store, sc_trace_and_index(&world, call, &store->scene.memory));
    sc_solids *solids = store->scene.solids;
    for (uint32_t i = 0; *out && i < (*out)->count && !solids->any_concave; i++) {
        solids->any_concave = sc_is_ring(&(*out)->all[i]) && !is_convex(set, &(*out)->all[i]);
    }
    return *out != NULL;
}

void sc_outlines_destroy(sc_store *store, sc_outlines *outlines) {
    if (!outlines) {
        return;
    }
    segcast_scene *scene = &store->scene;
    leave(scene->solids, outlines);
    store->outline_room -= outlines->room;
    sc_release_outlines(outlines, &scene->memory);
    sc_box_hash_reserve(&scene->solids->closed, store->outline_room, &scene->memory);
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
        sc_release(memory, store->scene.solids->raster.grounds);
        sc_release(memory, store->scene.solids);
    }
}

/* ---- Switches and layers --------------------------------------------------------------------- */

void sc_outlines_note_change(sc_store *store, const sc_set *set, uint32_t index) {
    sc_solids *solids = store->scene.solids;
    const uint32_t number = set->first + index;
    sc_solid_outline *outline =
        set->flags[index] & SC_FACE ? sc_outline_with(solids, number, set->lines[index]) : NULL;
    if (!outline) {
        return;
    }
    outline->layers |= set->layers[index];
    solids->room_layers |= outline->room ? outline->layers : 0;
    solids->still_changed |= set == &store->scene.still;
    if (!sc_is_ring(outline) || outline->has_holes) {
        forget_open_surveys(solids);
        for (const sc_solid_outline *room = solids->rooms; room; room = room->next) {
            if (room->survey && room->call == outline->call) {
                room->survey->rooms = room->survey->roomless = 0;
            }
        }
    }
    if (sc_is_ring(outline) || !outline->index) {
        return;
    }
    sc_note_layer_set(outline->index, set->layers[index]);
    const uint32_t edge = sc_place_in_outline(outline, number);
    if (outline->index->next_altered[edge] == 0) {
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
    sc_outlines *grown =
        admit(store, sc_allocate_outlines(capacity, capacity, &store->scene.memory));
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
    const sc_call call = moving_call(&store->scene);
    sc_face_run run = {.end = ring->first};
    if (!sc_next_run(&world, call, &run) || !run.ring || run.first != ring->first ||
        run.end != ring->end) {
        return false;
    }
    const sc_solid_outline moved = sc_ring_of(&world, call, run);
    if (moved.kind != SC_SOLID_RING) {
        return false;
    }
    sc_box_hash_remove(&store->scene.solids->closed, &ring->place);
    *ring = moved;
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
        sc_solid_outline *ring = ring_from(outlines, number);
        const bool in_ring = outlines->count > 0 && number - ring->first < ring->count;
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
