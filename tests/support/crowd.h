/* Agents as plain structs, who should see whom, and a check of all five sight queries. */
#ifndef SEGCAST_TESTS_CROWD_H
#define SEGCAST_TESTS_CROWD_H

#include "support/caster.h"

typedef struct agent {
    float x, y, range, facing_x, facing_y, fov;
    uint32_t id, mask;
    float radius;
    uint32_t layers, target_mask;
    bool has_z; /* the same for all the agents of a question */
    float z;
} agent;

typedef struct crowd {
    agent *agents;
    size_t count;
} crowd;

crowd crowd_with_room(size_t count);
agent *add_agent(crowd *to, double x, double y);
agent *add_agent_with_z(crowd *to, double x, double y, double z);
/* Agents on a lattice, up to `half` from the origin on each axis. */
crowd scatter(size_t count, int half, int steps_per_unit);
/* Ranges and cones whose boundaries often pass through lattice points. */
void give_views(crowd *to, int longest);
/* An agent at the start of each of the world's rays, or at its end. */
crowd crowd_on_rays(const world *subject, bool at_ends);
segcast_agents lay_agents(const crowd *from, column_layout layout);

/* A question and its answer. */
typedef struct sightings {
    const crowd *observers, *targets; /* the same for a crowd that looks at itself */
    size_t words, count;              /* per row; bits set */
    uint64_t *bits;
} sightings;

/* Decides range, teams and a point's cone in doubles, and has `judge` answer the remaining pairs
 * one by one, with no wedges. Give agents with a range or a cone coordinates of few digits, so that
 * doubles are exact on a boundary. */
sightings sight_by_pairs(const caster *judge, const crowd *observers, const crowd *targets);
bool sees(const sightings *answer, size_t observer, size_t target);

typedef enum memory_amount { MEMORY_POOLED, MEMORY_LITTLE, MEMORY_FULL } memory_amount;

/* The matrix, the lists, the nearest, seen-by-anyone and a list of pairs all say the same: as
 * the public calls choose to work, and with wedges wherever those can be used. */
void expect_sight(const caster *asker, memory_amount amount, const sightings *wanted);
/* Only the matrix. */
void expect_matrix(const caster *asker, bool forces_wedges, const sightings *wanted);
/* All five for every back end and holding, against the reference's casts. */
sightings expect_sight_everywhere(const world *subject, const crowd *observers,
                                  const crowd *targets);

#endif
