/* Runs the workloads that the command line selects, and reports them. */
#include "cases/cases.h"
#include "cases/save.h"
#include "harness/json.h"
#include "harness/print.h"
#include "peers/registry.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void list_workloads(void) {
    for (size_t i = 0; i < workload_count; i++) {
        printf("%-15s %s\n", workloads[i].name, workloads[i].about);
    }
}

static void require_workload(const char *name) {
    for (size_t i = 0; i < workload_count; i++) {
        if (name_matches(name, workloads[i].name)) {
            return;
        }
    }
    fail(EXIT_USAGE, "unknown workload '%s'; --list names them", name);
}

/* Opening it to append finds a bad path before the long run, and spares earlier results. */
static FILE *open_output(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file == NULL) {
        fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

static void finish_writing(FILE *file, const char *name) {
    bool failed = ferror(file) != 0;
    if (fclose(file) != 0 || failed) {
        fail(EXIT_FAILURE, "cannot write %s: %s", name, strerror(errno));
    }
}

/* Returns how many tables have rows. */
static size_t run_workloads(const settings *chosen, result_table *tables) {
    size_t count = 0;
    for (size_t i = 0; i < workload_count; i++) {
        if (name_selected(&chosen->workloads, workloads[i].name)) {
            tables[count] = (result_table){.work = &workloads[i], .chosen = chosen};
            workloads[i].run(&tables[count]);
            if (tables[count].first != NULL) {
                print_table(&tables[count++]);
            }
        }
    }
    return count;
}

static void benchmark(const settings *chosen) {
    machine here = machine_describe(chosen->backend);
    registry_describe(chosen, here.peers, sizeof here.peers);
    printf("segcast %s, back end %s, %s, %s\npeers: %s\n", here.version, here.backend,
           here.compiler, here.cpu, here.peers);
    fflush(stdout);

    result_table *tables = allocate(workload_count, sizeof *tables);
    size_t count = run_workloads(chosen, tables);
    if (count == 0) {
        fail(EXIT_USAGE, "no row of these workloads has that --scene and --load");
    }
    if (chosen->json != NULL) {
        FILE *file = open_output(chosen->json, "w");
        json_write(file, &here, tables, count);
        finish_writing(file, chosen->json);
    }
    for (size_t i = 0; i < count; i++) {
        scope_close(&tables[i].memory);
    }
    free(tables);
}

int main(int argc, char **argv) {
    const settings chosen = settings_parse(argc, argv);
    for (size_t i = 0; i < chosen.workloads.count; i++) {
        require_workload(chosen.workloads.name[i]);
    }
    if (chosen.json != NULL) {
        finish_writing(open_output(chosen.json, "a"), chosen.json);
    }
    if (chosen.list) {
        list_workloads();
    } else if (chosen.saved_loads != NULL) {
        FILE *file = open_output(chosen.saved_loads, "wb");
        save_loads(&chosen, file);
        finish_writing(file, chosen.saved_loads);
    } else {
        benchmark(&chosen);
    }
    finish_writing(stdout, "the standard output");
    return EXIT_SUCCESS;
}
