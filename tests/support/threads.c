/* Wine's windows.h clashes with the intrin.h that arena.h would bring. */
#ifndef USH_PLAIN_C
#define USH_PLAIN_C
#endif

#include "support/threads.h"

#include "base/arena.h"

#include <stdlib.h>

/* AddressSanitizer pads every frame, so there the stack is no test of the promise. */
enum { STACK_SIZE = ARENA_GAP ? 4 << 20 : 256 << 10 };

typedef struct call {
    void (*run)(void *user);
    void *user;
} call;

#ifdef _WIN32
#include <windows.h>

typedef HANDLE thread;

static DWORD WINAPI enter(void *given) {
    ((call *)given)->run(((call *)given)->user);
    return 0;
}

static bool start(thread *started, call *given) {
    *started = CreateThread(NULL, STACK_SIZE, enter, given, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *started != NULL;
}

static bool finish(thread started) {
    return WaitForSingleObject(started, INFINITE) == WAIT_OBJECT_0 && CloseHandle(started);
}
#else
#include <pthread.h>

typedef pthread_t thread;

static void *enter(void *given) {
    ((call *)given)->run(((call *)given)->user);
    return NULL;
}

static bool start(thread *started, call *given) {
    pthread_attr_t attributes;
    return !pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, STACK_SIZE) &&
           !pthread_create(started, &attributes, enter, given) && !pthread_attr_destroy(&attributes);
}

static bool finish(thread started) {
    return !pthread_join(started, NULL);
}
#endif

void run_on_small_stacks(void (*run)(void *user), void *const *users, size_t count) {
    call calls[MAX_TEST_THREADS];
    thread threads[MAX_TEST_THREADS];
    if (count > MAX_TEST_THREADS)
        abort();
    for (size_t i = 0; i < count; i++) {
        calls[i] = (call){run, users[i]};
        if (!start(&threads[i], &calls[i]))
            abort();
    }
    for (size_t i = 0; i < count; i++)
        if (!finish(threads[i]))
            abort();
}
