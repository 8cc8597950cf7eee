/* The reference for sight: every target is tested exactly, and every one in view is cast.
 * It takes no pair for mutual. */
#include "engine/sight.h"

static size_t crop(const sc_target_block *block, size_t place, sc_box box, sc_cropped_block *to) {
    (void)box;
    size_t count = 0;
    for (; place < block->count && count < SC_CULL_TARGETS; place++, count++) {
        to->x[count] = block->x[place], to->y[count] = block->y[place];
        to->radius[count] = block->radius ? block->radius[place] : 0;
        to->layers[count] = block->layers ? block->layers[place] : 0;
        to->agent[count] = block->agent[place], to->place[count] = (uint32_t)place;
    }
    to->targets.count = count;
    return place;
}

static void cull(const sc_target_block *block, const sc_view *view, const uint16_t *groups,
                 size_t count, const uint16_t *row, sc_in_sight *found) {
    (void)row;
    found->clear.count = found->unsure.count = 0;
    for (size_t i = 0; i < count * SC_GROUP; i++) {
        const size_t group = groups[i / SC_GROUP], place = group * SC_GROUP + i % SC_GROUP;
        if ((block->open[group] >> i % SC_GROUP & 1) &&
            (!block->layers || (block->layers[place] & view->target_mask)) &&
            sc_view_wants(view, block, place)) {
            found->unsure.place[found->unsure.count++] = (uint32_t)place;
        }
    }
}

static bool row_has(const unsigned char *row, uint32_t bit) {
    return row[sc_byte_of_bit(bit)] >> bit % 8 & 1;
}

static size_t count_bits(const unsigned char *row, size_t words) {
    size_t count = 0;
    for (uint32_t bit = 0; bit < 64 * words; bit++) {
        count += row_has(row, bit);
    }
    return count;
}

static size_t list_bits(const unsigned char *row, size_t words, const uint32_t *values,
                        uint32_t *list) {
    size_t count = 0;
    for (uint32_t bit = 0; bit < 64 * words; bit++) {
        if (row_has(row, bit)) {
            list[count++] = values ? values[bit] : bit;
        }
    }
    return count;
}

const sc_sight_kernels SC_KERNELS(SCALAR, SIGHT) = {crop, NULL,       cull,      NULL,
                                                    NULL, count_bits, list_bits, NULL};
