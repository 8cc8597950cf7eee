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
    SC_UNROLL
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
                    size_t first, size_t count, sc_busy *busy) {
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
    uint16_t slots[SC_WAVE];
    size_t found = 0;
    SC_UNROLL
    for (size_t i = 0; i < count; i++) {
        slots[found] = (uint16_t)i;
        found += segments[i] != SEGCAST_NONE;
    }
    for (size_t i = 0; i < found; i++) {
        busy[i] = (sc_busy){(uint32_t)(first + slots[i]), wave->t[slots[i]], segments[slots[i]]};
    }
    return found;
}

static bool is_in_place(sc_column from, sc_output to) {
    return from.base == to.base && from.step == to.step;
}

static SC_NOINLINE void write_words(sc_output to, size_t first, size_t count, const void *words) {
    if (to.step == sizeof(uint32_t)) {
        sc_write_values(to, first, count, words, sizeof(uint32_t));
        return;
    }
    SC_UNROLL
    for (size_t i = 0; i < count; i++) {
        memcpy(to.base + (first + i) * to.step, (const uint32_t *)words + i, sizeof(uint32_t));
    }
}

static void move_axis(sc_column start, sc_column delta, sc_output end, size_t first, size_t count,
                      const sc_busy *busy, size_t busy_count) {
    float starts[SC_WAVE], ends[SC_WAVE];
    if (!end.base) {
        return;
    }
    sc_read_words(start, first, count, starts);
    sc_read_words(delta, first, count, ends);
    for (size_t i = 0; i < count; i++) {
        ends[i] = sc_first_end(starts[i], ends[i]);
    }
    for (size_t i = 0; i < busy_count; i++) {
        const size_t slot = busy[i].index - first;
        memcpy(&ends[slot], &starts[slot], sizeof *ends);
    }
    write_words(end, first, count, ends);
}

static void copy_words(sc_column from, uint32_t otherwise, sc_output to, size_t first,
                       size_t count) {
    uint32_t words[SC_WAVE];
    if (to.base && !is_in_place(from, to)) {
        sc_read_words_or(from, first, count, otherwise, words);
        write_words(to, first, count, words);
    }
}

void sc_move_clear(const segcast_bullets *bullets, const segcast_flight *flight, size_t first,
                   size_t count, const sc_busy *busy, size_t busy_count) {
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
    copy_words(SC_COLUMN(bullets, bounces_left), SEGCAST_UNLIMITED, SC_OUTPUT(flight, bounces_left),
               first, count);
    copy_words(SC_COLUMN(bullets, pierces_left), SEGCAST_UNLIMITED, SC_OUTPUT(flight, pierces_left),
               first, count);
    copy_words(SC_COLUMN(bullets, ignore2), SEGCAST_NONE, SC_OUTPUT(flight, ignore2), first, count);
}
