/* Makes strips of a batch's rays, and writes their answers. */
#include "query/cast/rays.h"
#include "query/view/scan/scan.h"

static bool wants_paths(const segcast_hits *hits) {
    return hits->entering || sc_wants_surface(hits) || sc_wants_safe_point(hits);
}

static bool wants_casts(const segcast_scans *scans) {
    const segcast_hits *hits = &scans->hits;
    return scans->distance || hits->t || hits->segment || hits->id || wants_paths(hits);
}

static void start(sc_strip *rays, size_t first) {
    const segcast_agents *observers = rays->job->scan->observers;
    sc_wave_reset(rays->wave, SC_FIRST);
    rays->wave->filtered = observers->mask || observers->id;
    rays->wave->has_z = observers->z != NULL;
    rays->first = first;
    rays->has_bad = rays->has_paths = rays->bundled = false;
    rays->loose = NULL;
    rays->run_count = rays->unsure_count = 0;
}

static void write_distances(sc_strip *rays) {
    const sc_scan *scan = rays->job->scan;
    for (size_t i = 0; i < rays->run_count; i++) {
        const sc_beam_run *run = &rays->runs[i];
        if (run->sensor->good) {
            sc_scan_family[scan->world.backend]->measure(rays->wave, run, rays->values);
        } else {
            memset(rays->values + run->slot, 0, run->count * sizeof(float));
        }
    }
    sc_write_values(SC_OUTPUT(scan->scans, distance), rays->first, rays->wave->count, rays->values,
                    sizeof(float));
}

static void finish(sc_strip *rays) {
    const segcast_scans *scans = rays->job->scan->scans;
    sc_wave *wave = rays->wave;
    sc_write_values(SC_OUTPUT(scans, end_x), rays->first, wave->count, rays->end_x, sizeof(float));
    sc_write_values(SC_OUTPUT(scans, end_y), rays->first, wave->count, rays->end_y, sizeof(float));
    if (wave->count == 0 || !wants_casts(scans)) {
        return;
    }
    /* A small call ends with an atomic exchange, which waits until its stores are done. */
    const sc_output distance = SC_OUTPUT(scans, distance);
    for (size_t i = 0; distance.base && i < wave->count; i += SC_CACHE_LINE / sizeof(float)) {
        sc_prefetch(distance.base + (rays->first + i) * distance.step);
    }
    sc_cast_strip(rays);
    for (size_t slot = 0; rays->has_bad && slot < wave->count; slot++) {
        wave->t[slot] = sc_maxf(wave->t[slot], 0);
    }
    if (scans->distance) {
        write_distances(rays);
    }
    if (wants_paths(&scans->hits)) {
        sc_load_strip(rays);
    }
    sc_write_hits(rays->world, wave, &scans->hits, rays->first, &rays->room.surfaces);
}

/* For an unsure ray. If it has a target, only its t is in doubt. */
static bool settle_by_target(const sc_strip *rays, const sc_beam_run *run, size_t slot) {
    sc_wave *wave = rays->wave;
    if (wave->segment[slot] == SEGCAST_NONE) {
        return false;
    }
    const sc_segment wall = sc_world_segment(rays->world, wave->segment[slot]);
    wave->segment[slot] = SEGCAST_NONE;
    sc_load_beams(wave, slot, run, slot, 1);
    sc_wave_settle(rays->world, wave, slot, &wall);
    return true;
}

/* Adds rays of the batch's sensor `index`, from the fan's beam `beam` on. */
static void add_run(sc_strip *rays, sc_scan_job *job, size_t index, size_t beam, size_t count) {
    const sc_world *world = rays->world;
    const sc_scan_kernels *kernels = sc_scan_family[world->backend];
    const sc_sensor *sensor = &job->sensors[index];
    sc_wave *wave = rays->wave;
    sc_beam_run *run = &rays->runs[rays->run_count++];
    *run = (sc_beam_run){sensor, wave->count, count, rays->end_x, rays->end_y};
    wave->count += count;
    rays->bundled = run->slot == 0 && job->fan.count >= SC_LONG_RUN && job->walls[index];
    if (rays->bundled && job->loose[index].count > 0) {
        rays->loose = &job->loose[index];
    }
    if (!sensor->good) {
        for (size_t i = 0; i < count; i++) {
            sc_wave_reject(wave, run->slot + i);
            rays->end_x[run->slot + i] = rays->end_y[run->slot + i] = 0;
        }
        rays->has_bad = true;
        return;
    }
    if (!job->scan->beams->dx && (job->spacing.middle != sensor->spacing.middle ||
                                  job->spacing.step != sensor->spacing.step)) {
        job->spacing = sensor->spacing;
        kernels->spread(&job->fan, job->spacing);
    }
    kernels->aim(wave, run, &job->fan, beam);
    uint32_t *unsure = rays->unsure + rays->unsure_count;
    const uint32_t *walls = job->walls[index];
    if (!walls) {
        count = sc_world_walls(world) ? count : 0;
        for (size_t i = 0; i < count; i++) {
            unsure[i] = (uint32_t)(run->slot + i);
        }
        rays->unsure_count += count;
        return;
    }
    if (!job->in_order) {
        for (size_t i = 0; i < count; i++) {
            rays->walls[i] = walls[job->rank[beam + i]];
        }
        memset(rays->walls + count, 0, SC_PAD * sizeof *walls);
    }
    const size_t left =
        kernels->meet(&job->targets, wave, run, job->in_order ? walls + beam : rays->walls, unsure);
    for (size_t i = 0; i < left; i++) {
        if (!settle_by_target(rays, run, unsure[i])) {
            rays->unsure[rays->unsure_count++] = unsure[i];
        }
    }
}

void sc_answer_beams(sc_scan_job *job, sc_arena memory) {
    sc_strip *rays = SC_TAKE(&memory, sc_strip);
    rays->job = job;
    rays->world = &job->scan->world;
    rays->spare = sc_wave_take(&memory, SC_SPARE_WAVE);
    memory.next = rays->spare->work; /* The two waves share their working memory. */
    rays->wave = sc_wave_take(&memory, SC_WAVE);
    rays->spare->work = rays->wave->work;
    /* A long fan is cut into equal strips, of whole vectors. */
    const size_t strips = (job->fan.count + SC_WAVE - 1) / SC_WAVE;
    const size_t share = ((job->fan.count + strips - 1) / strips + SC_PAD - 1) / SC_PAD * SC_PAD;
    start(rays, 0);
    for (size_t index = 0; index < job->count; index++) {
        const size_t first = (job->first + index) * job->scan->beams->count + job->fan.first;
        const bool alone = job->walls[index] && job->fan.count >= SC_LONG_RUN;
        for (size_t beam = 0; beam < job->fan.count;) {
            if (alone || rays->bundled || rays->wave->count == SC_WAVE ||
                first + beam != rays->first + rays->wave->count) {
                finish(rays);
                start(rays, first + beam);
            }
            const size_t count =
                sc_minz(job->fan.count - beam, alone ? share : SC_WAVE - rays->wave->count);
            add_run(rays, job, index, beam, count);
            beam += count;
        }
    }
    finish(rays);
}
