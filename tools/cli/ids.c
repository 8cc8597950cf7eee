#include "cli/ids.h"

#include "io/schemas.h"

void warn_of_colliding_ids(const io_table *walls, const io_table *table, io_report *report) {
    if (io_has(walls, WALL_ID) || table->count == 0) {
        return;
    }
    for (size_t column = 0; column < table->schema->count; column++) {
        const io_column *known = &table->schema->columns[column];
        if (known->kind != IO_REFERENCE || !io_has(table, column)) {
            continue;
        }
        const uint32_t *ids = io_wholes(table, column);
        size_t first = 0, count = 0;
        for (size_t row = 0; row < table->count; row++) {
            if (ids[row] < walls->count && count++ == 0) {
                first = row;
            }
        }
        if (count > 0) {
            unsigned long id = ids[first];
            io_warn(report,
                    "ids collide: the walls have no id column, so their ids are their numbers, and "
                    "%s %lu in row %zu passes through wall %lu (such rows: %zu). Give the walls an "
                    "id column (4294967295 is none), or use ids from %zu up",
                    known->name, id, first, id, count, walls->count);
        }
    }
}
