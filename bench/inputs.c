#include "bench.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* nftw gives its callback no pointer of ours. */
static input_list found;

static void *must(void *allocation) {
    if (!allocation)
        die("inputs", "out of memory");
    return allocation;
}

static ush_format format_of(const void *data, size_t size) {
    ush_shader *shader;
    if (ush_open(NULL, data, size, &shader, NULL))
        return USH_FORMAT_UNKNOWN;
    /* The peers take only a bare shader, and not one that we found inside the file. */
    ush_format format = ush_shader_data(shader) == data ? ush_shader_format(shader) : USH_FORMAT_UNKNOWN;
    const ush_info *info;
    /* An effect or a library is a container, but not one shader. */
    if (format == USH_FORMAT_DXBC && !ush_describe(NULL, shader, &info, NULL)) {
        format = info->contents ? USH_FORMAT_UNKNOWN : format;
        ush_info_free(info);
    }
    ush_close(shader);
    return format;
}

static int visit(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)place;
    if (kind == FTW_DNR)
        die(path, "cannot be read");
    if (kind != FTW_F || !S_ISREG(status->st_mode) || !status->st_size)
        return 0;
    size_t size = (size_t)status->st_size;
    void *data = must(malloc(size));
    FILE *stream = fopen(path, "rb");
    if (!stream || fread(data, 1, size, stream) != size)
        die(path, "cannot be read");
    fclose(stream);

    ush_format format = format_of(data, size);
    if (format == USH_FORMAT_UNKNOWN) {
        free(data);
        return 0;
    }
    found.items = must(realloc(found.items, (found.count + 1) * sizeof *found.items));
    found.items[found.count++] = (input){must(strdup(path)), data, size, format, {0}};
    return 0;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const input *)a)->path, ((const input *)b)->path);
}

input_list load_inputs(char *const *paths, size_t count) {
    enum { OPEN_FOLDERS = 16 };
    found = (input_list){0};
    for (size_t i = 0; i < count; i++)
        if (nftw(paths[i], visit, OPEN_FOLDERS, 0))
            die(paths[i], strerror(errno));
    if (!found.count)
        die("inputs", "no shaders were found");
    qsort(found.items, found.count, sizeof *found.items, by_path);
    return found;
}

void add_listings(input_list *inputs, ush_format format) {
    for (input *file = inputs->items; file < inputs->items + inputs->count; file++) {
        ush_shader *shader;
        if (file->format != format || file->listing.size ||
            ush_open(NULL, file->data, file->size, &shader, NULL))
            continue;
        if (ush_list(NULL, shader, NULL, ush_buffer_writer(&file->listing), NULL))
            file->listing.size = 0;
        ush_close(shader);
    }
}

void free_inputs(input_list *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->items[i].path);
        free(inputs->items[i].data);
        ush_buffer_free(&inputs->items[i].listing);
    }
    free(inputs->items);
}
