/* Fans of rays against a list of segments, with no index. A vector of segments is taken at a time,
 * and each is drawn into a depth buffer over the span of each fan that it may meet. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_OTHERS_H
#define SEGCAST_KERNEL_VIEW_SCAN_OTHERS_H

#include "kernel/view/scan/spans.h"

typedef struct fan_memory {
    depth_buffer depth;
    SC_ALIGNED double terms[THIN_TERMS][DEPTH_PAIRS];
    fan_view views[DEPTH_RUNS];
    /* Thin spans of several groups are kept apart, so that the loop over groups is predictable. */
    span_list thin, wide, round;
} fan_memory;

_Static_assert(sizeof(fan_memory) <= SC_KERNEL_BYTES, "it lies in the wave's working memory");

/* It also drops one-sided segments that have their backs to the eye. */
SC_INLINE void keep_thin_terms(fan_memory *memory, size_t place, const fan_segments *given) {
    fan_view *view = &memory->views[place];
    lane_mask backs = 0;
    SC_UNROLL
    for (size_t half = 0; half < 2; half++) {
        vd terms[THIN_TERMS];
        backs |= find_thin_terms(terms, vd_sub(given->x[half], vd_splat(view->wide_x)),
                                 vd_sub(given->y[half], vd_splat(view->wide_y)), given->sx[half],
                                 given->sy[half], given->length[half], vd_splat(view->error))
                 << half * VD_LANES;
        SC_UNROLL
        for (size_t k = 0; k < THIN_TERMS; k++) {
            store_doubles(memory->terms[k] + place * V_LANES + half * VD_LANES, terms[k]);
        }
    }
    if (SC_RARELY(given->one_sided != 0)) {
        view->lanes &= ~(backs & given->one_sided & ~given->round);
    }
}

SC_INLINE void list_pairs(fan_memory *memory, fan_view *view, const fan_segments *given) {
    const ray_ranges rays = find_ray_ranges(view);
    const lane_mask round = view->lanes & given->round, thin = view->lanes & ~given->round;
    if (round != 0) {
        const vf size = vf_mul(given->radius, vf_splat(view->per_range));
        view->is_ordinary =
            given->points & ~rays.surrounds &
            vm_bits(vm_and(vf_le(vf_splat(0x1p-20F), size), vf_le(size, vf_splat(0x1p8F))));
        list_spans(&memory->round, NULL, view, rays, round);
    }
    if (thin != 0) {
        list_spans(&memory->thin, &memory->wide, view, rays, thin);
    }
}

/* Each pass is short, so that a CPU works on several runs at once. */
static SC_NOINLINE void list_all_pairs(fan_memory *memory, size_t runs, const fan_segments *given) {
    memory->thin.count = memory->wide.count = memory->round.count = 0;
    for (size_t place = 0; place < runs; place++) {
        find_end_bearings(&memory->views[place], given);
    }
    for (size_t place = 0; place < runs; place++) {
        if (memory->views[place].lanes & ~given->round) {
            keep_thin_terms(memory, place, given);
        }
    }
    for (size_t place = 0; place < runs; place++) {
        if (memory->views[place].lanes != 0) {
            list_pairs(memory, &memory->views[place], given);
        }
    }
}

static SC_NOINLINE void draw_thin_spans(fan_memory *memory, const span_list *list, size_t first) {
    for (size_t i = 0, count = list->count; i < count; i++) {
        ray_span span = span_of(list->span[i]);
        const vd tag = tag_bits(first + span.pair % V_LANES);
        vd terms[THIN_TERMS];
        SC_UNROLL
        for (size_t k = 0; k < THIN_TERMS; k++) {
            terms[k] = vd_splat(memory->terms[k][span.pair]);
        }
        do {
            draw_thin(&memory->depth, span.at, terms, tag);
        } while ((span.at += VD_LANES) < span.end);
    }
}

static SC_NOINLINE void draw_round_spans(fan_memory *memory, const sc_world *world,
                                         const sc_beam_run *runs, const fan_segments *given,
                                         size_t first) {
    const lane_mask plain = world->skip_end || world->skip_leaving ? 0 : ~given->one_sided;
    sc_line lines[V_LANES];
    float radii[V_LANES];
    vf_store_lines(lines, given->line);
    vf_store(radii, given->radius);
    for (size_t i = 0, count = memory->round.count; i < count; i++) {
        ray_span span = span_of(memory->round.span[i]);
        const size_t lane = span.pair % V_LANES;
        const fan_view *view = &memory->views[span.pair / V_LANES];
        const sc_capsule shape = {lines[lane], radii[lane]};
        if ((view->is_ordinary & plain) >> lane & 1) {
            draw_circle(&memory->depth, span.at, span.end, shape.line.ax - view->wide_x,
                        shape.line.ay - view->wide_y, shape.radius, tag_bits(first + lane));
        } else if (given->one_sided >> lane & 1) { /* Which way it faces is left to a cast. */
            for (; span.at < span.end; span.at += VD_LANES) {
                store_doubles(memory->depth.key + span.at, unsure_key(vd_splat(2 * FIRST_KEY)));
            }
        } else {
            const size_t start = span_of(view->span).at;
            draw_capsule(memory->depth.key + start, span.at - start, span.end - start, world,
                         &runs[span.pair / V_LANES], shape, (uint32_t)(first + lane));
        }
    }
}

/* For up to DEPTH_RUNS. Returns false if no segment came near a ray, and the buffer is unset. */
SC_INLINE bool draw_segments(fan_memory *memory, const sc_world *world, const sc_beam_run *runs,
                             size_t count, const segcast_segments *segments) {
    bool drawn = false;
    for (size_t place = 0, group = 0; place < count; place++) {
        open_view(&memory->views[place], &runs[place], place, group);
        group += (runs[place].count + VD_LANES - 1) / VD_LANES;
    }
    for (size_t first = 0; first < segments->count; first += V_LANES) {
        fan_segments given;
        read_fan_segments(&given, segments, first);
        list_all_pairs(memory, count, &given);
        if (!drawn && memory->thin.count + memory->wide.count + memory->round.count > 0) {
            for (size_t place = 0; place < count; place++) {
                clear_depths(&memory->depth, span_of(memory->views[place].span).at, runs[place]);
            }
            drawn = true;
        }
        draw_thin_spans(memory, &memory->thin, first);
        draw_thin_spans(memory, &memory->wide, first);
        if (memory->round.count > 0) {
            draw_round_spans(memory, world, runs, &given, first);
        }
    }
    return drawn;
}

static size_t meet_others(const sc_world *world, sc_wave *wave, const sc_beam_run *runs,
                          size_t run_count, const sc_others *others, uint32_t *unsure) {
    fan_memory *memory = wave->work;
    size_t unsure_count = 0;
    for (size_t count; run_count > 0; runs += count, run_count -= count) {
        count = sc_minz(run_count, DEPTH_RUNS);
        const bool drawn = draw_segments(memory, world, runs, count, others->segments);
        for (size_t place = 0; drawn && place < count; place++) {
            unsure_count = take_depths(&memory->depth, span_of(memory->views[place].span).at, wave,
                                       runs[place], others, unsure, unsure_count);
        }
    }
    return unsure_count;
}

#endif
