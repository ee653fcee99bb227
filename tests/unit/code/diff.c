/* ush_diff_code, held to three properties on each format's fixtures: any edit shows, a small edit gives a
 * small diff, and renumbering gives none. The edits are made to the listing, and the assembler judges them.
 */
#include "support/support.h"

#include "base/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unshade/code.h>
#include <unshade/edit.h>

static const char *const edited_fixtures[] = {"spirv/particles.spv",
                                              "spirv/cs_atomics.spv",
                                              "spirv/lib_ray_stages.spv",
                                              "spirv/hs_isoline_patch.spv",
                                              "spirv/entry_points_share_functions.spv",
                                              "spirv/switch_on_64_bit_value.spv",
                                              "dxil/cs_atomics.opt.dxil",
                                              "dxil/lib_ray_stages.opt.dxil",
                                              "dxil/ps_member_use.opt.dxil",
                                              "dxil/gs_line_topologies.line.dxil",
                                              "dxil/lib_handle_flow.offline.dxil",
                                              "dxil/lib_handle_flow.od.dxil",
                                              "spirv/vulkan_bindings.spv",
                                              "dxbc/cs_flow.dxbc",
                                              "dxbc/hs_phases.dxbc",
                                              "dxbc/ps_ranges.dxbc",
                                              "dxbc/ps_classes.dxbc"};

typedef struct subject {
    fixture file;
    ush_shader *shader;
    ush_buffer listing;
    const ush_code *code;
} subject;

static subject open_subject(const char *name) {
    subject self = {.file = load_fixture(name)};
    ush_error error;
    ush_code_options options = {
        .size = sizeof options, .flags = USH_CODE_TOKENS, .list_flags = USH_LIST_RAW_ID | USH_LIST_EXACT};
    assert_ok(ush_open(NULL, self.file.data, self.file.size, &self.shader, &error), &error);
    assert_ok(
        ush_list_code(NULL, self.shader, &options, ush_buffer_writer(&self.listing), &self.code, &error),
        &error);
    return self;
}

static void close_subject(subject *self) {
    ush_code_free(self->code);
    ush_buffer_free(&self->listing);
    ush_close(self->shader);
    free_fixture(&self->file);
}

static void append(ush_buffer *out, const char *bytes, size_t size) {
    ush_writer writer = ush_buffer_writer(out);
    assert_true(writer.write(writer.user, bytes, size));
}

/* Counts the rows that begin with + or -, and holds each hunk to the counts in its heading. */
static int count_changed_rows(const ush_buffer *diff) {
    int changed = 0, left[2] = {0, 0};
    for (const char *row = diff->size ? strstr(diff->data, "\n@@") + 1 : ""; *row;
         row = strchr(row, '\n') + 1) {
        if (*row == '@') {
            assert_true(!left[0] && !left[1]);
            left[0] = (int)strtol(strchr(row, ',') + 1, NULL, 10);
            left[1] = (int)strtol(strchr(strchr(row, '+'), ',') + 1, NULL, 10);
            continue;
        }
        left[0] -= *row != '+';
        left[1] -= *row != '-';
        changed += *row != ' ';
    }
    assert_true(!left[0] && !left[1]);
    return changed;
}

static int count_changes(const ush_shader *before, const ush_shader *after, ush_buffer *diff) {
    ush_error error;
    bool differs, differs_back;
    diff->size = 0;
    assert_ok(ush_diff_code(NULL, before, after, NULL, ush_buffer_writer(diff), &differs, &error), &error);
    assert_ok(ush_diff_code(NULL, after, before, NULL, (ush_writer){0}, &differs_back, &error), &error);
    int count = count_changed_rows(diff);
    assert_int_equal(differs, count > 0);
    assert_int_equal(differs, differs_back);
    return count;
}

/* -1 if the text makes no shader. */
static int count_changes_to_text(const subject *self, const ush_buffer *text, ush_buffer *diff) {
    bool is_spirv = ush_shader_format(self->shader) == USH_FORMAT_SPIRV;
    ush_assemble_options options = {.size = sizeof options,
                                    .flags = is_spirv ? USH_ASSEMBLE_PRESERVE_NUMERIC_IDS : 0,
                                    .like = is_spirv ? NULL : self->shader};
    ush_buffer binary = {0};
    ush_shader *edited = NULL;
    ush_error error;
    int count = -1;
    if (!ush_assemble(forcing_context(), text->data, text->size, &options, ush_buffer_writer(&binary),
                      &error) &&
        !ush_open(NULL, binary.data, binary.size, &edited, &error))
        count = count_changes(self->shader, edited, diff);
    ush_close(edited);
    ush_buffer_free(&binary);
    return count;
}

