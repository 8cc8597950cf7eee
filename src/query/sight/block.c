#include "query/sight/block.h"

void sc_block_take(sc_sight_block *block, const sc_part *part, size_t most, sc_arena *memory) {
    const sc_sight *sight = part->sight;
    const bool rich = sight->has_bodies || sight->has_teams || part->ids_collide;
    const size_t capacity = rich ? most / 2 : most, words = capacity * sizeof(uint32_t);
    *block = (sc_sight_block){.capacity = capacity};
    sc_target_block *targets = &block->targets;
    targets->x = sc_take(memory, words);
    targets->y = sc_take(memory, words);
    targets->agent = sc_take(memory, words);
    targets->triangle = sc_take(memory, words);
    targets->radius = sight->has_bodies ? sc_take(memory, words) : NULL;
    targets->layers = sight->has_teams ? sc_take(memory, words) : NULL;
    targets->open = sc_take(memory, capacity / SC_GROUP);
    for (size_t side = 0; side < 4; side++) { /* A block has either boxes or triangles. */
        targets->box[side] = (float *)targets->triangle + side * (capacity / SC_GROUP);
    }
    if (most < SC_BLOCK_TARGETS) {
        return; /* It is never walked. */
    }
    targets->starts = sc_take(memory, (SC_BUCKETS + 1) * sizeof(uint16_t));
    block->unplaced = sc_take(memory, capacity / SC_GROUP);
    block->unplaced_groups = sc_take(memory, capacity / SC_GROUP * sizeof(uint16_t));
    block->primary = sc_take(memory, words / 2);
    block->on_wall = sc_take(memory, capacity / SC_GROUP);
    if (part->ids_collide) {
        block->ids = SC_COLUMN(sight->targets, id);
        block->first_with_id = sc_take(memory, SC_ID_BUCKETS * sizeof(uint16_t));
        block->next_with_id = sc_take(memory, words / 2);
    }
}

SC_INLINE bool any_in_box(const unsigned char *x, const unsigned char *y, sc_box box) {
    uint32_t any = 0;
    for (size_t i = 0; i < SC_CROWD_LEAF; i++) {
        const float at_x = sc_get_float((sc_column){x, sizeof(float)}, i),
                    at_y = sc_get_float((sc_column){y, sizeof(float)}, i);
        any |= 0U - (uint32_t)((at_x >= box.low_x) & (at_x <= box.high_x) & (at_y >= box.low_y) &
                               (at_y <= box.high_y));
    }
    return any != 0;
}

/* A crowd with no boxes is scanned, with vector code where its columns allow that. */
static size_t next_leaf(const sc_part *part, size_t rank, sc_box box) {
    const sc_crowd *crowd = &part->targets;
    if (crowd->order) {
        return sc_next_crowd_leaf(crowd, rank, box);
    }
    const sc_column x = SC_COLUMN(crowd->agents, x), y = SC_COLUMN(crowd->agents, y);
    if (x.step == sizeof(float) && y.step == sizeof(float) && !part->sight->has_bodies) {
        while (rank + SC_CROWD_LEAF <= crowd->count &&
               !any_in_box(x.base + rank * x.step, y.base + rank * y.step, box)) {
            rank += SC_CROWD_LEAF;
        }
    }
    return rank;
}

/* Only a point that is on no edge touches just one triangle. */
static bool is_reached(const sc_part *part, const uint32_t *triangles, uint32_t rank) {
    const uint32_t location = sc_locate_target(part, rank), bit = location % SC_REACHED_BITS;
    return (location & SC_ON_EDGE) | (triangles[bit / 32] >> bit % 32 & 1);
}

/* Keeps those of some ranks whose targets are good, wanted, reached, and not yet seen if that
 * matters. */
static size_t keep_of_interest(const sc_part *part, const sc_reach *reach, uint32_t *ranks,
                               size_t count, bool all_wanted) {
    const sc_sight *sight = part->sight;
    const bool all_good = part->targets.order || sight->bad_target == SIZE_MAX;
    size_t kept = 0;
    if (reach->triangles) {
        for (size_t i = 0; i < count; i++) {
            ranks[kept] = ranks[i];
            kept += is_reached(part, reach->triangles, ranks[i]);
        }
        count = kept;
    }
    if (all_good && !sight->seen_row && all_wanted) {
        return count;
    }
    kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t agent = sc_crowd_agent(&part->targets, ranks[i]);
        ranks[kept] = ranks[i];
        kept += (all_good || sc_agent_is_good(sight->targets, agent)) &&
                (sc_target_layers(sight->targets, agent) & reach->target_mask) &&
                !(sight->seen_row && sc_sight_has_seen(sight, agent));
    }
    return kept;
}

