/* Walks a batch's wedges, to find the wall that each beam heads for. */
#include "base/sort.h"
#include "query/view/scan/scan.h"

/* These choose only the method, never the answer. */
enum {
    LEAST_BEAMS = 40,
    STEPS_PER_BEAM = 2, /* that cost about as much as casting it */
    START_STEPS = 32,   /* what a sensor's first wedges cost */
    FIRST_PATIENCE = 128,
    MOST_PATIENCE = 2048
};

bool sc_scan_may_walk(const sc_scan *scan) {
    return sc_can_walk(&scan->world) && (scan->always_walks || scan->beams->count >= LEAST_BEAMS);
}

static bool is_rising(const float *values, size_t count) {
    bool rising = true;
    for (size_t i = 1; i < count; i++) {
        rising &= values[i - 1] <= values[i];
    }
    return rising;
}

void sc_sort_beams(sc_scan_job *job, sc_arena memory) {
    const size_t count = job->fan.count;
    float *bearings = job->bearings;
    if (!sc_scan_may_walk(job->scan)) {
        return;
    }
    job->scan->world.kernels->scan->find_bearings(&job->fan, bearings);
    job->in_order = is_rising(bearings, count);
    if (job->in_order) {
        return;
    }
    uint64_t *keys = sc_take(&memory, count * sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)sc_float_bits(bearings[i]) << 32 | i;
    }
    sc_sort_keys(keys, sc_take(&memory, count * sizeof *keys), count);
    for (size_t i = 0; i < count; i++) {
        bearings[i] = sc_bits_float((uint32_t)(keys[i] >> 32));
        job->rank[(uint16_t)keys[i]] = (uint16_t)i;
    }
}

/* Returns false if bearings cannot tell the sensor's rays apart. Rounding moves a ray's end by
 * 2^-24 of each coordinate, which turns it by less than 2^-26 turns times their ratio to its
 * length. The constant covers two bearings, the dial's zero, and counting beams in float. */
static bool set_dial(sc_dial *dial, const sc_scan_job *job, const sc_sensor *sensor) {
    const sc_observer *observer = &sensor->observer;
    const double length =
        sqrt(sensor->reach_x * sensor->reach_x + sensor->reach_y * sensor->reach_y);
    const double offset = sc_larger_axis(observer->x, observer->y);
    const double shortest = sc_mind(length, SEGCAST_MAX_COORDINATE - offset);
    const double rounding = offset * 0x1p-26 + 0x1p-100;
    const bool even = !job->scan->beams->dx;
    if (rounding >= shortest * 0x1p-10 || (even && sensor->spacing.step < 0x1p-40)) {
        return false;
    }
    const double along = !even ? job->fan.x[0] : observer->has_cone ? observer->cosine : 1;
    const double across = !even ? job->fan.y[0] : observer->has_cone ? -observer->sine : 0;
    *dial = (sc_dial){(float)((sensor->reach_x * along - sensor->reach_y * across) / length),
                      (float)((sensor->reach_x * across + sensor->reach_y * along) / length),
                      (float)(rounding / shortest + 0x1p-19),
                      even ? (float)(1 / sensor->spacing.step) : 0};
    return sensor->spacing.middle > 0 || !observer->has_cone;
}

/* The mesh's cluttered triangles hold every round contact of a ray only up to some length. */
static bool joins_walk(sc_walk *walk, sc_dial *dial, const sc_scan_job *job,
                       const sc_sensor *sensor) {
    return sensor->good && 2 * sensor->observer.range < walk->mesh->longest_path &&
           set_dial(dial, job, sensor) &&
           (sc_walk_add(walk, &sensor->observer, false) ||
            sc_walk_add_on_face(walk, &sensor->observer));
}

/* A walk that is given up has still named some walls, and the other beams are cast. */
void sc_find_beam_walls(sc_scan_job *job, sc_arena memory) {
    _Static_assert(SC_ROOM(sizeof(sc_walk)) + SC_ROOM(sizeof(sc_beam_walls)) <= SC_SCAN_STEP_BYTES,
                   "a job has no room to walk");
    const sc_scan *scan = job->scan;
    for (size_t i = 0; i < job->count; i++) {
        job->walls[i] = NULL;
    }
    if (!sc_scan_may_walk(scan) || job->rest > 0) {
        job->rest -= sc_minz(job->rest, job->count);
        return;
    }
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    sc_beam_walls *walls = SC_TAKE(&memory, sc_beam_walls);
    walls->walk = walk;
    walls->count = job->fan.count;
    walls->pitch = job->fan.count + SC_PAD;
    walls->first = (float)job->fan.first;
    walls->bearings = scan->beams->dx ? job->bearings : NULL;
    walls->rows = job->rows;
    sc_walk_reset(walk, &scan->world);
    for (size_t i = 0; i < job->count; i++) {
        const size_t slot = walk->observer_count;
        if (joins_walk(walk, &walls->dials[slot], job, &job->sensors[i])) {
            job->walls[i] = job->rows + slot * walls->pitch;
        }
    }
    for (size_t i = 0, size = walk->observer_count * walls->pitch; i < size; i++) {
        job->rows[i] = SC_UNKNOWN_WALL;
    }
    const size_t budget =
        walk->observer_count * (sc_maxz(STEPS_PER_BEAM * walls->count, START_STEPS) - START_STEPS);
    walk->max_steps = scan->always_walks ? SIZE_MAX : 2 * budget;
    walk->stop = scan->world.kernels->scan->assign;
    walk->context = walls;
    scan->world.kernels->walk(walk);
    const bool paid = scan->always_walks || walk->steps <= budget;
    job->patience = paid ? 0 : sc_minz(8 * job->patience + FIRST_PATIENCE, MOST_PATIENCE);
    job->rest = job->patience;
}
