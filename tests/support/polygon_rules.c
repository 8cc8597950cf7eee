#include "support/polygon_rules.h"

#include "exact/expansion.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 96, MOST_FOR_PAIRS = 64 };

typedef struct spot {
    double x, y;
} spot;

polygon polygon_at(const segcast_polygons *polygons, size_t observer) {
    const size_t first = polygons->offsets[observer];
    return (polygon){polygons->offsets[observer + 1] - first, polygons->x + first,
                     polygons->y + first, polygons->segment + first};
}

bool same_polygon(polygon first, polygon second) {
    const size_t bytes = first.count * 4;
    return first.count == second.count && memcmp(first.x, second.x, bytes) == 0 &&
           memcmp(first.y, second.y, bytes) == 0 &&
           memcmp(first.segment, second.segment, bytes) == 0;
}

static spot vertex(polygon shape, size_t i) {
    const size_t wrapped = shape.count > 0 ? i % shape.count : 0;
    return (spot){shape.x[wrapped], shape.y[wrapped]};
}

static spot less(spot a, spot b) {
    return (spot){a.x - b.x, a.y - b.y};
}

static double length(spot a) {
    return sqrt(a.x * a.x + a.y * a.y);
}

double polygon_area(polygon shape) {
    double twice = 0;
    for (size_t i = 0; i < shape.count; i++) {
        spot a = less(vertex(shape, i), vertex(shape, 0));
        spot b = less(vertex(shape, i + 1), vertex(shape, 0));
        twice += a.x * b.y - a.y * b.x;
    }
    return twice / 2;
}

/* 1 if c is to the left of a to b, exactly. Vertices can lie beyond the range of coordinates, where
 * segcast_side refuses them. */
static int turn(spot a, spot b, spot c) {
    return -sc_side((sc_line){(float)a.x, (float)a.y, (float)b.x, (float)b.y}, (float)c.x,
                    (float)c.y);
}

static bool same(spot a, spot b) {
    return a.x == b.x && a.y == b.y;
}

/* Measured from the nearer end, so that a long edge costs no precision there. */
static double distance_to(spot point, spot a, spot b) {
    if (length(less(point, b)) < length(less(point, a))) {
        return distance_to(point, b, a);
    }
    const spot along = less(b, a), offset = less(point, a);
    const double ahead = offset.x * along.x + offset.y * along.y;
    return ahead <= 0 || ahead >= length(along) * length(along)
               ? length(offset)
               : fabs(offset.x * along.y - offset.y * along.x) / length(along);
}

static spot eye_of(const viewing *how, size_t observer) {
    return (spot){how->observers->x[observer], how->observers->y[observer]};
}

static spot end_of(const viewing *how, size_t number, bool last) {
    const segcast_segments *walls = how->walls;
    return last ? (spot){walls->bx[number], walls->by[number]}
                : (spot){walls->ax[number], walls->ay[number]};
}

static double radius_of(const viewing *how, size_t number) {
    return how->walls->radius ? how->walls->radius[number] : 0;
}

static double depth_in(const viewing *how, size_t number, spot point) {
    return radius_of(how, number) -
           distance_to(point, end_of(how, number, false), end_of(how, number, true));
}

static double tolerance_of(const viewing *how) {
    return how->asked->tolerance > 0 ? fmax(how->asked->tolerance, 1e-5) : 0.01;
}

/* Some floats' worth at a point. Outputs that would be subnormal are zero. */
static double rounding_at(spot eye, spot point) {
    return (length(eye) + length(point)) * 0x1p-20 + 0x1p-120;
}

/* A chord's ends are rounded as seen from the eye. */
static double rounding_of(const viewing *how, size_t number, spot eye, spot point) {
    const double size = length(less(end_of(how, number, false), eye)) +
                        length(less(end_of(how, number, true), eye)) + radius_of(how, number);
    return rounding_at(eye, point) + size * (radius_of(how, number) > 0 ? 0x1p-21 : 0x1p-48);
}

static bool is_upper(spot eye, spot point) {
    return point.y > eye.y || (point.y == eye.y && point.x > eye.x);
}

static size_t count_turns(spot eye, polygon shape) {
    size_t turns = 0;
    spot last = eye;
    for (size_t i = 0; i < 2 * shape.count; i++) {
        const spot next = vertex(shape, i);
        if (!same(next, eye)) {
            bool falls = is_upper(eye, last) == is_upper(eye, next) ? turn(eye, last, next) < 0
                                                                    : is_upper(eye, next);
            turns += i >= shape.count && falls;
            last = next;
        }
    }
    return turns;
}

