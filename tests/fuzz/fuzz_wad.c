/* Doom WADs, with each of the seed's levels named and with none, and the last also with heights. */
#include "fuzz.h"
#include "outcome.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"E1M1", "map02", NULL, "MAP03", "MAP03"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        io_level level;
        if (read_sound_level(data, size, names[i], i == 4, &level)) {
            REQUIRE(level.walls.count <= size && level.starts.count <= size);
        }
        io_level_free(&level);
    }
    return 0;
}
