/* The module itself: the version, statuses and back ends. */
#include "module.h"

#include "query.h"

#include <array>

namespace {

nb::list backend_list() {
    std::array<segcast_backend, 16> backends{};
    const size_t count = segcast_backend_list(backends.data(), backends.size());
    nb::list names;
    for (size_t i = 0; i < count; i++) {
        names.append(segcast_backend_name(backends.at(i)));
    }
    return names;
}

nb::tuple backend_chosen() {
    segcast_backend backend = 0;
    const segcast_status status = segcast_backend_chosen(&backend);
    return outcome(status, 0, backend);
}

nb::tuple backend_find(const char *name) {
    segcast_backend backend = 0;
    const segcast_status status = segcast_backend_find(name, &backend);
    return outcome(status, 0, backend);
}

} // namespace

NB_MODULE(_native, module) {      // NOLINT: the macro's own parameters and statics
    nb::set_leak_warnings(false); /* A daemon thread may still hold a scene at exit. */
    module.attr("VERSION") = segcast_version_string();
    module.attr("MAX_THREADS") = static_cast<int>(POOL_MAX_THREADS);
    module.def("status_message", segcast_status_message);
    module.def("backend_name", segcast_backend_name);
    module.def("backend_list", backend_list);
    module.def("backend_chosen", backend_chosen);
    module.def("backend_find", backend_find);
    module.def("release_memory", segcast_release_memory);
    define_scenes(module);
    define_worlds(module); /* before the casts, which take any object as their world */
    define_casts(module);
    define_sight(module);
    define_isovists(module);
    define_geometry(module);
}
