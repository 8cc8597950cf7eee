#include "query/sight/job.h"

enum {
    STACK_AGENTS = 4096, /* targets in a part that needs no scratch */
    STACK_WORDS = 9600,  /* for those, their keys, and as many observers as then fit */
    FEW_OBSERVERS = 16,  /* scan the targets sooner than those are sorted */
    FEW_PAIRS = 2048     /* are cast sooner than any wedge is walked */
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
    options = sight->world.options;
    if (!options->scratch && options->scratch_size > 0) {
        return SEGCAST_BAD_OPTION;
    }
    sight->world.with_motion = false;
    sight->bad_observer = sc_first_bad_agent(observers);
    sight->bad_target = sight->one_crowd ? sight->bad_observer : sc_first_bad_agent(targets);
    sight->has_bodies = SC_TARGETING(targets, radius).base != NULL;
    sight->has_teams = SC_TARGETING(targets, layers).base || SC_TARGETING(observers, mask).base;
    sight->skips_self = options->skip_self && observers->id && targets->id;
    return SEGCAST_OK;
}

segcast_status sc_sight_status(const sc_sight *sight) {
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
    if (!sight->world.kernels->sight->merge_transpose || !sight->one_crowd || sight->has_bodies ||
        sight->has_teams || !sc_world_is_symmetric(&sight->world)) {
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

/* Room to sort up to `size` targets, and `observer_size` observers. */
typedef struct sorting_room {
    size_t size, observer_size;
    uint32_t *targets, *observers;
    uint32_t *keys; /* and once both are sorted, the targets' locations */
    sc_box *boxes;
} sorting_room;

/* One crowd that fits whole is sorted once, and needs no room for `observers`. */
static sorting_room place_room(sc_layout *layout, size_t size, size_t observer_size,
                               bool sorts_once) {
    sorting_room room = {.size = size, .observer_size = observer_size};
    room.targets = sc_place(layout, size, sizeof *room.targets);
    room.observers = sc_place(layout, sorts_once ? 0 : observer_size, sizeof *room.observers);
    room.keys = sc_place(layout, sc_maxz(size, observer_size), sizeof *room.keys);
    room.boxes = sc_place(layout, SC_CROWD_BOXES(size), sizeof *room.boxes);
    return room;
}

static uint64_t room_bytes(size_t size, bool sorts_once) {
    sc_layout layout = {0};
    if (size > STACK_AGENTS) {
        place_room(&layout, size, size, sorts_once);
    }
    return layout.size;
}

size_t segcast_sight_scratch_size(size_t observers, size_t targets, size_t listed) {
    size_t agents = sc_minz(sc_maxz(observers, targets), SEGCAST_MAX_BATCH);
    uint64_t bytes = SC_CACHE_LINE + room_bytes(agents, targets == 0);
    if (bytes > SIZE_MAX || listed > (SIZE_MAX - bytes) / sizeof(sc_pair)) {
        return SIZE_MAX;
    }
    return (size_t)bytes + listed * sizeof(sc_pair);
}

/* Takes the largest room that the scratch can hold. It is empty if the stack's is as good. */
static sorting_room divide_scratch(const sc_sight *sight, sc_layout *layout, size_t *bytes) {
    const segcast_query_options *options = sight->world.options;
    size_t skipped = (SC_CACHE_LINE - (uintptr_t)options->scratch % SC_CACHE_LINE) % SC_CACHE_LINE;
    *bytes = options->scratch_size > skipped ? options->scratch_size - skipped : 0;
    *layout = (sc_layout){.base = *bytes > 0 ? (unsigned char *)options->scratch + skipped : NULL};
    size_t size = sc_maxz(sight->observers->count, sight->targets->count);
    bool sorts_once = sight->one_crowd;
    while (room_bytes(size, sorts_once) > *bytes) {
        size = (size + 1) / 2;
        sorts_once = false;
    }
    return size > STACK_AGENTS ? place_room(layout, size, size, sorts_once) : (sorting_room){0};
}

sc_pair *sc_sight_spare(const sc_sight *sight, size_t *capacity) {
    sc_layout layout;
    size_t bytes;
    divide_scratch(sight, &layout, &bytes);
    *capacity = (bytes - (size_t)layout.size) / sizeof(sc_pair);
    return sc_place(&layout, 0, sizeof(sc_pair));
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

/* A body in range has its centre one radius further at most, and its side points one more. */
static float find_overhang(const sc_sight *sight) {
    float most = 0;
    for (size_t i = 0; sight->has_bodies && i < sight->targets->count; i++) {
        if (sight->bad_target == SIZE_MAX || sc_agent_is_good(sight->targets, i)) {
            const sc_box box = sc_target_box(sc_read_target(sight->targets, i));
            most = sc_maxf(most, sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y));
        }
    }
    return 1.5F * most;
}

/* All the agents, in the caller's order. */
static sc_part whole_part(const sc_sight *sight, bool walks) {
    const segcast_scene *scene = sight->world.scene;
    sc_part part = {.sight = sight,
                    .observers = {.agents = sight->observers, .count = sight->observers->count},
                    .targets = {.agents = sight->targets, .count = sight->targets->count}};
    if (walks && sc_can_walk(&sight->world)) {
        part.ids_collide = may_share_id(&scene->still, sight->targets) ||
                           may_share_id(&scene->chunks, sight->targets);
        part.overhang = find_overhang(sight);
    }
    return part;
}

static void run_parts(const sc_sight *sight, sorting_room room) {
    const segcast_agents *observers = sight->observers, *targets = sight->targets;
    sc_part part = whole_part(sight, true);
    for (size_t from = 0; from < targets->count; from += room.size) {
        part.targets = sc_sort_crowd(targets, from, sc_minz(from + room.size, targets->count),
                                     sight->bad_target == SIZE_MAX, room.targets, room.keys);
        if (part.targets.count == 0) {
            continue;
        }
        sc_box_crowd(&part.targets, room.boxes);
        part.spacing = sc_crowd_leaf_size(&part.targets) / 3;
        for (size_t first = 0; first < observers->count; first += room.observer_size) {
            part.observers =
                sight->one_crowd && from == first && room.size == room.observer_size
                    ? part.targets
                    : sc_sort_crowd(observers, first,
                                    sc_minz(first + room.observer_size, observers->count),
                                    sight->bad_observer == SIZE_MAX, room.observers, room.keys);
            part.locations = part.observers.count > SC_OBSERVER_BATCH ? room.keys : NULL;
            if (part.locations) {
                memset(part.locations, 0xFF,
                       part.targets.count * sizeof(uint32_t)); /* SC_UNLOCATED */
            }
            sc_run_sight_part(&part, false);
        }
    }
}

static segcast_status run_in_shared(void *work, sc_arena memory) {
    const sc_sight *sight = work;
    const size_t size = sc_minz(sight->targets->count, STACK_AGENTS);
    const bool sorts_once = sight->one_crowd && size == sight->targets->count;
    const size_t observer_size = sc_minz(STACK_WORDS - 2 * size, (STACK_WORDS - size) / 2);
    sc_layout layout = {.base = memory.next};
    run_parts(sight, place_room(&layout, size, sorts_once ? size : observer_size, sorts_once));
    return SEGCAST_OK;
}

SC_DEFINE_SHARING(run_without_scratch, run_in_shared,
                  sizeof(uint32_t) * STACK_WORDS + 3 * (size_t)SC_CACHE_LINE +
                      SC_ROOM(SC_CROWD_BOXES(STACK_AGENTS) * sizeof(sc_box)));

void sc_sight_run(sc_sight *sight, sc_pair_sink sink, void *context) {
    const size_t observers = sight->observers->count, targets = sight->targets->count;
    sight->sink = sink;
    sight->context = context;
    if (observers <= FEW_OBSERVERS || targets <= SC_FEW_TARGETS) {
        const bool small =
            sight->method != SC_BY_WEDGES &&
            (targets <= SC_FEW_TARGETS || (uint64_t)observers * targets <= FEW_PAIRS);
        sc_part part = whole_part(sight, !small);
        sc_run_sight_part(&part, small);
        return;
    }
    sc_layout layout;
    size_t bytes;
    sorting_room room = divide_scratch(sight, &layout, &bytes);
    if (room.size > 0) {
        run_parts(sight, room);
    } else {
        run_without_scratch(sight->world.options, sight);
    }
}
