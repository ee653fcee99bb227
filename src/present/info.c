/* What kind of file a shader is, and what its bytes are spent on. */
#include "present/printer.h"

static const field stage_entry_fields[] = {
    {FIELD(ush_stage_entry, name, STRING)},
    {FIELD(ush_stage_entry, stage, ENUM), .name_of = shader_stage_key},
    {0},
};

static const field section_fields[] = {
    {FIELD(ush_section, name, STRING)},
    {FIELD(ush_section, offset, NUMBER_64)},
    {FIELD(ush_section, size, NUMBER_64)},
    {FIELD(ush_section, instruction_count, NUMBER)},
    {FIELD_AS("debug", ush_section, is_debug, BOOLEAN)},
    {0},
};

static bool has_either_byte_order(const visitor *visit, const void *record) {
    (void)visit;
    return ush_format_traits_of(((const ush_info *)record)->format)->family == USH_FAMILY_VULKAN;
}

static void visit_digest(visitor *visit, const field *row, const void *record) {
    const ush_info *info = record;
    if (info->digest_state != USH_DIGEST_NOT_APPLICABLE)
        visit_bytes(visit, row, SCALAR_BYTES, info->digest, sizeof info->digest);
}

enum { SHADER_HASH_SIZE = 16 };

static void visit_shader_hash(visitor *visit, const field *row, const void *record) {
    const ush_info *info = record;
    if (info->shader_hash)
        visit_bytes(visit, row, SCALAR_BYTES, info->shader_hash, SHADER_HASH_SIZE);
}

static const field info_fields[] = {
    {FIELD(ush_info, size, NUMBER_64)},
    {FIELD(ush_info, version, STRING)},
    {FIELD(ush_info, profile, STRING)},
    {FIELD(ush_info, producer, STRING)},
    {FIELD(ush_info, contents, STRING)},
    {FIELD(ush_info, big_endian, BOOLEAN), .applies = has_either_byte_order},
    {FIELD(ush_info, id_bound, NUMBER)},
    {COMPUTED("digest", visit_digest)},
    {FIELD(ush_info, digest_state, ENUM), .name_of = digest_state_key, .omit = OMIT_ZERO},
    {COMPUTED("shader_hash", visit_shader_hash)},
    {FIELD(ush_info, debug_name, STRING)},
    {FIELD(ush_info, migoto_hash, STRING)},
    {FIELD(ush_info, migoto_embedded_hash, STRING)},
    {FIELD(ush_info, migoto_bytecode_hash, STRING)},
    {FIELD(ush_info, helix_hash, STRING)},
    {FIELD(ush_info, function_count, NUMBER)},
    {FIELD(ush_info, block_count, NUMBER)},
    {FIELD(ush_info, instruction_count, NUMBER)},
    {LIST(ush_info, entry_points, entry_point_count, RECORDS), .fields = stage_entry_fields},
    {LIST(ush_info, sections, section_count, RECORDS), .fields = section_fields},
    {0},
};

static bool is_wrapped(const visitor *visit, const void *record) {
    (void)visit;
    return ush_shader_wrapper(((const shader_info *)record)->shader, 0);
}

static void visit_wrappers(visitor *visit, const field *row, const void *record) {
    const ush_wrapper *wrapper;
    for (uint32_t i = 0; (wrapper = ush_shader_wrapper(((const shader_info *)record)->shader, i)) != NULL;
         i++)
        ushi_visit_item(visit, row, i, wrapper);
}

const field ushi_shader_info_fields[] = {
    {INLINE(shader_info, info, info_fields)},
    {COMPUTED_LIST("wrappers", visit_wrappers), .fields = ushi_wrapper_fields, .applies = is_wrapped},
    {0},
};

/* Such as "SPIR-V 1.5" or "DXIL, Shader Model 6.6". */
static void add_format(printer *print, const ush_info *info) {
    const ush_format_traits *traits = ush_format_traits_of(info->format);
    text_string(&print->cell, traits->title);
    if (info->version) {
        if (strcmp(traits->version_title, traits->title) != 0)
            ushi_text_format(&print->cell, ", %s", traits->version_title);
        text_char(&print->cell, ' ');
        ushi_text_name(&print->cell, info->version);
    }
    ushi_add_fact(print, "Format", info->big_endian ? ", big-endian" : "");
}

static void add_wrapper_facts(printer *print, const ush_shader *shader) {
    const ush_wrapper *wrapper;
    for (uint32_t i = 0; (wrapper = ush_shader_wrapper(shader, i)) != NULL; i++) {
        text_string(&print->cell, ush_wrapper_kind_title(wrapper->kind));
        if (wrapper->version != USH_NONE)
            ushi_text_format(&print->cell, ", version %u", (unsigned)wrapper->version);
        ushi_end_fact(print, "Wrapper");
    }
}

static void add_counts(printer *print, const ush_info *info) {
    const uint32_t counts[] = {info->function_count, info->block_count, info->instruction_count};
    static const char *const nouns[] = {"function", "block", "instruction"};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i] != USH_NONE)
            ushi_text_count(ushi_next_note(print), counts[i], nouns[i]);
    if (!is_cell_empty(print))
        ushi_end_fact(print, "Code");
}

