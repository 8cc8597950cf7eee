#include "io/marks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(IO_MAX_COLUMNS <= 16, "io_mark keeps a set of columns in 16 bits");

static bool remember_float(io_mark *mark, const io_table *table, size_t column) {
    if (mark->rows < table->count) {
        uint16_t *grown = realloc(mark->ambiguous, table->capacity * sizeof *grown);
        if (grown == NULL) {
            return false;
        }
        memset(grown + mark->rows, 0, (table->capacity - mark->rows) * sizeof *grown);
        mark->ambiguous = grown;
        mark->rows = table->capacity;
    }
    mark->ambiguous[table->count - 1] |= (uint16_t)IO_BIT(column);
    return true;
}

const char *io_marks_note(io_marks *marks, const io_number *number, const io_table *table,
                          io_place place) {
    io_mark *point = &marks->point, *comma = &marks->comma;
    if (number->ambiguous) {
        io_mark *mark = number->mark == '.' ? point : comma;
        bool is_float = io_is_float(table->schema->columns[place.column].kind);
        io_place *first = is_float ? &mark->first_float : &mark->first_whole;
        *first = first->line == 0 ? place : *first;
        return !is_float || mark->is_decimal || remember_float(mark, table, place.column)
                   ? NULL
                   : "cannot be stored: out of memory";
    }
    point->groups |= number->group == '.';
    comma->groups |= number->group == ',';
    point->is_decimal |= number->mark == '.' || comma->groups;
    comma->is_decimal |= number->mark == ',' || point->groups;
    return point->is_decimal && comma->is_decimal
               ? "is ambiguous: the file's numbers have both points and commas as decimal marks"
               : NULL;
}

/* Such a number has at most six digits, so its float is close enough to give them all back. */
static void read_as_thousands(const io_mark *mark, io_table *table) {
    for (size_t row = 0; row < mark->rows && row < table->count; row++) {
        for (unsigned set = mark->ambiguous[row]; set != 0; set &= set - 1) {
            float *value = &io_floats(table, io_first_column(set))[row];
            *value = (float)round(1000.0 * *value);
        }
    }
}

static bool refuse(io_lines *lines, const io_layout *layout, io_place place, char symbol) {
    lines->number = place.line;
    return IO_FAIL_LINE(lines, layout->field_of[place.column] + 1,
                        "a number like 1%c200 is ambiguous; write 1200 or 1.2", symbol);
}

static bool settle(const io_mark *mark, const io_mark *other, char symbol, io_lines *lines,
                   const io_layout *layout, io_table *table) {
    if (mark->groups) {
        read_as_thousands(mark, table);
        return true;
    }
    if (mark->first_whole.line > 0 && !other->is_decimal) {
        return refuse(lines, layout, mark->first_whole, symbol);
    }
    if (mark->first_float.line == 0 || mark->is_decimal) {
        return true;
    }
    if (other->is_decimal || other->first_float.line > 0 || layout->separator == symbol) {
        return refuse(lines, layout, mark->first_float, symbol);
    }
    /* Decimal points go with commas between the fields, and decimal commas with semicolons. */
    if (layout->separator != (symbol == '.' ? ',' : ';')) {
        io_warn(lines->source->report,
                "%s: line %zu: %s are read as decimal marks, so 1%c200 is 1.2", lines->source->name,
                mark->first_float.line, symbol == '.' ? "points" : "commas", symbol);
    }
    return true;
}

bool io_marks_settle(const io_marks *marks, io_lines *lines, const io_layout *layout,
                     io_table *table) {
    return settle(&marks->comma, &marks->point, ',', lines, layout, table) &&
           settle(&marks->point, &marks->comma, '.', lines, layout, table);
}

void io_marks_free(io_marks *marks) {
    free(marks->point.ambiguous);
    free(marks->comma.ambiguous);
    *marks = (io_marks){0};
}
