/* Writes ordered vertices to the caller's columns, without those that add nothing. */
#include "query/view/polygon/ring.h"

static bool same_place(const sc_vertex *a, const sc_vertex *b) {
    return (a->x == b->x) & (a->y == b->y);
}

/* Whether b lies in line between two edges of one name, or is the tip of a spike of no width. */
SC_INLINE bool adds_nothing(const sc_vertex *a, const sc_vertex *b, const sc_vertex *c) {
    const sc_line in = {a->x, a->y, b->x, b->y}, out = {b->x, b->y, c->x, c->y};
    const sc_offset p = sc_direction(in), q = sc_direction(out);
    return SC_RARELY(fabs(sc_cross(p, q)) <= sc_cross_size(p, q) * 0x1p-51) &&
           (a->segment == b->segment || sc_offset_dot(p, q) <= 0) && sc_cross_sign(in, out) == 0;
}

/* The name of the edge that replaces those from a to b and from b to c. */
static uint32_t joined_name(const sc_vertex *a, const sc_vertex *b, const sc_vertex *c) {
    const sc_offset in = sc_direction((sc_line){a->x, a->y, b->x, b->y});
    const sc_offset out = sc_direction((sc_line){b->x, b->y, c->x, c->y});
    return sc_offset_dot(in, in) > sc_offset_dot(out, out) ? a->segment : b->segment;
}

/* Returns the new count. */
SC_INLINE size_t keep(sc_vertex *kept, size_t count, const sc_vertex *vertex) {
    for (; count >= 2 && adds_nothing(&kept[count - 2], &kept[count - 1], vertex); count--) {
        kept[count - 2].segment = joined_name(&kept[count - 2], &kept[count - 1], vertex);
    }
    count -= count > 0 && same_place(&kept[count - 1], vertex);
    kept[count] = *vertex;
    return count + 1;
}

/* Where an edge passes within a rounding of the eye, it may pass on the wrong side. Then it goes
 * through the eye instead. */
static size_t keep_eye_in(sc_point eye, sc_vertex *kept, size_t count, const sc_vertex *next) {
    const sc_vertex *last = &kept[count - 1];
    if (sc_turn(eye, last, next) >= 0) {
        return count;
    }
    return keep(kept, count,
                &(sc_vertex){eye.x, eye.y, last->segment, last->quadrant, SC_VERTEX_EYE});
}

static void write_vertices(const sc_writer *writer, size_t at, const sc_vertex *vertices,
                           size_t count) {
    const sc_output x = writer->x, y = writer->y, segment = writer->segment;
    count = at < writer->end ? sc_minz(count, writer->end - at) : 0;
    if (!x.base || !y.base) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        sc_put_float(x, at + i, vertices[i].x + 0.0F);
        sc_put_float(y, at + i, vertices[i].y + 0.0F);
        sc_put_u32(segment, at + i, vertices[i].segment);
    }
}

static void make_room(sc_writer *writer) {
    const size_t leaving = writer->count - SC_LOOK_BACK;
    if (writer->next == writer->first) {
        memcpy(writer->head, writer->kept, sizeof writer->head);
    }
    write_vertices(writer, writer->next, writer->kept, leaving);
    writer->next += leaving;
    memmove(writer->kept, writer->kept + leaving, SC_LOOK_BACK * sizeof *writer->kept);
    writer->count = SC_LOOK_BACK;
}

/* Returns whether it was simply appended. */
static bool add_vertex(sc_writer *writer, const sc_vertex *vertex) {
    const size_t before = writer->count;
    if (vertex->kind == SC_VERTEX_DROPPED) {
        return false;
    }
    const bool leaps = before > 0 && vertex->quadrant - writer->kept[before - 1].quadrant >= 2;
    if (leaps) {
        writer->count = keep_eye_in(writer->eye, writer->kept, before, vertex);
    }
    writer->count = keep(writer->kept, writer->count, vertex);
    return !leaps && writer->count > before;
}

/* A vertex was judged with the two before it, so it can be copied only if those were. */
void sc_writer_add(sc_writer *writer, const sc_vertex *vertices, size_t end,
                   const uint32_t *suspects) {
    if (writer->count >= SC_LOOK_BACK + SC_HEAD) {
        make_room(writer);
    }
    for (size_t i = 1, appended = 0; i < end;) {
        while (*suspects < i) {
            suspects++;
        }
        if (appended < 2 || *suspects == i) {
            appended = add_vertex(writer, &vertices[i++]) ? appended + 1 : 0;
        } else {
            const size_t count = sc_minz(*suspects, end) - i;
            memcpy(writer->kept + writer->count, vertices + i, count * sizeof *vertices);
            writer->count += count;
            i += count;
        }
    }
}

/* Removes what adds nothing where the last vertex meets the first, of a polygon that is all still
 * here. Returns its first vertex. */
static const sc_vertex *join_ends(sc_writer *writer) {
    sc_vertex *first = writer->kept, *last = first + writer->count - 1;
    while (last - first >= 2) {
        if (adds_nothing(last - 1, last, first)) {
            last[-1].segment = joined_name(last - 1, last, first);
            last--;
        } else if (adds_nothing(last, first, first + 1)) {
            last->segment = joined_name(last, first, first + 1);
            first++;
        } else {
            writer->count = (size_t)(last - first) + 1;
            return first;
        }
    }
    writer->count = 0;
    return first;
}

/* The same when the first have been written. They are kept once more, after the last, and where
 * some of them go, vertices from the end take their places. */
static void join_written_ends(sc_writer *writer) {
    for (size_t i = 0; i < SC_HEAD; i++) {
        writer->count = keep(writer->kept, writer->count, &writer->head[i]);
    }
    const size_t count = sc_minz(writer->count, SC_HEAD);
    writer->count -= count;
    write_vertices(writer, writer->first + SC_HEAD - count, writer->kept + writer->count, count);
}

void sc_writer_close(sc_writer *writer) {
    if (writer->count == 0) {
        return;
    }
    const bool whole = writer->next == writer->first;
    const sc_vertex *rest = writer->kept;
    writer->count =
        keep_eye_in(writer->eye, writer->kept, writer->count, whole ? writer->kept : writer->head);
    if (whole) {
        rest = join_ends(writer);
    } else {
        join_written_ends(writer);
    }
    write_vertices(writer, writer->next, rest, writer->count);
    writer->next += writer->count;
}
