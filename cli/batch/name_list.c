#include "batch/name_list.h"

#include "io/input.h"
#include "io/message.h"
#include "io/print.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

/* No system's paths are as long as CAPACITY. The separator is told from the first SAMPLE_SIZE bytes. */
enum { CAPACITY = 128 << 10, SAMPLE_SIZE = 4096 };

static bool break_off(name_list *names, const char *cause) {
    set_error(&names->problem, USH_ERROR_FORMAT, cause);
    names->problem.line = names->line + 1;
    names->problem.column = 1;
    return false;
}

static void read_more(name_list *names) {
    names->end -= names->next;
    memmove(names->bytes, names->bytes + names->next, names->end);
    names->next = 0;
    size_t count;
    int problem = system_read(names->file, names->bytes + names->end, CAPACITY - names->end, &count);
    if (problem)
        set_system_error(&names->problem, "read", problem);
    names->end += count;
    names->has_ended = !count;
}

static bool starts_with(const name_list *names, const char *mark) {
    return names->end >= strlen(mark) && memcmp(names->bytes, mark, strlen(mark)) == 0;
}

/* Such a list is converted whole, so it is not streamed. */
static void read_as_utf16(name_list *names) {
    input list = {.data = (uint8_t *)names->bytes, .size = names->end, .capacity = CAPACITY};
    input_read_rest(&list, names->file, &names->problem);
    names->bytes = (char *)list.data;
    names->end = list.size;
    names->has_ended = true;
}

static void tell_form(name_list *names) {
    bool has_nul = false;
    while (!has_nul && !names->has_ended && names->end < SAMPLE_SIZE) {
        read_more(names);
        has_nul = memchr(names->bytes, 0, names->end < SAMPLE_SIZE ? names->end : SAMPLE_SIZE) != NULL;
    }
    if (starts_as_utf16(names->bytes, names->end) && !names->problem.status) {
        read_as_utf16(names);
        has_nul = names->end && memchr(names->bytes, 0, names->end);
    }
    names->separator = has_nul ? 0 : '\n';
    if (starts_with(names, "\xef\xbb\xbf"))
        names->next = 3;
    bool has_version = names->end > 24 && memcmp(names->bytes + 20, "\1\0\0", 4) == 0;
    if (starts_with(names, "\x03\x02\x23\x07") || (starts_with(names, "DXBC") && has_version))
        break_off(names, "this is a shader, not a list of names");
}

bool name_list_open(name_list *names, const command_line *options) {
    const char *path = options->list_path;
    *names = (name_list){.operands = options->files, .operands_left = options->file_count, .path = path};
    if (!path)
        return true;
    int problem = strcmp(path, "-") == 0 ? 0 : system_open(path, false, &names->file);
    if (problem) {
        set_system_error(&names->problem, "open", problem);
    } else {
        names->is_open = true;
        names->bytes = resize(NULL, CAPACITY, 1);
        tell_form(names);
    }
    return !names->problem.status || name_list_close(names);
}

static bool next_line(name_list *names, ush_buffer *line) {
    while (names->is_open && !names->problem.status) {
        const char *start = names->bytes + names->next;
        size_t left = names->end - names->next;
        const char *stop = memchr(start, names->separator, left);
        if (stop || (names->has_ended && left)) {
            size_t length = stop ? (size_t)(stop - start) : left;
            if (memchr(start, 0, length))
                return break_off(names, "a NUL in a list that has a name a line");
            line->size = 0;
            put_bytes(line, start, length);
            names->next += length + (stop != NULL);
            names->line++;
            return true;
        }
        if (names->has_ended)
            return false;
        if (left == CAPACITY)
            return break_off(names, "the line is too long to be a file's name");
        read_more(names);
    }
    return false;
}

bool name_list_next(name_list *names, ush_buffer *name) {
    if (names->operands_left) {
        names->operands_left--;
        name->size = 0;
        put_string(name, *names->operands++);
        return true;
    }
    while (next_line(names, name)) {
        if (!name->size || (names->separator && strspn(name->data, " \t\r") == name->size))
            continue;
        if (names->separator && name->data[name->size - 1] == '\r')
            name->data[--name->size] = 0;
        /* In a list, "-" is a file name like any other. */
        if (strcmp(name->data, "-") == 0) {
            name->size = 0;
            put_string(name, "./-");
        }
        return true;
    }
    return false;
}

bool name_list_close(name_list *names) {
    if (names->is_open && names->file != STANDARD_INPUT)
        system_close(names->file);
    free(names->bytes);
    if (names->problem.status)
        report(names->path, &names->problem);
    return !names->problem.status;
}