static bool has_crossing(polygon shape) {
    for (size_t i = 0; shape.count <= MOST_FOR_PAIRS && i < shape.count; i++) {
        const spot a = vertex(shape, i), b = vertex(shape, i + 1);
        for (size_t j = 0; j < i; j++) {
            const spot c = vertex(shape, j), d = vertex(shape, j + 1);
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) {
                return true;
            }
        }
    }
    return false;
}

static bool lies_on(const viewing *how, uint32_t number, spot eye, spot point) {
    const double depth = depth_in(how, number, point), error = rounding_of(how, number, eye, point);
    return depth >= -error && depth <= radius_of(how, number) * tolerance_of(how) + error;
}

const char *polygon_fault(const viewing *how, size_t observer, polygon shape) {
    const spot eye = eye_of(how, observer);
    if (shape.count == 1 || shape.count == 2) {
        return "too few vertices";
    }
    for (size_t i = 0; i < shape.count; i++) {
        const spot a = vertex(shape, i), b = vertex(shape, i + 1), c = vertex(shape, i + 2);
        const uint32_t number = shape.segment[i];
        if (!isfinite(a.x + a.y)) {
            return "a vertex is not finite";
        }
        if (turn(eye, a, b) < 0) {
            return "a triangle turns backward";
        }
        const bool goes_on = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0;
        if (turn(a, b, c) == 0 && (!goes_on || number == shape.segment[(i + 1) % shape.count])) {
            return "a vertex adds nothing";
        }
        const spot middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
        if (number != SEGCAST_NONE &&
            (number >= how->walls->count || !lies_on(how, number, eye, a) ||
             !lies_on(how, number, eye, b) ||
             depth_in(how, number, middle) > radius_of(how, number) * tolerance_of(how) +
                                                 rounding_of(how, number, eye, a) +
                                                 rounding_of(how, number, eye, b))) {
            return "an edge is not on its segment";
        }
    }
    if (count_turns(eye, shape) > 1) {
        return "it goes round more than once";
    }
    return has_crossing(shape) ? "two edges cross" : NULL;
}

static bool holds(polygon shape, spot point) {
    bool inside = false;
    for (size_t i = 0; i < shape.count; i++) {
        const spot a = vertex(shape, i), b = vertex(shape, i + 1);
        if ((a.y > point.y) != (b.y > point.y)) {
            inside ^= turn(a, b, point) == (b.y > a.y ? 1 : -1);
        }
    }
    return inside;
}

/* Whether the ray to a point passes a tip or a tangent within rounding, or ends between a chord and
 * its arc. A gap or a shadow that is narrower than the floats cannot be drawn. */
static bool grazes(const viewing *how, size_t number, spot eye, spot point) {
    const double radius = radius_of(how, number), error = rounding_of(how, number, eye, point);
    const double depth = depth_in(how, number, point);
    const double gap = -depth_in(how, number, eye);
    bool near = (depth >= -error && depth <= radius * tolerance_of(how) + error) ||
                (radius > 0 && gap > 0 && gap < 0x1p-120);
    for (int last = 0; last < 2; last++) {
        const spot end = end_of(how, number, last);
        near |= !same(end, eye) && fabs(distance_to(end, eye, point) - radius) <= error;
    }
    return near;
}

static bool grazes_cone(const segcast_agents *agents, size_t observer, spot way, double error) {
    if (!agents->fov) {
        return false;
    }
    const double x = agents->facing_x ? agents->facing_x[observer] : 0;
    const double y = agents->facing_y ? agents->facing_y[observer] : 0;
    const double angle = atan2(fabs(x * way.y - y * way.x), x * way.x + y * way.y);
    return agents->fov[observer] < 360 &&
           fabs(angle - agents->fov[observer] * (acos(-1) / 360)) * length(way) <= error;
}

static bool is_clear_of_outline(const viewing *how, size_t observer, polygon shape, spot point) {
    const spot eye = eye_of(how, observer);
    const double error = rounding_at(eye, point), away = length(less(point, eye));
    const double range = how->observers->range ? how->observers->range[observer] : INFINITY;
    if (away <= 2 * error || grazes_cone(how->observers, observer, less(point, eye), error) ||
        (away >= range * (1 - tolerance_of(how)) - error && away <= range + error)) {
        return false;
    }
    for (size_t i = 0; i < shape.count; i++) {
        const spot a = vertex(shape, i), b = vertex(shape, i + 1);
        const double nearer = fmin(length(a), length(b)) * 0x1p-20;
        if (distance_to(point, a, b) <= error + nearer) {
            return false;
        }
    }
    for (size_t number = 0; number < how->walls->count; number++) {
        if (grazes(how, number, eye, point)) {
            return false;
        }
    }
    return true;
}

