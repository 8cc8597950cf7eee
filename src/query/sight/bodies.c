/* A circle as wide as the body sweeps from the eye to the centre, and so meets every segment that
 * can shade the diameter. exact/body.h then says what each of those hides. */
#include "query/sight/bodies.h"

#include "engine/gather.h"
#include "engine/sightline.h"
#include "engine/solid.h"

typedef struct sweep {
    sc_world world; /* with no skip options, which are for each body to apply */
    sc_wave *wave;
    sc_body *bodies; /* by slot */
    sc_interval *gaps;
    /* By slot and the low bits of its number: a segment that has shaded the body already. A sweep
     * meets one again in each leaf that holds it. */
    uint32_t (*recent)[SC_BODY_RECENT];
} sweep;

static bool has_one_sided(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    return scene->still.one_sided || scene->chunks.one_sided || scene->moving.one_sided ||
           (world->flat_count > 0 && world->flat[0].segments->one_sided);
}

static bool may_have_roofs(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    const segcast_segments *extra = world->flat_count > 0 ? world->flat[0].segments : NULL;
    return sc_world_has_solids(world) &&
           (scene->still.heights || scene->chunks.heights || scene->moving.heights ||
            (extra && (extra->bottom || extra->top)));
}

static void start_body(const sc_sight *sight, const sc_observer *observer, sc_pair pair,
                       double from, sc_body *body, sc_interval *gaps, size_t capacity) {
    const sc_world *world = &sight->world;
    const sc_target target = sc_read_target(sight->targets, pair.target);
    sc_diameter_start(&body->diameter, observer, target, from, gaps, capacity);
    sc_body_start(body, &(sc_ray){.path = body->diameter.path,
                                  .mask = observer->mask,
                                  .ignore = observer->id,
                                  .ignore2 = sc_agent_id(sight->targets, pair.target),
                                  .skip_start = world->skip_start,
                                  .skip_end = world->skip_end,
                                  .skip_leaving = world->skip_leaving,
                                  .has_z = observer->has_z,
                                  .rise = {observer->z, sc_agent_z(sight->targets, pair.target)}});
}

/* It allows for the widening of shadows, so that nothing beyond it has any effect. */
static float reach_of(const sc_diameter *diameter) {
    return (float)((diameter->half * (1 + 0x1p-10) + 0x1p-18) / diameter->scale) + 0x1p-100F;
}

static bool shade(void *body, const sc_segment *segment) {
    sc_body_shade(body, segment);
    return ((const sc_body *)body)->diameter.count > 0;
}

static void shade_slot(void *context, size_t slot, float t, uint32_t number) {
    (void)t;
    const sweep *all = context;
    uint32_t *recent = &all->recent[slot][number % SC_BODY_RECENT];
    if (*recent == number) {
        return;
    }
    *recent = number;
    const sc_segment segment = sc_world_segment(&all->world, number);
    if (!shade(&all->bodies[slot], &segment)) {
        all->wave->t[slot] = SC_DONE;
    }
}

/* A cast passes one-sided walls by its own heading, which is not that of every line to the body. So
 * where there are any, boxes along the line are searched. */
static void search_boxes(const sc_world *world, sc_body *body) {
    enum { MOST_PIECES = 8 };
    const sc_line path = body->line.path;
    const float reach = reach_of(&body->diameter), dx = path.bx - path.ax, dy = path.by - path.ay;
    const int pieces =
        1 + (int)sc_minf(sc_minf(fabsf(dx), fabsf(dy)) / (8 * reach), MOST_PIECES - 1);
    for (int i = 0; i < pieces && body->diameter.count > 0; i++) {
        const float from = (float)i / (float)pieces, until = (float)(i + 1) / (float)pieces;
        const sc_line piece = {path.ax + dx * from, path.ay + dy * from, path.ax + dx * until,
                               path.ay + dy * until};
        const sc_region region = {sc_box_around(sc_line_box(piece), reach), SC_IN_ALL,
                                  body->line.mask};
        sc_gather(world, &region, shade, body);
    }
}

static void shade_all(sweep *all, size_t count) {
    if (has_one_sided(&all->world)) {
        for (size_t slot = 0; slot < count; slot++) {
            search_boxes(&all->world, &all->bodies[slot]);
        }
        return;
    }
    sc_wave *wave = all->wave;
    sc_wave_reset(wave, SC_EVERY);
    for (size_t slot = 0; slot < count; slot++) {
        sc_ray line = all->bodies[slot].line;
        line.radius = reach_of(&all->bodies[slot].diameter);
        line.has_z = false;
        sc_wave_push(wave, &line);
        wave->t[slot] = all->bodies[slot].diameter.count > 0 ? 1 : SC_DONE;
    }
    memset(all->recent, 0xFF, count * sizeof *all->recent); /* SEGCAST_NONE */
    wave->roughly = true;
    wave->collect = shade_slot;
    wave->collector = all;
    /* Few bodies that walls hide get this far, so the walls come last. */
    wave->scope = SC_IN_ALL & ~SC_IN_STILL;
    all->world.kernels->cast(&all->world, wave);
    wave->scope = SC_IN_STILL;
    all->world.kernels->cast(&all->world, wave);
}

