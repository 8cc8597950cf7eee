/* Reference counts for the vertices of points and of thin loose segments. */
#include "index/mesh/store.h"

enum { LEAST_CAPACITY = 16 };

typedef struct pin_change {
    sc_point at;
    int change;
} pin_change;

/* The point's slot, or the empty one where it belongs. */
static sc_pin *probe(sc_pin *pins, uint32_t capacity, sc_point point) {
    uint32_t slot = sc_hash_point(point) & (capacity - 1);
    while (pins[slot].count != SEGCAST_NONE && !sc_same_point(pins[slot].at, point)) {
        slot = (slot + 1) & (capacity - 1);
    }
    return &pins[slot];
}

sc_pin *sc_find_pin(const sc_mesher *mesher, sc_point point) {
    if (mesher->pin_count == 0) {
        return NULL;
    }
    sc_pin *pin = probe(mesher->pins, mesher->pin_capacity, point);
    return pin->count == SEGCAST_NONE ? NULL : pin;
}

/* Rehashes into the least table that has room for one more. */
static bool resize(sc_mesher *mesher) {
    uint32_t capacity = LEAST_CAPACITY;
    while (capacity / 4 * 3 <= mesher->pin_count) {
        capacity *= 2;
    }
    sc_pin *pins = sc_allocate(&mesher->memory, (uint64_t)capacity * sizeof *pins);
    if (!pins) {
        return false;
    }
    for (uint32_t i = 0; i < capacity; i++) {
        pins[i] = (sc_pin){.count = SEGCAST_NONE};
    }
    for (uint32_t i = 0; i < mesher->pin_capacity; i++) {
        if (mesher->pins[i].count != SEGCAST_NONE) {
            *probe(pins, capacity, mesher->pins[i].at) = mesher->pins[i];
        }
    }
    sc_release(&mesher->memory, mesher->pins);
    mesher->pins = pins;
    mesher->pin_capacity = capacity;
    return true;
}

static bool change_pin(sc_mesher *mesher, sc_point point, int change) {
    if (!sc_array_reserve(mesher, SC_PIN_CHANGES, 1, sizeof(pin_change))) {
        return false;
    }
    sc_pin *pin = sc_find_pin(mesher, point);
    if (!pin) {
        if (mesher->pin_count >= mesher->pin_capacity / 4 * 3 && !resize(mesher)) {
            return false;
        }
        pin = probe(mesher->pins, mesher->pin_capacity, point);
        *pin = (sc_pin){.at = point};
        mesher->pin_count++;
    }
    pin->count += (uint32_t)change;
    sc_array *log = &mesher->arrays[SC_PIN_CHANGES];
    ((pin_change *)log->items)[log->count++] = (pin_change){point, change};
    return true;
}

bool sc_pin_ends(sc_mesher *mesher, sc_line line, int change) {
    return change_pin(mesher, sc_line_start(line), change) &&
           change_pin(mesher, sc_line_end(line), change);
}

void sc_anchor_pins(const sc_mesher *mesher, uint32_t triangle) {
    for (uint32_t corner = 4 * triangle; corner < 4 * triangle + 3; corner++) {
        sc_pin *pin = sc_find_pin(mesher, sc_vertex_at(mesher, corner));
        if (pin) {
            pin->corner = corner;
        }
    }
}

/* Moves later pins of the run back, so that no search stops short at the gap. */
static void remove_pin(sc_mesher *mesher, const sc_pin *pin) {
    sc_pin *pins = mesher->pins;
    uint32_t mask = mesher->pin_capacity - 1, gap = (uint32_t)(pin - pins);
    for (uint32_t i = (gap + 1) & mask; pins[i].count != SEGCAST_NONE; i = (i + 1) & mask) {
        if (((i - sc_hash_point(pins[i].at)) & mask) >= ((i - gap) & mask)) {
            pins[gap] = pins[i];
            gap = i;
        }
    }
    pins[gap].count = SEGCAST_NONE;
    mesher->pin_count--;
}

void sc_settle_pins(sc_mesher *mesher, bool keep) {
    const pin_change *changes = mesher->arrays[SC_PIN_CHANGES].items;
    size_t count = mesher->arrays[SC_PIN_CHANGES].count;
    for (size_t i = keep ? 0 : count; i-- > 0;) {
        probe(mesher->pins, mesher->pin_capacity, changes[i].at)->count -=
            (uint32_t)changes[i].change;
    }
    for (size_t i = 0; i < count; i++) {
        const sc_pin *pin = sc_find_pin(mesher, changes[i].at);
        if (pin && pin->count == 0) {
            remove_pin(mesher, pin);
        }
    }
    if (keep && mesher->pin_capacity > 8 * mesher->pin_count + LEAST_CAPACITY) {
        resize(mesher);
    }
}
