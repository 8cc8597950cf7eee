#include "query/fly/sieve.h"

typedef struct sieving {
    const sc_world *world;
    sc_wave *wave;
    sc_sieve counts;
    const void *user;
} sieving;

static void keep_first(void *context, size_t slot, float t, uint32_t contact) {
    const sieving *cast = context;
    sc_wave *wave = cast->wave;
    const sc_segment segment = sc_world_segment(cast->world, contact);
    if (cast->counts(cast->user, slot, &segment) &&
        (t < wave->t[slot] || wave->segment[slot] == SEGCAST_NONE ||
         sc_wave_order(cast->world, wave, slot, contact, wave->segment[slot]) < 0)) {
        wave->t[slot] = t;
        wave->segment[slot] = contact;
    }
}

void sc_cast_sieved(const sc_world *world, sc_wave *wave, sc_sieve counts, const void *user) {
    sieving cast = {world, wave, counts, user};
    wave->goal = SC_EVERY;
    wave->collect = keep_first;
    wave->collector = &cast;
    world->kernels->cast(world, wave);
    wave->collector = NULL;
}
