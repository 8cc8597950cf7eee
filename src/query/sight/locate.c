/* Puts a block's targets in the mesh's triangles, and sorts them by those. */
#include "query/sight/block.h"

#define UNPLACED 0x20000000U /* in a location: wedges cannot decide it */

enum { MAX_OVERLAPPED = 40 }; /* a target in more triangles is left to casts */

/* Before they are sorted. Each target has the entry of its own index, and the others follow. */
typedef struct entries {
    size_t count, capacity;
    bool on_edges;      /* some target is on one */
    size_t crowded_out; /* targets whose entries found no room */
    uint32_t *location;
    uint16_t *target;
} entries;

/* The separating-axis test. It is never false wrongly: in double, the cross product about the box's
 * low corner and its change across the box are off by less than 2^-50 of their terms. */
static bool may_cross(sc_line edge, sc_box box) {
    const double sx = (double)edge.bx - edge.ax, sy = (double)edge.by - edge.ay;
    const double first = sx * ((double)box.low_y - edge.ay),
                 second = sy * ((double)box.low_x - edge.ax);
    const double up = sx * ((double)box.high_y - box.low_y),
                 across = sy * ((double)box.high_x - box.low_x);
    const double half = (fabs(up) + fabs(across)) / 2;
    return sc_boxes_meet(sc_line_box(edge), box) &
           (fabs(first - second + (up - across) / 2) <=
            half + (half + fabs(first) + fabs(second)) * 0x1p-48);
}

/* Adds an entry for each other triangle that a target's points may be in: those that its centre's
 * leads to, by edges that may cross its box. Returns false, and adds none, if they do not fit. */
static bool add_overlapped(entries *list, const sc_mesh *mesh, sc_target body, size_t target) {
    const sc_box box = sc_target_box(body);
    uint32_t found[MAX_OVERLAPPED] = {list->location[target] & (UNPLACED - 1)};
    size_t count = 1;
    for (size_t next = 0; next < count; next++) {
        for (size_t k = 0; k < 3; k++) {
            const uint32_t link = mesh->triangles[found[next]].corner[k].left;
            bool known = sc_link_is_outside(link);
            for (size_t i = 0; i < count; i++) {
                known |= found[i] == sc_link_triangle(link);
            }
            if (known || !may_cross(sc_link_edge(mesh, link), box)) {
                continue;
            }
            if (count == MAX_OVERLAPPED || list->count + count > list->capacity) {
                list->crowded_out += count < MAX_OVERLAPPED;
                return false;
            }
            found[count++] = sc_link_triangle(link);
        }
    }
    for (size_t i = 1; i < count; i++, list->count++) {
        list->location[list->count] = found[i];
        list->target[list->count] = (uint16_t)target;
    }
    return true;
}

static void list_entries(entries *list, const sc_part *part, const sc_target_block *targets,
                         const uint32_t *ranks) {
    const sc_mesh *mesh = part->walked->scene->mesh;
    list->count = targets->count;
    sc_locate_agents(part, &part->targets, ranks, targets->count, list->location);
    uint32_t any = 0;
    for (size_t i = 0; i < targets->count; i++) {
        any |= list->location[i];
    }
    list->on_edges = any & SC_ON_EDGE;
    for (size_t i = 0; (targets->radius || (any & SC_ON_WALL)) && i < targets->count; i++) {
        const sc_target body = {targets->x[i], targets->y[i],
                                targets->radius ? targets->radius[i] : 0};
        if ((body.radius > 0 || (list->location[i] & SC_ON_WALL)) &&
            !add_overlapped(list, mesh, body, i)) {
            list->location[i] |= UNPLACED;
        }
    }
}

