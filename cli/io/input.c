#include "io/input.h"

#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 64 << 10 };

static bool reserve(input *in, size_t size) {
    if (size <= in->capacity)
        return true;
    size_t capacity = in->capacity ? in->capacity * 2 : SMALLEST_CAPACITY;
    if (capacity > current_limits()->max_input)
        capacity = (size_t)current_limits()->max_input + 1;
    if (capacity < size)
        capacity = size;
    uint8_t *moved = realloc(in->data, capacity);
    if (!moved)
        return false;
    in->data = moved;
    in->capacity = capacity;
    return true;
}

/* The input limit also ends the reading of an endless stream. */
static int read_all(input *in, int file) {
    uint64_t most = current_limits()->max_input;
    int problem = system_file_facts(file, &in->facts);
    uint64_t expected = in->facts.kind == FILE_REGULAR ? in->facts.size : 0;
    if (problem || expected > most)
        return problem ? problem : EFBIG;
    /* There is always room for one byte more, so getting just the expected size shows the end. */
    for (size_t count = 1; count && !problem && (in->size != expected || !expected); in->size += count) {
        if (in->size > most)
            return EFBIG;
        if (!reserve(in, (in->size > expected ? in->size : (size_t)expected) + 1))
            return ENOMEM;
        problem = system_read(file, in->data + in->size, in->capacity - in->size, &count);
    }
    return problem;
}

static ush_status status_of_read(int problem, ush_error *error) {
    if (problem == EFBIG)
        return refuse_at_limit(error, "the input is larger than", LIMIT_INPUT);
    return problem ? set_system_error(error, "read", problem) : USH_OK;
}

static ush_status convert_utf16(input *in, ush_error *error) {
    if (!starts_as_utf16(in->data, in->size))
        return USH_OK;
    /* Two bytes become at most three. */
    size_t capacity = in->size + in->size / 2, size = capacity;
    uint8_t *utf8 = malloc(capacity);
    int problem = utf8 ? system_convert_utf16(in->data, in->size, utf8, &size) : ENOMEM;
    free(in->data);
    *in = (input){utf8, problem ? 0 : size, utf8 ? capacity : 0, in->facts};
    if (problem == EILSEQ)
        return set_error(error, USH_ERROR_FORMAT,
                         "the file starts as UTF-16 text does, but is not valid UTF-16");
    return problem ? set_system_error(error, "convert from UTF-16", problem) : USH_OK;
}

ush_status input_read_bytes(input *in, const char *path, ush_error *error) {
    int file = STANDARD_INPUT;
    in->size = 0;
    in->facts = (file_facts){0};
    int problem = strcmp(path, "-") == 0 ? 0 : system_open(path, false, &file);
    if (problem)
        return set_system_error(error, "open", problem);
    problem = read_all(in, file);
    if (file != STANDARD_INPUT)
        system_close(file);
    return status_of_read(problem, error);
}

ush_status input_read(input *in, const char *path, ush_error *error) {
    return input_read_bytes(in, path, error) ? error->status : convert_utf16(in, error);
}

ush_status input_read_rest(input *in, int file, ush_error *error) {
    return status_of_read(read_all(in, file), error) ? error->status : convert_utf16(in, error);
}

void input_free(input *in) {
    free(in->data);
    *in = (input){0};
}

static ush_status read_regular_file(void *user, const char *path, ush_buffer *bytes, ush_error *error) {
    (void)user;
    input in = {.data = (uint8_t *)bytes->data, .capacity = bytes->capacity};
    ush_status status = system_path_facts(path, &in.facts) || in.facts.kind == FILE_REGULAR
                            ? input_read(&in, path, error)
                            : set_error(error, USH_ERROR_FORMAT, "it is not a regular file");
    *bytes = (ush_buffer){(char *)in.data, in.size, in.capacity};
    return status;
}

const file_reader regular_files = {read_regular_file, NULL};
