/* Single segments by number: switching them, changing their layers, and reading them back. */
#include "base/check.h"
#include "base/float_state.h"
#include "scene/store.h"

/* The set that has a segment, or NULL. */
static const sc_set *set_of(const segcast_scene *scene, uint32_t number) {
    if (number < scene->still.count + scene->moving.count) {
        return number < scene->still.count ? &scene->still : &scene->moving;
    }
    const sc_set *set = &scene->chunks;
    const uint32_t index = number - set->first;
    return index < set->count && !(set->flags[index] & SC_UNUSED) ? set : NULL;
}

typedef struct target {
    sc_set *set;
    sc_traits *traits;
    uint32_t index;
} target;

static segcast_status find_target(segcast_scene *scene, uint32_t number, target *found) {
    if (!scene) {
        return SEGCAST_NULL_ARGUMENT;
    }
    sc_store *store = sc_store_of(scene);
    const sc_set *set = set_of(scene, number);
    if (set == &scene->still) {
        *found = (target){&scene->still, &store->still_traits, number};
    } else if (set == &scene->moving) {
        *found = (target){&scene->moving, &store->moving_traits, number - scene->moving.first};
    } else {
        *found = (target){&scene->chunks, &store->chunk_traits, number - scene->chunks.first};
    }
    return set ? SEGCAST_OK : SEGCAST_BAD_INDEX;
}

segcast_status segcast_scene_set_enabled(segcast_scene *scene, uint32_t segment, uint32_t enabled) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scene_set_enabled(scene, segment, enabled));
    target found;
    SC_TRY(find_target(scene, segment, &found));
    uint8_t *flags = &found.set->flags[found.index];
    if (!(*flags & SC_SWITCHED_OFF) == (enabled != 0)) {
        return SEGCAST_OK;
    }
    found.traits->switched -= sc_is_switched(found.set, found.index);
    *flags ^= SC_SWITCHED_OFF;
    found.traits->switched += sc_is_switched(found.set, found.index);
    sc_traits_summarise(found.traits, found.set);
    sc_store *store = sc_store_of(scene);
    if (found.set == &scene->still &&
        sc_sparse_switch(&store->sparse, found.set, found.index, &scene->memory)) {
        sc_store_list_indexes(store);
    }
    sc_outlines_note_change(store, found.set, found.index);
    return SEGCAST_OK;
}

segcast_status segcast_scene_set_layers(segcast_scene *scene, uint32_t segment, uint32_t layers) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scene_set_layers(scene, segment, layers));
    target found;
    SC_TRY(find_target(scene, segment, &found));
    sc_store *store = sc_store_of(scene);
    if (layers == found.set->layers[found.index]) {
        return SEGCAST_OK;
    }
    sc_traits_relayer(found.traits, found.set, found.index, layers);
    sc_outlines_note_change(store, found.set, found.index);
    if (found.set == &scene->moving) {
        sc_moving_index_relayer(&store->moving_index, found.set, found.index);
        store->relayered = true;
    }
    sc_store_list_indexes(store);
    return SEGCAST_OK;
}

static segcast_status check_columns(const segcast_segment_columns *columns) {
    bool overlaps = SC_BAD_STRIDE(columns, ax) || SC_BAD_STRIDE(columns, ay) ||
                    SC_BAD_STRIDE(columns, bx) || SC_BAD_STRIDE(columns, by) ||
                    SC_BAD_STRIDE(columns, radius) || SC_BAD_STRIDE(columns, move_x) ||
                    SC_BAD_STRIDE(columns, move_y) || SC_BAD_STRIDE(columns, id) ||
                    SC_BAD_STRIDE(columns, layers) || SC_BAD_STRIDE(columns, one_sided) ||
                    SC_BAD_STRIDE(columns, enabled) || SC_BAD_STRIDE(columns, solid) ||
                    SC_BAD_STRIDE(columns, bottom) || SC_BAD_STRIDE(columns, top) ||
                    SC_BAD_STRIDE(columns, density);
    return overlaps ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

static void put_segment(const segcast_segment_columns *columns, size_t row, sc_segment segment) {
    sc_put_float(SC_OUTPUT(columns, ax), row, segment.line.ax);
    sc_put_float(SC_OUTPUT(columns, ay), row, segment.line.ay);
    sc_put_float(SC_OUTPUT(columns, bx), row, segment.line.bx);
    sc_put_float(SC_OUTPUT(columns, by), row, segment.line.by);
    sc_put_float(SC_OUTPUT(columns, radius), row, segment.radius);
    sc_put_float(SC_OUTPUT(columns, move_x), row, segment.move_x);
    sc_put_float(SC_OUTPUT(columns, move_y), row, segment.move_y);
    sc_put_u32(SC_OUTPUT(columns, id), row, segment.id);
    sc_put_u32(SC_OUTPUT(columns, layers), row, segment.layers);
    sc_put_u8(SC_OUTPUT(columns, one_sided), row, (segment.flags & SC_ONE_SIDED) != 0);
    sc_put_u8(SC_OUTPUT(columns, enabled), row, (segment.flags & SC_SWITCHED_OFF) == 0);
    sc_put_u8(SC_OUTPUT(columns, solid), row, (uint8_t)sc_solid_of_flags(segment.flags));
    sc_put_float(SC_OUTPUT(columns, bottom), row, segment.prism.bottom);
    sc_put_float(SC_OUTPUT(columns, top), row, segment.prism.top);
    sc_put_float(SC_OUTPUT(columns, density), row, segment.prism.density);
}

segcast_status segcast_scene_get_segments(const segcast_scene *scene, const uint32_t *numbers,
                                          size_t count, const segcast_segment_columns *columns,
                                          size_t *bad_index) {
    if (!scene || !columns || (count > 0 && !numbers)) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(count > SEGCAST_MAX_BATCH ? SEGCAST_TOO_MANY : check_columns(columns));
    const sc_column wanted = sc_column_make(numbers, 0, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = sc_get_u32(wanted, i);
        if (number < SEGCAST_INVALID && !set_of(scene, number)) {
            sc_report_index(bad_index, i);
            return SEGCAST_BAD_INDEX;
        }
    }
    const segcast_segment_columns to = *columns; /* A copy, which the stores cannot alias. */
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = sc_get_u32(wanted, i);
        const sc_set *set = set_of(scene, number);
        put_segment(&to, i,
                    set ? sc_set_segment(set, number - set->first)
                        : (sc_segment){.id = SEGCAST_NONE, .flags = SC_SWITCHED_OFF});
    }
    return SEGCAST_OK;
}
