#include "index/builder.h"

enum {
    MAX_COVER = 24, /* cells that a segment may cover on average */
    CROWDED = 16,   /* short segments in one cell that make a crowd */
    JAMMED = 200,   /* so many in one cell are always worth a grid of their own */
    MIN_CROWD = 96  /* fewer crowded segments than this are not worth a second walk */
};

void sc_group_measure(const sc_builder *builder, sc_group *group) {
    const sc_set *set = builder->set;
    sc_box box = sc_empty_box();
    double length = 0, area = 0;
    float max_radius = 0;
    for (size_t i = 0; i < group->count; i++) {
        sc_box own = sc_line_box(set->lines[group->members[i]]);
        float radius = sc_set_radius(set, group->members[i]);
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
}

typedef struct census {
    const sc_set *set;
    sc_frame frame;
    uint32_t width;
    uint8_t *crowding;
} census;

/* The counter of a segment's cell; NULL if it is too large to gain from smaller cells. */
static inline uint8_t *counter_of(const census *cells, uint32_t member) {
    sc_line line = sc_frame_line(&cells->frame, cells->set->lines[member]);
    float size = sc_maxf(fabsf(line.bx - line.ax), fabsf(line.by - line.ay)) +
                 2 * sc_set_radius(cells->set, member) * cells->frame.scale;
    size_t cell = (size_t)(int32_t)line.ay * cells->width + (size_t)(int32_t)line.ax;
    return size < 1 ? &cells->crowding[cell] : NULL;
}

/* Counts the short segments in each cell. Returns how many are in crowded cells, or 0 if parting
 * them from the rest would not repay the second walk that it costs most rays. */
static size_t count_crowded(const census *cells, const sc_group *group) {
    memset(cells->crowding, 0, (size_t)cells->width * sc_frame_side(cells->frame.high_y));
    size_t crowded = 0;
    bool jammed = false;
    for (size_t i = 0; i < group->count; i++) {
        uint8_t *counter = counter_of(cells, group->members[i]);
        if (counter && ++*counter >= CROWDED) {
            crowded += *counter == CROWDED ? CROWDED : 1;
            jammed |= *counter == JAMMED;
            *counter = (uint8_t)sc_minz(*counter, JAMMED);
        }
    }
    return jammed || crowded >= sc_maxz(group->count / 2, MIN_CROWD) ? crowded : 0;
}

static bool is_crowded(const census *cells, uint32_t member) {
    const uint8_t *counter = counter_of(cells, member);
    return counter && *counter >= CROWDED;
}

static bool is_in_low_half(const census *cells, uint32_t member) {
    const sc_frame *frame = &cells->frame;
    sc_line line = sc_frame_line(frame, cells->set->lines[member]);
    const float off_centre = SC_BORDER;
    return frame->high_x > frame->high_y ? line.ax + line.bx < frame->high_x + off_centre
                                         : line.ay + line.by < frame->high_y + off_centre;
}

static size_t move_to_front(const census *cells, const sc_group *group,
                            bool (*chosen)(const census *, uint32_t)) {
    size_t front = 0;
    for (size_t i = 0; i < group->count; i++) {
        uint32_t member = group->members[i];
        if (chosen(cells, member)) {
            group->members[i] = group->members[front];
            group->members[front++] = member;
        }
    }
    return front < group->count ? front : 0;
}

/* If all are crowded there must be several crowds, which halving parts sooner or later. */
size_t sc_group_part(const sc_builder *builder, const sc_group *group) {
    if (group->count < MIN_CROWD) {
        return 0;
    }
    census cells = {builder->set, sc_frame_make(group->box, group->cell), 0, builder->crowding};
    cells.width = sc_frame_side(cells.frame.high_x);
    size_t crowded = count_crowded(&cells, group);
    if (crowded == 0) {
        return 0;
    }
    return move_to_front(&cells, group, crowded < group->count ? is_crowded : is_in_low_half);
}
