/* Cuts a region into leaves, k-d fashion, without moving any item.
 *
 * A box overlaps a rectangle unless it starts after it or ends before it. So with running sums of
 * the four corners of all boxes, the number that overlap any rectangle is four look-ups. A chain of
 * boxes counts once, because the overlap at each joint is entered with weight -1, and the
 * boxes that overlap a rectangle are always one unbroken run. */
#include "index/builder.h"

enum { LOW_LOW, HIGH_LOW, LOW_HIGH, HIGH_HIGH };

enum { SPLIT_PENALTY = 4 }; /* in segments: what it costs an area to need another cut */

/* Cells from `low` up to `high`, by axis, counted from the region's corner. */
typedef struct area {
    uint32_t low[2], high[2];
} area;

typedef struct splitter {
    sc_cell_tally *table; /* entry (x, y) sums the cells below x and below y */
    size_t pitch;
    bool tabulated; /* a region that fits one block needs no table */
    area whole;
    uint32_t origin; /* the region's low corner */
    sc_rect *rects, *widened;
    size_t count, most;
} splitter;

static inline void enter_box(const splitter *region, sc_cells box, int32_t weight) {
    size_t x = sc_corner_x(region->origin), y = sc_corner_y(region->origin);
    sc_cell_tally *low_row = region->table + (box.low_y - y + 1) * region->pitch + 1;
    sc_cell_tally *high_row = region->table + (box.high_y - y + 1) * region->pitch + 1;
    low_row[box.low_x - x].value[LOW_LOW] += weight;
    low_row[box.high_x - x].value[HIGH_LOW] += weight;
    high_row[box.low_x - x].value[LOW_HIGH] += weight;
    high_row[box.high_x - x].value[HIGH_HIGH] += weight;
}

static void tabulate(const splitter *region, const sc_build_region *source, size_t rows) {
    memset(region->table, 0, rows * region->pitch * sizeof *region->table);
    for (size_t i = 0; i < source->item_count; i++) {
        const sc_item *item = &source->items[i];
        uint32_t pieces = sc_item_pieces(item);
        enter_box(region, sc_item_cells(item, pieces, 0, 1, source->cells), 1);
        for (uint32_t joint = 1; joint < pieces; joint++) {
            enter_box(region, sc_item_cells(item, pieces, joint, joint, source->cells), -1);
            enter_box(region, sc_item_cells(item, pieces, joint, joint + 1, source->cells), 1);
        }
    }
    for (size_t y = 1; y < rows; y++) {
        sc_cell_tally *row = region->table + y * region->pitch;
        const sc_cell_tally *below = row - region->pitch;
        sc_cell_tally run = {{0}};
        for (size_t x = 1; x < region->pitch; x++) {
            sc_cell_tally own = row[x], sum = below[x];
            for (size_t corner = 0; corner < 4; corner++) {
                run.value[corner] += own.value[corner];
                sum.value[corner] += run.value[corner];
            }
            row[x] = sum;
        }
    }
}

/* The surface area heuristic: rays meet an area in proportion to its perimeter. */
static inline uint64_t cost_of(uint32_t half_perimeter, int32_t count) {
    return (uint64_t)half_perimeter *
           (uint32_t)(count <= SC_BLOCK ? SC_BLOCK : count + SPLIT_PENALTY);
}

/* A cut is its cost, above its axis and its place. So the best is the least. */
enum { PLACE_BITS = 8, PLACE_MASK = (1 << PLACE_BITS) - 1 };

SC_INLINE uint64_t best_cut_on(const splitter *region, const area *part, uint32_t axis) {
    uint32_t other = 1 - axis;
    size_t along = axis == 0 ? 1 : region->pitch, across = axis == 0 ? region->pitch : 1;
    const sc_cell_tally *low_side = region->table + part->low[other] * across;
    const sc_cell_tally *high_side = region->table + part->high[other] * across;
    size_t ends_here = axis == 0 ? HIGH_LOW : LOW_HIGH,
           ends_aside = axis == 0 ? LOW_HIGH : HIGH_LOW;
    uint32_t low = part->low[axis], high = part->high[axis];
    uint32_t breadth = part->high[other] - part->low[other];
    /* Of the boxes within the strip, how many have started, and how many ended, before a place. */
    int32_t all_started =
        high_side[high * along].value[LOW_LOW] - low_side[high * along].value[ends_aside];
    int32_t none_ended =
        high_side[low * along].value[ends_here] - low_side[low * along].value[HIGH_HIGH];
    uint64_t best = UINT64_MAX;
    for (uint32_t at = low + 1; at < high; at++) {
        int32_t started =
            high_side[at * along].value[LOW_LOW] - low_side[at * along].value[ends_aside];
        int32_t ended =
            high_side[at * along].value[ends_here] - low_side[at * along].value[HIGH_HIGH];
        uint64_t cost = cost_of(at - low + breadth, started - none_ended) +
                        cost_of(high - at + breadth, all_started - ended);
        uint64_t cut = (2 * cost + axis) << PLACE_BITS | at;
        best = cut < best ? cut : best;
    }
    return best;
}

