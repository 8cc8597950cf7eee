/* One query's options, working memory and threads. */
#ifndef SEGCAST_PYTHON_QUERY_H
#define SEGCAST_PYTHON_QUERY_H

#include "scene.h"
#include "table.h"

#include <cstdlib>

extern "C" {
#include "pool/pool.h"
}

/* Memory with no initial value, so that only the pages in use cost anything. */
class Memory {
  public:
    void *reserve(size_t wanted) {
        if (wanted > size) {
            size = 0;
            block.reset(std::malloc(wanted));
            if (!block) {
                throw std::bad_alloc();
            }
            size = wanted;
        }
        return block.get();
    }

  private:
    std::unique_ptr<void, void (*)(void *)> block{nullptr, std::free};
    size_t size = 0;
};

class Query {
  public:
    explicit Query(const nb::dict &given) {
        options.bad_index = &bad_index;
        if (nb::len(given) == 0) {
            return;
        }
        const auto take = [&given](const char *name, uint32_t &member) {
            if (PyObject *value = PyDict_GetItemString(given.ptr(), name)) {
                member = nb::cast<uint32_t>(nb::handle(value));
            }
        };
        take("threads", threads);
        take("backend", options.backend);
        take("skip_start", options.skip_start);
        take("skip_end", options.skip_end);
        take("skip_leaving", options.skip_leaving);
        take("skip_self", options.skip_self);
        take("with_motion", options.with_motion);
        take("max_per_ray", options.max_per_ray);
        take("one_per_collidable", options.one_per_collidable);
        take("max_legs", options.max_legs);
        if (PyObject *value = PyDict_GetItemString(given.ptr(), "extra")) {
            extra = segments_of(value);
            options.extra = &extra;
        }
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
        Table(out).bind("out", 0, column, options.result_stride);
        return column;
    }

    void add_scratch(size_t size) {
        options.scratch = scratch.reserve(size);
        options.scratch_size = size;
    }

    /* Runs `call(scene, options, count)` without the GIL. */
    template <class Call> nb::tuple run(Scene &scene, Call call) {
        add_workspace();
        size_t count = 0;
        const segcast_status status =
            scene.read([&](const segcast_scene *read) { return call(read, &options, &count); });
        return outcome(status, bad_index, count);
    }

    /* The same for `call(segments, options, count)`. */
    template <class Call> nb::tuple run(const segcast_segments &segments, Call call) {
        add_workspace();
        size_t count = 0;
        const segcast_status status =
            without_gil([&] { return call(&segments, &options, &count); });
        return outcome(status, bad_index, count);
    }

    /* For one ray, which needs no workspace. */
    [[nodiscard]] const segcast_query_options *plain_options() const {
        return &options;
    }

  private:
    segcast_query_options options{};
    segcast_segments extra{};
    size_t bad_index = 0;
    uint32_t threads = 1;
    Memory scratch;
    std::unique_ptr<pool, decltype(&pool_destroy)> workers{nullptr, pool_destroy};

    /* Python threads may have stacks as small as 32 KiB. */
    void add_workspace() {
        static thread_local Memory workspace;
        options.workspace_size = segcast_workspace_size(threads);
        options.workspace = workspace.reserve(options.workspace_size);
    }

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
