/* What a shader binds, as text: resources, heap accesses, push constants and shader records. */
#include "present/reflection.h"

#include <stdlib.h>

/* ---- Uses ---- */

static void add_flag_names(text *out, uint32_t flags, const char *(*name_of)(uint32_t flag)) {
    for (; flags; flags &= flags - 1)
        ushi_text_format(out, "%s%s", name_of(lowest_flag(flags)), flags & (flags - 1) ? "+" : "");
}

/* Such as "read+write" or "read (sampled)". Entry points are named only where there are several. */
static void note_uses(printer *print, const ush_reflection *reflection, const ush_use *const *uses,
                      uint32_t count) {
    /* A module with no entry point is used by whatever it is linked into. */
    bool can_tell = !(reflection->unknown & USH_UNKNOWN_USES) && reflection->entry_point_count;
    if (!count)
        text_string(ushi_next_note(print), can_tell ? "unused" : "unknown");
    for (uint32_t i = 0; i < count; i++) {
        text *cell = ushi_next_note(print);
        if (!uses[i]->access)
            TEXT_LITERAL(cell, "reached");
        add_flag_names(cell, uses[i]->access, ush_access_flag_name);
        if (uses[i]->image_access) {
            TEXT_LITERAL(cell, " (");
            add_flag_names(cell, uses[i]->image_access, ush_image_access_flag_name);
            text_char(cell, ')');
        }
        if (reflection->entry_point_count > 1) {
            const ush_entry_point *entry = reflection->entry_points[uses[i]->entry_point];
            TEXT_LITERAL(cell, " by ");
            ushi_text_name(cell, entry->name ? entry->name : ush_stage_name(entry->stage));
        }
    }
}

/* ---- Blocks ---- */

static void note_block(printer *print, const ush_block *block) {
    if (block_has_stride(block))
        ushi_note_type(print, block->type);
    else
        ushi_note_size(print, block->size);
    ushi_add_notes(print, ushi_block_fields, block);
    if (block_member_count(block) && !is_use_known(use_in_block(block)))
        text_string(ushi_next_note(print), "use of its members unknown");
}

static void put_read_ranges(printer *print, const ush_block *block) {
    static const column columns[] = {
        {"Offset", STYLE_PLAIN, true}, {"Size", STYLE_PLAIN, true}, {"Access", STYLE_PLAIN, false}};
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < block->read_range_count; i++) {
            const ush_byte_range *range = block->read_ranges[i];
            ushi_cell_number(print, range->offset);
            ushi_cell_number(print, range->size);
            ushi_cell_text(print,
                           range->size == USH_NONE ? "read from here on, at a computed index" : "read");
        }
    }
}

static void put_block(printer *print, const char *label, const char *name, const ush_block *block) {
    ushi_put_title(print, SECTION_INDENT, label, name);
    ushi_put_members(print, TABLE_INDENT, block->type, use_in_block(block));
    put_read_ranges(print, block);
}

static void put_constant_blocks(printer *print, const ush_reflection *reflection, const char *label,
                                const ush_push_constants *const *blocks, uint32_t count) {
    for (uint32_t i = 0; i < count && !print->job.status; i++) {
        note_block(print, blocks[i]->block);
        ushi_add_notes(print, ushi_push_constants_fields, blocks[i]);
        note_uses(print, reflection, blocks[i]->uses, blocks[i]->use_count);
        put_block(print, label, binding_name(blocks[i]->name, blocks[i]->block), blocks[i]->block);
    }
}

/* ---- Resources ---- */

/* It points into the reflection's own array, so that ties keep that order. */
typedef const ush_resource *const *resource_place;

static int by_binding(const void *left, const void *right) {
    resource_place a = *(const resource_place *)left, b = *(const resource_place *)right;
    if ((*a)->set != (*b)->set)
        return (*a)->set < (*b)->set ? -1 : 1;
    if ((*a)->register_class != (*b)->register_class)
        return (*a)->register_class - (*b)->register_class;
    if ((*a)->binding != (*b)->binding)
        return (*a)->binding < (*b)->binding ? -1 : 1;
    return (a > b) - (a < b);
}

/* The columns that resources and heap accesses share, up to the notes. */
static void add_descriptor(printer *print, const ush_reflection *reflection, const ush_resource *resource) {
    const char *hlsl_type = ushi_hlsl_type(&print->visitor, resource);
    ushi_cell_text(print, ush_resource_kind_name(resource->kind));
    ushi_cell_text(print, hlsl_type);
    ushi_cell_descriptor_count(print, resource->count);
    note_uses(print, reflection, resource->uses, resource->use_count);
    ushi_end_cell(print);
    /* The notes do not repeat what the HLSL type says. */
    ush_resource rest = *resource;
    if (hlsl_type) {
        rest.flags &= ~(uint32_t)FLAGS_IN_HLSL_TYPE;
        rest.dimension = USH_DIMENSION_NONE;
        rest.sampled_type = NULL;
        rest.sample_count = USH_NONE;
        rest.feedback = NULL;
    }
    ushi_add_notes(print, ushi_resource_fields, &rest);
}

