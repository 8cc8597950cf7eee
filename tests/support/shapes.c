#include "support/shapes.h"

#include "support/random.h"

static segcast_segment_buffer buffer_at(wall *first, size_t room) {
    const uint32_t row = sizeof *first;
    return (segcast_segment_buffer){
        room,           &first->ax,      &first->ay,
        &first->bx,     &first->by,      &first->id,
        &first->layers, &first->solid,   &first->bottom,
        &first->top,    &first->density, {row, row, row, row, row, row, row, row, row, row}};
}

wall *add_made_tiles(world *to, size_t room, const segcast_tiles *tiles) {
    wall *first = to->walls + to->wall_count;
    const segcast_segment_buffer buffer = buffer_at(first, room);
    size_t count = 0;
    EXPECT_OK(segcast_segments_from_tiles(tiles, &buffer, &count));
    to->wall_count += count;
    return first;
}

wall *add_made_path(world *to, const float *points, size_t count, int solid) {
    wall *first = to->walls + to->wall_count;
    const segcast_segment_buffer buffer = buffer_at(first, count);
    const segcast_points corners = {
        count, points, points + 1, {2 * sizeof *points, 2 * sizeof *points}};
    const segcast_paths path = {
        .count = 1, .closed = &(uint8_t){1}, .solid = &(int8_t){(int8_t)solid}};
    EXPECT_OK(segcast_segments_from_paths(&corners, &path, &buffer, &count, NULL));
    to->wall_count += count;
    return first;
}

wall *add_made_box(world *to, double x, double y, double far_x, double far_y, int solid) {
    const float points[] = {(float)x,     (float)y,     (float)far_x, (float)y,
                            (float)far_x, (float)far_y, (float)x,     (float)far_y};
    return add_made_path(to, points, 4, solid);
}

uint32_t add_walls_as_chunk(segcast_scene *scene, const world *from, size_t first, size_t count) {
    const segcast_segments walls = lay_walls(from, first, count, LAYOUT_PACKED);
    uint32_t chunk = 0;
    EXPECT_OK(segcast_scene_add_chunk(scene, &walls, &chunk, NULL));
    return chunk;
}

static void flip_some(wall *faces, size_t count) {
    for (wall *face = faces; face < faces + count; face++) {
        if (one_in(2)) {
            const wall old = *face;
            face->ax = old.bx, face->ay = old.by, face->bx = old.ax, face->by = old.ay;
            face->solid = (int8_t)-old.solid;
        }
    }
}

void shuffle_faces(wall *faces, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t other = random_below(i + 1);
        const wall moved = faces[i];
        faces[i] = faces[other];
        faces[other] = moved;
    }
    flip_some(faces, count);
}

void disorder_outline(wall *faces, size_t count) {
    if (one_in(2)) {
        shuffle_faces(faces, count);
    } else if (one_in(2)) {
        flip_some(faces, count);
    }
}
