#include "cli/commands.h"

#include <math.h>
#include <stdlib.h>

/* A wall's ends, the lesser first. */
typedef struct ends {
    float at[4];
} ends;

static int compare_floats(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_ends(const void *a, const void *b) {
    return compare_floats(((const ends *)a)->at, ((const ends *)b)->at, 4);
}

static bool count_duplicates(const segcast_segments *walls, size_t *count, io_report *report) {
    ends *sorted = calloc(walls->count + 1, sizeof(ends));
    if (sorted == NULL) {
        return succeeded(SEGCAST_NO_MEMORY, report);
    }
    for (size_t i = 0; i < walls->count; i++) {
        ends forward = {{walls->ax[i], walls->ay[i], walls->bx[i], walls->by[i]}};
        ends backward = {{walls->bx[i], walls->by[i], walls->ax[i], walls->ay[i]}};
        sorted[i] = compare_ends(&forward, &backward) <= 0 ? forward : backward;
    }
    qsort(sorted, walls->count, sizeof(ends), compare_ends);
    for (size_t i = 1; i < walls->count; i++) {
        *count += compare_ends(&sorted[i - 1], &sorted[i]) == 0;
    }
    free(sorted);
    return true;
}

static void write_kinds(output *out, const segcast_segments *walls) {
    size_t zero_length = 0, with_radius = 0, one_sided = 0, faces = 0, with_heights = 0;
    for (size_t i = 0; i < walls->count; i++) {
        zero_length += walls->ax[i] == walls->bx[i] && walls->ay[i] == walls->by[i];
        with_radius += walls->radius != NULL && walls->radius[i] > 0;
        one_sided += walls->one_sided != NULL && walls->one_sided[i] != 0;
        faces += walls->solid != NULL && abs(walls->solid[i]) == SEGCAST_SOLID_BEHIND;
        with_heights += (walls->bottom != NULL && isfinite(walls->bottom[i])) ||
                        (walls->top != NULL && isfinite(walls->top[i]));
    }
    output_format(out, "zero_length,%zu\nwith_radius,%zu\none_sided,%zu\n", zero_length,
                  with_radius, one_sided);
    if (walls->solid != NULL) {
        output_format(out, "faces,%zu\n", faces);
    }
    if (walls->bottom != NULL || walls->top != NULL) {
        output_format(out, "with_heights,%zu\n", with_heights);
    }
}

static void write_bounds(output *out, io_bounds box) {
    const char *const names[] = {"min_x,", "min_y,", "max_x,", "max_y,"};
    const float values[] = {box.low_x, box.low_y, box.high_x, box.high_y};
    for (size_t i = 0; i < 4; i++) {
        output_text(out, names[i]);
        output_coordinate(out, i % 2, values[i], '\n');
    }
    for (size_t axis = 0; axis < 2 && (out->origin.at[0] != 0 || out->origin.at[1] != 0); axis++) {
        output_text(out, axis == 0 ? "origin_x," : "origin_y,");
        output_coordinate(out, axis, 0, '\n');
    }
}

static bool run(session *s) {
    if (!session_load(s, NULL, NULL)) {
        return false;
    }
    segcast_segments walls = io_segments(&s->place.level.walls);
    size_t duplicates = 0;
    bool meshed = given(&s->args, OPTION_MESH);
    segcast_scene_info info;
    if (!count_duplicates(&walls, &duplicates, &s->report) ||
        !session_build(s, meshed ? WITH_MESH : WITHOUT_MESH) ||
        !succeeded(segcast_scene_get_info(s->scene, &info), &s->report)) {
        return false;
    }
    output_format(&s->out, "property,value\nsegments,%zu\nduplicates,%zu\n", walls.count,
                  duplicates);
    write_kinds(&s->out, &walls);
    write_bounds(&s->out, s->place.bounds);
    output_format(&s->out, "index_bytes,%zu\nscene_bytes,%zu\n", info.index_bytes, info.bytes);
    if (meshed) {
        output_format(&s->out, "mesh_bytes,%zu\n", info.mesh_bytes);
    }
    return true;
}

const command info_command = {
    .name = "info",
    .operands = {"WALLS"},
    .options = EVERY_LEVEL | WITH(MESH),
    .summary = "Report a level's counts, bounds and index size",
    .details = "Prints property,value rows. A duplicate has the same two ends as an earlier\n"
               "segment, in either order. The bounds leave radii out. The sizes are those of a\n"
               "scene with no mesh, unless --mesh is given.",
    .example = "level.csv",
    .run = run,
};
