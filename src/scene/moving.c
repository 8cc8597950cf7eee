/* The moving set. Everything that can fail happens before anything is changed. */
#include "base/check.h"
#include "base/float_state.h"
#include "scene/store.h"

static void place_moving(sc_set *set, sc_moving_index *index, sc_layout *layout, size_t capacity) {
    sc_set_place(set, layout, capacity, true, true);
    set->move_x = sc_place(layout, capacity, sizeof *set->move_x);
    set->move_y = sc_place(layout, capacity, sizeof *set->move_y);
    sc_moving_index_place(index, layout, capacity);
}

/* It grows by half at least, so that a rising count settles soon. */
static size_t capacity_for(const sc_store *store, size_t count) {
    const size_t capacity = store->moving_capacity;
    return count <= capacity ? capacity : sc_maxz(count, capacity + capacity / 2);
}

/* Growing keeps only the flags. */
static bool reserve(sc_store *store, size_t count) {
    if (count <= store->moving_capacity) {
        return true;
    }
    segcast_scene *scene = &store->scene;
    const size_t capacity = capacity_for(store, count);
    sc_set grown = scene->moving;
    sc_layout layout = {0};
    place_moving(&grown, &(sc_moving_index){0}, &layout, capacity);
    layout = (sc_layout){.base = sc_allocate(&scene->memory, layout.size)};
    if (!layout.base || !sc_set_resize_prisms(&grown, capacity, &scene->memory)) {
        sc_release(&scene->memory, layout.base);
        return false;
    }
    place_moving(&grown, &store->moving_index, &layout, capacity);
    if (grown.count > 0) {
        memcpy(grown.flags, scene->moving.flags, grown.count);
    }
    sc_release(&scene->memory, store->moving_block);
    scene->moving = grown;
    store->moving_block = layout.base;
    store->moving_capacity = capacity;
    return true;
}

static void index_all(sc_store *store) {
    uint32_t wall_layers = store->still_traits.layers | store->chunk_traits.layers;
    sc_moving_index_build(&store->moving_index, &store->scene.moving, wall_layers);
    store->relayered = false;
}

static segcast_status replace(segcast_scene *scene, const segcast_segments *segments,
                              bool keep_switches, size_t *bad_index) {
    SC_IN_DEFAULT_FLOAT_STATE(replace(scene, segments, keep_switches, bad_index));
    if (!scene) {
        return SEGCAST_NULL_ARGUMENT;
    }
    sc_store *store = sc_store_of(scene);
    SC_TRY(sc_check_segments(segments, 0, bad_index));
    if (!sc_set_admit_prisms(&scene->moving, store->moving_capacity, segments, &scene->memory) ||
        !sc_outlines_admit_moving(store, segments, capacity_for(store, segments->count)) ||
        !reserve(store, segments->count)) {
        return SEGCAST_NO_MEMORY;
    }
    store->solid_given |= segments->solid != NULL;
    if (store->moving_capacity == 0) {
        sc_store_list_indexes(store);
        return SEGCAST_OK;
    }
    sc_set *set = &scene->moving;
    const size_t kept = keep_switches && set->hidden ? sc_minz(set->count, segments->count) : 0;
    const uint8_t *old_flags = memcpy(store->moving_index.work, set->flags, kept);
    set->count = (uint32_t)segments->count;
    sc_set_fill(set, segments, 0);
    for (size_t i = 0; i < kept; i++) {
        set->flags[i] |= old_flags[i] & SC_SWITCHED_OFF;
    }
    store->motion_written = set->moves;
    sc_traits_recount(&store->moving_traits, set);
    index_all(store);
    sc_store_list_indexes(store);
    sc_outlines_retrace_moving(store);
    return SEGCAST_OK;
}

segcast_status segcast_scene_set_moving(segcast_scene *scene, const segcast_segments *segments,
                                        size_t *bad_index) {
    return replace(scene, segments, false, bad_index);
}

segcast_status segcast_scene_replace_moving(segcast_scene *scene, const segcast_segments *segments,
                                            size_t *bad_index) {
    return replace(scene, segments, true, bad_index);
}

/* ---- Updates --------------------------------------------------------------------------------- */

typedef struct update {
    segcast_segments changes; /* A copy, which the stores cannot alias. */
    sc_column numbers;
    bool reshapes; /* it may change what the index holds */
    bool retraits; /* it may change the set's traits */
} update;

/* Copies some of the changes to a field of 4 bytes, which recurs every `pitch` bytes. */
static void copy_column(const update *work, const sc_set *set, sc_range rows, sc_column column,
                        void *field, size_t pitch) {
    const sc_output to = {field, pitch};
    const sc_set numbering = {.first = set->first};
    const sc_column numbers = work->numbers;
    for (size_t i = rows.first; column.base && i < (size_t)rows.first + rows.count; i++) {
        sc_put_u32(to, sc_changed_member(&numbering, numbers, i), sc_get_u32(column, i));
    }
}

