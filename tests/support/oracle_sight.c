#include "support/oracle_sight.h"

#include "support/harness.h"
#include "support/rational.h"

typedef struct arrow {
    float from_x, from_y, to_x, to_y;
} arrow;

static uint64_t rational_signs;

uint64_t oracle_rational_signs(void) {
    return rational_signs;
}

static vector vector_of(arrow a) {
    return from_to(point(a.from_x, a.from_y), point(a.to_x, a.to_y));
}

/* 1 if the second arrow points to the left of the first. */
static inline int turn(arrow a, arrow b) {
    const double first = ((double)a.to_x - a.from_x) * ((double)b.to_y - b.from_y),
                 second = ((double)a.to_y - a.from_y) * ((double)b.to_x - b.from_x);
    if (fabs(first - second) >= (fabs(first) + fabs(second)) * 1e-12) {
        return (first > second) - (first < second);
    }
    rational_signs++;
    return sign_of(cross(vector_of(a), vector_of(b)));
}

static arrow leftward(arrow a) {
    return (arrow){-a.from_y, a.from_x, -a.to_y, a.to_x};
}

static arrow backward(arrow a) {
    return (arrow){a.to_x, a.to_y, a.from_x, a.from_y};
}

static arrow arrow_of(const wall *each) {
    return (arrow){each->ax, each->ay, each->bx, each->by};
}

static bool has_length(arrow a) {
    return a.from_x != a.to_x || a.from_y != a.to_y;
}

static int side_of_point(arrow line, float x, float y) {
    return turn(line, (arrow){line.from_x, line.from_y, x, y});
}

/* (x, y), moved by e along a heading and by e^2 to its left (`side` 1) or right (-1). */
typedef struct nudged {
    float x, y;
    arrow heading;
    int side;
} nudged;

static int side_of_nudged(arrow line, nudged at) {
    int side = side_of_point(line, at.x, at.y);
    side = side != 0 ? side : turn(line, at.heading);
    return side != 0 ? side : at.side * turn(line, leftward(at.heading));
}

static bool applies(const wall *each, const ray *line) {
    return passes_filters(line, each) &&
           (!line->has_z || (each->bottom <= line->z && line->z <= each->top));
}

static bool is_met(const wall *each, const ray *line) {
    return each->solid * each->solid <= 1 && applies(each, line);
}

static bool is_above(nudged at, float y) {
    return side_of_nudged((arrow){0, y, 1, y}, at) > 0;
}

/* By the winding number of each layer. */
static bool is_free(const world *scene, const ray *line, nudged at) {
    int depth[32] = {0};
    for (const wall *each = scene->walls; each < scene->walls + scene->wall_count; each++) {
        if (each->solid == 0 || fminf(each->ay, each->by) > at.y ||
            fmaxf(each->ay, each->by) < at.y || !applies(each, line)) {
            continue;
        }
        const int rises = (int)is_above(at, each->ay) - (int)is_above(at, each->by);
        if (rises != 0 && side_of_nudged(arrow_of(each), at) == rises) {
            const uint32_t layers = each->layers & line->mask;
            for (size_t layer = 0; layer < 32; layer++) {
                depth[layer] += (int)(layers >> layer & 1) * (each->solid > 0 ? rises : -rises);
            }
        }
    }
    bool is_solid = false;
    for (size_t layer = 0; layer < 32; layer++) {
        is_solid |= depth[layer] > 0;
    }
    return !is_solid;
}

static inline bool boxes_meet(arrow a, const wall *b) {
    return !((a.from_x < b->ax && a.from_x < b->bx && a.to_x < b->ax && a.to_x < b->bx) ||
             (a.from_x > b->ax && a.from_x > b->bx && a.to_x > b->ax && a.to_x > b->bx) ||
             (a.from_y < b->ay && a.from_y < b->by && a.to_y < b->ay && a.to_y < b->by) ||
             (a.from_y > b->ay && a.from_y > b->by && a.to_y > b->ay && a.to_y > b->by));
}

