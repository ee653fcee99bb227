/* A reflection as tables: requirements, resources, the layouts of blocks, and constants. */
#include "present/reflect_tables.h"

#include <stdlib.h>
#include <string.h>

static void add_names(table *rows, const char *label, const ush_names *names) {
    enum { WIDEST_PHRASE = 90 };
    notes phrase = begin_fact(rows, label);
    for (uint32_t i = 0; i < names->count; i++) {
        size_t width = rows->cells.size - phrase.start;
        if (width && width + strlen(names->names[i]) > WIDEST_PHRASE) {
            table_text(rows, ",");
            phrase = begin_fact(rows, NULL);
        }
        note_text(&phrase, "", names->names[i]);
    }
    end_fact(rows, &phrase);
}

static void put_requirements(task *work, const ush_reflection *reflection) {
    table *rows = &work->rows;
    begin_facts(rows);
    if (reflection->version_major != USH_NONE) {
        table_text(rows, reflection->format == USH_FORMAT_SPIRV ? "SPIR-V" : "Shader model");
        put_format(&rows->cells, "%u.", (unsigned)reflection->version_major);
        table_number(rows, reflection->version_minor);
    }
    add_names(rows, "Capabilities", &reflection->capabilities);
    add_names(rows, "Extensions", &reflection->extensions);
    add_names(rows, "Features", &reflection->features);
    if (reflection->needs_scalar_layout) {
        table_text(rows, "Needs");
        table_text(rows, "scalarBlockLayout");
    }
    put_table(work->out, rows, 2, work->color);
}

/* Such as "read+write". */
static void put_access(ush_buffer *out, uint32_t access) {
    if (!access)
        put_string(out, "reached");
    for (; access; access &= access - 1) {
        put_string(out, ush_access_flag_name(access & ~(access - 1)));
        put_string(out, access & (access - 1) ? "+" : "");
    }
}

/* Entry points are named only where there are several. */
static void note_uses(const notes *phrase, const ush_reflection *reflection, const ush_use *const *uses,
                      uint32_t count) {
    note_if(phrase, !count, "unused");
    for (uint32_t i = 0; i < count; i++) {
        put_access(next_note(phrase), uses[i]->access);
        if (reflection->entry_point_count > 1) {
            put_string(phrase->out, " by ");
            put_escaped(phrase->out,
                        display_name(reflection->entry_points[uses[i]->entry_point]->name, NULL));
        }
    }
}

static void add_resource_notes(table *rows, const ush_reflection *reflection, const ush_resource *resource) {
    notes phrase = begin_notes(&rows->cells);
    if (resource->dimension != USH_DIMENSION_BUFFER)
        note_word(&phrase, ush_dimension_name(resource->dimension));
    if (resource->sampled_type)
        put_type(next_note(&phrase), resource->sampled_type);
    note_text(&phrase, "", resource->image_format);
    uint32_t named_below = resource->counter != USH_NONE ? USH_RESOURCE_HAS_COUNTER : 0;
    note_flags(&phrase, resource->flags & ~named_below, ush_resource_flag_name);
    note_number(&phrase, "samples ", resource->sample_count);
    note_number(&phrase, "attachment ", resource->input_attachment_index);
    note_word(&phrase, resource->feedback);
    if (resource->counter != USH_NONE)
        note_text(&phrase, "counted by ", display_name(reflection->resources[resource->counter]->name, NULL));
    note_text(&phrase, "HLSL ", resource->user_type);
    table_end_cell(rows);
}

static void add_resource(table *rows, const ush_reflection *reflection, const ush_resource *resource) {
    table_number(rows, resource->set);
    if (resource->register_class && resource->binding != USH_NONE)
        put_bytes(&rows->cells, &resource->register_class, 1);
    table_number(rows, resource->binding);
    table_text(rows, display_name(resource->name, resource->block));
    table_text(rows, ush_resource_kind_name(resource->kind));
    if (resource->count)
        table_number(rows, resource->count);
    else
        table_text(rows, "unbounded");
    notes phrase = begin_notes(&rows->cells);
    note_uses(&phrase, reflection, resource->uses, resource->use_count);
    table_end_cell(rows);
    add_resource_notes(rows, reflection, resource);
}

static void note_layout(const notes *phrase, const ush_type *type) {
    for (; type->kind == USH_TYPE_ARRAY && type->element; type = type->element) {
        note_number(phrase, "stride ", type->array_stride);
        note_if(phrase, type->is_specialized, "specialized length");
    }
    if (type->kind == USH_TYPE_MATRIX) {
        note_if(phrase, type->major, type->major == USH_MAJOR_ROW ? "row-major" : "column-major");
        note_number(phrase, "matrix stride ", type->matrix_stride);
    }
}

static void add_members(table *rows, const ush_type *type, const bool *used, size_t depth) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        table_number(rows, member->offset);
        put_number(&rows->cells, member->type->size, false);
        table_end_cell(rows);
        table_tree_name(rows, display_name(member->name, NULL), depth);
        table_type(rows, member->type);
        notes phrase = begin_notes(&rows->cells);
        if (member->bit_width)
            put_format(next_note(&phrase), "bits %u-%u", (unsigned)member->bit_offset,
                       (unsigned)(member->bit_offset + member->bit_width - 1));
        note_layout(&phrase, member->type);
        note_if(&phrase, used && !used[i], "unused");
        table_end_cell(rows);
        add_members(rows, innermost_element(member->type), NULL, depth + 1);
    }
}

