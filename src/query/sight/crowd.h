/* A crowd: some of the caller's agents in spatial order, under a tree of boxes. */
#ifndef SEGCAST_QUERY_SIGHT_CROWD_H
#define SEGCAST_QUERY_SIGHT_CROWD_H

#include "exact/view.h"

enum {
    SC_CROWD_LEAF = 32, /* agents under one box */
    SC_CROWD_FAN_BITS = 4,
    SC_CROWD_LEVELS = 8
};

/* An agent's index here is its rank. */
typedef struct sc_crowd {
    const segcast_agents *agents;
    size_t count;
    /* By rank: a good agent. If NULL, the crowd is all agents as they are, with no boxes. */
    uint32_t *order;
    size_t levels;
    uint32_t *layers; /* by leaf: the union of its targets' layers; NULL without teams */
    sc_box *boxes[SC_CROWD_LEVELS]; /* leaves first; the last level is one box */
} sc_crowd;

static inline uint32_t sc_crowd_agent(const sc_crowd *crowd, size_t rank) {
    return crowd->order ? crowd->order[rank] : (uint32_t)rank;
}

static inline uint32_t sc_target_layers(const segcast_agents *agents, size_t index) {
    return sc_get_u32_or(SC_COLUMN(agents, target_layers), index, SEGCAST_ALL_LAYERS);
}

static inline uint32_t sc_target_mask(const segcast_agents *agents, size_t index) {
    return sc_get_u32_or(SC_COLUMN(agents, target_mask), index, SEGCAST_ALL_LAYERS);
}

/* All that an agent's points may cover. */
static inline sc_box sc_target_box(sc_target target) {
    const sc_box spot = {target.x, target.y, target.x, target.y};
    return target.radius > 0 ? sc_box_around(spot, target.radius + 0x1p-98F) : spot;
}

/* The good agents from `first` up to `end`, in `order`. `keys` is as much working memory. */
sc_crowd sc_sort_crowd(const segcast_agents *agents, size_t first, size_t end, bool all_good,
                       uint32_t *order, uint32_t *keys);

/* Enough boxes for every level over so many agents. */
#define SC_CROWD_BOXES(agents)                                                                     \
    ((size_t)(agents) / SC_CROWD_LEAF * 9 / 8 + 2 * (size_t)SC_CROWD_LEVELS)

/* For a sorted crowd that is not empty. `layers` is NULL, or has a word for each leaf. */
void sc_box_crowd(sc_crowd *crowd, sc_box *room, uint32_t *layers);
/* The first rank from `rank` on that starts a leaf whose box meets `box`, or one past the last. */
size_t sc_next_crowd_leaf(const sc_crowd *crowd, size_t rank, sc_box box);
/* The geometric mean of the leaves' longer sides: a measure of spacing that outliers do not sway.
 */
float sc_crowd_leaf_size(const sc_crowd *crowd);

#endif
