/* Giving up the GIL for a call of the library. */
#ifndef SEGCAST_PYTHON_GIL_H
#define SEGCAST_PYTHON_GIL_H

#include <nanobind/nanobind.h>
#include <segcast/segcast.h>

#include <chrono>
#include <thread>

/* Older Pythons end a daemon thread that asks for the GIL during shutdown by unwinding its stack,
 * which aborts the process when it reaches nanobind. This parks the thread, as newer ones do. */
class ParkIfUnwound {
  public:
    ~ParkIfUnwound() {
        while (!passed) {
            std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }

    void pass() {
        passed = true;
    }

  private:
    bool passed = false;
};

/* The call must not throw. */
template <class Call> segcast_status without_gil(Call call) {
    PyThreadState *state = PyEval_SaveThread();
    const segcast_status status = call();
    ParkIfUnwound guard;
    PyEval_RestoreThread(state);
    guard.pass();
    return status;
}

#endif