/* Ends a title's line, and puts the type's members under it. */
static void put_members(task *work, const ush_type *type, const bool *used) {
    static const column columns[] = {{"Offset", STYLE_PLAIN, true},
                                     {"Size", STYLE_PLAIN, true},
                                     {"Member", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},
                                     {"Notes", STYLE_FAINT, false}};
    put_string(work->out, ")\n");
    table_begin(&work->rows, columns, COUNT_OF(columns));
    if (type)
        add_members(&work->rows, innermost_element(type), type->kind == USH_TYPE_STRUCT ? used : NULL, 0);
    put_table(work->out, &work->rows, 4, work->color);
}

static notes put_layout_title(task *work, const char *label, const char *name) {
    put_title(work, label, name);
    put_string(work->out, " (");
    return begin_notes(work->out);
}

static void note_bytes(const notes *phrase, uint64_t size) {
    put_number(next_note(phrase), size, false);
    put_string(phrase->out, size == 1 ? " byte" : " bytes");
}

static void note_block(const notes *phrase, const ush_block *block) {
    if (has_stride(block)) {
        if (block->type)
            put_type(next_note(phrase), block->type);
        note_number(phrase, "stride ", block->stride);
    } else {
        note_bytes(phrase, block->size);
    }
    if (block->layout)
        put_format(next_note(phrase), "%s layout", ush_layout_rule_name(block->layout));
    note_if(phrase, block->needs_scalar_layout, "needs scalarBlockLayout");
    note_if(phrase, block->needs_standard_layout, "needs uniformBufferStandardLayout");
}

static void put_buffer(task *work, const ush_resource *resource) {
    notes phrase = put_layout_title(work, "Buffer", display_name(resource->name, resource->block));
    note_block(&phrase, resource->block);
    put_members(work, resource->block->type, resource->block->members_used);
}

/* The items point into the reflection's own array, so that ties keep its order. */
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

static void put_resources(task *work, const ush_reflection *reflection) {
    bool is_spirv = reflection->format == USH_FORMAT_SPIRV;
    const column columns[] = {
        {is_spirv ? "Set" : "Space", STYLE_PLAIN, true},
        {is_spirv ? "Binding" : "Register", STYLE_PLAIN, true},
        {"Name", STYLE_PLAIN, false},
        {"Kind", STYLE_ACCENT, false},
        {"Count", STYLE_PLAIN, true},
        {"Access", STYLE_PLAIN, false},
        {"Notes", STYLE_FAINT, false},
    };
    uint32_t count = reflection->resource_count;
    resource_place *sorted = (resource_place *)resize(NULL, count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &reflection->resources[i];
    qsort((void *)sorted, count, sizeof *sorted, by_binding);

    put_title(work, count ? "Resources" : "No resources", NULL);
    put_string(work->out, "\n");
    table_begin(&work->rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < count; i++)
        add_resource(&work->rows, reflection, *sorted[i]);
    put_table(work->out, &work->rows, 4, work->color);
    for (uint32_t i = 0; i < count; i++)
        if ((*sorted[i])->block)
            put_buffer(work, *sorted[i]);
    free((void *)sorted);
}

static void put_push_constants(task *work, const ush_reflection *reflection,
                               const ush_push_constants *constants) {
    notes phrase = put_layout_title(work, "Push constants", display_name(constants->name, constants->block));
    note_block(&phrase, constants->block);
    note_number(&phrase, "starts at ", constants->offset ? constants->offset : USH_NONE);
    note_uses(&phrase, reflection, constants->uses, constants->use_count);
    put_members(work, constants->block->type, constants->block->members_used);
}

/* Only a struct has more to show than the pointer's own spelling did. */
static void put_pointer_target(task *work, const ush_type *target) {
    if (!innermost_element(target)->member_count)
        return;
    spelling spelt;
    notes phrase = put_layout_title(work, "Pointer target", spell_type(&spelt, target));
    spelling_free(&spelt);
    note_bytes(&phrase, target->size);
    note_layout(&phrase, target);
    put_members(work, target, NULL);
}

static void put_specialization_constants(task *work, const ush_reflection *reflection) {
    static const column columns[] = {{"ID", STYLE_PLAIN, true},
                                     {"Name", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},
                                     {"Default", STYLE_PLAIN, true},
                                     {"Value", STYLE_STRONG, true}};
    table *rows = &work->rows;
    put_title(work, "Specialization constants", NULL);
    put_string(work->out, "\n");
    table_begin(rows, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < reflection->specialization_constant_count; i++) {
        const ush_specialization_constant *constant = reflection->specialization_constants[i];
        table_number(rows, constant->id);
        table_text(rows, constant->name);
        table_type(rows, constant->type);
        put_scalar(&rows->cells, constant->type, constant->default_value);
        table_end_cell(rows);
        if (constant->value.unsigned_integer != constant->default_value.unsigned_integer)
            put_scalar(&rows->cells, constant->type, constant->value);
        table_end_cell(rows);
    }
    put_table(work->out, rows, 4, work->color);
}

void put_reflection_tables(task *work, const survey *found) {
    const ush_reflection *reflection = found->reflection;
    put_styled(work->out, work->file, STYLE_STRONG, work->color);
    put_string(work->out, "\n");
    put_requirements(work, reflection);
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        put_entry_point(work, reflection, reflection->entry_points[i]);
    put_resources(work, reflection);
    for (uint32_t i = 0; i < reflection->push_constants_count; i++)
        put_push_constants(work, reflection, reflection->push_constants[i]);
    for (uint32_t i = 0; i < found->target_count; i++)
        put_pointer_target(work, found->targets[i]);
    if (reflection->specialization_constant_count)
        put_specialization_constants(work, reflection);
}
