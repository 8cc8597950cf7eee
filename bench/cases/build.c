/* What a scene costs to make and to keep. A timed build includes freeing it again. */
#include "candidates/build.h"
#include "cases/cases.h"
#include "cases/fixture.h"
#include "peers/registry.h"

typedef struct peer_build {
    const peer *caster;
    peer_world same;
    size_t form;
} peer_build;

/* False if the form does not suit. */
static bool try_build(const peer_build *build, char name[NAME_SIZE]) {
    void *index = build->caster->create(&build->same, build->form, name, NAME_SIZE);
    if (index != NULL) {
        build->caster->destroy(index);
    }
    return index != NULL;
}

static void build_peer(void *state) {
    char name[NAME_SIZE];
    try_build(state, name);
}

static void add_peer_builds(const fixture *set, const peer *caster) {
    for (size_t form = 0; caster != NULL && form < caster->form_count; form++) {
        peer_build *build = scope_allocate(&set->open->memory, 1, sizeof *build);
        *build = (peer_build){caster, {.walls = set->walls, .goal = BUILD_AS_DEFAULT}, form};
        candidate builder = {
            .name = caster->name, .items = set->walls.count, .state = build, .run = build_peer};
        if (try_build(build, builder.form)) {
            comparison_add(&set->open->timing, &builder);
        }
    }
}

/* Soups from a thousand segments to a million. */
static void add_soups(recipe_list *levels) {
    for (size_t walls = 1000; walls <= 1000000; walls *= 10) {
        levels->item[levels->count++] = recipe_soup(walls);
    }
}

void run_build(result_table *results) {
    recipe_list levels;
    recipe_list_maps_and_town(results->chosen, &levels);
    if (results->chosen->levels.count == 0) {
        add_soups(&levels);
    }
    for (size_t i = 0; i < levels.count; i++) {
        fixture set;
        if (fixture_open(&set, results, &levels.item[i], "build")) {
            own_add_build(set.open, "segcast", &set.walls, SEGCAST_MESH_OFF);
            own_add_build(set.open, "mesh", &set.walls, SEGCAST_MESH_ON);
            add_peer_builds(&set, registry_find(results->chosen, "embree"));
            cell_close(set.open);
        }
    }
}

static void record_bytes(const fixture *set, const char *title, uint32_t mesh) {
    scope brief = {0};
    own_record_bytes(set->open, title, own_scene_in(&brief, &set->walls, mesh));
    scope_close(&brief);
}

void run_memory(result_table *results) {
    recipe_list levels = {0};
    if (results->work->parameter != 0) {
        add_soups(&levels);
    } else {
        recipe_list_maps_and_town(results->chosen, &levels);
    }
    for (size_t i = 0; i < levels.count; i++) {
        fixture set;
        if (fixture_open(&set, results, &levels.item[i], "build")) {
            record_bytes(&set, "bytes/segment", SEGCAST_MESH_OFF);
            record_bytes(&set, "with mesh", SEGCAST_MESH_ON);
            record_bytes(&set, "by default", SEGCAST_MESH_AUTO);
            cell_close(set.open);
        }
    }
}

void run_scale(result_table *results) {
    const size_t fewest = 10000, most = 10000000;
    for (size_t walls = fewest; walls <= most; walls *= 10) {
        const recipe soup = recipe_soup(walls), smaller_soup = recipe_soup(walls / 10);
        fixture set;
        if (!fixture_open(&set, results, &soup, "long")) {
            continue;
        }
        own_add_build(set.open, "segcast", &set.walls, SEGCAST_MESH_OFF);
        if (walls > fewest) {
            const fixture smaller = fixture_make(set.open, &smaller_soup);
            own_add_build(set.open, "tenth", &smaller.walls, SEGCAST_MESH_OFF);
        }
        const segcast_rays rays = fixture_rays(&set, WORLD_LONG, STANDARD_RAYS);
        own_cast *cast =
            own_cast_make(set.open, own_scene_in(&set.open->memory, &set.walls, SEGCAST_MESH_OFF),
                          &rays, ASK_CLOSEST);
        own_record_bytes(set.open, "bytes/segment", cast->scene);
        own_add(set.open, "cast", cast);
        cell_close(set.open);
    }
}
