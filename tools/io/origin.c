#include "io/origin.h"

#include "io/print.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SLOTS = 4 }; /* a row has one or two points */

/* Floats are too coarse if their steps are over about 10^-5 of the level, or near a hundredth of a
 * unit and far longer than they need be. The origin is round in binary, so whatever a float holds
 * exactly stays exact. It lies outside the level, since floats next to it are finer than the
 * doubles that are printed. */
static io_origin choose(const double low[2], const double high[2]) {
    double extent = fmax(high[0] - low[0], high[1] - low[1]);
    double farthest = fmax(fmax(-low[0], high[0]), fmax(-low[1], high[1]));
    extent = extent > 0 ? extent : 1;
    bool is_coarse = farthest > 128 * extent || (farthest >= 65536 && farthest > 8 * extent);
    double step = ldexp(1, ilogb(fmax(extent, FLT_MIN)) - 2);
    io_origin origin = {{0, 0}};
    for (size_t axis = 0; axis < 2; axis++) {
        if (is_coarse && fmax(-low[axis], high[axis]) > 2 * extent) {
            origin.at[axis] = (floor(low[axis] / step) - 1) * step;
        }
    }
    return origin;
}

static bool is_coordinate(const io_table *table, size_t column) {
    return io_has(table, column) && table->schema->columns[column].kind <= IO_Y;
}

static size_t slot_of(size_t row, size_t column) {
    return row * SLOTS + (column < 2 ? column : 2 + column % 2);
}

/* How far rounding may move a coordinate in a level of this extent. */
static double noticeable(double extent) {
    return fmin(extent > 0 ? 1e-3 * extent : INFINITY, fmax(0.01, 1e-6 * extent));
}

static double reach_of(io_bounds box) {
    return fmaxf(fmaxf(-box.low_x, box.high_x), fmaxf(-box.low_y, box.high_y));
}

/* The extent to judge rounding by. A site with a stray wall at (0, 0) is no large level, so where
 * floats are too coarse for the rows in the outer half, it is theirs: at most 10^4 mean lengths. */
static double scale_of(const io_table *table) {
    io_bounds all = io_table_bounds(table), far = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    size_t second = 1, count = 0;
    for (size_t column = 2; column < table->schema->count; column++) {
        second = is_coordinate(table, column) ? column : second;
    }
    const float *ax = io_floats(table, 0), *ay = io_floats(table, 1);
    const float *bx = io_floats(table, second - 1), *by = io_floats(table, second);
    double reach = reach_of(all), length = 0;
    for (size_t i = 0; i < table->count; i++) {
        if (fminf(fmaxf(fabsf(ax[i]), fabsf(ay[i])), fmaxf(fabsf(bx[i]), fabsf(by[i]))) >
            reach / 2) {
            const io_table row = io_table_slice(table, i, 1);
            io_bounds_include(&far, &row, 0, NULL);
            io_bounds_include(&far, &row, second - 1, NULL);
            length += fmaxf(fabsf(bx[i] - ax[i]), fabsf(by[i] - ay[i]));
            count++;
        }
    }
    double scale = fmin(io_extent(far), length > 0 ? 1e4 * length / (double)count : INFINITY);
    return count > 0 && reach * 0x1p-24 > noticeable(scale) ? scale : io_extent(all);
}

/* A number that is written as its float prints has lost no digit. */
static void note_move(io_rounding *r, size_t column, double exact, float value) {
    double origin = r->frame->origin.at[column % 2], moved = fabs(exact - origin - value);
    double *most = fabsf(value) <= r->frame->coarse_reach ? &r->moved_among : &r->moved;
    if (moved > *most && moved > (most == &r->moved ? 0.01 : noticeable(r->frame->extent))) {
        char text[IO_NUMBER_ROOM];
        io_number printed;
        io_parse_number((io_text){text, io_print_from(text, origin, value)}, &printed);
        *most = printed.finer == exact ? *most : moved;
    }
}

bool io_rounding_reserve(io_rounding *r, const io_table *table, const io_source *source) {
    if (r->frame == NULL || r->frame->is_placed || r->capacity == table->capacity) {
        return true;
    }
    double *grown = realloc(r->exact, table->capacity * SLOTS * sizeof *grown);
    r->exact = grown != NULL ? grown : r->exact;
    r->capacity = table->capacity;
    return grown != NULL || IO_FAIL(source->report, "%s: out of memory", source->name);
}

float io_round_coordinate(io_rounding *r, size_t row, size_t column, const io_number *number) {
    float value = number->value;
    if (r->exact != NULL) {
        r->exact[slot_of(row, column)] = number->finer;
    } else if (r->frame != NULL) {
        double origin = r->frame->origin.at[column % 2];
        value = origin == 0 ? value : (float)(number->finer - origin);
        note_move(r, column, number->finer, value);
    }
    return value;
}

static void place(io_rounding *r, const io_table *table) {
    io_frame *frame = r->frame;
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (size_t column = 0; column < table->schema->count; column++) {
        for (size_t row = 0; row < table->count && is_coordinate(table, column); row++) {
            double value = r->exact[slot_of(row, column)];
            low[column % 2] = value < low[column % 2] ? value : low[column % 2];
            high[column % 2] = value > high[column % 2] ? value : high[column % 2];
        }
    }
    frame->origin = choose(low, high);
    frame->is_placed = true;
    for (size_t column = 0; column < table->schema->count; column++) {
        double origin = frame->origin.at[column % 2];
        for (size_t row = 0; row < table->count && is_coordinate(table, column) && origin != 0;
             row++) {
            io_floats(table, column)[row] = (float)(r->exact[slot_of(row, column)] - origin);
        }
    }
    frame->extent = scale_of(table);
    double reach = reach_of(io_table_bounds(table));
    if (reach * 0x1p-24 > noticeable(frame->extent)) {
        frame->coarse_reach = 2 * reach;
        for (size_t column = 0; column < table->schema->count; column++) {
            for (size_t row = 0; row < table->count && is_coordinate(table, column); row++) {
                note_move(r, column, r->exact[slot_of(row, column)], io_floats(table, column)[row]);
            }
        }
    }
}

bool io_rounding_finish(io_rounding *r, const io_table *table, const io_source *source) {
    if (r->exact != NULL) {
        place(r, table);
    }
    if (r->frame == NULL || r->frame->is_given) {
        return true;
    }
    if (r->moved_among > 0) {
        return IO_FAIL(
            source->report,
            "%s: 32-bit floats would move these %s by %.2g, as the level has parts so far "
            "apart that no origin suits all. Remove any stray rows, as at 0,0, or give "
            "each part a file; or pass --origin X,Y near the part that matters",
            source->name, table->schema->noun, r->moved_among);
    }
    return r->moved == 0 || r->moved <= noticeable(fmax(r->frame->extent, scale_of(table))) ||
           IO_FAIL(source->report,
                   "%s: these %s lie so far from the origin that the walls set, that 32-bit floats "
                   "would move them by %.2g; if both files are in the same coordinates, pass "
                   "--origin X,Y near them",
                   source->name, table->schema->noun, r->moved);
}

void io_rounding_free(io_rounding *r) {
    free(r->exact);
}
