#include "query/sight/job.h"
#include "query/sight/tall.h"

enum {
    FEW_OBSERVERS = 16, /* scan the targets sooner than those are sorted */
    FEW_PAIRS = 2048    /* are cast sooner than any wedge is walked */
};

segcast_status sc_sight_open(sc_sight *sight, const segcast_scene *scene,
                             const segcast_agents *observers, const segcast_agents *targets,
                             const segcast_query_options *options) {
    if (!observers) {
        return SEGCAST_NULL_ARGUMENT;
    }
    targets = targets ? targets : observers;
    *sight =
        (sc_sight){.observers = observers, .targets = targets, .one_crowd = targets == observers};
    SC_TRY(sc_world_of_scene(&sight->world, scene, options));
    SC_TRY(sc_check_agents(observers));
    SC_TRY(sc_check_agents(targets));
    if (sight->world.with_motion) {
        return SEGCAST_BAD_OPTION;
    }
    if (!observers->z != !targets->z && observers->count > 0 && targets->count > 0) {
        return SEGCAST_BAD_HEIGHT;
    }
    sight->bad_observer = sc_first_bad_agent(observers);
    sight->bad_target = sight->one_crowd ? sight->bad_observer : sc_first_bad_agent(targets);
    sight->has_bodies = SC_COLUMN(targets, target_radius).base != NULL;
    sight->has_teams =
        SC_COLUMN(targets, target_layers).base || SC_COLUMN(observers, target_mask).base;
    sight->skips_self = observers->id && targets->id;
    return SEGCAST_OK;
}

segcast_status sc_sight_end(const sc_sight *sight) {
    sc_workspace_close(&sight->workspace);
    const bool observers_good = sight->bad_observer == SIZE_MAX;
    if (observers_good && sight->bad_target == SIZE_MAX) {
        return SEGCAST_OK;
    }
    sc_report_index(sight->world.options->bad_index,
                    observers_good ? sight->bad_target : sight->bad_observer);
    return observers_good ? SEGCAST_BAD_TARGET : SEGCAST_BAD_AGENT;
}

static bool is_uniform(sc_column column, size_t count) {
    uint32_t differences = 0;
    for (size_t i = 1; column.base && column.step != 0 && i < count; i++) {
        differences |= sc_get_u32(column, i) ^ sc_get_u32(column, 0);
    }
    return differences == 0;
}

bool sc_sight_is_symmetric(const sc_sight *sight) {
    const segcast_agents *agents = sight->observers;
    if (!sc_sight_family[sight->world.backend]->merge_transpose || !sight->one_crowd ||
        sight->has_bodies || sight->has_teams || !sc_world_is_symmetric(&sight->world)) {
        return false;
    }
    for (size_t i = 0; agents->fov && i < agents->count; i++) {
        if (sc_agent_has_cone(agents, i)) {
            return false;
        }
    }
    return is_uniform(SC_COLUMN(agents, range), agents->count) &&
           is_uniform(SC_COLUMN(agents, mask), agents->count);
}

/* Room to sort up to `size` targets, and as many observers. Before that, it holds a table of ids.
 */
typedef struct sorting_room {
    size_t size;
    uint32_t *targets, *observers;
    uint32_t *keys; /* and once both are sorted, the targets' locations */
    sc_box *boxes;
    uint32_t *layers;
    uint64_t bytes;
} sorting_room;

static size_t larger_crowd(const sc_sight *sight) {
    return sc_maxz(sight->observers->count, sight->targets->count);
}

/* One crowd that fits whole is sorted once, and needs no room for `observers`. */
static sorting_room place_room(const sc_sight *sight, void *memory, size_t size) {
    const bool sorts_once = sight->one_crowd && size == larger_crowd(sight);
    sc_layout layout = {.base = memory};
    sorting_room room = {.size = size};
    room.targets = sc_place(&layout, size, sizeof *room.targets);
    room.observers = sc_place(&layout, sorts_once ? 0 : size, sizeof *room.observers);
    room.keys = sc_place(&layout, size, sizeof *room.keys);
    room.boxes = sc_place(&layout, SC_CROWD_BOXES(size), sizeof *room.boxes);
    room.layers = sc_place(&layout, size / SC_CROWD_LEAF + 1, sizeof *room.layers);
    const uint64_t id_table =
        sight->observers->id && sight->targets->id ? (uint64_t)size * 4 * sizeof(uint32_t) : 0;
    room.bytes = SC_ROOM(layout.size > id_table ? layout.size : id_table);
    return room;
}

