#include "sight/sight.h"

enum { STACK_AGENTS = 4096 }; /* in a part that needs no scratch */

static segcast_status check_agents(const segcast_agents *agents) {
    SC_TRY(SC_CHECK_RESERVED(agents));
    if (agents->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    bool whole = agents->x && agents->y;
    return whole || agents->count == 0 ? SEGCAST_OK : SEGCAST_MISSING_COLUMN;
}

segcast_status sc_sight_open(sc_sight *sight, const segcast_scene *scene,
                             const segcast_agents *observers, const segcast_agents *targets,
                             const segcast_query_options *options) {
    if (!observers) {
        return SEGCAST_NULL_ARGUMENT;
    }
    *sight = (sc_sight){.observers = observers, .targets = targets ? targets : observers};
    sight->one_crowd = sight->targets == observers;
    SC_TRY(sc_world_of_scene(&sight->world, scene, options));
    SC_TRY(check_agents(observers));
    SC_TRY(check_agents(sight->targets));
    return !sight->world.options->scratch && sight->world.options->scratch_size > 0
               ? SEGCAST_BAD_OPTION
               : SEGCAST_OK;
}

static bool has_bad_agent(const segcast_agents *agents, size_t *bad_index) {
    for (size_t i = 0; i < agents->count; i++) {
        if (!sc_agent_is_good(agents, i)) {
            sc_report_index(bad_index, i);
            return true;
        }
    }
    return false;
}

segcast_status sc_sight_status(const sc_sight *sight) {
    size_t *bad_index = sight->world.options->bad_index;
    if (has_bad_agent(sight->observers, bad_index)) {
        return SEGCAST_BAD_AGENT;
    }
    return !sight->one_crowd && has_bad_agent(sight->targets, bad_index) ? SEGCAST_BAD_TARGET
                                                                         : SEGCAST_OK;
}

/* Whether all good agents have one range and one mask, and none has a cone. */
static bool see_alike(const segcast_agents *agents) {
    bool any = false;
    sc_observer first = {0};
    for (size_t i = 0; i < agents->count; i++) {
        if (sc_agent_is_good(agents, i)) {
            sc_observer agent = sc_read_observer(agents, i);
            first = any ? first : agent;
            any = true;
            if (agent.has_cone || agent.range != first.range || agent.mask != first.mask) {
                return false;
            }
        }
    }
    return true;
}

/* Room to sort up to `size` observers and as many targets. */
typedef struct workspace {
    size_t size;
    uint32_t *observers, *targets;
    sc_box *squads;
} workspace;

static workspace place_workspace(sc_layout *layout, size_t size) {
    workspace room = {.size = size};
    room.observers = sc_place(layout, size, sizeof *room.observers);
    room.targets = sc_place(layout, size, sizeof *room.targets);
    room.squads = sc_place(layout, size / SC_SQUAD + 1, sizeof *room.squads);
    return room;
}

static uint64_t workspace_bytes(size_t size) {
    sc_layout layout = {0};
    place_workspace(&layout, size > STACK_AGENTS ? size : 0);
    return layout.size;
}

size_t segcast_sight_scratch_size(size_t observers, size_t targets, size_t listed) {
    size_t agents = sc_minz(sc_maxz(observers, targets), SEGCAST_MAX_BATCH);
    uint64_t bytes = SC_CACHE_LINE + workspace_bytes(agents);
    if (bytes > SIZE_MAX || listed > (SIZE_MAX - bytes) / sizeof(sc_pair)) {
        return SIZE_MAX;
    }
    return (size_t)bytes + listed * sizeof(sc_pair);
}

/* Takes the largest workspace that the scratch has room for. It is empty if the stack's is as
 * good. */
static workspace divide_scratch(const sc_sight *sight, sc_layout *layout, size_t *bytes) {
    const segcast_query_options *options = sight->world.options;
    size_t skipped = (SC_CACHE_LINE - (uintptr_t)options->scratch % SC_CACHE_LINE) % SC_CACHE_LINE;
    *bytes = options->scratch_size > skipped ? options->scratch_size - skipped : 0;
    *layout = (sc_layout){.base = *bytes > 0 ? (unsigned char *)options->scratch + skipped : NULL};
    size_t size = sc_maxz(sight->observers->count, sight->targets->count);
    while (size > STACK_AGENTS && workspace_bytes(size) > *bytes) {
        size = (size + 1) / 2;
    }
    return size > STACK_AGENTS ? place_workspace(layout, size) : (workspace){0};
}

sc_pair *sc_sight_spare(const sc_sight *sight, size_t *capacity) {
    sc_layout layout;
    size_t bytes;
    divide_scratch(sight, &layout, &bytes);
    *capacity = (bytes - (size_t)layout.size) / sizeof(sc_pair);
    return sc_place(&layout, 0, sizeof(sc_pair));
}

static void box_squads(const segcast_agents *agents, sc_crowd crowd, sc_box *squads) {
    for (size_t i = 0; i < crowd.count; i++) {
        sc_box spot = sc_agent_spot(agents, crowd.order[i]);
        squads[i / SC_SQUAD] = i % SC_SQUAD == 0 ? spot : sc_box_union(squads[i / SC_SQUAD], spot);
    }
}

static size_t sweep_part(void *part, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)memory;
    return sc_sweep(part, job, first, end);
}

SC_DEFINE_TASK(sweep_task, sweep_part, 1);

static void run_parts(sc_sight *sight, workspace room) {
    const segcast_agents *observers = sight->observers, *targets = sight->targets;
    sc_part part = {.sight = sight, .squads = room.squads};
    for (size_t from = 0; from < targets->count; from += room.size) {
        part.targets = sc_sort_crowd(targets, from, sc_minz(from + room.size, targets->count),
                                     observers->count, room.targets);
        box_squads(targets, part.targets, room.squads);
        for (size_t first = 0; first < observers->count; first += room.size) {
            size_t end = sc_minz(first + room.size, observers->count);
            part.observers =
                sight->one_crowd && from == first
                    ? part.targets
                    : sc_sort_crowd(observers, first, end, targets->count, room.observers);
            sc_run(sight->world.options, part.observers.count, SC_PLATOON, &sweep_task, &part);
        }
    }
}

static SC_NOINLINE void run_on_stack(sc_sight *sight) {
    uint32_t observers[STACK_AGENTS], targets[STACK_AGENTS];
    sc_box squads[STACK_AGENTS / SC_SQUAD];
    run_parts(sight, (workspace){STACK_AGENTS, observers, targets, squads});
}

void sc_sight_run(sc_sight *sight, sc_sink sink, void *context) {
    sight->sink = sink;
    sight->context = context;
    sight->mutual = sight->one_crowd && !sight->seen_row && sc_world_is_symmetric(&sight->world) &&
                    see_alike(sight->observers);
    sc_layout layout;
    size_t bytes;
    workspace room = divide_scratch(sight, &layout, &bytes);
    if (room.squads) {
        run_parts(sight, room);
    } else {
        run_on_stack(sight);
    }
}
