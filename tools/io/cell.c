#include "io/cell.h"

#include "io/number.h"

#include <math.h>
#include <segcast/segcast.h>

static const char out_of_range[] = "is out of range: the limit is 2^40, about 1.1e12";
static const char ambiguous[] = "is ambiguous: its mark may be decimal or separate thousands; "
                                "pass --decimal point or --decimal comma";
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

/* Reads a number such as 1,200 by what the file has shown so far. Failing that, it assumes the
 * user's decimal mark or else the number's own, which io_cells_finish must confirm. */
static const char *put_ambiguous(io_cells *c, size_t column, io_text field, io_number number) {
    io_kind kind = c->table->schema->columns[column].kind;
    char given = c->lines->source->options->decimal;
    bool is_shown =
        c->decimal == number.mark || c->is_grouped || (c->decimal != 0 && !io_is_float(kind));
    if (!is_shown && c->assumed == 0) {
        c->assumed = (char)(given != 0 ? given : number.mark);
        c->open_line = c->lines->number;
        c->open_column = column;
        c->open_text = io_excerpt_of(field);
    }
    bool is_thousands = number.mark != (is_shown ? c->decimal : c->assumed);
    if (is_thousands) {
        number.finer = round(1000 * number.finer);
        number.value = (float)number.finer;
    }
    const char *fault = put(c, column, kind, number);
    return !is_shown && given == 0 && (is_thousands || fault != NULL) ? ambiguous : fault;
}

static const char *note_marks(io_cells *c, const io_number *number) {
    char shown = number->mark;
    if (number->group == '.' || number->group == ',') {
        shown = number->group == '.' ? ',' : '.';
        c->is_grouped = true;
    }
    c->decimal = (char)(c->decimal == 0 ? shown : c->decimal);
    return shown == 0 || shown == c->decimal
               ? NULL
               : "is ambiguous: the file's numbers have both points and commas as decimal marks";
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
    } else if (!number.ambiguous && (io_is_float(kind) || number.group != 0)) {
        fault = note_marks(c, &number); /* but not the mark of a whole 7.0 */
    }
    if (fault == NULL) {
        fault = number.ambiguous ? put_ambiguous(c, column, field, number)
                                 : put(c, column, kind, number);
    }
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

/* Where neither a number nor the user decides, decimal points go with commas between fields, and
 * decimal commas with semicolons. */
bool io_cells_finish(io_cells *cells) {
    const io_source *source = cells->lines->source;
    bool is_usual = cells->layout->separator == (cells->assumed == '.' ? ',' : ';');
    bool is_confirmed = cells->decimal != 0 ? cells->decimal == cells->assumed
                                            : is_usual || source->options->decimal != 0;
    if (cells->assumed != 0 && !is_confirmed) {
        cells->lines->number = cells->open_line;
        return fail(
            cells, cells->open_column, io_text_of(cells->open_text.text),
            source->options->decimal == 0
                ? ambiguous
                : "was read as --decimal says, but other numbers in the file have the other mark");
    }
    return io_rounding_finish(&cells->rounding, cells->table, source);
}
