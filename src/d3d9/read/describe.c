/* What `info` and `source` show. */
#include "d3d9/d3d9.h"
#include "d3d9/read/constants.h"
#include "d3d9/read/debug.h"
#include "d3d9/read/spelling.h"

static const char *keep_view(arena *memory, view name) {
    return name.size ? ushi_arena_string(memory, (const char *)name.data, name.size) : NULL;
}

static view entry_name(const d3d9_debug *debug) {
    return ushi_d3d9_debug_name(debug, view_u32(debug->bytes, D3D9_DEBUG_ENTRY_AT));
}

/* A comment is named by its four letters, if it has them. */
static const char *section_name(const d3d9_instruction *inst, char letters[5]) {
    if (inst->opcode != USH_D3D9_COMMENT)
        return d3d9_is_code(inst) ? "code" : "declarations";
    for (size_t i = 0; i < 4; i++)
        if (inst->word_count < 2 || (letters[i] = (char)inst->data[4 + i]) < 'A' || letters[i] > 'Z')
            return "comment";
    return letters;
}

/* Neighbours with the same name are one section. */
static bool add_to_sections(info_builder *builder, ush_section **last, const d3d9_instruction *inst) {
    char letters[5] = "";
    const char *name = section_name(inst, letters);
    if (!*last || strcmp((*last)->name, name) != 0) {
        if (!(*last = ushi_info_add_section(builder, name, inst->offset, 0)))
            return false;
        (*last)->is_debug = strcmp(name, "DBUG") == 0;
        (*last)->instruction_count = inst->opcode == USH_D3D9_COMMENT ? USH_NONE : 0;
    }
    (*last)->size += (uint64_t)inst->word_count * 4;
    (*last)->instruction_count += inst->opcode != USH_D3D9_COMMENT;
    return true;
}

bool ushi_d3d9_describe(job *work, view bytes, info_builder *builder) {
    ush_info *info = builder->result;
    d3d9_walker walker;
    d3d9_constants constants;
    d3d9_debug debug;
    if (!ushi_d3d9_begin(work, bytes, &walker))
        return false;
    d3d9_comments comments = ushi_d3d9_find_comments(walker);
    if (!ushi_d3d9_open_constants(work, comments.constants, &constants) ||
        !ushi_d3d9_open_debug(work, comments.debug, &debug))
        return false;
    char profile[D3D9_PROFILE_ROOM];
    *ushi_d3d9_put_profile(profile, &walker) = 0;
    info->profile = ushi_keep_name(builder->memory, profile);
    info->version = ushi_keep_format(builder->memory, "%u.%s", walker.model_major, strrchr(profile, '_') + 1);
    info->producer =
        constants.creator
            ? ushi_keep_name(builder->memory, constants.creator)
            : keep_view(builder->memory,
                        ushi_d3d9_debug_name(&debug, view_u32(debug.bytes, D3D9_DEBUG_CREATOR_AT)));
    info->function_count = 1;
    info->instruction_count = 0;
    ush_section *section = NULL;
    for (d3d9_instruction inst;
         ushi_d3d9_next(&walker, &inst) && add_to_sections(builder, &section, &inst);) {
        info->function_count += inst.opcode == D3D9_OP_LABEL;
        info->instruction_count += d3d9_is_code(&inst) && inst.opcode != D3D9_OP_LABEL;
    }
    return !work->status && ushi_d3d9_end(work, &walker) &&
           ushi_info_add_entry_point(builder, keep_view(&work->scratch, entry_name(&debug)), walker.stage);
}

/* DBUG names files, and holds the text only of a source that was compiled from memory. */
bool ushi_d3d9_sources(job *work, view bytes, sources_builder *builder) {
    d3d9_walker walker;
    d3d9_debug debug;
    if (!ushi_d3d9_begin(work, bytes, &walker) ||
        !ushi_d3d9_open_debug(work, ushi_d3d9_find_comments(walker).debug, &debug))
        return false;
    if (!debug.bytes.data)
        return true;
    char profile[D3D9_PROFILE_ROOM];
    *ushi_d3d9_put_profile(profile, &walker) = 0;
    uint32_t text_at = view_u32(debug.bytes, D3D9_DEBUG_SOURCE_AT);
    const char *source = text_at ? view_string(debug.bytes, text_at) : NULL;
    if (text_at && !source)
        return MALFORMED(work, debug.bytes.origin + D3D9_DEBUG_SOURCE_AT,
                         "the source runs past the end of the debug comment");
    view file = d3d9_debug_file(&debug, 0);
    return ushi_sources_set(builder, &builder->result->main_file, file) &&
           ushi_sources_set(builder, &builder->result->entry_point, entry_name(&debug)) &&
           ushi_sources_set(builder, &builder->result->profile, string_view(profile)) &&
           (!source || ushi_sources_add_file(builder, file, string_view(source)));
}
