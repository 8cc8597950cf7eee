#include "cases/cliffs.h"

#include <string.h>

enum { CLIFF_RAYS = 256, MOST_CONTACTS = 1024, TILES_ALONG = 50, TILE_EDGES = 4 };

static void add_cast(cell *open, const char *name, own_cast *cast) {
    own_add(open, name, cast);
    comparison_last(&open->timing)->items = 1;
    comparison_last(&open->timing)->repeats = cast->rays.count;
}

static void compare(cell *open, const segcast_scene *scene, const segcast_rays *rays,
                    const segcast_scene *ordinary_scene, const segcast_rays *ordinary_rays) {
    own_cast *unusual = own_cast_make(open, scene, rays, ASK_CLOSEST);
    own_cast *reference = own_cast_twin(open, unusual);
    reference->options.backend = SEGCAST_BACKEND_SCALAR;
    add_cast(open, "segcast", unusual);
    add_cast(open, "ordinary", own_cast_make(open, ordinary_scene, ordinary_rays, ASK_CLOSEST));
    add_cast(open, "reference", reference);
}

static segcast_rays rays_of_length(const fixture *set, float length) {
    segcast_rays rays = fixture_rays(set, WORLD_LONG, CLIFF_RAYS);
    float *dx = scope_floats(&set->open->memory, CLIFF_RAYS);
    float *dy = scope_floats(&set->open->memory, CLIFF_RAYS);
    for (size_t i = 0; i < CLIFF_RAYS; i++) {
        dx[i] = rays.dx[i] / set->place->length * length;
        dy[i] = rays.dy[i] / set->place->length * length;
    }
    rays.dx = dx;
    rays.dy = dy;
    return rays;
}

static segcast_rays with_radius(const fixture *set, segcast_rays rays, float radius) {
    float *kept = scope_floats(&set->open->memory, 1);
    *kept = radius;
    rays.radius = kept;
    rays.stride.radius = SEGCAST_CONSTANT;
    return rays;
}

/* Rays 10^12 long, beside rays across the level. Either the rays or one wall has a radius. */
static void endless(const fixture *set, size_t ray_radius) {
    segcast_segments walls = set->walls;
    float *radii = scope_floats(&set->open->memory, walls.count);
    radii[0] = ray_radius == 0 ? 1 : 0;
    walls.radius = radii;
    const segcast_scene *scene = own_scene(set->open, &walls);
    float across = io_extent(set->place->bounds), radius = (float)ray_radius;
    const segcast_rays far = with_radius(set, rays_of_length(set, 1e12F), radius);
    const segcast_rays near = with_radius(set, rays_of_length(set, across), radius);
    compare(set->open, scene, &far, scene, &near);
}

static void fat(const fixture *set, size_t radius) {
    const segcast_scene *scene = own_scene(set->open, &set->walls);
    const segcast_rays rays = fixture_rays(set, WORLD_LONG, CLIFF_RAYS);
    const segcast_rays wide = with_radius(set, rays, (float)radius);
    const segcast_rays narrow = with_radius(set, rays, 1);
    compare(set->open, scene, &wide, scene, &narrow);
}

static const segcast_scene *scene_of_bodies(cell *open, const segcast_segments *bodies) {
    segcast_scene *scene = own_scene(open, &(segcast_segments){0});
    require(segcast_scene_set_moving(scene, bodies, NULL));
    return scene;
}

/* Rays end at the first body. All the others stand on that spot, or are spread out. */
static void pile(const fixture *set, size_t count) {
    const segcast_segments spread = cliffs_bodies(set, count, 13);
    segcast_segments piled = spread;
    piled.stride.ax = piled.stride.ay = piled.stride.bx = piled.stride.by = SEGCAST_CONSTANT;
    const segcast_rays starts = fixture_rays(set, WORLD_LONG, CLIFF_RAYS);
    float *end_x = scope_floats(&set->open->memory, CLIFF_RAYS);
    float *end_y = scope_floats(&set->open->memory, CLIFF_RAYS);
    for (size_t i = 0; i < CLIFF_RAYS; i++) {
        end_x[i] = spread.ax[0];
        end_y[i] = spread.ay[0];
    }
    const segcast_rays rays = {
        .count = CLIFF_RAYS, .x = starts.x, .y = starts.y, .end_x = end_x, .end_y = end_y};
    compare(set->open, scene_of_bodies(set->open, &piled), &rays,
            scene_of_bodies(set->open, &spread), &rays);
}

/* A square of unmerged tiles over the level, with all but one in so many dug out, beside a scene of
 * those that are left. */
