#include "io/units.h"

#include <string.h>

enum { DEGREES, RADIANS, UNKNOWN = -1 };

/* Each unit's spellings, the usual one first. */
static const char *const units[] = {"deg degree degrees \xC2\xB0",
                                    "rad radian radians",
                                    "m metre metres meter meters",
                                    "mm millimetres millimeters",
                                    "cm centimetres centimeters",
                                    "dm",
                                    "km kilometres kilometers",
                                    "in inch inches",
                                    "ft foot feet",
                                    "yd yard yards",
                                    "mi mile miles",
                                    "px pixel pixels",
                                    "tiles tile cells cell",
                                    "units unit"};

static int find(io_text text) {
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (io_is_one_of(text, units[i])) {
            return (int)i;
        }
    }
    return UNKNOWN;
}

bool io_is_unit(io_text text) {
    return find(text) != UNKNOWN;
}

/* The third is the full-width bracket of East Asian keyboards. */
static bool take_bracket(io_text *text) {
    return io_take(text, "(") || io_take(text, "[") || io_take(text, "\xEF\xBC\x88");
}

bool io_is_bracketed(io_text text) {
    return take_bracket(&text);
}

/* Without brackets or dashes, and of a speed such as m/s only the length. */
static io_text bare(io_text text) {
    take_bracket(&text);
    size_t length = 0;
    while (length < text.length && strchr(")]/-:\xEF", text.start[length]) == NULL) {
        length++;
    }
    return io_trim((io_text){text.start, length});
}

bool io_is_row_of_units(const io_layout *layout, const io_record *row) {
    bool has_unit = false;
    for (size_t column = 0; column < IO_MAX_COLUMNS; column++) {
        io_text field = io_field_of(layout, row, column);
        io_text inner = io_skip(field, io_starts_with(field, ":"));
        if (io_is_unit(bare(field)) || io_starts_with(inner, "---")) {
            has_unit = true;
        } else if (field.length > 0 && !io_is(field, "-") && !io_is_bracketed(field)) {
            return false;
        }
    }
    return has_unit;
}

static bool take_length(io_layout *layout, size_t field, const char *name, const char *unit,
                        io_lines *lines) {
    io_frame *frame = lines->source->options->frame;
    char *first = frame != NULL ? frame->length_unit : layout->length_unit;
    if (first[0] == '\0') {
        snprintf(first, sizeof layout->length_unit, "%s", unit);
    }
    return strcmp(first, unit) == 0 ||
           IO_FAIL_LINE(lines, field + 1,
                        "%s is in '%s', but an earlier column is in '%s'; give the lengths of all "
                        "files in one unit",
                        name, unit, first);
}

bool io_take_unit(io_layout *layout, const io_schema *schema, size_t column, io_text unit,
                  io_lines *lines) {
    const io_column *known = &schema->columns[column];
    unit = bare(unit);
    if (unit.length == 0 || known->measure == IO_PLAIN) {
        return true;
    }
    int found = find(unit);
    io_excerpt shown = io_excerpt_of(
        found == UNKNOWN ? unit : (io_text){units[found], strcspn(units[found], " ")});
    bool is_angle = found == DEGREES || found == RADIANS;
    if (is_angle != (known->measure == IO_ANGLE)) {
        return IO_FAIL_LINE(lines, layout->field_of[column] + 1, "%s is in '%s', which is %s",
                            known->name, shown.text,
                            is_angle ? "no length; project longitudes and latitudes first"
                                     : "neither deg nor rad");
    }
    layout->degrees |= found == DEGREES ? IO_BIT(column) : 0;
    layout->radians |= found == RADIANS ? IO_BIT(column) : 0;
    return is_angle ||
           take_length(layout, layout->field_of[column], known->name, shown.text, lines);
}
