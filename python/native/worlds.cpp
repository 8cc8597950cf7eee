/* One query in each of many small worlds. Every table has the same number of rows for each. */
#include "module.h"

#include "query.h"

#include <algorithm>
#include <vector>

namespace {

/* From a tuple of the shared scene, the walls and the number of worlds. A world's walls are the
 * extra segments of its query. */
class Worlds : public Query {
  public:
    Worlds(const nb::tuple &stack, const nb::dict &given)
        : Query(given), scene(nb::cast<Scene &>(stack[0])), walls(segments_of(stack[1])),
          count(nb::cast<size_t>(stack[2])), answers(count) {
    }

    [[nodiscard]] size_t size() const {
        return count;
    }

    /* One world's share of the rows. */
    [[nodiscard]] size_t share(size_t rows) const {
        return count > 0 ? rows / count : 0;
    }

    template <class Record> [[nodiscard]] Record part(const Record &all, size_t world) const {
        return rows_of(all, world * share(all.count), share(all.count));
    }

    /* Runs `call(scene, world, options)` for each. The outcome has the first status that refused,
     * or else the first that marked, and its world as the row. */
    template <class Call> nb::tuple each(Call call) {
        return run(scene, [&](auto *in, const segcast_query_options *shared, size_t *) {
            auto answer = [&](size_t begin, size_t end) {
                segcast_query_options own = *shared;
                own.parallel_for = nullptr;
                own.bad_index = nullptr;
                for (size_t world = begin; world < end; world++) {
                    const segcast_segments segments = part(walls, world);
                    own.extra = &segments;
                    answers[world] = call(in, world, own);
                }
            };
            spread(*shared, answer);
            return first_fault(shared->bad_index);
        });
    }

  private:
    Scene &scene;
    segcast_segments walls;
    size_t count;
    std::vector<segcast_status> answers;

    template <class Job> void spread(const segcast_query_options &shared, Job &job) const {
        if (shared.parallel_for == nullptr || count < 2) {
            job(0, count);
            return;
        }
        const auto call = [](void *work, size_t begin, size_t end) {
            (*static_cast<Job *>(work))(begin, end);
        };
        shared.parallel_for(shared.parallel_user, count, call, &job);
    }

    segcast_status first_fault(size_t *world) const {
        auto found = std::find_if(answers.begin(), answers.end(), [](auto s) { return s < 0; });
        if (found == answers.end()) {
            found = std::find_if(answers.begin(), answers.end(), [](auto s) { return s > 0; });
        }
        *world = static_cast<size_t>(found - answers.begin());
        return found == answers.end() ? segcast_status{SEGCAST_OK} : *found;
    }
};

nb::tuple worlds_closest(const nb::tuple &stack, nb::handle source, nb::handle out,
                         const nb::dict &given) {
    Worlds worlds(stack, given);
    const auto rays = batch_of<segcast_rays>(source);
    const auto hits = Table(out).columns<segcast_hits>();
    return worlds.each([&](auto *in, size_t world, const auto &options) {
        const segcast_hits own = from_row(hits, world * worlds.share(rays.count));
        const segcast_rays part = worlds.part(rays, world);
        return segcast_closest(in, &part, &own, &options);
    });
}

nb::tuple worlds_blocked(const nb::tuple &stack, nb::handle source, nb::handle out,
                         const nb::dict &given) {
    Worlds worlds(stack, given);
    const auto rays = batch_of<segcast_rays>(source);
    auto *result = Table(out).packed<uint8_t>("out", rays.count);
    return worlds.each([&](auto *in, size_t world, const auto &options) {
        const segcast_rays part = worlds.part(rays, world);
        return segcast_blocked(in, &part, result + world * part.count, &options);
    });
}

nb::tuple worlds_scan(const nb::tuple &stack, nb::handle from, nb::handle source, nb::handle out,
                      const nb::dict &given) {
    Worlds worlds(stack, given);
    const auto observers = batch_of<segcast_agents>(from);
    const auto beams = batch_of<segcast_beams>(source);
    const auto scans = Table(out).columns<segcast_scans>();
    return worlds.each([&](auto *in, size_t world, const auto &options) {
        const segcast_agents by = worlds.part(observers, world);
        const segcast_scans own = from_row(scans, world * by.count * beams.count);
        return segcast_scan(in, &by, &beams, &own, &options);
    });
}

nb::tuple worlds_sight(const nb::tuple &stack, nb::handle from, nb::handle to, nb::handle out,
                       const nb::dict &given) {
    Worlds worlds(stack, given);
    const auto observers = batch_of<segcast_agents>(from), targets = batch_of<segcast_agents>(to);
    const size_t words = worlds.share(observers.count) * ((worlds.share(targets.count) + 63) / 64);
    auto *bits = Table(out).packed<uint64_t>("out", worlds.size() * words);
    return worlds.each([&](auto *in, size_t world, const auto &options) {
        const segcast_agents by = worlds.part(observers, world), of = worlds.part(targets, world);
        return segcast_sight_matrix(in, &by, from.is(to) ? nullptr : &of, bits + world * words,
                                    &options);
    });
}

/* Each world lists its impacts in its own share of the room, and its count in "counts". */
nb::tuple worlds_fly(const nb::tuple &stack, nb::handle source, nb::handle after, nb::handle out,
                     const nb::dict &given) {
    Worlds worlds(stack, given);
    const auto bullets = batch_of<segcast_bullets>(source);
    const auto flight = Table(after).columns<segcast_flight>();
    const Table contacts(out);
    auto impacts = contacts.columns<segcast_impacts>();
    impacts.capacity = worlds.share(contacts.count());
    auto *counts = contacts.packed<size_t>("counts", worlds.size());
    return worlds.each([&](auto *in, size_t world, const auto &options) {
        const segcast_bullets own = worlds.part(bullets, world);
        const segcast_flight next = from_row(flight, world * own.count);
        const segcast_impacts listed = from_row(impacts, world * impacts.capacity);
        return segcast_fly(in, &own, &next, &listed, counts + world, &options);
    });
}

} // namespace

/* Each is an overload of the call for a scene. */
void define_worlds(nb::module_ &module) {
    module.def("closest", worlds_closest);
    module.def("blocked", worlds_blocked);
    module.def("scan", worlds_scan);
    module.def("sight_matrix", worlds_sight);
    module.def("fly", worlds_fly);
}
