/* A shooter's frame: one update and one cast, timed together. */
#include "candidates/ricochet.h"
#include "cases/cases.h"
#include "cases/script.h"

#include <math.h>

typedef struct shooter {
    const script *play;
    bool bounces, has_motion;
    size_t frame;
    segcast_scene *scene;
    own_cast *cast;
    segcast_flight flight;
    segcast_impacts impacts;
    ricochets peer_flight;
    float tolerance; /* for where a bullet ends */
} shooter;

static void update_scene(const shooter *ours, size_t frame) {
    const peer_frame now = script_frame(ours->play, frame);
    segcast_segments moves = own_circles(SCRIPT_BODIES, now.body_x, now.body_y, NULL);
    if (ours->has_motion) {
        script_motion(ours->play, frame, &moves);
    }
    require(segcast_scene_update_moving(ours->scene, NULL, &moves, NULL));
    uint32_t first_door = (uint32_t)ours->play->arena.walls.count - SCRIPT_DOORS;
    for (uint32_t door = 0; door < SCRIPT_DOORS; door++) {
        require(segcast_scene_set_enabled(ours->scene, first_door + door, !now.door_open[door]));
    }
}

static void play_frame(const shooter *ours, size_t frame) {
    update_scene(ours, frame);
    const segcast_rays rays = script_bullets(ours->play, frame);
    if (!ours->bounces) {
        ours->cast->rays = rays;
        own_cast_run(ours->cast);
        return;
    }
    const segcast_bullets bullets = {.count = rays.count,
                                     .x = rays.x,
                                     .y = rays.y,
                                     .dx = rays.dx,
                                     .dy = rays.dy,
                                     .radius = &ours->play->arena.ray_radius,
                                     .stride.radius = SEGCAST_CONSTANT};
    size_t contacts = 0;
    require(segcast_fly(ours->scene, &bullets, &ours->flight, &ours->impacts, &contacts,
                        &ours->cast->options));
}

static void run_ours(void *state) {
    shooter *ours = state;
    play_frame(ours, ++ours->frame);
}

static void run_peer(void *state) {
    peer_cast *other = state;
    const shooter *ours = other->context;
    size_t frame = ++other->runs;
    const peer_frame now = script_frame(ours->play, frame);
    other->caster->update(other->index, &now);
    other->job = script_job(ours->play, frame);
    if (ours->bounces) {
        const segcast_rays bullets = script_bullets(ours->play, frame);
        ricochets_fly(&ours->peer_flight, other, &bullets, &other->job);
    } else {
        other->mode->cast(other->index, &other->job);
    }
}

/* Several frames, since a tree that follows its bodies does more in some than in others. */
static void calibrate_peer(void *state) {
    for (int frame = 0; frame < 4; frame++) {
        run_peer(state);
    }
}

static size_t check_peer(void *state) {
    const peer_cast *other = state;
    const shooter *ours = other->context;
    run_peer(state);
    play_frame(ours, other->runs);
    if (!ours->bounces) {
        return peer_cast_differences(&other->job, ours->cast);
    }
    /* A peer leaves a bullet that starts in a body where it is, and so has less work. */
    const segcast_rays starts = script_bullets(ours->play, other->runs);
    const ricochets *theirs = &ours->peer_flight;
    size_t differ = 0;
    for (size_t i = 0; i < SCRIPT_BULLETS; i++) {
        differ += (theirs->x[i] != starts.x[i] || theirs->y[i] != starts.y[i]) &&
                  !(hypotf(ours->flight.x[i] - theirs->x[i], ours->flight.y[i] - theirs->y[i]) <=
                    ours->tolerance);
    }
    return differ;
}

static void make_room_for_flight(shooter *ours, const fixture *set) {
    scope *memory = &set->open->memory;
    float **columns[] = {&ours->flight.x, &ours->flight.y, &ours->flight.dx, &ours->flight.dy};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        *columns[i] = scope_floats(memory, SCRIPT_BULLETS);
    }
    size_t room = (size_t)SCRIPT_BULLETS * RICOCHET_LEGS;
    ours->impacts =
        (segcast_impacts){.capacity = room,
                          .bullet = scope_allocate(memory, room, sizeof(uint32_t)),
                          .hits.t = scope_floats(memory, room),
                          .hits.segment = scope_allocate(memory, room, sizeof(uint32_t))};
    float step = set->place->length / 64;
    ours->peer_flight = ricochets_make(set->open, SCRIPT_BULLETS, step / 2000);
    ours->tolerance = step / 100;
}

static void add_ours(const fixture *set, const char *name, shooter *ours) {
    cell *open = set->open;
    const peer_world *arena = &ours->play->arena;
    const segcast_rays bullets = script_bullets(ours->play, 0);
    segcast_segments bodies =
        own_circles(SCRIPT_BODIES, arena->body_x, arena->body_y, &arena->body_radius);
    if (ours->has_motion) {
        script_motion(ours->play, 0, &bodies);
    }
    ours->scene = own_scene(open, &arena->walls);
    require(segcast_scene_set_moving(ours->scene, &bodies, NULL));
    ours->cast = own_cast_make(open, ours->scene, &bullets, ASK_CLOSEST);
    make_room_for_flight(ours, set);
    comparison_add(
        &open->timing,
        &(candidate){.name = name, .items = SCRIPT_BULLETS, .state = ours, .run = run_ours});
}

static void measure(const fixture *set, bool bounces) {
    cell *open = set->open;
    shooter ours = {.play = script_make(set, bounces), .bounces = bounces};
    shooter with_motion = {.play = ours.play, .bounces = true, .has_motion = true};
    add_ours(set, "segcast", &ours);
    if (bounces) {
        add_ours(set, "motion", &with_motion);
    }
    const candidate pattern = {
        .items = SCRIPT_BULLETS, .run = run_peer, .sample = calibrate_peer, .check = check_peer};
    peer_cast_add_as(open, "embree box2d chipmunk", &ours.play->arena,
                     &(peer_cast){.job = ours.play->job, .context = &ours}, &pattern);
    cell_close(open);
}

void run_frame(result_table *results) {
    recipe_list levels;
    recipe_list_maps(results->chosen, &levels);
    if (results->chosen->levels.count == 0) {
        levels.item[0] = recipe_map(results->chosen, LARGE_GAME_MAP);
        levels.count = 1;
    }
    for (size_t i = 0; i < levels.count; i++) {
        fixture set;
        if (fixture_open(&set, results, &levels.item[i], "step")) {
            measure(&set, results->work->parameter != 0);
        }
    }
}
