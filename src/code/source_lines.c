#include "code/source_lines.h"
#include "model/builder.h"

/* A generated shader may be one long line, and every run of instructions would repeat it. */
enum { LONGEST_SHOWN_LINE = 400 };

void ushi_report_missing_lines(job *work, ush_format format, bool is_error) {
    static const char *const commands[] = {
        [USH_FORMAT_SPIRV] = "`glslang -g`, `glslc -g`, `slangc -g` or `dxc -spirv -Zi`, and do not strip it",
        [USH_FORMAT_DXIL] = "`dxc -Zi`, since -Zs keeps none",
        [USH_FORMAT_DXBC] = "`fxc /Zi`",
    };
    const char *message = ushi_keep_format(&work->scratch, "it has no source lines; compile it with %s",
                                           NAME_IN(commands, format, "debug info"));
    with_remedy(work,
                ush_format_traits_of(format)->is_container ? USH_REMEDY_JOIN_DEBUG_FILE : USH_REMEDY_NONE);
    if (is_error)
        ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "%s", message);
    else
        ushi_warn(work, USH_NO_OFFSET, "%s", message);
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* One compiler spells a path in several ways, such as "./a/b.hlsl" and "a\\b.hlsl". */
static span plain_path(arena *memory, const char *path) {
    char *plain = arena_alloc(memory, strlen(path) + 1), *at = plain;
    for (bool starts_step = true; plain && *path; path++) {
        if (starts_step && (is_slash(*path) || (*path == '.' && is_slash(path[1]))))
            continue;
        starts_step = is_slash(*path);
        *at++ = (char)(starts_step ? '/' : *path);
    }
    return (span){plain ? plain : "", (size_t)(at - plain)};
}

uint32_t ushi_find_embedded_file(source_lines *self, const char *name) {
    arena *scratch = &self->job->scratch;
    string_set *paths = &self->embedded_paths;
    /* Of two files with one path, the first is kept. */
    for (uint32_t i = self->embedded && !paths->entries.count ? self->embedded->file_count : 0; i-- > 0;) {
        span path = plain_path(scratch, self->embedded->files[i]->name);
        uint32_t number = ushi_string_set_add(paths, scratch, path.data, path.length);
        if (number == USH_NONE)
            return USH_NONE;
        paths->entries.items[number].value = i;
    }
    span path = plain_path(scratch, name);
    uint32_t number = ushi_string_set_find(paths, path.data, path.length);
    return number == USH_NONE ? USH_NONE : paths->entries.items[number].value;
}

/* Compilers end a line at LF, CRLF or a lone CR. */
static void index_lines(arena *memory, indexed_file *file, const ush_source_file *source) {
    const char *bytes = file->text = source->text;
    uint32_t size = (uint32_t)MIN(source->size, INT32_MAX);
    uint32_t start = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    bool going = VECTOR_PUSH(memory, &file->starts, start);
    for (uint32_t at = start; going && at < size; at++)
        if (at + 1 == size || bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n'))
            going = VECTOR_PUSH(memory, &file->starts, at + 1);
}

static indexed_file *file_named(source_lines *self, const char *name) {
    arena *scratch = &self->job->scratch;
    uint32_t number = ushi_key_map_get(&self->numbers, (uintptr_t)name);
    if (number != USH_NONE)
        return &self->files.items[number];
    if (!VECTOR_PUSH(scratch, &self->files, (indexed_file){0}) ||
        !ushi_key_map_set(&self->numbers, scratch, (uintptr_t)name, self->files.count - 1))
        return NULL;
    indexed_file *file = &self->files.items[self->files.count - 1];
    ush_source_file found = {name, NULL, 0};
    number = ushi_find_embedded_file(self, name);
    if (number != USH_NONE)
        index_lines(scratch, file, self->embedded->files[number]);
    else if (self->options->find_source &&
             self->options->find_source(self->options->find_source_user, &found))
        index_lines(scratch, file, &found);
    return file;
}

static const char *without_folders(const char *path) {
    const char *name = path;
    for (; *path; path++)
        name = is_slash(*path) ? path + 1 : name;
    return name;
}

static void warn_of_missing_line(source_lines *self, indexed_file *file,
                                 const ush_source_position *position) {
    if (file->has_warned)
        return;
    file->has_warned = true;
    if (file->starts.count)
        ushi_warn(self->job, USH_NO_OFFSET, "%.150s has no line %u, so it is not the text that was compiled",
                  position->file, position->line);
    else
        ushi_warn(with_remedy(self->job, USH_REMEDY_GIVE_SOURCE), USH_NO_OFFSET,
                  "the text of \"%.150s\" was not found, so only its lines' numbers are shown",
                  position->file);
}

/* Tabs would be escaped like other controls. */
static void print_line_text(text *out, const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    while (at < end && (end[-1] == '\n' || end[-1] == '\r' || end[-1] == ' ' || end[-1] == '\t'))
        end--;
    bool is_cut = end - at > LONGEST_SHOWN_LINE;
    for (end = is_cut ? at + LONGEST_SHOWN_LINE : end; at < end;) {
        const char *tab = memchr(at, '\t', (size_t)(end - at));
        text_char(out, ' ');
        ushi_text_escaped(out, at, (size_t)((tab ? tab : end) - at));
        at = tab ? tab + 1 : end;
    }
    if (is_cut)
        TEXT_LITERAL(out, "...");
}

void ushi_print_source_line(source_lines *self, text *out, const ush_source_position *position) {
    indexed_file *file = file_named(self, position->file);
    if (!file)
        return;
    const char *name = without_folders(position->file);
    ushi_text_escaped(out, name, MIN(strlen(name), LONGEST_SHOWN_LINE));
    out->at = PUT_LITERAL(put_unsigned(PUT_LITERAL(text_reserve(out), ":"), position->line), ":");
    if (position->line && position->line < file->starts.count)
        print_line_text(out, file->text + file->starts.items[position->line - 1],
                        file->text + file->starts.items[position->line]);
    else
        warn_of_missing_line(self, file, position);
}
