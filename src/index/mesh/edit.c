/* An edit from start to end: its steps in order, and then keeping or undoing it. */
#include "index/mesh/edit.h"

#include "index/mesh/steps.h"

/* Walks, traces and flips that an edit may spend. */
enum { EFFORT_PER_SEGMENT = 512, EFFORT_PER_TRIANGLE = 8, LEAST_EFFORT = 1 << 16 };

typedef struct edit {
    const sc_set *old;
    uint32_t first, count;
    sc_mesh_tally before;
    uint32_t triangles_before;
    /* How many of SC_NEW_LOOSE and SC_OLD_LOOSE, at their fronts, have become walls. */
    size_t new_inserted, old_inserted;
    bool retries; /* all was cluttered, and marking starts afresh */
} edit;

static void grant_effort(sc_mesher *mesher, const edit *change) {
    mesher->effort = EFFORT_PER_SEGMENT * ((int64_t)change->count + change->old->count) +
                     EFFORT_PER_TRIANGLE * (int64_t)mesher->tally.live_triangles + LEAST_EFFORT;
}

/* Leaves the old vertices in place, since the new segments often need the same ones. */
static bool remove_segments(sc_mesher *mesher, const sc_set *old) {
    if (!sc_array_reserve(mesher, SC_OLD_ENDS, 2 * (size_t)old->count, sizeof(sc_end))) {
        return false;
    }
    for (uint32_t i = 0; i < old->count; i++) {
        if (old->flags[i] & SC_SEAM) {
            continue;
        }
        sc_line line = old->lines[i];
        float radius = sc_set_radius(old, i);
        bool loose = old->flags[i] & SC_LOOSE;
        mesher->tally.loose_count -= loose;
        if (loose && !sc_unmark_segment(mesher, line, radius)) {
            return false;
        }
        if (radius == 0 && (!sc_push_ends(mesher, SC_OLD_ENDS, line, old->first + i) ||
                            ((loose || sc_is_point(line)) && !sc_pin_ends(mesher, line, -1)))) {
            return false;
        }
    }
    return sc_sort_ends(mesher, SC_OLD_ENDS) && sc_remove_walls(mesher, old);
}

/* Every new segment but a point starts as loose. Seams are left out, since nothing meets them. */
static bool list_new_ends(sc_mesher *mesher, const edit *change) {
    if (!sc_array_reserve(mesher, SC_NEW_ENDS, 2 * (size_t)change->count, sizeof(sc_end))) {
        return false;
    }
    for (uint32_t segment = change->first; segment - change->first < change->count; segment++) {
        const sc_set *set = sc_set_holding(mesher, segment);
        if (set->flags[segment - set->first] & SC_SEAM) {
            continue;
        }
        sc_line line = sc_line_of(mesher, segment);
        bool thin = sc_radius_of(mesher, segment) == 0, point = thin && sc_is_point(line);
        sc_flag_loose(mesher, segment, !point);
        if ((thin && !sc_push_ends(mesher, SC_NEW_ENDS, line, segment)) ||
            (point && !sc_pin_ends(mesher, line, 1))) {
            return false;
        }
    }
    return sc_sort_ends(mesher, SC_NEW_ENDS);
}

/* Afterwards the new segments' flags are clear, and SC_NEW_LOOSE says which are loose. */
static bool insert_segments(sc_mesher *mesher, edit *change) {
    if (!sc_insert_vertices(mesher) || !sc_insert_short_walls(mesher)) {
        return false;
    }
    for (uint32_t segment = change->first; segment - change->first < change->count; segment++) {
        if (sc_is_loose(mesher, segment)) {
            sc_flag_loose(mesher, segment, false);
            if (!sc_push_word(mesher, SC_NEW_LOOSE, segment) ||
                (sc_radius_of(mesher, segment) == 0 &&
                 !sc_pin_ends(mesher, sc_line_of(mesher, segment), 1))) {
                return false;
            }
        }
    }
    if (!sc_insert_loose_walls(mesher, SC_NEW_LOOSE, &change->new_inserted)) {
        return false;
    }
    mesher->tally.loose_count +=
        (uint32_t)(mesher->arrays[SC_NEW_LOOSE].count - change->new_inserted);
    return true;
}

static bool gather_everything(sc_mesher *mesher, const sc_set *old) {
    if (!sc_reserve_log(mesher, mesher->mesh.triangle_count)) {
        return false;
    }
    for (uint32_t i = 0; i < mesher->mesh.triangle_count; i++) {
        sc_touch_triangle(mesher, i);
    }
    const sc_set *sets[2] = {mesher->still, mesher->chunks};
    for (size_t which = 0; which < 2; which++) {
        for (uint32_t i = 0; i < sets[which]->count; i++) {
            if (!sc_gather_segment(mesher, old, sets[which]->first + i)) {
                return false;
            }
        }
    }
    mesher->tally.all_cluttered = false;
    return true;
}

