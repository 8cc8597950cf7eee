/* Where made segments go. A maker runs twice: into a sink that only counts, and then, if there is
 * room, into one that writes to the caller's buffer. */
#ifndef SEGCAST_SHAPES_SINK_H
#define SEGCAST_SHAPES_SINK_H

#include "base/check.h"

typedef struct sc_corner {
    float x, y;
} sc_corner;

/* All zero, it only counts. */
typedef struct sc_sink {
    sc_output ax, ay, bx, by, id;
    size_t count;
} sc_sink;

/* Emits every segment of `shape`, the same ones each time. */
typedef void (*sc_maker)(const void *shape, sc_sink *sink);

static inline void sc_sink_add(sc_sink *sink, sc_corner a, sc_corner b, uint32_t id) {
    size_t index = sink->count;
    if (index > SEGCAST_MAX_SEGMENTS) {
        return; /* Already too many, and counting on could wrap a 32-bit size_t. */
    }
    sc_put_float(sink->ax, index, a.x);
    sc_put_float(sink->ay, index, a.y);
    sc_put_float(sink->bx, index, b.x);
    sc_put_float(sink->by, index, b.y);
    sc_put_u32(sink->id, index, id);
    sink->count = index + 1;
}

static inline segcast_status sc_check_buffer(const segcast_segment_buffer *buffer) {
    SC_TRY(SC_CHECK_RESERVED(buffer));
    if (buffer->stride.reserved != 0) {
        return SEGCAST_RESERVED_NOT_ZERO;
    }
    if (buffer->capacity != 0 && !(buffer->ax && buffer->ay && buffer->bx && buffer->by)) {
        return SEGCAST_MISSING_COLUMN;
    }
    bool overlaps = SC_BAD_STRIDE(buffer, ax) || SC_BAD_STRIDE(buffer, ay) ||
                    SC_BAD_STRIDE(buffer, bx) || SC_BAD_STRIDE(buffer, by) ||
                    SC_BAD_STRIDE(buffer, id);
    return overlaps ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

/* Counts the segments of a valid shape, and writes them if they all fit. */
static inline segcast_status sc_make_segments(sc_maker make, const void *shape,
                                              const segcast_segment_buffer *buffer, size_t *count) {
    const segcast_segment_buffer no_room = {0};
    buffer = buffer ? buffer : &no_room;
    SC_TRY(sc_check_buffer(buffer));

    sc_sink counter = {.count = 0};
    make(shape, &counter);
    if (counter.count > SEGCAST_MAX_SEGMENTS) {
        return SEGCAST_TOO_MANY;
    }
    *count = counter.count;
    if (counter.count > buffer->capacity) {
        return SEGCAST_NO_ROOM;
    }

    sc_sink writer = {.ax = SC_OUTPUT(buffer, ax),
                      .ay = SC_OUTPUT(buffer, ay),
                      .bx = SC_OUTPUT(buffer, bx),
                      .by = SC_OUTPUT(buffer, by),
                      .id = SC_OUTPUT(buffer, id)};
    make(shape, &writer);
    return SEGCAST_OK;
}

#endif
