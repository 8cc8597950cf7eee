#include "query/sight/sight.h" /* first, because its parameters shadow the tests' types */

#include "support/crowd.h"
#include "support/random.h"

crowd crowd_with_room(size_t count) {
    return (crowd){temporary(count + 1, sizeof(agent)), 0};
}

agent *add_agent(crowd *to, double x, double y) {
    agent *added = &to->agents[to->count++];
    *added = (agent){.x = (float)x,
                     .y = (float)y,
                     .range = INFINITY,
                     .fov = 360,
                     .id = SEGCAST_NONE,
                     .mask = SEGCAST_ALL_LAYERS,
                     .layers = SEGCAST_ALL_LAYERS,
                     .target_mask = SEGCAST_ALL_LAYERS};
    return added;
}

agent *add_agent_with_z(crowd *to, double x, double y, double z) {
    agent *added = add_agent(to, x, y);
    added->has_z = true;
    added->z = (float)z;
    return added;
}

void give_views(crowd *to, int longest) {
    static const float angles[] = {0, 90, 180, 270, 360, 90, 120, 60, 33.3F, 200, 359, 1, 400};
    for (agent *each = to->agents; each < to->agents + to->count; each++) {
        each->range = one_in(8) ? INFINITY : (float)random_int(0, 2 * longest) / 2;
        each->facing_x = (float)random_int(-2, 2);
        each->facing_y = (float)random_int(-2, 2);
        each->fov = angles[random_below(COUNT_OF(angles))];
    }
}

crowd scatter(size_t count, int half, int steps_per_unit) {
    crowd made = crowd_with_room(count);
    while (made.count < count) {
        double x = random_int(-half * steps_per_unit, half * steps_per_unit);
        double y = random_int(-half * steps_per_unit, half * steps_per_unit);
        add_agent(&made, x / steps_per_unit, y / steps_per_unit);
    }
    return made;
}

crowd crowd_on_rays(const world *subject, bool at_ends) {
    crowd made = crowd_with_room(subject->ray_count);
    for (const ray *each = subject->rays; each < subject->rays + subject->ray_count; each++) {
        agent *added = at_ends ? add_agent(&made, each->end_x, each->end_y)
                               : add_agent(&made, each->x, each->y);
        added->id = at_ends ? each->ignore2 : each->ignore;
        added->mask = each->mask;
        added->has_z = each->has_z;
        added->z = at_ends ? each->end_z : each->z;
    }
    return made;
}

/* The columns are left out if no agent has a radius or a team. */
static void lay_targeting(segcast_agents *to, const crowd *from, column_layout layout) {
    struct {
        float target_radius;
        uint32_t target_layers, target_mask;
    } *rows = temporary(from->count + 1, sizeof *rows);
    bool any = false;
    for (size_t i = 0; i < from->count; i++) {
        rows[i].target_radius = from->agents[i].radius;
        rows[i].target_layers = from->agents[i].layers;
        rows[i].target_mask = from->agents[i].target_mask;
        any |= rows[i].target_radius != 0 ||
               (rows[i].target_layers & rows[i].target_mask) != SEGCAST_ALL_LAYERS;
    }
    if (any) {
        LAY_INPUT(*to, target_radius, rows, layout, &all_zeros);
        LAY_INPUT(*to, target_layers, rows, layout, &all_ones);
        LAY_INPUT(*to, target_mask, rows, layout, &all_ones);
    }
}

segcast_agents lay_agents(const crowd *from, column_layout layout) {
    static const float unlimited = INFINITY, all_round = 360;
    segcast_agents laid = {.count = from->count};
    LAY_INPUT(laid, x, from->agents, layout, NULL);
    LAY_INPUT(laid, y, from->agents, layout, NULL);
    LAY_INPUT(laid, range, from->agents, layout, &unlimited);
    LAY_INPUT(laid, facing_x, from->agents, layout, &all_zeros);
    LAY_INPUT(laid, facing_y, from->agents, layout, &all_zeros);
    LAY_INPUT(laid, fov, from->agents, layout, &all_round);
    LAY_INPUT(laid, id, from->agents, layout, &all_ones);
    LAY_INPUT(laid, mask, from->agents, layout, &all_ones);
    if (from->count > 0 && from->agents->has_z) {
        LAY_INPUT(laid, z, from->agents, layout, NULL);
    }
    lay_targeting(&laid, from, layout);
    return laid;
}

