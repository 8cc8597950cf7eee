#include "cli/views.h"

segcast_polygons polygons_in(const row_batch *b) {
    return (segcast_polygons){.capacity = b->capacity,
                              .offsets = b->offsets,
                              .x = batch_column(b, 0),
                              .y = batch_column(b, 1),
                              .segment = batch_column(b, 2)};
}

segcast_scans scans_in(const row_batch *b) {
    return (segcast_scans){.end_x = batch_column(b, 0),
                           .end_y = batch_column(b, 1),
                           .distance = batch_column(b, 2),
                           .hits = {.t = batch_column(b, 3), .segment = batch_column(b, 4)}};
}

segcast_status ask_polygons(const query *q, float tolerance, row_batch *b) {
    segcast_agents observers = io_agents(&b->rows);
    segcast_polygons polygons = polygons_in(b);
    polygons.tolerance = tolerance;
    return segcast_view(q->scene, &observers, &polygons, &b->count, &q->options);
}

segcast_status ask_scans(const query *q, size_t beams, row_batch *b) {
    segcast_agents observers = io_agents(&b->rows);
    segcast_scans scans = scans_in(b);
    b->count = observers.count * beams;
    if (b->count > b->capacity) {
        return SEGCAST_NO_ROOM;
    }
    return segcast_scan(q->scene, &observers, &(segcast_beams){.count = beams}, &scans,
                        &q->options);
}
