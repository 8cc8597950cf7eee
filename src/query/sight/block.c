#include "query/sight/block.h"

void *sc_block_take(sc_sight_block *block, const sc_part *part, sc_arena *memory) {
    const sc_sight *sight = part->sight;
    const bool rich = sight->has_bodies || sight->has_teams || part->ids_collide;
    const size_t capacity = rich ? SC_BLOCK_TARGETS / 2 : SC_BLOCK_TARGETS,
                 words = capacity * sizeof(uint32_t);
    *block = (sc_sight_block){.capacity = capacity};
    sc_target_block *targets = &block->targets;
    targets->x = sc_take(memory, words);
    targets->y = sc_take(memory, words);
    targets->agent = sc_take(memory, words);

    targets->radius = sight->has_bodies ? sc_take(memory, words) : NULL;
    targets->layers = sight->has_teams ? sc_take(memory, words) : NULL;
    targets->open = sc_take(memory, capacity / SC_GROUP);
    targets->triangle = sc_take(memory, words);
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
    return targets->triangle;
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

void sc_locate_agents(const sc_part *part, const sc_crowd *crowd, const uint32_t *ranks,
                      size_t count, uint32_t *locations) {
    enum { TOGETHER = 64 };
    const sc_world *world = part->walked;
    uint32_t *known = crowd->order == part->targets.order ? part->locations : NULL, any = 0;
    for (size_t i = 0; i < count; i++) {
        any |= locations[i] = known ? sc_peek_word(&known[ranks[i]]) : SC_UNLOCATED;
    }
    for (size_t next = 0; next < count && any == SC_UNLOCATED;) {
        float x[TOGETHER], y[TOGETHER];
        size_t at[TOGETHER], asked = 0;
        for (; next < count && asked < TOGETHER; next++) {
            if (locations[next] == SC_UNLOCATED) {
                const sc_box spot =
                    sc_agent_spot(crowd->agents, sc_crowd_agent(crowd, ranks[next]));
                x[asked] = spot.low_x, y[asked] = spot.low_y, at[asked++] = next;
            }
        }
        sc_location found[TOGETHER];
        sc_wedge_family[world->backend]->locate(world->scene->mesh, x, y, asked, found);
        for (size_t i = 0; i < asked; i++) {
            locations[at[i]] = found[i].triangle | (found[i].on_edge ? SC_ON_EDGE : 0) |
                               (found[i].on_wall ? SC_ON_WALL : 0);
            if (known) {
                sc_poke_word(&known[ranks[at[i]]], locations[at[i]]);
            }
        }
    }
}

static uint32_t has_bit(const uint32_t *bits, size_t index) {
    return bits[index / 32] >> index % 32 & 1;
}

/* Only a point that is on no edge touches just one triangle. */
static size_t keep_reached(const sc_part *part, const sc_reach *reach, uint32_t *ranks,
                           size_t count) {
    uint32_t locations[SC_CROWD_LEAF], reached = 0;
    sc_locate_agents(part, &part->targets, ranks, count, locations);
    for (size_t i = 0; i < count; i++) {
        reached |= (((locations[i] & SC_ON_EDGE) != 0) |
                    has_bit(reach->triangles, locations[i] & reach->triangle_mask))
                   << i;
    }
    size_t kept = 0;
    for (; reached != 0; reached &= reached - 1) {
        ranks[kept++] = ranks[sc_lowest_bit(reached)];
    }
    return kept;
}

/* Keeps those of some ranks whose targets are good, wanted, reached, and not yet seen if that
 * matters. */
static size_t keep_of_interest(const sc_part *part, const sc_reach *reach, uint32_t *ranks,
                               size_t count, bool all_wanted) {
    const sc_sight *sight = part->sight;
    const bool all_good = part->targets.order || sight->bad_target == SIZE_MAX;
    count = reach->triangles ? keep_reached(part, reach, ranks, count) : count;
    if (all_good && !sight->seen_row && all_wanted) {
        return count;
    }
    size_t kept = 0;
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
        if (!(layers & reach->target_mask) ||
            (reach->leaves && !has_bit(reach->leaves, rank / SC_CROWD_LEAF % SC_REACHED_LEAVES))) {
            rank = end;
            continue;
        }
        const bool inside =
            holds_box(box, crowd->order ? crowd->boxes[0][rank / SC_CROWD_LEAF] : valid);
        uint32_t in_box = inside ? UINT32_MAX >> (SC_CROWD_LEAF - (end - rank)) : 0;
        for (size_t i = 0; !inside && rank + i < end; i++) {
            const sc_target target = sc_read_target(&agents, sc_crowd_agent(crowd, rank + i));
            in_box |= (uint32_t)sc_boxes_meet(box, sc_target_box(target)) << i;
        }
        size_t found = 0;
        for (; rank < end; rank++, in_box >>= 1) {
            ranks[count + found] = (uint32_t)rank;
            found += in_box & 1;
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

    const size_t padded = sc_block_groups(targets) * SC_GROUP;
    uint32_t *listed = targets->agent;
    for (size_t place = 0; ranks && place < count; place++) {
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
    sc_open_targets(targets);
}

sc_box sc_block_box(const sc_target_block *targets, float overhang) {
    sc_box box = sc_empty_box();
    for (size_t place = 0; place < targets->count; place++) {
        const float x = targets->x[place], y = targets->y[place];
        box = sc_box_union(box, (sc_box){x, y, x, y});
    }
    return sc_box_around(box, overhang);
}
