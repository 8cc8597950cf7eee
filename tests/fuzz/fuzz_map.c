/* Moving AI grids. The input follows a first line that marks it as one. */
#include "fuzz.h"
#include "outcome.h"

#include <string.h>

/* With every front facing the free cells, the walls enclose exactly the area of those cells. */
static void require_walls_round_free_cells(const io_level *level) {
    segcast_segments walls = io_segments(&level->walls);
    double twice_area = 0;
    for (size_t i = 0; i < walls.count; i++) {
        twice_area += (double)walls.bx[i] * walls.ay[i] - (double)walls.ax[i] * walls.by[i];
    }
    REQUIRE(twice_area == 2.0 * (double)level->starts.count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t file[1 << 14] = "type octile\n";
    size_t start = strlen((const char *)file);
    size = size < sizeof file - start ? size : sizeof file - start;
    memcpy(file + start, data, size);
    io_level level;
    if (read_sound_level(file, start + size, NULL, false, &level)) {
        require_walls_round_free_cells(&level);
    }
    io_level_free(&level);
    return 0;
}
