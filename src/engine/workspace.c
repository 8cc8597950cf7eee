#include "engine/workspace.h"

size_t segcast_workspace_size(size_t threads) {
    return SC_LEAST_WORKSPACE + (sc_minz(sc_maxz(threads, 1), SC_MAX_JOBS) - 1) * SC_JOB_BYTES;
}

/* In a workspace, sharing more may take the memory of half of the threads. */
static size_t count_threads(const segcast_query_options *options, uint64_t more) {
    if (!options->workspace || !options->parallel_for) {
        return 1;
    }
    const size_t spare = options->workspace_size - SC_LEAST_WORKSPACE;
    const size_t most = 1 + spare / SC_JOB_BYTES;
    const size_t left = more < spare ? 1 + (spare - (size_t)more) / SC_JOB_BYTES : 1;
    return sc_maxz(left, most / 2 + 1);
}

segcast_status sc_workspace_open(sc_workspace *workspace, const segcast_query_options *options,
                                 uint64_t wanted) {
    const uint64_t more = wanted > SC_SHARED_BYTES ? wanted - SC_SHARED_BYTES : 0;
    sc_loan loan = {NULL, 0}, memory = {options->workspace, options->workspace_size};
    if (!memory.block) {
        loan = sc_borrow(SC_LEAST_WORKSPACE + more);
        for (uint64_t less = more; !loan.block && less > 0;) {
            less = less > SC_LEAST_LOAN ? less / 2 : 0;
            loan = sc_borrow(SC_LEAST_WORKSPACE + less);
        }
        if (!loan.block) {
            return SEGCAST_NO_MEMORY;
        }
        memory = loan;
    }
    const size_t threads = count_threads(options, more);
    unsigned char *start = sc_align_to_line(memory.block);
    *workspace = (sc_workspace){
        .options = options,
        .shared = {start + threads * SC_JOB_BYTES, start + (memory.size - SC_CACHE_LINE)},
        .threads = start,
        .thread_count = threads,
        .loan = loan};
    return SEGCAST_OK;
}
