#include "shaders.h"

#include <stdio.h>
#include <string.h>
#include <unshade/d3d9.h>

ush_error last_error;
char last_warnings[2048];

static void set_word(program *self, size_t at, uint32_t word) {
    for (size_t i = 0; i < 4; i++)
        self->bytes[at + i] = (uint8_t)(word >> 8 * i);
}

uint32_t word_at(const program *self, size_t index) {
    const uint8_t *at = self->bytes + index * 4;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static bool add_bytes(void *user, const void *bytes, size_t size) {
    program *self = user;
    assert_true(size <= sizeof self->bytes - self->size);
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
    return true;
}

void add_words(program *self, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_bytes(self, "word", 4);
        set_word(self, self->size - 4, words[i]);
    }
}

ush_writer program_writer(program *result) {
    result->size = 0;
    return (ush_writer){add_bytes, result};
}

static void note_warning(void *user, const ush_error *warning) {
    size_t length = strlen(last_warnings);
    (void)user;
    (void)snprintf(last_warnings + length, sizeof last_warnings - length, "%u: %s\n", warning->line,
                   warning->message);
}

ush_context *noting_context(bool is_forced) {
    static ush_context *contexts[2];
    ush_context_options options = {
        .size = sizeof options, .warn = note_warning, .flags = is_forced ? USH_CONTEXT_FORCE_EDITS : 0};
    if (!contexts[is_forced])
        assert_int_equal(ush_context_create(&options, &contexts[is_forced]), USH_OK);
    *last_warnings = 0;
    return contexts[is_forced];
}

const ush_shader *opened(const program *self) {
    static ush_shader *shader;
    ush_close(shader);
    assert_ok(ush_open(NULL, self->bytes, self->size, &shader, &last_error), &last_error);
    return shader;
}

const char *listed(const program *self, uint32_t flags) {
    static ush_buffer text;
    text.size = 0;
    assert_ok(ush_list(NULL, opened(self), &(ush_list_options){sizeof(ush_list_options), flags},
                       ush_buffer_writer(&text), &last_error),
              &last_error);
    return text.data;
}

ush_status try_assembling(const char *text, const program *like, bool is_forced, program *result) {
    ush_assemble_options options = {.size = sizeof options, .like = like ? opened(like) : NULL};
    return ush_assemble(noting_context(is_forced), text, strlen(text), &options, program_writer(result),
                        &last_error);
}

program assembled(const char *text, const program *like) {
    program result;
    assert_ok(try_assembling(text, like, false, &result), &last_error);
    return result;
}

