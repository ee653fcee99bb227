#include "io/print.h"
#include "platform/thread.h"
#include "platform/windows.h"

#include <stdlib.h>

struct thread {
    HANDLE handle;
    void (*run)(void *user);
    void *user;
};

struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

static DWORD WINAPI enter_thread(void *given) {
    thread *self = given;
    self->run(self->user);
    return 0;
}

thread *thread_start(void (*run)(void *user), void *user, size_t stack_size) {
    thread *self = resize(NULL, 1, sizeof *self);
    *self = (thread){.run = run, .user = user};
    self->handle =
        CreateThread(NULL, stack_size, enter_thread, self, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (self->handle)
        return self;
    free(self);
    return NULL;
}

void thread_join(thread *started) {
    WaitForSingleObject(started->handle, INFINITE);
    CloseHandle(started->handle);
    free(started);
}

/* The console's events get a thread of their own. */
void thread_hand_over(thread *started) {
    thread_join(started);
}

monitor *monitor_create(void) {
    monitor *self = resize(NULL, 1, sizeof *self);
    InitializeSRWLock(&self->lock);
    InitializeConditionVariable(&self->changed);
    return self;
}

void monitor_free(monitor *self) {
    free(self);
}

void monitor_enter(monitor *self) {
    AcquireSRWLockExclusive(&self->lock);
}

void monitor_leave(monitor *self) {
    ReleaseSRWLockExclusive(&self->lock);
}

void monitor_wait(monitor *self) {
    SleepConditionVariableSRW(&self->changed, &self->lock, INFINITE, 0);
}

void monitor_wake_all(monitor *self) {
    WakeAllConditionVariable(&self->changed);
}
