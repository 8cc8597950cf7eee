/* What a scene costs to make and to keep. A timed build includes freeing it again. */
#include "cases/cases.h"
#include "cases/fixture.h"
#include "peers/registry.h"

static void build_ours(void *walls) {
    segcast_scene *scene = NULL;
    require(segcast_scene_create(walls, NULL, &scene));
    segcast_scene_destroy(scene);
}

static void add_build(cell *open, const char *name, fixture *set) {
    comparison_add(&open->timing, &(candidate){.name = name,
                                               .items = set->walls.count,
                                               .state = &set->walls,
                                               .run = build_ours});
}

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
    recipe_list_maps(results->chosen, &levels);
    if (results->chosen->levels.count == 0) {
        add_soups(&levels);
    }
    for (size_t i = 0; i < levels.count; i++) {
        fixture set;
        if (fixture_open(&set, results, &levels.item[i], "build")) {
            add_build(set.open, "segcast", &set);
            add_peer_builds(&set, registry_find(results->chosen, "embree"));
            cell_close(set.open);
        }
    }
}

void run_memory(result_table *results) {
    recipe_list levels = {0};
    if (results->work->parameter != 0) {
        add_soups(&levels);
    } else {
        recipe_list_maps(results->chosen, &levels);
    }
    for (size_t i = 0; i < levels.count; i++) {
        fixture set;
        if (fixture_open(&set, results, &levels.item[i], "build")) {
            own_record_bytes(set.open, own_scene(set.open, &set.walls));
            cell_close(set.open);
        }
    }
}

void run_scale(result_table *results) {
    const size_t fewest = 10000, most = 10000000;
    for (size_t walls = fewest; walls <= most; walls *= 10) {
        const recipe soup = recipe_soup(walls), smaller_soup = recipe_soup(walls / 10);
        fixture set, smaller;
        if (!fixture_open(&set, results, &soup, "long")) {
            continue;
        }
        add_build(set.open, "segcast", &set);
        if (walls > fewest) {
            smaller = fixture_make(set.open, &smaller_soup);
            add_build(set.open, "tenth", &smaller);
        }
        own_cast *cast = fixture_cast(&set, &standard_loads[WORLD_LONG]);
        own_record_bytes(set.open, cast->scene);
        own_add(set.open, "cast", cast);
        cell_close(set.open);
    }
}
