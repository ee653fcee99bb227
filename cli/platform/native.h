/* What temporary.c needs from each system. */
#ifndef CLI_PLATFORM_NATIVE_H
#define CLI_PLATFORM_NATIVE_H

#include "platform/system.h"

#ifdef _WIN32
typedef wchar_t native_char;
#else
typedef char native_char;
#endif

/* The path and the suffix, as the system's calls take them. Free it. */
native_char *native_path(const char *path, const char *suffix);
/* Gives the path of the file that writing to `path` should replace. Free it. */
int native_find_target(const char *path, char **target);
unsigned long native_process_id(void);
/* Each call, in any thread, gives another number. */
unsigned long native_next_serial(void);

/* `old` is NULL, or a file that must be writable and whose permissions the new one takes. */
int native_create(const native_char *path, const native_char *old, int *file);
int native_sync(int file);
int native_rename(const native_char *from, const native_char *to);
/* Gives the file a second name, or else moves it there. */
int native_back_up(const native_char *from, const native_char *to);
void native_remove(const native_char *path);

/* A signal that ends the program waits until no thread is between these two, and then calls the third. */
void native_hold_signals(void);
void native_release_signals(void);
void remove_temporary_files(void);

#endif
