#include "query/fly/batch.h"

#include "exact/motion.h"
#include "query/fly/corner.h"
#include "query/fly/pierce.h"

/* Some of a batch's bullets. */
typedef struct group {
    bool pierced; /* they may have pierced something, and so need the slower kind of cast */
    size_t count;
    uint16_t bullets[SC_MAX_BATCH];
} group;

void sc_batch_take(sc_batch *batch, sc_arena memory) {
    batch->capacity =
        sc_arena_left(memory) >= SC_BATCH_BYTES(SC_MAX_BATCH) ? SC_MAX_BATCH : SC_MIN_BATCH;
    batch->wave = sc_wave_take(&memory, SC_WAVE);
    batch->surfaces = SC_TAKE(&memory, sc_surfaces);
    batch->bullets = sc_take(&memory, batch->capacity * sizeof(sc_bullet));
    batch->meetings = sc_take(&memory, batch->capacity * sizeof(sc_meeting));
    batch->impacts = sc_take(&memory, batch->capacity * sizeof(sc_impact) * SC_IMPACTS_EACH);
}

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

/* The wave holds a ray for each bullet of the group. */
static void cast_group(sc_batch *batch, const group *some) {
    if (some->pierced) {
        sc_cast_past_pierced(batch, some->bullets);
    } else {
        batch->world->kernels->cast(batch->world, batch->wave);
    }
}

/* Moves the bullets whose legs were clear to their ends, and drops them from the group. For the
 * others it fills in a meeting, all but the safe point. */
static void meet_contacts(sc_batch *batch, group *flying) {
    const sc_wave *wave = batch->wave;
    const sc_surfaces *surfaces = batch->surfaces;
    uint16_t slots[SC_MAX_BATCH];
    size_t count = 0;
    batch->world->kernels->describe(batch->world, wave, batch->surfaces);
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
        met->t = wave->t[slot];
        met->left = bullet->left * (1 - (double)met->t);
        met->response = sc_choose_response(bullet, met, batch->max_legs);
        met->safe_x = bullet->leg.path.ax + 0.0F;
        met->safe_y = bullet->leg.path.ay + 0.0F;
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
    if (met->response == SC_GRAZES || met->response == SC_WAITS) {
        return true;
    }
    bullet->impacts++;
    if (!batch->keeps_impacts && met->response != SC_PIERCES) {
        return true;
    }
    if (batch->impact_count == batch->capacity * SC_IMPACTS_EACH) {
        return false;
    }
    /* A leg that is cast again may find its next contact a rounding earlier. */
    bullet->reported_t =
        sc_maxf(bullet->reported_t, bullet->left == 1 ? met->t : sc_narrow(1 - met->left));
    batch->impacts[batch->impact_count++] = (sc_impact){.t = bullet->reported_t,
                                                        .segment = met->segment.number,
                                                        .id = met->segment.id,
                                                        .surface = met->surface,
                                                        .safe_x = met->safe_x,
                                                        .safe_y = met->safe_y,
                                                        .dx = sc_narrow(bullet->dx),
                                                        .dy = sc_narrow(bullet->dy),
                                                        .bullet = at};
    if (met->response == SC_PIERCES) {
        sc_note_pierce(batch);
    }
    return true;
}

/* Takes a group, whose legs have been cast, to the end of the frame. Those that pierce something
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
                group_add(bullet->pierces > 0 ? pierced : flying, at);
            }
        }
        load_legs(batch, flying, SC_FIRST);
        cast_group(batch, flying);
    }
    return true;
}

/* A bullet that ran out of legs between two segments waits out the frame where it is. If a mover
 * comes through that place, there was no way out. */
static void flag_crushed(sc_batch *batch) {
    group held;
    group_start(&held, true);
    for (size_t i = 0; i < batch->count; i++) {
        sc_bullet *bullet = &batch->bullets[i];
        if (bullet->flags == SEGCAST_BULLET_CAPPED && bullet->met_two) {
            sc_line *path = &bullet->leg.path;
            *path = sc_toward(*path, path->ax, path->ay);
            group_add(&held, (uint16_t)i);
        }
    }
    load_legs(batch, &held, SC_FIRST);
    cast_group(batch, &held);
    for (size_t slot = 0; slot < held.count; slot++) {
        sc_bullet *bullet = &batch->bullets[held.bullets[slot]];
        if (batch->wave->segment[slot] != SEGCAST_NONE) {
            const sc_segment met = sc_world_segment(batch->world, batch->wave->segment[slot]);
            if (sc_is_mover(&bullet->leg, &met) && !(met.layers & bullet->pierce_mask)) {
                sc_bullet_halt(bullet, SEGCAST_BULLET_CAPPED | SEGCAST_BULLET_CRUSHED);
            }
        }
    }
}

bool sc_fly_batch(sc_batch *batch, const sc_first_contact *firsts) {
    group flying, pierced;
    group_start(&flying, false);
    group_start(&pierced, true);
    bool known = true;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->bullets[i].flags == 0) {
            group_add(&flying, (uint16_t)i);
            known &= firsts[i].segment != SEGCAST_NONE;
        }
    }
    batch->impact_count = 0;
    load_legs(batch, &flying, SC_FIRST);
    for (size_t slot = 0; known && slot < flying.count; slot++) {
        batch->wave->t[slot] = firsts[flying.bullets[slot]].t;
        batch->wave->segment[slot] = firsts[flying.bullets[slot]].segment;
    }
    if (!known) {
        cast_group(batch, &flying);
    }
    if (!fly_group(batch, &flying, &pierced)) {
        return false;
    }
    load_legs(batch, &pierced, SC_FIRST);
    cast_group(batch, &pierced);
    if (!fly_group(batch, &pierced, &pierced)) {
        return false;
    }
    flag_crushed(batch);
    return true;
}
