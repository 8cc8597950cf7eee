#include "index/builder.h"

enum {
    MAX_COVER = 24, /* cells that a segment may cover on average */
    CROWDED = 12,   /* short segments in one cell that make a crowd */
    OVERFULL = 200, /* so many in one cell are always worth a grid of their own */
    PRESSURE = 4,   /* so is a mean of so many short segments before each in its cell */
    MIN_GROUP = 128 /* fewer segments are never partitioned */
};

void sc_group_measure(const sc_builder *builder, sc_group *group) {
    const sc_set *set = builder->set;
    sc_box box = sc_empty_box();
    double length = 0, area = 0;
    float max_radius = 0;
    for (size_t i = 0; i < group->count; i++) {
        sc_capsule bound = sc_set_bound(set, group->members[i]);
        sc_box own = sc_line_box(bound.line);
        float radius = bound.radius;
        double span = (double)(own.high_x - own.low_x) + (own.high_y - own.low_y) + 2 * radius;
        box = sc_box_union(box, own);
        length += span;
        area += span * 2 * radius;
        max_radius = sc_maxf(max_radius, radius);
    }
    box = sc_box_around(box, max_radius);
    double width = (double)box.high_x - box.low_x, height = (double)box.high_y - box.low_y;
    double cells = (double)builder->density * (double)group->count;
    double cell = sqrt(width * height / cells);
    cell = sc_maxd(cell, sc_maxd(width, height) / sc_mind(cells / 2, SC_MAX_SIDE - 2));
    cell = sc_maxd(cell, (double)max_radius / SC_MAX_REACH);
    /* The segments cover about length / cell + area / cell^2 cells. */
    double cover = (double)MAX_COVER * (double)group->count;
    group->cell = sc_maxd(cell, (length + sqrt(length * length + 4 * area * cover)) / (2 * cover));
    group->box = box;
    group->max_radius = max_radius;
}

typedef struct histogram {
    const sc_set *set;
    sc_frame frame;
    sc_box crowd; /* round the crowded cells, in cells */
} histogram;

/* Finds a segment's place in cells. Returns whether it is short enough to gain from smaller ones.
 */
static inline bool locate(const histogram *cells, uint32_t member, sc_box *place) {
    sc_capsule bound = sc_set_bound(cells->set, member);
    sc_line line = sc_frame_line(&cells->frame, bound.line);
    float size = sc_maxf(fabsf(line.bx - line.ax), fabsf(line.by - line.ay)) +
                 2 * bound.radius * cells->frame.scale;
    *place = (sc_box){line.ax, line.ay, line.ax, line.ay};
    return size < 1;
}

/* Counts the short segments in each cell. Returns whether separating the crowded ones from the rest
 * would repay the second walk that it costs most rays. */
static bool find_crowd(histogram *cells, const sc_group *group, uint8_t *restrict counters) {
    size_t width = sc_frame_side(cells->frame.high_x);
    memset(counters, 0, width * sc_frame_side(cells->frame.high_y));
    uint64_t pressure = 0;
    bool overfull = false;
    for (size_t i = 0; i < group->count; i++) {
        sc_box place;
        if (locate(cells, group->members[i], &place)) {
            uint8_t *counter =
                &counters[(size_t)(int32_t)place.low_y * width + (size_t)(int32_t)place.low_x];
            pressure += *counter;
            overfull |= *counter == OVERFULL;
            *counter = (uint8_t)sc_minz(*counter + 1U, OVERFULL);
            if (*counter == CROWDED) {
                cells->crowd = sc_box_union(cells->crowd, place);
            }
        }
    }
    return overfull ||
           (pressure >= (uint64_t)PRESSURE * group->count && cells->crowd.low_x < INFINITY);
}

/* Moves to the front the segments that start in a box: all, or only the short. Returns how many. */
static size_t move_to_front(const histogram *cells, const sc_group *group, sc_box box,
                            bool only_short) {
    size_t front = 0;
    for (size_t i = 0; i < group->count; i++) {
        uint32_t member = group->members[i];
        sc_box place;
        if ((locate(cells, member, &place) || !only_short) && sc_boxes_meet(place, box)) {
            group->members[i] = group->members[front];
            group->members[front++] = member;
        }
    }
    return front < group->count ? front : 0;
}

/* A compact crowd is taken out with its fringe. Scattered crowds are halved until they are compact.
 */
size_t sc_group_partition(const sc_builder *builder, const sc_group *group) {
    histogram cells = {builder->set, sc_frame_make(group->box, group->cell), sc_empty_box()};
    if (group->count < MIN_GROUP || !find_crowd(&cells, group, builder->crowding)) {
        return 0;
    }
    sc_box crowd = cells.crowd, half = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    float width = crowd.high_x - crowd.low_x, height = crowd.high_y - crowd.low_y;
    if (4 * width * height < cells.frame.high_x * cells.frame.high_y) {
        size_t taken = move_to_front(&cells, group, sc_box_grown(crowd, 2), true);
        if (taken > 0) {
            return taken;
        }
    }
    if (width > height) {
        half.high_x = crowd.low_x + width / 2;
    } else {
        half.high_y = crowd.low_y + height / 2;
    }
    return move_to_front(&cells, group, half, false);
}
