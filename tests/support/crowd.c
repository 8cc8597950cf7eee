#include "query/sight/sight.h" /* first, because its parameters shadow the tests' types */

#include "support/crowd.h"
#include "support/random.h"

crowd crowd_with_room(size_t count) {
    return (crowd){temporary(count + 1, sizeof(agent)), 0};
}

agent *add_agent(crowd *to, double x, double y) {
    agent *added = &to->agents[to->count++];
    *added = (agent){(float)x,
                     (float)y,
                     INFINITY,
                     0,
                     0,
                     360,
                     SEGCAST_NONE,
                     SEGCAST_ALL_LAYERS,
                     0,
                     SEGCAST_ALL_LAYERS,
                     SEGCAST_ALL_LAYERS};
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
    lay_targeting(&laid, from, layout);
    return laid;
}

/* ---- What should be seen --------------------------------------------------------------------- */

static bool is_bad_agent(const agent *subject) {
    const ray spot = {subject->x, subject->y, subject->facing_x, subject->facing_y,
                      .radius = subject->radius};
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

static float side_coordinate(double value) {
    const float rounded = (float)fmin(fmax(value, -0x1p40), 0x1p40);
    return fabsf(rounded) <= 0x1p-100F ? 0 : rounded;
}

/* The target moved to its centre (side 0), or by one radius to the left (1) or the right (-1). */
static agent point_of(const agent *observer, const agent *target, int side) {
    agent point = *target;
    if (side != 0) {
        const double scale =
            side * (double)target->radius / sqrt(squared_distance(observer, target));
        point.x = side_coordinate(target->x - ((double)target->y - observer->y) * scale);
        point.y = side_coordinate(target->y + ((double)target->x - observer->x) * scale);
    }
    return point;
}

static void add_line(world *lines, const agent *observer, const agent *from, const agent *to) {
    ray *line = add_ray(lines, from->x, from->y, to->x, to->y);
    line->mask = observer->mask;
    line->ignore = observer->id;
    line->ignore2 = to->id;
}

static void cast_row(const caster *judge, sightings *answer, size_t row, int side, world *lines,
                     size_t *target_of) {
    const agent *observer = &answer->observers->agents[row];
    const size_t each = side == 0 ? 1 : 2;
    lines->ray_count = 0;
    for (size_t j = 0; j < answer->targets->count; j++) {
        const agent *target = &answer->targets->agents[j];
        if ((side != 0 && !(target->radius > 0 && squared_distance(observer, target) > 0)) ||
            !looks_for(observer, target)) {
            continue;
        }
        const agent point = point_of(observer, target, side);
        if (in_cone(observer, &point)) {
            target_of[lines->ray_count / each] = j;
            add_line(lines, observer, observer, &point);
            if (side != 0) {
                add_line(lines, observer, target, &point);
            }
        }
    }
    const uint8_t *blocked = lines->ray_count > 0 ? cast_blocked(judge, lines) : NULL;
    for (size_t i = 0; i < lines->ray_count; i += each) {
        const size_t j = target_of[i / each];
        uint64_t is_new = !blocked[i] && !blocked[i + each - 1] && !sees(answer, row, j);
        answer->bits[row * answer->words + j / 64] |= is_new << j % 64;
        answer->count += (size_t)is_new;
    }
}

sightings sight_by_pairs(const caster *judge, const crowd *observers, const crowd *targets) {
    sightings answer = {observers, targets, .words = (targets->count + 63) / 64};
    answer.bits = temporary(observers->count * answer.words, sizeof(uint64_t));
    world lines = world_with_room(0, 2 * targets->count);
    size_t *target_of = temporary(targets->count, sizeof *target_of), mark = memory_mark();
    for (size_t row = 0; row < observers->count; row++) {
        for (int side = -1; side <= 1; side++) {
            cast_row(judge, &answer, row, side, &lines, target_of);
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
    bool forces_wedges;
} question;

static sc_sight *open_for_wedges(const question *asked) {
    sc_sight *sight = temporary(1, sizeof *sight);
    EXPECT_OK(sc_sight_open(sight, asked->asker->scene, asked->observers, asked->targets,
                            &asked->options));
    sight->method = SC_BY_WEDGES;
    return sight;
}

/* Asks for the `form` of sight that is given by the rest of the call's name. */
#define ASK(asked, form, ...)                                                                      \
    ((asked)->forces_wedges                                                                        \
         ? sc_sight_##form(open_for_wedges(asked), __VA_ARGS__)                                    \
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
        fail_msg("%s is wrong%s, with %u bytes of workspace", form,
                 asked->forces_wedges ? " by wedges" : "", (unsigned)asked->options.workspace_size);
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

static void check_matrix_and_any(const question *asked) {
    const sightings *wanted = asked->wanted;
    const uint64_t *matrix = ask_bits(asked, false, wanted->observers->count);
    uint64_t *anyone = temporary(wanted->words, sizeof *anyone);
    for (size_t row = 0; row < wanted->observers->count; row++) {
        const uint64_t *bits = wanted->bits + row * wanted->words;
        check_row(asked, matrix + row * wanted->words, bits, row, "the matrix");
        for (size_t word = 0; word < wanted->words; word++) {
            anyone[word] |= bits[word];
        }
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
    for (size_t i = 0; i < pairs.count; i++) {
        check_pair(asked, listed[i].visible == sees(wanted, listed[i].observer, listed[i].target),
                   listed[i].observer, listed[i].target, "a listed pair");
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
    question asked = {asker, wanted, &observers, &targets, asker->options, false};
    if (wanted->targets == wanted->observers) {
        asked.targets = one_in(2) ? NULL : &observers;
    }
    asked.options.bad_index = &bad_index;
    if (amount != MEMORY_POOLED) {
        give_workspace(&asked, amount);
    }
    check_pairs(&asked);
    for (int way = 0; way < (asker->options.backend == SEGCAST_BACKEND_SCALAR ? 1 : 2); way++) {
        asked.forces_wedges = way == 1;
        check_matrix_and_any(&asked);
        check_lists(&asked);
        check_nearest(&asked);
    }
    release_to(mark);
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