/* A loose segment that crossed a removed wall has marks beside it, and may fit in now. */
static bool revisit_loose(sc_mesher *mesher, edit *change) {
    sc_mesh_tally *tally = &mesher->tally;
    change->retries = tally->all_cluttered && (tally->loose_count <= mesher->retry_loose ||
                                               tally->live_triangles >= mesher->retry_triangles);
    if (change->retries && !gather_everything(mesher, change->old)) {
        return false;
    }
    if (!sc_gather_marks(mesher, change->old)) {
        return false;
    }
    if (change->old->count == 0 && !change->retries) {
        return true;
    }
    if (!sc_insert_loose_walls(mesher, SC_OLD_LOOSE, &change->old_inserted)) {
        return false;
    }
    tally->loose_count -= (uint32_t)change->old_inserted;
    for (size_t i = 0; i < change->old_inserted; i++) {
        if (!sc_unmark_segment(mesher, sc_line_of(mesher, sc_array_word(mesher, SC_OLD_LOOSE, i)),
                               0)) {
            return false;
        }
    }
    return sc_gather_marks(mesher, change->old);
}

static bool mark_loose(sc_mesher *mesher, const edit *change) {
    if (mesher->tally.loose_count == 0) {
        return true;
    }
    grant_effort(mesher, change);
    return sc_mark_segments(mesher, SC_OLD_LOOSE, change->old_inserted) &&
           sc_mark_segments(mesher, SC_NEW_LOOSE, change->new_inserted);
}

static void flag_listed(const sc_mesher *mesher, size_t which, size_t first) {
    for (size_t i = first; i < mesher->arrays[which].count; i++) {
        sc_flag_loose(mesher, sc_array_word(mesher, which, i), true);
    }
}

static void free_listed_nodes(sc_mesher *mesher, size_t which) {
    for (size_t i = 0; i < mesher->arrays[which].count; i++) {
        sc_free_node(mesher, sc_array_word(mesher, which, i));
    }
}

static void keep_segments(sc_mesher *mesher, const edit *change) {
    const sc_set *old = change->old;
    for (uint32_t i = 0; i < old->count; i++) {
        old->flags[i] &= (uint8_t)~SC_LOOSE;
        if (sc_set_radius(old, i) != 0 && !(old->flags[i] & SC_SEAM)) {
            sc_count_margin(mesher, old->lines[i], old->radius[i], -1);
        }
    }
    for (size_t i = 0; i < mesher->arrays[SC_NEW_LOOSE].count; i++) {
        uint32_t segment = sc_array_word(mesher, SC_NEW_LOOSE, i);
        if (sc_radius_of(mesher, segment) != 0) {
            sc_count_margin(mesher, sc_line_of(mesher, segment), sc_radius_of(mesher, segment), 1);
        }
    }
    mesher->mesh.longest_path = sc_longest_path(mesher);
    mesher->mesh.has_loose = mesher->tally.loose_count > 0;
    flag_listed(mesher, SC_NEW_LOOSE, change->new_inserted);
    flag_listed(mesher, SC_OLD_LOOSE, change->old_inserted);
}

/* Nothing here can fail. */
static void keep(sc_mesher *mesher, const edit *change) {
    const sc_mesh_tally *tally = &mesher->tally;
    keep_segments(mesher, change);
    free_listed_nodes(mesher, SC_DROPPED_NODES);
    for (size_t i = 0; i < mesher->arrays[SC_SAVED].count; i++) {
        mesher->mesh.triangles[sc_saved_at(mesher, i)->number].flags &=
            ~(SC_TRIANGLE_SAVED | SC_TRIANGLE_UNMARKED);
    }
    bool overflowed = tally->all_cluttered && (change->retries || !change->before.all_cluttered);
    if (overflowed) {
        uint32_t half = tally->loose_count / 2, before = change->before.loose_count;
        bool had_fewer = !change->retries && before > half && before < tally->loose_count;
        mesher->retry_loose = had_fewer ? before : half;
        mesher->retry_triangles = 2 * tally->live_triangles;
    }
    if (tally->loose_count > 0 || change->before.loose_count > 0) {
        sc_publish_clutter(mesher, overflowed || !mesher->logging);
    }
    sc_settle_pins(mesher, true);
}

static void undo(sc_mesher *mesher, const edit *change) {
    for (size_t i = 0; i < mesher->arrays[SC_SAVED].count; i++) {
        const sc_saved_triangle *saved = sc_saved_at(mesher, i);
        mesher->mesh.triangles[saved->number] = saved->triangle;
    }
    mesher->mesh.triangle_count = change->triangles_before;
    mesher->tally = change->before;
    free_listed_nodes(mesher, SC_TAKEN_NODES);
    sc_settle_pins(mesher, false);
    for (uint32_t i = 0; i < change->count; i++) {
        sc_flag_loose(mesher, change->first + i, false);
    }
    flag_listed(mesher, SC_OLD_LOOSE, 0);
}

