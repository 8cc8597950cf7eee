#include "candidates/matrix.h"

#include "candidates/own.h"

own_matrix *own_matrix_make(cell *open, const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_agents *targets) {
    own_matrix *matrix = scope_allocate(&open->memory, 1, sizeof *matrix);
    *matrix = (own_matrix){.scene = scene,
                           .observers = *observers,
                           .targets = targets != NULL ? *targets : *observers,
                           .is_mutual = targets == NULL,
                           .options.backend = open->chosen->backend};
    matrix->row_words = (matrix->targets.count + 63) / 64;
    matrix->bits =
        scope_allocate(&open->memory, observers->count * matrix->row_words, sizeof(uint64_t));
    return matrix;
}

own_matrix *own_matrix_twin(cell *open, own_matrix *original) {
    own_matrix *twin = own_matrix_make(open, original->scene, &original->observers,
                                       original->is_mutual ? NULL : &original->targets);
    twin->expected = original;
    return twin;
}

void own_matrix_run(void *matrix) {
    const own_matrix *query = matrix;
    require(segcast_sight_matrix(query->scene, &query->observers,
                                 query->is_mutual ? NULL : &query->targets, query->bits,
                                 &query->options));
}

static size_t check(void *state) {
    const own_matrix *matrix = state;
    own_matrix_run(matrix->expected);
    own_matrix_run(state);
    size_t differ = 0;
    for (size_t i = 0; i < matrix->observers.count * matrix->row_words; i++) {
        differ += matrix->bits[i] != matrix->expected->bits[i];
    }
    return differ;
}

void own_matrix_add(cell *open, const char *name, own_matrix *matrix) {
    comparison_add(&open->timing, &(candidate){.name = name,
                                               .items = matrix->observers.count,
                                               .state = matrix,
                                               .run = own_matrix_run,
                                               .check = matrix->expected != NULL ? check : NULL,
                                               .exact = true});
}
