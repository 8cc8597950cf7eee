#include "query/fly/clear.h"

static segcast_rays as_rays(const segcast_bullets *b) {
    return (segcast_rays){.count = b->count,
                          .x = b->x,
                          .y = b->y,
                          .dx = b->dx,
                          .dy = b->dy,
                          .mask = b->mask,
                          .ignore = b->ignore,
                          .ignore2 = b->ignore2,
                          .radius = b->radius,
                          .z = b->z,
                          .dz = b->dz,
                          .stride = {.x = b->stride.x,
                                     .y = b->stride.y,
                                     .dx = b->stride.dx,
                                     .dy = b->stride.dy,
                                     .mask = b->stride.mask,
                                     .ignore = b->stride.ignore,
                                     .ignore2 = b->stride.ignore2,
                                     .radius = b->stride.radius,
                                     .z = b->stride.z,
                                     .dz = b->stride.dz}};
}

/* As sc_first_end does. Starts stay as they are; all four are treated so that it vectorises. */
static void flush_ends(sc_line *paths, size_t count) {
    static const float least[4] = {-1, -1, 0x1p-100F, 0x1p-100F};
    for (size_t i = 0; i < count; i++) {
        float values[4];
        memcpy(values, paths + i, sizeof values);
        for (size_t k = 0; k < 4; k++) {
            values[k] = fabsf(values[k]) <= least[k] ? 0 : values[k];
        }
        memcpy(paths + i, values, sizeof values);
    }
}

size_t sc_find_busy(const sc_world *world, sc_wave *wave, const segcast_bullets *bullets,
                    size_t first, size_t count, uint16_t *busy) {
    const segcast_rays rays = as_rays(bullets);
    const sc_column loss = SC_COLUMN(bullets, loss);
    sc_wave_reset(wave, SC_FIRST);
    world->kernels->load(wave, &rays, first, count);
    flush_ends(wave->path, count);
    for (size_t i = 0; wave->has_z && i < count; i++) {
        wave->rise[i].bz = sc_first_end(wave->rise[i].bz, 0);
    }
    const bool all_good = !loss.base || (loss.step == 0 && sc_valid_loss(sc_get_float(loss, 0)));
    for (size_t i = 0; !all_good && i < count; i++) {
        if (!sc_valid_loss(sc_get_float(loss, first + i))) {
            sc_wave_reject(wave, i);
        }
    }
    world->kernels->cast(world, wave);
    const uint32_t *segments = wave->segment;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        busy[found] = (uint16_t)i;
        found += segments[i] != SEGCAST_NONE;
    }
    return found;
}

static bool is_in_place(sc_column from, sc_output to) {
    return from.base == to.base && from.step == to.step;
}

/* Moves them all, and then puts the busy ones back. */
static void move_axis(sc_column start, sc_column delta, sc_output end, size_t first, size_t count,
                      const uint16_t *busy, size_t busy_count) {
    float kept[SC_WAVE], ends[SC_WAVE];
    if (!end.base) {
        return;
    }
    for (size_t i = 0; i < busy_count; i++) {
        sc_read_words(start, first + busy[i], 1, &kept[i]);
    }
    if (start.step == sizeof(float) && delta.step == sizeof(float)) {
        const sc_column starts = {start.base, sizeof(float)}, deltas = {delta.base, sizeof(float)};
        for (size_t i = 0; i < count; i++) {
            ends[i] =
                sc_first_end(sc_get_float(starts, first + i), sc_get_float(deltas, first + i));
        }
        sc_write_values(end, first, count, ends, sizeof *ends);
    } else {
        for (size_t i = first; i < first + count; i++) {
            sc_put_float(end, i, sc_first_end(sc_get_float(start, i), sc_get_float(delta, i)));
        }
    }
    for (size_t i = 0; i < busy_count; i++) {
        sc_put(end, first + busy[i], &kept[i], sizeof *kept);
    }
}

/* A column that was not given has `byte` in every byte. */
static void copy_words(sc_column from, int byte, sc_output to, size_t first, size_t count) {
    if (!to.base || is_in_place(from, to)) {
        return;
    }
    uint32_t words[SC_WAVE];
    if (from.base) {
        sc_read_words(from, first, count, words);
    } else {
        memset(words, byte, count * sizeof *words);
    }
    sc_write_values(to, first, count, words, sizeof *words);
}

void sc_move_clear(const segcast_bullets *bullets, const segcast_flight *flight, size_t first,
                   size_t count, const uint16_t *busy, size_t busy_count) {
    const sc_column none = {NULL, 0};
    move_axis(SC_COLUMN(bullets, x), SC_COLUMN(bullets, dx), SC_OUTPUT(flight, x), first, count,
              busy, busy_count);
    move_axis(SC_COLUMN(bullets, y), SC_COLUMN(bullets, dy), SC_OUTPUT(flight, y), first, count,
              busy, busy_count);
    copy_words(SC_COLUMN(bullets, dx), 0, SC_OUTPUT(flight, dx), first, count);
    copy_words(SC_COLUMN(bullets, dy), 0, SC_OUTPUT(flight, dy), first, count);
    if (bullets->z) {
        move_axis(SC_COLUMN(bullets, z), SC_COLUMN(bullets, dz), SC_OUTPUT(flight, z), first, count,
                  busy, busy_count);
    } else {
        copy_words(none, 0, SC_OUTPUT(flight, z), first, count);
    }
    copy_words(SC_COLUMN(bullets, dz), 0, SC_OUTPUT(flight, dz), first, count);
    copy_words(none, 0, SC_OUTPUT(flight, bounces), first, count);
    copy_words(none, 0, SC_OUTPUT(flight, flags), first, count);
    /* All ones are SEGCAST_UNLIMITED and SEGCAST_NONE. */
    copy_words(SC_COLUMN(bullets, bounces_left), 0xFF, SC_OUTPUT(flight, bounces_left), first,
               count);
    copy_words(SC_COLUMN(bullets, pierces_left), 0xFF, SC_OUTPUT(flight, pierces_left), first,
               count);
    copy_words(SC_COLUMN(bullets, ignore2), 0xFF, SC_OUTPUT(flight, ignore2), first, count);
}
