/* The shadows of walls and discs on a fan. */
#ifndef SEGCAST_KERNEL_SIGHT_SHADOW_H
#define SEGCAST_KERNEL_SIGHT_SHADOW_H

#include "engine/scenery.h"
#include "kernel/sight/fan.h"
#include "kernel/sight/pairing.h"

#define SHADOW_NOWHERE 2.0F

/* A target d is behind the wall's line by normal . d + offset. */
typedef struct wall_shadows {
    float normal_x[SHADOWS], normal_y[SHADOWS], offset[SHADOWS];
} wall_shadows;

/* A path that passes the centre at a distance g is in the disc by (radius^2 - g^2) scale, but by no
 * more than `most`. */
typedef struct disc_shadows {
    float radius[SHADOWS], scale[SHADOWS], most[SHADOWS];
    uint32_t id[SHADOWS];
} disc_shadows;

typedef struct shadows {
    SC_ALIGNED float ax[SHADOWS];
    float ay[SHADOWS], bx[SHADOWS], by[SHADOWS]; /* as seen; a disc's centre is a */
    uint32_t members[SHADOWS];
    float low[SHADOWS], high[SHADOWS]; /* bearings; `low` is SHADOW_NOWHERE if it casts none */
    wall_shadows walls;
    disc_shadows discs;
} shadows;

/* What the shadows of one gaze are made from. */
typedef struct lighting {
    gaze_frame from;
    vf least_error; /* covers underflow, and the round formula's 2^-48 of the longest path */
    const sc_scenery *scenery;
    uint32_t own_id;
    const uint32_t *target_ids; /* in the fan's order; set only for discs */
} lighting;

SC_INLINE vi has_trait(vi members, uint32_t trait) {
    return vi_eq(vi_and(members, vi_splat(trait)), vi_splat(trait));
}

SC_INLINE vi is_own(vi id, vi agent_id) {
    return vi_and_not(vi_eq(id, agent_id), vi_eq(id, vi_splat(SEGCAST_NONE)));
}

/* The shorter way from one bearing to another. Where that passes straight behind, the end that is
 * further back gets a bearing beyond 2. */
SC_INLINE arc arc_between(vf one, vf other) {
    vf low = vf_min(one, other), high = vf_max(one, other);
    vi wraps = vf_lt(vf_splat(2), vf_sub(high, low));
    vi leftward = vf_lt(vf_splat(0), vf_add(low, high));
    vf turn = vi_as_float(vi_and(leftward, vf_bits_of(vf_splat(4))));
    return (arc){vf_select(wraps, vf_sub(high, turn), low),
                 vf_select(wraps, vf_add(low, vf_sub(vf_splat(4), turn)), high)};
}

/* A path d meets a wall AB if its bearing is between theirs, and d x (B - A) - A x B is zero or has
 * the sign of A x B. Let S = |A| + |B|. While |d| < 2 S that depth is off by less than 32 e S^2, so
 * it is divided by S^2. A longer path between the bearings does meet the wall, and if A x B is
 * above 64 e S^2, its depth is above 30 e S |d| and off by less than 14 e S |d|, so is found
 * positive. Any other wall, seen edge-on, gets the depth 0, which decides nothing; and if the
 * observer may be on it, it covers every bearing. */
SC_INLINE void project_walls(shadows *to, size_t at) {
    vf_point a = {vf_load(to->ax + at), vf_load(to->ay + at)},
             b = {vf_load(to->bx + at), vf_load(to->by + at)};
    vi members = vi_load(to->members + at);
    vf size_a = vf_taxicab(a), size_b = vf_taxicab(b), size = vf_add(size_a, size_b);
    vf size2 = vf_max(vf_mul(size, size), vf_splat(SC_TINY * SC_TINY)), turn = vf_cross(a, b);
    arc span = arc_between(vf_load(to->low + at), vf_load(to->high + at));
    vi touching = vi_or(vf_lt(vf_min(size_a, size_b), vf_splat(SC_TINY)),
                        vf_lt(vf_splat(2 - GAZE_ERROR), vf_sub(span.high, span.low)));
    vi plain = vi_and_not(vf_lt(vf_mul(size2, vf_splat(GAZE_ERROR)), vf_abs(turn)), touching);
    vi from_behind = vi_and(vi_and(plain, has_trait(members, SC_FACED)), vf_lt(vf_splat(0), turn));
    vi decides = vi_and_not(plain, has_trait(members, SC_DOUBTFUL));
    vf weight = vf_div(vf_times_sign(vf_splat(1), turn), size2);
    weight = vi_as_float(vi_and(decides, vf_bits_of(weight)));
    vf low = vf_select(touching, vf_splat(-2), span.low);
    vf_store(to->low + at, vf_select(from_behind, vf_splat(SHADOW_NOWHERE), low));
    vf_store(to->high + at, vf_select(touching, vf_splat(2), span.high));
    vf_store(to->walls.normal_x + at, vf_mul(vf_sub(b.y, a.y), weight));
    vf_store(to->walls.normal_y + at, vf_mul(vf_sub(a.x, b.x), weight));
    vf_store(to->walls.offset + at, vf_mul(vf_sub(vf_splat(0), turn), weight));
}

