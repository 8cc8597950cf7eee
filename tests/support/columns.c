#include "support/columns.h"

#include "support/random.h"

const uint32_t all_zeros = 0, all_ones = 0xFFFFFFFFU;

enum { OUTPUT_MARGIN = 8 };

static const unsigned char *value_at(row_field field, size_t row) {
    return (const unsigned char *)field.first + row * field.row_size;
}

static bool holds_only(row_field field, const void *value) {
    for (size_t row = 0; row < field.count; row++) {
        if (memcmp(value_at(field, row), value, field.size) != 0) {
            return false;
        }
    }
    return true;
}

bool is_unwritten(const void *bytes, size_t size) {
    const unsigned char unwritten = UNWRITTEN;
    return holds_only((row_field){bytes, 1, 1, size}, &unwritten);
}

static size_t step_of(row_field field, uint32_t stride) {
    return stride == 0 || stride == SEGCAST_CONSTANT ? field.size : stride;
}

/* The bytes from the start of the first element to the end of the last. */
static size_t span_of(row_field field, uint32_t stride) {
    return field.count == 0 ? 0 : (field.count - 1) * step_of(field, stride) + field.size;
}

/* The column ends where its block does, with at least `margin` bytes in front. */
static unsigned char *make_room(column_layout layout, row_field field, size_t margin,
                                uint32_t *stride) {
    bool strided = layout == LAYOUT_STRIDED, fenced = layout == LAYOUT_FENCED;
    *stride = strided ? (uint32_t)(field.size + random_below(10)) : 0;
    size_t before = margin + (strided ? 1 + random_below(3) : 0);
    size_t size = before + span_of(field, *stride);
    unsigned char *block = fenced ? temporary_fenced(size) : temporary(size, 1);
    memset(block, UNWRITTEN, size);
    return block + before;
}

const void *lay_input(column_layout layout, row_field field, const void *usual, uint32_t *stride) {
    *stride = 0;
    if (usual && layout <= LAYOUT_FENCED && holds_only(field, usual)) {
        return NULL;
    }
    if (layout == LAYOUT_CONSTANT && field.count != 0 && holds_only(field, field.first)) {
        *stride = SEGCAST_CONSTANT;
        return temporary_copy(field.first, 1, field.size);
    }
    unsigned char *column = make_room(layout, field, 0, stride);
    for (size_t row = 0; row < field.count; row++) {
        memcpy(column + row * step_of(field, *stride), value_at(field, row), field.size);
    }
    return column;
}

void *lay_output(column_layout layout, row_field field, uint32_t *stride) {
    return make_room(layout, field, OUTPUT_MARGIN, stride);
}

void gather_output(row_field field, const void *column, uint32_t stride) {
    if (!column) {
        return;
    }
    const unsigned char *from = column;
    size_t step = step_of(field, stride);
    bool intact = is_unwritten(from - OUTPUT_MARGIN, OUTPUT_MARGIN);
    for (size_t row = 0; row < field.count; row++) {
        memcpy((void *)value_at(field, row), from + row * step, field.size);
        if (step != field.size && row + 1 < field.count) {
            intact = intact && is_unwritten(from + row * step + field.size, step - field.size);
        }
    }
    if (!intact) {
        fail_msg("%s", "bytes outside an output column were written");
    }
}