/* The largest that the shared memory can hold. */
static sorting_room take_room(const sc_sight *sight) {
    size_t size = larger_crowd(sight);
    while (place_room(sight, NULL, size).bytes > sc_arena_left(sight->workspace.shared)) {
        size = (size + 1) / 2;
    }
    return place_room(sight, sight->workspace.shared.next, size);
}

segcast_status sc_sight_begin(sc_sight *sight, uint64_t spare) {
    const uint64_t tall = sc_tall_bytes(sight),
                   wanted = place_room(sight, NULL, larger_crowd(sight)).bytes + tall + spare;
    SC_TRY(sc_workspace_open(&sight->workspace, sight->world.options, wanted));
    sight->tall_bytes = wanted <= sc_arena_left(sight->workspace.shared) ? (size_t)tall : 0;
    return SEGCAST_OK;
}

static sc_arena after_room(const sc_sight *sight) {
    sc_arena rest = sight->workspace.shared;
    sc_take(&rest, (size_t)take_room(sight).bytes);
    return rest;
}

sc_arena sc_sight_spare(const sc_sight *sight) {
    sc_arena spare = after_room(sight);
    sc_take(&spare, sight->tall_bytes);
    return spare;
}

static bool may_share_id(const sc_set *set, const segcast_agents *agents) {
    const sc_column ids = SC_COLUMN(agents, id);
    bool any = false;
    for (size_t i = 0;
         ids.base && set->count > 0 && set->low_id <= set->high_id && i < agents->count; i++) {
        any |= sc_get_u32(ids, i) - set->low_id <= set->high_id - set->low_id;
    }
    return any;
}

static bool may_own_walls(const segcast_scene *scene, const segcast_agents *agents) {
    return may_share_id(&scene->still, agents) || may_share_id(&scene->chunks, agents);
}

/* A body in range has its centre one radius further at most, and the ends of its diameter one more.
 */
static float find_overhang(const sc_sight *sight) {
    const sc_column radii = SC_COLUMN(sight->targets, target_radius);
    float most = 0;
    for (size_t i = 0; radii.base && i < sight->targets->count; i++) {
        if (sight->bad_target == SIZE_MAX || sc_agent_is_good(sight->targets, i)) {
            most = sc_maxf(most, sc_get_float(radii, i));
        }
    }
    return most > 0 ? 3 * most + 0x1p-98F : 0;
}

/* All the agents, in the caller's order. */
static sc_part whole_part(const sc_sight *sight, bool is_small) {
    sc_part part = {.sight = sight,
                    .walked = &sight->world,
                    .observers = {.agents = sight->observers, .count = sight->observers->count},
                    .targets = {.agents = sight->targets, .count = sight->targets->count},
                    .is_small = is_small || sc_is_reference(&sight->world),
                    .overhang = find_overhang(sight)};
    if (!part.is_small) {
        part.ids_collide = may_own_walls(sight->world.scene, sight->targets);
        part.observers_own_walls = may_own_walls(sight->world.scene, sight->observers);
        part.heights = sc_heights_of(sight->targets, sight->bad_target);
    }
    if (!part.is_small && sight->tall_bytes > 0) {
        unsigned char *memory = after_room(sight).next;
        part.walked = sc_tall_world(sight, (sc_arena){memory, memory + sight->tall_bytes});
    }
    return part;
}

static bool has_wanted_target(const sc_sight *sight) {
    uint32_t masks = 0, layers = 0;
    for (size_t i = 0; i < sight->observers->count; i++) {
        masks |= sc_target_mask(sight->observers, i);
    }
    for (size_t i = 0; i < sight->targets->count && !(masks & layers); i++) {
        layers |= sc_target_layers(sight->targets, i);
    }
    return masks & layers;
}

