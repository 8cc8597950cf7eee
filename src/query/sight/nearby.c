#include "query/sight/nearby.h"

#include "engine/gather.h"
#include "engine/solid.h"

enum { RECENT = 512 };

typedef struct wall_search {
    sc_nearby *nearby;
    const sc_sight *sight;
    size_t most;
    uint32_t *recent; /* by the low bits of its number: a wall that has come already */
} wall_search;

static bool add_wall(void *context, const sc_segment *wall) {
    const wall_search *search = context;
    sc_nearby *nearby = search->nearby;
    uint32_t *recent = &search->recent[wall->number % RECENT];
    if (*recent == wall->number) {
        return true;
    }
    if (wall->radius > 0 || nearby->wall_count == search->most) {
        return false;
    }
    *recent = wall->number;
    nearby->occluders.walls[nearby->wall_count] = wall->line;
    nearby->layers[nearby->wall_count++] = wall->layers;
    nearby->occluders.are_opaque &= !(wall->flags & SC_ONE_SIDED) &&
                                    !(search->sight->observers->z && sc_has_height(wall->prism));
    return true;
}

bool sc_gather_walls(sc_nearby *nearby, const sc_part *part, const sc_region *region, size_t most,
                     sc_arena memory) {
    const sc_sight *sight = part->sight;
    const segcast_scene *scene = sight->world.scene;
    if (sight->observers->z && (scene->still.heights || scene->chunks.heights) &&
        sc_world_has_solids(&sight->world)) {
        return false;
    }
    wall_search search = {nearby, sight, sc_minz(most, SC_OCCLUDERS),
                          sc_take(&memory, RECENT * sizeof(uint32_t))};
    memset(search.recent, 0xFF, RECENT * sizeof(uint32_t)); /* SEGCAST_NONE */
    nearby->wall_count = 0;
    nearby->occluders.overhang = part->overhang;
    nearby->occluders.are_opaque =
        !sight->has_bodies && !part->ids_collide && !part->observers_own_walls;
    return sc_gather(&sight->world, region, add_wall, &search);
}

void sc_crop_walls(sc_nearby *nearby, sc_box box) {
    sc_occluders *to = &nearby->occluders;
    uint8_t meets[SC_OCCLUDERS];
    for (size_t i = 0; i < nearby->wall_count; i++) {
        meets[i] = sc_boxes_meet(sc_line_box(to->walls[i]), box);
    }
    size_t count = 0;
    for (uint32_t i = 0; i < nearby->wall_count; i++) {
        to->wall[count] = i;
        count += meets[i];
    }
    to->count = count;
    for (size_t i = 0; i < count; i++) {
        const sc_box own = sc_line_box(to->walls[to->wall[i]]);
        to->low_x[i] = own.low_x, to->low_y[i] = own.low_y;
        to->high_x[i] = own.high_x, to->high_y[i] = own.high_y;
        to->layers[i] = nearby->layers[to->wall[i]];
    }
    for (size_t i = count; i < count + SC_GROUP; i++) {
        to->low_x[i] = to->low_y[i] = to->high_x[i] = to->high_y[i] = 0;
        to->layers[i] = to->wall[i] = 0;
    }
}

void sc_deliver_runs(sc_nearby *nearby, const sc_sight *sight) {
    sight->run_sink(sight->context, nearby->runs, nearby->run_words);
    nearby->run_words = 0;
}

void sc_add_run(sc_nearby *nearby, const sc_sight *sight, uint32_t observer, sc_places *list) {
    const size_t count = list->count;
    if (nearby->run_words + SC_RUN_HEAD + count + SC_PAD > SC_RUN_WORDS) {
        sc_deliver_runs(nearby, sight);
    }
    uint32_t *run = nearby->runs + nearby->run_words;
    run[0] = observer;
    run[1] = (uint32_t)count;
    memset(list->place + count, 0, SC_PAD * sizeof *list->place);
    for (size_t first = 0; first < count; first += SC_PAD) { /* Few lengths are few surprises. */
        SC_UNROLL
        for (size_t i = 0; i < SC_PAD; i++) {
            run[SC_RUN_HEAD + first + i] = nearby->cropped.agent[list->place[first + i]];
        }
    }
    nearby->run_words += SC_RUN_HEAD + count;
}
