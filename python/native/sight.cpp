/* What agents see: each other, polygons, scans and fog. */
#include "module.h"

#include "query.h"

namespace {

class Agents {
  public:
    explicit Agents(nb::handle source) {
        const Table table(source);
        agents.count = table.count();
        BIND_PAIR(table, "positions", agents, x, y);
        BIND_PAIR(table, "facing", agents, facing_x, facing_y);
        BIND_PART(table, "fov_degrees", 0, agents, fov);
        BIND(table, agents, range);
        BIND(table, agents, id);
        BIND(table, agents, mask);
        BIND_PART(table, "target_radius", 0, targeting, radius);
        BIND_PART(table, "target_layers", 0, targeting, layers);
        BIND_PART(table, "target_mask", 0, targeting, mask);
        if (targeting.radius != nullptr || targeting.layers != nullptr ||
            targeting.mask != nullptr) {
            agents.targeting = &targeting;
        }
    }
    Agents(const Agents &) = delete;
    Agents &operator=(const Agents &) = delete;

    [[nodiscard]] const segcast_agents *get() const {
        return &agents;
    }

  private:
    segcast_agents agents{};
    segcast_targeting targeting{};
};

/* A sight query. One table for both observers and targets is a crowd that looks at itself. */
class Sight : public Query {
  public:
    Sight(nb::handle from, nb::handle to, const nb::dict &given)
        : Query(given), observers(from), targets(to), crowd(from.is(to)) {
    }

    [[nodiscard]] size_t observer_count() const {
        return observers.get()->count;
    }

    /* Runs `call(scene, observers, targets, options, count)`. */
    template <class Call> nb::tuple look(Scene &scene, size_t listed, Call call) {
        add_scratch(
            segcast_sight_scratch_size(observer_count(), crowd ? 0 : targets.get()->count, listed));
        return run(scene, [&](auto *in, auto *with, size_t *count) {
            return call(in, observers.get(), crowd ? nullptr : targets.get(), with, count);
        });
    }

  private:
    Agents observers, targets;
    bool crowd;
};

/* The three calls with one column for a result. */
template <class T, auto call>
nb::tuple sight_column(Scene &scene, nb::handle from, nb::handle to, nb::handle out,
                       const nb::dict &given) {
    Sight sight(from, to, given);
    T *result = sight.result<T>(out);
    return sight.look(scene, 0,
                      [&](auto *in, auto *observers, auto *targets, auto *with, size_t *) {
                          return call(in, observers, targets, result, with);
                      });
}

nb::tuple sight_lists(Scene &scene, nb::handle from, nb::handle to, nb::handle out,
                      const nb::dict &given) {
    Sight sight(from, to, given);
    const Table table(out);
    segcast_sightings lists{};
    lists.capacity = table.count();
    lists.offsets = table.packed<size_t>("offsets", sight.observer_count() + 1);
    BIND(table, lists, target);
    return sight.look(scene, lists.capacity,
                      [&](auto *in, auto *observers, auto *targets, auto *with, size_t *count) {
                          return segcast_sight_lists(in, observers, targets, &lists, count, with);
                      });
}

nb::tuple sight_pairs(Scene &scene, nb::handle from, nb::handle to, nb::handle source,
                      nb::handle out, const nb::dict &given) {
    Sight sight(from, to, given);
    const Table table(source);
    segcast_pairs pairs{};
    pairs.count = table.count();
    BIND_PAIR(table, "pairs", pairs, observer, target);
    auto *result = sight.result<uint8_t>(out);
    return sight.look(scene, 0,
                      [&](auto *in, auto *observers, auto *targets, auto *with, size_t *) {
                          return segcast_sight_pairs(in, observers, targets, &pairs, result, with);
                      });
}

nb::tuple view(Scene &scene, nb::handle from, float tolerance, const nb::tuple &box, nb::handle out,
               const nb::dict &given) {
    Query query(given);
    const Agents observers(from);
    const Table table(out);
    segcast_polygons polygons{};
    polygons.capacity = table.count();
    polygons.offsets = table.packed<size_t>("offsets", observers.get()->count + 1);
    BIND_PAIR(table, "point", polygons, x, y);
    BIND(table, polygons, segment);
    polygons.tolerance = tolerance;
    polygons.box = {nb::cast<float>(box[0]), nb::cast<float>(box[1]), nb::cast<float>(box[2]),
                    nb::cast<float>(box[3])};
    return query.run(scene, [&](auto *in, auto *options, size_t *count) {
        return segcast_view(in, observers.get(), &polygons, count, options);
    });
}

nb::tuple scan(Scene &scene, nb::handle from, nb::handle source, nb::handle out,
               const nb::dict &given) {
    Query query(given);
    const Agents observers(from);
    const Table directions(source), table(out);
    segcast_beams beams{};
    beams.count = directions.count();
    BIND_PAIR(directions, "directions", beams, dx, dy);
    segcast_scans scans{};
    scans.hits = hits_of(table);
    BIND(table, scans, distance);
    BIND_PAIR(table, "end", scans, end_x, end_y);
    return query.run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_scan(in, observers.get(), &beams, &scans, options);
    });
}

nb::tuple fog(Scene &scene, nb::handle from, nb::handle grid, nb::handle out,
              const nb::dict &given) {
    Query query(given);
    const Agents observers(from);
    const segcast_tiles cells = tiles_of(grid);
    auto *bits = query.result<uint64_t>(out);
    return query.run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_fog(in, observers.get(), &cells, bits, options);
    });
}

} // namespace

void define_sight(nb::module_ &module) {
    module.def("sight_matrix", sight_column<uint64_t, segcast_sight_matrix>);
    module.def("sight_any", sight_column<uint64_t, segcast_sight_any>);
    module.def("sight_nearest", sight_column<uint32_t, segcast_sight_nearest>);
    module.def("sight_lists", sight_lists);
    module.def("sight_pairs", sight_pairs);
    module.def("view", view);
    module.def("scan", scan);
    module.def("fog", fog);
}
