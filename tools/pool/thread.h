/* Threads and a monitor (one lock with one condition), on Win32 and POSIX. */
#ifndef SEGCAST_POOL_THREAD_H
#define SEGCAST_POOL_THREAD_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#include <windows.h>

typedef HANDLE thread_handle;
typedef DWORD thread_result;
#define THREAD_CALL WINAPI

typedef struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} monitor;

static inline bool thread_start(thread_handle *thread, size_t stack_size,
                                LPTHREAD_START_ROUTINE run, void *user) {
    *thread = CreateThread(NULL, stack_size, run, user, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *thread != NULL;
}

static inline void thread_join(thread_handle thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline bool monitor_open(monitor *m) {
    InitializeSRWLock(&m->lock);
    InitializeConditionVariable(&m->changed);
    return true;
}

static inline void monitor_close(monitor *m) {
    (void)m; /* they hold nothing to release */
}

static inline void monitor_enter(monitor *m) {
    AcquireSRWLockExclusive(&m->lock);
}

static inline void monitor_leave(monitor *m) {
    ReleaseSRWLockExclusive(&m->lock);
}

static inline void monitor_wait(monitor *m) {
    SleepConditionVariableSRW(&m->changed, &m->lock, INFINITE, 0);
}

static inline void monitor_wake_all(monitor *m) {
    WakeAllConditionVariable(&m->changed);
}
#else
#include <limits.h>
#include <pthread.h>

typedef pthread_t thread_handle;
typedef void *thread_result;
#define THREAD_CALL

typedef struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} monitor;

/* A stack smaller than the system allows is raised to that size. */
static inline bool thread_start(thread_handle *thread, size_t stack_size, void *(*run)(void *),
                                void *user) {
    size_t least = (size_t)PTHREAD_STACK_MIN;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    bool started =
        pthread_attr_setstacksize(&attributes, stack_size > least ? stack_size : least) == 0 &&
        pthread_create(thread, &attributes, run, user) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static inline void thread_join(thread_handle thread) {
    pthread_join(thread, NULL);
}

static inline bool monitor_open(monitor *m) {
    if (pthread_mutex_init(&m->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&m->changed, NULL) != 0) {
        pthread_mutex_destroy(&m->lock);
        return false;
    }
    return true;
}

static inline void monitor_close(monitor *m) {
    pthread_cond_destroy(&m->changed);
    pthread_mutex_destroy(&m->lock);
}

static inline void monitor_enter(monitor *m) {
    pthread_mutex_lock(&m->lock);
}

static inline void monitor_leave(monitor *m) {
    pthread_mutex_unlock(&m->lock);
}

static inline void monitor_wait(monitor *m) {
    pthread_cond_wait(&m->changed, &m->lock);
}

static inline void monitor_wake_all(monitor *m) {
    pthread_cond_broadcast(&m->changed);
}
#endif

#endif
