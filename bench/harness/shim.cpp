#include "harness/shim.h"

#include <benchmark/benchmark.h>

#include <vector>

namespace {

struct Work {
    void (*run)(void *);
    void *state;
};

Work current;

void repeat(benchmark::State &loop) {
    const Work work = current;
    while (loop.KeepRunning()) {
        work.run(work.state);
    }
}

// Keeps the result in place of printing it.
class Stopwatch final : public benchmark::BenchmarkReporter {
  public:
    bool ReportContext(const Context & /*context*/) override {
        return true;
    }
    void ReportRuns(const std::vector<Run> &runs) override {
        last = runs.front();
    }
    double seconds(shim_clock clock) const {
        return clock == SHIM_WALL_TIME ? last.real_accumulated_time : last.cpu_accumulated_time;
    }

  private:
    Run last;
};

} // namespace

double shim_time(void (*run)(void *state), void *state, size_t calls, shim_clock clock) {
    current = {run, state};
    benchmark::RegisterBenchmark("case", repeat)
        ->Iterations(static_cast<benchmark::IterationCount>(calls))
        ->MeasureProcessCPUTime();
    Stopwatch stopwatch;
    benchmark::RunSpecifiedBenchmarks(&stopwatch, "case");
    benchmark::ClearRegisteredBenchmarks();
    return stopwatch.seconds(clock) / static_cast<double>(calls);
}
