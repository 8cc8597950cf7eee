#include "support/oracle.h"

#include "support/rational.h"

#include <float.h>
#include <stdlib.h>

/* The points start + t * delta, for t from 0 to 1. */
typedef struct span {
    vector start, delta, end;
} span;

static span span_between(vector start, vector end) {
    return (span){start, from_to(start, end), end};
}

static span wall_span(const wall *of) {
    return span_between(point(of->ax, of->ay), point(of->bx, of->by));
}

static span ray_span(const ray *of) {
    return span_between(point(of->x, of->y), point(of->end_x, of->end_y));
}

/* The ray as it is seen from a wall that may move. */
static span relative_span(const ray *of, const wall *from) {
    return span_between(point(of->x, of->y),
                        from_to(point(from->move_x, from->move_y), point(of->end_x, of->end_y)));
}

static bool is_zero(vector v) {
    return sign_of(v.x) == 0 && sign_of(v.y) == 0;
}

static bool is_fraction(rational t) {
    return sign_of(t) >= 0 && order_of(t, exactly(1)) <= 0;
}

/* The parameter of the point's foot on the span's line. */
static rational project(span on, vector p) {
    return over(dot(from_to(on.start, p), on.delta), dot(on.delta, on.delta));
}

/* The vector to `p` from the nearest point of the span. */
static vector offset_from(span on, vector p) {
    if (is_zero(on.delta)) {
        return from_to(on.start, p);
    }
    rational t = greatest(exactly(0), least(project(on, p), exactly(1)));
    return from_to(along(on.start, on.delta, t), p);
}

static bool lies_on(span on, vector p) {
    return is_zero(offset_from(on, p));
}

/* The least t at which `path` is on `target`, or NULL. */
static rational first_meeting(span path, span target) {
    if (is_zero(path.delta)) {
        return lies_on(target, path.start) ? exactly(0) : NULL;
    }
    vector gap = from_to(path.start, target.start);
    rational turn = cross(path.delta, target.delta), aside = cross(gap, path.delta);
    if (sign_of(turn) != 0) {
        rational t = over(cross(gap, target.delta), turn);
        return is_fraction(t) && is_fraction(over(aside, turn)) ? t : NULL;
    }
    if (sign_of(aside) != 0) {
        return NULL;
    }
    rational a = project(path, target.start), b = project(path, target.end);
    rational t = greatest(least(a, b), exactly(0));
    return order_of(t, least(greatest(a, b), exactly(1))) <= 0 ? t : NULL;
}

int oracle_side(const wall *line, float x, float y) {
    span on = wall_span(line);
    return sign_of(cross(from_to(on.start, point(x, y)), on.delta));
}

bool oracle_meet(const wall *first, const wall *second) {
    return first_meeting(wall_span(first), wall_span(second)) != NULL;
}

bool oracle_line_crosses(const wall *line, const wall *segment) {
    if (is_zero(wall_span(line).delta)) {
        return oracle_meet(line, segment);
    }
    int a = oracle_side(line, segment->ax, segment->ay);
    return a * oracle_side(line, segment->bx, segment->by) <= 0;
}

bool oracle_counts(const ray *subject, const wall *target) {
    return passes_filters(subject, target) &&
           (!target->one_sided ||
            sign_of(cross(relative_span(subject, target).delta, wall_span(target).delta)) < 0);
}

/* A contact with the keys that order it. */
typedef struct meeting {
    mpq_t t;
    /* It rises with the cosine of the angle to the way back; -2 for a point, and -3 for a cap. */
    mpq_t backwardness;
    bool on_cap;
    uint32_t segment;
} meeting;

static rational backwardness(span path, span target, rational t) {
    vector at = along(path.start, path.delta, t);
    const vector arms[2] = {from_to(at, target.start), from_to(at, target.end)};
    rational best = exactly(-2);
    for (size_t i = 0; i < 2 && !is_zero(path.delta); i++) {
        if (!is_zero(arms[i])) {
            rational forward = dot(arms[i], path.delta);
            rational lengths = times(dot(arms[i], arms[i]), dot(path.delta, path.delta));
            rational squared_cosine = over(times(forward, forward), lengths);
            best = greatest(best, times(exactly(-sign_of(forward)), squared_cosine));
        }
    }
    return best;
}

static int compare_meetings(const void *left, const void *right) {
    const meeting *a = left, *b = right;
    int order = order_of(a->t, b->t);
    order = order != 0 ? order : order_of(b->backwardness, a->backwardness);
    return order != 0 ? order : (a->segment > b->segment) - (a->segment < b->segment);
}

static rational height_at(const ray *subject, rational t) {
    return plus(exactly(subject->z), times(t, minus(exactly(subject->end_z), exactly(subject->z))));
}

static bool is_in_span(const ray *subject, const wall *target, rational t) {
    return !subject->has_z ||
           ((isinf(target->bottom) ||
             order_of(exactly(target->bottom), height_at(subject, t)) <= 0) &&
            (isinf(target->top) || order_of(height_at(subject, t), exactly(target->top)) <= 0));
}

/* The least t at which a ray that does not start on the wall's side meets its top or bottom edge,
 * or NULL. */
static rational cap_meeting(const ray *subject, const wall *target) {
    const float z = subject->z > target->top ? target->top : target->bottom;
    if (isinf(z) || subject->z == subject->end_z) {
        return NULL;
    }
    const rational t = over(minus(exactly(z), exactly(subject->z)),
                            minus(exactly(subject->end_z), exactly(subject->z)));
    const span path = ray_span(subject);
    const bool outside = subject->z > target->top || subject->z < target->bottom;
    return outside && is_fraction(t) && lies_on(wall_span(target), along(path.start, path.delta, t))
               ? t
               : NULL;
}