static void copy_changes(const update *work, const sc_set *set, sc_range rows) {
    const segcast_segments *changes = &work->changes;
    copy_column(work, set, rows, SC_COLUMN(changes, ax), &set->lines->ax, sizeof *set->lines);
    copy_column(work, set, rows, SC_COLUMN(changes, ay), &set->lines->ay, sizeof *set->lines);
    copy_column(work, set, rows, SC_COLUMN(changes, bx), &set->lines->bx, sizeof *set->lines);
    copy_column(work, set, rows, SC_COLUMN(changes, by), &set->lines->by, sizeof *set->lines);
    copy_column(work, set, rows, SC_COLUMN(changes, radius), set->radius, sizeof *set->radius);
    copy_column(work, set, rows, SC_COLUMN(changes, move_x), set->move_x, sizeof *set->move_x);
    copy_column(work, set, rows, SC_COLUMN(changes, move_y), set->move_y, sizeof *set->move_y);
    copy_column(work, set, rows, SC_COLUMN(changes, id), set->id, sizeof *set->id);
    copy_column(work, set, rows, SC_COLUMN(changes, layers), set->layers, sizeof *set->layers);
    const uint32_t given =
        (changes->one_sided ? SC_ONE_SIDED : 0U) | (changes->solid ? SC_FACE | SC_SEAM : 0U);
    const size_t end = (size_t)rows.first + rows.count;
    for (size_t i = rows.first; given && i < end; i++) {
        uint8_t *flags = &set->flags[sc_changed_member(set, work->numbers, i)];
        *flags = (uint8_t)((*flags & ~given) | sc_read_flags(changes, i));
    }
    for (size_t i = rows.first; sc_gives_prisms(changes) && i < end; i++) {
        sc_prism *prism = &set->prisms[sc_changed_member(set, work->numbers, i)];
        *prism = sc_read_prism(changes, i, *prism);
    }
}

/* Until the traits are summarised again, the set reads every column that the changes have. */
static void admit_columns(sc_store *store, const segcast_segments *changes) {
    sc_set *set = &store->scene.moving;
    bool motion = changes->move_x || changes->move_y;
    if (motion && !store->motion_written) {
        memset(set->move_x, 0, set->count * sizeof *set->move_x);
        memset(set->move_y, 0, set->count * sizeof *set->move_y);
        store->motion_written = true;
    }
    set->moves |= motion;
    set->round |= motion || changes->radius;
}

static void update_one(sc_store *store, const update *work, uint32_t row) {
    const sc_set *set = &store->scene.moving;
    const uint32_t member = sc_changed_member(set, work->numbers, row);
    if (work->reshapes) {
        sc_moving_index_erase(&store->moving_index, set, member);
    }
    if (work->retraits) {
        sc_traits_remove(&store->moving_traits, set, (sc_range){member, 1});
    }
    copy_changes(work, set, (sc_range){row, 1});
    if (work->retraits) {
        sc_traits_add(&store->moving_traits, set, (sc_range){member, 1});
        sc_moving_index_relayer(&store->moving_index, set, member);
    }
    if (work->reshapes) {
        sc_moving_index_insert(&store->moving_index, set, member);
    }
}

static void update_all(sc_store *store, const update *work) {
    sc_set *set = &store->scene.moving;
    sc_moving_index *index = &store->moving_index;
    const sc_range rows = {0, (uint32_t)work->changes.count};
    const bool bulk = sc_is_bulk_change(rows.count, set->count);
    store->relayered |= work->changes.layers != NULL;
    if (bulk && work->reshapes && (store->relayered || work->changes.radius)) {
        copy_changes(work, set, rows);
        sc_traits_recount(&store->moving_traits, set);
        index_all(store);
        return;
    }
    bool one_by_one =
        (work->reshapes && sc_moving_index_begin(index, set, work->numbers, rows.count)) ||
        work->changes.layers || (work->retraits && !bulk);
    if (one_by_one) {
        for (uint32_t row = 0; row < rows.count; row++) {
            update_one(store, work, row);
        }
        sc_traits_summarise(&store->moving_traits, set);
    } else {
        copy_changes(work, set, rows);
        if (work->retraits) {
            sc_traits_recount(&store->moving_traits, set);
        }
    }
    sc_moving_index_end(index, set);
}

segcast_status segcast_scene_update_moving(segcast_scene *scene, const uint32_t *numbers,
                                           const segcast_segments *changes, size_t *bad_index) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scene_update_moving(scene, numbers, changes, bad_index));
    if (!scene) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_check_segments_struct(changes, SEGCAST_MAX_SEGMENTS));
    SC_TRY(sc_check_segment_values(changes, 0, bad_index));
    const bool resizes = changes->radius || changes->move_x || changes->move_y;
    const update work = {*changes, sc_column_make(numbers, 0, sizeof *numbers),
                         resizes || changes->ax || changes->ay || changes->bx || changes->by,
                         resizes || changes->id || changes->layers || changes->one_sided ||
                             changes->solid || sc_gives_prisms(changes)};
    for (size_t i = 0; i < changes->count; i++) {
        const uint32_t member = sc_changed_member(&scene->moving, work.numbers, i);
        segcast_status status = member < scene->moving.count ? SEGCAST_OK : SEGCAST_BAD_INDEX;
        if (status == SEGCAST_OK && !changes->bottom != !changes->top) {
            status =
                sc_check_prism(sc_read_prism(changes, i, sc_set_prism(&scene->moving, member)));
        }
        if (status != SEGCAST_OK) {
            sc_report_index(bad_index, i);
            return status;
        }
    }
    if (changes->count > 0) {
        sc_store *store = sc_store_of(scene);
        if (!sc_set_admit_prisms(&scene->moving, store->moving_capacity, changes, &scene->memory) ||
            !sc_outlines_admit_moving(store, changes, store->moving_capacity)) {
            return SEGCAST_NO_MEMORY;
        }
        store->solid_given |= changes->solid != NULL;
        admit_columns(store, changes);
        update_all(store, &work);
        sc_store_list_indexes(store);
        sc_outlines_update_moving(store, work.numbers, changes);
    }
    return SEGCAST_OK;
}
