/* Hashes the answers to fixed queries on every back end, with flush-to-zero off and on, and
 * compares them with the pinned hashes. Arguments name back ends that must be among those run. */
#include "flush.h"
#include "queries.h"

enum { BACKEND_ROOM = 16 };

extern const query_family bullets_family, bodies_family, casts_family, timed_casts_family,
    chunks_family, geometry_family, near_family, polygons_family, scans_family, fog_family,
    teams_family, sight_family, exposure_family, heights_family, absorption_family;

static const query_family *const families[] = {
    &bullets_family,  &bodies_family, &casts_family,    &timed_casts_family, &chunks_family,
    &geometry_family, &near_family,   &polygons_family, &scans_family,       &fog_family,
    &teams_family,    &sight_family,  &exposure_family, &heights_family,     &absorption_family};

static uint64_t hash_answers(const query_family *family, segcast_backend backend) {
    static sample input;
    digest sum = digest_start();
    for (int number = 0; number < SAMPLE_COUNT; number++) {
        sample_make(&input, number);
        family->run(&sum, &input, backend);
        sample_destroy(&input);
    }
    return sum.hash;
}

static int gives_expected_hash(segcast_backend backend, int flush) {
    printf("%-8s %-5s", segcast_backend_name(backend), flush ? "flush" : "");
    set_flush_to_zero(flush);
    if (is_flushing() != flush) {
        printf(" could not set flush-to-zero\n");
        return 0;
    }
    int same = 1;
    for (size_t i = 0; i < sizeof families / sizeof(query_family *); i++) {
        const unsigned long long hash = hash_answers(families[i], backend);
        printf(" %s", families[i]->name);
        if (hash != families[i]->expected) {
            printf(" (DIFFERS: 0x%016llX)", hash);
            same = 0;
        }
    }
    printf(same ? ": ok\n" : "\n");
    return same;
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