/* ---- What should be seen --------------------------------------------------------------------- */

static bool is_bad_agent(const agent *subject) {
    const ray spot = {subject->x,
                      subject->y,
                      subject->facing_x,
                      subject->facing_y,
                      .radius = subject->radius,
                      .has_z = subject->has_z,
                      .z = subject->z};
    return is_bad_ray(&spot) || !(subject->range >= 0 && subject->fov >= 0);
}

static double squared_distance(const agent *from, const agent *to) {
    double x = (double)to->x - from->x, y = (double)to->y - from->y;
    return x * x + y * y;
}

static bool in_cone(const agent *observer, const agent *target) {
    double x = (double)target->x - observer->x, y = (double)target->y - observer->y;
    double ahead = x * observer->facing_x + y * observer->facing_y;
    double aside = fabs(x * observer->facing_y - y * observer->facing_x);
    if (observer->fov >= 360 || (ahead == 0 && aside == 0)) {
        return true;
    }
    if (observer->fov == 90 || observer->fov == 180 || observer->fov == 270) {
        return ahead >= (180 - observer->fov) / 90 * aside;
    }
    return atan2(aside, ahead) <= observer->fov * TURN / 720;
}

static bool looks_for(const agent *observer, const agent *target) {
    const double reach = (double)observer->range + target->radius;
    const bool is_self = observer->id == target->id && target->id != SEGCAST_NONE;
    return squared_distance(observer, target) <= reach * reach && observer != target && !is_self &&
           !is_bad_agent(observer) && !is_bad_agent(target) &&
           (observer->target_mask & target->layers);
}

/* The observer as the judge gets it: it has a cone only for bodies. */
static void judge_row(const segcast_scene *scene, const segcast_query_options *options,
                      const segcast_agents *targets, sightings *answer, size_t row, bool bodies) {
    const agent *observer = &answer->observers->agents[row];
    uint32_t *listed = temporary(targets->count + 1, sizeof *listed);
    uint8_t *visible = temporary(targets->count + 1, 1);
    const uint32_t first = 0;
    segcast_pairs pairs = {
        .observer = &first, .target = listed, .stride.observer = SEGCAST_CONSTANT};
    for (uint32_t j = 0; j < targets->count; j++) {
        const agent *target = &answer->targets->agents[j];
        listed[pairs.count] = j;
        pairs.count += (target->radius > 0) == bodies && looks_for(observer, target) &&
                       (bodies || in_cone(observer, target));
    }
    const segcast_agents eye = {.count = 1,
                                .x = &observer->x,
                                .y = &observer->y,
                                .facing_x = &observer->facing_x,
                                .facing_y = &observer->facing_y,
                                .fov = bodies ? &observer->fov : NULL,
                                .id = &observer->id,
                                .mask = &observer->mask,
                                .z = observer->has_z ? &observer->z : NULL};
    assert_true(pairs.count == 0 ||
                segcast_sight_pairs(scene, &eye, targets, &pairs, visible, options) >= 0);
    for (size_t i = 0; i < pairs.count; i++) {
        answer->bits[row * answer->words + listed[i] / 64] |= (uint64_t)visible[i]
                                                              << listed[i] % 64;
        answer->count += visible[i];
    }
}

sightings sight_by_pairs(const caster *judge, const crowd *observers, const crowd *targets) {
    sightings answer = {observers, targets, .words = (targets->count + 63) / 64};
    answer.bits = temporary(observers->count * answer.words, sizeof(uint64_t));
    const segcast_agents laid = lay_agents(targets, LAYOUT_PACKED);
    const segcast_scene *scene =
        judge->scene ? judge->scene : temporary_scene(&(segcast_segments){0});
    segcast_query_options options = judge->options;
    options.extra = judge->scene ? options.extra : &judge->flat;
    const size_t mark = memory_mark();
    for (size_t row = 0; row < observers->count; row++) {
        judge_row(scene, &options, &laid, &answer, row, false);
        if (laid.target_radius) {
            judge_row(scene, &options, &laid, &answer, row, true);
        }
        release_to(mark);
    }
    return answer;
}

bool sees(const sightings *answer, size_t observer, size_t target) {
    return (answer->bits[observer * answer->words + target / 64] >> target % 64 & 1) != 0;
}