static bool are_apart(float a, float b, float c, float d) {
    return fmaxf(a, b) < fminf(c, d) || fmaxf(c, d) < fminf(a, b);
}

size_t oracle_pairs_worked_out;

static bool meets(const ray *subject, const wall *target, const segcast_query_options *options,
                  meeting *found) {
    if (are_apart(subject->x, subject->end_x, target->ax, target->bx) ||
        are_apart(subject->y, subject->end_y, target->ay, target->by)) {
        return false;
    }
    oracle_pairs_worked_out++;
    span path = ray_span(subject), axis = wall_span(target);
    rational t = first_meeting(path, axis);
    found->on_cap = t && !is_in_span(subject, target, t);
    t = found->on_cap ? cap_meeting(subject, target) : t;
    if (!t || !oracle_counts(subject, target) ||
        (options->skip_start && lies_on(axis, path.start) &&
         is_in_span(subject, target, exactly(0))) ||
        (options->skip_end && lies_on(axis, path.end) && is_in_span(subject, target, exactly(1)))) {
        return false;
    }
    mpq_inits(found->t, found->backwardness, NULL);
    mpq_set(found->t, t);
    mpq_set(found->backwardness, found->on_cap ? exactly(-3) : backwardness(path, axis, t));
    return true;
}

static contact describe(const ray *subject, const wall *target, const meeting *found) {
    span path = ray_span(subject), axis = wall_span(target);
    vector at = along(path.start, path.delta, found->t);
    contact made = {.t = rounded(found->t), .segment = found->segment, .id = target->id};
    made.t = made.t < FLT_MIN ? 0 : made.t;
    made.x = rounded(at.x);
    made.y = rounded(at.y);
    made.z = rounded(height_at(subject, found->t));
    if (found->on_cap) {
        made.nz = subject->z > target->top ? 1 : -1;
        return made;
    }

    int turn = sign_of(cross(path.delta, axis.delta));
    double nx = turn == 0 ? -mpq_get_d(path.delta.x) : -turn * mpq_get_d(axis.delta.y);
    double ny = turn == 0 ? -mpq_get_d(path.delta.y) : turn * mpq_get_d(axis.delta.x);
    if (!is_zero(path.delta)) {
        made.nx = (float)(nx / hypot(nx, ny));
        made.ny = (float)(ny / hypot(nx, ny));
    }
    return made;
}

static bool has_id(const contact *contacts, size_t count, uint32_t id) {
    for (size_t i = 0; i < count; i++) {
        if (contacts[i].id == id && id != SEGCAST_NONE) {
            return true;
        }
    }
    return false;
}

size_t oracle_contacts(const world *scene, const ray *subject, const segcast_query_options *options,
                       contact *found) {
    size_t mark = memory_mark(), met = 0, kept = 0;
    meeting *meetings = temporary(scene->wall_count, sizeof *meetings);
    for (uint32_t number = 0; number < scene->wall_count; number++) {
        if (meets(subject, &scene->walls[number], options, &meetings[met])) {
            meetings[met++].segment = number;
        }
    }
    qsort(meetings, met, sizeof *meetings, compare_meetings);
    for (meeting *each = meetings; each < meetings + met; each++) {
        const wall *target = &scene->walls[each->segment];
        bool full = options->max_per_ray != 0 && kept == options->max_per_ray;
        if (!full && !(options->one_per_collidable && has_id(found, kept, target->id))) {
            found[kept++] = describe(subject, target, each);
        }
        mpq_clears(each->t, each->backwardness, NULL);
    }
    release_to(mark);
    return kept;
}

static rational squared_distance(span on, vector p) {
    vector offset = offset_from(on, p);
    return dot(offset, offset);
}

double oracle_clearance(const ray *subject, double t, const wall *target) {
    span whole = relative_span(subject, target), axis = wall_span(target);
    span path = span_between(whole.start, along(whole.start, whole.delta, exactly(t)));
    if (first_meeting(path, axis)) {
        return 0;
    }
    rational ours = least(squared_distance(axis, path.start), squared_distance(axis, path.end));
    rational theirs = least(squared_distance(path, axis.start), squared_distance(path, axis.end));
    return sqrt(mpq_get_d(least(ours, theirs)));
}

void oracle_offset(const ray *subject, double t, const wall *target, double *x, double *y) {
    span path = relative_span(subject, target);
    vector offset = offset_from(wall_span(target), along(path.start, path.delta, exactly(t)));
    *x = mpq_get_d(offset.x);
    *y = mpq_get_d(offset.y);
}

double oracle_height(const ray *subject, double t, const wall *target) {
    span path = relative_span(subject, target), axis = wall_span(target);
    vector at = from_to(axis.start, along(path.start, path.delta, exactly(t)));
    return mpq_get_d(cross(at, axis.delta)) / sqrt(mpq_get_d(dot(axis.delta, axis.delta)));
}

int oracle_compare_lengths(const ray *first, const ray *second) {
    vector a = ray_span(first).delta, b = ray_span(second).delta;
    return order_of(dot(a, a), dot(b, b));
}

bool oracle_in_cone(const ray *sight, float facing_x, float facing_y, int degrees) {
    /* The cosine of half the angle, squared but keeping its sign. */
    static const double limits[] = {1, 0.5, 0, -0.5, -1};
    vector to = ray_span(sight).delta, facing = point(facing_x, facing_y);
    rational ahead = dot(to, facing);
    rational signed_square = times(exactly(sign_of(ahead)), times(ahead, ahead));
    rational lengths = times(dot(to, to), dot(facing, facing));
    return order_of(signed_square, times(exactly(limits[degrees / 90]), lengths)) >= 0;
}
