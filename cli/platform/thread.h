/* The platform's threads. C11's cannot choose a stack's size, and macOS has none. */
#ifndef CLI_PLATFORM_THREAD_H
#define CLI_PLATFORM_THREAD_H

#include <stddef.h>

typedef struct thread thread;

/* NULL if the system refuses. */
thread *thread_start(void (*run)(void *user), void *user, size_t stack_size);
/* Waits for it, and frees it. */
void thread_join(thread *started);
/* The same, for a thread that does all the work: it gets the signals too. */
void thread_hand_over(thread *started);

/* A lock, and a condition to wait on under it. */
typedef struct monitor monitor;

monitor *monitor_create(void);
void monitor_free(monitor *self);
void monitor_enter(monitor *self);
void monitor_leave(monitor *self);
void monitor_wait(monitor *self);
void monitor_wake_all(monitor *self);

#endif