/* ---- What the library says ------------------------------------------------------------------- */

typedef struct question {
    const caster *asker;
    const sightings *wanted;
    const segcast_agents *observers, *targets;
    segcast_query_options options;
    sc_method method;
} question;

static const char *const method_names[] = {"", " by wedges", " by shadows", " by tall walls"};

static sc_sight *open_with_method(const question *asked) {
    sc_sight *sight = temporary(1, sizeof *sight);
    EXPECT_OK(sc_sight_open(sight, asked->asker->scene, asked->observers, asked->targets,
                            &asked->options));
    sight->method = asked->method;
    return sight;
}

/* Asks for the `form` of sight that is given by the rest of the call's name. */
#define ASK(asked, form, ...)                                                                      \
    ((asked)->method != SC_BY_ESTIMATE                                                             \
         ? sc_sight_##form(open_with_method(asked), __VA_ARGS__)                                   \
         : segcast_sight_##form((asked)->asker->scene, (asked)->observers, (asked)->targets,       \
                                __VA_ARGS__, &(asked)->options))

static size_t first_bad_agent(const crowd *among) {
    size_t index = 0;
    while (index < among->count && !is_bad_agent(&among->agents[index])) {
        index++;
    }
    return index;
}

static void check_status(const question *asked, segcast_status status) {
    const crowd *observers = asked->wanted->observers, *targets = asked->wanted->targets;
    size_t observer = first_bad_agent(observers), target = first_bad_agent(targets);
    if (observer < observers->count) {
        EXPECT_STATUS(status, SEGCAST_BAD_AGENT);
        assert_int_equal(*asked->options.bad_index, observer);
    } else if (target < targets->count) {
        EXPECT_STATUS(status, SEGCAST_BAD_TARGET);
        assert_int_equal(*asked->options.bad_index, target);
    } else {
        EXPECT_OK(status);
    }
    *asked->options.bad_index = SIZE_MAX;
}

static void print_agent(const crowd *among, size_t index) {
    if (index < among->count) {
        const agent *shown = &among->agents[index];
        print_error("agent %u of %u: at %.9g %.9g, range %.9g, facing %g %g, fov %g, id %u\n",
                    (unsigned)index, (unsigned)among->count, shown->x, shown->y, shown->range,
                    shown->facing_x, shown->facing_y, shown->fov, shown->id);
    }
}

static void check_pair(const question *asked, bool right, size_t observer, size_t target,
                       const char *form) {
    if (!right) {
        print_caster(asked->asker);
        print_agent(asked->wanted->observers, observer);
        print_agent(asked->wanted->targets, target);
        fail_msg("%s is wrong%s, with %u bytes of workspace", form, method_names[asked->method],
                 (unsigned)asked->options.workspace_size);
    }
}

static void check_row(const question *asked, const uint64_t *got, const uint64_t *wanted,
                      size_t observer, const char *form) {
    for (size_t word = 0; word < asked->wanted->words; word++) {
        for (size_t bit = 0; got[word] != wanted[word] && bit < 64; bit++) {
            check_pair(asked, ((got[word] ^ wanted[word]) >> bit & 1) == 0, observer,
                       word * 64 + bit, form);
        }
    }
}

/* Rows of bits have no stride, but may be misaligned. */
static const uint64_t *ask_bits(const question *asked, bool any, size_t rows) {
    size_t size = rows * asked->wanted->words * sizeof(uint64_t);
    size_t shift = asked->asker->layout == LAYOUT_STRIDED ? 3 : 0;
    void *bits = memset(temporary_fenced(size + shift), UNWRITTEN, size + shift);
    check_status(asked, any ? ASK(asked, any, bits) : ASK(asked, matrix, bits));
    assert_true(is_unwritten((char *)bits + size, shift));
    return temporary_copy(bits, size, 1);
}

static void check_matrix(const question *asked) {
    const sightings *wanted = asked->wanted;
    const uint64_t *matrix = ask_bits(asked, false, wanted->observers->count);
    for (size_t row = 0; row < wanted->observers->count; row++) {
        check_row(asked, matrix + row * wanted->words, wanted->bits + row * wanted->words, row,
                  "the matrix");
    }
}

