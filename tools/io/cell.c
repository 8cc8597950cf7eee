#include "io/cell.h"

#include "io/origin.h"

#include <math.h>
#include <segcast/segcast.h>
#include <stdlib.h>

enum { MOST_WAITING = 1 << 18 };

static const char out_of_range[] = "is out of range: the limit is 2^40, about 1.1e12";
static const char not_whole[] =
    "is not a whole number from 0 to 4294967295, 0xFF or the like, or -1";

/* A multiple of 45 degrees that was rounded to a float in radians is that multiple again. */
static float degrees_of(double radians) {
    double eighths = radians / atan(1), whole = round(eighths);
    return (float)(45 * (fabs(eighths - whole) <= 0x1p-22 * fabs(whole) ? whole : eighths));
}

static const char *put_float(io_cells *c, const io_cell *cell, io_kind kind) {
    const io_frame *frame = c->lines->source->options->frame;
    double finer = cell->number.finer;
    float value = cell->number.value;
    if (kind <= IO_Y && c->exact != NULL) {
        c->exact[cell->row * IO_ROW_COORDINATES + io_coordinate_slot(cell->column)] = finer;
    } else if (kind <= IO_Y && frame != NULL) {
        finer -= frame->origin.at[cell->column % 2];
        value = finer == cell->number.finer ? value : (float)finer;
        c->moved = fmax(c->moved, fabs(finer - value));
    }
    value = (c->layout->radians & IO_BIT(cell->column)) != 0 ? degrees_of(finer) : value;
    io_floats(c->table, cell->column)[cell->row] = value;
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
static const char *put(io_cells *c, const io_cell *cell) {
    io_kind kind = c->table->schema->columns[cell->column].kind;
    if (io_is_float(kind)) {
        return put_float(c, cell, kind);
    }
    double value = cell->number.finer;
    bool is_whole = value == floor(value);
    if (kind == IO_FLAG) {
        io_flags(c->table, cell->column)[cell->row] = value == 1;
        return value == 0 || value == 1 ? NULL : "is not one of 0, 1, false, true, no and yes";
    }
    if (kind == IO_SIDE) {
        bool is_side = is_whole && fabs(value) <= SEGCAST_SEAM_BEHIND;
        io_sides(c->table, cell->column)[cell->row] = (int8_t)(is_side ? value : 0);
        return is_side ? NULL : "is not 1, -1 or 0, or 2 or -2 for a seam";
    }
    value = value == -1 ? UINT32_MAX : value;
    is_whole = is_whole && value >= 0 && value <= UINT32_MAX;
    io_wholes(c->table, cell->column)[cell->row] = is_whole ? (uint32_t)value : 0;
    return is_whole ? NULL : not_whole;
}

static bool fail(const io_cells *c, size_t column, io_text field, const char *cause) {
    io_excerpt shown = io_excerpt_of(field);
    const char *quote = field.length > 0 ? "'" : "";
    return IO_FAIL_LINE(c->lines, c->layout->field_of[column] + 1, "%s %s%s%s%s%s",
                        c->table->schema->columns[column].name, quote, shown.text, quote,
                        field.length > 0 ? " " : "", cause);
}

/* Reads a number such as 1,200 by what the file has shown, or else with the `given` decimal mark.
 * False if there is neither. */
static bool settle(const io_cells *c, io_cell *cell, char given) {
    bool is_float = io_is_float(c->table->schema->columns[cell->column].kind);
    bool is_known =
        c->decimal == cell->number.mark || c->is_grouped || (c->decimal != 0 && !is_float);
    if (!is_known && given == 0) {
        return false;
    }
    if (cell->number.mark != (is_known ? c->decimal : given)) {
        cell->number.finer = round(1000 * cell->number.finer);
        cell->number.value = (float)cell->number.finer;
    }
    return true;
}

/* Where neither a number nor the user decides, decimal points go with commas between fields, and
 * decimal commas with semicolons. */
static bool settle_waiting(io_cells *c) {
    char given = c->lines->source->options->decimal;
    for (size_t i = 0; i < c->waiting_count; i++) {
        io_cell *cell = &c->waiting[i];
        bool is_usual =
            c->decimal == 0 && c->layout->separator == (cell->number.mark == '.' ? ',' : ';');
        char text[32];
        double size = fabs(cell->number.finer);
        const char *fault =
            settle(c, cell, (char)(given == 0 && is_usual ? cell->number.mark : given))
                ? put(c, cell)
                : "is ambiguous: its mark may be decimal or separate "
                  "thousands; pass --decimal point or --decimal comma";
        if (fault != NULL) {
            snprintf(text, sizeof text, "%s%d%c%03d", cell->number.finer < 0 ? "-" : "", (int)size,
                     cell->number.mark, (int)(round(1000 * size) - 1000 * floor(size)));
            c->lines->number = cell->line;
            return fail(c, cell->column, io_text_of(text), fault);
        }
    }
    c->waiting_count = 0;
    return true;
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
    io_cell cell = {.line = c->lines->number, .row = c->table->count - 1, .column = column};
    const char *fault = NULL;
    if (!io_parse_grouped(field, &cell.number)) {
        cell.number = (io_number){0};
        fault = parse_word(kind, field, &cell.number);
    } else if (!cell.number.ambiguous) {
        /* The mark of a whole 7.0 is not held against the file's floats. */
        fault = io_is_float(kind) || cell.number.group != 0 ? note_marks(c, &cell.number) : NULL;
    } else if (!settle(c, &cell, 0)) {
        c->waiting = c->waiting != NULL ? c->waiting : calloc(MOST_WAITING, sizeof cell);
        if (c->waiting == NULL) {
            return fail(c, column, field, "cannot be kept: out of memory");
        }
        c->waiting[c->waiting_count++] = cell;
        return c->waiting_count < MOST_WAITING || settle_waiting(c);
    }
    fault = fault != NULL ? fault : put(c, &cell);
    return fault == NULL || fail(c, column, field, fault);
}

static bool add_row(io_cells *c) {
    const io_source *source = c->lines->source;
    const io_frame *frame = source->options->frame;
    size_t capacity = c->table->count == 0 ? 0 : c->table->capacity;
    if (!io_table_resize(c->table, c->table->count + 1, source->name, source->report)) {
        return false;
    }
    if (frame != NULL && !frame->is_placed && capacity != c->table->capacity) {
        double *grown = realloc(c->exact, c->table->capacity * IO_ROW_COORDINATES * sizeof *grown);
        c->exact = grown != NULL ? grown : c->exact;
        return grown != NULL || IO_FAIL(source->report, "%s: out of memory", source->name);
    }
    return true;
}

bool io_cells_store(io_cells *cells, const io_record *row) {
    const io_table *table = cells->table;
    bool ok = add_row(cells);
    for (size_t column = 0; ok && column < table->schema->count; column++) {
        ok =
            !io_has(table, column) || store(cells, column, io_field_of(cells->layout, row, column));
    }
    size_t column = 0, last = table->count - 1;
    bool waits = cells->waiting_count > 0 && cells->waiting[cells->waiting_count - 1].row == last;
    const char *fault = ok && !waits && table->schema->fault != NULL
                            ? table->schema->fault(table, last, &column)
                            : NULL;
    return ok &&
           (fault == NULL || fail(cells, column, io_field_of(cells->layout, row, column), fault));
}

bool io_cells_finish(io_cells *cells) {
    const io_source *source = cells->lines->source;
    if (!settle_waiting(cells)) {
        return false;
    }
    if (cells->exact != NULL) {
        io_place_table(source->options->frame, cells->table, cells->exact);
    }
    bool has_moved = cells->moved > 0.01 && !source->options->frame->is_given;
    double extent = has_moved ? io_extent(io_table_bounds(cells->table)) : 0;
    return extent == 0 || cells->moved <= 1e-3 * extent ||
           IO_FAIL(source->report,
                   "%s: these %s lie so far from the origin that the walls set, that 32-bit floats "
                   "would move them by %.2g; if both files are in the same coordinates, pass "
                   "--origin X,Y near them",
                   source->name, cells->table->schema->noun, cells->moved);
}

void io_cells_free(io_cells *cells) {
    free(cells->waiting);
    free(cells->exact);
}
