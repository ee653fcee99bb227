/* Reading and writing files and folders. Only the wide calls reach every name. */
#include "io/print.h"
#include "platform/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* A folder's path must leave room for a short name within MAX_PATH. */
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13, LARGEST_TRANSFER = 16 << 20 };

int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_BAD_NETPATH:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_LOCK_VIOLATION:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_PIPE_NOT_CONNECTED:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_HANDLE: return EBADF;
    case ERROR_WRITE_PROTECT: return EROFS;
    default: return EIO;
    }
}

HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file);
}

char *narrow(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = resize(NULL, (size_t)size + 1, 1);
    bytes[WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL)] = 0;
    return bytes;
}

/* C:\a becomes \\?\C:\a, and \\server\a becomes \\?\UNC\server\a. */
static wchar_t *lift_length_limit(wchar_t *path) {
    static const wchar_t prefix[] = L"\\\\?\\UNC";
    enum { DRIVE_PREFIX = 4, SHARE_PREFIX = 7 };
    DWORD size = GetFullPathNameW(path, 0, NULL, NULL);
    if (size <= LONGEST_PLAIN_PATH || wcsncmp(path, prefix, DRIVE_PREFIX) == 0)
        return path;
    wchar_t *lifted = resize(NULL, (size_t)size + SHARE_PREFIX, sizeof *lifted),
            *full = lifted + SHARE_PREFIX;
    if (GetFullPathNameW(path, size, full, NULL) - 1 >= size - 1) {
        free(lifted);
        return path;
    }
    bool is_share = full[0] == L'\\';
    size_t kept = is_share ? SHARE_PREFIX : DRIVE_PREFIX;
    wmemmove(lifted + kept, full + is_share, wcslen(full + is_share) + 1);
    wmemcpy(lifted, prefix, kept);
    free(path);
    return lifted;
}

/* UTF-16, in a form that may pass 260 characters. */
wchar_t *native_path(const char *path, const char *suffix) {
    ush_buffer joined = {0};
    put_format(&joined, "%s%s", path, suffix);
    /* No character takes more units than bytes. */
    wchar_t *wide = resize(NULL, joined.size + 1, sizeof *wide);
    wide[MultiByteToWideChar(CP_UTF8, 0, joined.data, (int)joined.size, wide, (int)joined.size)] = 0;
    ush_buffer_free(&joined);
    return lift_length_limit(wide);
}

int open_wide(const wchar_t *path, DWORD access, DWORD disposition, int *file) {
    /* The flag lets a folder be opened. */
    DWORD flags = disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
    HANDLE handle = CreateFileW(path, access, SHARE_ALL, NULL, disposition, flags, NULL);
    *file = -1;
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    *file = _open_osfhandle((intptr_t)handle, _O_BINARY);
    if (*file >= 0)
        return 0;
    CloseHandle(handle);
    return EMFILE;
}

int system_open(const char *path, bool for_writing, int *file) {
    wchar_t *wide = native_path(path, "");
    int problem = open_wide(wide, for_writing ? GENERIC_WRITE : GENERIC_READ, OPEN_EXISTING, file);
    free(wide);
    return problem;
}

static DWORD transfer_size(size_t size) {
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

int system_read(int file, void *bytes, size_t size, size_t *read_size) {
    DWORD count = 0;
    int problem = ReadFile(handle_of(file), bytes, transfer_size(size), &count, NULL) ? 0 : last_error();
    *read_size = count;
    file_facts facts;
    if (problem && !system_file_facts(file, &facts) && facts.kind == FILE_FOLDER)
        return EISDIR;
    /* That is how a pipe ends. */
    return problem == EPIPE ? 0 : problem;
}

/* Not _write, which calls a closed pipe an invalid argument. */
int system_write(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        DWORD count;
        if (!WriteFile(handle_of(file), (const char *)bytes + done, transfer_size(size - done), &count, NULL))
            return last_error();
        done += count;
    }
    return 0;
}

int system_close(int file) {
    return _close(file) ? errno : 0;
}

int system_make_folder(const char *path) {
    wchar_t *wide = native_path(path, "");
    int problem = CreateDirectoryW(wide, NULL) ? 0 : last_error();
    free(wide);
    return problem && path_kind(path) == FILE_FOLDER ? 0 : problem;
}

int system_list_folder(const char *path, void (*found)(void *user, const char *name, file_kind kind),
                       void *user) {
    wchar_t *pattern = native_path(path, strchr(PATH_SEPARATORS, path[strlen(path) - 1]) ? "*" : "\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    int problem = search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_error();
    free(pattern);
    if (search == INVALID_HANDLE_VALUE)
        return problem;
    do {
        char *name = narrow(entry.cFileName);
        bool is_plain = !(entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT));
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            found(user, name, is_plain ? FILE_REGULAR : FILE_UNKNOWN);
        free(name);
    } while (FindNextFileW(search, &entry));
    problem = GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_error();
    FindClose(search);
    return problem;
}
