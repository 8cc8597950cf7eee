#include "index/solid/winding.h"

#define FAR_OFF 0x1p42F

/* Nodes are runs of words. The first has the node's kind in its low bits.
 *   a split  [second child << 2 | axis] [position], and then the first child
 *   a leaf   [edges << 2 | LEAF] [constants], the edges' numbers, and each constant's layers and
 * value
 */
enum { ALONG_X = 0, ALONG_Y = 1, LEAF = 2, KIND = 3, HEAD = 2, MOST_WORDS = 1 << 30 };

static size_t leaf_words(const uint32_t *leaf) {
    return HEAD + (size_t)(leaf[0] >> 2) + 2 * (size_t)leaf[1];
}

SC_INLINE int steps_of(const sc_spot *spot, sc_line line, float right) {
    return ((line.bx > right) & (spot->y > line.by)) - ((line.ax > right) & (spot->y > line.ay));
}

/* An edge's crossing, less those of level half-lines from its ends beyond the leaf's `right`. That
 * is the same all over a leaf which the edge does not meet. */
SC_INLINE int term_of(const sc_spot *spot, sc_line line, float right, bool *touched) {
    return sc_spot_crossing(spot, line, touched) + steps_of(spot, line, right);
}

SC_INLINE void add_leaf(const sc_winding_edge *edges, const uint32_t *leaf, float right,
                        const sc_spot *spot, sc_sums *sums, bool *touched) {
    const uint32_t *word = leaf + HEAD, *end = word + (leaf[0] >> 2);
    while (word < end) {
        const uint32_t layers = edges[*word].layers;
        int sum = 0;
        for (; word < end && edges[*word].layers == layers; word++) {
            sum += term_of(spot, edges[*word].line, right, touched);
        }
        sc_sums_add(sums, layers, sum * SC_TURN);
    }
    for (end += 2 * (size_t)leaf[1]; word < end; word += 2) {
        sc_sums_add(sums, word[0], (int32_t)word[1] * SC_TURN);
    }
}

/* It never falls as the position rises, so cells are in the order of all that they hold. */
static uint32_t cell_of(const sc_winding_tree *tree, uint32_t axis, double position) {
    const double cells = (position - tree->low[axis]) * tree->scale[axis];
    return (uint32_t)sc_mind(sc_maxd(cells, 0), tree->side - 1);
}

void sc_winding_add(const sc_winding_tree *tree, const sc_spot *spot, sc_sums *sums,
                    bool *touched) {
    const double position[2] = {spot->x, spot->y};
    const uint32_t *node = tree->nodes;
    float right[2] = {FAR_OFF, 0}; /* The second takes what is not wanted, to spare a branch. */
    if (tree->side > 0) {
        const uint32_t *entry =
            tree->entries + 2 * ((size_t)cell_of(tree, ALONG_Y, spot->y) * tree->side +
                                 cell_of(tree, ALONG_X, spot->x));
        node += entry[0];
        right[0] = sc_bits_float(entry[1]);
    }
    while ((node[0] & KIND) != LEAF) {
        const float split = sc_bits_float(node[1]);
        const uint32_t axis = node[0] & 1, beyond = position[axis] > split;
        right[axis | beyond] = split;
        node = beyond ? tree->nodes + (node[0] >> 2) : node + HEAD;
    }
    add_leaf(tree->edges, node, right[0], spot, sums, touched);
    for (uint32_t i = 0; i < tree->end_count; i++) {
        const sc_winding_edge end = tree->edges[tree->edge_count + i];
        sc_sums_add(sums, end.layers,
                    end.line.bx == -FAR_OFF ? sc_spot_bearing(spot, end.line.ax, end.line.ay)
                                            : -sc_spot_bearing(spot, end.line.bx, end.line.by));
    }
}

/* ---- Loose ends ------------------------------------------------------------------------------ */

/* Lists of the edges' ends, by vertex. End 2 i is the start of edge i, and 2 i + 1 its finish. */
typedef struct vertex_table {
    const sc_winding_edge *edges;
    uint32_t *heads, *next;
    size_t slot_count;
} vertex_table;

