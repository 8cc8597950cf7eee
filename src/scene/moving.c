/* The moving set. Everything that can fail happens before anything is changed. */
#include "base/check.h"
#include "engine/scene.h"

static void place_moving(segcast_scene *scene, sc_layout *layout, size_t capacity) {
    sc_set_place(&scene->moving, layout, capacity, true, true);
    scene->moving.move_x = sc_place(layout, capacity, sizeof(float));
    scene->moving.move_y = sc_place(layout, capacity, sizeof(float));
    scene->moving_room = sc_place(layout, sc_bvh_room(capacity), 1);
}

/* Growing drops the old set. It grows by half at least, so that a rising count settles soon. */
static bool reserve(segcast_scene *scene, size_t count) {
    if (count <= scene->moving_capacity) {
        return true;
    }
    size_t capacity = sc_maxz(count, scene->moving_capacity + scene->moving_capacity / 2);
    segcast_scene trial;
    sc_layout layout = {0};
    place_moving(&trial, &layout, capacity);
    layout = (sc_layout){.base = sc_allocate(&scene->memory, layout.size)};
    if (!layout.base) {
        return false;
    }
    sc_release(&scene->memory, scene->moving_block);
    scene->moving_block = layout.base;
    scene->moving_capacity = capacity;
    place_moving(scene, &layout, capacity);
    return true;
}

segcast_status segcast_scene_set_moving(segcast_scene *scene, const segcast_segments *segments,
                                        size_t *bad_index) {
    if (!scene) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_check_segments(segments, 0, bad_index));
    if (!reserve(scene, segments->count)) {
        return SEGCAST_NO_MEMORY;
    }
    scene->moving.count = (uint32_t)segments->count;
    sc_set_fill(&scene->moving, segments, 0);
    sc_bvh_rebuild(&scene->indexes[1].bvh, &scene->moving, scene->moving_room);
    return SEGCAST_OK;
}

static uint32_t index_of(const sc_set *set, sc_column numbers, size_t change) {
    return numbers.base ? sc_get_u32(numbers, change) - set->first : (uint32_t)change;
}

static void apply_change(sc_set *set, uint32_t index, const segcast_segments *changes, size_t i) {
    sc_line *line = &set->lines[index];
    line->ax = sc_get_float_or(SC_COLUMN(changes, ax), i, line->ax);
    line->ay = sc_get_float_or(SC_COLUMN(changes, ay), i, line->ay);
    line->bx = sc_get_float_or(SC_COLUMN(changes, bx), i, line->bx);
    line->by = sc_get_float_or(SC_COLUMN(changes, by), i, line->by);
    if (changes->radius) {
        set->radius[index] = sc_get_float(SC_COLUMN(changes, radius), i);
        set->round |= set->radius[index] > 0;
    }
    if (changes->move_x) {
        set->move_x[index] = sc_get_float(SC_COLUMN(changes, move_x), i);
    }
    if (changes->move_y) {
        set->move_y[index] = sc_get_float(SC_COLUMN(changes, move_y), i);
    }
    if (changes->id) {
        set->id[index] = sc_get_u32(SC_COLUMN(changes, id), i);
        set->low_id = 0;
        set->high_id = SEGCAST_NONE - 1;
    }
    if (changes->layers) {
        set->layers[index] = sc_get_u32(SC_COLUMN(changes, layers), i);
        set->hidden |= set->layers[index] == 0;
    }
    if (changes->one_sided) {
        bool one_sided = sc_get_flag(SC_COLUMN(changes, one_sided), i);
        set->flags[index] =
            (uint8_t)((set->flags[index] & SC_OFF) | (one_sided ? SC_ONE_SIDED : 0));
        set->one_sided |= one_sided;
    }
}

segcast_status segcast_scene_update_moving(segcast_scene *scene, const uint32_t *numbers,
                                           const segcast_segments *changes, size_t *bad_index) {
    if (!scene) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_check_segments_struct(changes, SEGCAST_MAX_SEGMENTS));
    SC_TRY(sc_check_segment_values(changes, 0, bad_index));
    const segcast_segments source = *changes; /* A copy, which the changes cannot alias. */
    sc_set *set = &scene->moving;
    sc_column targets = sc_column_make(numbers, 0, sizeof *numbers);
    for (size_t i = 0; i < source.count; i++) {
        if (index_of(set, targets, i) >= set->count) {
            sc_report_index(bad_index, i);
            return SEGCAST_BAD_INDEX;
        }
    }
    bool motion = source.count > 0 && (source.move_x || source.move_y);
    if (motion && !set->moves) {
        memset(set->move_x, 0, set->count * sizeof(float));
        memset(set->move_y, 0, set->count * sizeof(float));
        set->moves = set->round = true;
    }
    for (size_t i = 0; i < source.count; i++) {
        apply_change(set, index_of(set, targets, i), &source, i);
    }
    if (source.ax || source.ay || source.bx || source.by || source.radius || motion) {
        sc_bvh_rebuild(&scene->indexes[1].bvh, set, scene->moving_room);
    }
    return SEGCAST_OK;
}
