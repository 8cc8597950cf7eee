/* segcast as a candidate: one sight matrix. */
#ifndef BENCH_MATRIX_H
#define BENCH_MATRIX_H

#include "harness/cell.h"

/* Between making one and closing its cell, a case may change the scene and the options. */
typedef struct own_matrix {
    const segcast_scene *scene;
    segcast_agents observers, targets;
    bool is_mutual; /* one crowd that looks at itself */
    segcast_query_options options;
    size_t row_words;
    uint64_t *bits;
    struct own_matrix *expected;
} own_matrix;

/* With NULL `targets` the crowd looks at itself. */
own_matrix *own_matrix_make(cell *open, const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_agents *targets);
/* The same query with bits of its own, which are checked to equal the original's. */
own_matrix *own_matrix_twin(cell *open, own_matrix *original);
void own_matrix_run(void *matrix);
void own_matrix_add(cell *open, const char *name, own_matrix *matrix);

static inline bool own_matrix_sees(const own_matrix *matrix, size_t observer, size_t target) {
    return has_bit(matrix->bits + observer * matrix->row_words, target);
}

#endif
