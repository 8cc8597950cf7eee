/* A top-down shooter's frame, in a town of tiles that streams in round the player.
 *
 * The game keeps plain arrays of its own structs, and segcast reads and writes them in place
 * through strides. Each part of the frame is one function below, and makes one or two calls. */
#ifndef EXAMPLE_GAME_H
#define EXAMPLE_GAME_H

#include "worlds/town.h"

#include <segcast/segcast.h>

enum {
    BODIES = 3000,
    TEAMS = 4,            /* body i is in team i % TEAMS, and the player's is 0 */
    ROBOTS = 16,          /* the first bodies, which carry a lidar */
    LOOKERS = BODIES / 6, /* those that look for a target in one frame */
    BEAMS = 1080,
    CLOUDS = 24,
    LAMPS = 33, /* the first is the player's torch */
    BULLETS = 20000,
    CHUNKS = TOWN_WINDOW_BLOCKS * TOWN_WINDOW_BLOCKS,
    MOST_ENTITIES = BODIES + CLOUDS + CHUNKS * TOWN_BLOCK_DOORS
};

/* With cover there is one more material, and smoke has a layer of its own. */
enum { CRATE = TOWN_GLASS + 1, MATERIALS };
enum { SMOKE = 2 * TOWN_BODY };

/* Anything that moves: a door from its hinge to its tip, or a circle whose tip is its centre. */
typedef struct entity {
    float x, y, tip_x, tip_y, radius;
    uint32_t id, layers;
    float eye, top; /* heights, which count only with cover */
    float heading_x, heading_y;
    uint32_t team, enemies; /* a bit for each team */
    uint32_t target;        /* the nearest enemy in sight, or SEGCAST_NONE */
    float aim;              /* with cover: how much of that enemy shows, from 0 to 1 */
} entity;

typedef struct bullet {
    float x, y, z, dx, dy, dz;
    uint32_t shooter, pierces, bounces_left, flags;
} bullet;

typedef struct lamp {
    float x, y, range;
} lamp;

typedef struct vector {
    float x, y;
} vector;

/* A body's contact with something, and the way out of it. */
typedef struct contact {
    uint32_t body, id;
    float depth, nx, ny;
} contact;

/* From a body to its target. */
typedef struct shot_line {
    uint32_t observer, target;
    float x, y, end_x, end_y;
} shot_line;

/* One block of the town in the scene. */
typedef struct chunk {
    int column, row;
    uint32_t handle; /* 0 until it is first loaded */
} chunk;

/* The answer of a query that may find any number of things. */
typedef struct list {
    void *items;
    size_t count, capacity;
} list;

typedef struct game {
    town town;
    segcast_scene *scene;
    segcast_query_options options; /* all zero, unless a back end is forced */
    bool has_cover; /* crates that can be seen and shot over, and smoke that only dims */
    world_random random;
    size_t frame;
    vector player;
    float pace; /* along x, in a frame */

    chunk chunks[CHUNKS];
    struct {
        float ax[TOWN_BLOCK_WALLS], ay[TOWN_BLOCK_WALLS], bx[TOWN_BLOCK_WALLS],
            by[TOWN_BLOCK_WALLS];
        uint32_t layers[TOWN_BLOCK_WALLS];
        int8_t solid[TOWN_BLOCK_WALLS];
        float top[TOWN_BLOCK_WALLS];
    } outline; /* one block's walls, on their way from its tiles to the scene */

    entity entities[MOST_ENTITIES]; /* bodies, clouds of smoke, and doors */
    size_t entity_count;
    contact nearest_walls[BODIES];
    list contacts;
    vector steps[BODIES];
    struct {
        shot_line lines[LOOKERS];
        float exposure[LOOKERS], smoke[LOOKERS];
    } aiming;

    bullet bullets[BULLETS];
    list impacts; /* the ids of what they hit */

    segcast_tiles fog_window;
    uint64_t fog[TOWN_WINDOW * TOWN_WINDOW / 64];
    lamp lamps[LAMPS];
    size_t light_offsets[LAMPS + 1];
    list light_vertices;
    float ranges[ROBOTS * BEAMS];

    struct {
        size_t chunks_loaded, tiles_changed, wounds, odd_hits, half_hidden, dimmed;
    } totals;
} game;

/* game.c. Destroy the game whatever the status is. */
segcast_status game_create(bool has_cover, game **out);
void game_destroy(game *g);

enum { GAME_PARTS = 9 };
extern const char *const game_part_names[GAME_PARTS];

/* Plays one frame, and writes how long each part took by that clock. */
segcast_status game_play(game *g, double (*clock)(void), double seconds[GAME_PARTS]);

/* Whether a query must be repeated: its list was too short, and now has room for `count` items. */
bool list_grew(list *answers, size_t item_size, segcast_status *status);

/* level.c */
void level_add_crates(game *g);
segcast_status level_load(game *g);
segcast_status level_stream(game *g);
segcast_status level_edit(game *g);
/* The blocks that should be loaded, and the tiles that the player's screen shows. */
segcast_tiles level_window(const game *g);
segcast_tiles level_screen(const game *g);

/* The chunks are a ring buffer on each axis: a block comes into the place of the one that is a
 * whole window away. This is the place for a block. */
static inline size_t chunk_index(int column, int row) {
    return (unsigned)row % TOWN_WINDOW_BLOCKS * TOWN_WINDOW_BLOCKS +
           (unsigned)column % TOWN_WINDOW_BLOCKS;
}

static inline bool is_loaded(const game *g, float x, float y) {
    int column = (int)x / TOWN_BLOCK, row = (int)y / TOWN_BLOCK;
    const chunk *place = &g->chunks[chunk_index(column, row)];
    return place->column == column && place->row == row;
}

/* A column that the game gives only if it has cover. */
static inline const float *with_cover(const game *g, const float *column) {
    return g->has_cover ? column : NULL;
}

/* world.c */
void populate(game *g);
segcast_status update_world(game *g);

/* bodies.c */
segcast_status steer_bodies(game *g);
segcast_status move_bodies(game *g);
segcast_status find_targets(game *g);

/* cover.c. How well each of these observers can aim at its target. */
segcast_status take_aim(game *g, const segcast_agents *observers, const segcast_agents *targets,
                        entity *slice);

/* bullets.c */
segcast_status fly_bullets(game *g);

/* senses.c */
segcast_status lift_fog(game *g);
segcast_status cast_light(game *g);
segcast_status scan_lidar(game *g);
segcast_status cast_odd_rays(game *g);
/* The robots' lidars. */
segcast_agents lidars(const game *g);

#endif
