/* Threads and a monitor (one lock with one condition), on Win32 and POSIX. */
#ifndef SEGCAST_POOL_THREAD_H
#define SEGCAST_POOL_THREAD_H

#include <stdbool.h>

#ifdef _WIN32
#include <windows.h>

typedef HANDLE thread_handle;
typedef DWORD thread_result;
#define THREAD_CALL WINAPI

typedef struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} monitor;

static inline bool thread_start(thread_handle *thread, LPTHREAD_START_ROUTINE run, void *user) {
    *thread = CreateThread(NULL, 0, run, user, 0, NULL);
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
#include <pthread.h>

typedef pthread_t thread_handle;
typedef void *thread_result;
#define THREAD_CALL

typedef struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} monitor;

/* The stack is 1 MiB, as on Windows: some C libraries give far less, and others 8 MiB. */
static inline bool thread_start(thread_handle *thread, void *(*run)(void *), void *user) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    bool started = pthread_attr_setstacksize(&attributes, 1 << 20) == 0 &&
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
