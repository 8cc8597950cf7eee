#include "query/fly/batch.h"

#include "engine/passage.h"
#include "query/fly/sieve.h"

/* Some of a batch's bullets. */
typedef struct group {
    bool pierced; /* they may have passed something, and so need the slower kind of cast */
    size_t count;
    uint16_t bullets[SC_BATCH];
} group;

static void group_start(group *some, bool pierced) {
    some->pierced = pierced;
    some->count = 0;
}

static void group_add(group *some, uint16_t bullet) {
    some->bullets[some->count++] = bullet;
}

/* Fills the wave with the group's legs. The copy cannot alias what is written. */
static void load_legs(sc_batch *batch, const group *some, sc_goal goal) {
    sc_wave_reset(batch->wave, goal);
    sc_wave wave = *batch->wave;
    const sc_bullet *bullets = batch->bullets;
    for (size_t i = 0; i < some->count; i++) {
        const sc_ray *leg = &bullets[some->bullets[i]].leg;
        wave.span[i] = leg->span;
        sc_wave_push(&wave, leg);
    }
    wave.timed = true;
    *batch->wave = wave;
}

/* Between two bounces a collidable is pierced once. */
static bool is_pierced(const sc_batch *batch, const sc_bullet *bullet, const sc_segment *segment) {
    for (uint16_t at = bullet->last_pierce;
         at != SC_NO_IMPACT && batch->impacts[at].t >= bullet->leg.span.from;
         at = batch->impacts[at].prior_pierce) {
        const sc_impact *pierce = &batch->impacts[at];
        if (segment->id != SEGCAST_NONE ? pierce->id == segment->id
                                        : pierce->contact == sc_contact_number(segment)) {
            return true;
        }
    }
    return false;
}

typedef struct group_cast {
    const sc_batch *batch;
    const group *some;
} group_cast;

static bool lies_ahead(const void *user, size_t slot, const sc_segment *segment) {
    const group_cast *cast = user;
    const sc_bullet *bullet = &cast->batch->bullets[cast->some->bullets[slot]];
    return !(segment->layers & bullet->pierce_mask) ||
           !(is_pierced(cast->batch, bullet, segment) ||
             sc_has_passed(cast->batch->world, bullet, segment));
}

/* The wave holds a ray for each bullet of the group. */
static void cast_group(sc_batch *batch, const group *some) {
    if (some->pierced) {
        sc_cast_sieved(batch->world, batch->wave, lies_ahead, &(group_cast){batch, some});
    } else {
        batch->world->kernels->cast(batch->world, batch->wave);
    }
}

/* Moves the bullets whose legs were clear to their ends, and drops them from the group. For the
 * others it fills in a meeting, all but the safe point. */
static void meet_contacts(sc_batch *batch, group *flying) {
    const sc_wave *wave = batch->wave;
    const sc_surfaces *surfaces = &batch->surfaces;
    uint16_t slots[SC_BATCH];
    size_t count = 0;
    batch->world->kernels->describe(batch->world, wave, &batch->surfaces);
    for (size_t slot = 0; wave->has_z && slot < flying->count; slot++) {
        sc_rise *rise = &batch->bullets[flying->bullets[slot]].leg.rise;
        rise->az = wave->segment[slot] == SEGCAST_NONE ? rise->bz : rise->az;
    }
    for (size_t slot = 0; slot < flying->count; slot++) { /* No branch depends on a bullet. */
        const uint16_t at = flying->bullets[slot];
        const bool clear = wave->segment[slot] == SEGCAST_NONE;
        sc_line *path = &batch->bullets[at].leg.path;
        memmove(path, (const unsigned char *)path + clear * offsetof(sc_line, bx),
                2 * sizeof(float));
        flying->bullets[count] = at;
        slots[count] = (uint16_t)slot;
        count += !clear;
    }
    flying->count = count;
    for (size_t i = 0; i < count; i++) {
        const size_t slot = slots[i], at = flying->bullets[i];
        const sc_bullet *bullet = &batch->bullets[at];
        sc_meeting *met = &batch->meetings[at];
        met->segment = sc_world_segment(batch->world, wave->segment[slot]);
        met->surface = (sc_surface){surfaces->x[slot], surfaces->y[slot], surfaces->nx[slot],
                                    surfaces->ny[slot]};
        met->elevation = wave->has_z ? (sc_elevation){surfaces->z[slot], surfaces->nz[slot]}
                                     : (sc_elevation){0, 0};
        met->is_fixed = !sc_is_cap(met) && !sc_is_mover(&bullet->leg, &met->segment);
        met->t = wave->t[slot];
        met->left = bullet->left * (1 - (double)met->t);
        met->response = sc_choose_response(batch->world, bullet, met, batch->max_legs);
        met->safe_x = bullet->leg.path.ax + 0.0F;
        met->safe_y = bullet->leg.path.ay + 0.0F;
        met->safe_z = bullet->leg.rise.az + 0.0F;
        met->retries = 0;
    }
}

