/* Checks that a warm frame of the game allocates nothing. The linker sends every allocation here.
 */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_UP = 12, FRAMES = 12, WALK = 440, MOST_GROWTHS = 8 };

static size_t allocations;

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *block, size_t size) __asm__("__wrap_realloc");

void *counted_malloc(size_t size) {
    allocations++;
    return real_malloc(size);
}

void *counted_calloc(size_t count, size_t size) {
    allocations++;
    return real_calloc(count, size);
}

void *counted_realloc(void *block, size_t size) {
    allocations++;
    return real_realloc(block, size);
}

/* As the game's clock, it makes each part report its allocations in place of its time. */
static double allocations_so_far(void) {
    return (double)allocations;
}

static size_t chunk_changes(const game *g) {
    return g->totals.chunks_loaded + g->totals.tiles_changed;
}

/* Only the world's part of each frame, while the player walks on. A block of the town that is
 * larger than those before it may still need more memory. */
static bool streams_warm(game *g) {
    size_t growths = 0, changes = 0;
    bool ok = true;
    for (int frame = 0; ok && frame < WALK; frame++, g->frame++) {
        const size_t before = allocations, changed = chunk_changes(g);
        ok = update_world(g) == SEGCAST_OK;
        growths += frame >= WALK / 2 && allocations > before;
        changes += frame >= WALK / 2 && chunk_changes(g) > changed;
    }
    printf("of %zu frames that replaced a chunk, %zu allocated\n", changes, growths);
    return ok && growths <= MOST_GROWTHS && changes > (size_t)5 * MOST_GROWTHS;
}

static bool stays_warm(bool has_cover) {
    game *g = NULL;
    bool ok = game_create(has_cover, &g) == SEGCAST_OK && allocations > 0 && streams_warm(g);
    for (int frame = 0; ok && frame < WARM_UP + FRAMES; frame++) {
        const size_t changes = chunk_changes(g);
        double counts[GAME_PARTS];
        ok = game_play(g, allocations_so_far, counts) == SEGCAST_OK;
        /* The first part changes the chunks. */
        for (size_t part = chunk_changes(g) > changes; ok && frame >= WARM_UP && part < GAME_PARTS;
             part++) {
            ok = counts[part] == 0;
            if (!ok) {
                printf("frame %d: %s allocated %.0f times\n", frame, game_part_names[part],
                       counts[part]);
            }
        }
    }
    game_destroy(g);
    return ok;
}

int main(void) {
    return stays_warm(false) && stays_warm(true) ? EXIT_SUCCESS : EXIT_FAILURE;
}
