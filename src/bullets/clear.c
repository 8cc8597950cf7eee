#include "bullets/clear.h"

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
                          .stride = {.x = b->stride.x,
                                     .y = b->stride.y,
                                     .dx = b->stride.dx,
                                     .dy = b->stride.dy,
                                     .mask = b->stride.mask,
                                     .ignore = b->stride.ignore,
                                     .ignore2 = b->stride.ignore2,
                                     .radius = b->stride.radius}};
}

void sc_find_busy(const sc_world *world, sc_wave *wave, const segcast_bullets *bullets,
                  size_t first, size_t count, uint8_t *busy) {
    const segcast_rays rays = as_rays(bullets);
    sc_wave_reset(wave, SC_FIRST);
    world->kernels->load(wave, &rays, first, count);
    sc_line *paths = wave->path;
    for (size_t i = 0; i < count; i++) {
        paths[i].bx = sc_first_end(paths[i].bx, 0);
        paths[i].by = sc_first_end(paths[i].by, 0);
    }
    for (size_t i = 0; bullets->loss && i < count; i++) {
        if (!sc_valid_loss(sc_get_float(SC_COLUMN(bullets, loss), first + i))) {
            sc_wave_reject(wave, i);
        }
    }
    world->kernels->cast(world, wave);
    const uint32_t *segments = wave->segment;
    for (size_t byte = 0; byte * 8 < count; byte++) {
        uint32_t bits = 0;
        for (size_t i = byte * 8; i < sc_minz(byte * 8 + 8, count); i++) {
            bits |= (uint32_t)(segments[i] != SEGCAST_NONE) << i % 8;
        }
        busy[byte] = (uint8_t)bits;
    }
}

size_t sc_list_busy(const uint8_t *busy, size_t count, uint16_t *places) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        places[found] = (uint16_t)i;
        found += busy[i / 8] >> i % 8 & 1U;
    }
    return found;
}

static bool is_in_place(sc_column from, sc_output to) {
    return from.base == to.base && from.step == to.step;
}

static void move_axis(sc_column start, sc_column delta, sc_output end, sc_output same_delta,
                      size_t first, size_t count, const uint16_t *busy, size_t busy_count) {
    float ends[SC_WAVE], deltas[SC_WAVE];
    sc_read_words(start, first, count, ends);
    sc_read_words(delta, first, count, deltas);
    for (size_t i = 0; i < count; i++) {
        ends[i] = sc_first_end(ends[i], deltas[i]);
    }
    for (size_t i = 0; i < busy_count; i++) {
        sc_read_words(start, first + busy[i], 1, &ends[busy[i]]);
    }
    sc_write_values(end, first, count, ends, sizeof *ends);
    if (!is_in_place(delta, same_delta)) {
        sc_write_values(same_delta, first, count, deltas, sizeof *deltas);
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
    move_axis(SC_COLUMN(bullets, x), SC_COLUMN(bullets, dx), SC_OUTPUT(flight, x),
              SC_OUTPUT(flight, dx), first, count, busy, busy_count);
    move_axis(SC_COLUMN(bullets, y), SC_COLUMN(bullets, dy), SC_OUTPUT(flight, y),
              SC_OUTPUT(flight, dy), first, count, busy, busy_count);
    copy_words(none, 0, SC_OUTPUT(flight, bounces), first, count);
    copy_words(none, 0, SC_OUTPUT(flight, flags), first, count);
    /* All ones are SEGCAST_UNLIMITED and SEGCAST_NONE. */
    copy_words(SC_COLUMN(bullets, bounces_left), 0xFF, SC_OUTPUT(flight, bounces_left), first,
               count);
    copy_words(SC_COLUMN(bullets, pierces_left), 0xFF, SC_OUTPUT(flight, pierces_left), first,
               count);
    copy_words(SC_COLUMN(bullets, ignore2), 0xFF, SC_OUTPUT(flight, ignore2), first, count);
}
