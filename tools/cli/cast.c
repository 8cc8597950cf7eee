#include "cli/commands.h"
#include "cli/progress.h"
#include "pool/clock.h"

static bool check_absorption(session *s) {
    if (s->asked.mode != MODE_ABSORPTION) {
        return true;
    }
    const segcast_query_options *asked = &s->asked.options;
    if (given(&s->args, OPTION_FLAT) || asked->skip_start || asked->skip_end ||
        asked->skip_leaving) {
        return MISUSE(s, "--mode absorption goes with neither --flat nor a --skip option");
    }
    for (size_t i = 0; i < s->rays.count && io_has(&s->rays, RAY_RADIUS); i++) {
        if (io_floats(&s->rays, RAY_RADIUS)[i] > 0) {
            return IO_FAIL(&s->report, "%s: ray %zu has a radius, and absorption is for thin rays",
                           s->args.operands[1], i);
        }
    }
    return true;
}

static bool run(session *s) {
    if (!session_load(s, s->args.operands[1], NULL) || !check_absorption(s) ||
        !session_build(s, WITHOUT_MESH)) {
        return false;
    }
    answers_write_header(&s->out, &s->asked, &s->rays);
    answers batch = {0};
    double seconds = 0;
    bool ok = true;
    for (size_t first = 0; ok && first < s->rays.count; first += batch.rays) {
        progress_show("casting", (double)first, (double)s->rays.count);
        double start = clock_seconds();
        ok = answers_cast(&batch, &s->asked, &s->rays, first, &s->report);
        seconds += clock_seconds() - start;
        if (ok) {
            answers_write(&s->out, &batch);
            ok = !s->out.failed;
        }
    }
    answers_free(&batch);
    if (ok) {
        session_stats(s, (double)s->rays.count, "rays", seconds);
    }
    return ok;
}

const command cast_command = {
    .name = "cast",
    .operands = {"WALLS", "RAYS"},
    .options = EVERY_QUERY | MODE_OPTIONS | WITH(ENTERING) | SKIP_OPTIONS | WITH(SKIP_LEAVING) |
               WITH(FLAT),
    .summary = "Cast rays against walls",
    .details = "RAYS is CSV: x,y with dx,dy or end_x,end_y; and optionally\n"
               "mask,ignore,ignore2,radius, and z with dz or end_z.\n"
               "Prints ray,hit,t,segment,id,x,y,nx,ny for each ray's closest contact, or with\n"
               "--mode all for every contact in order; rays with z add z,nz. --mode any prints\n"
               "ray,hit. --mode absorption prints ray,absorption: the sum of density times length\n"
               "in solids and round walls, plus the density of each plain wall that is crossed.",
    .example = "level.csv rays.csv --mode all --max-per-ray 3",
    .run = run,
};
