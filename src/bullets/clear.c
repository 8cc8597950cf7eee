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

size_t sc_find_busy(const sc_world *world, sc_wave *wave, const segcast_bullets *bullets,
                    size_t first, size_t count, uint8_t *busy) {
    const segcast_rays rays = as_rays(bullets);
    sc_wave_reset(wave, SC_ANY);
    world->kernels->load(wave, &rays, first, count);
    for (size_t i = 0; i < count; i++) {
        wave->path[i].bx = sc_first_end(wave->path[i].bx, 0);
        wave->path[i].by = sc_first_end(wave->path[i].by, 0);
    }
    for (size_t i = 0; bullets->loss && i < count; i++) {
        if (!sc_valid_loss(sc_get_float(SC_COLUMN(bullets, loss), first + i))) {
            sc_wave_reject(wave, i);
        }
    }
    world->kernels->cast(world, wave);
    size_t found = 0;
    for (size_t byte = 0; byte * 8 < count; byte++) {
        uint32_t bits = 0;
        for (size_t i = byte * 8; i < sc_minz(byte * 8 + 8, count); i++) {
            bits |= (uint32_t)(wave->segment[i] != SEGCAST_NONE) << i % 8;
            found += wave->segment[i] != SEGCAST_NONE;
        }
        busy[byte] = (uint8_t)bits;
    }
    return found;
}

static void move_axis(sc_column start, sc_column delta, sc_output end, sc_output same_delta,
                      size_t first, size_t count, const uint8_t *busy) {
    float starts[SC_WAVE], deltas[SC_WAVE];
    sc_read_words(start, first, count, starts);
    sc_read_words(delta, first, count, deltas);
    for (size_t i = 0; i < count; i++) {
        uint32_t stays = 0U - sc_is_busy(busy, i),
                 moved = sc_float_bits(sc_first_end(starts[i], deltas[i]));
        starts[i] = sc_bits_float((sc_float_bits(starts[i]) & stays) | (moved & ~stays));
    }
    sc_write_values(end, first, count, starts, sizeof *starts);
    sc_write_values(same_delta, first, count, deltas, sizeof *deltas);
}

void sc_move_clear(const segcast_bullets *bullets, const segcast_flight *flight, size_t first,
                   size_t count, const uint8_t *busy) {
    move_axis(SC_COLUMN(bullets, x), SC_COLUMN(bullets, dx), SC_OUTPUT(flight, x),
              SC_OUTPUT(flight, dx), first, count, busy);
    move_axis(SC_COLUMN(bullets, y), SC_COLUMN(bullets, dy), SC_OUTPUT(flight, y),
              SC_OUTPUT(flight, dy), first, count, busy);
    uint32_t words[SC_WAVE];
    memset(words, 0, count * sizeof *words);
    sc_write_values(SC_OUTPUT(flight, bounces), first, count, words, sizeof *words);
    sc_write_values(SC_OUTPUT(flight, flags), first, count, words, sizeof *words);
    if (bullets->bounces_left) {
        sc_read_words(SC_COLUMN(bullets, bounces_left), first, count, words);
    } else {
        memset(words, 0xFF, count * sizeof *words); /* SEGCAST_UNLIMITED */
    }
    sc_write_values(SC_OUTPUT(flight, bounces_left), first, count, words, sizeof *words);
}
