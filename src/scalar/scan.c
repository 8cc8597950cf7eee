/* The reference for scans and fog: every ray is cast. */
#include "engine/scan.h"

static void spread(sc_fan *fan, sc_spacing spacing) {
    sc_spread_beams(fan, spacing);
}

static void normalize(sc_fan *fan) {
    for (size_t i = 0; i < fan->count; i++) {
        sc_unit(fan->x[i], fan->y[i], &fan->x[i], &fan->y[i]);
    }
}

static void aim(sc_wave *wave, const sc_beam_run *run, const sc_fan *fan, size_t beam) {
    for (size_t i = 0; i < run->count; i++) {
        const sc_line path = sc_beam_path(run->sensor, fan->x[beam + i], fan->y[beam + i]);
        sc_wave_aim(wave, run->slot + i, path);
        run->end_x[run->slot + i] = path.bx;
        run->end_y[run->slot + i] = path.by;
    }
}

static void measure(const sc_wave *wave, const sc_beam_run *run, float *distances) {
    for (size_t slot = run->slot; slot < run->slot + run->count; slot++) {
        const sc_line path = {run->sensor->observer.x, run->sensor->observer.y, run->end_x[slot],
                              run->end_y[slot]};
        distances[slot] =
            sc_beam_distance(run->sensor, path, wave->t[slot], wave->segment[slot] != SEGCAST_NONE);
    }
}

const sc_scan_kernels SC_KERNELS(SCALAR, SCAN) = {
    .spread = spread, .normalize = normalize, .aim = aim, .measure = measure};
