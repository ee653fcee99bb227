/* Brings a container's parts in line with the tables in a listing's comments. The signatures, the required
 * features and the level-9 mappings are assembled. The other tables show too little of their parts, so a
 * change to one is warned of.
 */
#include "container/parts/small_parts.h"
#include "dxbc/assemble/comments.h"
#include "dxbc/list/printer.h"

enum { FEATURE_RAW_BUFFERS = 1 << 1, FEATURE_MINIMUM_PRECISION = 1 << 4 };

/* `offsets` has each instruction's place in the text. If it is NULL, only the global flags are wanted. */
static program_facts examine_program(ush_dxbc_walker program, const u32_vector *offsets) {
    program_facts facts = {.first_variable = {USH_NONE, USH_NONE, USH_NONE}, .first_interface = USH_NONE};
    dxbc_instruction instruction;
    const ush_dxbc_instruction *head = &instruction.head;
    bool in_patch_phase = false;
    for (uint32_t i = 0; ushi_dxbc_next(&program, &instruction); i++) {
        uint32_t offset = offsets && i < offsets->count ? offsets->items[i] : 0;
        const ush_dxbc_operand *operand = declared_operand(&instruction);
        signature_kind kind = operand ? signature_of(operand, in_patch_phase) : SIGNATURE_KINDS;
        if (kind != SIGNATURE_KINDS)
            facts.first_variable[kind] = MIN(facts.first_variable[kind], offset);
        else if (head->instruction_class == USH_DXBC_CLASS_PHASE)
            in_patch_phase = starts_patch_phase(head->opcode);
        else if (head->opcode == DXBC_OP_DCL_GLOBAL_FLAGS)
            facts.global_flags |= head->controls;
        else if (head->opcode == DXBC_OP_DCL_INTERFACE)
            facts.first_interface = MIN(facts.first_interface, offset);
        facts.needs_debug_layer |= dxbc_needs_debug_layer(load32(head->data));
        if (!offsets && dxbc_is_code(head))
            break;
    }
    return facts;
}

/* Lists the original's header, so that its tables can be held against the listing's, line by line. */
static bool show_original(job *work, const container *box, comment_tables *shown) {
    text pool;
    ush_dxbc_walker program;
    if (!ushi_dxbc_begin(work, box, &program) || !ushi_text_open_pool(&pool, &work->scratch, 0) ||
        !ushi_dxbc_print_header(&pool, box, &program, 0))
        return false;
    pool.at = text_reserve(&pool);
    memset(pool.at, 0, SOURCE_PADDING);
    return !work->status && ushi_dxbc_sort_comments(work, pool.base, pool.at, shown);
}

/* Gives the first line at which a table is not the original's, or NULL. A table that is left out is not
 * changed, and neither is the header's last one by a remark after it. */
static const comment_line *find_change(const comment_table *lines, const comment_table *shown,
                                       bool may_end_header) {
    for (uint32_t i = 0; i < lines->count; i++) {
        const comment_line *line = &lines->items[i];
        if (i == shown->count)
            return line->follows_gap && !line->is_title && may_end_header ? NULL : line;
        if (!is_same_line(line, &shown->items[i]))
            return line;
    }
    return lines->count && lines->count < shown->count ? &lines->items[lines->count - 1] : NULL;
}

static void warn_of_changed_tables(assembler *self, const comment_tables *listed,
                                   const comment_tables *shown) {
    static const char *const messages[TABLE_KINDS] = {
        [TABLE_BUFFERS] = "the buffer definitions are not assembled, so RDEF lacks this change",
        [TABLE_BINDINGS] = "the resource bindings are not assembled, so RDEF lacks this change; "
                           "rebind moves a resource",
        [TABLE_STAGE_NOTES] = "this note is not assembled, so STAT lacks this change; "
                              "the declarations decide how the shader runs",
        [TABLE_CLASSES] = "the tables of classes are not assembled, so IFCE lacks this change"};
    for (table_kind kind = TABLE_BUFFERS; kind <= TABLE_CLASSES; kind++) {
        const comment_line *line =
            find_change(&listed->tables[kind], &shown->tables[kind], kind == TABLE_STAGE_NOTES || kind == TABLE_CLASSES);
        if (line)
            ushi_warn(self->job, offset_of(self, line->at), "%s", messages[kind]);
    }
}

