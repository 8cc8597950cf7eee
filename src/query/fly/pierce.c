#include "query/fly/pierce.h"

typedef struct pierce_filter {
    const sc_batch *batch;
    const uint16_t *owners;
} pierce_filter;

/* A segment with no id is a collidable of its own. */
static bool is_pierced(const sc_batch *batch, const sc_bullet *bullet, uint32_t number) {
    const sc_segment segment = sc_world_segment(batch->world, number);
    if (!(segment.layers & bullet->pierce_mask)) {
        return false;
    }
    for (uint16_t at = bullet->last_pierce; at != SC_NO_IMPACT;
         at = batch->impacts[at].prior_pierce) {
        const sc_impact *pierce = &batch->impacts[at];
        if (pierce->segment == number || (pierce->id == segment.id && segment.id != SEGCAST_NONE)) {
            return true;
        }
    }
    return false;
}

static void keep_first_unpierced(void *context, size_t slot, float t, uint32_t segment) {
    const pierce_filter *filter = context;
    const sc_batch *batch = filter->batch;
    sc_wave *wave = batch->wave;
    if (!is_pierced(batch, &batch->bullets[filter->owners[slot]], segment) &&
        (t < wave->t[slot] || wave->segment[slot] == SEGCAST_NONE ||
         sc_wave_order(batch->world, wave, slot, segment, wave->segment[slot]) < 0)) {
        wave->t[slot] = t;
        wave->segment[slot] = segment;
    }
}

void sc_cast_past_pierced(const sc_batch *batch, const uint16_t *owners) {
    pierce_filter filter = {batch, owners};
    sc_wave *wave = batch->wave;
    wave->goal = SC_EVERY;
    wave->collect = keep_first_unpierced;
    wave->collector = &filter;
    batch->world->kernels->cast(batch->world, wave);
    wave->collector = NULL;
}

void sc_note_pierce(sc_batch *batch) {
    sc_impact *impact = &batch->impacts[batch->impact_count - 1];
    sc_bullet *bullet = &batch->bullets[impact->bullet];
    impact->prior_pierce = bullet->last_pierce;
    bullet->last_pierce = (uint16_t)(batch->impact_count - 1);
    bullet->pierces++;
    bullet->pierces_left -= bullet->pierces_left != SEGCAST_UNLIMITED;
    bullet->next_ignore2 = impact->id != SEGCAST_NONE ? impact->id : bullet->next_ignore2;
}
