/* Cuts a tile into leaves, k-d fashion, without moving any item.
 *
 * A box overlaps a rectangle unless it starts after it or ends before it. So with running sums of
 * the four corners of all boxes, the number that overlap any rectangle is four look-ups. A chain of
 * boxes counts once, because the overlap at each joint is entered with weight -1, and the
 * boxes that overlap a rectangle are always one unbroken run. */
#include "index/builder.h"

enum { LOW_LOW, HIGH_LOW, LOW_HIGH, HIGH_HIGH };

enum { SPLIT_PENALTY = 4 }; /* in segments: what it costs an area to need another cut */

/* Cells from `low` up to `high`, by axis, counted from the tile's corner. */
typedef struct area {
    uint32_t low[2], high[2];
} area;

typedef struct splitter {
    sc_tally *table; /* entry (x, y) sums the cells below x and below y */
    size_t pitch;
    bool tabulated; /* a tile that fits one block needs no table */
    area whole;
    uint32_t origin; /* the tile's low corner */
    sc_rect *rects, *widened;
    size_t count, most;
} splitter;

static inline void enter_box(const splitter *tile, sc_cells box, int32_t weight) {
    size_t x = sc_corner_x(tile->origin), y = sc_corner_y(tile->origin);
    sc_tally *low_row = tile->table + (box.low_y - y + 1) * tile->pitch + 1;
    sc_tally *high_row = tile->table + (box.high_y - y + 1) * tile->pitch + 1;
    low_row[box.low_x - x].value[LOW_LOW] += weight;
    low_row[box.high_x - x].value[HIGH_LOW] += weight;
    high_row[box.low_x - x].value[LOW_HIGH] += weight;
    high_row[box.high_x - x].value[HIGH_HIGH] += weight;
}

static void tabulate(const splitter *tile, const sc_build_tile *source, size_t rows) {
    memset(tile->table, 0, rows * tile->pitch * sizeof *tile->table);
    for (size_t i = 0; i < source->item_count; i++) {
        const sc_item *item = &source->items[i];
        uint32_t pieces = sc_item_pieces(item);
        enter_box(tile, sc_item_cells(item, pieces, 0, 1, source->cells), 1);
        for (uint32_t joint = 1; joint < pieces; joint++) {
            enter_box(tile, sc_item_cells(item, pieces, joint, joint, source->cells), -1);
            enter_box(tile, sc_item_cells(item, pieces, joint, joint + 1, source->cells), 1);
        }
    }
    for (size_t y = 1; y < rows; y++) {
        sc_tally *row = tile->table + y * tile->pitch;
        const sc_tally *below = row - tile->pitch;
        sc_tally run = {{0}};
        for (size_t x = 1; x < tile->pitch; x++) {
            sc_tally own = row[x], sum = below[x];
            for (size_t corner = 0; corner < 4; corner++) {
                run.value[corner] += own.value[corner];
                sum.value[corner] += run.value[corner];
            }
            row[x] = sum;
        }
    }
}

/* A guess at the steps that a ray will take in an area, which it meets in proportion to its girth.
 */
static inline float cost_of(uint32_t girth, int32_t count) {
    return (float)(int32_t)girth * (float)(count <= SC_BLOCK ? SC_BLOCK : count + SPLIT_PENALTY);
}

typedef struct cut {
    float cost;
    uint32_t axis, at;
    int32_t before, after; /* items on each side */
} cut;

SC_INLINE void try_axis(const splitter *tile, const area *part, uint32_t axis, cut *best) {
    uint32_t other = 1 - axis;
    size_t along = axis == 0 ? 1 : tile->pitch, across = axis == 0 ? tile->pitch : 1;
    const sc_tally *low_side = tile->table + part->low[other] * across;
    const sc_tally *high_side = tile->table + part->high[other] * across;
    size_t ends_here = axis == 0 ? HIGH_LOW : LOW_HIGH,
           ends_aside = axis == 0 ? LOW_HIGH : HIGH_LOW;
    uint32_t low = part->low[axis], high = part->high[axis];
    uint32_t breadth = part->high[other] - part->low[other];
    /* Of the boxes within the strip, how many have started, and how many ended, before a place. */
    int32_t all_started =
        high_side[high * along].value[LOW_LOW] - low_side[high * along].value[ends_aside];
    int32_t none_ended =
        high_side[low * along].value[ends_here] - low_side[low * along].value[HIGH_HIGH];
    for (uint32_t at = low + 1; at < high; at++) {
        int32_t started =
            high_side[at * along].value[LOW_LOW] - low_side[at * along].value[ends_aside];
        int32_t ended =
            high_side[at * along].value[ends_here] - low_side[at * along].value[HIGH_HIGH];
        int32_t before = started - none_ended, after = all_started - ended;
        float cost = cost_of(at - low + breadth, before) + cost_of(high - at + breadth, after);
        if (cost < best->cost) {
            *best = (cut){cost, axis, at, before, after};
        }
    }
}