static void release_arrays(sc_mesher *mesher) {
    for (size_t i = 0; i < SC_ARRAY_COUNT; i++) {
        sc_release(&mesher->memory, mesher->arrays[i].items);
        mesher->arrays[i] = (sc_array){0};
    }
    mesher->gathered = 0;
}

bool sc_mesh_replace(sc_mesh *mesh, const sc_set *old, uint32_t first, uint32_t count) {
    static const sc_set nothing = {0};
    sc_mesher *mesher = (sc_mesher *)mesh;
    edit change = {.old = old ? old : &nothing,
                   .first = first,
                   .count = count,
                   .before = mesher->tally,
                   .triangles_before = mesh->triangle_count};
    size_t held = mesher->memory.bytes;
    grant_effort(mesher, &change);
    bool done = sc_reserve_log(mesher, 3 * sc_maxz(count, change.old->count)) &&
                remove_segments(mesher, change.old) && list_new_ends(mesher, &change) &&
                insert_segments(mesher, &change) && sc_prune_vertices(mesher) &&
                (change.old->count == 0 || sc_flip_saved(mesher)) &&
                revisit_loose(mesher, &change) && mark_loose(mesher, &change);
    if (done) {
        keep(mesher, &change);
        sc_update_hints(mesher);
    } else {
        undo(mesher, &change);
    }
    release_arrays(mesher);
    if (done) {
        sc_compact_mesh(mesher);
    }
    mesher->owner->bytes += mesher->memory.bytes - held;
    return done;
}

static void write_square(sc_mesher *mesher) {
    const float far = SC_MESH_EXTENT;
    for (uint32_t i = 0; i < 2; i++) {
        float sign = i ? -1.0F : 1.0F;
        sc_write_triangle(
            mesher, sc_take_triangle(mesher),
            (sc_half_edge){{sign * far, -sign * far}, SC_LINK_OUTSIDE, SEGCAST_NONE},
            (sc_half_edge){{sign * far, sign * far}, 4 * (1 - i), SEGCAST_NONE},
            (sc_half_edge){{-sign * far, -sign * far}, SC_LINK_OUTSIDE, SEGCAST_NONE});
    }
}

/* Stops early, with `*fits` false, if the triangles alone are over the budget. */
static bool build(sc_mesher *mesher, edit *change, size_t budget, bool *fits) {
    if (!list_new_ends(mesher, change)) {
        return false;
    }
    uint64_t triangles = 2 * (uint64_t)sc_count_new_vertices(mesher) + 2;
    *fits = triangles * sizeof(sc_triangle) <= budget;
    if (!*fits) {
        return true;
    }
    if (!sc_resize_triangles(mesher, triangles)) {
        return false;
    }
    write_square(mesher);
    grant_effort(mesher, change);
    if (!insert_segments(mesher, change) || !sc_update_hints(mesher) ||
        !mark_loose(mesher, change)) {
        return false;
    }
    keep(mesher, change);
    return true;
}

static void release_mesher(sc_mesher *mesher) {
    sc_memory memory = mesher->memory;
    sc_release(&memory, mesher->mesh.triangles);
    sc_release(&memory, mesher->mesh.wall_lists);
    sc_release(&memory, mesher->hints.cells);
    sc_release(&memory, mesher->pins);
    sc_release(&memory, mesher);
}

bool sc_mesh_create(sc_memory *memory, sc_set *still, sc_set *chunks, size_t budget,
                    sc_mesh **out) {
    *out = NULL;
    sc_memory own = {.allocator = memory->allocator, .spares = memory->spares};
    sc_mesher *mesher = sc_allocate(&own, sizeof *mesher);
    if (!mesher) {
        return false;
    }
    *mesher = (sc_mesher){.tally = {.free_triangle = SEGCAST_NONE},
                          .memory = own,
                          .owner = memory,
                          .still = still,
                          .chunks = chunks,
                          .free_node = SEGCAST_NONE};
    const sc_set nothing = {0};
    edit change = {.old = &nothing, .first = still->first, .count = still->count};
    bool fits = false, done = build(mesher, &change, budget, &fits);
    release_arrays(mesher);
    if (done && fits) {
        sc_compact_mesh(mesher);
    }
    if (!done || !fits || mesher->memory.bytes > budget) {
        for (uint32_t i = 0; i < still->count; i++) {
            still->flags[i] &= (uint8_t)~SC_LOOSE;
        }
        release_mesher(mesher);
        return done;
    }
    mesher->logging = true;
    memory->bytes += mesher->memory.bytes;
    *out = &mesher->mesh;
    return true;
}

void sc_mesh_destroy(sc_mesh *mesh) {
    if (mesh) {
        sc_mesher *mesher = (sc_mesher *)mesh;
        mesher->owner->bytes -= mesher->memory.bytes;
        release_mesher(mesher);
    }
}

size_t sc_mesh_bytes(const sc_mesh *mesh) {
    return mesh ? ((const sc_mesher *)mesh)->memory.bytes : 0;
}
