/* The caller's columns: strided, perhaps constant, and of any alignment. */
#ifndef SEGCAST_BASE_COLUMN_H
#define SEGCAST_BASE_COLUMN_H

#include "base/compiler.h"

#include <segcast/segcast.h>
#include <stdbool.h>

/* An input column. `base` is NULL if it was not given; `step` is 0 if it is constant. */
typedef struct sc_column {
    const unsigned char *base;
    size_t step;
} sc_column;

/* An output column. `base` is NULL if it is not wanted. */
typedef struct sc_output {
    unsigned char *base;
    size_t step;
} sc_output;

static inline sc_column sc_column_make(const void *base, uint32_t stride, size_t size) {
    size_t step = stride == 0 ? size : stride;
    return (sc_column){base, stride == SEGCAST_CONSTANT ? 0 : step};
}

static inline sc_output sc_output_make(void *base, uint32_t stride, size_t size) {
    return (sc_output){base, stride == 0 ? size : stride};
}

/* An output, to read back what has been written. */
static inline sc_column sc_written(sc_output column) {
    return (sc_column){column.base, column.step};
}

/* The column `name` of a public struct, with that struct's stride for it. */
#define SC_COLUMN(owner, name)                                                                     \
    sc_column_make((owner)->name, (owner)->stride.name, sizeof *(owner)->name)
#define SC_OUTPUT(owner, name)                                                                     \
    sc_output_make((owner)->name, (owner)->stride.name, sizeof *(owner)->name)

static inline uint32_t sc_get_u32(sc_column column, size_t index) {
    uint32_t value;
    memcpy(&value, column.base + index * column.step, sizeof value);
    return value;
}

static inline float sc_get_float(sc_column column, size_t index) {
    float value;
    memcpy(&value, column.base + index * column.step, sizeof value);
    return value;
}

static inline size_t sc_get_size(sc_column column, size_t index) {
    size_t value;
    memcpy(&value, column.base + index * column.step, sizeof value);
    return value;
}

static inline uint32_t sc_get_u32_or(sc_column column, size_t index, uint32_t otherwise) {
    return column.base ? sc_get_u32(column, index) : otherwise;
}

static inline float sc_get_float_or(sc_column column, size_t index, float otherwise) {
    return column.base ? sc_get_float(column, index) : otherwise;
}

/* A column of bytes read as truth values; false if it was not given. */
static inline bool sc_get_flag(sc_column column, size_t index) {
    return column.base && column.base[index * column.step] != 0;
}

/* A column of signed bytes; 0 if it was not given. */
static inline int sc_get_sign(sc_column column, size_t index) {
    int8_t value = 0;
    if (column.base) {
        memcpy(&value, column.base + index * column.step, sizeof value);
    }
    return value;
}

/* The sc_put functions do nothing to a column that is not wanted. */
static inline void sc_put(sc_output column, size_t index, const void *value, size_t size) {
    if (column.base) {
        memcpy(column.base + index * column.step, value, size);
    }
}

static inline void sc_put_u8(sc_output column, size_t index, uint8_t value) {
    sc_put(column, index, &value, sizeof value);
}

static inline void sc_put_u32(sc_output column, size_t index, uint32_t value) {
    sc_put(column, index, &value, sizeof value);
}

static inline void sc_put_size(sc_output column, size_t index, size_t value) {
    sc_put(column, index, &value, sizeof value);
}

static inline void sc_put_float(sc_output column, size_t index, float value) {
    sc_put(column, index, &value, sizeof value);
}

/* Copies elements `first` onward of a column of 4-byte values to a packed array. */
static inline void sc_read_words(sc_column column, size_t first, size_t count, void *packed) {
    const unsigned char *from = column.base + first * column.step;
    if (column.step == 4) {
        memcpy(packed, from, count * 4);
        return;
    }
    SC_UNROLL
    for (size_t i = 0; i < count; i++) {
        memcpy((unsigned char *)packed + i * 4, from + i * column.step, 4);
    }
}

/* The same for a column that may be constant, or not given. */
static inline void sc_read_words_or(sc_column column, size_t first, size_t count,
                                    uint32_t otherwise, void *packed) {
    if (column.base && column.step != 0) {
        sc_read_words(column, first, count, packed);
        return;
    }
    const uint32_t word = sc_get_u32_or(column, 0, otherwise);
    for (size_t i = 0; i < count; i++) {
        memcpy((unsigned char *)packed + i * 4, &word, 4);
    }
}

/* Copies a packed array of values of `size` bytes to elements `first` onward of a column. */
static inline void sc_write_values(sc_output column, size_t first, size_t count, const void *packed,
                                   size_t size) {
    if (!column.base) {
        return;
    }
    unsigned char *to = column.base + first * column.step;
    if (column.step == size && count > 2) {
        memcpy(to, packed, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * column.step, (const unsigned char *)packed + i * size, size);
    }
}

#endif
