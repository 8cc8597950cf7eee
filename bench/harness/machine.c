#include "harness/machine.h"

#include <stdio.h>

static void read_cpu_name(char name[NAME_SIZE]) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file == NULL) {
        return;
    }
    char line[256];
    _Static_assert(NAME_SIZE == 96, "the format below gives the room in `name`");
    while (fgets(line, sizeof line, file) != NULL) {
        if (sscanf(line, "model name : %95[^\n]", name) == 1) {
            break;
        }
    }
    fclose(file);
}

machine machine_describe(segcast_backend backend) {
    machine here = {.cpu = "unknown CPU",
                    .compiler = BENCH_COMPILER,
                    .backend = segcast_backend_name(backend),
                    .version = segcast_version_string()};
    read_cpu_name(here.cpu);
    return here;
}
