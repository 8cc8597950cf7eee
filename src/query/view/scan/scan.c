#include "query/view/scan/scan.h"

#include "query/cast/rays.h"

enum {
    JOB_RAYS = 8192,
    USUAL_TARGETS = 256, /* of a sensor with many beams, at most */
    FIRST_BATCH = 8      /* sensors: few, so that little is lost if their walk does not pay */
};

static segcast_status check_beams(const segcast_beams *beams, size_t observers, size_t *bad_index) {
    if (beams->count > SEGCAST_MAX_BATCH / sc_maxz(observers, 1)) {
        return SEGCAST_TOO_MANY;
    }
    if (!beams->dx != !beams->dy) {
        return SEGCAST_MISSING_COLUMN;
    }
    const size_t bad = sc_first_bad_beam(beams);
    if (bad != SIZE_MAX) {
        sc_report_index(bad_index, bad);
        return SEGCAST_BAD_POINT;
    }
    return SEGCAST_OK;
}

static segcast_status check_scans(const segcast_scans *scans) {
    SC_TRY(sc_check_hits(&scans->hits));
    const bool bad = SC_BAD_STRIDE(scans, distance) || SC_BAD_STRIDE(scans, end_x) ||
                     SC_BAD_STRIDE(scans, end_y);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

segcast_status sc_scan_open(sc_scan *scan, const segcast_scene *scene,
                            const segcast_agents *observers, const segcast_beams *beams,
                            const segcast_scans *scans, const segcast_query_options *options) {
    if (!observers || !beams || !scans) {
        return SEGCAST_NULL_ARGUMENT;
    }
    *scan = (sc_scan){.observers = observers, .beams = beams, .scans = scans};
    SC_TRY(sc_world_of_scene(&scan->world, scene, options));
    if (scan->world.with_motion) {
        return SEGCAST_BAD_OPTION;
    }
    SC_TRY(sc_check_agents(observers));
    SC_TRY(check_scans(scans));
    return check_beams(beams, observers->count, scan->world.options->bad_index);
}

static void scan_with_fan(sc_scan_job *job, size_t first, size_t end, sc_arena memory) {
    const size_t targets = sc_minz(job->fan.count / 2 + 1, USUAL_TARGETS);
    const size_t most = sc_minz(sc_minz(SC_WALK_OBSERVERS, SC_BEAM_TARGETS / targets),
                                SC_BATCH_BEAMS / (job->fan.count + SC_PAD));
    size_t size = sc_minz(most, FIRST_BATCH);
    for (job->first = first; job->first < end; job->first += job->count) {
        job->count = sc_minz(size, end - job->first);
        for (size_t i = 0; i < job->count; i++) {
            sc_read_sensor(&job->sensors[i], job, job->first + i);
        }
        sc_find_beam_walls(job, memory);
        sc_answer_beams(job, memory);
        size = job->patience > 0 && job->rest == 0 ? sc_minz(most, FIRST_BATCH) : most;
    }
}

static size_t answer(void *work, size_t number, size_t first, size_t end, sc_arena memory) {
    (void)number;
    const sc_scan *scan = work;
    sc_scan_job *job = SC_TAKE(&memory, sc_scan_job);
    job->scan = scan;
    job->rest = job->patience = 0;
    job->is_crowded = false;
    memset(job->sensors, 0, sc_minz(end - first, SC_WALK_OBSERVERS) * sizeof *job->sensors);
    for (size_t beam = 0; beam < scan->beams->count; beam += SC_FAN_BEAMS) {
        job->fan.first = beam;
        job->fan.count = sc_minz(SC_FAN_BEAMS, scan->beams->count - beam);
        memset(job->fan.x + job->fan.count, 0, SC_PAD * sizeof(float));
        memset(job->fan.y + job->fan.count, 0, SC_PAD * sizeof(float));
        job->spacing = (sc_spacing){-1, -1};
        job->in_order = job->is_even = true;
        job->is_shuffled = false;
        job->zero = 0;
        job->step = job->unevenness = 0;
        if (scan->beams->dx) {
            sc_read_beams(&job->fan, scan);
            sc_sort_beams(job, memory);
        }
        scan_with_fan(job, first, end, memory);
    }
    return SIZE_MAX;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_scan_job)) + SC_SCAN_STEP_BYTES);

segcast_status sc_scan_run(const sc_scan *scan) {
    sc_scan work = *scan;
    work.first_bad = sc_first_bad_agent(scan->observers);
    const size_t observers = scan->observers->count, beams = scan->beams->count;
    if (observers > 0 && beams > 0) {
        SC_TRY(sc_answer(scan->world.options, observers, JOB_RAYS / beams + 1, answer, &work,
                         SEGCAST_OK));
    }
    return sc_batch_status(scan->world.options, work.first_bad, SEGCAST_BAD_AGENT);
}

segcast_status segcast_scan(const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_beams *beams, const segcast_scans *scans,
                            const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scan(scene, observers, beams, scans, options));
    sc_scan scan;
    SC_TRY(sc_scan_open(&scan, scene, observers, beams, scans, options));
    return sc_scan_run(&scan);
}
