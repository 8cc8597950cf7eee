#include "io/cell.h"

#include "io/number.h"

#include <math.h>
#include <segcast/segcast.h>

static const char out_of_range[] = "is out of range: the limit is 2^40, about 1.1e12";
static const char not_whole[] =
    "is not a whole number from 0 to 4294967295, 0xFF or the like, or -1";

/* A multiple of 45 degrees that was rounded to a float in radians is that multiple again. */
static float degrees_of(double radians) {
    double eighths = radians / atan(1), whole = round(eighths);
    return (float)(45 * (fabs(eighths - whole) <= 0x1p-22 * fabs(whole) ? whole : eighths));
}

static const char *put_float(io_cells *c, size_t column, io_kind kind, io_number number) {
    size_t row = c->table->count - 1;
    double finer = number.finer;
    float value = (c->layout->radians & IO_BIT(column)) != 0 ? degrees_of(finer) : number.value;
    if (kind <= IO_Y) {
        value = io_round_coordinate(&c->rounding, row, column, &number);
    }
    io_floats(c->table, column)[row] = value;
    bool lacks_unit = c->table->schema->columns[column].measure == IO_ANGLE &&
                      ((c->layout->degrees | c->layout->radians) & IO_BIT(column)) == 0;
    if (kind == IO_REACH && lacks_unit && c->layout->radians != 0 && finer > 0 && finer < 6.3) {
        return "may be in radians, as the heading is; name the column fov_deg or fov_rad";
    }
    if (kind == IO_SHARE && !(finer >= 0 && finer <= 1)) {
        return "is not from 0 to 1";
    }
    if ((kind == IO_RADIUS || kind == IO_REACH) && finer < 0) {
        return "is negative";
    }
    /* A delta may span the whole range; its ray's end is checked with the row. */
    float most = kind == IO_OFFSET ? 2 * SEGCAST_MAX_COORDINATE : SEGCAST_MAX_COORDINATE;
    bool may_be_infinite = kind == IO_REACH || (kind == IO_SPAN && isinf(value));
    return may_be_infinite || fabsf(value) <= most ? NULL : out_of_range;
}

/* Returns NULL, or words that follow the value to say what is wrong with it. */
static const char *put(io_cells *c, size_t column, io_kind kind, io_number number) {
    if (io_is_float(kind)) {
        return put_float(c, column, kind, number);
    }
    size_t row = c->table->count - 1;
    double value = number.finer;
    bool is_whole = value == floor(value);
    if (kind == IO_FLAG) {
        io_flags(c->table, column)[row] = value == 1;
        return value == 0 || value == 1 ? NULL : "is not one of 0, 1, false, true, no and yes";
    }
    if (kind == IO_SIDE) {
        bool is_side = is_whole && fabs(value) <= SEGCAST_SEAM_BEHIND;
        io_sides(c->table, column)[row] = (int8_t)(is_side ? value : 0);
        return is_side ? NULL : "is not 1, -1 or 0, or 2 or -2 for a seam";
    }
    value = value == -1 ? UINT32_MAX : value;
    is_whole = is_whole && value >= 0 && value <= UINT32_MAX;
    io_wholes(c->table, column)[row] = is_whole ? (uint32_t)value : 0;
    return is_whole ? NULL : not_whole;
}

static bool fail(const io_cells *c, size_t column, io_text field, const char *cause) {
    io_excerpt shown = io_excerpt_of(field);
    const char *quote = field.length > 0 ? "'" : "";
    return IO_FAIL_LINE(c->lines, c->layout->field_of[column] + 1, "%s %s%s%s%s%s",
                        c->table->schema->columns[column].name, quote, shown.text, quote,
                        field.length > 0 ? " " : "", cause);
}

/* Takes what a number shows of the file's marks. That of a whole 7.0 does not count. */
static const char *note_marks(io_cells *c, io_kind kind, const io_number *number) {
    char shown = (char)(number->ambiguous || !io_is_float(kind) ? 0 : number->mark);
    if (number->group == '.' || number->group == ',') {
        shown = number->group == '.' ? ',' : '.';
        c->is_grouped = true;
    }
    c->decimal = (char)(c->decimal == 0 ? shown : c->decimal);
    return shown == 0 || shown == c->decimal
               ? NULL
               : "is ambiguous: the file's numbers have both points and commas as decimal marks";
}

/* Reads a number such as 1,200 by what the file has shown, or else by what the user says. Failing
 * both, decimal points go with commas between fields, and decimal commas with semicolons. */
