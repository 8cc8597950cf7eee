/* Asking for fog of war, in every way that must give the same bits. */
#ifndef SEGCAST_TESTS_FOGS_H
#define SEGCAST_TESTS_FOGS_H

#include "support/stages.h"

/* A grid with about one tile in `rarity` solid, or with 0 none. Its tiles may be changed. */
segcast_tiles random_tiles(size_t width, size_t height, size_t rarity, uint8_t **solid);
/* The walls of a grid, with room for so many more. */
world walls_of_tiles(const segcast_tiles *tiles, size_t more);

/* The number of tiles in the grid or its window, which must not overhang. */
size_t fog_size(const segcast_tiles *cells);
size_t count_lit(const uint64_t *bits, size_t count);

static inline bool is_lit(const uint64_t *bits, size_t index) {
    return (bits[index / 64] >> index % 64 & 1) != 0;
}

/* With `always_walks`, wedges are used wherever they can be, and are drawn in either way. */
uint64_t *fog_of(const stage *where, const crowd *observers, const segcast_tiles *cells,
                 bool always_walks);

/* How many observers are left to an outline, or to sight lines for all their cells; and how many
 * have their walls drawn as shadows. */
typedef struct fog_methods {
    size_t outlines, shadows;
} fog_methods;

fog_methods count_fog_methods(const stage *where, const crowd *observers,
                              const segcast_tiles *cells);

/* Every back end, method and kind of scene gives the same bits, and those of free cells are
 * segcast_sight_any's. `options` may be NULL. */
uint64_t *expect_fog(const world *subject, const crowd *observers, const segcast_tiles *cells,
                     const segcast_query_options *options);

#endif
