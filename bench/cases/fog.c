/* Fog of war in the town, beside recursive shadowcasting. */
#include "cases/cases.h"
#include "cases/cliffs.h"
#include "cases/population.h"
#include "peers/grid.h"
#include "peers/registry.h"

#include <stdio.h>
#include <stdlib.h>

/* A run makes calls with different observers until it has had at least this many. */
enum { RUN_OBSERVERS = 750, FOG_RANGE = 12 };

typedef struct fog_query {
    const segcast_scene *scene;
    segcast_tiles cells;
    segcast_query_options options;
    size_t count, calls;               /* observers in a call, and calls in a run */
    segcast_points observers, centred; /* of all the calls */
    const uint32_t *id;                /* of each, or NULL */
    uint32_t mask;
    uint64_t *bits;
} fog_query;

static void light(const fog_query *query, const segcast_points *places, size_t call) {
    static const float range = FOG_RANGE;
    const segcast_agents observers = {
        .count = query->count,
        .x = places->x + call * query->count,
        .y = places->y + call * query->count,
        .range = &range,
        .id = query->id != NULL ? query->id + call * query->count : NULL,
        .mask = &query->mask,
        .stride = {.range = SEGCAST_CONSTANT, .mask = SEGCAST_CONSTANT}};
    require(segcast_fog(query->scene, &observers, &query->cells, query->bits, &query->options));
}

static void run_ours(void *state) {
    const fog_query *query = state;
    for (size_t call = 0; call < query->calls; call++) {
        light(query, &query->observers, call);
    }
}

typedef struct peer_fog {
    const fog_query *query;
    grid_fog *fog;
} peer_fog;

static void shadowcast(const peer_fog *other, size_t call) {
    const fog_query *query = other->query;
    grid_shadowcast(other->fog,
                    &(grid_fog_job){query->count, query->centred.x + call * query->count,
                                    query->centred.y + call * query->count, FOG_RANGE});
}

static void run_peer(void *state) {
    const peer_fog *other = state;
    for (size_t call = 0; call < other->query->calls; call++) {
        shadowcast(other, call);
    }
}

/* Counts the tiles that segcast lights from the centres, and those on which the peer differs. */
static size_t count_tiles(const fog_query *query, const peer_fog *other) {
    size_t count = 0;
    for (size_t call = 0; call < query->calls; call++) {
        light(query, &query->centred, call);
        if (other != NULL) {
            shadowcast(other, call);
        }
        for (size_t tile = 0; tile < (size_t)TOWN_WINDOW * TOWN_WINDOW; tile++) {
            bool is_lit = other != NULL &&
                          grid_fog_is_lit(other->fog, tile % TOWN_WINDOW, tile / TOWN_WINDOW);
            count += has_bit(query->bits, tile) != is_lit;
        }
    }
    return query->calls > 0 ? count / query->calls : 0;
}

static size_t check_peer(void *state) {
    const peer_fog *other = state;
    return count_tiles(other->query, other);
}

static void add_shadowcasting(cell *open, const fog_query *query) {
    peer_world same = {.tiles = query->cells};
    uint8_t *opaque = scope_allocate(&open->memory, TOWN_WINDOW, TOWN_WINDOW);
    for (size_t tile = 0; tile < (size_t)TOWN_WINDOW * TOWN_WINDOW; tile++) {
        opaque[tile] = query->cells.solid[tile] == TOWN_STONE;
    }
    same.tiles.solid = opaque;
    candidate added = {
        .name = "grid", .repeats = query->calls, .run = run_peer, .check = check_peer};
    const grid_index *map = scope_own(
        &open->memory, grid_peer.create(&same, 0, added.form, NAME_SIZE), grid_peer.destroy);
    for (int as_bits = 0; as_bits < 2; as_bits++) {
        peer_fog *other = scope_allocate(&open->memory, 1, sizeof *other);
        *other = (peer_fog){query, scope_own(&open->memory, grid_fog_make(map, as_bits), free)};
        added.state = other;
        snprintf(added.form, sizeof added.form, "shadowcasting to %s", as_bits ? "bits" : "bytes");
        comparison_add(&open->timing, &added);
    }
}

