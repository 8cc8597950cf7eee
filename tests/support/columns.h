/* Tests keep their data as arrays of structs. These lay one field out as a column for the library,
 * in each of the ways that a caller may, and read results back. */
#ifndef SEGCAST_TESTS_COLUMNS_H
#define SEGCAST_TESTS_COLUMNS_H

#include "support/harness.h"

typedef enum column_layout {
    LAYOUT_PACKED,   /* with optional columns left out where they hold only the default */
    LAYOUT_FENCED,   /* the same, each ending at a page that faults */
    LAYOUT_STRIDED,  /* every column given, misaligned and with a stride of its own */
    LAYOUT_CONSTANT, /* every column given, as a constant where its values are all equal */
    LAYOUT_COUNT
} column_layout;

/* One field of an array of structs. */
typedef struct row_field {
    const void *first;
    size_t row_size, size, count;
} row_field;

#define FIELD(rows, name, count)                                                                   \
    ((row_field){&(rows)->name, sizeof *(rows), sizeof(rows)->name, count})
#define ARRAY(values, count) ((row_field){values, sizeof *(values), sizeof *(values), count})

/* `usual` points to the column's default value, or is NULL if the column is required. */
const void *lay_input(column_layout layout, row_field field, const void *usual, uint32_t *stride);
/* Room for the field, filled with UNWRITTEN. */
void *lay_output(column_layout layout, row_field field, uint32_t *stride);
/* Copies a column, unless NULL, to the field, and checks that the bytes round it are unwritten. */
void gather_output(row_field field, const void *column, uint32_t stride);

enum { UNWRITTEN = 0xA5 };
bool is_unwritten(const void *bytes, size_t size);

/* The same, between the column `name` of a public struct and the field `name` of `rows`. */
#define LAY_INPUT(owner, name, rows, layout, usual)                                                \
    ((owner).name =                                                                                \
         lay_input(layout, FIELD(rows, name, (owner).count), usual, &(owner).stride.name))
#define LAY_OUTPUT(owner, name, rows, count, layout)                                               \
    ((owner).name = lay_output(layout, FIELD(rows, name, count), &(owner).stride.name))
#define GATHER(owner, name, rows, count)                                                           \
    gather_output(FIELD(rows, name, count), (owner).name, (owner).stride.name)

/* Defaults to point at. */
extern const uint32_t all_zeros, all_ones;

#endif