static sc_line end_as_point(const vertex_table *table, uint32_t end) {
    const sc_line line = table->edges[end / 2].line;
    return end & 1 ? (sc_line){line.bx, line.by, line.bx, line.by}
                   : (sc_line){line.ax, line.ay, line.ax, line.ay};
}

static void list_ends(const vertex_table *table, uint32_t edge_count) {
    memset(table->heads, 0xFF, table->slot_count * sizeof *table->heads);
    for (uint32_t end = 0; end < 2 * edge_count; end++) {
        const sc_line at = end_as_point(table, end);
        /* Adding 0 turns -0 into 0. */
        uint64_t key = (uint64_t)sc_float_bits(at.ax + 0.0F) << 32 | sc_float_bits(at.ay + 0.0F);
        key = (key ^ key >> 29) * 0x9E3779B97F4A7C15U;
        size_t slot = (size_t)((key >> 32) * table->slot_count >> 32);
        for (; table->heads[slot] != UINT32_MAX;
             slot = slot + 1 < table->slot_count ? slot + 1 : 0) {
            const sc_line other = end_as_point(table, table->heads[slot]);
            if (other.ax == at.ax && other.ay == at.ay) {
                break;
            }
        }
        table->next[end] = table->heads[slot];
        table->heads[slot] = end;
    }
}

/* Counts the edges that close each vertex at which more arrive than leave, or fewer. Writes them
 * too, unless `out` is NULL. */
static uint64_t close_ends(const vertex_table *table, sc_winding_edge *out) {
    uint64_t count = 0;
    for (size_t slot = 0; slot < table->slot_count; slot++) {
        sc_sums arriving;
        sc_sums_open(&arriving, SEGCAST_ALL_LAYERS);
        for (uint32_t end = table->heads[slot]; end != UINT32_MAX; end = table->next[end]) {
            sc_sums_add(&arriving, table->edges[end / 2].layers, end & 1 ? 1 : -1);
        }
        for (uint32_t i = 0; i < arriving.count; i++) {
            const int64_t sum = arriving.sum[i];
            for (int64_t left = sum < 0 ? -sum : sum; left > 0; left--, count++) {
                if (out) {
                    sc_line line = end_as_point(table, table->heads[slot]);
                    line.bx = -FAR_OFF;
                    out[count] =
                        (sc_winding_edge){sum > 0 ? line : sc_reversed(line), arriving.layers[i]};
                }
            }
        }
    }
    return count;
}

/* ---- Splitting ------------------------------------------------------------------------------- */

enum { LEAF_EDGES = 5, MOST_DEPTH = 48, WORDS_PER_EDGE = 6, SPARE_WORDS = 256 };

typedef struct splitter {
    const sc_winding_edge *edges;
    sc_box box;
    uint32_t *nodes;
    size_t used;
    const uint32_t *stack_end; /* Each cell that awaits its turn is a leaf on this stack. */
} splitter;

/* `box` is within the splitter's. */
static bool edge_meets(sc_line line, sc_box box) {
    if (!sc_boxes_meet(sc_line_box(line), box)) {
        return false;
    }
    const bool rising = (line.ax < line.bx) == (line.ay < line.by);
    return line.ax == line.bx || line.ay == line.by ||
           sc_side(line, box.low_x, rising ? box.high_y : box.low_y) *
                   sc_side(line, box.high_x, rising ? box.low_y : box.high_y) <=
               0;
}