static inline int32_t count_in(const splitter *tile, const area *part) {
    const sc_tally *low = tile->table + part->low[1] * tile->pitch,
                   *high = tile->table + part->high[1] * tile->pitch;
    return high[part->high[0]].value[LOW_LOW] - high[part->low[0]].value[HIGH_LOW] -
           low[part->high[0]].value[LOW_HIGH] + low[part->low[0]].value[HIGH_HIGH];
}

/* Pushes each side of a leaf out in turn, for as long as that takes in no new item. */
static area widest(const splitter *tile, area part, int32_t count) {
    for (uint32_t open = tile->tabulated ? 0xF : 0; open != 0;) {
        for (uint32_t side = 0; side < 4; side++) {
            uint32_t axis = side / 2;
            area wider = part;
            bool at_edge =
                side % 2 ? wider.high[axis]++ == tile->whole.high[axis] : wider.low[axis]-- == 0;
            if ((open >> side & 1) && !at_edge && count_in(tile, &wider) == count) {
                part = wider;
            } else {
                open &= ~(1U << side);
            }
        }
    }
    return part;
}

static void write_chain(const splitter *tile, sc_rect *rects, area part, size_t blocks) {
    sc_rect rect = {tile->origin + sc_corner(part.low[0], part.low[1]),
                    tile->origin + sc_corner(part.high[0], part.high[1])};
    for (size_t i = 0; i < blocks; i++) {
        rects[tile->count + i] = (sc_rect){rect.low, rect.high | (i + 1 < blocks ? SC_CHAINED : 0)};
    }
}

static bool add_leaf(splitter *tile, const area *part, int32_t count) {
    size_t blocks = sc_maxz(((size_t)count + SC_BLOCK - 1) / SC_BLOCK, 1);
    if (blocks > tile->most - tile->count) {
        return false;
    }
    write_chain(tile, tile->rects, *part, blocks);
    if (tile->widened) {
        write_chain(tile, tile->widened, widest(tile, *part, count), blocks);
    }
    tile->count += blocks;
    return true;
}

static bool split(splitter *tile, area part, int32_t count) {
    while (count > SC_BLOCK) {
        cut best = {.cost = INFINITY, .before = count, .after = count};
        try_axis(tile, &part, 0, &best);
        try_axis(tile, &part, 1, &best);
        int32_t hardly_fewer = count - count / 16;
        if (best.before >= hardly_fewer && best.after >= hardly_fewer) {
            break;
        }
        area first = part;
        first.high[best.axis] = best.at;
        if (!split(tile, first, best.before)) {
            return false;
        }
        part.low[best.axis] = best.at;
        count = best.after;
    }
    return add_leaf(tile, &part, count);
}

bool sc_split_tile(const sc_builder *builder, const sc_build_tile *tile, uint32_t *blocks,
                   size_t most) {
    sc_cells cells = tile->cells;
    area whole = {{0, 0}, {cells.high_x - cells.low_x + 1, cells.high_y - cells.low_y + 1}};
    splitter state = {.table = builder->table,
                      .pitch = whole.high[0] + 1,
                      .tabulated = tile->item_count > SC_BLOCK,
                      .whole = whole,
                      .origin = sc_corner(cells.low_x, cells.low_y),
                      .rects = builder->rects,
                      .widened = builder->widened,
                      .count = *blocks,
                      .most = most};
    if (state.tabulated) {
        tabulate(&state, tile, whole.high[1] + 1);
    }
    bool fits = split(&state, whole, (int32_t)tile->item_count);
    *blocks = (uint32_t)state.count;
    return fits;
}
