/* The public predicates, singly and in batches. */
#include "engine/predicates.h"

#include "query/cast/rays.h"

static int32_t decide_checked(sc_predicate kind, sc_line first, sc_line second) {
    first = sc_fence_line(first);
    second = sc_fence_line(second);
    return sc_valid_line(first) && sc_valid_line(second) ? sc_decide(kind, first, second)
                                                         : SEGCAST_UNDEFINED;
}

int32_t segcast_side(float ax, float ay, float bx, float by, float px, float py) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_side(ax, ay, bx, by, px, py));
    return decide_checked(SC_SIDE, (sc_line){ax, ay, bx, by}, (sc_line){px, py, px, py});
}

int32_t segcast_line_crosses(float ax, float ay, float bx, float by, float cx, float cy, float dx,
                             float dy) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_line_crosses(ax, ay, bx, by, cx, cy, dx, dy));
    return decide_checked(SC_LINE_CROSSES, (sc_line){ax, ay, bx, by}, (sc_line){cx, cy, dx, dy});
}

int32_t segcast_segments_meet(float ax, float ay, float bx, float by, float cx, float cy, float dx,
                              float dy) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_segments_meet(ax, ay, bx, by, cx, cy, dx, dy));
    return decide_checked(SC_SEGMENTS_MEET, (sc_line){ax, ay, bx, by}, (sc_line){cx, cy, dx, dy});
}

static segcast_status check_single(sc_line line, const float *x, const float *y) {
    if (!x || !y) {
        return SEGCAST_NULL_ARGUMENT;
    }
    return sc_valid_line(line) ? SEGCAST_OK : SEGCAST_BAD_SEGMENT;
}

segcast_status segcast_normal(float ax, float ay, float bx, float by, float *nx, float *ny) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_normal(ax, ay, bx, by, nx, ny));
    const sc_line line = sc_fence_line((sc_line){ax, ay, bx, by});
    SC_TRY(check_single(line, nx, ny));
    sc_unit((double)line.by - line.ay, (double)line.ax - line.bx, nx, ny);
    return SEGCAST_OK;
}

/* Measured from the nearer end, which makes both ends exact. */
static float interpolate(double a, double b, double t) {
    return sc_narrow(t <= 0.5 ? a + t * (b - a) : b + (t - 1) * (b - a));
}

segcast_status segcast_point_at(float ax, float ay, float bx, float by, float t, float *x,
                                float *y) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_point_at(ax, ay, bx, by, t, x, y));
    const sc_line line = sc_fence_line((sc_line){ax, ay, bx, by});
    t = sc_fence_float(t);
    SC_TRY(check_single(line, x, y));
    if (!sc_valid_coordinate(t)) {
        return SEGCAST_BAD_POINT;
    }
    *x = interpolate(line.ax, line.bx, t);
    *y = interpolate(line.ay, line.by, t);
    return SEGCAST_OK;
}

typedef struct batch {
    sc_world world;
    sc_predicate kind;
    const segcast_segments *first, *second;
    sc_output answers;
} batch;

static void read_lines(sc_line_columns *lines, const segcast_segments *from, size_t first,
                       size_t count) {
    const sc_column columns[4] = {SC_COLUMN(from, ax), SC_COLUMN(from, ay), SC_COLUMN(from, bx),
                                  SC_COLUMN(from, by)};
    for (size_t i = 0; i < 4; i++) {
        sc_read_words(columns[i], first, count, lines->value[i]);
        memset(lines->value[i] + count, 0, SC_PAD * sizeof(float));
    }
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const batch *q = work;
    sc_predicates *strip = SC_TAKE(&memory, sc_predicates);
    uint8_t bytes[SC_STRIP];
    strip->kind = q->kind;
    for (; first < end; first += SC_STRIP) {
        strip->count = sc_minz(SC_STRIP, end - first);
        read_lines(&strip->first, q->first, first, strip->count);
        read_lines(&strip->second, q->second, first, strip->count);
        sc_predicate_family[q->world.backend]->decide(strip);
        for (size_t i = 0; i < strip->count; i++) {
            bytes[i] = (uint8_t)strip->answer[i];
        }
        sc_write_values(q->answers, first, strip->count, bytes, sizeof *bytes);
    }
    return SIZE_MAX;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_predicates)));

static segcast_status check_lines(const segcast_segments *lines, size_t *bad_index) {
    SC_TRY(sc_check_segments_struct(lines, SEGCAST_MAX_BATCH));
    segcast_segments coordinates = *lines;
    coordinates.radius = coordinates.move_x = coordinates.move_y = NULL;
    coordinates.bottom = coordinates.top = coordinates.density = NULL;
    coordinates.solid = NULL;
    return sc_has_coordinates(lines) ? sc_check_segment_values(&coordinates, 0, bad_index)
                                     : SEGCAST_MISSING_COLUMN;
}

static segcast_status run(sc_predicate kind, const segcast_segments *first,
                          const segcast_segments *second, void *answers,
                          const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(run(kind, first, second, answers, options));
    batch q = {.kind = kind, .first = first, .second = second};
    SC_TRY(sc_world_open(&q.world, options));
    options = q.world.options;
    SC_TRY(check_lines(first, options->bad_index));
    segcast_status status = check_lines(second, options->bad_index);
    SC_TRY(status == SEGCAST_BAD_SEGMENT && kind == SC_SIDE ? SEGCAST_BAD_POINT : status);
    if (first->count != second->count) {
        return SEGCAST_COUNT_MISMATCH;
    }
    SC_TRY(sc_check_result(answers, first->count, 1, options));
    q.answers = sc_output_make(answers, options->result_stride, 1);
    return sc_answer(options, first->count, (size_t)32 * SC_STRIP, answer, &q, SEGCAST_OK);
}

segcast_status segcast_side_batch(const segcast_segments *lines, const segcast_points *points,
                                  int8_t *side, const segcast_query_options *options) {
    if (!points) {
        return SEGCAST_NULL_ARGUMENT;
    }
    uint32_t x = points->stride.x, y = points->stride.y;
    segcast_segments as_lines = {.count = points->count,
                                 .ax = points->x,
                                 .ay = points->y,
                                 .bx = points->x,
                                 .by = points->y,
                                 .stride = {.ax = x, .ay = y, .bx = x, .by = y}};
    return run(SC_SIDE, lines, &as_lines, side, options);
}

segcast_status segcast_line_crosses_batch(const segcast_segments *lines,
                                          const segcast_segments *segments, uint8_t *crosses,
                                          const segcast_query_options *options) {
    return run(SC_LINE_CROSSES, lines, segments, crosses, options);
}

segcast_status segcast_segments_meet_batch(const segcast_segments *first,
                                           const segcast_segments *second, uint8_t *meet,
                                           const segcast_query_options *options) {
    return run(SC_SEGMENTS_MEET, first, second, meet, options);
}
