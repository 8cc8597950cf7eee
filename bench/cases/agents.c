/* How sight lists grow with the crowd: as many agents as walls, in soups of one density. */
#include "cases/cases.h"
#include "cases/fixture.h"

enum { CHECKED_OBSERVERS = 16 };

/* Columns whose titles name the sizes. */
enum { FEW_KILOBYTES = 3, MANY_KILOBYTES = 4 };

/* About 50 others are this near to an agent. */
static const float sight_range = 40;

typedef struct listing {
    const segcast_scene *scene;
    segcast_agents agents;
    segcast_sightings lists;
    segcast_query_options options;
    uint32_t *everyone; /* 0, 1, 2 and so on */
    uint8_t *visible;
} listing;

static void run_lists(void *state) {
    const listing *crowd = state;
    size_t count = 0;
    require(segcast_sight_lists(crowd->scene, &crowd->agents, NULL, &crowd->lists, &count,
                                &crowd->options));
}

/* Some observers' lists, against asking about each of their pairs. */
static size_t check_lists(void *state) {
    const listing *crowd = state;
    run_lists(state);
    size_t differ = 0;
    for (uint32_t observer = 0; observer < CHECKED_OBSERVERS; observer++) {
        const segcast_pairs pairs = {.count = crowd->agents.count,
                                     .observer = &observer,
                                     .target = crowd->everyone,
                                     .stride.observer = SEGCAST_CONSTANT};
        require(segcast_sight_pairs(crowd->scene, &crowd->agents, NULL, &pairs, crowd->visible,
                                    &crowd->options));
        size_t entry = crowd->lists.offsets[observer], end = crowd->lists.offsets[observer + 1];
        for (size_t target = 0; target < pairs.count; target++) {
            bool is_listed = entry < end && crowd->lists.target[entry] == target;
            entry += is_listed;
            differ += is_listed != (crowd->visible[target] != 0);
        }
    }
    return differ;
}

/* Asks with no room, and then makes as much as is needed. */
static void make_room(listing *crowd, scope *memory) {
    crowd->lists.offsets = scope_allocate(memory, crowd->agents.count + 1, sizeof(size_t));
    crowd->lists.target = scope_allocate(memory, 0, sizeof(uint32_t));
    size_t needed = 0;
    segcast_status status = segcast_sight_lists(crowd->scene, &crowd->agents, NULL, &crowd->lists,
                                                &needed, &crowd->options);
    require_count(status);
    crowd->lists.capacity = needed;
    crowd->lists.target = scope_allocate(memory, needed, sizeof(uint32_t));
}

/* Returns the kilobytes of working memory and lists. */
static double add_crowd(cell *open, const char *name, size_t count) {
    const recipe soup = recipe_soup(count);
    const fixture set = fixture_make(open, &soup);
    const segcast_agents all = fixture_agents(&set, count, 8);
    listing *crowd = scope_allocate(&open->memory, 1, sizeof *crowd);
    *crowd = (listing){.scene = own_scene(open, &set.walls),
                       .agents = {.count = count,
                                  .x = all.x,
                                  .y = all.y,
                                  .range = &sight_range,
                                  .stride.range = SEGCAST_CONSTANT},
                       .options.backend = open->chosen->backend,
                       .everyone = scope_sequence(&open->memory, 0, count),
                       .visible = scope_allocate(&open->memory, count, 1)};
    make_room(crowd, &open->memory);
    comparison_add(&open->timing, &(candidate){.name = name,
                                               .items = count,
                                               .state = crowd,
                                               .run = run_lists,
                                               .check = check_lists,
                                               .exact = true});
    segcast_release_memory();
    run_lists(crowd);
    size_t lists = (count + 1) * sizeof(size_t) + crowd->lists.capacity * sizeof(uint32_t);
    return (double)(segcast_release_memory() + lists) / 1e3;
}

void run_agents(result_table *results) {
    cell *open = cell_open(results, "soup", "sight");
    if (open != NULL) {
        double few = add_crowd(open, "tenth", results->work->parameter / 10);
        double many = add_crowd(open, "segcast", results->work->parameter);
        cell_record(open, results->work->columns[FEW_KILOBYTES].title, few);
        cell_record(open, results->work->columns[MANY_KILOBYTES].title, many);
        cell_record(open, "memory growth", many / few);
        cell_close(open);
    }
}
