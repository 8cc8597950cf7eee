/* A changed scene's insides, against its record. */
#include "engine/scene.h"
#include "support/edits.h"
#include "support/mesh_check.h"

#include <stdlib.h>

static const char *read_back_fault(const segcast_scene *scene, const recorded_part *part) {
    static recorded got[MOST_IN_PART];
    uint32_t numbers[MOST_IN_PART];
    for (uint32_t i = 0; i < part->count; i++) {
        numbers[i] = part->first + i;
    }
    const uint32_t step = sizeof *got;
    const segcast_segment_columns columns = {.ax = &got->ax,
                                             .ay = &got->ay,
                                             .bx = &got->bx,
                                             .by = &got->by,
                                             .radius = &got->radius,
                                             .id = &got->id,
                                             .layers = &got->layers,
                                             .one_sided = &got->one_sided,
                                             .enabled = &got->enabled,
                                             .solid = &got->solid,
                                             .bottom = &got->bottom,
                                             .top = &got->top,
                                             .density = &got->density,
                                             .stride = {step, step, step, step, step, 0, 0, step,
                                                        step, step, step, step, step, step, step}};
    if (segcast_scene_get_segments(scene, numbers, part->count, &columns, NULL) != SEGCAST_OK) {
        return "recorded segments can be read";
    }
    for (size_t i = 0; i < part->count; i++) {
        if (memcmp(&got[i], &part->segments[i], offsetof(recorded, enabled) + 1) != 0) {
            return "segments read back as recorded";
        }
    }
    return NULL;
}

static const char *summary_fault(const sc_set *set, const recorded_part *parts, size_t count) {
    bool round = false, one_sided = false, hidden = false, named = false, in_range = true;
    bool faces = false, heights = false;
    for (const recorded_part *part = parts; part < parts + count; part++) {
        for (const recorded *each = part->segments; each < part->segments + part->count; each++) {
            round |= each->radius > 0;
            one_sided |= each->one_sided != 0;
            hidden |= !each->enabled || each->layers == 0 || each->solid * each->solid > 1;
            faces |= each->solid != 0;
            heights |= each->top != INFINITY;
            named |= each->id != SEGCAST_NONE;
            in_range &=
                each->id == SEGCAST_NONE || (set->low_id <= each->id && each->id <= set->high_id);
        }
    }
    bool exact = set->round == round && set->one_sided == one_sided && set->hidden == hidden &&
                 set->faces == faces && set->heights == heights &&
                 (set->low_id <= set->high_id) == named;
    return exact && in_range ? NULL : "a set's summary is true, and no wider than it need be";
}

static bool grid_offers(const sc_grid *grid, uint32_t member, float x, float y) {
    if (!sc_frame_holds(&grid->frame, (sc_box){x, y, x, y})) {
        return false;
    }
    const sc_line at = sc_frame_line(&grid->frame, (sc_line){x, y, x, y});
    const size_t cell = (size_t)at.ay * grid->width + (size_t)at.ax;
    size_t block = sc_raster_leaf(grid, cell);
    bool found = false;
    do {
        for (size_t lane = 0; lane < SC_BLOCK; lane++) {
            found |= grid->members[block * SC_BLOCK + lane] == member;
        }
    } while (grid->rects[block++].high & SC_CHAINED);
    const float fineness = (float)grid->fineness;
    const size_t fine =
        (size_t)(at.ay * fineness) * grid->width * grid->fineness + (size_t)(at.ax * fineness);
    return found && !(grid->clearance && grid->clearance[fine] != 0);
}

static bool is_offered(const segcast_scene *scene, const sc_set *set, uint32_t member, float x,
                       float y) {
    for (const sc_index *index = scene->indexes; index < scene->indexes + scene->index_count;
         index++) {
        for (uint32_t i = 0; index->set == set && i < index->bvh.count; i++) {
            const sc_node *node = &index->bvh.nodes[i];
            if (node->second == 0 && (set->layers[member] & ~index->layers) == 0 &&
                grid_offers(&node->grid, member, x, y)) {
                return true;
            }
        }
    }
    return false;
}

static const char *offer_fault(const segcast_scene *scene, const sc_set *set,
                               const recorded_part *part) {
    for (uint32_t i = 0; i < part->count; i++) {
        const recorded *each = &part->segments[i];
        const uint32_t member = part->first - set->first + i;
        if (each->enabled && !(is_offered(scene, set, member, each->ax, each->ay) &&
                               is_offered(scene, set, member, each->bx, each->by))) {
            return "a segment is in the leaves at its ends, in an index that has its layers";
        }
    }
    return NULL;
}

/* `present` is by place in the set, or NULL if all are used. */
static const char *index_fault(const sc_index *index, const uint8_t *present) {
    for (const sc_node *node = index->bvh.nodes;
         index->bvh.count > 0 && node < index->bvh.nodes + index->bvh.count; node++) {
        const sc_grid *grid = &node->grid;
        if (node->second != 0) {
            if (!sc_frame_holds(&grid->frame, node[1].grid.frame.box) ||
                !sc_frame_holds(&grid->frame, index->bvh.nodes[node->second].grid.frame.box)) {
                return "a node's box holds its children's";
            }
            continue;
        }
        for (size_t lane = 0; lane < (size_t)grid->block_count * SC_BLOCK; lane++) {
            const uint32_t member = grid->members[lane];
            if (member >= index->set->count || (present && !present[member])) {
                return "every lane names a segment that exists";
            }
        }
    }
    return NULL;
}

static const char *info_fault(const edited_scene *edited, size_t in_chunks) {
    segcast_scene_info info;
    bool right = segcast_scene_get_info(edited->scene, &info) == SEGCAST_OK &&
                 info.static_count == edited->parts[STATIC_PART].count &&
                 info.moving_count == edited->parts[MOVING_PART].count &&
                 info.chunk_count == edited->part_count - FIRST_CHUNK_PART &&
                 info.chunk_segment_count == in_chunks &&
                 (info.mesh_bytes > 0) == (edited->scene->mesh != NULL);
    return right ? NULL : "the info counts what was recorded";
}

const char *record_fault(const edited_scene *edited) {
    const segcast_scene *scene = edited->scene;
    const sc_set *const sets[] = {&scene->still, &scene->moving, &scene->chunks};
    uint8_t *present = calloc(scene->chunks.count + 1, 1);
    const char *fault = present ? NULL : "there is memory for the check";
    size_t in_chunks = 0;
    for (size_t i = 0; !fault && i < edited->part_count; i++) {
        const recorded_part *part = &edited->parts[i];
        fault = read_back_fault(scene, part);
        fault = fault ? fault : offer_fault(scene, sets[sc_minz(i, FIRST_CHUNK_PART)], part);
        if (!fault && i >= FIRST_CHUNK_PART) {
            memset(present + (part->first - SEGCAST_FIRST_CHUNK_SEGMENT), 1, part->count);
            in_chunks += part->count;
        }
    }
    for (size_t i = 0; !fault && i <= FIRST_CHUNK_PART; i++) {
        size_t count = i < FIRST_CHUNK_PART ? 1 : edited->part_count - FIRST_CHUNK_PART;
        fault = summary_fault(sets[i], &edited->parts[i], count);
    }
    for (uint32_t i = 0; !fault && i < scene->index_count; i++) {
        const sc_index *index = &scene->indexes[i];
        fault = index_fault(index, index->set == &scene->chunks ? present : NULL);
    }
    if (!fault && scene->mesh) {
        fault = mesh_fault(scene->mesh, present, false);
    }
    free(present);
    return fault ? fault : info_fault(edited, in_chunks);
}
