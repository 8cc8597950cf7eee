/* Plays the game on a small stack, prints its time by part, and can draw its last frame.
 *
 *     example_game [--cover] [FRAMES [PICTURE.svg]] */
#include "draw.h"
#include "pool/clock.h"
#include "pool/thread.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A fibre's stack. A quarter of it is enough, unless sanitizers enlarge the frames. */
enum { STACK_SIZE = 128 * 1024, DEFAULT_FRAMES = 600 };

typedef struct playthrough {
    game *g;
    bool has_cover;
    long frames;
    segcast_status status;
    double total[GAME_PARTS + 1], worst[GAME_PARTS + 1]; /* seconds; the last is the whole frame */
} playthrough;

static thread_result THREAD_CALL play(void *user) {
    playthrough *run = user;
    run->status = game_create(run->has_cover, &run->g);
    for (long frame = 0; frame < run->frames && run->status == SEGCAST_OK; frame++) {
        double seconds[GAME_PARTS + 1] = {0};
        run->status = game_play(run->g, clock_seconds, seconds);
        for (size_t part = 0; part <= GAME_PARTS; part++) {
            seconds[GAME_PARTS] += part < GAME_PARTS ? seconds[part] : 0;
            run->total[part] += seconds[part];
            run->worst[part] = fmax(run->worst[part], seconds[part]);
        }
    }
    return 0;
}

static void print_times(const playthrough *run) {
    printf("%-10s %8s %8s\n", "part", "mean ms", "worst ms");
    for (size_t part = 0; part <= GAME_PARTS; part++) {
        printf("%-10s %8.3f %8.3f\n", part < GAME_PARTS ? game_part_names[part] : "frame",
               1e3 * run->total[part] / (double)run->frames, 1e3 * run->worst[part]);
    }
}

static void print_outcome(const game *g) {
    size_t aiming = 0, in_walls = 0, lit = 0, echoes = 0;
    for (const entity *body = g->entities; body < g->entities + BODIES; body++) {
        aiming += body->target != SEGCAST_NONE;
        in_walls += g->town.tile[(size_t)body->y * g->town.side + (size_t)body->x] != TOWN_FREE;
    }
    for (size_t tile = 0; tile < (size_t)TOWN_WINDOW * TOWN_WINDOW; tile++) {
        lit += g->fog[tile / 64] >> tile % 64 & 1;
    }
    for (size_t beam = 0; beam < (size_t)ROBOTS * BEAMS; beam++) {
        echoes += g->ranges[beam] > 0 && g->ranges[beam] < *lidars(g).range / 2;
    }
    printf("in all: %zu chunks loaded, %zu tiles changed, %zu wounds, %zu odd hits\n",
           g->totals.chunks_loaded, g->totals.tiles_changed, g->totals.wounds, g->totals.odd_hits);
    if (g->has_cover) {
        printf("cover: %zu targets half hidden, %zu behind smoke\n", g->totals.half_hidden,
               g->totals.dimmed);
    }
    printf("at the end: %zu bodies aiming, %zu in walls, %zu tiles seen, %zu vertices of light, "
           "%zu near echoes\n",
           aiming, in_walls, lit, g->light_vertices.count, echoes);
}

static bool succeeded(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "example_game: %s\n", segcast_status_message(status));
    }
    return status == SEGCAST_OK;
}

static bool save_picture(const game *g, const char *path) {
    FILE *file = fopen(path, "w");
    bool is_drawn = file != NULL && succeeded(draw_frame(g, file));
    bool is_written = file != NULL && ferror(file) == 0;
    if (file == NULL || fclose(file) != 0 || !is_written) {
        fprintf(stderr, "example_game: cannot write %s: %s\n", path, strerror(errno));
        return false;
    }
    return is_drawn;
}

int main(int argc, char **argv) {
    const bool has_cover = argc > 1 && strcmp(argv[1], "--cover") == 0;
    argc -= has_cover, argv += has_cover;
    char *end = NULL;
    playthrough run = {.has_cover = has_cover,
                       .frames = argc > 1 ? strtol(argv[1], &end, 10) : DEFAULT_FRAMES};
    if (argc > 3 || run.frames < 1 || (end != NULL && *end != '\0')) {
        fputs("usage: example_game [--cover] [FRAMES [PICTURE.svg]], with at least one frame\n",
              stderr);
        return 2;
    }
    thread_handle thread;
    if (!thread_start(&thread, STACK_SIZE, play, &run)) {
        fputs("example_game: cannot start a thread\n", stderr);
        return EXIT_FAILURE;
    }
    thread_join(thread);
    bool ok = succeeded(run.status);
    if (ok) {
        print_times(&run);
        print_outcome(run.g);
        ok = argc < 3 || save_picture(run.g, argv[2]);
    }
    game_destroy(run.g);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
