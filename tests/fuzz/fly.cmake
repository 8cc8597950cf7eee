segcast_add_fuzzer(fly RUNS 100)