static void add_resource(printer *print, const ush_reflection *reflection, const ush_resource *resource) {
    ushi_cell_number(print, resource->set);
    if (resource->register_class && resource->binding != USH_NONE)
        text_char(&print->cell, resource->register_class);
    ushi_cell_number(print, resource->binding);
    ushi_cell_text(print, binding_name(resource->name, resource->block));
    add_descriptor(print, reflection, resource);
    ushi_end_cell(print);
}

static void put_resources(printer *print, const ush_reflection *reflection) {
    bool has_registers = *ush_format_traits_of(reflection->format)->register_classes;
    const column columns[] = {
        {has_registers ? "Space" : "Set", STYLE_PLAIN, true},
        {has_registers ? "Register" : "Binding", STYLE_PLAIN, true},
        {"Name", STYLE_PLAIN, false},
        {"Kind", STYLE_ACCENT, false},
        {"HLSL type", STYLE_ACCENT, false},
        {"Count", STYLE_PLAIN, true},
        {"Access", STYLE_PLAIN, false},
        {"Notes", STYLE_FAINT, false},
    };
    uint32_t count = reflection->resource_count;
    resource_place *sorted = ARENA_ARRAY(&print->job.scratch, resource_place, count);
    if (!sorted)
        return;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &reflection->resources[i];
    qsort((void *)sorted, count, sizeof *sorted, by_binding);

    ushi_put_title(print, SECTION_INDENT, "Resources", NULL);
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); ushi_next_table_pass(print);)
        for (uint32_t i = 0; i < count; i++)
            add_resource(print, reflection, *sorted[i]);
    for (uint32_t i = 0; i < count; i++) {
        const ush_block *block = (*sorted[i])->block;
        if (block) {
            note_block(print, block);
            put_block(print, "Buffer", ushi_resource_label(print, *sorted[i]), block);
        }
    }
}

/* ---- Descriptor heaps ---- */

/* The buffer that a heap's index is loaded from, or NULL. */
static const char *index_source(printer *print, const ush_reflection *reflection,
                                const ush_heap_access *access) {
    if (access->index_resource != USH_NONE)
        return ushi_resource_label(print, reflection->resources[access->index_resource]);
    if (access->index_push_constants != USH_NONE)
        return "push constants";
    return access->index_heap_access != USH_NONE ? "heap access " : NULL;
}

/* Such as "7", "albedo in Material" or "byte 16 of b0". */
static void cell_heap_index(printer *print, const ush_reflection *reflection, const ush_heap_access *access) {
    const char *source = index_source(print, reflection, access);
    if (source) {
        if (access->index_member) {
            ushi_text_name(&print->cell, access->index_member);
            TEXT_LITERAL(&print->cell, " in ");
        } else if (access->index_offset != USH_NONE) {
            ushi_text_format(&print->cell, "byte %u of ", access->index_offset);
        }
        ushi_text_name(&print->cell, source);
        ushi_cell_number(print, access->index_heap_access);
    } else if (access->index_constant != USH_NONE) {
        ushi_cell_number(print, access->index_constant);
    } else {
        ushi_cell_text(print, "computed");
    }
}

static void put_heap_accesses(printer *print, const ush_reflection *reflection) {
    static const column columns[] = {
        {"#", STYLE_PLAIN, true},     {"Heap", STYLE_PLAIN, false},   {"Index", STYLE_PLAIN, false},
        {"Name", STYLE_PLAIN, false}, {"Kind", STYLE_ACCENT, false},  {"HLSL type", STYLE_ACCENT, false},
        {"Count", STYLE_PLAIN, true}, {"Access", STYLE_PLAIN, false}, {"Notes", STYLE_FAINT, false},
    };
    ushi_put_title(print, SECTION_INDENT, "Heap accesses", NULL);
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < reflection->heap_access_count; i++) {
            const ush_heap_access *access = reflection->heap_accesses[i];
            ushi_cell_number(print, i);
            ushi_cell_text(print, ush_heap_name(access->heap));
            cell_heap_index(print, reflection, access);
            ushi_cell_text(print, binding_name(access->resource->name, access->resource->block));
            add_descriptor(print, reflection, access->resource);
            cell_notes(print, ushi_heap_access_fields, access);
        }
    }
    for (uint32_t i = 0; i < reflection->heap_access_count; i++) {
        const ush_block *block = reflection->heap_accesses[i]->resource->block;
        if (block) {
            char number[NUMBER_ROOM];
            *put_unsigned(number, i) = 0;
            note_block(print, block);
            put_block(print, "Buffer of heap access", number, block);
        }
    }
}

void ushi_put_bindings(printer *print, const ush_reflection *reflection) {
    if (reflection->resource_count)
        put_resources(print, reflection);
    else if (reflection->unknown & USH_UNKNOWN_USES)
        ushi_put_title(print, SECTION_INDENT, "No declared resources; heap accesses are unknown", NULL);
    else if (!reflection->heap_access_count && !reflection->shader_record_count)
        ushi_put_title(print, SECTION_INDENT, "No resources", NULL);
    if (reflection->heap_access_count)
        put_heap_accesses(print, reflection);
    put_constant_blocks(print, reflection, "Push constants", reflection->push_constants,
                        reflection->push_constants_count);
    put_constant_blocks(print, reflection, "Shader record", reflection->shader_records,
                        reflection->shader_record_count);
}
