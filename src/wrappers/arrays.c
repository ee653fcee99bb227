/* Finds the runs of numbers in a text that are shaders, and chooses one. */
#include "wrappers/arrays.h"

#include <stdio.h>
#include <stdlib.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* DXC names a library's array "g_lib.no::entry". */
static size_t name_length(const char *at) {
    for (size_t length = 0;; length += at[length] == '.' ? 1 : 2) {
        length += strspn(at + length, NAME_CHARACTERS);
        if (at[length] != '.' && !starts_with(at + length, "::"))
            return length;
    }
}

static const char *directive_at(const char *line) {
    line += strspn(line, " \t");
    return *line == '#' ? line + 1 + strspn(line + 1, " \t") : "";
}

/* Gives the end of a directive's line, or of all that an `#if 0` hides. */
static COLD const char *skip_directive(const char *at) {
    const char *word = directive_at(at);
    if (starts_with(word, "define"))
        return word + strlen("define");
    const char *condition = starts_with(word, "if") ? word + 2 + strspn(word + 2, " \t") : "";
    uint32_t depth = *condition == '0' && name_length(condition) == 1;
    for (at += strcspn(at, "\n"); depth && *at; at += strcspn(at, "\n")) {
        word = directive_at(++at);
        if (starts_with(word, "if"))
            depth++;
        else if (starts_with(word, "endif") || (depth == 1 && starts_with(word, "el")))
            depth--;
    }
    return at;
}

static const char *skip_string(const char *at) {
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += *at == '\\' && at[1];
    return at + (*at == '"');
}

/* Gives where to go on from: `start`, if no shader begins there. NULL after an error. */
static const char *try_run(array_finder *self, const char *start, char closer) {
    found_array array = {.run = {.start = start, .closer = closer}};
    if (!ushi_run_identify(&array.run, self->is_shader) &&
        !(self->is_other_data && self->is_other_data(&array.run)))
        return start;
    const char *end = ushi_run_read(self->job, &self->source, &array.run, NULL, &array.described.size);
    for (; self->counted_to < start; self->counted_to++)
        self->line += *self->counted_to == '\n';
    array.described.line = self->line;
    if (self->name)
        array.described.name = ushi_arena_string(self->memory, self->name, name_length(self->name));
    self->name = NULL;
    return VECTOR_PUSH(self->memory, &self->found, array) ? end : NULL;
}

static const char *take_mark(array_finder *self, const char *at) {
    if (*at == '[' || *at == '<') {
        self->depth++;
    } else if (*at == ']' || *at == '>') {
        self->depth -= self->depth > 0;
    } else if (*at == '=' || *at == ':') {
        self->is_named = true;
    } else if (*at == '}' || (*at == ';' && !self->depth) || (*at == '{' && !self->is_named && !self->name)) {
        self->name = NULL;
        self->is_named = false;
        self->depth = 0;
    }
    if (*at != '{' && *at != '[')
        return at + 1;
    const char *start = ushi_skip_c_blanks(at + 1), *end = try_run(self, start, *at == '{' ? '}' : ']');
    if (!end)
        return NULL;
    self->is_named &= end == start && (*at != '{' || *start == '{');
    return end;
}

bool ushi_arrays_find(array_finder *self, view input) {
    if (memchr(input.data, 0, input.size) || !ushi_source_open(self->job, input, &self->source))
        return false;
    self->counted_to = self->source.start;
    self->line = 1;
    const char *at = try_run(self, ushi_skip_c_blanks(self->source.start), 0);
    while (at && *(at = ushi_skip_c_blanks(at))) {
        size_t length = name_length(at);
        if (length && !self->is_named && !self->depth)
            self->name = at;
        if (length)
            at += length;
        else if (*at == '#')
            at = skip_directive(at);
        else if (*at == '"')
            at = skip_string(at);
        else
            at = take_mark(self, at);
    }
    self->job->source = (view){0};
    return !self->job->status && self->found.count;
}

static COLD void refuse_choice(array_finder *self, ush_status status, const char *problem) {
    char names[100] = "";
    for (uint32_t i = 0, length = 0; i < self->found.count && length < sizeof names - 1; i++) {
        const char *name = self->found.items[i].described.name;
        (void)snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "", name ? name : "unnamed");
        length = (uint32_t)strlen(names);
    }
    ushi_fail(with_remedy(self->job, USH_REMEDY_CHOOSE_ARRAY), status, USH_NO_OFFSET,
              "%s; choose one by name or number, of %u: %s%s", problem, self->found.count, names,
              strlen(names) == sizeof names - 1 ? "..." : "");
}

static COLD NO_INLINE uint32_t choose_array(array_finder *self, const ush_open_options *options) {
    const char *wanted = options->array;
    if (!wanted) {
        if (self->found.count > 1 && !(options->flags & USH_OPEN_FIRST_ARRAY))
            refuse_choice(self, USH_ERROR_ARGUMENT, "several arrays hold shaders");
        return 0;
    }
    char *end;
    unsigned long number = strtoul(wanted, &end, 10);
    uint32_t chosen = 0, matches = 0;
    for (uint32_t i = 0; i < self->found.count; i++) {
        const char *name = self->found.items[i].described.name;
        if (*end ? name && strcmp(name, wanted) == 0 : number == i + 1) {
            chosen = i;
            matches++;
        }
    }
    if (matches != 1)
        refuse_choice(self, matches ? USH_ERROR_ARGUMENT : USH_ERROR_NOT_FOUND,
                      matches ? "several arrays have that name" : "there is no such array");
    return chosen;
}

bool ushi_arrays_unwrap(job *work, arena *memory, view input, const ush_open_options *options,
                        head_test *is_shader, ush_wrapper *wrapper, view *inside) {
    array_finder self = {.job = work, .memory = memory, .is_shader = is_shader};
    if (!ushi_arrays_find(&self, input))
        return false;
    wrapper->chosen_array = choose_array(&self, options);
    found_array *chosen = &self.found.items[wrapper->chosen_array];
    const ush_array **arrays = ARENA_ARRAY(memory, const ush_array *, self.found.count);
    uint8_t *bytes = arena_alloc(memory, chosen->described.size);
    if (work->status)
        return false;
    for (uint32_t i = 0; i < self.found.count; i++)
        arrays[i] = &self.found.items[i].described;
    wrapper->kind = chosen->run.closer ? USH_WRAPPER_ARRAY : USH_WRAPPER_HEX_TEXT;
    wrapper->array_count = chosen->run.closer ? self.found.count : 0;
    wrapper->arrays = arrays;
    *inside = (view){bytes, (size_t)chosen->described.size, 0};
    return ushi_run_read(work, &self.source, &chosen->run, bytes, &chosen->described.size) != NULL;
}
