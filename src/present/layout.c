/* What a program needs to use its shaders: their merged layout, and their buffers as a C header. */
#include "present/printer.h"

static const char *kind_name(const ush_layout_binding *binding) {
    return binding->kind || binding->register_class ? ush_resource_kind_name(binding->kind) : "mutable";
}

static void visit_binding_kind(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, kind_name(record));
}

static void visit_stage_names(visitor *visit, const field *row, const void *record) {
    for (uint32_t stages = FIELD_VALUE(uint32_t, row, record); stages; stages &= stages - 1)
        ushi_visit_string(visit, &ushi_list_item, shader_stage_key(lowest_bit(stages)));
}

static const field layout_binding_fields[] = {
    {FIELD(ush_layout_binding, name, STRING)},
    {COMPUTED("kind", visit_binding_kind)},
    {FIELD(ush_layout_binding, register_class, LETTER)},
    {FIELD(ush_layout_binding, binding, NUMBER), .omit = OMIT_NEVER},
    {FIELD(ush_layout_binding, count, NUMBER), .omit = OMIT_NEVER},
    {FIELD(ush_layout_binding, stages, COMPUTED_LIST), .compute = visit_stage_names},
    {FIELD(ush_layout_binding, descriptor_type, NUMBER)},
    {LIST_AS("mutable_descriptor_types", ush_layout_binding, mutable_types, mutable_type_count, NUMBERS),
     .omit = OMIT_ZERO},
    {FIELD(ush_layout_binding, stage_flags, NUMBER)},
    {0},
};

static const field layout_set_fields[] = {
    {FIELD(ush_layout_set, set, NUMBER), .omit = OMIT_NEVER},
    {LIST(ush_layout_set, bindings, binding_count, RECORDS), .fields = layout_binding_fields},
    {0},
};

static const field push_range_fields[] = {
    {FIELD(ush_push_range, offset, NUMBER)},
    {FIELD(ush_push_range, size, NUMBER)},
    {FIELD(ush_push_range, stages, COMPUTED_LIST), .compute = visit_stage_names},
    {FIELD(ush_push_range, stage_flags, NUMBER), .omit = OMIT_NEVER},
    {0},
};

static bool has_no_root_signature(const visitor *visit, const void *record) {
    (void)visit;
    return !((const ush_layout *)record)->root_signature;
}

/* The caller has written the text into the printer's cell. */
static void visit_cell_text(visitor *visit, const field *row, const void *record) {
    (void)record;
    span piece = take_cell((printer *)visit);
    if (piece.length)
        visit_bytes(visit, row, SCALAR_STRING, piece.data, piece.length);
}

static void visit_embedding_file(visitor *visit, const field *row, const void *record) {
    const ush_layout *layout = record;
    const ush_pipeline *pipeline = visit->scope;
    if (layout->embedding_stage < layout->stage_count)
        ushi_visit_string(visit, row,
                          pipeline->labels ? pipeline->labels[layout->stages[layout->embedding_stage]->shader]
                                           : "");
}

static const field layout_fields[] = {
    {COMPUTED_LIST("files", ushi_visit_files)},
    {LIST(ush_layout, stages, stage_count, RECORDS), .fields = ushi_pipeline_stage_fields},
    {LIST(ush_layout, sets, set_count, RECORDS), .fields = layout_set_fields},
    {LIST_AS("push_constant_ranges", ush_layout, push_ranges, push_range_count, RECORDS),
     .fields = push_range_fields, .applies = has_no_root_signature},
    {COMPUTED("root_signature", visit_cell_text)},
    {COMPUTED("embedded_root_signature", visit_embedding_file)},
    {LIST_AS("not_compared", ush_layout, not_compared.names, not_compared.count, STRINGS), .omit = OMIT_ZERO},
    {0},
};

static void cell_stages(printer *print, uint32_t stages) {
    for (; stages; stages &= stages - 1)
        text_string(ushi_next_note(print), shader_stage_key(lowest_bit(stages)));
    ushi_end_cell(print);
}

static void put_layout_title(printer *print, const char *title, uint32_t number) {
    text *out = &print->out;
    text_string(out, text_position(out) ? "\n" : "");
    ushi_begin_style(print, out, STYLE_STRONG);
    text_string(out, title);
    if (number != USH_NONE)
        text_unsigned(out, number);
    ushi_end_style(print, out, STYLE_STRONG);
    text_char(out, '\n');
}

/* Names a VkDescriptorType that a mutable binding can hold. */
static const char *descriptor_type_word(uint32_t type) {
    enum { ACCELERATION_STRUCTURE = 1000150000, SAMPLE_WEIGHT_IMAGE = 1000440000 };
    static const uint8_t kinds[] = {USH_RESOURCE_SAMPLER,
                                    USH_RESOURCE_COMBINED_IMAGE_SAMPLER,
                                    USH_RESOURCE_SAMPLED_IMAGE,
                                    USH_RESOURCE_STORAGE_IMAGE,
                                    USH_RESOURCE_UNIFORM_TEXEL_BUFFER,
                                    USH_RESOURCE_STORAGE_TEXEL_BUFFER,
                                    USH_RESOURCE_UNIFORM_BUFFER,
                                    USH_RESOURCE_STORAGE_BUFFER,
                                    [10] = USH_RESOURCE_INPUT_ATTACHMENT};
    if (type < COUNT_OF(kinds))
        return ush_resource_kind_name((ush_resource_kind)kinds[type]);
    if (type == ACCELERATION_STRUCTURE)
        return ush_resource_kind_name(USH_RESOURCE_ACCELERATION_STRUCTURE);
    return type == SAMPLE_WEIGHT_IMAGE ? "sample_weight_image" : "block_match_image";
}

