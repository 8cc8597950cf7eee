/* The reference for proximity: every probe against every segment. */
#include "engine/near.h"

/* Finds the first neighbor whose rank is *rank or more, and moves *rank past it. */
static bool next_neighbor(const sc_world *world, const sc_probe *probe, uint32_t *rank,
                          sc_neighbor *neighbor) {
    while (*rank < sc_rank_count(world)) {
        sc_segment segment = sc_world_segment(world, sc_number_of_rank(world, (*rank)++));
        if (sc_probe_counts(probe, &segment) && sc_probe_reaches(probe, &segment)) {
            *neighbor = sc_neighbor_of(probe, &segment);
            return true;
        }
    }
    return false;
}

static sc_neighbor nearest_to(const sc_world *world, const sc_probe *probe) {
    sc_neighbor best = sc_no_neighbor(probe), next;
    for (uint32_t rank = 0; next_neighbor(world, probe, &rank, &next);) {
        if (best.segment == SEGCAST_NONE || next.distance < best.distance ||
            (next.distance == best.distance && sc_wins_tie(world, next.segment, best.segment))) {
            best = next;
        }
    }
    return best;
}

static void nearest(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                    sc_arena memory) {
    (void)memory;
    for (size_t slot = 0; slot < wave->count; slot++) {
        sc_probe probe = sc_probe_at(wave, slot);
        sc_set_row(rows, slot,
                   probe.radius < 0 ? sc_invalid_neighbor() : nearest_to(world, &probe));
    }
}

static void overlaps(const sc_world *world, const sc_probe_wave *wave, sc_neighbor_rows *rows,
                     sc_arena memory) {
    (void)memory;
    for (size_t slot = 0; slot < wave->count; slot++) {
        sc_probe probe = sc_probe_at(wave, slot);
        if (probe.radius < 0) {
            sc_append_row(rows, slot, sc_invalid_neighbor());
            continue;
        }
        sc_neighbor next;
        for (uint32_t rank = 0; next_neighbor(world, &probe, &rank, &next);) {
            sc_append_row(rows, slot, next);
        }
    }
}

const sc_near_kernels SC_KERNELS(SCALAR, NEAR) = {nearest, overlaps};