typedef struct text_edit {
    size_t offset, size;
    char words[512];
} text_edit;

static int count_changes_of_edit(const subject *self, const text_edit *edit, ush_buffer *diff) {
    ush_buffer text = {0};
    append(&text, self->listing.data, edit->offset);
    append(&text, edit->words, strlen(edit->words));
    append(&text, self->listing.data + edit->offset + edit->size,
           self->listing.size - edit->offset - edit->size);
    int count = count_changes_to_text(self, &text, diff);
    ush_buffer_free(&text);
    return count;
}

/* ---- Any edit shows ---- */

typedef enum edit_kind {
    OF_OPERAND,
    OF_TARGET,
    OF_CONSTANT,
    OF_OPCODE,
    OF_DECORATION,
    EDIT_KIND_COUNT
} edit_kind;

static const char *line_at(const subject *self, size_t offset) {
    while (offset && self->listing.data[offset - 1] != '\n')
        offset--;
    return self->listing.data + offset;
}

static bool line_has(const subject *self, const ush_token *token, const char *word) {
    const char *start = line_at(self, token->offset);
    char line[256];
    (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(start, "\n"), start);
    return strstr(line, word) != NULL;
}

/* After raw words, the rest of a line is only a comment. */
static bool is_in_code(const subject *self, const ush_token *token) {
    if (line_has(self, token, "raw 0x"))
        return false;
    for (uint32_t i = 0; i < self->code->instruction_count; i++)
        if (token->offset - self->code->instructions[i]->listing_offset <
            self->code->instructions[i]->listing_size)
            return true;
    return false;
}

static bool is_used_constant(const subject *self, const ush_token *number) {
    const ush_token *defined = number;
    while (defined > self->code->tokens && defined->kind != USH_TOKEN_DEFINITION)
        defined--;
    for (uint32_t i = 0; line_has(self, number, "OpConstant ") && i < self->code->token_count; i++)
        if (self->code->tokens[i].identity == defined->identity && is_in_code(self, &self->code->tokens[i]))
            return true;
    return false;
}

static bool is_branch(const subject *self, const ush_token *token) {
    return line_has(self, token, "OpBranch") || line_has(self, token, "  br ");
}

/* Branches are few, so this takes the next from a random place. */
static size_t draw_branch_token(uint64_t *seed, const subject *self) {
    size_t index = random_below(seed, self->code->token_count);
    while (index + 1 < self->code->token_count && !is_branch(self, &self->code->tokens[index]))
        index++;
    index += random_below(seed, 6);
    return MIN(index, self->code->token_count - 1U);
}

static bool swap_opcode(uint64_t *seed, const subject *self, text_edit *edit) {
    static const char *const swaps[][2] = {{"OpFAdd", "OpFSub"}, {"OpFMul", "OpFDiv"}, {"OpIAdd", "OpISub"},
                                           {"fadd", "fsub"},     {"fmul", "fdiv"},     {"add", "and"},
                                           {"mul", "div"},       {"iadd", "and"},      {"mov", "not"}};
    const ush_instruction *chosen =
        self->code->instructions[random_below(seed, self->code->instruction_count)];
    for (size_t i = 0; i < COUNT_OF(swaps); i++) {
        if (strcmp(chosen->opcode, swaps[i][0]) != 0)
            continue;
        *edit = (text_edit){
            (size_t)(strstr(self->listing.data + chosen->listing_offset, swaps[i][0]) - self->listing.data),
            strlen(swaps[i][0]), ""};
        return snprintf(edit->words, sizeof edit->words, "%s", swaps[i][1]) > 0;
    }
    return false;
}

