#include "io/print.h"
#include "platform/thread.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

/* macOS takes only whole pages. */
enum { LARGEST_PAGE = 64 << 10 };

struct thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void *enter_thread(void *given) {
    thread *self = given;
    self->run(self->user);
    return NULL;
}

thread *thread_start(void (*run)(void *user), void *user, size_t stack_size) {
    thread *self = resize(NULL, 1, sizeof *self);
    *self = (thread){.run = run, .user = user};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int problem = pthread_attr_setstacksize(&attributes, (stack_size / LARGEST_PAGE + 1) * LARGEST_PAGE);
    if (!problem)
        problem = pthread_create(&self->handle, &attributes, enter_thread, self);
    pthread_attr_destroy(&attributes);
    if (!problem)
        return self;
    free(self);
    return NULL;
}

void thread_join(thread *started) {
    pthread_join(started->handle, NULL);
    free(started);
}

void thread_hand_over(thread *started) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    thread_join(started);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

monitor *monitor_create(void) {
    monitor *self = resize(NULL, 1, sizeof *self);
    if (pthread_mutex_init(&self->lock, NULL) || pthread_cond_init(&self->changed, NULL))
        run_out_of_memory();
    return self;
}

void monitor_free(monitor *self) {
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

void monitor_enter(monitor *self) {
    pthread_mutex_lock(&self->lock);
}

void monitor_leave(monitor *self) {
    pthread_mutex_unlock(&self->lock);
}

void monitor_wait(monitor *self) {
    pthread_cond_wait(&self->changed, &self->lock);
}

void monitor_wake_all(monitor *self) {
    pthread_cond_broadcast(&self->changed);
}
