#include "exact/tie.h"

enum { KEYS = 11 };

static void list_keys(const sc_segment *segment, double keys[KEYS]) {
    const sc_line line = segment->line;
    const sc_prism prism = segment->prism;
    const double listed[KEYS] = {
        line.ax,         line.ay,         line.bx,      line.by,
        segment->radius, segment->layers, segment->id,  segment->flags & (SC_ONE_SIDED | SC_FACE),
        prism.bottom,    prism.top,       prism.density};
    memcpy(keys, listed, sizeof listed);
}

int sc_compare_contents(const sc_segment *first, const sc_segment *second) {
    double a[KEYS], b[KEYS];
    list_keys(first, a);
    list_keys(second, b);
    for (size_t i = 0; i < KEYS; i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}
