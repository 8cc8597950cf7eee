/* One query's options and threads. */
#ifndef SEGCAST_PYTHON_QUERY_H
#define SEGCAST_PYTHON_QUERY_H

#include "scene.h"
#include "table.h"

extern "C" {
#include "pool/pool.h"
}

class Query {
  public:
    explicit Query(const nb::dict &given) {
        options.bad_index = &bad_index;
        if (nb::len(given) == 0) {
            return;
        }
        take_values(given, options);
        if (given.contains("extra")) {
            extra = segments_of(given["extra"]);
            options.extra = &extra;
        }
        threads = given.contains("threads") ? nb::cast<uint32_t>(given["threads"]) : 1;
        if (threads > 1) {
            options.parallel_for = parallel_for;
            options.parallel_user = this;
        }
    }
    Query(const Query &) = delete;
    Query &operator=(const Query &) = delete;

    /* The table's one column, for a call that takes its result bare. */
    template <class T> T *result(nb::handle out) {
        T *column = nullptr;
        Table(out).bind("out", column, options.result_stride);
        return column;
    }

    /* The table's two columns of points, likewise. */
    std::array<float *, 2> point_result(nb::handle out) {
        const auto points = Table(out).columns<segcast_neighbors>();
        options.result_stride = points.stride.x;
        return {points.x, points.y};
    }

    /* Runs `call(scene, options, count)` without the GIL. */
    template <class Call> nb::tuple run(Scene &scene, Call call) {
        size_t count = 0;
        const segcast_status status =
            scene.read([&](const segcast_scene *read) { return call(read, &options, &count); });
        return outcome(status, bad_index, count);
    }

    /* The same for `call(segments, options, count)`. */
    template <class Call> nb::tuple run(const segcast_segments &segments, Call call) {
        size_t count = 0;
        const segcast_status status =
            without_gil([&] { return call(&segments, &options, &count); });
        return outcome(status, bad_index, count);
    }

    [[nodiscard]] const segcast_query_options *plain_options() const {
        return &options;
    }

  private:
    segcast_query_options options{};
    segcast_segments extra{};
    size_t bad_index = 0;
    uint32_t threads = 1;
    std::unique_ptr<pool, decltype(&pool_destroy)> workers{nullptr, pool_destroy};

    /* Threads start when a query first has jobs for them, and end with it, so a process can fork
     * between queries. If they cannot start, the caller does the work. */
    static void parallel_for(void *user, size_t count, segcast_job job, void *work) {
        Query &query = *static_cast<Query *>(user);
        if (!query.workers) {
            query.workers.reset(pool_create(query.threads));
        }
        if (query.workers) {
            pool_parallel_for(query.workers.get(), count, job, work);
        } else {
            job(work, 0, count);
        }
    }
};

#endif
