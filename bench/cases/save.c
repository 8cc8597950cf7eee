/* The standard loads as a file, for the benchmark in Node. */
#include "cases/save.h"

#include "cases/fixture.h"

static FILE *saved;

static void write_columns(size_t count, const float *const columns[4]) {
    for (size_t i = 0; i < 4; i++) {
        fwrite(columns[i], sizeof(float), count, saved);
    }
}

static void write_row(const fixture *set, own_cast *ours) {
    const segcast_segments *walls = &set->walls;
    const segcast_rays *rays = &ours->rays;
    const bool deltas = rays->dx != NULL;
    fprintf(saved, "%s\t%s\t%s\t%s\t%zu\t%zu\n", set->open->line->scene, set->open->line->load,
            ours->asked == ASK_BLOCKED ? "blocked" : "closest", deltas ? "deltas" : "ends",
            walls->count, rays->count);
    write_columns(walls->count, (const float *[]){walls->ax, walls->ay, walls->bx, walls->by});
    write_columns(rays->count, (const float *[]){rays->x, rays->y, deltas ? rays->dx : rays->end_x,
                                                 deltas ? rays->dy : rays->end_y});
}

void save_loads(const settings *chosen, FILE *file) {
    static const table_column no_columns[1];
    result_table rows = {.work = &(workload){.name = "saving", .columns = no_columns},
                         .chosen = chosen};
    recipe_list maps;
    recipe_list_maps(chosen, &maps);
    saved = file;
    fixture_each(&rows, &maps, write_row);
    scope_close(&rows.memory);
}
