#include "engine/sightline.h"

#include "engine/angle.h"
#include "exact/graze.h"

typedef struct touches {
    const sc_world *world;
    sc_wave *wave;
    size_t count;
    uint16_t slot[SC_WAVE]; /* the lines that have any */
    uint8_t found[SC_WAVE]; /* by slot: what sc_graze gave */
} touches;

/* Gives a face that a line runs along the side on which its solid is, where they overlap. */
static void settle_side(const sc_world *world, sc_line path, sc_segment *face) {
    const sc_line line = face->line;
    if (sc_side(path, line.ax, line.ay) == 0 && sc_side(path, line.bx, line.by) == 0) {
        const sc_box shared = sc_box_overlap(sc_line_box(path), sc_line_box(line));
        face->flags ^= sc_is_turned(world, face, ((double)shared.low_x + shared.high_x) / 2,
                                    ((double)shared.low_y + shared.high_y) / 2)
                           ? SC_FACE
                           : 0U;
    }
}

static void note_touch(void *context, size_t slot, float t, uint32_t number) {
    (void)t;
    touches *all = context;
    const sc_ray ray = sc_wave_ray(all->world, all->wave, slot);
    sc_segment segment = sc_world_segment(all->world, number);
    if ((segment.flags & SC_FACE) && sc_may_be_turned(all->world, &segment)) {
        settle_side(all->world, ray.path, &segment);
    }
    const uint32_t found = sc_graze(&ray, &segment);
    if (found == 0) {
        return;
    }
    if (all->found[slot] == 0) {
        all->slot[all->count++] = (uint16_t)slot;
    }
    all->found[slot] |= (uint8_t)found;
    all->wave->segment[slot] = number;
    if ((all->found[slot] & SC_CLOSED) == SC_CLOSED) {
        all->wave->t[slot] = SC_DONE;
    }
}

/* The start of a line, at the heights that come just after it. */
static sc_site start_of(const sc_ray *ray) {
    sc_site site = sc_site_at(ray->path.ax, ray->path.ay, ray->mask, ray->ignore, ray->ignore2);
    if (ray->has_z) {
        const float next = nextafterf(ray->rise.az, ray->rise.bz);
        site.low_z = sc_minf(ray->rise.az, next);
        site.high_z = sc_maxf(ray->rise.az, next);
    }
    return site;
}

static sc_ray reversed(sc_ray ray) {
    ray.path = sc_reversed(ray.path);
    ray.rise = (sc_rise){ray.rise.bz, ray.rise.az};
    return ray;
}

static bool starts_free(const sc_world *world, sc_ray ray, int side) {
    const sc_site site = start_of(&ray);
    return sc_angle_beside(world, &site, ray.path, side).is_free;
}

static bool is_open(const sc_world *world, const sc_ray *ray, uint32_t found, int side) {
    return !(found & (side == SC_LEFT ? SC_LEFT_CLOSED : SC_RIGHT_CLOSED)) &&
           (!(found & SC_STARTS_ON_FACE) || starts_free(world, *ray, side)) &&
           (!(found & SC_ENDS_ON_FACE) || starts_free(world, reversed(*ray), -side));
}

static bool has_free_angle(const sc_world *world, sc_ray ray) {
    const sc_site site = start_of(&ray);
    return sc_visit_solid_angles(world, &site, NULL, NULL);
}

static bool has_open_side(const sc_world *world, const sc_ray *ray, uint32_t found) {
    if (sc_is_point(ray->path)) {
        return (!(found & SC_STARTS_ON_FACE) || has_free_angle(world, *ray)) &&
               (!(found & SC_ENDS_ON_FACE) || has_free_angle(world, reversed(*ray)));
    }
    return is_open(world, ray, found, SC_LEFT) || is_open(world, ray, found, SC_RIGHT);
}

void sc_decide_sightlines(const sc_world *world, sc_wave *wave) {
    touches all;
    all.world = world;
    all.wave = wave;
    all.count = 0;
    memset(all.found, 0, wave->count);
    wave->grazing = true;
    wave->collect = note_touch;
    wave->collector = &all;
    world->kernels->cast(world, wave);
    wave->grazing = false;
    for (size_t i = 0; i < all.count; i++) {
        const size_t slot = all.slot[i];
        const sc_ray ray = sc_wave_ray(world, wave, slot);
        if (wave->t[slot] != SC_DONE && has_open_side(world, &ray, all.found[slot])) {
            wave->segment[slot] = SEGCAST_NONE;
        }
    }
}

bool sc_sightline_is_clear(const sc_world *world, const sc_ray *line) {
    sc_single_wave room;
    sc_wave *wave = sc_wave_single(&room);
    sc_wave_reset(wave, SC_ANY);
    sc_wave_push(wave, line);
    sc_decide_sightlines(world, wave);
    return wave->segment[0] == SEGCAST_NONE;
}
