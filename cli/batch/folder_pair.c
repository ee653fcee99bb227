#include "batch/folder_pair.h"

#include "batch/debug_files.h"
#include "batch/replacement.h"
#include "batch/walk.h"
#include "io/input.h"
#include "io/message.h"
#include "io/output.h"
#include "io/print.h"
#include "options/limit.h"

#include <string.h>

enum { OLD, NEW };

typedef struct folder_side {
    walk files;
    walk_item item;
    bool has_item;
    input bytes;
    ush_buffer path; /* Of the current pair's file, which may not exist. */
    ush_shader *shader;
    const ush_reflection *reflection;
} folder_side;

typedef struct folder_pair {
    shader_set set;
    const pair_steps *steps;
    folder_side sides[2];
    output out;
    const char *current_file; /* The file that the next warning names. */
    unsigned long long compared, differing, failing, incomplete, refused;
    bool would_replace_input;
} folder_pair;

static void report_warning(void *user, const ush_error *warning) {
    report(((const folder_pair *)user)->current_file, warning);
}

static const char *name_of(const folder_side *side) {
    return side->item.path.data + side->item.layout_start;
}

static bool skips(const folder_pair *self, const ush_error *error) {
    return error->status == USH_ERROR_FORMAT && self->set.options->switches & SWITCH_SKIP_FOREIGN;
}

static void advance(folder_pair *self, folder_side *side) {
    while ((side->has_item = walk_next(&side->files, &side->item)) && side->item.has_problem) {
        if (skips(self, &side->item.problem))
            continue;
        report(side->item.path.data, &side->item.problem);
        self->refused += side->item.problem.status != USH_OK;
    }
}

/* The walk's order: folder by folder, so a slash comes before any other byte. */
static int compare_names(const char *left, const char *right) {
    for (; *left && *left == *right; left++)
        right++;
    int first = *left == '/' ? 1 : 2 * (unsigned char)*left,
        second = *right == '/' ? 1 : 2 * (unsigned char)*right;
    return first - second;
}

/* A file that is skipped gives USH_OK and no reflection. */
static ush_status load_side(folder_pair *self, folder_side *side, ush_error *error) {
    const command_line *options = self->set.options;
    ush_reflect_options settings = reflect_options(options);
    self->current_file = side->item.path.data;
    if (input_read(&side->bytes, side->item.path.data, error))
        return error->status;
    if (is_same_file(&side->bytes.facts, &self->out.written))
        return USH_OK;
    if (open_with_debug_file(options, self->set.context, side->bytes.data, side->bytes.size, &side->shader,
                             error))
        return skips(self, error) ? USH_OK : error->status;
    self->would_replace_input |= is_same_file(&side->bytes.facts, &self->out.replaced);
    return ush_reflect(self->set.context, side->shader, &settings, &side->reflection, error);
}

static const char *path_in(folder_pair *self, int side, const char *name) {
    ush_buffer *path = &self->sides[side].path;
    path->size = 0;
    put_string(path, self->set.options->files[side]);
    if (!strchr(PATH_SEPARATORS, path->data[path->size - 1]))
        put_string(path, "/");
    put_string(path, name);
    return path->data;
}

static ush_status compare_loaded(folder_pair *self, const char *name, ush_error *error) {
    const ush_reflection *before = self->sides[OLD].reflection, *after = self->sides[NEW].reflection;
    if (!before && !after)
        return USH_OK;
    const ush_reflection *pair[] = {before ? before : after, after ? after : before};
    const char *labels[] = {path_in(self, OLD, name), path_in(self, NEW, name)};
    bool is_text = !(self->set.present.flags & USH_PRESENT_JSON);
    shader_set set = self->set;
    set.pipeline =
        (ush_pipeline){.size = sizeof(ush_pipeline), .shader_count = 2, .shaders = pair, .labels = labels};
    set.shaders = (const ush_shader *[]){self->sides[OLD].shader, self->sides[NEW].shader};
    set.out->size = 0;
    if (is_text) {
        put_escaped(set.out, name);
        put_string(set.out, ":\n");
    }
    pair_outcome outcome;
    if (before && after ? self->steps->compare(&set, &outcome, error)
                        : self->steps->show_lone(&set, name, before != NULL, &outcome, error))
        return error->status;
    self->compared++;
    self->differing += outcome.differs;
    self->failing += outcome.fails;
    self->incomplete += outcome.has_gaps;
    put_string(set.out, is_text ? "\n" : "");
    if (!is_text || outcome.differs || outcome.has_gaps)
        output_write(&self->out, set.out->data, set.out->size);
    return USH_OK;
}

