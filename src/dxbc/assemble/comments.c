#include "dxbc/assemble/comments.h"

static const struct {
    const char *start;
    table_kind kind;
} titles[] = {
    {"Input signature:", TABLE_INPUTS},
    {"Output signature:", TABLE_OUTPUTS},
    {"Patch Constant signature:", TABLE_PATCH_CONSTANTS},
    {"Note: shader requires additional functionality:", TABLE_FEATURES},
    {"Buffer Definitions:", TABLE_BUFFERS},
    {"Resource Bindings:", TABLE_BINDINGS},
    {"Tessellation Domain #", TABLE_STAGE_NOTES},
    {"Tessellation Output Primitive", TABLE_STAGE_NOTES},
    {"Pixel Shader runs at sample frequency", TABLE_STAGE_NOTES},
    {"Available Class Types:", TABLE_CLASSES},
    {"Available Class Instances:", TABLE_CLASSES},
    {"Interface slots,", TABLE_CLASSES},
    {"Constant buffer to DX9 shader constant mappings:", TABLE_LEVEL9_MAPPINGS},
    {"Sampler/Resource to DX9 shader sampler mappings:", TABLE_LEVEL9_MAPPINGS},
    {"Runtime generated constant mappings:", TABLE_LEVEL9_MAPPINGS},
    /* The comments that follow these are source lines and variables, and no table. */
    {"Level9 shader bytecode:", TABLE_KINDS},
    {"XNA shader bytecode:", TABLE_KINDS},
    {"XNA Prepass shader bytecode:", TABLE_KINDS},
};

static bool read_title(const char *at, table_kind *kind) {
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (after_name(at, titles[i].start)) {
            *kind = titles[i].kind;
            return true;
        }
    }
    return false;
}

const char *ushi_dxbc_find_signature_title(const char *at) {
    for (table_kind kind; (at = strchr(at, '/')) != NULL; at += strcspn(at, "\n"))
        if (at[1] == '/' && read_title(after_blanks(at + 2), &kind) && kind < TABLE_FEATURES)
            return at;
    return NULL;
}

/* Copies a line's words to `copy`, and gives their length. */
static uint32_t copy_words(char *copy, const char *at) {
    uint32_t length = 0;
    while (*at && *at != '\n') {
        const char *next = after_blanks(at);
        copy[length++] = next > at ? ' ' : *next++;
        at = next;
    }
    return length - (length && copy[length - 1] == ' ');
}

bool ushi_dxbc_sort_comments(job *work, const char *start, const char *end, comment_tables *sorted) {
    char *copy = arena_alloc(&work->scratch, (uint64_t)(end - start) + 1);
    table_kind kind = TABLE_KINDS;
    bool follows_gap = false, awaits_heading = false;
    *sorted = (comment_tables){0};
    for (const char *at = after_blanks(start); at < end && !work->status; at = after_blanks(at)) {
        bool is_code = !starts_with(at, "//");
        comment_line line = {is_code ? at : after_blanks(at + 2), copy, 0, false, follows_gap};
        line.length = is_code ? 0 : copy_words(copy, line.at);
        line.is_title = !is_code && read_title(line.at, &kind);
        if (line.is_title) {
            awaits_heading = kind < TABLE_FEATURES;
        } else if (is_signature_heading(line.at)) {
            sorted->untitled = sorted->untitled || awaits_heading ? sorted->untitled : line.at;
            awaits_heading = false;
        }
        if (line.length && kind != TABLE_KINDS)
            sorted->has_any = VECTOR_PUSH(&work->scratch, &sorted->tables[kind], line);
        follows_gap = !line.length;
        copy += line.length;
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    return !work->status;
}
