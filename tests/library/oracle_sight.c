/* Sight among solids against the oracle, on lattices, where nearly every line touches something. An
 * argument gives the millions of pairs: test_oracle_sight 100 */
#include "support/oracle_sight.h"
#include "support/lattices.h"
#include "support/random.h"

#include <stdlib.h>

static size_t millions;

static sightings ask_oracle(const world *subject, const crowd *agents) {
    sightings answer = {agents, agents, .words = (agents->count + 63) / 64};
    answer.bits = temporary(agents->count * answer.words, sizeof(uint64_t));
    for (size_t i = 0; i < agents->count; i++) {
        for (size_t j = 0; j < agents->count; j++) {
            const agent *from = &agents->agents[i], *to = &agents->agents[j];
            const ray line = {from->x,
                              from->y,
                              to->x,
                              to->y,
                              .mask = from->mask,
                              .ignore = from->id,
                              .ignore2 = to->id,
                              .has_z = from->has_z,
                              .z = from->z,
                              .end_z = to->z};
            const bool seen = i != j && oracle_sees(subject, &line);
            answer.bits[i * answer.words + j / 64] |= (uint64_t)seen << j % 64;
            answer.count += seen;
        }
    }
    return answer;
}

/* The short run asks all five queries, and the long one only for the matrix. */
static void sight_follows_the_rules(void **state) {
    (void)state;
    uint64_t pairs = 0, seen = 0;
    for (size_t round = 0;
         millions ? pairs < millions * UINT64_C(1000000) : round < 16 + scaled(32); round++) {
        const bool varied = round / 8 % 2;
        world subject = lattice_world(round, varied);
        crowd agents = lattice_crowd(millions ? 150 : 70, varied);
        move_everything(&subject, &agents);
        const sightings wanted = ask_oracle(&subject, &agents);
        /* A hole that is parted from its shell is a room, so only plain walls are split. */
        const holding other = round % 8 == 7 ? HELD_SPLIT : HELD_MOVING;
        caster asker = make_caster(&subject, one_in(4) ? other : HELD_STATIC, LAYOUT_PACKED, NULL);
        asker.options.backend =
            backend_at(one_in(millions ? 16 : 2) ? random_below(backend_count()) : 0);
        if (millions) {
            expect_matrix(&asker, one_in(2), &wanted);
        } else {
            expect_sight(&asker, MEMORY_POOLED, &wanted);
        }
        pairs += agents.count * (agents.count - 1);
        seen += wanted.count;
        release_to(0);
    }
    print_message("%.0f pairs agree, of which %.0f are visible; GMP decided %.0f signs\n",
                  (double)pairs, (double)seen, (double)oracle_rational_signs());
    assert_in_range(seen, pairs / 10, pairs - pairs / 10);
}

int main(int argc, char **argv) {
    millions = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {TEST(sight_follows_the_rules)};
    return RUN_TESTS(tests);
}
