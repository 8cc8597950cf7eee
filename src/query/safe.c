/* Safe points. From the contact's point P and the start S, the k-th try (k = 0, 1, ...) lies
 * 2^(2k - 22) max(|P|, 2^-17 |S|) back toward S, with sizes and distances taken on the larger axis.
 * So the first is two to four float steps back, and the start is reached within 21 tries. */
#include "query/rays.h"

/* Returns false if the try would be at or behind the start. */
static bool aim_back(sc_line *path, double x, double y, double factor) {
    double to_start_x = path->ax - x, to_start_y = path->ay - y;
    double back =
        factor * sc_maxd(sc_larger_axis(x, y), 0x1p-17 * sc_larger_axis(path->ax, path->ay));
    double distance = sc_larger_axis(to_start_x, to_start_y);
    if (back >= distance) {
        return false;
    }
    path->bx = sc_narrow_input(x + to_start_x * (back / distance));
    path->by = sc_narrow_input(y + to_start_y * (back / distance));
    return true;
}

/* A subnormal is kept here, since zero in its place might lie behind a wall. */
static float without_negative_zero(float value) {
    return value == 0 ? 0 : value;
}

void sc_find_safe_points(const sc_world *world, sc_wave *wave, float *x, float *y) {
    /* The way must be clear to its very end, or a new ray could not start there. */
    sc_world checked = *world;
    checked.skip_end = false;
    uint16_t owner[SC_WAVE];
    size_t count = wave->count;
    for (size_t slot = 0; slot < count; slot++) {
        owner[slot] = (uint16_t)slot;
    }
    double factor = 0x1p-22;
    while (count > 0) {
        size_t kept = 0;
        wave->count = 0;
        wave->goal = SC_ANY;
        for (size_t slot = 0; slot < count; slot++) {
            uint16_t at = owner[slot];
            sc_ray ray = sc_wave_ray(world, wave, slot);
            bool clear = !sc_is_segment(wave->segment[slot]);
            if (!clear && aim_back(&ray.path, x[at], y[at], factor)) {
                owner[kept++] = at;
                sc_wave_push(wave, &ray);
            } else {
                x[at] = without_negative_zero(clear ? ray.path.bx : ray.path.ax);
                y[at] = without_negative_zero(clear ? ray.path.by : ray.path.ay);
            }
        }
        world->kernels->cast(&checked, wave);
        count = kept;
        factor *= 4;
    }
}
