#include "engine/scenery.h"

enum {
    RECENT = 2048,  /* members remembered, to drop most of those that several leaves hold */
    CURVE_SIDE = 64 /* cells across the curve that orders members */
};

/* The members of one kind from one set. */
typedef struct haul {
    const sc_audience *audience;
    const sc_set *set;
    bool discs, skips;
    bool any_wall; /* among those met, of whichever kind */
    sc_box box;
    size_t count, most;
    uint32_t members[SC_SCENERY_MEMBERS + SC_BLOCK];
} haul;

SC_INLINE sc_box box_of(const sc_set *set, uint32_t index) {
    return sc_box_around(sc_line_box(set->lines[index]), sc_set_radius(set, index));
}

/* The kernels compare a disc's id themselves. A skip option can excuse a round segment even though
 * the ray passes right through it. */
static uint32_t traits_of(const haul *from, const sc_segment *segment) {
    const sc_audience *audience = from->audience;
    bool faced = (segment->flags & SC_ONE_SIDED) != 0, round = segment->radius > 0;
    bool doubtful = (segment->layers & audience->every_mask) == 0 || (round && from->skips);
    if (from->discs) {
        doubtful |= faced || !sc_is_point(segment->line);
    } else {
        doubtful |= segment->id >= audience->low_id && segment->id <= audience->high_id;
    }
    return (doubtful ? SC_DOUBTFUL : 0) | (faced ? SC_FACED : 0);
}

/* A capsule is both: its core can prove a target hidden, and its disc can prove it clear. */
static void keep_relevant(haul *from, size_t first) {
    const uint32_t dropped = UINT32_MAX;
    const sc_set set = *from->set;
    uint32_t *members = from->members;
    bool any_wall = false;
    for (size_t i = first; i < from->count; i++) {
        sc_segment segment = sc_set_segment(&set, members[i]);
        bool is_disc = segment.radius > 0, is_wall = !is_disc || !sc_is_point(segment.line);
        bool counts = !(segment.flags & SC_OFF) && (segment.layers & from->audience->any_mask);
        bool wanted = (from->discs ? is_disc : is_wall) && counts;
        members[i] |= wanted ? traits_of(from, &segment) : dropped;
        any_wall |= is_wall;
    }
    size_t kept = first;
    for (size_t i = first; i < from->count; i++) {
        members[kept] = members[i];
        kept += members[i] != dropped;
    }
    from->count = kept;
    from->any_wall |= any_wall;
}

/* In three loops, so that no load waits behind a store whose address is not yet known. */
SC_INLINE size_t take_fresh(uint32_t *to, const uint32_t *block, uint32_t *recent) {
    uint32_t indices[SC_BLOCK];
    size_t fresh[SC_BLOCK], count = 0;
    SC_UNROLL
    for (size_t lane = 0; lane < SC_BLOCK; lane++) {
        indices[lane] = block[lane];
    }
    SC_UNROLL
    for (size_t lane = 0; lane < SC_BLOCK; lane++) {
        fresh[lane] = recent[indices[lane] % RECENT] != indices[lane];
        recent[indices[lane] % RECENT] = indices[lane];
    }
    SC_UNROLL
    for (size_t lane = 0; lane < SC_BLOCK; lane++) {
        to[count] = indices[lane];
        count += fresh[lane];
    }
    return count;
}

/* These two return whether all fitted. */
static bool haul_grid(haul *to, const sc_grid *grid, uint32_t *recent) {
    const sc_box box = to->box;
    sc_line corners =
        sc_frame_line(&grid->frame, (sc_line){box.low_x, box.low_y, box.high_x, box.high_y});
    sc_leaves leaves = sc_leaves_in(
        sc_box_cells(sc_line_box(corners), (sc_cells){0, 0, grid->width - 1, grid->height - 1}));
    size_t first = to->count, count = first;
    for (uint32_t block; sc_next_leaf(grid, &leaves, &block);) {
        do {
            count +=
                take_fresh(to->members + count, grid->members + (size_t)block * SC_BLOCK, recent);
            if (count > to->most) {
                return false;
            }
        } while (grid->rects[block++].high & SC_CHAINED);
    }
    to->count = count;
    keep_relevant(to, first);
    return true;
}

static bool haul_node(haul *to, const sc_node *nodes, uint32_t node, uint32_t *recent) {
    if (!sc_boxes_meet(nodes[node].grid.frame.box, to->box)) {
        return true;
    }
    if (nodes[node].second == 0) {
        return haul_grid(to, &nodes[node].grid, recent);
    }
    return haul_node(to, nodes, node + 1, recent) &&
           haul_node(to, nodes, nodes[node].second, recent);
}

static SC_NOINLINE bool haul_forest(haul *to, const sc_bvh *forest) {
    uint32_t recent[RECENT];
    memset(recent, 0xFF, sizeof recent);
    return forest->count == 0 || haul_node(to, forest->nodes, 0, recent);
}

/* How far along a Hilbert curve a cell lies. The cell is given as y * CURVE_SIDE + x. */
static uint16_t along_curve(uint16_t cell) {
    uint16_t x = cell % CURVE_SIDE, y = cell / CURVE_SIDE, along = 0;
    SC_UNROLL
    for (uint16_t half = CURVE_SIDE / 2; half > 0; half /= 2) {
        uint16_t right = x & half ? UINT16_MAX : 0, low = y & half ? 0 : UINT16_MAX;
        uint16_t swap = (x ^ y) & low, mirror = right & low;
        along = (uint16_t)(along * 4 + ((right & 3) ^ (~low & 1)));
        x ^= swap ^ mirror;
        y ^= swap ^ mirror;
    }
    return along;
}