static sc_site site_at(const sc_ray *line, float x, float y, float z) {
    sc_site site = sc_site_at(x, y, line->mask, line->ignore, line->ignore2);
    if (line->has_z) {
        site.low_z = site.high_z = z;
    }
    return site;
}

static void close_ways_into_solid(const sc_world *world, sc_body *body) {
    const sc_ray *line = &body->line;
    const sc_site site = site_at(line, line->path.bx, line->path.by, line->rise.bz);
    for (int way = SC_RIGHT_WAY; way <= SC_LEFT_WAY; way++) {
        const sc_line heading =
            sc_turned(way == SC_LEFT_WAY ? line->path : sc_reversed(line->path));
        for (int side = SC_NEAR_SIDE; side <= SC_FAR_SIDE; side++) {
            const bool is_left = (way == SC_LEFT_WAY) == (side == SC_NEAR_SIDE);
            if (sc_solid_beside(world, &site, heading, is_left ? SC_LEFT : SC_RIGHT)) {
                sc_body_close_way(body, way, side, 0);
            }
        }
    }
}

/* From the eye to the point of the diameter that has a slope. */
static sc_frame_point offset_to(sc_line path, double slope) {
    const double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    return (sc_frame_point){dx - slope * dy, dy + slope * dx};
}

static bool leaves_eye_into_solid(const sc_world *world, const sc_ray *line, double slope) {
    const sc_site site = site_at(line, line->path.ax, line->path.ay, line->rise.az);
    const sc_frame_point way = offset_to(line->path, slope);
    const double size = sc_larger_axis(way.x, way.y);
    const sc_line heading = {0, 0, sc_narrow_input(way.x / size), sc_narrow_input(way.y / size)};
    return sc_solid_beside(world, &site, heading, SC_AHEAD);
}

/* A heading is rounded to floats, so a gap that is too narrow for that must be free on both sides.
 */
static bool is_in_free_angle(const sc_world *world, const sc_ray *line, sc_interval gap) {
    const double middle = (gap.low + gap.high) / 2, doubt = (1 + middle * middle) * 0x1p-22;
    if (middle - gap.low > doubt) {
        return !leaves_eye_into_solid(world, line, middle);
    }
    return !leaves_eye_into_solid(world, line, middle - doubt) &&
           !leaves_eye_into_solid(world, line, middle + doubt);
}

static float coordinate_of(double value) {
    return sc_narrow_input(
        sc_mind(sc_maxd(value, -SEGCAST_MAX_COORDINATE), SEGCAST_MAX_COORDINATE));
}

static bool middle_is_clear(const sc_world *world, sc_ray line, sc_interval gap) {
    const sc_frame_point way = offset_to(line.path, (gap.low + gap.high) / 2);
    line.path = sc_toward(line.path, coordinate_of(line.path.ax + way.x),
                          coordinate_of(line.path.ay + way.y));
    return sc_sightline_is_clear(world, &line);
}

/* Adds the shares of a body's gaps to a total, which is negative until there is one. A roof, or the
 * solid at an eye, is bounded by faces, and so hides all of a gap or none of it. */
static double add_gaps(const sc_world *world, sc_body *body, double total) {
    const sc_ray *line = &body->line;
    const sc_diameter *diameter = &body->diameter;
    const bool roofs = line->rise.az != line->rise.bz && may_have_roofs(world);
    if (body->centre_on_face && diameter->count > 0) {
        close_ways_into_solid(world, body);
    }
    for (const sc_interval *gap = diameter->gap; gap < diameter->gap + diameter->count; gap++) {
        if (roofs ? middle_is_clear(world, *line, *gap)
                  : !body->eye_on_face || is_in_free_angle(world, line, *gap)) {
            total = sc_maxd(total, 0) + sc_diameter_share(diameter, *gap);
        }
    }
    return total;
}

