#include "cli/progress.h"

#include "pool/clock.h"

#include <math.h>

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#define fileno _fileno
#else
#include <unistd.h>
#endif

enum { WIDTH = 72 };

static double next_time;
static bool enabled, showing;

bool is_terminal(FILE *file) {
    return isatty(fileno(file)) != 0;
}

void progress_start(void) {
    enabled = is_terminal(stderr);
    next_time = clock_seconds() + 0.5;
}

static bool is_due(void) {
    if (!enabled || clock_seconds() < next_time) {
        return false;
    }
    next_time = clock_seconds() + 0.1;
    return true;
}

static void show(const char *line) {
    fprintf(stderr, "\r%-*s", WIDTH, line);
    showing = true;
}

void progress_reading(const char *file, size_t rows) {
    if (is_due()) {
        char line[WIDTH + 1];
        snprintf(line, sizeof line, "reading %.36s: %zu rows", file, rows);
        show(line);
    }
}

void progress_show(const char *work, double done, double total) {
    if (is_due()) {
        char line[WIDTH + 1];
        snprintf(line, sizeof line, "%s: %.0f%%", work, floor(100 * done / total));
        show(line);
    }
}

void progress_clear(void) {
    if (showing) {
        fprintf(stderr, "\r%*s\r", WIDTH, "");
        showing = false;
    }
}
