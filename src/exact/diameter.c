#include "exact/diameter.h"

/* A slope m is off by less than 2^-42 (1 + |m|)^2. */
static double blur(double slope) {
    const double size = 1 + fabs(slope);
    return size * sc_mind(size * 0x1p-40, 0x1p-20);
}

static sc_interval widened(sc_interval slopes, double blurs) {
    const double low = sc_mind(sc_maxd(slopes.low, -SC_STEEP), SC_STEEP),
                 high = sc_mind(sc_maxd(slopes.high, -SC_STEEP), SC_STEEP);
    return (sc_interval){low - blurs * blur(low), high + blurs * blur(high)};
}

static void remove_slopes(sc_diameter *diameter, sc_interval dark) {
    sc_interval *gap = diameter->gap;
    size_t first = 0, count = diameter->count;
    while (first < count && gap[first].high <= dark.low) {
        first++;
    }
    size_t end = first;
    while (end < count && gap[end].low < dark.high) {
        end++;
    }
    if (first == end || dark.low >= dark.high) {
        return;
    }
    const sc_interval below = {gap[first].low, dark.low}, above = {dark.high, gap[end - 1].high};
    const bool has_below = below.low < below.high;
    bool has_above = above.low < above.high;
    if (has_below && has_above && end - first == 1 && count == diameter->capacity) {
        has_above = end < count;
        diameter->rest = has_above ? gap[--count].low : above.low;
    }
    const size_t next = first + has_below + has_above;
    if (end < count) {
        memmove(gap + next, gap + end, (count - end) * sizeof *gap);
    }
    if (has_below) {
        gap[first] = below;
    }
    if (has_above) {
        gap[next - 1] = above;
    }
    diameter->count = next + (count - end);
}

void sc_diameter_shade(sc_diameter *diameter, sc_interval shadow) {
    if (shadow.low <= shadow.high) {
        remove_slopes(diameter, widened(shadow, 1));
    }
}

sc_interval sc_slopes_toward(sc_frame_point normal) {
    if (normal.y == 0) {
        return (sc_interval){normal.x > 0 ? -SC_STEEP : SC_STEEP,
                             normal.x > 0 ? SC_STEEP : -SC_STEEP};
    }
    const double bound = -normal.x / normal.y;
    return normal.y > 0 ? (sc_interval){bound, SC_STEEP} : (sc_interval){-SC_STEEP, bound};
}

/* The cone's edges belong to it, so what it leaves out is narrowed: by less than a shadow grows. */
static void remove_blind(sc_diameter *diameter, sc_interval blind) {
    remove_slopes(diameter, widened(blind, -0.25));
}

/* Whether a half plane misses all the slopes from -end to end, as most do. */
static bool is_behind(sc_frame_point normal, double end) {
    return normal.x + fabs(normal.y) * end < 0;
}

static void clip_to_cone(sc_diameter *diameter, const sc_observer *observer, double end) {
    const sc_frame_point ahead = sc_frame_vector(diameter, observer->facing_x, observer->facing_y);
    const double sine = observer->sine, cosine = observer->cosine;
    /* The outward normals of its edges, and of the half plane that holds it if it is narrow. */
    const sc_frame_point outward[3] = {
        {ahead.y * cosine - ahead.x * sine, -ahead.x * cosine - ahead.y * sine},
        {-ahead.x * sine - ahead.y * cosine, ahead.x * cosine - ahead.y * sine},
        {-ahead.x, -ahead.y}};
    if (cosine < 0) {
        remove_blind(diameter, sc_interval_overlap(sc_slopes_toward(outward[0]),
                                                   sc_slopes_toward(outward[1])));
        return;
    }
    for (size_t i = 0; i < 3; i++) {
        if (!is_behind(outward[i], end)) {
            remove_blind(diameter, sc_slopes_toward(outward[i]));
        }
    }
}

/* The ends reach a hair further than any shadow grows, so that one which is only grazed is seen. */
void sc_diameter_start(sc_diameter *diameter, const sc_observer *observer, sc_target target,
                       double from, sc_interval *room, size_t capacity) {
    const double dx = (double)target.x - observer->x, dy = (double)target.y - observer->y;
    const double inverse = 1 / (dx * dx + dy * dy), scale = sqrt(inverse),
                 half = target.radius * scale;
    const double end = half + sc_mind(4 * blur(half), half * 0x1p-24);
    *diameter = (sc_diameter){.path = {observer->x, observer->y, target.x, target.y},
                              .dx = dx * inverse,
                              .dy = dy * inverse,
                              .scale = scale,
                              .half = half,
                              .gap = room,
                              .count = 1,
                              .capacity = capacity,
                              .rest = INFINITY};
    room[0] = (sc_interval){sc_maxd(-end, from), end};
    if (observer->has_cone) {
        clip_to_cone(diameter, observer, end);
    }
}

double sc_diameter_share(const sc_diameter *diameter, sc_interval gap) {
    gap = sc_interval_overlap(gap, (sc_interval){-diameter->half, diameter->half});
    return sc_maxd(gap.high - gap.low, 0) / (2 * diameter->half);
}

bool sc_target_in_view(const sc_observer *observer, sc_target target) {
    if (!sc_in_range(observer, target)) {
        return false;
    }
    if (sc_in_cone(observer, target.x, target.y)) {
        return true;
    }
    if (target.radius == 0) {
        return false;
    }
    sc_diameter diameter;
    sc_interval gaps[2];
    sc_diameter_start(&diameter, observer, target, -SC_STEEP, gaps, 2);
    return diameter.count > 0;
}
