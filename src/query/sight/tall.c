#include "query/sight/tall.h"

#include "exact/height.h"
#include "index/mesh/edit.h"

enum {
    LEAST_OBSERVERS = 256,
    MOST_WALLS_EACH = 8, /* for each observer */
    SAMPLES = 16,
    LEAST_STEPS = 800, /* cluttered ones, in a walk all round */
    WALL_COST = 600,   /* in such steps: twice that of building */
    WALL_BYTES = 640,  /* with all that the builder uses on the way */
    OTHER_BYTES = 96 * 1024
};

_Static_assert(sizeof(sc_walk) <= OTHER_BYTES, "the samples are walked there first");

static sc_rise all_heights(const sc_sight *sight) {
    const sc_rise own = sc_heights_of(sight->observers, sight->bad_observer),
                  other = sc_heights_of(sight->targets, sight->bad_target);
    return (sc_rise){sc_minf(own.az, other.az), sc_maxf(own.bz, other.bz)};
}

static void add_wall(sc_set *set, size_t at, const sc_segment *wall) {
    set->lines[at] = wall->line;
    set->layers[at] = wall->layers;
    set->id[at] = wall->id;
    set->flags[at] = (uint8_t)(wall->flags & SC_ONE_SIDED);
    set->one_sided |= set->flags[at] != 0;
}

/* Counts them, and copies them unless `to` is NULL. */
static uint32_t find_tall_walls(const sc_sight *sight, sc_rise heights, sc_set *to) {
    const sc_set *sets[2] = {&sight->world.scene->still, &sight->world.scene->chunks};
    uint32_t count = 0;
    for (size_t k = 0; k < 2; k++) {
        for (uint32_t i = 0; i < sets[k]->count; i++) {
            const sc_segment wall = sc_set_segment(sets[k], i);
            const bool is_tall = !(wall.flags & SC_OFF) && wall.layers != 0 && wall.radius == 0 &&
                                 sc_spans(wall.prism, heights);
            if (is_tall && to) {
                add_wall(to, count, &wall);
            }
            count += is_tall;
        }
    }
    return count;
}

uint64_t sc_tall_bytes(const sc_sight *sight) {
    const segcast_scene *scene = sight->world.scene;
    const size_t observers = sight->observers->count;
    const bool may_pay = sight->method == SC_BY_ESTIMATE && observers >= LEAST_OBSERVERS &&
                         (scene->still.count + scene->chunks.count) / MOST_WALLS_EACH < observers;
    if (!(may_pay || sight->method == SC_BY_TALL_WALLS) || !sight->observers->z ||
        !sc_can_walk(&sight->world) || !(scene->still.heights || scene->chunks.heights)) {
        return 0;
    }
    return (uint64_t)find_tall_walls(sight, all_heights(sight), NULL) * WALL_BYTES + OTHER_BYTES;
}

static void count_cluttered(void *count, const sc_wedges *wedges) {
    for (size_t i = 0; i < wedges->count; i++) {
        *(size_t *)count += (wedges->link[i] & SC_LINK_CLUTTERED) != 0;
    }
}

size_t sc_count_cluttered_steps(sc_walk *walk) {
    size_t count = 0;
    walk->visit = count_cluttered;
    walk->context = &count;
    sc_wedge_family[walk->world->backend]->walk(walk);
    walk->context = NULL;
    return count;
}

/* Whether the steps beyond lower walls are many, and most of all. Their targets are cast anyway. */
static bool pays(const sc_sight *sight, sc_rise heights, size_t walls, sc_arena memory) {
    const size_t observers = sight->observers->count;
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    sc_walk_reset(walk, &sight->world);
    for (size_t i = 0; i < SAMPLES; i++) {
        if (sc_agent_is_good(sight->observers, observers / SAMPLES * i)) {
            sc_observer observer = sc_read_observer(sight->observers, observers / SAMPLES * i);
            observer.low_z = heights.az, observer.high_z = heights.bz;
            sc_walk_add_at(walk, &observer, sc_mesh_locate(walk->mesh, observer.x, observer.y),
                           false);
        }
    }
    const uint64_t least = (LEAST_STEPS + (uint64_t)walls * WALL_COST / observers) * SAMPLES;
    walk->max_steps = (size_t)(4 * least);
    const size_t cluttered = sc_count_cluttered_steps(walk);
    return cluttered > least && 2 * cluttered > walk->steps;
}

static void *take(void *arena, size_t size) {
    return SC_ROOM(size) <= sc_arena_left(*(sc_arena *)arena) ? sc_take(arena, size) : NULL;
}

static void keep(void *arena, void *block, size_t size) {
    (void)arena, (void)block, (void)size;
}

const sc_world *sc_tall_world(const sc_sight *sight, sc_arena memory) {
    const sc_rise heights = all_heights(sight);
    const uint32_t count = find_tall_walls(sight, heights, NULL);
    if (sight->method == SC_BY_ESTIMATE && !pays(sight, heights, count, memory)) {
        return &sight->world;
    }
    sc_world *world = SC_TAKE(&memory, sc_world);
    segcast_scene *scene = memset(SC_TAKE(&memory, segcast_scene), 0, sizeof *scene);
    sc_layout layout = {.base = memory.next};
    sc_set_place(&scene->still, &layout, count, false, true);
    sc_take(&memory, (size_t)layout.size);
    scene->still.count = find_tall_walls(sight, heights, &scene->still);
    memset(scene->still.flags + count, 0, SC_FLAG_PAD);
    sc_set_id_range(&scene->still, (sc_range){0, count}, &scene->still.low_id,
                    &scene->still.high_id);
    scene->chunks.first = SEGCAST_FIRST_CHUNK_SEGMENT;
    scene->memory.allocator = (segcast_allocator){take, keep, &memory};
    if (!sc_mesh_create(&scene->memory, &scene->still, &scene->chunks, SIZE_MAX, &scene->mesh)) {
        return &sight->world;
    }
    *world = sight->world;
    world->scene = scene;
    return world;
}