SC_INLINE void shade_by_wall(fan *targets, size_t i, const shadows *cast, size_t wall) {
    const wall_shadows *walls = &cast->walls;
    vf bearing = vf_load(targets->bearing + i);
    vf within = vf_min(vf_sub(bearing, vf_splat(cast->low[wall])),
                       vf_sub(vf_splat(cast->high[wall]), bearing));
    vf depth = vf_fma(vf_load(targets->x + i), vf_splat(walls->normal_x[wall]),
                      vf_fma(vf_load(targets->y + i), vf_splat(walls->normal_y[wall]),
                             vf_splat(walls->offset[wall])));
    vf_store(targets->shade + i, vf_max(vf_load(targets->shade + i), vf_min(within, depth)));
}

/* The gap g between a path and a centre at distance D is off by less than 20 e (D + r), and so by
 * less than the radius's error h. If r^2 - g^2 is beyond h (2 r + h) either way, g is further than
 * h from r. The scale takes that bound to GAZE_ERROR. */
SC_INLINE void project_discs(shadows *to, size_t at, const lighting *light) {
    disc_shadows *discs = &to->discs;
    vf_point centre = {vf_load(to->ax + at), vf_load(to->ay + at)};
    vf radius = vf_load(discs->radius + at), distance = vf_sqrt(vf_dot(centre, centre));
    vf error = radius_error(radius, distance, light->least_error), outer = vf_add(radius, error);
    vf_store(discs->scale + at, vf_div(vf_splat(GAZE_ERROR), vf_mul(error, vf_add(radius, outer))));
    vi doubtful = has_trait(vi_load(to->members + at), SC_DOUBTFUL);
    vi_store(discs->most + at, vi_and_not(vf_bits_of(vf_splat(1)), doubtful));
    vi own = is_own(vi_load(discs->id + at), vi_splat(light->own_id));
    arc span = arc_of_circle(centre, distance, outer);
    vf_store(to->low + at, vf_select(own, vf_splat(SHADOW_NOWHERE), span.low));
    vf_store(to->high + at, span.high);
}

SC_INLINE void shade_by_disc(fan *targets, size_t i, const shadows *cast, size_t disc,
                             const uint32_t *ids) {
    const disc_shadows *discs = &cast->discs;
    vf_point path = {vf_load(targets->x + i), vf_load(targets->y + i)};
    vf_point centre = {vf_splat(cast->ax[disc]), vf_splat(cast->ay[disc])};
    vf t = vf_div(vf_dot(centre, path), vf_max(vf_dot(path, path), vf_splat(FLT_MIN)));
    t = vf_min(vf_max(t, vf_splat(0)), vf_splat(1));
    vf_point gap = {vf_sub(centre.x, vf_mul(t, path.x)), vf_sub(centre.y, vf_mul(t, path.y))};
    vf radius = vf_splat(discs->radius[disc]);
    vf depth =
        vf_mul(vf_sub(vf_mul(radius, radius), vf_dot(gap, gap)), vf_splat(discs->scale[disc]));
    depth = vf_select(is_own(vi_splat(discs->id[disc]), vi_load(ids + i)), vf_splat(-1),
                      vf_min(depth, vf_splat(discs->most[disc])));
    vf_store(targets->shade + i, vf_max(vf_load(targets->shade + i), depth));
}

/* A capsule's disc is centred on its first end, and reaches round the other. */
SC_INLINE void load_bunch(shadows *to, size_t at, const lighting *light, size_t bunch, bool discs) {
    const sc_set *set = sc_scenery_set(light->scenery, bunch);
    const uint32_t *members = light->scenery->members + bunch * SC_BUNCH;
    for (size_t lane = 0; lane < SC_BUNCH; lane += V_LANES, at += V_LANES) {
        uint32_t indices[V_LANES];
        for (size_t i = 0; i < V_LANES; i++) {
            indices[i] = members[lane + i] & SC_MEMBER_INDEX;
        }
        vf_line line = vf_gather_lines(set->lines, indices);
        vf_point a = seen_from(&light->from, line.ax, line.ay);
        vf_store(to->ax + at, a.x), vf_store(to->ay + at, a.y);
        vi_store(to->members + at, vi_load(members + lane));
        if (discs) {
            vf length = vf_taxicab((vf_point){vf_sub(line.bx, line.ax), vf_sub(line.by, line.ay)});
            vf_store(to->discs.radius + at, vf_add(vf_gather(set->radius, indices), length));
            for (size_t i = 0; i < V_LANES; i++) {
                to->discs.id[at + i] = sc_set_id(set, indices[i]);
            }
        } else {
            vf_point b = seen_from(&light->from, line.bx, line.by);
            vf_store(to->bx + at, b.x), vf_store(to->by + at, b.y);
        }
    }
}