/* RDEF and STAT only inform tools, but Direct3D itself reads IFCE. */
static void warn_of_missing_parts(assembler *self, const program_facts *program) {
    if (program->first_interface != USH_NONE)
        ushi_warn(with_remedy(self->job, USH_REMEDY_GIVE_ORIGINAL), program->first_interface,
                  "the tables of classes are not assembled, so the result has no IFCE to link classes by");
}

static bool store_features(job *work, uint64_t features, part_list *parts) {
    named_part *part = ushi_parts_find(parts, "SFI0");
    uint8_t *bytes = part ? ushi_dxbc_copy_part(work, part) : arena_alloc(&work->scratch, sizeof features);
    if (!bytes)
        return false;
    store32(bytes, (uint32_t)features);
    store32(bytes + 4, (uint32_t)(features >> 32));
    return part || ushi_parts_set(work, parts, "SFI0", (view){bytes, sizeof features, 0});
}

/* fxc names the part SHEX when Direct3D 10 could not run it. */
static const char *program_part_name(const assembler *self, const program_facts *program, uint64_t features) {
    bool is_extended = self->profile.model_major >= 5 || self->profile.kind == SHADER_COMPUTE ||
                       program->needs_debug_layer ||
                       features & (FEATURE_RAW_BUFFERS | FEATURE_MINIMUM_PRECISION);
    return is_extended ? "SHEX" : "SHDR";
}

static bool read_original(job *work, const comment_tables *listed, original_tables *original,
                          uint64_t *features) {
    view listing = work->source, part = ushi_container_find(original->box, "SFI0");
    ush_dxbc_walker program;
    work->source = (view){0};
    if (!ushi_dxbc_begin(work, original->box, &program) ||
        (part.data && !ushi_features_read(work, part, features)) ||
        (listed->has_any && !show_original(work, original->box, &original->shown)))
        return false;
    original->global_flags = examine_program(program, NULL).global_flags;
    work->source = listing;
    return true;
}

bool ushi_dxbc_assemble_tables(assembler *self, const container *box, part_list *parts) {
    job *work = self->job;
    comment_tables listed;
    original_tables original = {.box = box};
    uint64_t old_features = 0;
    if (!ushi_dxbc_sort_comments(work, self->source->start, self->profile_at, &listed) ||
        (box && !read_original(work, &listed, &original, &old_features)))
        return false;
    const char *late_title = ushi_dxbc_find_signature_title(self->profile_at);
    if (late_title)
        ushi_warn(work, offset_of(self, late_title),
                  "this table is ignored, since it comes after the profile");
    program_facts program = examine_program(assembled_program(self), box ? NULL : &self->offsets);
    uint64_t features = old_features;
    if (!ushi_dxbc_assemble_features(self, &listed, &original, &program, &features) ||
        !ushi_dxbc_assemble_signatures(self, &listed, &original, &program,
                                       features & ~old_features & FEATURE_MINIMUM_PRECISION, parts))
        return false;
    if (box)
        warn_of_changed_tables(self, &listed, &original.shown);
    else
        warn_of_missing_parts(self, &program);
    return (box || ushi_parts_set(work, parts, program_part_name(self, &program, features),
                                  words_from(&self->out, 0))) &&
           (features == old_features || store_features(work, features, parts)) &&
           ushi_dxbc_assemble_level9(self,
                                     box && find_change(&listed.tables[TABLE_LEVEL9_MAPPINGS],
                                                        &original.shown.tables[TABLE_LEVEL9_MAPPINGS], false),
                                     parts);
}