/* A counting sort by the segments' middles. Only the speed depends on the order. */
static SC_NOINLINE void sort_haul(const haul *from, uint32_t *sorted) {
    uint16_t keys[SC_SCENERY_MEMBERS], starts[CURVE_SIDE * CURVE_SIDE + 1] = {0};
    const sc_box box = from->box;
    float side = sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y);
    float scale = CURVE_SIDE / sc_maxf(side, (float)SC_MIN_CELL);
    for (size_t i = 0; i < from->count; i++) {
        sc_line line = from->set->lines[from->members[i] & SC_MEMBER_INDEX];
        float x = ((line.ax + line.bx) / 2 - box.low_x) * scale,
              y = ((line.ay + line.by) / 2 - box.low_y) * scale;
        keys[i] = (uint16_t)(sc_clamp_cell(y, 0, CURVE_SIDE - 1) * CURVE_SIDE +
                             sc_clamp_cell(x, 0, CURVE_SIDE - 1));
    }
    for (size_t i = 0; i < from->count; i++) {
        keys[i] = along_curve(keys[i]);
    }
    for (size_t i = 0; i < from->count; i++) {
        starts[keys[i] + 1]++;
    }
    for (size_t key = 0; key < (size_t)CURVE_SIDE * CURVE_SIDE; key++) {
        starts[key + 1] += starts[key];
    }
    for (size_t i = 0; i < from->count; i++) {
        sorted[starts[keys[i]]++] = from->members[i];
    }
}

/* The last bunch is filled up with repeats. */
static void add_bunches(sc_scenery *scenery, const haul *from, bool moving) {
    uint32_t *members = scenery->members + scenery->count * SC_BUNCH;
    sort_haul(from, members);
    for (size_t i = from->count; i % SC_BUNCH != 0; i++) {
        members[i] = members[i - 1];
    }
    for (size_t first = 0; first < from->count; first += SC_BUNCH) {
        sc_box box = sc_empty_box();
        for (size_t i = first; i < first + SC_BUNCH; i++) {
            box = sc_box_union(box, box_of(from->set, members[i] & SC_MEMBER_INDEX));
        }
        sc_circle circle = sc_circle_round(box);
        size_t bunch = scenery->count++;
        scenery->x[bunch] = circle.x, scenery->y[bunch] = circle.y;
        scenery->radius[bunch] = circle.radius;
        scenery->moving[bunch] = moving;
        scenery->discs[bunch] = from->discs;
    }
}

static bool add_kind(sc_scenery *scenery, haul *room, bool moving, bool discs, size_t most) {
    const segcast_scene *scene = scenery->scene;
    room->discs = discs;
    room->count = 0;
    room->most = most - scenery->count * SC_BUNCH;
    if (!haul_forest(room, moving ? &scene->indexes[1].bvh : &scene->indexes[0].bvh)) {
        return false;
    }
    if (room->count > 0) {
        add_bunches(scenery, room, moving);
    }
    return true;
}

static bool add_set(sc_scenery *scenery, haul *room, bool moving, size_t most) {
    room->set = moving ? &scenery->scene->moving : &scenery->scene->still;
    if (room->set->count == 0) {
        return true;
    }
    room->any_wall = !room->set->round;
    return (!room->set->round || add_kind(scenery, room, moving, true, most)) &&
           (!room->any_wall || add_kind(scenery, room, moving, false, most));
}

static bool gather_box(sc_scenery *scenery, haul *room, sc_box box, size_t most) {
    /* A round contact may be found 2^-48 of the path's length outside the box. */
    room->box = sc_box_around(box, sc_box_magnitude(box) * 0x1p-40F);
    scenery->count = 0;
    return add_set(scenery, room, false, most) && add_set(scenery, room, true, most);
}

void sc_gather_scenery(sc_scenery *scenery, const sc_world *world, const sc_audience *audience,
                       size_t most) {
    enum { ATTEMPTS = 4 };
    haul room;
    room.audience = audience;
    room.skips = world->skip_start || world->skip_end;
    most = sc_minz(most, SC_SCENERY_MEMBERS) / SC_BUNCH * SC_BUNCH;
    scenery->scene = world->scene;
    const sc_box paths = audience->paths;
    float side = sc_maxf(paths.high_x - paths.low_x, paths.high_y - paths.low_y);
    const sc_box starts = audience->starts;
    float spread = sc_maxf(starts.high_x - starts.low_x, starts.high_y - starts.low_y);
    float horizon = INFINITY;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        sc_box box = sc_box_overlap(paths, sc_box_around(starts, horizon));
        if (gather_box(scenery, &room, box, most)) {
            scenery->horizon = world->flat_count > 0 ? 0 : horizon;
            for (size_t i = scenery->count; i % SC_BUNCH != 0; i++) { /* Fills the last vector. */
                scenery->x[i] = scenery->y[i] = scenery->radius[i] = NAN;
            }
            return;
        }
        horizon = sc_minf(horizon, side) / 4;
        if (horizon < spread / 2) { /* The box would hardly shrink. */
            break;
        }
    }
    scenery->count = 0;
    scenery->horizon = 0;
}
