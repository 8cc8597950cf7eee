#include "index/clearance.h"

/* Rows are measured in bands, each padded with blocked cells. Every loop is over a whole row or
 * band, with no cell waiting for the last, so that compilers turn it into vector code. */
enum { PITCH = SC_REGION + SC_MAX_CLEARANCE, BAND = 16, VECTOR = 16 };

static inline uint8_t lesser(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

void sc_clearance_reset(const sc_grid *grid, sc_cells region) {
    for (size_t y = region.low_y; y <= region.high_y; y++) {
        memset(grid->clearance + y * grid->width + region.low_x, SC_MAX_CLEARANCE,
               region.high_x - region.low_x + 1);
    }
}

/* Turns each cell into the length of the clear run that starts there, by doubling. */
static void measure_runs(uint8_t *band, size_t cells) {
    SC_UNROLL
    for (size_t ahead = 1; ahead < SC_MAX_CLEARANCE; ahead *= 2) {
        for (size_t i = 0; i < cells; i++) {
            band[i] = lesser(band[i], (uint8_t)(band[i + ahead] + ahead));
        }
    }
}

/* A cell's square is as large as its run, and at most one larger than those of the cells above it
 * and above its neighbour. */
void sc_clearance_measure(const sc_grid *grid, sc_cells region) {
    const size_t width = region.high_x - region.low_x + 1;
    const size_t padded = (width + VECTOR - 1) / VECTOR * VECTOR, pitch = padded + VECTOR;
    uint8_t above[PITCH] = {0}, band[(BAND + 1) * PITCH];
    memset(band, 0, (BAND + 1) * pitch);
    for (size_t top = region.high_y + 1; top > region.low_y;) {
        const size_t rows = sc_minz(BAND, top - region.low_y);
        top -= rows;
        uint8_t *first = grid->clearance + top * grid->width + region.low_x;
        for (size_t row = 0; row < rows; row++) {
            memcpy(band + row * pitch, first + row * grid->width, width);
        }
        measure_runs(band, rows * pitch);
        for (size_t row = rows; row-- > 0;) {
            for (size_t x = 0; x < padded; x++) {
                above[x] =
                    lesser(band[row * pitch + x], (uint8_t)(lesser(above[x], above[x + 1]) + 1));
            }
            memcpy(first + row * grid->width, above, width);
        }
    }
}
