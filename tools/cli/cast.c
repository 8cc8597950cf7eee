#include "cli/commands.h"
#include "cli/progress.h"
#include "pool/clock.h"

static bool run(session *s) {
    if (!session_load(s, s->args.operands[1], NULL) || !session_build(s, WITHOUT_MESH)) {
        return false;
    }
    answers_write_header(&s->out, s->asked.mode);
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
    .options = EVERY_QUERY | MODE_OPTIONS | SKIP_OPTIONS | WITH(SKIP_LEAVING) | WITH(FLAT),
    .summary = "Cast rays against walls",
    .details = "RAYS is CSV: x,y with dx,dy or end_x,end_y; and optionally\n"
               "mask,ignore,ignore2,radius.\n"
               "Prints ray,hit,t,segment,id,x,y,nx,ny for each ray's closest contact, or with\n"
               "--mode all for every contact in order. --mode any prints only ray,hit.",
    .example = "level.csv rays.csv --mode all --max-per-ray 3",
    .run = run,
};
