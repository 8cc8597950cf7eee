/* Reads a job's observers into its view and its walks. */
#include "query/sight/job.h"

float sc_gap_to_targets(const sc_crowd *targets, float x, float y) {
    const sc_box box = *targets->boxes[targets->levels - 1];
    const double dx = sc_maxf(sc_maxf(box.low_x - x, x - box.high_x), 0),
                 dy = sc_maxf(sc_maxf(box.low_y - y, y - box.high_y), 0);
    return (float)sqrt(dx * dx + dy * dy);
}

void sc_job_read_view(sc_sight_job *job, uint32_t agent) {
    const sc_sight *sight = job->part->sight;
    sc_view *view = &job->view;
    sc_observer *observer = &view->observer;
    sc_reread_observer(observer, sight->observers, agent);
    view->agent = agent;
    view->self = sight->one_crowd ? agent : SEGCAST_NONE;
    view->target_mask = sc_target_mask(sight->observers, agent);
    view->settled = 0;
    if (sight->nearest.base && job->part->spacing > 0) {
        const float gap = sc_gap_to_targets(&job->part->targets, observer->x, observer->y);
        observer->range = sc_minf(observer->range, gap + job->batch.horizon);
        view->settled = job->batch.settled < 0 ? 0 : gap + job->batch.settled;
    }
}

sc_reach sc_job_reach(const sc_sight_job *job, size_t first, size_t count) {
    const sc_part *part = job->part;
    const segcast_agents *observers = part->sight->observers;
    sc_reach reach = {.box = sc_empty_box()};
    for (size_t i = first; i < first + count; i++) {
        const uint32_t agent = job->batch.agent[i];
        const sc_box spot = sc_agent_spot(observers, agent);
        float range = sc_agent_range(observers, agent);
        if (job->batch.horizon < INFINITY) {
            range = sc_minf(range, sc_gap_to_targets(&part->targets, spot.low_x, spot.low_y) +
                                       job->batch.horizon);
        }
        sc_box box = sc_box_grown(spot, range);
        box.low_y = job->view.upward ? spot.low_y : box.low_y;
        reach.box = sc_box_union(reach.box, box);
        reach.target_mask |= sc_target_mask(observers, agent);
    }
    return reach;
}

void sc_job_list_groups(sc_sight_job *job, size_t count) {
    for (size_t group = 0; group < count; group++) {
        job->groups[group] = (uint16_t)group;
    }
}

uint64_t sc_job_start_walk(sc_sight_job *job, sc_walk *walk, size_t first, size_t step,
                           size_t count) {
    uint32_t ranks[SC_WALK_OBSERVERS] = {0}, locations[SC_WALK_OBSERVERS];
    for (size_t i = 0; i < count; i++) {
        ranks[i] = job->batch.rank[first + i * step];
    }
    sc_locate_agents(job->part, &job->part->observers, ranks, count, locations);
    uint64_t left_out = 0;
    sc_walk_reset(walk, job->part->walked);
    for (size_t i = 0; i < count; i++) {
        sc_job_read_view(job, job->batch.agent[first + i * step]);
        sc_observer observer = job->view.observer;
        observer.range += job->part->overhang; /* Its rounding is within the walk's margin. */
        if (observer.has_z) {
            observer.low_z = sc_minf(observer.z, job->part->heights.az);
            observer.high_z = sc_maxf(observer.z, job->part->heights.bz);
        }
        const sc_location place = {locations[i] & ~(SC_ON_EDGE | SC_ON_WALL),
                                   locations[i] & SC_ON_WALL, locations[i] & SC_ON_EDGE};
        left_out |= (uint64_t)!sc_walk_add_at(walk, &observer, place, job->view.upward) << i;
    }
    return left_out;
}