/* Writes the leaf for a part of another's cell. Its constants make the two agree at one spot. */
static SC_NOINLINE void narrow_leaf(const splitter *work, const uint32_t *whole, float whole_right,
                                    sc_box cell, uint32_t *part) {
    const sc_box near = sc_box_overlap(cell, work->box);
    const sc_spot corner = sc_spot_at(cell.low_x, cell.low_y);
    sc_sums rest;
    sc_sums_open(&rest, SEGCAST_ALL_LAYERS);
    const uint32_t *word = whole + HEAD;
    uint32_t count = 0;
    for (; word < whole + HEAD + (whole[0] >> 2); word++) {
        const sc_winding_edge edge = work->edges[*word];
        const bool kept = edge_meets(edge.line, near);
        bool touched;
        const int change = steps_of(&corner, edge.line, whole_right) +
                           (kept ? -steps_of(&corner, edge.line, cell.high_x)
                                 : sc_spot_crossing(&corner, edge.line, &touched));
        if (change != 0) {
            sc_sums_add(&rest, edge.layers, change);
        }
        part[HEAD + count] = *word;
        count += kept;
    }
    for (; word < whole + leaf_words(whole); word += 2) {
        sc_sums_add(&rest, word[0], (int32_t)word[1]);
    }
    part[0] = count << 2 | LEAF;
    part[1] = 0;
    for (uint32_t i = 0; i < rest.count; i++) {
        uint32_t *constant = part + leaf_words(part);
        constant[0] = rest.layers[i];
        constant[1] = (uint32_t)rest.sum[i];
        part[1] += rest.sum[i] != 0;
    }
}

/* Writes the nodes for a leaf's cell in at most `quota` words. The stack is free from `top` on. */
static void split_leaf(splitter *work, const uint32_t *leaf, sc_box cell, size_t quota,
                       uint32_t *top, uint32_t depth) {
    const sc_box near = sc_box_overlap(cell, work->box);
    const uint32_t axis = near.high_y - near.low_y > near.high_x - near.low_x ? ALONG_Y : ALONG_X;
    const float low = axis == ALONG_X ? near.low_x : near.low_y;
    const float high = axis == ALONG_X ? near.high_x : near.high_y;
    const float split = low + (high - low) * 0.49F; /* not on the lines of a grid of tiles */
    const size_t count = leaf[0] >> 2;
    uint32_t *node = work->nodes + work->used;
    if (count > LEAF_EDGES && depth < MOST_DEPTH && low < split && split < high &&
        (size_t)(work->stack_end - top) >= 2 * count + SPARE_WORDS) {
        sc_box before = cell, after = cell;
        *(axis == ALONG_X ? &before.high_x : &before.high_y) = split;
        *(axis == ALONG_X ? &after.low_x : &after.low_y) = split;
        narrow_leaf(work, leaf, cell.high_x, after, top);
        uint32_t *first = top + leaf_words(top);
        narrow_leaf(work, leaf, cell.high_x, before, first);
        const size_t first_words = leaf_words(first), words = first_words + leaf_words(top);
        if (HEAD + words <= quota) {
            const size_t end = work->used + quota;
            work->used += HEAD;
            split_leaf(work, first, before,
                       (size_t)((uint64_t)(quota - HEAD) * first_words / words),
                       first + first_words, depth + 1);
            node[0] = (uint32_t)work->used << 2 | axis;
            node[1] = sc_float_bits(split);
            split_leaf(work, top, after, end - work->used, first, depth + 1);
            return;
        }
    }
    memcpy(node, leaf, leaf_words(leaf) * sizeof *leaf);
    work->used += leaf_words(leaf);
}

/* ---- Building -------------------------------------------------------------------------------- */

enum { LEAST_GRID_EDGES = 256 };

/* About a cell for each edge. */
static void plan_grid(sc_winding_tree *tree, sc_box box) {
    const float width = box.high_x - box.low_x, height = box.high_y - box.low_y;
    if (tree->edge_count >= LEAST_GRID_EDGES && sc_minf(width, height) > 0x1p-100F) {
        tree->side = (uint32_t)sqrt(tree->edge_count);
        tree->low[ALONG_X] = box.low_x;
        tree->low[ALONG_Y] = box.low_y;
        tree->scale[ALONG_X] = (float)tree->side / width;
        tree->scale[ALONG_Y] = (float)tree->side / height;
    }
}

/* Enters a node in the cells from `low` up to `end`, and its children in those that are all theirs.
 */
