/* What agents see: each other, polygons, scans and fog. */
#include "module.h"

#include "query.h"

namespace {

/* A sight query. One table for both observers and targets is a crowd that looks at itself. */
class Sight : public Query {
  public:
    Sight(nb::handle from, nb::handle to, const nb::dict &given)
        : Query(given), observers(batch_of<segcast_agents>(from)), crowd(from.is(to)),
          targets(crowd ? observers : batch_of<segcast_agents>(to)) {
    }

    [[nodiscard]] size_t observer_count() const {
        return observers.count;
    }

    /* Runs `call(scene, observers, targets, options, count)`. */
    template <class Call> nb::tuple look(Scene &scene, Call call) {
        return run(scene, [&](auto *in, auto *with, size_t *count) {
            return call(in, &observers, crowd ? nullptr : &targets, with, count);
        });
    }

  private:
    segcast_agents observers;
    bool crowd;
    segcast_agents targets;
};

/* The three calls with one column for a result. */
template <class T, auto call>
nb::tuple sight_column(Scene &scene, nb::handle from, nb::handle to, nb::handle out,
                       const nb::dict &given) {
    Sight sight(from, to, given);
    T *result = sight.result<T>(out);
    return sight.look(scene, [&](auto *in, auto *observers, auto *targets, auto *with, size_t *) {
        return call(in, observers, targets, result, with);
    });
}

nb::tuple sight_lists(Scene &scene, nb::handle from, nb::handle to, nb::handle out,
                      const nb::dict &given) {
    Sight sight(from, to, given);
    const auto lists = list_of<segcast_sightings>(out, sight.observer_count());
    return sight.look(scene,
                      [&](auto *in, auto *observers, auto *targets, auto *with, size_t *count) {
                          return segcast_sight_lists(in, observers, targets, &lists, count, with);
                      });
}

/* The two calls with a result for each listed pair. */
template <class T, auto call>
nb::tuple pair_column(Scene &scene, nb::handle from, nb::handle to, nb::handle source,
                      nb::handle out, const nb::dict &given) {
    Sight sight(from, to, given);
    const auto pairs = batch_of<segcast_pairs>(source);
    T *result = sight.result<T>(out);
    return sight.look(scene, [&](auto *in, auto *observers, auto *targets, auto *with, size_t *) {
        return call(in, observers, targets, &pairs, result, with);
    });
}

nb::tuple view(Scene &scene, nb::handle from, nb::handle out, const nb::dict &given) {
    const auto observers = batch_of<segcast_agents>(from);
    auto polygons = list_of<segcast_polygons>(out, observers.count);
    take_values(given, polygons);
    return Query(given).run(scene, [&](auto *in, auto *options, size_t *count) {
        return segcast_view(in, &observers, &polygons, count, options);
    });
}

nb::tuple scan(Scene &scene, nb::handle from, nb::handle source, nb::handle out,
               const nb::dict &given) {
    const auto observers = batch_of<segcast_agents>(from);
    const auto beams = batch_of<segcast_beams>(source);
    const auto scans = Table(out).columns<segcast_scans>();
    return Query(given).run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_scan(in, &observers, &beams, &scans, options);
    });
}

nb::tuple fog(Scene &scene, nb::handle from, nb::handle grid, nb::handle out,
              const nb::dict &given) {
    Query query(given);
    const auto observers = batch_of<segcast_agents>(from);
    const segcast_tiles cells = tiles_of(grid);
    auto *bits = query.result<uint64_t>(out);
    return query.run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_fog(in, &observers, &cells, bits, options);
    });
}

} // namespace

void define_sight(nb::module_ &module) {
    module.def("sight_matrix", sight_column<uint64_t, segcast_sight_matrix>);
    module.def("sight_any", sight_column<uint64_t, segcast_sight_any>);
    module.def("sight_nearest", sight_column<uint32_t, segcast_sight_nearest>);
    module.def("sight_lists", sight_lists);
    module.def("sight_pairs", pair_column<uint8_t, segcast_sight_pairs>);
    module.def("exposure", pair_column<float, segcast_exposure>);
    module.def("view", view);
    module.def("scan", scan);
    module.def("fog", fog);
}