const char *edited_text(const char *text, const char *old, const char *replacement) {
    static char copy[8192];
    char result[sizeof copy];
    assert_has(text, old);
    const char *at = strstr(text, old);
    (void)snprintf(result, sizeof result, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    return memcpy(copy, result, sizeof copy);
}

void expect_part(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("expected to find:\n%s\nin:\n%s\n", part, text);
    _fail(file, line);
}

/* ---- Comments ---- */

#define HALVES(low, high) ((uint32_t)(low) | (uint32_t)(high) << 16)

static uint32_t add_string(program *self, const char *string) {
    uint32_t at = (uint32_t)self->size;
    add_bytes(self, string, strlen(string) + 1);
    while (self->size % 4)
        add_bytes(self, "\xab", 1);
    return at;
}

static void add_comment(program *self, const char *letters, const program *contents) {
    ADD_WORDS(self, HALVES(0xfffe, contents->size / 4 + 1));
    add_bytes(self, letters, 4);
    add_bytes(self, contents->bytes, contents->size);
}

enum { BOOLS, INTEGERS, FLOATS, SAMPLERS };
enum { SCALAR, VECTOR, ROWS, COLUMNS, OBJECT, STRUCT };
enum { BOOL = 1, INT, FLOAT, SAMPLER = 10, SAMPLER_2D = 12 };

typedef struct variable {
    const char *name;
    uint16_t shape, kind, rows, columns, length;
    uint16_t set, first, count;
    const struct variable *members; /* Ends with a row of zeros. */
    uint32_t initial;               /* Four of this word, unless it is 0. */
} variable;

static uint32_t count_of(const variable *all) {
    uint32_t count = 0;
    while (all && all[count].name)
        count++;
    return count;
}

static uint32_t add_type(program *table, const variable *each) {
    uint32_t members[8], count = count_of(each->members);
    for (size_t i = 0; i < count; i++) {
        members[2 * i] = add_string(table, each->members[i].name);
        members[2 * i + 1] = add_type(table, &each->members[i]);
    }
    uint32_t members_at = (uint32_t)table->size;
    add_words(table, members, (size_t)count * 2);
    ADD_WORDS(table, HALVES(each->shape, each->kind), HALVES(each->rows, each->columns),
              HALVES(each->length, count), count ? members_at : 0);
    return (uint32_t)table->size - 16;
}

static void add_constant_table(program *self, const variable *all) {
    program table = {.size = 28 + (size_t)20 * count_of(all)};
    uint32_t header[] = {28, add_string(&table, "unshade's tests"), word_at(self, 0), count_of(all), 28, 0,
                         0};
    for (size_t i = 0; i < 7; i++)
        set_word(&table, i * 4, header[i]);
    for (size_t at = 28; all->name; all++, at += 20) {
        set_word(&table, at, add_string(&table, all->name));
        set_word(&table, at + 4, HALVES(all->set, all->first));
        set_word(&table, at + 8, all->count);
        set_word(&table, at + 12, add_type(&table, all));
        if (all->initial) {
            set_word(&table, at + 16, (uint32_t)table.size);
            ADD_WORDS(&table, all->initial, all->initial, all->initial, all->initial);
        }
    }
    add_comment(self, "CTAB", &table);
}

/* Instruction N is on line 10 + N, and the first writes a variable. */
static void add_debug_comment(program *self, const program *code, size_t later_size) {
    program debug = {.size = 40};
    uint32_t offsets[64], count = 0;
    ush_d3d9_walker walker;
    assert_int_equal(ush_d3d9_walk_begin(&walker, code->bytes, code->size, NULL), USH_OK);
    for (ush_d3d9_instruction each; ush_d3d9_next(&walker, &each);)
        if (each.name[0] != 'd' || each.name[1] == 'p')
            offsets[count++] = (uint32_t)each.offset;
    uint32_t source = add_string(&debug, "float4 skin() : POSITION;\n"),
             file = add_string(&debug, "skin.hlsl");
    uint32_t entry = add_string(&debug, "skin"), name = add_string(&debug, "bone"), at = (uint32_t)debug.size;
    ADD_WORDS(&debug, file, entry, name, 0, 1, at + 24, 0, HALVES(0, 0xffff), UINT32_MAX);
    uint32_t header[] = {40, 0, source, 1, at, count, at + 36, 1, at + 4, entry};
    for (size_t i = 0; i < 10; i++)
        set_word(&debug, i * 4, header[i]);
    size_t shift = 8 + debug.size + (size_t)8 * count + later_size;
    for (uint32_t i = 0; i < count; i++)
        ADD_WORDS(&debug, 10 + i, offsets[i] + (uint32_t)shift);
    add_comment(self, "DBUG", &debug);
}

/* It has a scalar source, literals, and a computed index. */
static void add_preshader(program *self) {
    static const variable inputs[] = {{"fade", VECTOR, FLOAT, 1, 4, 2, FLOATS, 0, 2, NULL, 0}, {0}};
    program preshader = {0}, literals = {0}, code = {0};
    ADD_WORDS(&preshader, 0x46580201);
    add_constant_table(&preshader, inputs);
    ADD_WORDS(&literals, 2, 0, 0x3fd00000, 0, 0x40000000);
    add_comment(&preshader, "CLIT", &literals);
    ADD_WORDS(&code, 2, 0x20400002, 2, 0, 2, 1, 0, 1, 0, 0, 7, 0);
    ADD_WORDS(&code, 0xa0500004, 2, 0, 1, 1, 1, 7, 1, 2, 0, 0, 4, 4, 0xf0f0f0f0, 0x0f0f0f0f);
    add_comment(&preshader, "FXLC", &code);
    ADD_WORDS(&preshader, END_TOKEN);
    add_comment(self, "PRES", &preshader);
}

program drafted(const char *name) {
    static const variable light[] = {{"direction", VECTOR, FLOAT, 1, 3, 1, 0, 0, 0, NULL, 0},
                                     {"color", VECTOR, FLOAT, 1, 4, 1, 0, 0, 0, NULL, 0},
                                     {"range", SCALAR, FLOAT, 1, 1, 1, 0, 0, 0, NULL, 0},
                                     {0}};
    static const variable skin[] = {{"bones", COLUMNS, FLOAT, 4, 3, 4, FLOATS, 0, 12, NULL, 0},
                                    {"isLit", SCALAR, BOOL, 1, 1, 1, BOOLS, 0, 1, NULL, 0},
                                    {"passes", SCALAR, INT, 1, 1, 1, INTEGERS, 0, 1, NULL, 0},
                                    {"sun", STRUCT, 0, 1, 8, 1, FLOATS, 16, 2, light, 0},
                                    {"unread", SCALAR, FLOAT, 1, 1, 1, FLOATS, 18, 1, NULL, 0},
                                    {"worldToClip", ROWS, FLOAT, 4, 4, 1, FLOATS, 12, 4, NULL, 0},
                                    {0}};
    static const variable lit[] = {{"albedo", OBJECT, SAMPLER_2D, 1, 1, 1, SAMPLERS, 0, 1, NULL, 0},
                                   {"sky", OBJECT, SAMPLER, 1, 1, 1, SAMPLERS, 2, 1, NULL, 0},
                                   {"tint", VECTOR, FLOAT, 1, 4, 1, FLOATS, 0, 1, NULL, 0x3f800000},
                                   {0}};
    char path[64], text[2048] = "";
    (void)snprintf(path, sizeof path, "d3d9/%s.asm", name);
    fixture source = load_fixture(path);
    memcpy(text, source.data, source.size);
    free_fixture(&source);
    program code = assembled(text, NULL), comments = {0}, whole = {0};
    ADD_WORDS(&comments, word_at(&code, 0));
    ADD_WORDS(&whole, word_at(&code, 0));
    if (strcmp(name, "skin_vs") == 0) {
        add_constant_table(&comments, skin);
        add_debug_comment(&whole, &code, comments.size - 4);
    } else if (strcmp(name, "lit_ps") == 0) {
        add_constant_table(&comments, lit);
        add_preshader(&comments);
    }
    add_bytes(&whole, comments.bytes + 4, comments.size - 4);
    add_bytes(&whole, code.bytes + 4, code.size - 4);
    return whole;
}