/* Leaves in starts[b + 1] where bucket b starts. Placing its entries moves that to its end. */
static void count_buckets(sc_target_block *targets, const entries *list, const sc_mesh *mesh) {
    size_t buckets = SC_BUCKETS;
    while (buckets / 2 >= sc_minz(mesh->triangle_count, 8 * list->count)) {
        buckets /= 2;
    }
    const uint32_t mask = targets->bucket_mask = (uint32_t)buckets - 1;
    uint16_t *starts = targets->starts;
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    for (size_t i = 0; i < list->count; i++) {
        starts[(list->location[i] & mask) + 1]++;
    }
    uint16_t total = 0;
    for (size_t bucket = 1; bucket <= buckets; bucket++) {
        const uint16_t size = starts[bucket];
        starts[bucket] = total;
        total = (uint16_t)(total + size);
    }
}

static void chain_ids(sc_sight_block *block, const segcast_agents *agents) {
    const sc_target_block *targets = &block->targets;
    memset(block->first_with_id, 0xFF, SC_ID_BUCKETS * sizeof(uint16_t)); /* SC_NO_PLACE */
    for (size_t place = 0; place < targets->count; place++) {
        const uint32_t id = sc_agent_id(agents, targets->agent[place]);
        if (id != SEGCAST_NONE && (!block->has_others || block->primary[place] == place)) {
            block->next_with_id[place] = block->first_with_id[sc_id_bucket(id)];
            block->first_with_id[sc_id_bucket(id)] = (uint16_t)place;
        }
    }
}

static SC_NOINLINE void note_doubts(sc_sight_block *block, size_t place, uint32_t location) {
    const uint16_t group = (uint16_t)(place / SC_GROUP);
    const uint8_t bit = (uint8_t)(1U << place % SC_GROUP);
    block->on_wall[group] |= location & SC_ON_WALL ? bit : 0;
    if (location & UNPLACED) {
        if (block->unplaced[group] == 0) {
            block->unplaced_groups[block->unplaced_count++] = group;
        }
        block->unplaced[group] |= bit;
    }
}

bool sc_block_locate(sc_sight_block *block, const sc_part *part, const uint32_t *ranks,
                     sc_arena memory) {
    sc_target_block *targets = &block->targets;
    const size_t count = targets->count;
    entries list = {0,
                    block->capacity,
                    false,
                    0,
                    sc_take(&memory, SC_BLOCK_TARGETS * sizeof(uint32_t)),
                    sc_take(&memory, SC_BLOCK_TARGETS * sizeof(uint16_t))};
    list_entries(&list, part, targets, ranks);
    if (list.crowded_out > count / 256 && count > 4 * (size_t)SC_CROWD_LEAF) {
        return false;
    }
    block->has_others = list.count > count;
    block->on_edges = list.on_edges;
    count_buckets(targets, &list, part->walked->scene->mesh);

    /* The sorted ranks wait in the column that they will be loaded into. A target's own entry then
     * gives up its `target` to say where it went. */
    memset(block->unplaced, 0, block->capacity / SC_GROUP);
    memset(block->on_wall, 0, block->capacity / SC_GROUP);
    block->unplaced_count = 0;
    for (size_t i = 0; i < list.count; i++) {
        const uint32_t location = list.location[i];
        const uint16_t place = targets->starts[(location & targets->bucket_mask) + 1]++;
        const size_t target = i < count ? i : list.target[i];
        list.target[i] = place;
        targets->agent[place] = ranks[target];
        targets->triangle[place] =
            location & ~(SC_ON_EDGE | SC_ON_WALL); /* UNPLACED matches no wedge. */
        if (block->has_others) {
            block->primary[place] = list.target[target];
        }
        if (SC_RARELY(location & (SC_ON_WALL | UNPLACED))) {
            note_doubts(block, place, location);
        }
    }
    for (size_t place = list.count; place % SC_GROUP != 0; place++) {
        targets->triangle[place] = UNPLACED;
    }
    sc_block_load(block, part, targets->agent, list.count);
    for (size_t i = count; i < list.count; i++) {
        targets->open[list.target[i] / SC_GROUP] &= (uint8_t) ~(1U << list.target[i] % SC_GROUP);
    }
    if (part->ids_collide) {
        chain_ids(block, part->targets.agents);
    }

    return true;
}
