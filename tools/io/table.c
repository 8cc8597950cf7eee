#include "io/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

io_table io_table_of(const io_schema *schema, unsigned present) {
    return (io_table){.schema = schema, .present = present};
}

void io_table_free(io_table *table) {
    for (size_t column = 0; column < IO_MAX_COLUMNS; column++) {
        free(table->columns[column]);
    }
    *table = (io_table){0};
}

static size_t value_size(const io_table *table, size_t column) {
    return table->schema->columns[column].kind >= IO_FLAG ? 1 : 4;
}

static bool reserve(io_table *table, size_t capacity) {
    for (size_t column = 0; column < table->schema->count; column++) {
        if (io_has(table, column)) {
            void *grown = realloc(table->columns[column], capacity * value_size(table, column));
            if (grown == NULL) {
                return false;
            }
            table->columns[column] = grown;
        }
    }
    table->capacity = capacity;
    return true;
}

bool io_table_resize(io_table *table, size_t count, const char *file, io_report *report) {
    const io_schema *schema = table->schema;
    if (count > schema->limit) {
        return IO_FAIL(report, "%s: more than the limit of %zu %s", file, schema->limit,
                       schema->noun);
    }
    if (count > table->capacity || table->capacity == 0) {
        size_t ample = table->capacity + table->capacity / 2 + 64;
        ample = ample < schema->limit ? ample : schema->limit;
        if (!reserve(table, count > ample ? count : ample)) {
            return IO_FAIL(report, "%s: out of memory for %zu %s", file, count, schema->noun);
        }
    }
    table->count = count;
    return true;
}

bool io_table_add_column(io_table *table, size_t column, int byte, io_report *report) {
    table->present |= IO_BIT(column);
    if (!reserve(table, table->count + 1)) {
        return IO_FAIL(report, "out of memory for %zu %s", table->count, table->schema->noun);
    }
    memset(table->columns[column], byte, table->count * value_size(table, column));
    return true;
}

io_table io_table_slice(const io_table *table, size_t first, size_t count) {
    io_table slice = *table;
    slice.count = count < table->count - first ? count : table->count - first;
    for (size_t column = 0; column < IO_MAX_COLUMNS; column++) {
        if (table->columns[column] != NULL) {
            slice.columns[column] = io_flags(table, column) + first * value_size(table, column);
        }
    }
    return slice;
}

bool io_table_append(io_table *table, const io_table *from, io_report *report) {
    size_t first = table->count;
    if (!io_table_resize(table, first + from->count, "a copy", report)) {
        return false;
    }
    io_table added = io_table_slice(table, first, from->count);
    for (size_t column = 0; column < IO_MAX_COLUMNS; column++) {
        if (added.columns[column] != NULL && from->columns[column] != NULL) {
            memcpy(added.columns[column], from->columns[column],
                   from->count * value_size(table, column));
        }
    }
    return true;
}

size_t io_first_column(unsigned set) {
    size_t column = 0;
    while ((set & IO_BIT(column)) == 0) {
        column++;
    }
    return column;
}

static void span(const io_table *table, io_kind axis, float *low, float *high) {
    float least = INFINITY, most = -INFINITY;
    for (size_t column = 0; column < table->schema->count; column++) {
        if (io_has(table, column) && table->schema->columns[column].kind == axis) {
            const float *values = io_floats(table, column);
            for (size_t row = 0; row < table->count; row++) {
                least = values[row] < least ? values[row] : least;
                most = values[row] > most ? values[row] : most;
            }
        }
    }
    *low = least;
    *high = most;
}

io_bounds io_table_bounds(const io_table *table) {
    io_bounds bounds = {0};
    if (table->count > 0) {
        span(table, IO_X, &bounds.low_x, &bounds.high_x);
        span(table, IO_Y, &bounds.low_y, &bounds.high_y);
    }
    return bounds;
}

void io_bounds_include(io_bounds *box, const io_table *table, size_t x_column, const float *radii) {
    for (size_t i = 0; i < table->count; i++) {
        float x = io_floats(table, x_column)[i], y = io_floats(table, x_column + 1)[i];
        float radius = radii != NULL ? radii[i] : 0;
        *box = (io_bounds){fminf(box->low_x, x - radius), fminf(box->low_y, y - radius),
                           fmaxf(box->high_x, x + radius), fmaxf(box->high_y, y + radius)};
    }
}

float io_extent(io_bounds bounds) {
    return fmaxf(bounds.high_x - bounds.low_x, bounds.high_y - bounds.low_y);
}
