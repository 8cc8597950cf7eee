/* Hashes the answers to fixed queries on every back end, with flush-to-zero off and on, and
 * compares them with the pinned hash. Arguments name back ends that must be among those run. */
#include "expected.h"
#include "flush.h"
#include "queries.h"

enum { BACKEND_ROOM = 16 };

static const struct {
    const char *name;
    void (*run)(digest *, const sample *, segcast_backend);
} parts[] = {{"casts", digest_casts},
             {"bullets", digest_bullets},
             {"sight", digest_sight},
             {"geometry", digest_geometry}};

/* Prints a short hash of each part, to show where two runs differ. */
static uint64_t hash_answers(segcast_backend backend) {
    static sample input;
    digest total = digest_start();
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++) {
        digest sum = digest_start();
        for (int number = 0; number < SAMPLE_COUNT; number++) {
            sample_make(&input, number);
            parts[part].run(&sum, &input, backend);
            sample_destroy(&input);
        }
        printf(" %s %06x", parts[part].name, (unsigned)(sum.hash >> 40));
        digest_number(&total, sum.hash);
    }
    return total.hash;
}

static int gives_expected_hash(segcast_backend backend, int flush) {
    printf("%-8s %-5s", segcast_backend_name(backend), flush ? "flush" : "");
    set_flush_to_zero(flush);
    if (is_flushing() != flush) {
        printf(" could not set flush-to-zero\n");
        return 0;
    }
    const unsigned long long hash = hash_answers(backend);
    printf("  0x%016llX %s\n", hash, hash == EXPECTED_HASH ? "ok" : "DIFFERS from expected.h");
    return hash == EXPECTED_HASH;
}

int main(int argc, char **argv) {
    segcast_backend backends[BACKEND_ROOM];
    for (int i = 1; i < argc; i++) {
        require_ok(segcast_backend_find(argv[i], backends), argv[i]);
    }
    const size_t count = segcast_backend_list(backends, BACKEND_ROOM);
    int same = count > 0;
    for (size_t i = 0; i < count; i++) {
        for (int flush = 0; flush <= CAN_FLUSH; flush++) {
            same &= gives_expected_hash(backends[i], flush);
        }
    }
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