/* False if this draw has no such edit. */
static bool draw_edit(uint64_t *seed, const subject *self, edit_kind kind, text_edit *edit) {
    if (kind == OF_OPCODE)
        return swap_opcode(seed, self, edit);
    size_t index = random_below(seed, self->code->token_count), near = index + random_below(seed, 80) - 40;
    if (kind == OF_TARGET) {
        index = draw_branch_token(seed, self);
        near = draw_branch_token(seed, self);
    }
    const ush_token *token = &self->code->tokens[index];
    const char *spelling = self->listing.data + token->offset;
    if (kind == OF_CONSTANT || kind == OF_DECORATION) {
        size_t digit = *spelling == '-';
        *edit = (text_edit){token->offset + digit, 1, {spelling[digit] == '1' ? '2' : '1'}};
        return token->kind == USH_TOKEN_NUMBER && spelling[digit] >= '0' && spelling[digit] <= '9' &&
               (kind == OF_DECORATION ? line_has(self, token, "Decorate ")
                                      : is_in_code(self, token) || is_used_constant(self, token));
    }
    const ush_token *other = near < self->code->token_count ? &self->code->tokens[near] : token;
    *edit = (text_edit){token->offset, token->size, ""};
    (void)snprintf(edit->words, sizeof edit->words, "%.*s", (int)other->size,
                   self->listing.data + other->offset);
    return token->kind == USH_TOKEN_USE && other->kind == USH_TOKEN_USE && is_in_code(self, token) &&
           (other->size != token->size || memcmp(edit->words, spelling, token->size) != 0) &&
           is_branch(self, token) == (kind == OF_TARGET) && (kind != OF_TARGET || is_branch(self, other));
}

static void any_edit_shows(void **state) {
    (void)state;
    unsigned counts[EDIT_KIND_COUNT] = {0}, total = 0, short_ones = 0;
    uint64_t seed = 18;
    ush_buffer diff = {0};
    for (size_t i = 0; i < COUNT_OF(edited_fixtures); i++) {
        subject self = open_subject(edited_fixtures[i]);
        for (unsigned round = 0; round < 300; round++) {
            text_edit edit;
            edit_kind kind = (edit_kind)(round % EDIT_KIND_COUNT);
            bool is_drawn = false;
            for (int draws = 0; draws < (kind == OF_TARGET ? 10 : 200) && !is_drawn; draws++)
                is_drawn = draw_edit(&seed, &self, kind, &edit);
            int count = is_drawn ? count_changes_of_edit(&self, &edit, &diff) : -1;
            if (!count)
                fail_msg("%s: '%s' is hidden in: %.100s", edited_fixtures[i], edit.words,
                         line_at(&self, edit.offset));
            counts[kind] += count > 0;
            total += count > 0;
            short_ones += count > 0 && count <= 8;
        }
        close_subject(&self);
    }
    ush_buffer_free(&diff);
    print_message("%u edits, of which %u give at most 8 rows\n", total, short_ones);
    for (size_t kind = 0; kind < EDIT_KIND_COUNT; kind++)
        if (counts[kind] < 100)
            fail_msg("only %u edits of kind %zu", counts[kind], kind);
    assert_true(short_ones >= total - total / 20);
}

/* ---- Small diffs ---- */

/* A copy is the hardest thing to tell from its neighbour. */
static void one_inserted_instruction_gives_a_few_rows(void **state) {
    (void)state;
    ush_buffer diff = {0};
    unsigned total = 0;
    for (size_t i = 0; i < COUNT_OF(edited_fixtures); i++) {
        subject self = open_subject(edited_fixtures[i]);
        for (uint32_t at = 0; at < self.code->instruction_count;
             at += 1 + self.code->instruction_count / 60) {
            const ush_instruction *copied = self.code->instructions[at];
            const char *start = self.listing.data + copied->listing_offset,
                       *end = start + copied->listing_size;
            const char *equals = start[strspn(start, " ")] == '%' ? strchr(start, '=') : NULL;
            text_edit edit = {(size_t)copied->listing_offset, 0, ""};
            start = equals ? equals : start;
            (void)snprintf(edit.words, sizeof edit.words, "%s%.*s\n", equals ? "%fresh " : "",
                           (int)(end - start), start);
            bool is_plain =
                copied->instruction_class != USH_CLASS_FLOW && !strstr(copied->opcode, "FunctionEnd");
            int count = is_plain ? count_changes_of_edit(&self, &edit, &diff) : -1;
            if (!count || count > 3)
                fail_msg("%s: %d rows for %s%s", edited_fixtures[i], count, edit.words,
                         count ? diff.data : "");
            total += count > 0;
        }
        close_subject(&self);
    }
    ush_buffer_free(&diff);
    assert_true(total > 300);
}

/* SPIR-V's ids and DXIL's metadata are numbered in reverse, and DXIL's structs and entry point are renamed.
 */