static const char *settle(io_cells *c, io_kind kind, io_number *number) {
    char given = c->lines->source->options->decimal;
    if (c->decimal == 0) {
        bool is_usual = c->layout->separator == (number->mark == '.' ? ',' : ';');
        c->decimal = (char)(given == 0 && is_usual ? number->mark : given);
    }
    if (c->decimal == number->mark) {
        return NULL;
    }
    number->finer = round(1000 * number->finer);
    number->value = (float)number->finer;
    return c->decimal != 0 && (c->is_grouped || c->decimal == given || !io_is_float(kind))
               ? NULL
               : "is ambiguous: its mark may be decimal or separate thousands; pass --decimal "
                 "point or --decimal comma";
}

/* The fields that are not written as decimal numbers. */
static const char *parse_word(io_kind kind, io_text field, io_number *number) {
    bool is_negative = io_starts_with(field, "-");
    io_text size = io_skip(field, is_negative || io_starts_with(field, "+"));
    bool is_infinite = io_is_one_of(size, "inf infinity \xE2\x88\x9E");
    uint32_t whole = SEGCAST_NONE;
    if (is_infinite && (kind == IO_REACH || kind == IO_SPAN)) {
        number->finer = number->value = is_negative ? -INFINITY : INFINITY;
    } else if (kind == IO_FLAG && io_is_one_of(field, "false no true yes")) {
        number->finer = io_is_one_of(field, "true yes");
    } else if ((kind == IO_REFERENCE && (field.length == 0 || io_is(field, "na"))) ||
               (!io_is_float(kind) && io_parse_whole(field, &whole))) {
        number->finer = whole;
    } else if (field.length == 0) {
        return kind == IO_SPAN ? "is empty; write inf or -inf for no limit"
                               : "is empty, and a value is needed";
    } else if (io_is_float(kind)) {
        return is_infinite || io_is(size, "nan")
                   ? "is not a finite number"
                   : "is not a number; write it like -1234.5, with no unit";
    } else {
        number->finer = NAN; /* no kind takes it, and each says what it does take */
    }
    return NULL;
}

static bool store(io_cells *c, size_t column, io_text field) {
    io_kind kind = c->table->schema->columns[column].kind;
    io_number number;
    const char *fault = NULL;
    if (!io_parse_grouped(field, &number)) {
        number = (io_number){0};
        fault = parse_word(kind, field, &number);
    } else {
        fault = number.ambiguous ? settle(c, kind, &number) : note_marks(c, kind, &number);
    }
    fault = fault != NULL ? fault : put(c, column, kind, number);
    return fault == NULL || fail(c, column, field, fault);
}

bool io_cells_store(io_cells *cells, const io_record *row) {
    const io_source *source = cells->lines->source;
    io_table *table = cells->table;
    bool ok = io_table_resize(table, table->count + 1, source->name, source->report) &&
              io_rounding_reserve(&cells->rounding, table, source);
    for (size_t column = 0; ok && column < table->schema->count; column++) {
        ok =
            !io_has(table, column) || store(cells, column, io_field_of(cells->layout, row, column));
    }
    size_t column = 0;
    const char *fault = ok && table->schema->fault != NULL
                            ? table->schema->fault(table, table->count - 1, &column)
                            : NULL;
    return ok &&
           (fault == NULL || fail(cells, column, io_field_of(cells->layout, row, column), fault));
}

bool io_cells_look_ahead(io_cells *cells, const io_record *first) {
    const io_schema *schema = cells->table->schema;
    io_source *source = cells->lines->source;
    io_report unheard = {0};
    io_source held = io_source_of("", source->bytes, source->size, &unheard);
    io_lines lines = {.source = &held};
    bool is_cut = source->file != NULL && !feof(source->file);
    io_record next;
    bool ok = io_record_open(&next, source->report), more = ok;
    for (const io_record *row = first; more; row = &next) {
        for (size_t column = 0; column < schema->count && !io_starts_with(row->fields[0], "#");
             column++) {
            io_number number;
            if (io_parse_grouped(io_field_of(cells->layout, row, column), &number)) {
                note_marks(cells, schema->columns[column].kind, &number);
            }
        }
        more = io_lines_next(&lines) && !(is_cut && io_is_last_line(&lines)) &&
               io_record_read(&next, &lines, cells->layout->separator);
    }
    io_record_close(&next);
    return ok;
}