static bool holds_start(const wall *each, arrow path) {
    return boxes_meet((arrow){path.from_x, path.from_y, path.from_x, path.from_y}, each) &&
           side_of_point(arrow_of(each), path.from_x, path.from_y) == 0;
}

static bool lets_through(const wall *each, arrow path) {
    return each->one_sided && turn(arrow_of(each), path) <= 0;
}

/* For a wall on the path's line. */
static bool runs_along(const wall *each, arrow path) {
    const bool by_x = path.from_x != path.to_x;
    const float a = by_x ? each->ax : each->ay, b = by_x ? each->bx : each->by;
    const float from = by_x ? path.from_x : path.from_y, to = by_x ? path.to_x : path.to_y;
    return fmaxf(fminf(a, b), fminf(from, to)) < fminf(fmaxf(a, b), fmaxf(from, to));
}

/* Whether the nudged path crosses a wall, or runs on its solid's side or at its back. */
static bool stops(const wall *each, arrow path, int side) {
    const arrow line = arrow_of(each);
    const nudged start = {path.from_x, path.from_y, path, side},
                 end = {path.to_x, path.to_y, backward(path), -side};
    const int a = side_of_point(path, each->ax, each->ay),
              b = side_of_point(path, each->bx, each->by);
    if (a == 0 && b == 0) {
        if (!runs_along(each, path)) {
            return false;
        }
        return side_of_nudged(line, start) > 0 ? each->solid > 0 || each->one_sided
                                               : each->solid < 0;
    }
    return (a != 0 ? a : -side) != (b != 0 ? b : -side) &&
           side_of_nudged(line, start) != side_of_nudged(line, end) && !lets_through(each, path);
}

static bool has_free_angle(const world *scene, const ray *line, arrow spot) {
    for (const wall *each = scene->walls; each < scene->walls + scene->wall_count; each++) {
        if (each->solid == 0 || !holds_start(each, spot) || !has_length(arrow_of(each))) {
            continue;
        }
        for (int way = 0; way < 4; way++) {
            const arrow heading = way < 2 ? arrow_of(each) : backward(arrow_of(each));
            if (is_free(scene, line, (nudged){line->x, line->y, heading, way % 2 * 2 - 1})) {
                return true;
            }
        }
    }
    return false;
}

static bool has_free_ends(const world *scene, const ray *line, int side, bool starts_on_face,
                          bool ends_on_face) {
    const arrow path = {line->x, line->y, line->end_x, line->end_y};
    return (!starts_on_face || is_free(scene, line, (nudged){line->x, line->y, path, side})) &&
           (!ends_on_face ||
            is_free(scene, line, (nudged){line->end_x, line->end_y, backward(path), -side}));
}

bool oracle_sees(const world *scene, const ray *line) {
    assert_true(!line->has_z || line->z == line->end_z);
    const arrow path = {line->x, line->y, line->end_x, line->end_y};
    bool left = true, right = true, starts_on_face = false, ends_on_face = false;
    for (const wall *each = scene->walls; each < scene->walls + scene->wall_count; each++) {
        if (!boxes_meet(path, each) || !is_met(each, line)) {
            continue;
        }
        const bool starts = holds_start(each, path), ends = holds_start(each, backward(path));
        starts_on_face |= starts && each->solid != 0;
        ends_on_face |= ends && each->solid != 0;
        if (each->solid == 0 && (starts || (ends && !each->one_sided)) &&
            !lets_through(each, path)) {
            return false;
        }
        if (has_length(path)) {
            left = left && !stops(each, path, 1);
            right = right && !stops(each, path, -1);
        }
        if (!left && !right) {
            return false;
        }
    }
    if (!has_length(path)) {
        return !starts_on_face || has_free_angle(scene, line, path);
    }
    return (left && has_free_ends(scene, line, 1, starts_on_face, ends_on_face)) ||
           (right && has_free_ends(scene, line, -1, starts_on_face, ends_on_face));
}
