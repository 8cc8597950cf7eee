/* A flood fill over segments that touch, which counts how often the way to each has wound round
 * the point. They enclose it if one is reached with two different winding numbers. */
#include "query/fly/enclosure.h"

#include "engine/gather.h"
#include "exact/contact.h"
#include "exact/motion.h"

enum { MOST_PIECES = 256 };

typedef struct place {
    double x, y;
} place;

typedef struct flood {
    const sc_ray *leg;
    place centre;
    sc_segment current;
    int winding; /* at the start of `current` */
    bool is_closed;
    size_t count;
    uint32_t numbers[MOST_PIECES];
    int windings[MOST_PIECES];
} flood;

/* What a step adds to the winding number. */
static int winding_step(place centre, place from, place to) {
    const int upward = (to.y > centre.y) - (from.y > centre.y);
    const double turn =
        (from.x - centre.x) * (to.y - centre.y) - (from.y - centre.y) * (to.x - centre.x);
    return upward * turn > 0 ? upward : 0;
}

static bool find_joint(const sc_segment *one, const sc_segment *other, place *joint) {
    const sc_line p = one->line, q = other->line;
    const sc_line ends[] = {p, sc_reversed(p), q, sc_reversed(q)};
    for (size_t i = 0; i < 4; i++) {
        if (sc_round_touches(i < 2 ? q : p, (double)one->radius + other->radius, ends[i].ax,
                             ends[i].ay)) {
            *joint = (place){ends[i].ax, ends[i].ay};
            return true;
        }
    }
    if (!sc_thin_meet(p, q)) {
        return false;
    }
    sc_ratio ratio;
    sc_thin_ratio(p, q, &ratio);
    const double t = sc_exact_estimate(&ratio.over) / sc_exact_estimate(&ratio.under);
    *joint = (place){p.ax + t * ((double)p.bx - p.ax), p.ay + t * ((double)p.by - p.ay)};
    return true;
}

static bool spread(void *user, const sc_segment *next) {
    flood *fill = user;
    const sc_ray *leg = fill->leg;
    const sc_segment *current = &fill->current;
    place joint;
    if (next->number == current->number || !sc_move_together(next, current) ||
        !sc_counts(leg->mask, leg->ignore, leg->ignore2, next->layers, next->id, next->flags) ||
        (leg->has_z && sc_level(next->prism, leg->rise.az) != SC_WITHIN) ||
        !find_joint(current, next, &joint)) {
        return true;
    }
    const int winding =
        fill->winding +
        winding_step(fill->centre, (place){current->line.ax, current->line.ay}, joint) +
        winding_step(fill->centre, joint, (place){next->line.ax, next->line.ay});
    for (size_t i = 0; i < fill->count; i++) {
        if (fill->numbers[i] == next->number) {
            fill->is_closed |= fill->windings[i] != winding;
            return true;
        }
    }
    fill->numbers[fill->count] = next->number;
    fill->windings[fill->count++] = winding;
    return fill->count < MOST_PIECES;
}

double sc_enclosure_size(const sc_world *world, const sc_ray *leg, const sc_segment *wall) {
    const sc_wide_line path = sc_relative_path(leg, wall);
    flood fill = {.leg = leg, .centre = {path.ax, path.ay}, .count = 1, .numbers = {wall->number}};
    sc_box all = sc_empty_box();
    for (size_t i = 0; i < fill.count; i++) {
        fill.current = sc_world_segment(world, fill.numbers[i]);
        fill.winding = fill.windings[i];
        const sc_region around = {
            sc_box_around(sc_line_box(fill.current.line), fill.current.radius), SC_IN_ALL,
            leg->mask};
        if (!sc_gather(world, &around, spread, &fill)) {
            return INFINITY;
        }
        all = sc_box_union(all, around.box);
    }
    return fill.is_closed ? ((double)all.high_x - all.low_x) * ((double)all.high_y - all.low_y) : 0;
}