static void run_parts(const sc_sight *sight, sorting_room room) {
    const segcast_agents *observers = sight->observers, *targets = sight->targets;
    sc_part part = whole_part(sight, false);
    for (size_t from = 0; from < targets->count; from += room.size) {
        part.targets = sc_sort_crowd(targets, from, sc_minz(from + room.size, targets->count),
                                     sight->bad_target == SIZE_MAX, room.targets, room.keys);
        if (part.targets.count == 0) {
            continue;
        }
        sc_box_crowd(&part.targets, room.boxes, sight->has_teams ? room.layers : NULL);
        part.spacing = sc_crowd_leaf_size(&part.targets) / 3;
        for (size_t first = 0; first < observers->count; first += room.size) {
            part.observers =
                sight->one_crowd && from == first
                    ? part.targets
                    : sc_sort_crowd(observers, first, sc_minz(first + room.size, observers->count),
                                    sight->bad_observer == SIZE_MAX, room.observers, room.keys);
            part.locations = part.observers.count > sc_sight_grain(&part) ? room.keys : NULL;
            if (part.locations) {
                memset(part.locations, 0xFF,
                       part.targets.count * sizeof(uint32_t)); /* SC_UNLOCATED */
            }
            sc_run_sight_part(&part);
        }
    }
}

/* Whether an observer has the id of another target, by a hash table in the sorting room. It gives
 * up, and says yes, if that is too small or too many ids collide. */
static bool ids_repeat(const sc_sight *sight, uint64_t room) {
    const segcast_agents *crowds[2] = {sight->targets, sight->observers};
    unsigned shift = 31;
    while (shift > 0 && (size_t)1 << (32 - shift) < 2 * crowds[0]->count) {
        shift--;
    }
    const uint32_t last = UINT32_MAX >> shift;
    if (last >= room / sizeof(uint32_t)) {
        return true;
    }
    sc_arena memory = sight->workspace.shared;
    uint32_t *table = sc_take(&memory, 0);
    memset(table, 0xFF, ((size_t)last + 1) * sizeof *table); /* SEGCAST_NONE */
    size_t probes_left = 2 * (crowds[0]->count + crowds[1]->count);
    for (size_t k = 0; k < (sight->one_crowd ? 1U : 2U); k++) {
        const sc_column ids = SC_COLUMN(crowds[k], id);
        for (size_t i = 0, count = crowds[k]->count; i < count; i++) {
            const uint32_t id = sc_get_u32(ids, i);
            uint32_t at = id * 0x9E3779B1U >> shift;
            for (; id != SEGCAST_NONE && table[at] != SEGCAST_NONE; at = (at + 1) & last) {
                if ((table[at] == id && (k == 1 || sight->one_crowd)) || --probes_left == 0) {
                    return true;
                }
            }
            if (k == 0 && id != SEGCAST_NONE) {
                table[at] = id;
            }
        }
    }
    return false;
}

void sc_sight_run(sc_sight *sight, sc_pair_sink sink, void *context) {
    const size_t observers = sight->observers->count, targets = sight->targets->count;
    sight->sink = sink;
    sight->context = context;
    if (sight->mutual && observers <= SC_SQUAD && sight->bad_observer == SIZE_MAX &&
        sight->method == SC_BY_ESTIMATE) {
        sc_run_squad(sight);
        return;
    }
    if (sight->has_teams && !has_wanted_target(sight)) {
        return;
    }
    if (observers <= FEW_OBSERVERS || targets <= SC_FEW_TARGETS) {
        const bool small =
            sight->method == SC_BY_ESTIMATE &&
            (targets <= SC_FEW_TARGETS || (uint64_t)observers * targets <= FEW_PAIRS);
        sc_part part = whole_part(sight, small);
        sc_run_sight_part(&part);
        return;
    }
    const sorting_room room = take_room(sight);
    sight->skips_self = sight->skips_self && ids_repeat(sight, room.bytes);
    run_parts(sight, room);
}