/* Adds a bullet without a branch. */
static void group_add_if(group *some, uint16_t bullet, bool wanted) {
    some->bullets[some->count] = bullet;
    some->count += wanted;
}

/* Casts the way to each bullet's next try, and drops those that are clear or have none. */
static void cast_tries(sc_batch *batch, group *trying) {
    size_t count = trying->count;
    trying->count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t at = trying->bullets[i];
        group_add_if(trying, at, sc_try_safe_point(&batch->bullets[at], &batch->meetings[at]));
    }
    count = trying->count;
    load_legs(batch, trying, SC_ANY);
    for (size_t slot = 0; slot < count; slot++) {
        const sc_meeting *met = &batch->meetings[trying->bullets[slot]];
        batch->wave->path[slot].bx = met->safe_x;
        batch->wave->path[slot].by = met->safe_y;
        batch->wave->rise[slot].bz = met->safe_z;
        batch->wave->span[slot].until = sc_frame_time(met->safe_left);
    }
    cast_group(batch, trying);
    trying->count = 0;
    for (size_t slot = 0; slot < count; slot++) {
        const bool blocked = batch->wave->segment[slot] != SEGCAST_NONE;
        batch->meetings[trying->bullets[slot]].retries += blocked;
        group_add_if(trying, trying->bullets[slot], blocked);
    }
}

static void find_safe_points(sc_batch *batch, const group *flying) {
    const sc_response least = batch->wants_safe_points ? SC_PIERCES : SC_STOPS;
    group trying;
    group_start(&trying, flying->pierced);
    for (size_t i = 0; i < flying->count; i++) {
        const uint16_t at = flying->bullets[i];
        group_add_if(&trying, at, batch->meetings[at].response >= least);
    }
    while (trying.count > 0) {
        cast_tries(batch, &trying);
    }
}

/* Returns false if there is no room. */
static bool report(sc_batch *batch, uint16_t at) {
    sc_bullet *bullet = &batch->bullets[at];
    const sc_meeting *met = &batch->meetings[at];
    if (met->response == SC_GRAZES || met->response == SC_PASSES || met->response == SC_WAITS) {
        return true;
    }
    bullet->impacts++;
    if (!batch->keeps_impacts && bullet->pierce_mask == 0) {
        return true;
    }
    /* A leg that is cast again may find its next contact a rounding earlier. */
    bullet->reported_t =
        sc_maxf(bullet->reported_t, bullet->left == 1 ? met->t : sc_narrow(1 - met->left));
    if (!batch->keeps_impacts && met->response != SC_PIERCES) {
        return true;
    }
    if (batch->impact_count == SC_BATCH_IMPACTS) {
        return false;
    }
    const int entering =
        batch->wants_entering ? sc_entering(batch->world, &bullet->leg, &met->segment) : 0;
    batch->impacts[batch->impact_count++] = (sc_impact){.t = bullet->reported_t,
                                                        .index = bullet->index,
                                                        .contact = sc_contact_number(&met->segment),
                                                        .segment = met->segment.number,
                                                        .id = met->segment.id,
                                                        .surface = met->surface,
                                                        .elevation = met->elevation,
                                                        .safe_x = met->safe_x,
                                                        .safe_y = met->safe_y,
                                                        .safe_z = met->safe_z,
                                                        .dx = sc_narrow(bullet->dx),
                                                        .dy = sc_narrow(bullet->dy),
                                                        .dz = sc_narrow(bullet->dz),
                                                        .entering = (int8_t)entering,
                                                        .bullet = at,
                                                        .prior_pierce = bullet->last_pierce};
    if (met->response == SC_PIERCES) {
        bullet->last_pierce = (uint16_t)(batch->impact_count - 1);
    }
    return true;
}

