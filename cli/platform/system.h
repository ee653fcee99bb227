/* All that differs between operating systems. A call that gives an int gives 0 or one of errno's values. */
#ifndef CLI_PLATFORM_SYSTEM_H
#define CLI_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What ends a folder's name; and that or a drive's. */
#ifdef _WIN32
#define FOLDER_SEPARATORS "/\\"
#define PATH_SEPARATORS "/\\:"
#define NULL_DEVICE "NUL"
#else
#define FOLDER_SEPARATORS "/"
#define PATH_SEPARATORS "/"
#define NULL_DEVICE "/dev/null"
#endif

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

typedef enum file_kind { FILE_UNKNOWN, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } file_kind;

typedef struct file_facts {
    file_kind kind;
    uint64_t size;
    uint64_t device, number; /* Together, its identity. */
} file_facts;

static inline bool is_same_file(const file_facts *a, const file_facts *b) {
    return (a->kind == FILE_REGULAR || a->kind == FILE_FOLDER) && a->kind == b->kind &&
           a->device == b->device && a->number == b->number;
}

/* Sets up the standard streams and the signals. */
void system_prepare(void);
/* Gives the arguments in the encoding that the calls here take for paths, which on Windows is UTF-8. */
char **system_arguments(int *count, char **given);
unsigned system_core_count(void);
/* On a clock that never goes back. */
uint64_t system_milliseconds(void);
bool system_is_terminal(int file);

/* Follows links. On failure the kind is FILE_UNKNOWN. */
int system_path_facts(const char *path, file_facts *facts);
int system_file_facts(int file, file_facts *facts);
bool system_is_link(const char *path);

static inline file_kind path_kind(const char *path) {
    file_facts facts;
    system_path_facts(path, &facts);
    return facts.kind;
}

/* `kind` is FILE_UNKNOWN where the folder does not tell, as for a link. */
int system_list_folder(const char *path, void (*found)(void *user, const char *name, file_kind kind),
                       void *user);

/* Does nothing if the folder is there. */
int system_make_folder(const char *path);

/* Opens a file that exists. */
int system_open(const char *path, bool for_writing, int *file);
/* Reads up to `size` bytes; none at the end. */
int system_read(int file, void *bytes, size_t size, size_t *read_size);
/* Writes all of them. */
int system_write(int file, const void *bytes, size_t size);
int system_close(int file);

/* Converts UTF-16 that starts with its byte-order mark to UTF-8 with none. `utf8` has room for `*utf8_size`
 * bytes, which is then set to the result's size. `utf16` is used up. */
int system_convert_utf16(uint8_t *utf16, size_t size, uint8_t *utf8, size_t *utf8_size);

/* Puts a new file in the place of `path`, whole or not at all. Any thread may call it, and a signal that ends
 * the program waits for it. */
int system_write_whole(const char *path, const void *bytes, size_t size);

/* The open file that a path such as /dev/fd/3 stands for, or -1. */
int system_named_descriptor(const char *path);

/* Creates a file that is to take the place of `path`, with the permissions of what is there. One thread at a
 * time may use these four calls. A signal that ends the program removes the files that are not committed. */
int system_create_temporary(const char *path, int *file);
/* Closes the newest of them, once its bytes are safe on the disk. Gives `problem`, that of writing it, unless
 * that is 0. */
int system_finish_temporary(int file, int problem);
/* Puts all of them in their places. If one fails, those before it are undone, and `failed` is its index. */
int system_commit_temporaries(size_t *failed);
void system_remove_temporaries(void);

#endif
