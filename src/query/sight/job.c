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

uint64_t sc_job_start_walk(sc_sight_job *job, sc_walk *walk, size_t first, size_t step,
                           size_t count) {
    uint64_t left_out = 0;
    sc_walk_reset(walk, &job->part->sight->world);
    for (size_t i = 0; i < count; i++) {
        sc_job_read_view(job, job->batch.agent[first + i * step]);
        sc_observer observer = job->view.observer;
        observer.range += job->part->overhang; /* Its rounding is within the walk's margin. */
        if (observer.has_z) {
            observer.low_z = sc_minf(observer.z, job->part->low_z);
            observer.high_z = sc_maxf(observer.z, job->part->high_z);
        }
        left_out |= (uint64_t)!sc_walk_add_anywhere(walk, &observer, job->view.upward) << i;
    }
    return left_out;
}
