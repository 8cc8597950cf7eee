#include "index/solid/outline.h"

uint32_t sc_place_in_outline(const sc_solid_outline *outline, uint32_t number) {
    if (!outline->members || outline->count == outline->end - outline->first) {
        return number - outline->first;
    }
    uint32_t low = 0;
    for (uint32_t high = outline->count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(outline->members[middle] <= number ? &low : &high) = middle;
    }
    return outline->members[low] == number ? low : outline->count;
}

void sc_note_layer_set(sc_outline_index *index, uint32_t layers) {
    for (uint32_t i = 0; i < SC_MOST_LAYER_SETS; i++) {
        if (i == index->set_count) {
            index->layer_sets[index->set_count++] = layers;
        }
        if (index->layer_sets[i] == layers) {
            return;
        }
    }
    index->set_count = SC_MOST_LAYER_SETS + 1;
}

sc_solid_outline *sc_outline_with(const sc_solids *solids, uint32_t number, sc_line line) {
    sc_box_search search = {.x = line.ax, .y = line.ay};
    for (sc_solid_outline *closed;
         (closed = (sc_solid_outline *)sc_next_boxed(&solids->closed, &search));) {
        if (sc_place_in_outline(closed, number) < closed->count) {
            return closed;
        }
    }
    sc_solid_outline *open = solids->open;
    while (open && sc_place_in_outline(open, number) >= open->count) {
        open = open->next;
    }
    return open;
}