static void fill_grid(const sc_winding_tree *tree, uint32_t at, float right, const uint32_t low[2],
                      const uint32_t end[2]) {
    if (low[0] >= end[0] || low[1] >= end[1]) {
        return;
    }
    const uint32_t *node = tree->nodes + at;
    uint32_t from[2] = {low[0], low[1]}, until[2] = {end[0], end[1]};
    if ((node[0] & KIND) != LEAF) {
        const uint32_t axis = node[0] & 1;
        const float split = sc_bits_float(node[1]);
        const uint32_t cell = cell_of(tree, axis, split);
        until[axis] = cell < end[axis] ? cell : end[axis];
        from[axis] = cell < low[axis] ? low[axis] : cell + 1;
        fill_grid(tree, at + HEAD, axis == ALONG_X ? split : right, low, until);
        fill_grid(tree, node[0] >> 2, right, from, end);
        from[axis] = cell;
        until[axis] = cell >= low[axis] && cell < end[axis] ? cell + 1 : cell;
    }
    for (size_t row = from[1]; row < until[1]; row++) {
        for (size_t column = from[0]; column < until[0]; column++) {
            uint32_t *entry = tree->entries + 2 * (row * tree->side + column);
            entry[0] = at;
            entry[1] = sc_float_bits(right);
        }
    }
}

static void place_tree(sc_winding_tree *tree, sc_layout *layout, size_t words) {
    tree->edges =
        sc_place(layout, (uint64_t)tree->edge_count + tree->end_count, sizeof *tree->edges);
    tree->nodes = sc_place(layout, words, sizeof *tree->nodes);
    tree->entries = sc_place(layout, 2 * (uint64_t)tree->side * tree->side, sizeof *tree->entries);
}

bool sc_winding_build(sc_winding_tree *tree, const sc_winding_edge *edges, uint32_t count,
                      sc_box box, sc_memory *memory) {
    const uint32_t most_ends = count / 4, most = count + most_ends;
    const size_t quota = sc_minz((size_t)most * WORDS_PER_EDGE + SPARE_WORDS, MOST_WORDS);
    const size_t stack_words = quota + SPARE_WORDS;
    sc_winding_tree draft = {.edge_count = count, .end_count = most_ends};
    sc_layout layout = {0};
    place_tree(&draft, &layout, quota + stack_words);
    layout = (sc_layout){.base = sc_allocate(memory, layout.size)};
    if (!layout.base) {
        return false;
    }
    place_tree(&draft, &layout, quota + stack_words);
    uint32_t *stack = draft.nodes + quota;
    memcpy(draft.edges, edges, count * sizeof *edges);

    const vertex_table table = {edges, draft.nodes, stack, (size_t)3 * count};
    list_ends(&table, count);
    const uint64_t end_count = close_ends(&table, NULL);
    splitter work = {draft.edges, box, draft.nodes, 0, stack + stack_words};
    if (end_count <= most_ends) {
        draft.end_count = end_count > 0 ? (uint32_t)close_ends(&table, draft.edges + count) : 0;
        stack[0] = (count + draft.end_count) << 2 | LEAF;
        stack[1] = 0;
        for (uint32_t i = 0; i < count + draft.end_count; i++) {
            stack[HEAD + i] = i;
        }
        split_leaf(&work, stack, (sc_box){-FAR_OFF, -FAR_OFF, FAR_OFF, FAR_OFF}, quota,
                   stack + leaf_words(stack), 0);
    }

    *tree = work.used > 0 ? draft : (sc_winding_tree){0};
    plan_grid(tree, box);
    layout = (sc_layout){0};
    place_tree(tree, &layout, work.used);
    layout = (sc_layout){.base = work.used > 0 ? sc_allocate(memory, layout.size) : NULL};
    place_tree(tree, &layout, work.used);
    if (layout.base) {
        memcpy(tree->edges, draft.edges, ((size_t)count + draft.end_count) * sizeof *edges);
        memcpy(tree->nodes, draft.nodes, work.used * sizeof *tree->nodes);
        fill_grid(tree, 0, FAR_OFF, (uint32_t[]){0, 0}, (uint32_t[]){tree->side, tree->side});
    }
    sc_release(memory, draft.edges);
    return layout.base || work.used == 0;
}
