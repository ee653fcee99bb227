#include "batch/folder_pair.h"

#include "batch/debug_files.h"
#include "batch/replacement.h"
#include "batch/walk.h"
#include "io/input.h"
#include "io/members.h"
#include "io/message.h"
#include "io/output.h"
#include "io/print.h"
#include "options/limit.h"

#include <stdlib.h>
#include <string.h>

enum { OLD, NEW };

typedef struct named_member {
    const char *name; /* Empty for a file that is just one shader. */
    uint32_t index;
} named_member;

typedef struct folder_side {
    walk files;
    walk_item item;
    bool has_item;
    input bytes;
    member_list members; /* Empty if this side lacks the current file, or it is skipped. */
    ush_buffer label;    /* Of the current pair's shader, which may not exist. */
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
    bool is_of_folders;
    bool has_several; /* There may be more pairs than one, so each gets a heading, and all a summary. */
    bool would_replace_input;
} folder_pair;

static void report_warning(void *user, const ush_error *warning) {
    report(((const folder_pair *)user)->current_file, warning);
}

static const char *name_of(const folder_side *side) {
    return side->item.path.data + side->item.layout_start;
}

static bool skips(const folder_pair *self, const ush_error *error) {
    return self->is_of_folders && error->status == USH_ERROR_FORMAT &&
           self->set.options->switches & SWITCH_SKIP_FOREIGN;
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

/* A file that is skipped gives USH_OK and no members. */
static ush_status list_side(folder_pair *self, folder_side *side, ush_error *error) {
    if (input_read(&side->bytes, side->item.path.data, error))
        return error->status;
    if (self->is_of_folders && is_same_file(&side->bytes.facts, &self->out.written))
        return USH_OK;
    ush_status status = list_members(self->set.options, self->set.context, side->bytes.data, side->bytes.size,
                                     &side->members, error);
    bool is_skipped = status && skips(self, error);
    self->would_replace_input |= !is_skipped && is_same_file(&side->bytes.facts, &self->out.replaced);
    if (is_skipped)
        side->members.count = 0;
    return is_skipped ? USH_OK : status;
}

/* False if either is refused. */
static bool list_sides(folder_pair *self, const bool takes_part[2]) {
    ush_error errors[2];
    ush_status statuses[2] = {USH_OK, USH_OK};
    for (int side = OLD; side <= NEW; side++) {
        self->current_file = self->sides[side].item.path.data;
        if (takes_part[side])
            statuses[side] = list_side(self, &self->sides[side], &errors[side]);
    }
    for (int side = OLD; side <= NEW; side++) {
        if (!statuses[!side] && take_plain_file_whole(&self->sides[side].members, statuses[side]))
            statuses[side] = USH_OK;
        if (statuses[side])
            report(self->sides[side].item.path.data, &errors[side]);
    }
    return !statuses[OLD] && !statuses[NEW];
}

static void set_label(folder_pair *self, int side, const char *name, const char *member) {
    ush_buffer *label = &self->sides[side].label;
    label->size = 0;
    put_string(label, self->set.options->files[side]);
    if (self->is_of_folders && !strchr(PATH_SEPARATORS, label->data[label->size - 1]))
        put_string(label, "/");
    put_member_label(label, self->is_of_folders ? name : "", member);
}

/* A shader that is skipped gives USH_OK and no reflection. */
static ush_status load_shader(folder_pair *self, folder_side *side, uint32_t index, ush_error *error) {
    const command_line *options = self->set.options;
    ush_reflect_options settings = reflect_options(options);
    self->current_file = side->label.data;
    if (open_member(options, self->set.context, &side->members, index, &side->shader, error) ||
        join_debug_file(options, self->set.context, side->item.path.data, &side->shader, error))
        return skips(self, error) ? USH_OK : error->status;
    return ush_reflect(self->set.context, side->shader, &settings, &side->reflection, error);
}

static ush_status compare_loaded(folder_pair *self, const char *name, ush_error *error) {
    const ush_reflection *before = self->sides[OLD].reflection, *after = self->sides[NEW].reflection;
    if (!before && !after)
        return USH_OK;
    const ush_reflection *pair[] = {before ? before : after, after ? after : before};
    const char *labels[] = {self->sides[OLD].label.data, self->sides[NEW].label.data};
    bool has_heading = self->has_several && !(self->set.present.flags & USH_PRESENT_JSON);
    shader_set set = self->set;
    set.pipeline =
        (ush_pipeline){.size = sizeof(ush_pipeline), .shader_count = 2, .shaders = pair, .labels = labels};
    set.shaders = (const ush_shader *[]){self->sides[OLD].shader, self->sides[NEW].shader};
    set.out->size = 0;
    if (has_heading) {
        put_escaped(set.out, name);
        put_string(set.out, ":\n");
    }
    if (!self->has_several)
        self->current_file = set.options->command->name;
    pair_outcome outcome = {0};
    if (before && after ? self->steps->compare(&set, &outcome, error)
                        : self->steps->show_lone(&set, name, before != NULL, &outcome, error))
        return error->status;
    self->compared++;
    self->differing += outcome.differs;
    self->failing += outcome.fails;
    self->incomplete += outcome.has_gaps;
    put_string(set.out, has_heading ? "\n" : "");
    if (!has_heading || outcome.differs || outcome.has_gaps)
        output_write(&self->out, set.out->data, set.out->size);
    return USH_OK;
}

/* An index is USH_NONE on the side that lacks the shader. */
static void compare_shaders(folder_pair *self, const char *file, const uint32_t indexes[2]) {
    folder_side *sides = self->sides;
    const char *members[2];
    for (int side = OLD; side <= NEW; side++)
        members[side] = indexes[side] == USH_NONE ? NULL : member_name(&sides[side].members, indexes[side]);
    const char *member = self->set.present.member = members[NEW] ? members[NEW] : members[OLD];
    ush_buffer name = {0};
    put_member_label(&name, self->is_of_folders || !member ? file : member,
                     self->is_of_folders ? member : NULL);
    ush_error error;
    bool is_refused = false;
    for (int side = OLD; side <= NEW; side++) {
        set_label(self, side, file, indexes[side] == USH_NONE ? member : members[side]);
        if (indexes[side] != USH_NONE && load_shader(self, &sides[side], indexes[side], &error)) {
            report(self->current_file, &error);
            is_refused = true;
        }
    }
    if (!is_refused && compare_loaded(self, name.data, &error)) {
        report(self->current_file, &error);
        is_refused = true;
    }
    self->refused += is_refused;
    ush_buffer_free(&name);
    for (int side = OLD; side <= NEW; side++) {
        ush_reflection_free(sides[side].reflection);
        ush_close(sides[side].shader);
        sides[side].reflection = NULL;
        sides[side].shader = NULL;
    }
}

static int by_member_name(const void *left, const void *right) {
    return strcmp(((const named_member *)left)->name, ((const named_member *)right)->name);
}

static named_member *sort_members(const member_list *members) {
    named_member *sorted = resize(NULL, members->count, sizeof *sorted);
    for (uint32_t i = 0; i < members->count; i++)
        sorted[i] = (named_member){member_name(members, i) ? member_name(members, i) : "", i};
    qsort(sorted, members->count, sizeof *sorted, by_member_name);
    return sorted;
}

static void compare_members_by_name(folder_pair *self, const char *file) {
    const member_list *old = &self->sides[OLD].members, *fresh = &self->sides[NEW].members;
    named_member *before = sort_members(old), *after = sort_members(fresh);
    for (uint32_t i = 0, k = 0; (i < old->count || k < fresh->count) && !self->out.problem;) {
        int order = i == old->count ? 1 : k == fresh->count ? -1 : by_member_name(&before[i], &after[k]);
        const uint32_t indexes[] = {order <= 0 ? before[i++].index : USH_NONE,
                                    order >= 0 ? after[k++].index : USH_NONE};
        compare_shaders(self, file, indexes);
    }
    free(before);
    free(after);
}

/* What a scan finds is named by its offset, which moves with any change, so its order is the better guide. */
static void compare_members(folder_pair *self, const char *file) {
    const member_list *old = &self->sides[OLD].members, *fresh = &self->sides[NEW].members;
    bool are_scanned = archive_kind(old) == USH_ARCHIVE_SCANNED && archive_kind(fresh) == USH_ARCHIVE_SCANNED;
    self->has_several |= old->count != 1 || fresh->count != 1;
    if (old->count != fresh->count || (old->count > 1 && !are_scanned)) {
        compare_members_by_name(self, file);
        return;
    }
    for (uint32_t i = 0; i < old->count && !self->out.problem; i++)
        compare_shaders(self, file, (const uint32_t[]){i, i});
}

static void compare_next(folder_pair *self) {
    folder_side *sides = self->sides;
    int order = !sides[OLD].has_item   ? 1
                : !sides[NEW].has_item ? -1
                : self->is_of_folders  ? compare_names(name_of(&sides[OLD]), name_of(&sides[NEW]))
                                       : 0;
    const bool takes_part[] = {order <= 0, order >= 0};
    if (list_sides(self, takes_part))
        compare_members(self, name_of(&sides[takes_part[OLD] ? OLD : NEW]));
    else
        self->refused++;
    for (int side = OLD; side <= NEW; side++) {
        member_list_free(&sides[side].members);
        sides[side].members = (member_list){0};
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
    if (self->has_several && !(self->set.present.flags & USH_PRESENT_JSON))
        write_summary(self);
    for (int side = OLD; side <= NEW; side++) {
        walk_free(&self->sides[side].files);
        ush_buffer_free(&self->sides[side].item.path);
        ush_buffer_free(&self->sides[side].label);
        input_free(&self->sides[side].bytes);
    }
}

int run_on_pairs(const command_line *options, const pair_steps *steps) {
    if (standard_input_uses(options) > 1)
        return usage_error(options->command, "standard input can be read only once", NULL);
    ush_buffer result = {0};
    folder_pair self = {.set = {.options = options, .out = &result}, .steps = steps};
    self.is_of_folders = self.has_several = is_folder(options->files[0]);
    if (!output_open(&self.out, options->output_path))
        return STATUS_FAILED;
    self.set.present = present_options(options, self.out.is_terminal);
    hold_output_in_memory();
    self.set.context = create_context(report_warning, &self);
    compare_folders(&self);
    ush_context_free(self.set.context);
    ush_buffer_free(&result);
    bool keeps = !self.would_replace_input && (self.has_several || !self.refused) &&
                 (!self.out.is_temporary || may_replace(options, options->output_path, OUTPUT_TEXT, NULL));
    bool is_written = output_close(&self.out, keeps) && keeps;
    if (self.would_replace_input)
        return usage_error(options->command, "the output would replace the input '%s'", options->output_path);
    return is_written && !self.failing && !self.refused ? STATUS_DONE : STATUS_FAILED;
}
