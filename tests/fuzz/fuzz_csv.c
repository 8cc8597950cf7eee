/* The first byte chooses the kind of table and the options. The rest is the file, and its first
 * line is also read as one number and compared with the C library's reading. */
#include "fuzz.h"
#include "io/csv.h"
#include "io/number.h"
#include "outcome.h"

#include <string.h>

static void compare_with_strtof(const uint8_t *data, size_t size) {
    char text[256] = "";
    memcpy(text, data, size < sizeof text ? size : sizeof text - 1);
    text[strcspn(text, ",\n\xE2")] = '\0';
    io_number number;
    if (io_parse_number(io_text_of(text), &number)) {
        char *end = NULL;
        REQUIRE(strtof(text, &end) == number.value && *end == '\0');
        REQUIRE(strtod(text, NULL) == number.finer);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct {
        const io_schema *schema;
        const char *names;
    } kinds[] = {{&io_wall_schema, NULL},
                 {&io_ray_schema, NULL},
                 {&io_agent_schema, NULL},
                 {&io_ray_schema, "x,y,note,end_x,end_y"}};
    if (size == 0) {
        return 0;
    }
    compare_with_strtof(data + 1, size - 1);
    io_report report = {0};
    io_source source = io_source_of("input", data + 1, size - 1, &report);
    io_frame frame = {0};
    const io_options options = {.frame = &frame,
                                .decimal = (char)(data[0] < 128 ? 0 : ','),
                                .doubtful = (io_doubt)(data[0] / 4 % 3),
                                .heading = (io_angles)(data[0] / 16 % 4)};
    source.options = &options;
    io_table table;
    bool ok = io_read_csv(&source, kinds[data[0] % 4].schema, kinds[data[0] % 4].names, &table);
    require_sound_table(ok, &table, &report);
    io_table_free(&table);
    return 0;
}
