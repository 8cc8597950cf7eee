#include "io/cell.h"

#include "io/number.h"

#include <math.h>
#include <segcast/segcast.h>

static bool is_infinity(io_text field) {
    return io_is(field, "inf") || io_is(field, "infinity") || io_is(field, "\xE2\x88\x9E");
}

static const char *why_not_a_number(io_text field) {
    if (field.length > 0 && (field.start[0] == '-' || field.start[0] == '+')) {
        field = io_skip(field, 1);
    }
    if (is_infinity(field) || io_is(field, "nan")) {
        return "is not a finite number";
    }
    return "is not a number; write it like -1234.5, with no unit";
}

static const char *parse_float(io_kind kind, io_text field, io_number *number) {
    bool below = kind == IO_SPAN && io_starts_with(field, "-");
    if ((kind == IO_REACH || kind == IO_SPAN) && is_infinity(io_skip(field, below))) {
        *number = (io_number){.value = below ? -INFINITY : INFINITY};
        return NULL;
    }
    if (!io_parse_grouped(field, number)) {
        return why_not_a_number(field);
    }
    if ((kind == IO_RADIUS || kind == IO_REACH) && number->finer < 0) {
        return "is negative";
    }
    /* A delta may span the whole range; its ray's end is checked with the row. */
    float most = kind == IO_OFFSET ? 2 * SEGCAST_MAX_COORDINATE : SEGCAST_MAX_COORDINATE;
    if (kind != IO_REACH && fabsf(number->value) > most) {
        return "is out of range: the limit is 2^40, about 1.1e12";
    }
    return NULL;
}

static const char *store_float(io_table *table, size_t column, io_text field, size_t line,
                               io_cell_notes *notes) {
    io_kind kind = table->schema->columns[column].kind;
    io_number number;
    const char *fault = parse_float(kind, field, &number);
    if (fault != NULL) {
        return fault;
    }
    io_floats(table, column)[table->count - 1] = number.value;
    if ((kind == IO_X || kind == IO_Y) && fabs(number.finer - number.value) > notes->moved) {
        notes->moved = fabs(number.finer - number.value);
        notes->moved_line = line;
    }
    if (number.vanished && notes->vanished_line == 0) {
        notes->vanished_line = line;
    }
    return io_marks_note(&notes->marks, &number, table, (io_place){line, column});
}

static const char *store_whole(io_table *table, size_t column, io_text field, size_t line,
                               io_cell_notes *notes) {
    uint32_t *value = &io_wholes(table, column)[table->count - 1];
    io_number number = {0};
    bool is_number = io_parse_grouped(field, &number);
    if (is_number && number.ambiguous && number.finer > 0) {
        *value = (uint32_t)round(1000 * number.finer); /* refused later, unless the mark groups */
    } else if (!io_parse_whole(field, value)) {
        return "is not a whole number from 0 to 4294967295, in plain digits or as 0xFF";
    }
    /* The mark of a plain 7.0 is not held against the file's floats. */
    return is_number && (number.ambiguous || number.group != 0)
               ? io_marks_note(&notes->marks, &number, table, (io_place){line, column})
               : NULL;
}

static const char *parse_flag(io_text field, uint8_t *flag) {
    uint32_t whole = 0;
    if (io_is(field, "true") || io_is(field, "yes")) {
        whole = 1;
    } else if (!io_is(field, "false") && !io_is(field, "no") &&
               (!io_parse_whole(field, &whole) || whole > 1)) {
        return "is not one of 0, 1, false, true, no and yes";
    }
    *flag = (uint8_t)whole;
    return NULL;
}

bool io_is_value(io_text field) {
    io_number number;
    uint32_t whole = 0;
    uint8_t flag = 0;
    return io_parse_grouped(field, &number) || is_infinity(field) ||
           io_parse_whole(field, &whole) || parse_flag(field, &flag) == NULL;
}

const char *io_store_cell(io_table *table, size_t column, io_text field, size_t line,
                          io_cell_notes *notes) {
    io_kind kind = table->schema->columns[column].kind;
    size_t row = table->count - 1;
    if (field.length == 0 && kind == IO_REFERENCE) {
        io_wholes(table, column)[row] = SEGCAST_NONE;
        return NULL;
    }
    if (field.length == 0) {
        return "is empty, and a value is needed";
    }
    if (kind == IO_FLAG) {
        return parse_flag(field, &io_flags(table, column)[row]);
    }
    if (kind == IO_SIDE) {
        io_number side = {0};
        bool ok = io_parse_number(field, &side) && fabsf(side.value) <= 2 &&
                  side.value == floorf(side.value);
        io_sides(table, column)[row] = (int8_t)(ok ? side.value : 0);
        return ok ? NULL : "is not 1, -1 or 0";
    }
    if (kind == IO_WHOLE || kind == IO_REFERENCE) {
        return store_whole(table, column, field, line, notes);
    }
    return store_float(table, column, field, line, notes);
}
