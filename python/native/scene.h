/* A scene that any number of Python threads may query and change. */
#ifndef SEGCAST_PYTHON_SCENE_H
#define SEGCAST_PYTHON_SCENE_H

#include "gil.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <shared_mutex>

/* No thread waits for a lock here while it has the GIL, or for the GIL while it has a lock. */
class Scene {
  public:
    explicit Scene(segcast_scene *made) : scene(made, segcast_scene_destroy) {
    }

    template <class Call> segcast_status read(Call call) {
        return without_gil([&] {
            if (changing) {
                const std::lock_guard wait(turnstile);
            }
            const std::shared_lock shared(access);
            return call(scene.get());
        });
    }

    /* For calls that take less time than giving up the GIL does. */
    template <class Call> segcast_status read_briefly(Call call) {
        if (!changing) {
            const std::shared_lock shared(access, std::try_to_lock);
            if (shared) {
                return call(scene.get());
            }
        }
        return read(call);
    }

    template <class Call> segcast_status change(Call call) {
        return without_gil([&] {
            const std::lock_guard turn(turnstile);
            changing = true;
            const std::lock_guard alone(access);
            changing = false;
            return call(scene.get());
        });
    }

  private:
    std::unique_ptr<segcast_scene, decltype(&segcast_scene_destroy)> scene;
    std::shared_mutex access;
    /* New queries queue behind a waiting change, which overlapping ones would starve. */
    std::mutex turnstile;
    std::atomic<bool> changing{false};
};

/* What a call tells the Python side: the status, the first bad row, and a count or a handle. */
inline nanobind::tuple outcome(segcast_status status, size_t bad_index, size_t value = 0) {
    return nanobind::make_tuple(status, bad_index, value);
}

#endif
