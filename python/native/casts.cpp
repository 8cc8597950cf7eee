/* Rays and bullets. A cast's `world` is a Scene, or the table of a flat set of segments. */
#include "module.h"

#include "query.h"

namespace {

/* Of a call and its flat form, the one that takes this kind of world. */
template <class Indexed, class Flat>
Indexed form_for(const segcast_scene * /*world*/, Indexed indexed, Flat /*flat*/) {
    return indexed;
}
template <class Indexed, class Flat>
Flat form_for(const segcast_segments * /*world*/, Indexed /*indexed*/, Flat flat) {
    return flat;
}

template <class Call> nb::tuple run_in(nb::handle world, Query &query, Call call) {
    return nb::isinstance<Scene>(world) ? query.run(nb::cast<Scene &>(world), call)
                                        : query.run(segments_of(world), call);
}

nb::tuple closest(nb::handle world, nb::handle source, nb::handle out, const nb::dict &given) {
    Query query(given);
    const auto rays = batch_of<segcast_rays>(source);
    const auto hits = Table(out).columns<segcast_hits>();
    return run_in(world, query, [&](auto *in, auto *options, size_t *) {
        return form_for(in, segcast_closest, segcast_flat_closest)(in, &rays, &hits, options);
    });
}

nb::tuple blocked(nb::handle world, nb::handle source, nb::handle out, const nb::dict &given) {
    Query query(given);
    const auto rays = batch_of<segcast_rays>(source);
    auto *result = query.result<uint8_t>(out);
    return run_in(world, query, [&](auto *in, auto *options, size_t *) {
        return form_for(in, segcast_blocked, segcast_flat_blocked)(in, &rays, result, options);
    });
}

nb::tuple all(nb::handle world, nb::handle source, nb::handle out, const nb::dict &given) {
    Query query(given);
    const auto rays = batch_of<segcast_rays>(source);
    const auto contacts = list_of<segcast_contacts>(out, rays.count);
    return run_in(world, query, [&](auto *in, auto *options, size_t *count) {
        return form_for(in, segcast_all, segcast_flat_all)(in, &rays, &contacts, count, options);
    });
}

nb::tuple absorption(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    Query query(given);
    const auto rays = batch_of<segcast_rays>(source);
    auto *result = query.result<float>(out);
    return query.run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_absorption(in, &rays, result, options);
    });
}

template <class Call> segcast_status run_one(nb::handle world, Call call) {
    if (nb::isinstance<Scene>(world)) {
        return nb::cast<Scene &>(world).read_briefly(call);
    }
    const segcast_segments segments = segments_of(world);
    return call(&segments);
}

/* One ray gives a bare status if it fails, None for a miss, or else the hit's members. */
nb::object answer(segcast_status status, const segcast_hit &hit, const float *safe = nullptr) {
    if (status != SEGCAST_OK) {
        return nb::int_(status);
    }
    if (hit.segment == SEGCAST_NONE) {
        return nb::none();
    }
    return nb::make_tuple(
        hit.t, hit.segment, hit.id, nb::make_tuple(hit.x, hit.y), nb::make_tuple(hit.nx, hit.ny),
        safe != nullptr ? nb::object(nb::make_tuple(safe[0], safe[1])) : nb::none());
}

/* Python writes "every layer but the first" as ~1, which is negative. */
uint32_t word(int64_t value) {
    if (value < INT32_MIN || value > UINT32_MAX) {
        throw nb::type_error("a mask or an id must fit 32 bits");
    }
    return static_cast<uint32_t>(value);
}

nb::object closest_one(nb::handle world, float x, float y, float end_x, float end_y, int64_t mask,
                       int64_t ignore, const nb::dict &given) {
    const Query query(given);
    segcast_hit hit{};
    const auto cast = [&, layers = word(mask), id = word(ignore)](auto *in) {
        return form_for(in, segcast_closest_one, segcast_flat_closest_one)(
            in, x, y, end_x, end_y, layers, id, &hit, query.plain_options());
    };
    return answer(run_one(world, cast), hit);
}

nb::object blocked_one(nb::handle world, float x, float y, float end_x, float end_y, int64_t mask,
                       int64_t ignore, const nb::dict &given) {
    const Query query(given);
    uint8_t result = 0;
    const auto cast = [&, layers = word(mask), id = word(ignore)](auto *in) {
        return form_for(in, segcast_blocked_one, segcast_flat_blocked_one)(
            in, x, y, end_x, end_y, layers, id, &result, query.plain_options());
    };
    const segcast_status status = run_one(world, cast);
    return status == SEGCAST_OK ? nb::object(nb::bool_(result != 0)) : nb::int_(status);
}

nb::object cast_one(Scene &scene, float x, float y, float end_x, float end_y, float radius,
                    int64_t mask, int64_t ignore, int64_t ignore2, const nb::dict &given) {
    const Query query(given);
    segcast_hit hit{};
    float safe[2] = {};
    const auto cast = [&, layers = word(mask), id = word(ignore), id2 = word(ignore2)](auto *in) {
        return segcast_cast_one(in, x, y, end_x, end_y, radius, layers, id, id2, &hit, safe,
                                query.plain_options());
    };
    return answer(scene.read_briefly(cast), hit, safe);
}

nb::tuple fly(Scene &scene, nb::handle source, nb::handle after, nb::handle out,
              const nb::dict &given) {
    Query query(given);
    const auto bullets = batch_of<segcast_bullets>(source);
    const auto flight = Table(after).columns<segcast_flight>();
    const Table contacts(out);
    auto impacts = contacts.columns<segcast_impacts>();
    impacts.capacity = contacts.count();
    return query.run(scene, [&](auto *in, auto *options, size_t *count) {
        return segcast_fly(in, &bullets, &flight, &impacts, count, options);
    });
}

} // namespace

void define_casts(nb::module_ &module) {
    module.def("closest", closest);
    module.def("blocked", blocked);
    module.def("all", all);
    module.def("absorption", absorption);
    module.def("closest_one", closest_one);
    module.def("blocked_one", blocked_one);
    module.def("cast_one", cast_one);
    module.def("fly", fly);
}