static void check_any(const question *asked) {
    const sightings *wanted = asked->wanted;
    uint64_t *anyone = temporary(wanted->words, sizeof *anyone);
    for (size_t word = 0; word < wanted->observers->count * wanted->words; word++) {
        anyone[word % wanted->words] |= wanted->bits[word];
    }
    check_row(asked, ask_bits(asked, true, 1), anyone, SIZE_MAX, "seen-by-anyone");
}

/* Lists that rise, hold only visible targets, and are as long as they should be, are right. */
static void check_lists(const question *asked) {
    const sightings *wanted = asked->wanted;
    size_t rows = wanted->observers->count, count = SIZE_MAX;
    size_t *offsets = temporary(rows + 1, sizeof *offsets);
    uint32_t *listed = temporary(wanted->count, sizeof *listed);
    segcast_sightings room = {.capacity = wanted->count};
    room.offsets = lay_output(asked->asker->layout, ARRAY(offsets, rows + 1), &room.stride.offsets);
    room.target =
        lay_output(asked->asker->layout, ARRAY(listed, room.capacity), &room.stride.target);
    check_status(asked, ASK(asked, lists, &room, &count));
    gather_output(ARRAY(offsets, rows + 1), room.offsets, room.stride.offsets);
    gather_output(ARRAY(listed, room.capacity), room.target, room.stride.target);
    check_pair(asked, count == wanted->count && offsets[0] == 0 && offsets[rows] == count, SIZE_MAX,
               SIZE_MAX, "the length of the lists");
    for (size_t row = 0; row < rows; row++) {
        assert_in_range(offsets[row + 1], offsets[row], count);
        for (size_t at = offsets[row]; at < offsets[row + 1]; at++) {
            bool rises = at == offsets[row] || listed[at - 1] < listed[at];
            bool visible = listed[at] < wanted->targets->count && sees(wanted, row, listed[at]);
            check_pair(asked, rises && visible, row, listed[at], "a list");
        }
    }
}

/* Whether target `rival` should have been chosen instead. Where doubles may have rounded, a near
 * tie is left to the test against rationals. */
static bool beats(const sightings *wanted, size_t row, size_t rival, size_t chosen) {
    const agent *from = &wanted->observers->agents[row], *targets = wanted->targets->agents;
    double its = squared_distance(from, &targets[rival]);
    double ours = squared_distance(from, &targets[chosen]);
    bool same_spot = squared_distance(&targets[rival], &targets[chosen]) == 0;
    return its < ours * (1 - 1e-14) || (same_spot && rival < chosen);
}

static void check_nearest(question *asked) {
    const sightings *wanted = asked->wanted;
    uint32_t *nearest = temporary(wanted->observers->count, sizeof *nearest);
    row_field results = ARRAY(nearest, wanted->observers->count);
    uint32_t *column = lay_output(asked->asker->layout, results, &asked->options.result_stride);
    check_status(asked, ASK(asked, nearest, column));
    gather_output(results, column, asked->options.result_stride);
    for (size_t row = 0; row < wanted->observers->count; row++) {
        bool found = nearest[row] < wanted->targets->count;
        check_pair(asked, found ? sees(wanted, row, nearest[row]) : nearest[row] == SEGCAST_NONE,
                   row, nearest[row], "the nearest");
        for (size_t j = 0; j < wanted->targets->count; j++) {
            if (sees(wanted, row, j)) {
                check_pair(asked, found && !beats(wanted, row, j, nearest[row]), row, j,
                           "the nearest");
            }
        }
    }
}

