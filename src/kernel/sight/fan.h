/* A fan: a gaze's candidates in order of bearing, so that a shadow falls on a run of them. */
#ifndef SEGCAST_KERNEL_SIGHT_FAN_H
#define SEGCAST_KERNEL_SIGHT_FAN_H

#include "kernel/sight/gaze.h"

enum { FAN_ROOM = SC_SURVEYED + SC_PAD };

typedef struct fan {
    size_t count;
    /* A fan of few targets merges bins: it drops this many of their low bits. */
    uint32_t coarseness;
    SC_ALIGNED uint32_t starts[GAZE_BINS + SC_PAD]; /* by merged bin: its first target */
    uint32_t word[FAN_ROOM];
    float x[FAN_ROOM], y[FAN_ROOM], bearing[FAN_ROOM];
    /* The deepest that each lies in any shadow so far. Above GAZE_ERROR it is surely hidden, and
     * below -GAZE_ERROR surely not. */
    float shade[FAN_ROOM];
} fan;

/* The targets from `first` up to `end`. */
typedef struct fan_run {
    uint32_t first, end;
} fan_run;

/* An arc's first merged bin, and in the upper half the one after its last. It is (0, 0) if the arc
 * is behind. */
SC_INLINE vi bins_of_arc(arc span, float bins) {
    vf low = vf_sub(span.low, vf_splat(GAZE_ERROR)), high = vf_add(span.high, vf_splat(GAZE_ERROR));
    vi ahead = vi_and(vf_le(low, vf_splat(1)), vf_le(vf_splat(-1), high));
    vi end = vi_add(bin_of(high, bins), vi_splat(1));
    return vi_and(ahead, vi_or(bin_of(low, bins), vi_shl(end, 16)));
}

SC_INLINE uint32_t fan_bins(const fan *targets) {
    return (uint32_t)GAZE_BINS >> targets->coarseness;
}

SC_INLINE fan_run run_of_bins(const fan *targets, uint32_t bins) {
    return (fan_run){targets->starts[bins & 0xFFFFU], targets->starts[bins >> 16]};
}

SC_INLINE void clear_starts(fan *targets) {
    const size_t bins = fan_bins(targets);
    SC_UNROLL
    for (size_t i = 0; i <= bins; i += V_LANES) {
        vi_store(targets->starts + i, vi_splat(0));
    }
}

/* Counts the words in each bin, and gives each its rank there. */
SC_INLINE void rank_words(fan *to, const uint32_t *words, size_t count, uint32_t *ranks) {
    const uint32_t shift = GAZE_BIN_SHIFT + to->coarseness;
    clear_starts(to);
    for (size_t first = 0; first < count; first += SCATTER_BATCH) {
        size_t bins[SCATTER_BATCH];
        SC_UNROLL
        for (size_t i = 0; i < SCATTER_BATCH; i++) {
            bins[i] = words[first + i] >> shift;
        }
        SC_UNROLL
        for (size_t i = 0; i < SCATTER_BATCH; i++) {
            ranks[first + i] = to->starts[bins[i]]++;
        }
    }
}

/* A counting sort. The last batch is filled up with words that stay at the end. */
static void sort_fan(fan *to, uint32_t *words, size_t count) {
    uint32_t ranks[FAN_ROOM];
    to->count = count;
    to->coarseness = 0;
    while (fan_bins(to) > count + 16) {
        to->coarseness++;
    }
    const uint32_t shift = GAZE_BIN_SHIFT + to->coarseness, bins = fan_bins(to);
    for (size_t i = 0; i < SCATTER_BATCH; i++) {
        words[count + i] = words[0] | UINT32_MAX << GAZE_BIN_SHIFT;
    }
    rank_words(to, words, count, ranks);
    uint32_t total = 0;
    SC_UNROLL
    for (size_t bin = 0; bin < bins; bin++) {
        uint32_t size = to->starts[bin];
        to->starts[bin] = total;
        total += size;
    }
    to->starts[bins] = (uint32_t)count;
    for (size_t first = 0; first < count; first += SCATTER_BATCH) {
        uint32_t *places[SCATTER_BATCH];
        SC_UNROLL
        for (size_t i = 0; i < SCATTER_BATCH; i++) {
            places[i] = to->word + to->starts[words[first + i] >> shift] + ranks[first + i];
        }
        SC_UNROLL
        for (size_t i = 0; i < SCATTER_BATCH; i++) {
            *places[i] = words[first + i];
        }
    }
}

