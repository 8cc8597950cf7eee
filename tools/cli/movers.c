#include "cli/movers.h"

#include <stdlib.h>

static float move_of(const io_table *walls, size_t axis, size_t row) {
    return io_has(walls, WALL_MOVE_X + axis) ? io_floats(walls, WALL_MOVE_X + axis)[row] : 0;
}

static bool moves(const io_table *walls, size_t row) {
    return move_of(walls, 0, row) != 0 || move_of(walls, 1, row) != 0;
}

bool movers_build_scene(movers *m, session *s) {
    const io_table *walls = &s->place.level.walls;
    size_t count = 0;
    for (size_t row = 0; row < walls->count; row++) {
        count += moves(walls, row);
    }
    if (count == 0) {
        return session_build(s, WITHOUT_MESH);
    }
    io_table still = io_table_of(&io_wall_schema, walls->present);
    m->walls = still;
    m->rows = calloc(count, sizeof *m->rows);
    bool ok = m->rows != NULL || IO_FAIL(&s->report, "out of memory for %zu moving walls", count);
    for (size_t row = 0; ok && row < walls->count; row++) {
        if (moves(walls, row)) {
            m->rows[m->walls.count] = row;
        }
        io_table one = io_table_slice(walls, row, 1);
        ok = io_table_append(moves(walls, row) ? &m->walls : &still, &one, &s->report);
    }
    ok = ok && session_build_from(s, &still, WITHOUT_MESH);
    io_table_free(&still);
    return ok;
}

void movers_free(movers *m) {
    io_table_free(&m->walls);
    free(m->rows);
}

bool movers_start_frame(movers *m, session *s, size_t frame) {
    if (m->walls.count == 0) {
        return true;
    }
    for (size_t column = WALL_AX; column <= WALL_BY; column++) {
        const float *start = io_floats(&s->place.level.walls, column);
        float *now = io_floats(&m->walls, column);
        for (size_t i = 0; i < m->walls.count; i++) {
            now[i] = frame == 0 ? start[m->rows[i]] : now[i] + move_of(&m->walls, column % 2, i);
        }
    }
    segcast_segments set = io_segments(&m->walls);
    set.move_x = io_floats(&m->walls, WALL_MOVE_X);
    set.move_y = io_floats(&m->walls, WALL_MOVE_Y);
    size_t bad = 0;
    segcast_status status = segcast_scene_set_moving(s->scene, &set, &bad);
    if (status == SEGCAST_BAD_SEGMENT) {
        return IO_FAIL(&s->report, "%s: wall %zu moves out of range (2^40) by frame %zu",
                       s->args.operands[0], m->rows[bad], frame + 1);
    }
    return succeeded(status, &s->report);
}