static fog_query query_in_town(const fixture *set, const segcast_scene *scene, size_t count) {
    cell *open = set->open;
    return (fog_query){.scene = scene,
                       .cells = town_tiles(fixture_town(&open->memory, TOWN_WINDOW_BLOCKS)),
                       .options.backend = open->chosen->backend,
                       .count = count,
                       .calls = (RUN_OBSERVERS + count - 1) / count,
                       .mask = TOWN_OPAQUE,
                       .bits = scope_allocate(&open->memory, TOWN_WINDOW, TOWN_WINDOW / 8)};
}

static void measure(const fixture *set, size_t count, bool is_centred) {
    cell *open = set->open;
    const segcast_segments walls = io_segments(&set->place->level.walls);
    fog_query query = query_in_town(set, own_scene(open, &walls), count);
    query.centred = fixture_points(set, query.calls * count, 0);
    query.observers = is_centred ? query.centred : fixture_points(set, query.calls * count, 0.49F);
    size_t lit = count_tiles(&query, NULL);
    cell_record(open, "lit", (double)lit);
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = lit,
                                               .repeats = query.calls,
                                               .state = &query,
                                               .run = run_ours});
    if (registry_find(open->chosen, "grid") != NULL) {
        add_shadowcasting(open, &query);
    }
    cell_close(open);
}

void run_fog(result_table *results) {
    static const size_t counts[] = {1, 125, 750};
    const recipe level = recipe_town();
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%zu-%s", counts[i / 2], i % 2 == 0 ? "centred" : "anywhere");
        fixture set;
        if (fixture_open(&set, results, &level, name)) {
            measure(&set, counts[i / 2], i % 2 == 0);
        }
    }
}

/* Some of the town's bodies lift the fog, among its doors and the moving segments given. */
static void add_scouts(const fixture *set, const char *name, const segcast_segments *moving,
                       const segcast_agents *scouts, uint32_t mask) {
    const segcast_segments walls = io_segments(&set->place->level.walls);
    segcast_scene *scene = own_scene(set->open, &walls);
    require(segcast_scene_set_moving(scene, moving, NULL));
    fog_query *query = scope_allocate(&set->open->memory, 1, sizeof *query);
    *query = query_in_town(set, scene, scouts->count);
    query->calls = 1;
    query->observers = (segcast_points){.x = scouts->x, .y = scouts->y};
    query->id = scouts->id;
    query->mask = mask;
    comparison_add(&set->open->timing,
                   &(candidate){.name = name, .items = 1, .state = query, .run = run_ours});
}

/* With the bodies in the mask, beside without. */
static void among_bodies(const fixture *set, size_t count) {
    population crowd = population_make(set);
    crowd.bodies.count = count;
    add_scouts(set, "segcast", &crowd.moving, &crowd.bodies, TOWN_OPAQUE | TOWN_BODY);
    add_scouts(set, "ordinary", &crowd.moving, &crowd.bodies, TOWN_OPAQUE);
}

/* One observer beside a pile of bodies, and beside a tenth of them. */
static void beside_a_pile(const fixture *set, size_t count) {
    static const float radius = 0.35F, eye_x = 32.7F, eye_y = 41.3F; /* in a street */
    float *x = scope_floats(&set->open->memory, count),
          *y = scope_floats(&set->open->memory, count);
    world_random random = {5};
    for (size_t i = 0; i < count; i++) {
        x[i] = world_random_between(&random, 32.4F, 33.6F);
        y[i] = world_random_between(&random, 43, 44.2F);
    }
    const segcast_agents scout = {.count = 1, .x = &eye_x, .y = &eye_y};
    const segcast_segments piles[2] = {own_circles(count, x, y, &radius),
                                       own_circles(count / 10, x, y, &radius)};
    add_scouts(set, "segcast", &piles[0], &scout, TOWN_OPAQUE);
    add_scouts(set, "ordinary", &piles[1], &scout, TOWN_OPAQUE);
}

void cliffs_of_fog(result_table *results) {
    fixture_one(results, recipe_town(), "fog-bodies", among_bodies, 125);
    fixture_one(results, recipe_town(), "fog-pile", beside_a_pile, 2000);
}