/* Whether the box surely holds a point. The default one is round the eye and all the walls. */
static bool is_in_box(const viewing *how, size_t observer, spot point) {
    const segcast_polygons *asked = how->asked;
    const spot eye = eye_of(how, observer);
    if (how->observers->range && how->observers->range[observer] < 0x1p42F) {
        return true;
    }
    spot low = {asked->box.low_x, asked->box.low_y}, high = {asked->box.high_x, asked->box.high_y};
    if (same(low, (spot){0, 0}) && same(high, low)) {
        low = high = eye;
        for (size_t i = 0; i < 2 * how->walls->count; i++) {
            const spot end = end_of(how, i / 2, i % 2);
            const int solid = how->walls->solid ? how->walls->solid[i / 2] : 0;
            if ((!how->walls->layers || how->walls->layers[i / 2] != 0) && solid * solid <= 1) {
                low = (spot){fmin(low.x, end.x), fmin(low.y, end.y)};
                high = (spot){fmax(high.x, end.x), fmax(high.y, end.y)};
            }
        }
    }
    return point.x > fmin(low.x, eye.x) && point.x < fmax(high.x, eye.x) &&
           point.y > fmin(low.y, eye.y) && point.y < fmax(high.y, eye.y);
}

static double next_share(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 8) * 0x1p-24;
}

/* A point near an edge or a wall's end, at any scale, or anywhere on the way there and beyond. */
static spot sample(const viewing *how, spot eye, polygon shape, uint32_t *state) {
    spot a = {eye.x + 1, eye.y}, b = {eye.x, eye.y + 1};
    const double choice = next_share(state);
    if (shape.count > 0 && next_share(state) < 0.6) {
        a = vertex(shape, (size_t)(choice * (double)shape.count));
        b = vertex(shape, (size_t)(choice * (double)shape.count) + 1);
    } else if (how->walls->count > 0) {
        a = b = end_of(how, (size_t)(choice * (double)how->walls->count), next_share(state) < 0.5);
    }
    const double share = next_share(state);
    const spot aim = {a.x + share * (b.x - a.x) - eye.x, a.y + share * (b.y - a.y) - eye.y};
    const double scale = ldexp(1, -(int)(12 * next_share(state)));
    const double aside = scale * (2 * next_share(state) - 1);
    const double ahead = 1 + (next_share(state) < 0.5 ? scale : 1) * (2 * next_share(state) - 1);
    const double most = SEGCAST_MAX_COORDINATE;
    return (spot){(float)fmax(-most, fmin(eye.x + ahead * aim.x - aside * aim.y, most)),
                  (float)fmax(-most, fmin(eye.y + ahead * aim.y + aside * aim.x, most))};
}

const char *sight_fault(const viewing *how, size_t observer, polygon shape, sight_tally *tally) {
    float x[SAMPLES], y[SAMPLES];
    uint32_t from[SAMPLES], to[SAMPLES], state = (uint32_t)(observer + shape.count);
    uint8_t seen[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const spot point = sample(how, eye_of(how, observer), shape, &state);
        x[i] = (float)point.x;
        y[i] = (float)point.y;
        from[i] = (uint32_t)observer;
        to[i] = i;
    }
    const segcast_agents targets = {.count = SAMPLES,
                                    .x = x,
                                    .y = y,
                                    .z = how->observers->z ? how->observers->z + observer : NULL,
                                    .stride.z = SEGCAST_CONSTANT};
    const segcast_pairs pairs = {.count = SAMPLES, .observer = from, .target = to};
    if (segcast_sight_pairs(how->scene, how->observers, &targets, &pairs, seen, how->options) < 0) {
        return "sight refuses the query";
    }
    for (size_t i = 0; i < SAMPLES; i++) {
        const spot point = {x[i], y[i]};
        const bool inside = holds(shape, point);
        if ((inside || is_in_box(how, observer, point)) &&
            is_clear_of_outline(how, observer, shape, point)) {
            if (inside != seen[i]) {
                return inside ? "it leaks" : "it leaves out a visible point";
            }
            tally->inside += inside;
            tally->outside += !inside;
        }
    }
    return NULL;
}
