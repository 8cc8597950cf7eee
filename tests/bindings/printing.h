/* Groups of columns, which are printed together. Each column is a line: GROUP.COLUMN, a NumPy type
 * (f4, u8, u4, u1 or i1), and its bytes in hexadecimal. Columns have the header's names. */
#ifndef SEGCAST_TESTS_BINDINGS_PRINTING_H
#define SEGCAST_TESTS_BINDINGS_PRINTING_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 8192, MOST_COLUMNS = 24, ALL_COLUMNS = 400 };

static struct {
    const char *name;
    size_t rows; /* of an input */
    const size_t *offsets;
    size_t offset_count, column_count;
    struct {
        const char *name, *type;
        const void *values;
    } columns[MOST_COLUMNS];
} group;

static size_t begin(const char *name, size_t rows) {
    group.name = name;
    group.offset_count = group.column_count = 0;
    return group.rows = rows;
}

/* Room for ROOM zeros of any type, which lasts as long as the program. */
static void *take_room(void) {
    static void *taken[ALL_COLUMNS];
    static size_t count;
    if (count == ALL_COLUMNS || !(taken[count] = calloc(ROOM, sizeof(uint64_t)))) {
        abort();
    }
    return taken[count++];
}

static void *open_column(const char *name, const char *type) {
    if (group.column_count == MOST_COLUMNS) {
        abort();
    }
    void *values = take_room();
    group.columns[group.column_count].name = name;
    group.columns[group.column_count].type = type;
    group.columns[group.column_count++].values = values;
    return values;
}

static size_t *open_offsets(size_t elements) {
    size_t *offsets = take_room();
    group.offsets = offsets;
    group.offset_count = elements + 1;
    return offsets;
}

/* From `low` up to, but not including, `high`. */
static void *random_column(const char *name, const char *type, int low, int high) {
    static uint32_t state = 1;
    void *values = open_column(name, type);
    for (size_t i = 0; i < group.rows; i++) {
        state = state * 1664525U + 1013904223U;
        const double value = low + (high - low) * (state / 0x1p32);
        if (type[0] == 'f') {
            ((float *)values)[i] = (float)value;
        } else if (type[1] == '4') {
            ((uint32_t *)values)[i] = (uint32_t)value;
        } else {
            ((uint8_t *)values)[i] = (uint8_t)value;
        }
    }
    return values;
}

#define TYPE_OF(column)                                                                            \
    _Generic(*(column), float : "f4", uint32_t : "u4", uint8_t : "u1", int8_t : "i1")
#define OUT(record, member) ((record).member = open_column(#member, TYPE_OF((record).member)))
#define DRAW(record, member, low, high) random_column(#member, TYPE_OF((record).member), low, high)
#define RANDOM(record, member, low, high) ((record).member = DRAW(record, member, low, high))

static void print_line(const char *name, const char *type, const void *values, size_t count) {
    printf("%s.%s %s ", group.name, name, type);
    for (size_t i = 0; i < count * (size_t)(type[1] - '0'); i++) {
        printf("%02x", ((const unsigned char *)values)[i]);
    }
    printf("\n");
}

static void print(size_t rows) {
    for (size_t i = 0; i < group.column_count; i++) {
        print_line(group.columns[i].name, group.columns[i].type, group.columns[i].values, rows);
    }
    if (group.offset_count > 0) {
        static uint32_t narrow[ROOM];
        for (size_t i = 0; i < group.offset_count; i++) {
            narrow[i] = (uint32_t)group.offsets[i];
        }
        print_line("offsets", "u4", narrow, group.offset_count);
    }
}

#endif
