/* The frame of examples/game. The same frames are played several times, and each counts with its
 * median time, so the worst is a frame that is really slow and not one that was disturbed. */
#include "game/game.h"
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"

#include <math.h>
#include <time.h>

/* Bullets take some frames to spread out. The window moves once in 213. */
enum {
    WARM_UP = 30,
    FRAMES = 640,
    QUICK_FRAMES = 214,
    REPLAYS = 5,
    QUICK_REPLAYS = 3,
    WHOLE = GAME_PARTS
};

typedef struct frame_times {
    size_t frames, replays;
    double *seconds; /* by part, then frame, then replay; the last part is the whole frame */
} frame_times;

static double *replays_of(const frame_times *times, size_t part, size_t frame) {
    return times->seconds + (part * times->frames + frame) * times->replays;
}

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void play(const frame_times *times, size_t replay, segcast_backend backend) {
    game *g = NULL;
    require(game_create(false, &g));
    g->options.backend = backend;
    for (size_t frame = 0; frame < WARM_UP + times->frames; frame++) {
        double seconds[GAME_PARTS];
        require(game_play(g, cpu_seconds, seconds));
        for (size_t part = 0; part < GAME_PARTS && frame >= WARM_UP; part++) {
            replays_of(times, part, frame - WARM_UP)[replay] = seconds[part];
            replays_of(times, WHOLE, frame - WARM_UP)[replay] += seconds[part];
        }
    }
    game_destroy(g);
}

static frame_times play_all(result_table *results) {
    const settings *chosen = results->chosen;
    frame_times times = {chosen->quick ? QUICK_FRAMES : FRAMES,
                         chosen->quick ? QUICK_REPLAYS : REPLAYS, NULL};
    times.replays = chosen->rounds > 0 ? chosen->rounds : times.replays;
    times.seconds = scope_allocate(&results->memory, (WHOLE + 1) * times.frames * times.replays,
                                   sizeof(double));
    for (size_t replay = 0; replay < times.replays; replay++) {
        play(&times, replay, chosen->backend);
    }
    return times;
}

static void record_part(cell *open, const frame_times *times, size_t part) {
    double mean = 0, worst = 0;
    for (size_t frame = 0; frame < times->frames; frame++) {
        double milliseconds = 1e3 * median(replays_of(times, part, frame), NULL, times->replays);
        mean += milliseconds / (double)times->frames;
        worst = fmax(worst, milliseconds);
    }
    open->line->rounds = times->replays;
    cell_record(open, "mean ms", mean);
    cell_record(open, "worst ms", worst);
    cell_record(open, "worst against mean", worst / mean);
}

/* A standard batch, which shows how fast the machine is. */
static void yardstick(const fixture *set, size_t kind) {
    own_cast *ours = fixture_cast(set, &standard_loads[kind]);
    own_add(set->open, "segcast", ours);
    peer_cast_add(set->open, "embree", &(peer_world){.walls = set->walls}, ours);
}

void run_game(result_table *results) {
    results->has_no_mean = true;
    frame_times times = {0};
    for (size_t part = 0; part <= WHOLE; part++) {
        cell *open = cell_open(results, "town", part < WHOLE ? game_part_names[part] : "frame");
        if (open != NULL) {
            times = times.seconds != NULL ? times : play_all(results);
            record_part(open, &times, part);
            cell_close(open);
        }
    }
    fixture_one(results, recipe_map(results->chosen, LARGE_GAME_MAP), "long", yardstick,
                WORLD_LONG);
}