static void dug_out(const fixture *set, size_t one_in) {
    enum { TILES = TILES_ALONG * TILES_ALONG };
    uint8_t *solid = memset(scope_allocate(&set->open->memory, TILES, 1), 1, TILES);
    const segcast_tiles tiles = {.width = TILES_ALONG,
                                 .height = TILES_ALONG,
                                 .solid = solid,
                                 .tile_width = io_extent(set->place->bounds) / TILES_ALONG,
                                 .unmerged = 1};
    const segcast_segments all = own_tile_walls(&set->open->memory, &tiles);
    segcast_scene *dug = own_scene(set->open, &all);
    world_random random = {14};
    for (uint32_t tile = 0; tile < TILES; tile++) {
        solid[tile] = world_random_below(&random, (uint32_t)one_in) == 0;
        for (uint32_t edge = 0; edge < TILE_EDGES; edge++) {
            require(segcast_scene_set_enabled(dug, TILE_EDGES * tile + edge, solid[tile]));
        }
    }
    const segcast_segments left = own_tile_walls(&set->open->memory, &tiles);
    const segcast_rays rays = rays_of_length(set, io_extent(set->place->bounds) / 2);
    compare(set->open, dug, &rays, own_scene(set->open, &left), &rays);
}

typedef struct contact_list {
    const segcast_scene *scene;
    segcast_rays rays;
    segcast_contacts contacts;
    segcast_query_options options;
    size_t count;
    struct contact_list *expected;
} contact_list;

static void run_all(void *state) {
    contact_list *list = state;
    require(segcast_all(list->scene, &list->rays, &list->contacts, &list->count, &list->options));
}

static size_t check_all(void *state) {
    const contact_list *list = state, *expected = list->expected;
    run_all(state);
    run_all(list->expected);
    return list->count != expected->count ||
           memcmp(list->contacts.hits.segment, expected->contacts.hits.segment,
                  list->count * sizeof(uint32_t)) != 0;
}

static contact_list *add_all(cell *open, const char *name, const contact_list *query) {
    contact_list *list = scope_allocate(&open->memory, 1, sizeof *list);
    *list = *query;
    list->contacts.capacity = (size_t)CLIFF_RAYS * MOST_CONTACTS;
    list->contacts.hits.segment = scope_wholes(&open->memory, list->contacts.capacity);
    comparison_add(&open->timing, &(candidate){.name = name,
                                               .items = 1,
                                               .repeats = query->rays.count,
                                               .state = list,
                                               .run = run_all,
                                               .check = list->expected != NULL ? check_all : NULL,
                                               .exact = true});
    return list;
}

/* segcast_all with rays of no length, which overlap about 370 walls. */
static void overlapping(const fixture *set, size_t radius) {
    contact_list query = {.scene = own_scene(set->open, &set->walls),
                          .rays = with_radius(set, rays_of_length(set, 0), (float)radius),
                          .options.backend = set->open->chosen->backend};
    query.expected = add_all(set->open, "segcast", &query);
    query.options.backend = SEGCAST_BACKEND_SCALAR;
    add_all(set->open, "reference", &query);
}

static contact_list along_posts(cell *open, size_t count, uint32_t spacing) {
    static const float low = -1, high = 1, level = 0;
    float *x = scope_floats(&open->memory, count);
    uint32_t *ids = scope_wholes(&open->memory, count);
    for (uint32_t i = 0; i < count; i++) {
        x[i] = (float)i;
        ids[i] = i * spacing;
    }
    const segcast_segments posts = {.count = count,
                                    .ax = x,
                                    .ay = &low,
                                    .bx = x,
                                    .by = &high,
                                    .id = ids,
                                    .stride = {.ay = SEGCAST_CONSTANT, .by = SEGCAST_CONSTANT}};
    return (contact_list){
        .scene = own_scene(open, &posts),
        .rays = {.count = 1, .x = &low, .y = &level, .end_x = &x[count - 1], .end_y = &level},
        .options = {.backend = open->chosen->backend, .one_per_collidable = 1}};
}

/* One contact per collidable, for a ray through a row of posts. Their ids are far apart, or in a
 * row. */
static void ids_far_apart(const fixture *set, size_t count) {
    contact_list query = along_posts(set->open, count, 40009);
    contact_list *unusual = add_all(set->open, "segcast", &query);
    query = along_posts(set->open, count, 1);
    query.expected = unusual;
    add_all(set->open, "ordinary", &query);
}

void cliffs_of_casts(result_table *results) {
    const recipe soup = recipe_soup(CLIFF_SEGMENTS);
    fixture_one(results, soup, "endless-thin", endless, 0);
    fixture_one(results, soup, "endless-thick", endless, 1);
    fixture_one(results, soup, "radius-100", fat, 100);
    fixture_one(results, soup, "radius-1000", fat, 1000);
    fixture_one(results, soup, "all-overlaps", overlapping, 113);
    fixture_one(results, recipe_blank("posts", CLIFF_SEGMENTS), "ids-far-apart", ids_far_apart,
                (size_t)10 * CLIFF_SEGMENTS);
    fixture_one(results, recipe_blank("bodies", CLIFF_SEGMENTS), "pile", pile, CLIFF_SEGMENTS);
    fixture_one(results, recipe_blank("tiles", CLIFF_SEGMENTS), "dug-out", dug_out, 100);
}
