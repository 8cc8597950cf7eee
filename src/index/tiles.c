#include "index/builder.h"

typedef struct tiling {
    uint32_t across, down;
    uint32_t width, height; /* of a tile, in cells; the last ones may be smaller */
    sc_cells all;
} tiling;

static tiling tiling_of(const sc_grid *grid) {
    uint32_t across = sc_tiles_across(grid->width), down = sc_tiles_across(grid->height);
    return (tiling){across,
                    down,
                    (grid->width + across - 1) / across,
                    (grid->height + down - 1) / down,
                    {0, 0, grid->width - 1, grid->height - 1}};
}

static sc_cells tile_cells(const tiling *tiles, uint32_t column, uint32_t row) {
    uint32_t x = column * tiles->width, y = row * tiles->height;
    return (sc_cells){x, y, (uint32_t)sc_minz(x + tiles->width - 1, tiles->all.high_x),
                      (uint32_t)sc_minz(y + tiles->height - 1, tiles->all.high_y)};
}

sc_build_tile sc_tiles_get(const sc_builder *builder, const sc_grid *grid, uint32_t tile) {
    tiling tiles = tiling_of(grid);
    uint32_t first = tile == 0 ? 0 : builder->tile_items[tile - 1];
    return (sc_build_tile){tile_cells(&tiles, tile % tiles.across, tile / tiles.across),
                           builder->items + first, builder->tile_items[tile] - first};
}

/* Narrows [*from, *to] to where start + t delta is within [low, high]. */
static void clip_axis(double start, double delta, double low, double high, double *from,
                      double *to) {
    if (delta != 0) {
        double one = (low - start) / delta, other = (high - start) / delta;
        *from = sc_maxd(*from, sc_mind(one, other));
        *to = sc_mind(*to, sc_maxd(one, other));
    }
}

/* Cuts an item, whose box is near a tile, down to the part that is. False if none is. */
static bool clip(sc_item *item, sc_cells tile) {
    sc_line line = item->line;
    double dx = (double)line.bx - line.ax, dy = (double)line.by - line.ay;
    double reach = item->reach, from = 0, to = 1;
    clip_axis(line.ax, dx, tile.low_x - reach, tile.high_x + 1 + reach, &from, &to);
    clip_axis(line.ay, dy, tile.low_y - reach, tile.high_y + 1 + reach, &from, &to);
    if (from > to) {
        return false;
    }
    item->line = (sc_line){(float)(line.ax + from * dx), (float)(line.ay + from * dy),
                           (float)(line.ax + to * dx), (float)(line.ay + to * dy)};
    return true;
}

static inline sc_item item_of(const sc_set *set, const sc_frame *frame, uint32_t member) {
    sc_capsule bound = sc_set_bound(set, member);
    return (sc_item){sc_frame_line(frame, bound.line), bound.radius * frame->scale + SC_MARGIN,
                     member};
}

/* Advances the cursor of each tile that a segment is near, writing the item there if `items`. */
static void distribute(const sc_builder *builder, const sc_group *group, const sc_grid *grid,
                       sc_item *items) {
    const tiling tiles = tiling_of(grid);
    for (size_t i = 0; i < group->count; i++) {
        const sc_item whole = item_of(builder->set, &grid->frame, group->members[i]);
        sc_cells cells = sc_item_cells(&whole, 1, 0, 1, tiles.all);
        sc_cells span = {cells.low_x / tiles.width, cells.low_y / tiles.height,
                         cells.high_x / tiles.width, cells.high_y / tiles.height};
        bool alone = span.low_x == span.high_x && span.low_y == span.high_y;
        for (uint32_t row = span.low_y; row <= span.high_y; row++) {
            for (uint32_t column = span.low_x; column <= span.high_x; column++) {
                sc_item item = whole;
                if (alone || clip(&item, tile_cells(&tiles, column, row))) {
                    uint32_t place = builder->tile_items[row * tiles.across + column]++;
                    if (items) {
                        items[place] = item;
                    }
                }
            }
        }
    }
}

bool sc_tiles_sort(const sc_builder *builder, const sc_group *group, const sc_grid *grid) {
    uint32_t tile_count = sc_tiles_across(grid->width) * sc_tiles_across(grid->height);
    uint32_t *cursors = builder->tile_items;
    if (tile_count == 1) {
        for (size_t i = 0; i < group->count; i++) {
            builder->items[i] = item_of(builder->set, &grid->frame, group->members[i]);
        }
        cursors[0] = (uint32_t)group->count;
        return true;
    }
    memset(cursors, 0, tile_count * sizeof *cursors);
    distribute(builder, group, grid, NULL);
    size_t total = 0;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        uint32_t count = cursors[tile];
        cursors[tile] = (uint32_t)total;
        total += count;
        if (total > sc_max_items(group->count)) {
            return false;
        }
    }
    distribute(builder, group, grid, builder->items);
    return true;
}