static void add_digest(printer *print, const ush_info *info) {
    text_string(&print->cell, ush_digest_state_name(info->digest_state));
    if (info->digest_state != USH_DIGEST_UNSIGNED) {
        text_string(&print->cell, " (");
        ushi_text_hex_bytes(&print->cell, info->digest, sizeof info->digest);
        text_string(&print->cell, ")");
    }
    ushi_end_fact(print, "Digest");
}

static void add_mod_hashes(printer *print, const ush_info *info) {
    if (info->migoto_hash) {
        ushi_text_format(&print->cell, "%s (embedded %s", info->migoto_hash, info->migoto_embedded_hash);
        if (info->migoto_bytecode_hash)
            ushi_text_format(&print->cell, ", bytecode %s", info->migoto_bytecode_hash);
        ushi_add_fact(print, "3Dmigoto", ")");
    }
    ushi_add_fact(print, "Helix", info->helix_hash);
}

static void put_facts(printer *print, const ush_shader *shader, const ush_info *info) {
    for (ushi_begin_facts(print, 2, false); ushi_next_table_pass(print);) {
        if (info->format != USH_FORMAT_UNKNOWN)
            add_format(print, info);
        add_wrapper_facts(print, shader);
        ushi_add_fact(print, "Profile", info->profile);
        ushi_add_fact(print, "Contents", info->contents);
        ushi_add_fact(print, "Producer", info->producer);
        ushi_text_count(&print->cell, info->size, "byte");
        ushi_end_fact(print, "Size");
        add_counts(print, info);
        if (info->id_bound != USH_NONE) {
            ushi_cell_text(print, "Id bound");
            ushi_cell_number(print, info->id_bound);
        }
        if (info->digest_state != USH_DIGEST_NOT_APPLICABLE)
            add_digest(print, info);
        if (info->shader_hash) {
            ushi_text_hex_bytes(&print->cell, info->shader_hash, SHADER_HASH_SIZE);
            ushi_end_fact(print, "Hash");
        }
        ushi_add_fact(print, "Debug name", info->debug_name);
        add_mod_hashes(print, info);
    }
}

static void put_entry_points(printer *print, const ush_info *info) {
    static const column columns[] = {{"Entry point", STYLE_PLAIN, false}, {"Stage", STYLE_ACCENT, false}};
    for (BEGIN_TABLE(print, columns, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < info->entry_point_count; i++) {
            ushi_cell_text(print, info->entry_points[i]->name);
            ushi_cell_text(print, ush_stage_name(info->entry_points[i]->stage));
        }
    }
}

static void add_section(printer *print, const ush_section *section, uint64_t file_size) {
    uint64_t tenths = (section->size * 1000 + file_size / 2) / file_size;
    ushi_cell_text(print, section->name);
    ushi_cell_hex(print, section->offset);
    ushi_cell_amount(print, section->size);
    text_unsigned(&print->cell, tenths / 10);
    text_string(&print->cell, ".");
    text_unsigned(&print->cell, tenths % 10);
    ushi_cell_text(print, "%");
    if (section->instruction_count != USH_NONE)
        ushi_text_amount(&print->cell, section->instruction_count);
    ushi_end_cell(print);
    ushi_cell_text(print, section->is_debug ? "debug" : NULL);
}

static void put_sections(printer *print, const ush_info *info) {
    const column columns[] = {
        {ush_format_traits_of(info->format)->is_container ? "Part" : "Section", STYLE_PLAIN, false},
        {"Offset", STYLE_PLAIN, true},
        {"Bytes", STYLE_PLAIN, true},
        {"Share", STYLE_PLAIN, true},
        {"Instructions", STYLE_PLAIN, true},
        {"", STYLE_ACCENT, false},
    };
    for (BEGIN_TABLE(print, columns, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < info->section_count; i++)
            add_section(print, info->sections[i], info->size);
    }
}

static void put_info(printer *print, const ush_shader *shader, const ush_info *info) {
    ushi_put_file_heading(print, "");
    put_facts(print, shader, info);
    put_entry_points(print, info);
    put_sections(print, info);
    for (uint32_t i = 0; ush_shader_wrapper(shader, i); i++)
        ushi_put_wrapper_tables(print, ush_shader_wrapper(shader, i));
}

ush_status ush_present_info(ush_context *context, const ush_shader *shader,
                            const ush_present_options *options, ush_writer writer, ush_error *error) {
    const ush_info *info;
    ush_status status = ush_describe(context, shader, &info, error);
    if (status)
        return status;
    printer print;
    bool is_open = ushi_printer_open(&print, context, true, options, writer, error);
    note_input_size(&print.job, ush_shader_size(shader));
    if (is_open && print.is_json)
        ushi_write_document(&print, &(document){print.options.file, info->format, ushi_shader_info_fields,
                                                &(shader_info){shader, info}, NULL});
    else if (is_open)
        put_info(&print, shader, info);
    ush_info_free(info);
    return ushi_printer_close(&print);
}