static void check_pairs(question *asked) {
    const sightings *wanted = asked->wanted;
    size_t rows = wanted->observers->count, columns = wanted->targets->count;
    segcast_pairs pairs = {.count = rows * columns < 3000 ? rows * columns : 3000};
    struct {
        uint32_t observer, target;
        uint8_t visible;
        float exposure;
    } *listed = temporary(pairs.count + 1, sizeof *listed);
    for (size_t i = 0; i < pairs.count; i++) {
        size_t pair = pairs.count == rows * columns ? i : random_below(rows * columns);
        listed[i].observer = (uint32_t)(pair % rows);
        listed[i].target = (uint32_t)(pair / rows);
    }
    LAY_INPUT(pairs, observer, listed, asked->asker->layout, NULL);
    LAY_INPUT(pairs, target, listed, asked->asker->layout, NULL);
    row_field results = FIELD(listed, visible, pairs.count);
    uint8_t *column = lay_output(asked->asker->layout, results, &asked->options.result_stride);
    check_status(asked, segcast_sight_pairs(asked->asker->scene, asked->observers, asked->targets,
                                            &pairs, column, &asked->options));
    gather_output(results, column, asked->options.result_stride);
    results = FIELD(listed, exposure, pairs.count);
    float *shares = lay_output(asked->asker->layout, results, &asked->options.result_stride);
    check_status(asked, segcast_exposure(asked->asker->scene, asked->observers, asked->targets,
                                         &pairs, shares, &asked->options));
    gather_output(results, shares, asked->options.result_stride);
    for (size_t i = 0; i < pairs.count; i++) {
        const size_t observer = listed[i].observer, target = listed[i].target;
        const float most = sees(wanted, observer, target),
                    least = wanted->targets->agents[target].radius > 0 ? 0 : most;
        check_pair(asked, listed[i].visible == (most > 0), observer, target, "a listed pair");
        check_pair(asked, listed[i].exposure >= least && listed[i].exposure <= most, observer,
                   target, "an exposure");
    }
}

/* A workspace that is dirty, and misaligned if it is little. */
static void give_workspace(question *asked, memory_amount amount) {
    const sightings *wanted = asked->wanted;
    size_t more = 16 * (wanted->observers->count + wanted->targets->count + wanted->count) + 64;
    size_t size = segcast_workspace_size(asked->options.parallel_for ? 2 : 1) +
                  (amount == MEMORY_LITTLE ? random_below(64) : more);
    asked->options.workspace = memset(temporary_fenced(size), UNWRITTEN, size);
    asked->options.workspace_size = size;
}

void expect_sight(const caster *asker, memory_amount amount, const sightings *wanted) {
    size_t mark = memory_mark(), bad_index = SIZE_MAX;
    segcast_agents observers = lay_agents(wanted->observers, asker->layout);
    segcast_agents targets = lay_agents(wanted->targets, asker->layout);
    question asked = {asker, wanted, &observers, &targets, asker->options, SC_BY_ESTIMATE};
    if (wanted->targets == wanted->observers) {
        asked.targets = one_in(2) ? NULL : &observers;
    }
    asked.options.bad_index = &bad_index;
    if (amount != MEMORY_POOLED) {
        give_workspace(&asked, amount);
    }
    check_pairs(&asked);
    const sc_method last = asker->options.backend == SEGCAST_BACKEND_SCALAR ? SC_BY_ESTIMATE
                           : observers.z                                    ? SC_BY_TALL_WALLS
                                                                            : SC_BY_SHADOWS;
    for (asked.method = SC_BY_ESTIMATE; asked.method <= last; asked.method++) {
        check_matrix(&asked);
        check_any(&asked);
        check_lists(&asked);
        check_nearest(&asked);
    }
    release_to(mark);
}

void expect_matrix(const caster *asker, bool forces_wedges, const sightings *wanted) {
    size_t bad_index = SIZE_MAX;
    const segcast_agents observers = lay_agents(wanted->observers, asker->layout),
                         targets = lay_agents(wanted->targets, asker->layout);
    question asked = {asker,          wanted,
                      &observers,     wanted->targets == wanted->observers ? NULL : &targets,
                      asker->options, forces_wedges ? SC_BY_WEDGES : SC_BY_ESTIMATE};
    asked.options.bad_index = &bad_index;
    check_matrix(&asked);
}

sightings expect_sight_everywhere(const world *subject, const crowd *observers,
                                  const crowd *targets) {
    caster reference = make_reference(subject, NULL);
    sightings wanted = sight_by_pairs(&reference, observers, targets);
    size_t mark = memory_mark(), turn = random_below(3);
    caster_set set = every_caster(subject, NULL);
    for (caster *asker = set.each; asker < set.each + set.count; asker++) {
        bool slow = asker->options.backend == SEGCAST_BACKEND_SCALAR &&
                    observers->count * targets->count * subject->wall_count > 20000;
        if (asker->scene && !slow) {
            expect_sight(asker, (memory_amount)((turn + asker->held + asker->options.backend) % 3),
                         &wanted);
        }
    }
    release_to(mark);
    return wanted;
}