/* Short loops, because one long chain of dependent steps would overlap badly with the next. */
SC_INLINE void project_shadows(shadows *cast, size_t count, const lighting *light, bool discs) {
    for (size_t i = 0; i < count && !discs; i += V_LANES) {
        vf_store(cast->low + i,
                 bearing_of((vf_point){vf_load(cast->ax + i), vf_load(cast->ay + i)}));
        vf_store(cast->high + i,
                 bearing_of((vf_point){vf_load(cast->bx + i), vf_load(cast->by + i)}));
    }
    for (size_t i = 0; i < count; i += V_LANES) {
        if (discs) {
            project_discs(cast, i, light);
        } else {
            project_walls(cast, i);
        }
    }
}

SC_INLINE void shade_vector(fan *targets, size_t i, const lighting *light, const shadows *cast,
                            size_t shadow, bool discs) {
    if (discs) {
        shade_by_disc(targets, i, cast, shadow, light->target_ids);
    } else {
        shade_by_wall(targets, i, cast, shadow);
    }
}

SC_INLINE void find_runs(pairings *to, const fan *targets, const shadows *cast, size_t count) {
    const float bins = (float)fan_bins(targets);
    for (size_t i = 0; i < count; i += V_LANES) {
        vi_store(to->end + i,
                 bins_of_arc((arc){vf_load(cast->low + i), vf_load(cast->high + i)}, bins));
    }
    SC_UNROLL
    for (size_t i = 0; i < count; i++) {
        fan_run run = run_of_bins(targets, to->end[i]);
        to->first[i] = run.first, to->end[i] = run.end;
    }
}

SC_INLINE void shade_pairings(fan *targets, const lighting *light, const shadows *cast,
                              const pairings *list, bool discs) {
    for (size_t i = 0, length = list->length; i < length; i++) {
        const strands batch = strands_at(list, length, i);
        SC_UNROLL
        for (size_t j = 0; j < STRANDS; j++) {
            shade_vector(targets, batch.pairing[j] & 0xFFFFU, light, cast, batch.pairing[j] >> 16,
                         discs);
        }
    }
    for (size_t i = 0; i < list->long_count; i++) {
        const size_t shadow = list->longs[i] >> 16, end = list->end[shadow];
        for (size_t first = list->longs[i] & 0xFFFFU; first < end; first += V_LANES) {
            shade_vector(targets, first, light, cast, shadow, discs);
        }
    }
}

SC_INLINE void cast_shadows(fan *targets, const lighting *shared, const uint32_t *bunches,
                            size_t count, bool discs) {
    const lighting light = *shared;
    shadows cast;
    pairings list;
    for (size_t first = 0; first < count; first += SHADOW_BUNCHES) {
        size_t taken = sc_minz(count - first, SHADOW_BUNCHES);
        for (size_t i = 0; i < taken; i++) {
            load_bunch(&cast, i * SC_BUNCH, &light, bunches[first + i], discs);
        }
        project_shadows(&cast, taken * SC_BUNCH, &light, discs);
        find_runs(&list, targets, &cast, taken * SC_BUNCH);
        pair_shadows(&list, taken * SC_BUNCH);
        shade_pairings(targets, &light, &cast, &list, discs);
    }
}

static SC_NOINLINE void cast_wall_shadows(fan *targets, const lighting *light,
                                          const uint32_t *bunches, size_t count) {
    cast_shadows(targets, light, bunches, count, false);
}

static SC_NOINLINE void cast_disc_shadows(fan *targets, const lighting *light, const sc_tile *tile,
                                          const uint32_t *bunches, size_t count) {
    SC_ALIGNED uint32_t ids[FAN_ROOM];
    for (size_t i = 0; i < targets->count; i++) {
        ids[i] = tile->id[targets->word[i] & SC_PLACE];
    }
    vi_store(ids + targets->count, vi_splat(SEGCAST_NONE));
    lighting with_ids = *light;
    with_ids.target_ids = ids;
    cast_shadows(targets, &with_ids, bunches, count, true);
}

#endif
