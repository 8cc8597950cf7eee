/* What a picture shows: walls, and rays with their contacts. */
#ifndef SEGCAST_CLI_LAYERS_H
#define SEGCAST_CLI_LAYERS_H

#include "cli/answers.h"
#include "cli/canvas.h"

void draw_walls(const canvas *c, const io_table *walls);
bool draw_rays(const canvas *c, const query *q, const io_table *rays, io_report *report);
void draw_dots(const canvas *c, const io_table *table, size_t x_column, double pixels);

/* The point in a column and the one after it. */
static inline spot spot_in(const io_table *table, size_t x_column, size_t row) {
    return (spot){io_floats(table, x_column)[row], io_floats(table, x_column + 1)[row]};
}

double value_or(const io_table *table, size_t column, size_t row, double fallback);

#endif