static bool holds_box(sc_box outer, sc_box inner) {
    return outer.low_x <= inner.low_x && outer.low_y <= inner.low_y &&
           inner.high_x <= outer.high_x && inner.high_y <= outer.high_y;
}

size_t sc_gather_targets(const sc_part *part, const sc_reach *reach, size_t *next, uint32_t *ranks,
                         size_t most) {
    const sc_crowd *crowd = &part->targets;
    const segcast_agents agents = *crowd->agents;
    const sc_box box = reach->box;
    const sc_box valid = sc_box_grown((sc_box){0, 0, 0, 0}, SEGCAST_MAX_COORDINATE);
    size_t count = 0, rank = next_leaf(part, *next, box);
    for (; rank < crowd->count && count + sc_minz(SC_CROWD_LEAF, crowd->count - rank) <= most;
         rank = next_leaf(part, rank, box)) {
        const size_t end = sc_minz(rank + SC_CROWD_LEAF, crowd->count);
        const uint32_t layers =
            crowd->layers ? crowd->layers[rank / SC_CROWD_LEAF] : SEGCAST_ALL_LAYERS;
        if (!(layers & reach->target_mask)) {
            rank = end;
            continue;
        }
        const bool inside =
            holds_box(box, crowd->order ? crowd->boxes[0][rank / SC_CROWD_LEAF] : valid);
        size_t found = 0;
        for (; rank < end; rank++) {
            ranks[count + found] = (uint32_t)rank;
            found += inside ||
                     sc_boxes_meet(
                         box, sc_target_box(sc_read_target(&agents, sc_crowd_agent(crowd, rank))));
        }
        count +=
            keep_of_interest(part, reach, ranks + count, found, !(layers & ~reach->target_mask));
    }
    *next = rank;
    return count;
}

static void load_column(void *to, sc_column from, const uint32_t *agents, size_t count,
                        uint32_t otherwise) {
    for (size_t place = 0; to && place < count; place++) {
        const uint32_t word = sc_get_u32_or(from, agents[place], otherwise);
        memcpy((uint32_t *)to + place, &word, sizeof word);
    }
}

void sc_block_load(sc_sight_block *block, const sc_part *part, const uint32_t *ranks,
                   size_t count) {
    sc_target_block *targets = &block->targets;
    const segcast_agents *agents = part->targets.agents;
    targets->count = count;
    block->has_boxes = block->by_triangle = false;
    const size_t groups = sc_block_groups(targets), padded = groups * SC_GROUP;
    uint32_t *listed = targets->agent;
    for (size_t place = 0; place < count; place++) {
        listed[place] = sc_crowd_agent(&part->targets, ranks[place]);
    }
    for (size_t place = count; place < padded; place++) {
        listed[place] = listed[count - 1];
    }
    load_column(targets->x, SC_COLUMN(agents, x), listed, padded, 0);
    load_column(targets->y, SC_COLUMN(agents, y), listed, padded, 0);
    load_column(targets->radius, SC_COLUMN(agents, target_radius), listed, padded, 0);
    load_column(targets->layers, SC_COLUMN(agents, target_layers), listed, padded,
                SEGCAST_ALL_LAYERS);
    memset(targets->open, UINT8_MAX, groups);
    targets->open[groups - 1] = (uint8_t)(UINT8_MAX >> (padded - count));
}

void sc_block_box_groups(sc_sight_block *block) {
    const sc_target_block targets = block->targets;
    const size_t groups = sc_block_groups(&targets);
    sc_box all = sc_empty_box();
    for (size_t group = 0; group < groups; group++) {
        sc_box box = sc_empty_box();
        float radius = 0;
        SC_UNROLL
        for (size_t place = group * SC_GROUP; place < (group + 1) * SC_GROUP; place++) {
            const float x = targets.x[place], y = targets.y[place];
            box = sc_box_union(box, (sc_box){x, y, x, y});
            radius = targets.radius ? sc_maxf(radius, targets.radius[place]) : 0;
        }
        box = radius > 0 ? sc_box_around(box, radius + 0x1p-98F) : box;
        targets.box[0][group] = box.low_x, targets.box[1][group] = box.low_y;
        targets.box[2][group] = box.high_x, targets.box[3][group] = box.high_y;
        all = sc_box_union(all, box);
    }
    for (size_t group = groups; group % SC_GROUP != 0; group++) {
        for (size_t side = 0; side < 4; side++) {
            targets.box[side][group] = 0;
        }
    }
    block->box = all;
    block->has_boxes = true;
}
