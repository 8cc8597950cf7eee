#include "outcome.h"

#include "fuzz.h"
#include "io/number.h"
#include "io/print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void require_sound_float(io_kind kind, float value) {
    REQUIRE(value >= 0 || (kind != IO_RADIUS && kind != IO_REACH));
    REQUIRE(kind == IO_REACH || (kind == IO_SPAN && isinf(value)) ||
            fabsf(value) <= (kind == IO_OFFSET ? 2.0F : 1.0F) * SEGCAST_MAX_COORDINATE);
    char text[IO_NUMBER_ROOM];
    io_number back = {0};
    io_parse_number((io_text){text, io_print_float(text, value)}, &back);
    REQUIRE(isinf(value) || back.value == value);
}

void require_sound_table(bool ok, const io_table *table, const io_report *report) {
    REQUIRE(ok == (report->error[0] == '\0'));
    if (!ok) {
        REQUIRE(table->count == 0 && strpbrk(report->error, "\n\r\033") == NULL);
        return;
    }
    REQUIRE(table->schema->lacks(table->present) == 0);
    for (size_t column = 0; column < table->schema->count; column++) {
        io_kind kind = table->schema->columns[column].kind;
        for (size_t row = 0; row < table->count && io_has(table, column); row++) {
            if (kind == IO_FLAG) {
                REQUIRE(io_flags(table, column)[row] <= 1);
            } else if (kind == IO_SIDE) {
                REQUIRE(abs(io_sides(table, column)[row]) <= SEGCAST_SEAM_BEHIND);
            } else if (io_is_float(kind)) {
                require_sound_float(kind, io_floats(table, column)[row]);
            }
        }
    }
}

bool read_sound_level(const uint8_t *data, size_t size, const char *wad_level, bool heights,
                      io_level *level) {
    io_report report = {0};
    io_source source = io_source_of("input", data, size, &report);
    const io_options options = {.heights = heights};
    source.options = &options;
    bool ok = io_read_level(&source, wad_level, level);
    require_sound_table(ok, &level->walls, &report);
    require_sound_table(ok, &level->starts, &report);
    return ok;
}
