#include "support/crowd.h"

#include "support/random.h"

crowd crowd_with_room(size_t count) {
    return (crowd){temporary(count + 1, sizeof(agent)), 0};
}

agent *add_agent(crowd *to, double x, double y) {
    agent *added = &to->agents[to->count++];
    *added = (agent){(float)x, (float)y, INFINITY, 0, 0, 360, SEGCAST_NONE, SEGCAST_ALL_LAYERS};
    return added;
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
    return laid;
}

/* ---- What should be seen --------------------------------------------------------------------- */

static bool is_bad_agent(const agent *subject) {
    const ray spot = {subject->x, subject->y, subject->facing_x, subject->facing_y, .radius = 0};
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

static bool in_view(const agent *observer, const agent *target) {
    return squared_distance(observer, target) <= (double)observer->range * observer->range &&
           observer != target && !is_bad_agent(observer) && !is_bad_agent(target) &&
           in_cone(observer, target);
}

static void cast_row(const caster *judge, sightings *answer, size_t row, world *lines,
                     size_t *target_of) {
    const agent *observer = &answer->observers->agents[row];
    lines->ray_count = 0;
    for (size_t j = 0; j < answer->targets->count; j++) {
        const agent *target = &answer->targets->agents[j];
        if (in_view(observer, target)) {
            target_of[lines->ray_count] = j;
            ray *line = add_ray(lines, observer->x, observer->y, target->x, target->y);
            line->mask = observer->mask;
            line->ignore = observer->id;
            line->ignore2 = target->id;
        }
    }
    const uint8_t *blocked = cast_blocked(judge, lines);
    for (size_t i = 0; i < lines->ray_count; i++) {
        uint64_t visible = !blocked[i];
        answer->bits[row * answer->words + target_of[i] / 64] |= visible << target_of[i] % 64;
        answer->count += (size_t)visible;
    }
}

sightings sight_by_pairs(const caster *judge, const crowd *observers, const crowd *targets) {
    sightings answer = {observers, targets, .words = (targets->count + 63) / 64};
    answer.bits = temporary(observers->count * answer.words, sizeof(uint64_t));
    world lines = world_with_room(0, targets->count);
    size_t *target_of = temporary(targets->count, sizeof *target_of), mark = memory_mark();
    for (size_t row = 0; row < observers->count; row++) {
        cast_row(judge, &answer, row, &lines, target_of);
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
} question;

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
        fail_msg("%s is wrong, with %u bytes of scratch", form,
                 (unsigned)asked->options.scratch_size);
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

typedef segcast_status (*bits_query)(const segcast_scene *, const segcast_agents *,
                                     const segcast_agents *, uint64_t *,
                                     const segcast_query_options *);

/* Rows of bits have no stride, but may be misaligned. */
static const uint64_t *ask_bits(const question *asked, bits_query query, size_t rows) {
    size_t size = rows * asked->wanted->words * sizeof(uint64_t);
    size_t shift = asked->asker->layout == LAYOUT_STRIDED ? 3 : 0;
    void *bits = memset(temporary_fenced(size + shift), UNWRITTEN, size + shift);
    check_status(
        asked, query(asked->asker->scene, asked->observers, asked->targets, bits, &asked->options));
    assert_true(is_unwritten((char *)bits + size, shift));
    return temporary_copy(bits, size, 1);
}

static void check_matrix_and_any(const question *asked) {
    const sightings *wanted = asked->wanted;
    const uint64_t *matrix = ask_bits(asked, segcast_sight_matrix, wanted->observers->count);
    uint64_t *anyone = temporary(wanted->words, sizeof *anyone);
    for (size_t row = 0; row < wanted->observers->count; row++) {
        const uint64_t *bits = wanted->bits + row * wanted->words;
        check_row(asked, matrix + row * wanted->words, bits, row, "the matrix");
        for (size_t word = 0; word < wanted->words; word++) {
            anyone[word] |= bits[word];
        }
    }
    check_row(asked, ask_bits(asked, segcast_sight_any, 1), anyone, SIZE_MAX, "seen-by-anyone");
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
    check_status(asked, segcast_sight_lists(asked->asker->scene, asked->observers, asked->targets,
                                            &room, &count, &asked->options));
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
    check_status(asked, segcast_sight_nearest(asked->asker->scene, asked->observers, asked->targets,
                                              column, &asked->options));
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

/* Scratch that is dirty, and misaligned if it is little. */
static void give_scratch(question *asked, scratch_amount amount) {
    const sightings *wanted = asked->wanted;
    size_t targets = wanted->targets == wanted->observers ? 0 : wanted->targets->count;
    size_t size = segcast_sight_scratch_size(wanted->observers->count, targets, wanted->count);
    size = amount == SCRATCH_LITTLE ? random_below(size) : size;
    asked->options.scratch = memset(temporary_fenced(size), UNWRITTEN, size);
    asked->options.scratch_size = size;
}

void expect_sight(const caster *asker, scratch_amount amount, const sightings *wanted) {
    size_t mark = memory_mark(), bad_index = SIZE_MAX;
    segcast_agents observers = lay_agents(wanted->observers, asker->layout);
    segcast_agents targets = lay_agents(wanted->targets, asker->layout);
    question asked = {asker, wanted, &observers, &targets, asker->options};
    if (wanted->targets == wanted->observers) {
        asked.targets = one_in(2) ? NULL : &observers;
    }
    asked.options.bad_index = &bad_index;
    if (amount != SCRATCH_NONE) {
        give_scratch(&asked, amount);
    }
    check_matrix_and_any(&asked);
    check_lists(&asked);
    check_nearest(&asked);
    check_pairs(&asked);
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
            expect_sight(asker, (scratch_amount)((turn + asker->held + asker->options.backend) % 3),
                         &wanted);
        }
    }
    release_to(mark);
    return wanted;
}
