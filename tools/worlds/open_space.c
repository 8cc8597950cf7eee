#include "worlds/world.h"

#include <stdlib.h>

enum { CANDIDATES = 1 << 16, MOST_DOUBTFUL = CANDIDATES / 100 };

typedef struct survey {
    float x[CANDIDATES], y[CANDIDATES];
    uint32_t met[CANDIDATES];
    uint8_t fronts[CANDIDATES]; /* how many of the point's two rays meet a wall's front */
} survey;

/* Casts from every candidate straight to the line y = end_y. */
static segcast_status count_fronts(const segcast_scene *scene, const segcast_segments *walls,
                                   float end_y, survey *s) {
    segcast_rays rays = {.count = CANDIDATES,
                         .x = s->x,
                         .y = s->y,
                         .end_x = s->x,
                         .end_y = &end_y,
                         .stride.end_y = SEGCAST_CONSTANT};
    segcast_status status = segcast_closest(scene, &rays, &(segcast_hits){.segment = s->met}, NULL);
    for (size_t i = 0; i < CANDIDATES && status == SEGCAST_OK; i++) {
        uint32_t w = s->met[i];
        if (w != SEGCAST_NONE && segcast_side(walls->ax[w], walls->ay[w], walls->bx[w],
                                              walls->by[w], s->x[i], s->y[i]) == 1) {
            s->fronts[i]++;
        }
    }
    return status;
}

static bool has_faces(const segcast_segments *walls) {
    bool found = false;
    for (size_t i = 0; i < walls->count && walls->solid != NULL && !found; i++) {
        found = walls->solid[i] != SEGCAST_PLAIN_WALL;
    }
    return found;
}

/* Among faces, a point that is in no solid counts as seeing two fronts. */
static segcast_status take_survey(const world *place, survey *s) {
    world_random random = {0};
    for (size_t i = 0; i < CANDIDATES; i++) {
        world_start(place, &random, &s->x[i], &s->y[i]);
    }
    segcast_segments walls = io_segments(&place->level.walls);
    segcast_scene *scene = NULL;
    segcast_status status = segcast_scene_create(&walls, NULL, &scene);
    if (status == SEGCAST_OK && has_faces(&walls)) {
        status = segcast_inside(scene, &(segcast_probes){.count = CANDIDATES, .x = s->x, .y = s->y},
                                s->fronts, NULL);
        for (size_t i = 0; i < CANDIDATES; i++) {
            s->fronts[i] = s->fronts[i] != 0 ? 0 : 2;
        }
    }
    for (int up = 0; up < 2 && !has_faces(&walls) && status == SEGCAST_OK; up++) {
        status = count_fronts(scene, &walls, up ? place->bounds.high_y : place->bounds.low_y, s);
    }
    segcast_scene_destroy(scene);
    return status;
}

/* Among closed rooms a point sees a front both ways or neither way. */
static bool keep_open_points(const survey *s, io_table *starts, io_report *report) {
    size_t seeing[3] = {0};
    for (size_t i = 0; i < CANDIDATES; i++) {
        seeing[s->fronts[i]]++;
    }
    if (seeing[1] > MOST_DOUBTFUL || seeing[2] <= MOST_DOUBTFUL) {
        return true;
    }
    if (!io_table_resize(starts, seeing[2], "start points", report)) {
        return false;
    }
    for (size_t i = 0, kept = 0; i < CANDIDATES; i++) {
        if (s->fronts[i] == 2) {
            io_floats(starts, AGENT_X)[kept] = s->x[i];
            io_floats(starts, AGENT_Y)[kept++] = s->y[i];
        }
    }
    return true;
}

bool world_find_open_space(world *place, io_report *report) {
    if (place->level.starts.count > 0) {
        return true;
    }
    survey *s = calloc(1, sizeof(survey));
    segcast_status status = s != NULL ? take_survey(place, s) : SEGCAST_NO_MEMORY;
    bool ok = status == SEGCAST_OK
                  ? keep_open_points(s, &place->level.starts, report)
                  : IO_FAIL(report, "cannot find start points: %s", segcast_status_message(status));
    free(s);
    return ok;
}
