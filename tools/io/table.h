/* Rows of walls, rays, agents or the like, held as one packed array for each column. */
#ifndef SEGCAST_IO_TABLE_H
#define SEGCAST_IO_TABLE_H

#include "io/source.h"

#include <stdint.h>

enum { IO_MAX_COLUMNS = 18 };

/* A set of columns has one bit for each. */
#define IO_BIT(column) (1U << (column))

typedef enum io_kind {
    IO_X,         /* float: a coordinate, in an even column */
    IO_Y,         /* likewise, in an odd one */
    IO_OFFSET,    /* float: part of a delta or a direction */
    IO_Z,         /* float: a height within the range of coordinates */
    IO_SPAN,      /* float: a height that may be infinite */
    IO_HEADING,   /* float: in degrees */
    IO_SHARE,     /* float: from 0 to 1 */
    IO_RADIUS,    /* float: not negative */
    IO_REACH,     /* float: not negative, and may be infinite */
    IO_WHOLE,     /* uint32_t */
    IO_REFERENCE, /* uint32_t: an id, or empty for SEGCAST_NONE */
    IO_FLAG,      /* uint8_t: 0 or 1 */
    IO_SIDE       /* int8_t: a value of `solid` */
} io_kind;

static inline bool io_is_float(io_kind kind) {
    return kind <= IO_REACH;
}

typedef enum io_measure { IO_PLAIN, IO_LENGTH, IO_ANGLE } io_measure;

typedef struct io_column {
    const char *name;
    io_kind kind;
    io_measure measure;
    const char *aliases; /* between spaces, in lower case and with no underscores; or NULL */
} io_column;

typedef struct io_table io_table;

typedef struct io_schema {
    const char *noun; /* what its rows are */
    size_t limit;
    size_t count;
    io_column columns[IO_MAX_COLUMNS];
    const char *needs; /* the columns that must be there, in words */
    /* The columns of a file with no header; NULL if they cannot be known. */
    const char *unnamed;
    /* The columns that a header with these lacks. */
    unsigned (*lacks)(unsigned present);
    /* Columns that cannot go with the others. Optional. */
    unsigned (*clashes)(unsigned present);
    /* What is wrong with a row's *column beside its others, or NULL. Optional. */
    const char *(*fault)(const io_table *table, size_t row, size_t *column);
    /* Completes or refuses a table that has been read. Optional. */
    bool (*finish)(io_table *table, const io_source *source);
} io_schema;

/* A zeroed table is empty, and may be freed. */
struct io_table {
    const io_schema *schema;
    unsigned present;
    size_t count, capacity;
    void *columns[IO_MAX_COLUMNS]; /* NULL where not present */
};

io_table io_table_of(const io_schema *schema, unsigned present);
void io_table_free(io_table *table);

/* Sets the number of rows; new ones are uninitialised. `file` names the table in a failure. */
bool io_table_resize(io_table *table, size_t count, const char *file, io_report *report);

/* Gives the table a column that it lacks, with every byte of it set to `byte`. */
bool io_table_add_column(io_table *table, size_t column, int byte, io_report *report);

/* A view of up to `count` rows from `first` on. It is neither resized nor freed. */
io_table io_table_slice(const io_table *table, size_t first, size_t count);
/* Adds the rows of `from`, which has the same columns. */
bool io_table_append(io_table *table, const io_table *from, io_report *report);

static inline float *io_floats(const io_table *table, size_t column) {
    return table->columns[column];
}

static inline uint32_t *io_wholes(const io_table *table, size_t column) {
    return table->columns[column];
}

static inline uint8_t *io_flags(const io_table *table, size_t column) {
    return table->columns[column];
}

static inline int8_t *io_sides(const io_table *table, size_t column) {
    return table->columns[column];
}

static inline bool io_has(const io_table *table, size_t column) {
    return (table->present & IO_BIT(column)) != 0;
}

/* The lowest column of a set that is not empty. */
size_t io_first_column(unsigned set);

typedef struct io_bounds {
    float low_x, low_y, high_x, high_y;
} io_bounds;

/* The box round a table's coordinates, radii aside. All zero if it has no rows. */
io_bounds io_table_bounds(const io_table *table);
/* Widens the box to hold the points in a column and the one after it. `radii` may be NULL. */
void io_bounds_include(io_bounds *box, const io_table *table, size_t x_column, const float *radii);
/* The longer side. */
float io_extent(io_bounds bounds);

#endif
