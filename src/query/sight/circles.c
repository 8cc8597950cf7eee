/* In a crowd of bodies, the few next to an observer hide most of what the walls do not. */
#include "query/sight/job.h"

#include "engine/gather.h"

enum {
    WANTED = 6,       /* circles: the search's box grows or shrinks toward so many */
    SEARCH_COST = 10, /* in casts */
    BODY_COST = 5,
    MOST_CREDIT = 200
};

typedef struct circle_search {
    const sc_observer *observer;
    sc_circles found;
} circle_search;

static bool add_circle(void *context, const sc_segment *segment) {
    circle_search *search = context;
    const sc_observer *observer = search->observer;
    sc_circles *to = &search->found;
    const float x = segment->line.ax - observer->x, y = segment->line.ay - observer->y;
    const bool holds_eye =
        (double)x * x + (double)y * y < (double)segment->radius * segment->radius * (1 - 0x1p-16);
    to->x[to->count] = x, to->y[to->count] = y;
    to->radius[to->count] = holds_eye ? INFINITY : segment->radius;
    to->id[to->count] = segment->id;
    to->count += sc_is_point(segment->line) && !(segment->flags & SC_ONE_SIDED) &&
                 (segment->id != observer->id || segment->id == SEGCAST_NONE) &&
                 !(observer->has_z && sc_has_height(segment->prism));
    return to->count < SC_CIRCLES;
}

static sc_box box_ahead(const sc_observer *observer, float side) {
    float x = 0, y = 0;
    if (observer->has_cone && observer->cosine > 0) {
        sc_unit(observer->facing_x, observer->facing_y, &x, &y);
    }
    x = observer->x + x * side / 2, y = observer->y + y * side / 2;
    return sc_box_grown((sc_box){x, y, x, y}, side / 2);
}

/* Returns how many it dropped. A target with no id is given one that is not a circle's lack of one.
 */
static size_t drop_hidden(const sc_sight_job *job, const sc_circles *circles, sc_places *list) {
    const sc_sight *sight = job->part->sight;
    const sc_column column = SC_COLUMN(sight->targets, id);
    const size_t count = list->count;
    uint32_t ids[SC_CULL_ROOM];
    for (size_t i = 0; i < count; i++) {
        const uint32_t id =
            sc_get_u32_or(column, job->targets->agent[list->place[i]], SEGCAST_NONE);
        ids[i] = id - (id == SEGCAST_NONE);
    }
    memset(ids + count, 0, SC_GROUP * sizeof *ids);
    memset(list->place + count, 0, SC_GROUP * sizeof *list->place);
    sc_sight_family[sight->world.backend]->hide(job->targets, &job->view, circles, ids, list);
    return count - list->count;
}

/* Where the search does not repay its cost, only an observer now and then tries it. */
void sc_job_hide_behind_circles(sc_sight_job *job) {
    const sc_part *part = job->part;
    const sc_world *world = &part->sight->world;
    const size_t worth = part->sight->has_bodies ? BODY_COST : 1;
    sc_in_sight *found = &job->found;
    if ((found->clear.count + found->unsure.count) * worth < SEARCH_COST ||
        job->circle_credit++ < 0) {
        return;
    }
    circle_search search;
    search.observer = &job->view.observer;
    search.found.count = 0;
    const sc_region region = {box_ahead(search.observer, job->circle_reach), SC_IN_MOVING,
                              search.observer->mask};
    sc_gather(world, &region, add_circle, &search);
    job->circle_reach = sc_minf(job->circle_reach * (search.found.count > WANTED ? 0.875F : 1.125F),
                                4 * part->spacing);
    const size_t dropped = search.found.count == 0
                               ? 0
                               : drop_hidden(job, &search.found, &found->clear) +
                                     drop_hidden(job, &search.found, &found->unsure);
    const long credit = job->circle_credit + (long)(dropped * worth) - SEARCH_COST - 1;
    job->circle_credit = credit < MOST_CREDIT ? credit : MOST_CREDIT;
}
