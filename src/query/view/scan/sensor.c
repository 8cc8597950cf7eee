/* Reads sensors and tables of beams. */
#include "query/view/scan/scan.h"

/* No two valid points are this far apart. */
#define LONGEST_RAY 0x1p42F

static bool is_good_beam(float x, float y) {
    return (int)sc_valid_coordinate(x) & sc_valid_coordinate(y) & ((x != 0) | (y != 0));
}

/* The first loop has no way out, so that compilers turn it into vector code. */
size_t sc_first_bad_beam(const segcast_beams *beams) {
    const sc_column x = SC_COLUMN(beams, dx), y = SC_COLUMN(beams, dy);
    uint32_t good = x.step == sizeof(float) && y.step == sizeof(float);
    for (size_t i = 0, count = x.base && good ? beams->count : 0; i < count; i++) {
        good &= is_good_beam(sc_get_float((sc_column){x.base, sizeof(float)}, i),
                             sc_get_float((sc_column){y.base, sizeof(float)}, i));
    }
    for (size_t i = 0; x.base && !good && i < beams->count; i++) {
        if (!is_good_beam(sc_get_float(x, i), sc_get_float(y, i))) {
            return i;
        }
    }
    return SIZE_MAX;
}

void sc_read_beams(sc_fan *fan, const sc_scan *scan) {
    sc_read_words(SC_COLUMN(scan->beams, dx), fan->first, fan->count, fan->x);
    sc_read_words(SC_COLUMN(scan->beams, dy), fan->first, fan->count, fan->y);
    sc_scan_family[scan->world.backend]->normalize(fan);
}

static sc_spacing spacing_of(const sc_observer *observer, size_t beams) {
    if (!observer->has_cone || beams == 1) {
        return (sc_spacing){0, 1 / (double)beams};
    }
    const double gaps = (double)(beams - 1);
    return (sc_spacing){gaps / 2, observer->fov / (360 * gaps)};
}

/* Rounding moves a ray's end by 2^-24 of each coordinate, which turns it by less than 2^-26 turns
 * times their ratio to its length. The constant covers two bearings, a dial's zero, and counting
 * beams in float. */
static float slack_of(const sc_observer *observer, double length) {
    const double offset = sc_larger_axis(observer->x, observer->y);
    const double shortest = sc_mind(length, SEGCAST_MAX_COORDINATE - offset);
    const double rounding = offset * 0x1p-26 + 0x1p-100;
    return rounding < shortest * 0x1p-10 ? (float)(rounding / shortest + 0x1p-19) : INFINITY;
}

void sc_read_sensor(sc_sensor *sensor, const sc_scan_job *job, size_t index) {
    const sc_scan *scan = job->scan;
    const segcast_agents *agents = scan->observers;
    sc_observer *observer = &sensor->observer;
    sensor->good = index < scan->first_bad || sc_agent_is_good(agents, index);
    if (!sensor->good) {
        *observer = (sc_observer){0};
        return;
    }
    sc_reread_observer(observer, agents, index);
    sensor->spacing = spacing_of(observer, scan->beams->count);
    observer->has_cone &= !scan->beams->dx;

    double x = sc_get_float_or(SC_COLUMN(agents, facing_x), index, 0);
    const double y = sc_get_float_or(SC_COLUMN(agents, facing_y), index, 0);
    x = x == 0 && y == 0 ? 1 : x;
    const double size = sqrt(x * x + y * y), length = sc_minf(observer->range, LONGEST_RAY);
    sensor->reach_x = x / size * length;
    sensor->reach_y = y / size * length;
    sensor->range = sc_narrow_input(observer->range);

    const float step = sc_maxf(scan->beams->dx ? job->step : (float)sensor->spacing.step, 0x1p-30F);
    sensor->beams_per_turn = job->zero == 0 ? 1 / step : -1 / step;
    sensor->slack = slack_of(observer, length);
    sensor->unevenness = job->unevenness;

    /* Rounding can put a ray's end a little beyond the range. */
    const double farthest = sc_larger_axis(observer->x, observer->y) + length;
    sensor->clips = farthest * (1 + 0x1p-20) > SEGCAST_MAX_COORDINATE;
    observer->range = (float)(length + farthest * 0x1p-20 + 0x1p-98);
}