static void put_mutable_types(printer *print, const ush_layout_binding *binding) {
    text *out = &print->out;
    TEXT_LITERAL(out, "  Binding ");
    text_unsigned(out, binding->binding);
    TEXT_LITERAL(out, " must allow ");
    for (uint32_t i = 0; i < binding->mutable_type_count; i++) {
        text_string(out, i ? ", " : "");
        text_string(out, descriptor_type_word(binding->mutable_types[i]));
    }
    text_char(out, '\n');
}

static void put_descriptor_set(printer *print, const ush_layout_set *set) {
    static const column columns[] = {{"Binding", STYLE_PLAIN, true},
                                     {"Name", STYLE_ACCENT, false},
                                     {"Kind", STYLE_PLAIN, false},
                                     {"Count", STYLE_PLAIN, true},
                                     {"Stages", STYLE_PLAIN, false}};
    put_layout_title(print, "Set ", set->set);
    for (BEGIN_TABLE(print, columns, 2, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < set->binding_count; i++) {
            const ush_layout_binding *binding = set->bindings[i];
            ushi_cell_number(print, binding->binding);
            ushi_cell_text(print, binding->name);
            ushi_cell_text(print, kind_name(binding));
            ushi_cell_descriptor_count(print, binding->count);
            cell_stages(print, binding->stages);
        }
    }
    for (uint32_t i = 0; i < set->binding_count; i++)
        if (set->bindings[i]->mutable_type_count)
            put_mutable_types(print, set->bindings[i]);
}

static void put_vulkan_layout(printer *print, const ush_layout *layout) {
    static const column columns[] = {
        {"Offset", STYLE_PLAIN, true}, {"Size", STYLE_PLAIN, true}, {"Stages", STYLE_PLAIN, false}};
    for (uint32_t i = 0; i < layout->set_count; i++)
        put_descriptor_set(print, layout->sets[i]);
    if (layout->push_range_count)
        put_layout_title(print, "Push-constant ranges", USH_NONE);
    else if (!layout->set_count)
        TEXT_LITERAL(&print->out, "No descriptor sets and no push constants\n");
    for (BEGIN_TABLE(print, columns, 2, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < layout->push_range_count; i++) {
            ushi_cell_number(print, layout->push_ranges[i]->offset);
            ushi_cell_number(print, layout->push_ranges[i]->size);
            cell_stages(print, layout->push_ranges[i]->stages);
        }
    }
}

/* They follow HLSL as comments, and so hold no name from a shader or a file. */
static void put_layout_notes(printer *print, const ush_layout *layout) {
    text *out = &print->out;
    if (layout->embedding_stage < layout->stage_count)
        TEXT_LITERAL(out,
                     "// Note: a shader already embeds a root signature, which may differ from this one.\n");
    for (uint32_t i = 0; i < layout->not_compared.count; i++) {
        text_string(out, layout->root_signature ? "// Note: " : i ? "Note: " : "\nNote: ");
        text_string(out, layout->not_compared.names[i]);
        TEXT_LITERAL(out, ".\n");
    }
}

ush_status ush_present_layout(ush_context *context, const ush_pipeline *pipeline, const ush_layout *layout,
                              const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    ush_pipeline given;
    ush_error failure;
    if (!ushi_pipeline_printer_open(&print, context, pipeline, &given, layout, options, writer, error))
        return ushi_printer_close(&print);
    if (layout->root_signature &&
        ush_root_signature_print(context, layout->root_signature,
                                 ushi_text_writer(print.is_json ? &print.cell : &print.out), &failure))
        ushi_adopt_error(&print.job, &failure);
    else if (print.is_json)
        ushi_write_document(&print, &(document){.fields = layout_fields, .record = layout, .scope = &given});
    else if (!layout->root_signature)
        put_vulkan_layout(&print, layout);
    if (!print.is_json && !print.job.status)
        put_layout_notes(&print, layout);
    return ushi_printer_close(&print);
}

ush_status ush_present_header(ush_context *context, const ush_reflection *reflection,
                              const ush_header_options *header_options, const ush_present_options *options,
                              ush_writer writer, ush_error *error) {
    static const field header_fields[] = {{COMPUTED("header", visit_cell_text)}, {0}};
    printer print;
    ush_error failure;
    if (!ushi_printer_open(&print, context, reflection, options, writer, error))
        return ushi_printer_close(&print);
    note_input_size(&print.job, reflection->shader_size);
    if (ush_write_header(context, reflection, header_options,
                         ushi_text_writer(print.is_json ? &print.cell : &print.out), &failure))
        ushi_adopt_error(&print.job, &failure);
    else if (print.is_json)
        ushi_write_document(
            &print, &(document){print.options.file, reflection->format, header_fields, reflection, NULL});
    return ushi_printer_close(&print);
}

ush_status ush_present_shared_header(ush_context *context, const ush_pipeline *pipeline,
                                     const ush_header_options *header_options,
                                     const ush_present_options *options, ush_writer writer,
                                     ush_error *error) {
    static const field fields[] = {
        {COMPUTED_LIST("files", ushi_visit_files)}, {COMPUTED("header", visit_cell_text)}, {0}};
    printer print;
    ush_pipeline given;
    ush_error failure;
    if (!ushi_pipeline_printer_open(&print, context, pipeline, &given, pipeline, options, writer, error))
        return ushi_printer_close(&print);
    if (ush_write_shared_header(context, given.shaders, given.shader_count, header_options,
                                ushi_text_writer(print.is_json ? &print.cell : &print.out), &failure))
        ushi_adopt_error(&print.job, &failure);
    else if (print.is_json)
        ushi_write_document(&print, &(document){.fields = fields, .record = &given, .scope = &given});
    return ushi_printer_close(&print);
}