/* Takes the last candidates away, as many as fit. */
static SC_NOINLINE void open_fan(fan *to, const sc_tile *tile, const gaze_frame *view,
                                 sc_candidates *candidates) {
    const size_t count = sc_minz(candidates->count, SC_SURVEYED);
    candidates->count -= count;
    sort_fan(to, candidates->word + candidates->count, count);
    const gaze_frame from = *view;
    uint32_t *places = candidates->word + candidates->count;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi_store(places + i, vi_and(vi_load(to->word + i), vi_splat(SC_PLACE)));
    }
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_point point =
            seen_from(&from, vf_gather(tile->x, places + i), vf_gather(tile->y, places + i));
        vf_store(to->x + i, point.x);
        vf_store(to->y + i, point.y);
        /* A close target has no true bearing, so it gets one that is in no wall's shadow. */
        vi close = vf_lt(vf_taxicab(point), vf_splat(SC_TINY));
        vf_store(to->bearing + i, vf_select(close, vf_splat(8), bearing_ahead(point)));
        vf_store(to->shade + i, vf_splat(-1));
    }
}

SC_INLINE void find_starts(fan *targets) {
    const uint32_t shift = GAZE_BIN_SHIFT + targets->coarseness;
    const size_t bins = fan_bins(targets), count = targets->count;
    clear_starts(targets);
    SC_UNROLL
    for (size_t i = 0; i < count; i++) {
        targets->starts[(targets->word[i] >> shift) + 1] = (uint32_t)i + 1;
    }
    uint32_t start = 0;
    SC_UNROLL
    for (size_t bin = 0; bin <= bins; bin++) {
        start = targets->starts[bin] > start ? targets->starts[bin] : start;
        targets->starts[bin] = start;
    }
}

static void keep_lanes(fan *targets, const uint8_t *lanes, size_t vectors) {
    size_t kept = 0;
    for (size_t vector = 0, i = 0; vector < vectors; vector++, i += V_LANES) {
        v_packing packing = v_packing_of(lanes[vector]);
        size_t count = sc_lane_counts[lanes[vector]];
        vf_store(targets->x + kept, vf_pack(vf_load(targets->x + i), packing));
        vf_store(targets->y + kept, vf_pack(vf_load(targets->y + i), packing));
        vf_store(targets->bearing + kept, vf_pack(vf_load(targets->bearing + i), packing));
        vf_store(targets->shade + kept, vf_pack(vf_load(targets->shade + i), packing));
        vi_store(targets->word + kept, vi_pack(vi_load(targets->word + i), packing));
        kept += count;
    }
    targets->count = kept;
    find_starts(targets);
}

/* Drops the hidden targets. Every shadow that begins within `settled` has been cast, so the nearer
 * targets leave too, as seen or unsure. If it is the `last` time, so do all the others. */
static void sift_fan(fan *targets, float settled, bool last, sc_findings *found) {
    sc_verdict *seen = &found->seen, *unsure = &found->unsure;
    enum { VECTORS = SC_SURVEYED / V_LANES };
    const vf limit = vf_splat(settled * settled * (1 - GAZE_ERROR));
    const size_t count = targets->count;
    uint8_t lit[VECTORS], doubtful[VECTORS], staying[VECTORS];
    size_t vectors = 0;
    uint32_t any_doubtful = 0;
    vf_store(targets->shade + count, vf_splat(1));
    for (size_t i = 0; i < count; i += V_LANES, vectors++) {
        vf_point point = {vf_load(targets->x + i), vf_load(targets->y + i)};
        vf shade = vf_load(targets->shade + i);
        vi flags = vi_and(vi_load(targets->word + i), vi_splat(SC_VIEW_UNSURE));
        vi clear = vi_and(vf_lt(shade, vf_splat(-GAZE_ERROR)), vi_eq(flags, vi_splat(0)));
        uint32_t live = vi_bits(vf_le(shade, vf_splat(GAZE_ERROR)));
        uint32_t nearby = vi_bits(vf_lt(vf_dot(point, point), limit)) & live;
        lit[vectors] = (uint8_t)(vi_bits(clear) & nearby);
        doubtful[vectors] = (uint8_t)((last ? live : nearby) ^ lit[vectors]);
        staying[vectors] = (uint8_t)(live ^ nearby);
        any_doubtful |= doubtful[vectors];
    }
    seen->count += pack_vectors(seen->word + seen->count, targets->word, lit, vectors);
    if (any_doubtful != 0) {
        unsure->count +=
            pack_vectors(unsure->word + unsure->count, targets->word, doubtful, vectors);
    }
    if (last) {
        targets->count = 0;
    } else {
        keep_lanes(targets, staying, vectors);
    }
}

#endif