/* Takes a group, whose legs have been cast, to the end of the frame. Those that pass something
 * go over to `pierced`, which may be the group itself. Returns false if the impacts do not fit. */
static bool fly_group(sc_batch *batch, group *flying, group *pierced) {
    while (flying->count > 0) {
        meet_contacts(batch, flying);
        find_safe_points(batch, flying);
        const size_t count = flying->count;
        flying->count = 0;
        for (size_t i = 0; i < count; i++) {
            const uint16_t at = flying->bullets[i];
            sc_bullet *bullet = &batch->bullets[at];
            if (!report(batch, at)) {
                return false;
            }
            sc_respond(batch->world, batch->max_legs, bullet, &batch->meetings[at]);
            if (bullet->flags == 0 && bullet->legs == batch->max_legs) {
                sc_cap_bullet(bullet);
            } else if (bullet->flags == 0) {
                group_add(bullet->passed != SEGCAST_NONE ? pierced : flying, at);
            }
        }
        load_legs(batch, flying, SC_FIRST);
        cast_group(batch, flying);
    }
    return true;
}

static bool has_movers(const sc_world *world) {
    const segcast_segments *extra = world->options->extra;
    return world->scene->moving.moves || (extra && (extra->move_x || extra->move_y));
}

/* A bullet whose flight has ended early waits out the frame where it is, unless a mover comes. */
static void carry_halted(sc_batch *batch) {
    group halted;
    group_start(&halted, false);
    for (size_t i = 0; i < batch->count; i++) {
        sc_ray *leg = &batch->bullets[i].leg;
        if (batch->bullets[i].flags &
            (SEGCAST_BULLET_STOPPED | SEGCAST_BULLET_CAPPED | SEGCAST_BULLET_CRUSHED)) {
            leg->path = sc_toward(leg->path, leg->path.ax, leg->path.ay);
            leg->rise.bz = leg->rise.az;
            group_add(&halted, (uint16_t)i);
        }
    }
    load_legs(batch, &halted, SC_ANY);
    cast_group(batch, &halted);
    const size_t count = halted.count;
    halted.count = 0;
    for (size_t slot = 0; slot < count; slot++) {
        group_add_if(&halted, halted.bullets[slot], batch->wave->segment[slot] != SEGCAST_NONE);
    }
    for (size_t i = 0; i < halted.count; i++) {
        sc_carry(batch->world, batch->wave, batch->fences, &batch->bullets[halted.bullets[i]]);
    }
}

bool sc_fly_batch(sc_batch *batch, const sc_busy *firsts) {
    group flying, pierced;
    group_start(&flying, false);
    group_start(&pierced, true);
    for (size_t i = 0; i < batch->count; i++) {
        group_add_if(&flying, (uint16_t)i, batch->bullets[i].flags == 0);
    }
    batch->impact_count = 0;
    load_legs(batch, &flying, SC_FIRST);
    for (size_t slot = 0; slot < flying.count; slot++) {
        batch->wave->t[slot] = firsts[flying.bullets[slot]].t;
        batch->wave->segment[slot] = firsts[flying.bullets[slot]].segment;
    }
    if (!fly_group(batch, &flying, &pierced)) {
        return false;
    }
    load_legs(batch, &pierced, SC_FIRST);
    cast_group(batch, &pierced);
    if (!fly_group(batch, &pierced, &pierced)) {
        return false;
    }
    if (has_movers(batch->world)) {
        carry_halted(batch);
    }
    return true;
}
