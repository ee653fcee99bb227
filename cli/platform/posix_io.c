/* Reading and writing files and folders. */
#include "platform/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_TRANSFER = 1 << 30 };

static unsigned transfer_size(size_t size) {
    return size < LARGEST_TRANSFER ? (unsigned)size : LARGEST_TRANSFER;
}

int system_open(const char *path, bool for_writing, int *file) {
    *file = open(path, for_writing ? O_WRONLY : O_RDONLY);
    return *file < 0 ? errno : 0;
}

int system_read(int file, void *bytes, size_t size, size_t *read_size) {
    ssize_t count;
    do
        count = read(file, bytes, transfer_size(size));
    while (count < 0 && errno == EINTR);
    *read_size = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

int system_write(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, (const char *)bytes + done, transfer_size(size - done));
        if (count < 0 && errno != EINTR)
            return errno;
        done += count < 0 ? 0 : (size_t)count;
    }
    return 0;
}

int system_close(int file) {
    return close(file) ? errno : 0;
}

int system_make_folder(const char *path) {
    int problem = mkdir(path, 0777) ? errno : 0;
    return problem && path_kind(path) == FILE_FOLDER ? 0 : problem;
}

static file_kind entry_kind(const struct dirent *entry) {
#ifdef DT_REG
    if (entry->d_type == DT_REG)
        return FILE_REGULAR;
#endif
    (void)entry;
    return FILE_UNKNOWN;
}

int system_list_folder(const char *path, void (*found)(void *user, const char *name, file_kind kind),
                       void *user) {
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            break;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            found(user, entry->d_name, entry_kind(entry));
    }
    int problem = errno;
    closedir(folder);
    return problem;
}