static void put_renumbered(ush_buffer *text, ush_format format, const char *spelling,
                           const ush_token *token) {
    char words[32] = "";
    bool is_symbol = token->kind == USH_TOKEN_USE || token->kind == USH_TOKEN_DEFINITION;
    if (is_symbol && format == USH_FORMAT_SPIRV)
        (void)snprintf(words, sizeof words, "%%%u", 5000 - token->identity);
    else if (is_symbol && format == USH_FORMAT_DXIL && spelling[0] == '!' && spelling[1] <= '9')
        (void)snprintf(words, sizeof words, "!%lu", 900 - strtoul(spelling + 1, NULL, 10));
    else if (is_symbol && format == USH_FORMAT_DXIL &&
             (!strncmp(spelling, "%struct.", 8) || !strncmp(spelling, "@main", 5)))
        (void)snprintf(words, sizeof words, "%cother%u", *spelling, token->identity);
    append(text, *words ? words : spelling, *words ? strlen(words) : token->size);
}

static void renumbering_is_no_change(void **state) {
    (void)state;
    ush_buffer diff = {0};
    for (size_t i = 0; i < COUNT_OF(edited_fixtures); i++) {
        subject self = open_subject(edited_fixtures[i]);
        ush_buffer text = {0};
        size_t at = 0;
        for (const ush_token *token = self.code->tokens; token < self.code->tokens + self.code->token_count;
             token++) {
            append(&text, self.listing.data + at, token->offset - at);
            put_renumbered(&text, self.code->format, self.listing.data + token->offset, token);
            at = token->offset + token->size;
        }
        append(&text, self.listing.data + at, self.listing.size - at);
        assert_true(self.code->format == USH_FORMAT_DXBC || strcmp(text.data, self.listing.data) != 0);
        int count = count_changes_to_text(&self, &text, &diff);
        if (count)
            fail_msg("%s: %d rows\n%s", edited_fixtures[i], count, count > 0 ? diff.data : "");
        ush_buffer_free(&text);
        close_subject(&self);
    }
    ush_buffer_free(&diff);
}

static void stripping_is_no_change(void **state) {
    (void)state;
    static const char *const names[] = {
        "spirv/debug_unicode_source.spv",    "spirv/pointer_to_own_type_debug_info.spv",
        "dxil/ps_buffer_layouts.debug.dxil", "dxil/ps_buffer_layouts.old.dxil",
        "dxil/lib_handle_flow.od.dxil",      "dxbc/ps_level9.dxbc"};
    const ush_strip_options all = {sizeof all, USH_STRIP_DEBUG | USH_STRIP_REFLECTION};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        subject self = open_subject(names[i]);
        ush_buffer bare = {0}, diff = {0};
        ush_shader *twin;
        ush_error error;
        assert_ok(ush_strip(forcing_context(), self.shader, &all, ush_buffer_writer(&bare), &error), &error);
        assert_ok(ush_open(NULL, bare.data, bare.size, &twin, &error), &error);
        assert_true(bare.size < self.file.size);
        assert_int_equal(count_changes(self.shader, twin, &diff), 0);
        ush_close(twin);
        ush_buffer_free(&bare);
        close_subject(&self);
    }
}

/* ---- Unrelated shaders, and errors ---- */

static ush_status diff_two(ush_context *context, void *user) {
    const subject *pair = user;
    ush_buffer diff = {0};
    bool differs = false;
    ush_status status = ush_diff_code(context, pair[0].shader, pair[1].shader, NULL, ush_buffer_writer(&diff),
                                      &differs, NULL);
    assert_true(differs);
    if (!status)
        assert_true(count_changed_rows(&diff) > 0);
    ush_buffer_free(&diff);
    return status;
}

static void any_two_shaders_differ_and_any_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 1; i < COUNT_OF(edited_fixtures); i++) {
        subject pair[] = {open_subject(edited_fixtures[i - 1]), open_subject(edited_fixtures[i])};
        sweep_allocation_failures(diff_two, pair);
        close_subject(&pair[0]);
        close_subject(&pair[1]);
    }
}

static void an_error_is_no_agreement(void **state) {
    (void)state;
    ush_error error;
    bool differs = false;
    assert_error(ush_diff_code(NULL, NULL, NULL, NULL, (ush_writer){0}, &differs, &error), &error,
                 USH_ERROR_ARGUMENT, "NULL");
    assert_true(differs);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_edit_shows),
                                       cmocka_unit_test(one_inserted_instruction_gives_a_few_rows),
                                       cmocka_unit_test(renumbering_is_no_change),
                                       cmocka_unit_test(stripping_is_no_change),
                                       cmocka_unit_test(any_two_shaders_differ_and_any_allocation_may_fail),
                                       cmocka_unit_test(an_error_is_no_agreement)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