static inline int32_t count_in(const splitter *region, const area *part) {
    const sc_cell_tally *low = region->table + part->low[1] * region->pitch,
                        *high = region->table + part->high[1] * region->pitch;
    return high[part->high[0]].value[LOW_LOW] - high[part->low[0]].value[HIGH_LOW] -
           low[part->high[0]].value[LOW_HIGH] + low[part->low[0]].value[HIGH_HIGH];
}

/* Pushes each side of a leaf out in turn, for as long as that takes in no new item. */
static area widest(const splitter *region, area part, int32_t count) {
    for (uint32_t open = region->tabulated ? 0xF : 0; open != 0;) {
        for (uint32_t side = 0; side < 4; side++) {
            uint32_t axis = side / 2;
            area wider = part;
            bool at_edge =
                side % 2 ? wider.high[axis]++ == region->whole.high[axis] : wider.low[axis]-- == 0;
            if ((open >> side & 1) && !at_edge && count_in(region, &wider) == count) {
                part = wider;
            } else {
                open &= ~(1U << side);
            }
        }
    }
    return part;
}

static void write_chain(const splitter *region, sc_rect *rects, area part, size_t blocks) {
    sc_rect rect = {region->origin + sc_corner(part.low[0], part.low[1]),
                    region->origin + sc_corner(part.high[0], part.high[1])};
    for (size_t i = 0; i < blocks; i++) {
        rects[region->count + i] =
            (sc_rect){rect.low, rect.high | (i + 1 < blocks ? SC_CHAINED : 0)};
    }
}

static bool add_leaf(splitter *region, const area *part, int32_t count) {
    size_t blocks = sc_maxz(((size_t)count + SC_BLOCK - 1) / SC_BLOCK, 1);
    if (blocks > region->most - region->count) {
        return false;
    }
    write_chain(region, region->rects, *part, blocks);
    if (region->widened) {
        write_chain(region, region->widened, widest(region, *part, count), blocks);
    }
    region->count += blocks;
    return true;
}

/* The second half of a cut, until its turn comes. */
typedef struct pending {
    uint8_t low[2], high[2];
    int32_t count;
} pending;

/* Cuts an area where that costs least, unless neither half would have much fewer items. */
static bool cut_in_two(const splitter *region, area *part, int32_t *count, pending *second) {
    const uint64_t across = best_cut_on(region, part, 0), down = best_cut_on(region, part, 1);
    const uint64_t cut = across < down ? across : down;
    if (cut == UINT64_MAX) {
        return false;
    }
    const size_t axis = cut >> PLACE_BITS & 1;
    area before = *part, after = *part;
    before.high[axis] = after.low[axis] = cut & PLACE_MASK;
    const int32_t in_before = count_in(region, &before), hardly_fewer = *count - *count / 16;
    *second = (pending){{(uint8_t)after.low[0], (uint8_t)after.low[1]},
                        {(uint8_t)after.high[0], (uint8_t)after.high[1]},
                        count_in(region, &after)};
    if (in_before >= hardly_fewer && second->count >= hardly_fewer) {
        return false;
    }
    *part = before;
    *count = in_before;
    return true;
}

static bool split(splitter *region, area part, int32_t count) {
    pending stack[2 * SC_REGION]; /* Each cut takes a row or a column at least. */
    size_t depth = 0;
    for (;;) {
        while (count > SC_BLOCK && cut_in_two(region, &part, &count, &stack[depth])) {
            depth++;
        }
        if (!add_leaf(region, &part, count)) {
            return false;
        }
        if (depth == 0) {
            return true;
        }
        const pending next = stack[--depth];
        part = (area){{next.low[0], next.low[1]}, {next.high[0], next.high[1]}};
        count = next.count;
    }
}

bool sc_split_region(const sc_builder *builder, const sc_build_region *region, uint32_t *blocks,
                     size_t most) {
    sc_cells cells = region->cells;
    area whole = {{0, 0}, {cells.high_x - cells.low_x + 1, cells.high_y - cells.low_y + 1}};
    splitter state = {.table = builder->table,
                      .pitch = whole.high[0] + 1,
                      .tabulated = region->item_count > SC_BLOCK,
                      .whole = whole,
                      .origin = sc_corner(cells.low_x, cells.low_y),
                      .rects = builder->rects,
                      .widened = builder->widened,
                      .count = *blocks,
                      .most = most};
    if (state.tabulated) {
        tabulate(&state, region, whole.high[1] + 1);
    }
    bool fits = split(&state, whole, (int32_t)region->item_count);
    *blocks = (uint32_t)state.count;
    return fits;
}
