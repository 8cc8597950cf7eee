#include "index/builder.h"

/* Narrows [*from, *to] to where start + t delta is within [low, high]. */
static void clip_axis(double start, double delta, double low, double high, double *from,
                      double *to) {
    if (delta != 0) {
        double one = (low - start) / delta, other = (high - start) / delta;
        *from = sc_maxd(*from, sc_mind(one, other));
        *to = sc_mind(*to, sc_maxd(one, other));
    }
}

bool sc_item_clip(sc_item *item, sc_cells cells) {
    sc_line line = item->line;
    double dx = (double)line.bx - line.ax, dy = (double)line.by - line.ay;
    double reach = item->reach, from = 0, to = 1;
    clip_axis(line.ax, dx, cells.low_x - reach, cells.high_x + 1 + reach, &from, &to);
    clip_axis(line.ay, dy, cells.low_y - reach, cells.high_y + 1 + reach, &from, &to);
    if (from > to) {
        return false;
    }
    item->line = (sc_line){(float)(line.ax + from * dx), (float)(line.ay + from * dy),
                           (float)(line.ax + to * dx), (float)(line.ay + to * dy)};
    return true;
}

/* Division by a multiplication, which is exact for a cell's coordinate and a region's side. */
static inline uint32_t inverse_of(uint32_t side) {
    return ((1U << 20) + side - 1) / side;
}

static inline uint32_t divided(uint32_t cells, uint32_t inverse) {
    return cells * inverse >> 20;
}

void sc_regions_distribute(const sc_builder *builder, const sc_group *group, const sc_frame *frame,
                           const sc_regions *regions, sc_item *items) {
    const sc_regions all = *regions; /* Copies, which the stores below cannot alias. */
    const sc_frame local = *frame;
    const uint32_t by_width = inverse_of(all.width), by_height = inverse_of(all.height);
    for (size_t i = 0; i < group->count; i++) {
        const sc_item whole = sc_item_of(builder->set, &local, group->members[i]);
        sc_cells cells = sc_item_cells(&whole, 1, 0, 1, all.cells);
        sc_cells span = {divided(cells.low_x - all.cells.low_x, by_width),
                         divided(cells.low_y - all.cells.low_y, by_height),
                         divided(cells.high_x - all.cells.low_x, by_width),
                         divided(cells.high_y - all.cells.low_y, by_height)};
        bool alone = span.low_x == span.high_x && span.low_y == span.high_y;
        for (uint32_t row = span.low_y; row <= span.high_y; row++) {
            for (uint32_t column = span.low_x; column <= span.high_x; column++) {
                sc_item item = whole;
                if (alone || sc_item_clip(&item, sc_region_cells(&all, column, row))) {
                    uint32_t place = builder->region_items[row * all.across + column]++;
                    if (items) {
                        items[place] = item;
                    }
                }
            }
        }
    }
}

bool sc_regions_sort(const sc_builder *builder, const sc_group *group, const sc_frame *frame,
                     const sc_regions *regions) {
    const uint32_t region_count = sc_region_count(regions);
    uint32_t *cursors = builder->region_items;
    if (region_count == 1) {
        for (size_t i = 0; i < group->count; i++) {
            builder->items[i] = sc_item_of(builder->set, frame, group->members[i]);
        }
        cursors[0] = (uint32_t)group->count;
        return true;
    }
    memset(cursors, 0, region_count * sizeof *cursors);
    sc_regions_distribute(builder, group, frame, regions, NULL);
    size_t total = 0;
    for (uint32_t region = 0; region < region_count; region++) {
        uint32_t count = cursors[region];
        cursors[region] = (uint32_t)total;
        total += count;
        if (total > sc_max_items(group->count)) {
            return false;
        }
    }
    sc_regions_distribute(builder, group, frame, regions, builder->items);
    return true;
}