void sc_measure_bodies(const sc_sight *sight, const sc_pair *pairs, size_t count, float *exposure,
                       sc_arena memory) {
    enum { ALL_GAPS = SC_BODY_WAVE * SC_BODY_GAPS };
    sweep all = {.world = sight->world};
    all.world.skip_start = all.world.skip_end = all.world.skip_leaving = false;
    all.bodies = sc_take(&memory, SC_BODY_WAVE * sizeof *all.bodies);
    all.gaps = sc_take(&memory, ALL_GAPS * sizeof *all.gaps);
    all.recent = sc_take(&memory, SC_BODY_WAVE * sizeof *all.recent);
    all.wave = sc_wave_take(&memory, SC_BODY_WAVE);
    double *total = sc_take(&memory, SC_BODY_WAVE * sizeof *total),
           *rest = sc_take(&memory, SC_BODY_WAVE * sizeof *rest);
    sc_observer observer = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || pairs[i].observer != pairs[i - 1].observer) {
            sc_reread_observer(&observer, sight->observers, pairs[i].observer);
        }
        start_body(sight, &observer, pairs[i], -SC_STEEP, &all.bodies[i],
                   all.gaps + i * SC_BODY_GAPS, SC_BODY_GAPS);
    }
    shade_all(&all, count);
    for (size_t i = 0; i < count; i++) {
        total[i] = add_gaps(&sight->world, &all.bodies[i], SC_HIDDEN);
        rest[i] = all.bodies[i].diameter.rest;
    }
    for (size_t i = 0; i < count; i++) {
        while (SC_RARELY(rest[i] < SC_STEEP)) {
            sc_reread_observer(&observer, sight->observers, pairs[i].observer);
            start_body(sight, &observer, pairs[i], rest[i], all.bodies, all.gaps, ALL_GAPS);
            shade_all(&all, 1);
            total[i] = add_gaps(&sight->world, all.bodies, total[i]);
            rest[i] = all.bodies->diameter.rest;
        }
        exposure[i] = sc_narrow(sc_mind(total[i], 1));
    }
}

/* A thin wall that crosses the line to the centre enters the triangle of eye, centre and either end
 * of the diameter. Unless it ends in there, it leaves across the line to that end or across the
 * diameter, and either way hides that half. No end of it is in there if both are further from the
 * line than the radius. */
static bool wall_hides(sc_line wall, sc_line path, double radius) {
    const double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    const double ax = (double)wall.ax - path.ax, ay = (double)wall.ay - path.ay;
    const double bx = (double)wall.bx - path.ax, by = (double)wall.by - path.ay;
    const double sizes = fabs(ax) + fabs(ay) + fabs(bx) + fabs(by),
                 reach = radius + sizes * 0x1p-21;
    const double first = dx * ay - dy * ax, second = dx * by - dy * bx;
    const double off_eye = ax * by - ay * bx, off_centre = off_eye + first - second;
    const double across = sc_mind(fabs(first), fabs(second)),
                 doubt = sizes * (sizes + fabs(dx) + fabs(dy)) * 0x1p-48;
    const double least = sc_mind(off_eye, off_centre), most = sc_maxd(off_eye, off_centre);
    return (across * across > reach * reach * (dx * dx + dy * dy)) & ((first < 0) != (second < 0)) &
           (least < -doubt) & (most > doubt);
}

/* The circle holds the points abreast of its centre of all the lines to the diameter; or if no
 * option can excuse it, either end of the path. Lengths here are times that of the path. */
static bool circle_hides(const sc_segment *circle, sc_line path, double radius, bool may_skip) {
    const double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    const double x = (double)circle->line.ax - path.ax, y = (double)circle->line.ay - path.ay;
    const double length2 = dx * dx + dy * dy, length = sqrt(length2), along = dx * x + dy * y;
    const double own = circle->radius * length, doubt = (length2 + own) * 0x1p-21,
                 margin = doubt + (may_skip ? own : 0);
    const double nearer2 = sc_mind(x * x + y * y, (x - dx) * (x - dx) + (y - dy) * (y - dy));
    const bool holds_end = sqrt(nearer2) * length + doubt < own,
               covers = fabs(dx * y - dy * x) + along * radius / length + doubt < own;
    return (!may_skip & holds_end) | ((along > margin) & (along + margin < length2) & covers);
}

bool sc_hides_whole_body(const sc_world *world, const sc_segment *wall, sc_line path,
                         const sc_rise *rise, sc_target body) {
    const double radius = body.radius * (1 + 0x1p-16);
    if ((wall->flags & (SC_ONE_SIDED | SC_ROOF | SC_FLOOR)) ||
        (rise && !sc_spans(wall->prism, *rise))) {
        return false;
    }
    return wall->radius == 0
               ? wall_hides(wall->line, path, radius)
               : sc_is_point(wall->line) && circle_hides(wall, path, radius, sc_may_skip(world));
}