static void compare_next(folder_pair *self) {
    folder_side *sides = self->sides;
    int order = sides[OLD].has_item && sides[NEW].has_item
                    ? compare_names(name_of(&sides[OLD]), name_of(&sides[NEW]))
                : sides[OLD].has_item ? -1
                                      : 1;
    const bool takes_part[] = {order <= 0, order >= 0};
    ush_error error;
    if ((takes_part[OLD] && load_side(self, &sides[OLD], &error)) ||
        (takes_part[NEW] && load_side(self, &sides[NEW], &error)) ||
        compare_loaded(self, name_of(&sides[takes_part[OLD] ? OLD : NEW]), &error)) {
        report(self->current_file, &error);
        self->refused++;
    }
    for (int side = OLD; side <= NEW; side++) {
        ush_reflection_free(sides[side].reflection);
        ush_close(sides[side].shader);
        sides[side].reflection = NULL;
        sides[side].shader = NULL;
        if (takes_part[side])
            advance(self, &sides[side]);
    }
}

static void write_summary(folder_pair *self) {
    ush_buffer *line = self->set.out;
    line->size = 0;
    put_format(line, "%llu shader%s: %llu changed", self->compared, self->compared == 1 ? "" : "s",
               self->differing);
    if (self->steps->failure_words)
        put_format(line, ", %llu %s", self->failing, self->steps->failure_words);
    if (self->incomplete)
        put_format(line, ", %llu not wholly compared", self->incomplete);
    if (self->refused)
        put_format(line, "; %llu more could not be compared", self->refused);
    put_string(line, ".\n");
    output_write(&self->out, line->data, line->size);
}

static void compare_folders(folder_pair *self) {
    for (int side = OLD; side <= NEW; side++) {
        self->sides[side].files.listed =
            (name_list){.operands = &self->set.options->files[side], .operands_left = 1};
        advance(self, &self->sides[side]);
    }
    while ((self->sides[OLD].has_item || self->sides[NEW].has_item) && !self->out.problem)
        compare_next(self);
    if (!(self->set.present.flags & USH_PRESENT_JSON))
        write_summary(self);
    for (int side = OLD; side <= NEW; side++) {
        walk_free(&self->sides[side].files);
        ush_buffer_free(&self->sides[side].item.path);
        ush_buffer_free(&self->sides[side].path);
        input_free(&self->sides[side].bytes);
    }
}

int run_on_folder_pair(const command_line *options, const pair_steps *steps) {
    ush_buffer result = {0};
    folder_pair self = {.set = {.options = options, .out = &result}, .steps = steps};
    if (!output_open(&self.out, options->output_path))
        return STATUS_FAILED;
    self.set.present = present_options(options, self.out.is_terminal);
    hold_output_in_memory();
    self.set.context = create_context(report_warning, &self);
    compare_folders(&self);
    ush_context_free(self.set.context);
    ush_buffer_free(&result);
    bool keeps = !self.would_replace_input &&
                 (!self.out.is_temporary || may_replace(options, options->output_path, OUTPUT_TEXT, NULL));
    bool is_written = output_close(&self.out, keeps) && keeps;
    if (self.would_replace_input)
        return usage_error(options->command, "the output would replace the input '%s'", options->output_path);
    return is_written && !self.failing && !self.refused ? STATUS_DONE : STATUS_FAILED;
}
