#include "io/remark.h"

#include "io/cell.h"
#include "io/number.h"

#include <string.h>

bool io_is_remark(io_text line) {
    line = io_trim(line);
    /* These error values of spreadsheets are bad data, whatever the shape of their line. */
    static const char *const errors[] = {"#n/a",   "#ref!", "#div/0!", "#value!",
                                         "#name?", "#num!", "#null!"};
    if (!io_starts_with(line, "#")) {
        return io_starts_with(line, "```") || io_starts_with(line, "sep=");
    }
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        if (io_starts_with(line, errors[i])) {
            return false;
        }
    }
    return true;
}

static bool has_any_of(io_text text, char low, char high) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] >= low && text.start[i] <= high) {
            return true;
        }
    }
    return false;
}

/* The row reaches every needed column, and after its first field at least half of them hold a
 * number or an error value. */
static bool is_shaped_like_a_row(const io_schema *schema, const io_layout *layout,
                                 const io_record *row) {
    size_t needed = 0, values = 0;
    for (size_t column = 0; column < schema->count; column++) {
        if (schema->lacks(layout->present & ~IO_BIT(column)) != 0 && layout->field_of[column] > 0) {
            if (layout->field_of[column] >= row->count) {
                return false;
            }
            io_number number;
            io_text field = io_field_of(layout, row, column);
            needed++;
            values += io_starts_with(field, "#") || io_parse_grouped(field, &number);
        }
    }
    return row->count <= layout->width && 2 * values >= needed;
}

static io_remark classify_first_field(io_text field, const io_column *column, char separator) {
    io_text value = field;
    while (io_starts_with(value, "#")) {
        value = io_trim(io_skip(value, 1));
    }
    bool is_empty_cell = field.length == 1 && column->kind == IO_REFERENCE;
    if (is_empty_cell || io_is_value(value)) {
        return strcmp(column->name, "id") == 0 ? IO_COMMENTED_ID : IO_COMMENTED_ROW;
    }
    /* Between spaces, "#wave 2" has the shape of a row too. Error values are in capitals. */
    return separator == ' ' && has_any_of(field, 'a', 'z') ? IO_COMMENT : IO_FAULTY_ROW;
}

io_remark io_classify_remark(io_text line, const io_schema *schema, const io_layout *layout,
                             io_record *record) {
    line = io_trim(line);
    if (!io_starts_with(line, "#") || io_starts_with(line, "# ") || io_starts_with(line, "## ")) {
        return IO_COMMENT;
    }
    io_record_try(record, line, layout->separator);
    if (!is_shaped_like_a_row(schema, layout, record)) {
        return IO_COMMENT;
    }
    for (size_t column = 0; column < schema->count; column++) {
        if ((layout->present & IO_BIT(column)) != 0 && layout->field_of[column] == 0) {
            return classify_first_field(record->fields[0], &schema->columns[column],
                                        layout->separator);
        }
    }
    return IO_LABELLED_ROW;
}

/* Anything with no digit, unless it stands for a missing or faulty value. */
static bool is_unit(io_text field) {
    static const char *const gaps[] = {"--",   "?",   "na",   "n/a",  "nan",    "-nan",
                                       "null", "nil", "none", "-inf", "missing"};
    for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++) {
        if (io_is(field, gaps[i])) {
            return false;
        }
    }
    return !has_any_of(field, '0', '9') && !io_starts_with(field, "#") && !io_is_value(field);
}

static bool is_radians(io_text unit) {
    bool bracketed = io_starts_with(unit, "(") || io_starts_with(unit, "[");
    unit = io_skip(unit, bracketed);
    return io_starts_with(unit, "rad") && !io_starts_with(unit, "radius");
}

bool io_skip_units(const io_lines *lines, const io_schema *schema, const io_layout *layout,
                   const io_record *row) {
    io_text length_unit = {0};
    bool mixed = false, dashed = false;
    for (size_t column = 0; column < schema->count; column++) {
        io_text field = io_field_of(layout, row, column);
        io_kind kind = schema->columns[column].kind;
        bool is_blank = field.length == 0 || io_is(field, "-");
        dashed = dashed || (kind == IO_X && io_is(field, "-"));
        if (!is_blank && (kind == IO_X || kind == IO_Y)) {
            if (!is_unit(field)) {
                return false;
            }
            length_unit = length_unit.length == 0 ? field : length_unit;
            mixed = mixed || field.length != length_unit.length ||
                    memcmp(field.start, length_unit.start, field.length) != 0;
        } else if (io_is_value(field) || io_starts_with(field, "#")) {
            return false;
        }
        mixed = mixed || is_radians(field);
    }
    if (length_unit.length == 0 && !dashed) {
        return false;
    }
    if (mixed || length_unit.length == 0) {
        io_warn(lines->source->report,
                "%s: line %zu is skipped as a row of units, and nothing is converted: give all "
                "lengths in one unit, and angles in degrees",
                lines->source->name, lines->number);
    }
    return true;
}
