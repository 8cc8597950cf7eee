/* Reads the caller's rays into a wave, and rejects the bad ones. */
#ifndef SEGCAST_KERNEL_CAST_LOAD_H
#define SEGCAST_KERNEL_CAST_LOAD_H

#include "engine/wave.h"
#include "kernel/vector.h"

static void read_words_or(sc_column column, size_t first, size_t count, uint32_t otherwise,
                          void *to) {
    if (column.base && column.step != 0) {
        sc_read_words(column, first, count, to);
        return;
    }
    vi value = vi_splat(sc_get_u32_or(column, 0, otherwise));
    for (size_t i = 0; i < count; i += V_LANES) {
        vi_store((uint32_t *)to + i, value);
    }
}

/* Elements `first` onward as whole vectors: in place if they can be, else copied and padded. */
static const unsigned char *whole_vectors(sc_column column, size_t first, size_t count,
                                          float *copy) {
    if (column.step == sizeof(float) && count % V_LANES == 0) {
        return column.base + first * sizeof(float);
    }
    vf_store(copy + count / V_LANES * V_LANES, vf_splat(0));
    read_words_or(column, first, count, 0, copy);
    return (const unsigned char *)copy;
}

/* As integers, the sizes of floats rise through infinity to NaN. */
SC_INLINE vi size_bits(vf value) {
    return vf_bits_of(vf_abs(value));
}

/* Negative in the lanes that are out of range. */
SC_INLINE vi headroom(vf value) {
    return vi_sub(vi_splat(sc_float_bits(SEGCAST_MAX_COORDINATE)), size_bits(value));
}

static bool load_paths(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count) {
    float(*copy)[SC_LONG_WAVE + SC_PAD] = wave->work;
    _Static_assert(4 * sizeof *copy <= SC_KERNEL_BYTES, "the copies lie in the working memory");
    sc_line *paths = wave->path;
    float *t = wave->t;
    bool delta = rays->dx != NULL;
    const unsigned char *x = whole_vectors(SC_COLUMN(rays, x), first, count, copy[0]);
    const unsigned char *y = whole_vectors(SC_COLUMN(rays, y), first, count, copy[1]);
    const unsigned char *to_x =
        whole_vectors(delta ? SC_COLUMN(rays, dx) : SC_COLUMN(rays, end_x), first, count, copy[2]);
    const unsigned char *to_y =
        whole_vectors(delta ? SC_COLUMN(rays, dy) : SC_COLUMN(rays, end_y), first, count, copy[3]);
    vi room = vi_splat(0);
    for (size_t i = 0; i < count; i += V_LANES) {
        size_t at = i * sizeof(float);
        vf_line path = {vf_load(x + at), vf_load(y + at), vf_load(to_x + at), vf_load(to_y + at)};
        if (delta) {
            path.bx = vf_add(path.ax, path.bx);
            path.by = vf_add(path.ay, path.by);
        }
        room = vi_or(room, vi_or(vi_or(headroom(path.ax), headroom(path.ay)),
                                 vi_or(headroom(path.bx), headroom(path.by))));
        vf_store_lines(paths + i, path);
    }
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_store(t + i, vf_splat(1));
    }
    memset(wave->segment, 0xFF, count * sizeof *wave->segment); /* SEGCAST_NONE */
    return vm_bits(vi_negative(room)) == 0;
}

static bool load_radii(sc_wave *wave, sc_column radii, size_t first, size_t count) {
    if (radii.step == 0) {
        read_words_or(radii, first, count, 0, wave->radius);
        wave->max_radius = wave->radius[0];
        return sc_valid_radius(wave->max_radius);
    }
    const unsigned char *from = whole_vectors(radii, first, count, wave->radius);
    float *to = wave->radius;
    vf most = vf_splat(0);
    vm good = vm_splat(true);
    for (size_t i = 0; i < count; i += V_LANES) {
        vf radius = vf_load(from + i * sizeof(float));
        vf_store(to + i, radius);
        good = vm_and(good, vf_le(vf_splat(0), radius));
        most = vf_max(most, radius);
    }
    wave->max_radius = vf_greatest(most);
    return vm_bits(good) == V_ALL && wave->max_radius <= SEGCAST_MAX_COORDINATE;
}

static SC_NOINLINE bool load_rises(sc_wave *wave, const segcast_rays *rays, size_t first,
                                   size_t count) {
    float(*copy)[SC_LONG_WAVE + SC_PAD] = wave->work;
    const bool delta = rays->dz != NULL;
    const unsigned char *z = whole_vectors(SC_COLUMN(rays, z), first, count, copy[0]);
    const unsigned char *to_z =
        whole_vectors(delta ? SC_COLUMN(rays, dz) : SC_COLUMN(rays, end_z), first, count, copy[1]);
    vi room = vi_splat(0);
    for (size_t i = 0; i < count; i += V_LANES) {
        const vf az = vf_load(z + i * sizeof(float)), given = vf_load(to_z + i * sizeof(float));
        const vf bz = delta ? vf_add(az, given) : given;
        room = vi_or(room, vi_or(headroom(az), headroom(bz)));
        vf_store(copy[0] + i, az);
        vf_store(copy[1] + i, bz);
    }
    sc_rise *rises = wave->rise;
    for (size_t i = 0; i < count; i++) {
        rises[i] = (sc_rise){copy[0][i], copy[1][i]};
    }
    wave->has_z = true;
    return vm_bits(vi_negative(room)) == 0;
}

static bool load_wave(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count) {
    if (count < SC_FEW || !load_paths(wave, rays, first, count) ||
        (rays->radius && !load_radii(wave, SC_COLUMN(rays, radius), first, count)) ||
        (rays->z && !load_rises(wave, rays, first, count))) {
        return sc_wave_load(wave, rays, first, count);
    }
    wave->count = count;
    wave->filtered = rays->mask || rays->ignore || rays->ignore2;
    if (wave->filtered) {
        read_words_or(SC_COLUMN(rays, mask), first, count, SEGCAST_ALL_LAYERS, wave->mask);
        read_words_or(SC_COLUMN(rays, ignore), first, count, SEGCAST_NONE, wave->ignore);
        read_words_or(SC_COLUMN(rays, ignore2), first, count, SEGCAST_NONE, wave->ignore2);
    }
    return true;
}

#endif
