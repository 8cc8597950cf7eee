/* Where made segments go. A maker runs twice: with a writer that only counts, and then, if there is
 * room, with one that writes to the caller's buffer. */
#ifndef SEGCAST_SCENE_MAKERS_WRITER_H
#define SEGCAST_SCENE_MAKERS_WRITER_H

#include "base/check.h"

typedef struct sc_shape_point {
    float x, y;
} sc_shape_point;

/* What a made segment has besides its ends. */
typedef struct sc_segment_style {
    uint32_t id, layers;
    int solid;
    sc_prism prism;
} sc_segment_style;

/* With no columns, it only counts. */
typedef struct sc_segment_writer {
    sc_output ax, ay, bx, by, id, layers, solid, bottom, top, density;
    size_t count;
    bool seams; /* they are wanted */
} sc_segment_writer;

/* Emits every segment of `shape`, the same ones each time. */
typedef void (*sc_maker)(const void *shape, sc_segment_writer *writer);

static inline void sc_write_segment(sc_segment_writer *writer, sc_shape_point a, sc_shape_point b,
                                    const sc_segment_style *style) {
    size_t index = writer->count;
    if (index > SEGCAST_MAX_SEGMENTS) {
        return; /* Already too many, and counting on could wrap a 32-bit size_t. */
    }
    sc_put_float(writer->ax, index, a.x);
    sc_put_float(writer->ay, index, a.y);
    sc_put_float(writer->bx, index, b.x);
    sc_put_float(writer->by, index, b.y);
    sc_put_u32(writer->id, index, style->id);
    sc_put_u32(writer->layers, index, style->layers);
    sc_put_u8(writer->solid, index, (uint8_t)style->solid);
    sc_put_float(writer->bottom, index, style->prism.bottom);
    sc_put_float(writer->top, index, style->prism.top);
    sc_put_float(writer->density, index, style->prism.density);
    writer->count = index + 1;
}

static inline segcast_status sc_check_buffer(const segcast_segment_buffer *buffer) {
    if (buffer->capacity != 0 && !(buffer->ax && buffer->ay && buffer->bx && buffer->by)) {
        return SEGCAST_MISSING_COLUMN;
    }
    bool overlaps = SC_BAD_STRIDE(buffer, ax) || SC_BAD_STRIDE(buffer, ay) ||
                    SC_BAD_STRIDE(buffer, bx) || SC_BAD_STRIDE(buffer, by) ||
                    SC_BAD_STRIDE(buffer, id) || SC_BAD_STRIDE(buffer, layers) ||
                    SC_BAD_STRIDE(buffer, solid) || SC_BAD_STRIDE(buffer, bottom) ||
                    SC_BAD_STRIDE(buffer, top) || SC_BAD_STRIDE(buffer, density);
    return overlaps ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

/* Counts the segments of a valid shape, and writes them if they all fit. */
static inline segcast_status sc_make_segments(sc_maker make, const void *shape,
                                              const segcast_segment_buffer *buffer, size_t *count) {
    const segcast_segment_buffer no_room = {0};
    buffer = buffer ? buffer : &no_room;
    SC_TRY(sc_check_buffer(buffer));

    /* A call that only asks for the room gets what any buffer would need. */
    sc_segment_writer counter = {.seams = buffer->solid || !buffer->ax};
    make(shape, &counter);
    if (counter.count > SEGCAST_MAX_SEGMENTS) {
        return SEGCAST_TOO_MANY;
    }
    *count = counter.count;
    if (counter.count > buffer->capacity) {
        return SEGCAST_NO_ROOM;
    }

    sc_segment_writer writer = {.ax = SC_OUTPUT(buffer, ax),
                                .ay = SC_OUTPUT(buffer, ay),
                                .bx = SC_OUTPUT(buffer, bx),
                                .by = SC_OUTPUT(buffer, by),
                                .id = SC_OUTPUT(buffer, id),
                                .layers = SC_OUTPUT(buffer, layers),
                                .solid = SC_OUTPUT(buffer, solid),
                                .bottom = SC_OUTPUT(buffer, bottom),
                                .top = SC_OUTPUT(buffer, top),
                                .density = SC_OUTPUT(buffer, density),
                                .seams = counter.seams};
    make(shape, &writer);
    return SEGCAST_OK;
}

#endif
