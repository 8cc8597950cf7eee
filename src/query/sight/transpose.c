/* Merges a bit matrix with its transpose, a square at a time. */
#include "query/sight/sight.h"

enum { ROW_BYTES = SC_SQUARE / 8, SQUARE_BYTES = SC_SQUARE * ROW_BYTES };

typedef struct matrix {
    const sc_sight_kernels *kernels;
    unsigned char *bytes;
    size_t rows, pitch;
} matrix;

static unsigned char *square_at(const matrix *bits, size_t down, size_t across) {
    return bits->bytes + down * SC_SQUARE * bits->pitch + across * ROW_BYTES;
}

static size_t rows_in(const matrix *bits, size_t down) {
    return sc_minz(SC_SQUARE, bits->rows - down * SC_SQUARE);
}

static size_t bytes_in(const matrix *bits, size_t across) {
    return sc_minz(ROW_BYTES, bits->pitch - across * ROW_BYTES);
}

static void copy_rows(unsigned char *to, size_t to_pitch, const unsigned char *from,
                      size_t from_pitch, size_t rows, size_t bytes) {
    for (size_t row = 0; row < rows; row++) {
        for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
            memcpy(to + row * to_pitch + at, from + row * from_pitch + at, sizeof(uint64_t));
        }
    }
}

/* Merges the transpose of one square into its mirror image. Squares at the matrix's edge go through
 * the kernel as padded copies. */
static void merge_square(const matrix *bits, size_t down, size_t across, sc_arena memory) {
    uint32_t *work = sc_take(&memory, SQUARE_BYTES);
    const unsigned char *from = square_at(bits, down, across);
    unsigned char *to = square_at(bits, across, down);
    if (rows_in(bits, down) == SC_SQUARE && rows_in(bits, across) == SC_SQUARE) {
        bits->kernels->merge_transpose(from, to, bits->pitch, work);
        return;
    }
    unsigned char *source = sc_take(&memory, SQUARE_BYTES),
                  *merged = sc_take(&memory, SQUARE_BYTES);
    memset(source, 0, SQUARE_BYTES);
    memset(merged, 0, SQUARE_BYTES);
    copy_rows(source, ROW_BYTES, from, bits->pitch, rows_in(bits, down), bytes_in(bits, across));
    copy_rows(merged, ROW_BYTES, to, bits->pitch, rows_in(bits, across), bytes_in(bits, down));
    bits->kernels->merge_transpose(source, merged, ROW_BYTES, work);
    copy_rows(to, bits->pitch, merged, ROW_BYTES, rows_in(bits, across), bytes_in(bits, down));
}

/* A job has some squares on or below the diagonal, and their mirror images. */
static size_t merge_squares(void *bits, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    for (size_t down = first; down < end; down++) {
        for (size_t across = 0; across < down; across++) {
            merge_square(bits, down, across, memory);
            merge_square(bits, across, down, memory);
        }
        merge_square(bits, down, down, memory);
    }
    return SIZE_MAX;
}

SC_TASK_TAKES((size_t)3 * SQUARE_BYTES);

void sc_merge_transpose(const sc_sight *sight, void *bits, size_t rows) {
    matrix all = {sc_sight_family[sight->world.backend], bits, rows,
                  (rows + 63) / 64 * sizeof(uint64_t)};
    sc_run(&sight->workspace, (rows + SC_SQUARE - 1) / SC_SQUARE, 1, merge_squares, &all);
}
