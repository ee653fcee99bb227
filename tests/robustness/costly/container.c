/* Costly containers, parts, root signatures and Shader Model 4 and 5 programs. */
#include "container_builder.h"

#include <unshade/container.h>
#include <unshade/edit.h>

/* ---- Parts whose rows all point at one big thing ---- */

static void one_part_many_times(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0};
    add_name(&part, count / 8);
    wrap_part(out, "BULK", &part, count, NULL);
}

static void rows_of_one_semantic(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0};
    ROW(&part, count, 8);
    for (uint32_t i = 0; i < count; i++)
        ROW(&part, 8 + count * 24, i, 0, 3, i, 0x0f0f);
    add_name(&part, 4000);
    wrap_part(out, "ISGN", &part, 1, NULL);
}

static void interfaces_of_one_list(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0};
    ROW(&part, 0, 0, count, count, 0, 0, 28);
    ROWS(&part, count, 1, count, 28, 28);
    wrap_part(out, "IFCE", &part, 1, NULL);
}

static void pipeline_bindings(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0};
    ROW(&part, 24, 0, 0, 0, 0, 0, 0, count, 16);
    ROWS(&part, count, 3, 0, 0, USH_NONE);
    wrap_part(out, "PSV0", &part, 1, NULL);
}

/* Sections of the kinds that RDAT and PDBI share. Frees them. */
static void add_sections(ush_buffer *part, const uint32_t kinds[4], ush_buffer sections[4]) {
    ROW(part, 0x10, 4);
    for (uint32_t i = 0, at = 24; i < 4; at += 8 + (uint32_t)sections[i++].size)
        append_word(part, at);
    for (size_t i = 0; i < 4; i++) {
        ROW(part, kinds[i], (uint32_t)sections[i].size);
        append_bytes(part, sections[i].data, sections[i].size);
        ush_buffer_free(&sections[i]);
    }
}

enum { STRINGS, LISTS, FIRST_TABLE, SECOND_TABLE };

static void functions_of_one_list(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0}, sections[4] = {{0}};
    add_name(&sections[STRINGS], count);
    ROW(&sections[LISTS], count);
    ROWS(&sections[LISTS], count, 0);
    ROW(&sections[FIRST_TABLE], 1, 32, 0, 2, 0, 0, 0, 0, 0, 0);
    ROW(&sections[SECOND_TABLE], count, 16);
    ROWS(&sections[SECOND_TABLE], count, 0, 0, 0, 0);
    add_sections(&part, (const uint32_t[]){1, 2, 3, 4}, sections);
    wrap_part(out, "RDAT", &part, 1, NULL);
}

/* A library's reflection file: a program with no functions, and then RDAT. Frees `part`. */
static void wrap_runtime_data(ush_buffer *out, ush_buffer *part) {
    static const char text[] =
        "target datalayout = \"e\"\n!dx.version = !{!0}\n!dx.shaderModel = !{!1}\n"
        "!dx.entryPoints = !{!2}\n!dx.counters = !{!3}\n!0 = !{i32 1, i32 3}\n"
        "!1 = !{!\"lib\", i32 6, i32 3}\n!2 = !{null, !\"\", null, null, null}\n!3 = !{}\n";
    ush_buffer library = {0};
    ush_container box;
    ush_part program;
    if (!ush_assemble(NULL, text, sizeof text - 1, NULL, ush_buffer_writer(&library), NULL) &&
        !ush_container_open(library.data, library.size, &box, NULL) &&
        ush_container_find(&box, "DXIL", &program)) {
        append_bytes(out, "STAT", 4);
        append_word(out, (uint32_t)program.size);
        append_bytes(out, program.data, program.size);
        append_bytes(out, "RDAT", 4);
        append_word(out, (uint32_t)part->size);
        append_bytes(out, part->data, part->size);
    }
    ush_buffer_free(&library);
    ush_buffer_free(part);
}

static void subobjects_of_one_root_signature(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0}, sections[4] = {{0}};
    add_name(&sections[STRINGS], 4);
    ROW(&sections[FIRST_TABLE], 2, count, 36, 0, 0, 0, 0, 0, 0);
    ROWS(&sections[FIRST_TABLE], count, 2, 0, 24);
    ROW(&sections[SECOND_TABLE], count, 24);
    ROWS(&sections[SECOND_TABLE], count, 1, 0, 0, (uint32_t)sections[FIRST_TABLE].size, 0, 0);
    add_sections(&part, (const uint32_t[]){1, 2, 5, 6}, sections);
    wrap_runtime_data(out, &part);
}

static void exports_of_one_name(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0}, sections[4] = {{0}};
    add_name(&sections[STRINGS], count);
    ROW(&sections[SECOND_TABLE], count, 8);
    ROWS(&sections[SECOND_TABLE], count, 0, 0);
    add_sections(&part, (const uint32_t[]){1, 2, 3, 4}, sections);
    wrap_runtime_data(out, &part);
}

static void sources_of_one_text(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0}, tables = {0}, sections[4] = {{0}};
    add_name(&sections[STRINGS], count);
    ROW(&sections[LISTS], count);
    ROWS(&sections[LISTS], count, 0);
    ROW(&sections[FIRST_TABLE], 1, 12, 0, USH_NONE, USH_NONE);
    ROW(&sections[SECOND_TABLE], 1, 8, count - 4, 0);
    add_sections(&tables, (const uint32_t[]){1, 2, 0x10001, 0x10002}, sections);
    ROW(&part, 0, (uint32_t)tables.size, (uint32_t)tables.size);
    append_bytes(&part, tables.data, tables.size);
    ush_buffer_free(&tables);
    wrap_part(out, "PDBI", &part, 1, NULL);
}

/* Each debug comment says that the `nop` after it writes 1,000 variables, with one long name. */
static void level9_variables(ush_buffer *out, uint32_t count) {
    enum { WRITES = 1000, NAME_AT = 68 + WRITES * 12, COMMENT_WORDS = 1 + NAME_AT / 4 + 257 };
    ush_buffer part = {0};
    ROW(&part, 0, 0, 0, 36, 0, 0, 0, 0, 0, 0xffff0200);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t nop_at = (uint32_t)part.size - 36 + 4 + COMMENT_WORDS * 4;
        ROW(&part, PAIR(0xfffe, COMMENT_WORDS), 0x47554244, 40, 0, 0, 0, 0, 1, 40, 1, 48, 0);
        ROW(&part, PAIR(1, 0xffff), nop_at, NAME_AT, NAME_AT, 0, WRITES, 68);
        ROWS(&part, WRITES, 0, 0, 0);
        add_name(&part, 1024);
        append_word(&part, 0);
    }
    append_word(&part, 0xffff);
    patch_word(&part, 8, (uint32_t)part.size - 36);
    wrap_part(out, "Aon9", &part, 1, NULL);
}

/* ---- Root signatures ---- */

static void tables_of_one_list(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0};
    ROW(&part, 2, count, 32, 0, 0, 0, count, 32 + count * 12);
    ROWS(&part, count, 0, 0, 24);
    for (uint32_t i = 0; i < count; i++)
        ROW(&part, 0, 1, i, 0, 0, USH_NONE);
    wrap_part(out, "RTS0", &part, 1, NULL);
}

static void root_parameters(ush_buffer *out, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "CBV(b%u), DescriptorTable(SRV(t0, space = %u), UAV(u%u)),\n", i, i, count - i);
}

/* Each float needs nine digits, the most that the printer must try. */
static void root_samplers(ush_buffer *out, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "\"StaticSampler(s%u, minLOD = 1.00000075e-36, maxLOD = 1.00000015e38), \" \\\n",
                      i);
}

/* ---- Programs ---- */

static void repeat(ush_buffer *out, uint32_t count, const char *lines) {
    while (count--)
        append_format(out, "%s", lines);
}

static void deep_flow(ush_buffer *out, uint32_t count) {
    append_format(out, "ps_5_0\ndcl_temps 1\n");
    repeat(out, count, "loop\nif_z r0.x\n");
    repeat(out, count, "break\nendif\nendloop\n");
}

static void long_switch(ush_buffer *out, uint32_t count) {
    append_format(out, "ps_5_0\ndcl_temps 1\nswitch r0.x\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "case l(%u)\n%s", i, i < count / 2 ? "" : "break\n");
    append_format(out, "endswitch\n");
}

static void many_functions(ush_buffer *out, uint32_t count) {
    append_format(out, "ps_5_0\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "label l%u\ncall l%u\n", i, (i + 1) % count);
}

/* The original describes none of them, so each is worth a warning. */
static void sampled_ranges(ush_buffer *out, uint32_t count) {
    append_format(out, "ps_5_1\ndcl_sampler S0[2:2], mode_comparison, space=0\ndcl_temps 1\n");
    for (uint32_t i = 2; i < count; i++)
        append_format(out, "dcl_resource_raw T%u[0:0], space=%u\nsample r0.x, r0.x, T%u[0].x, S0[2]\n", i,
                      i + 12, i);
}

static void long_lists(ush_buffer *out, uint32_t count) {
    append_format(out,
                  "ps_5_0\ndcl_constantbuffer CB0[2], dynamicIndexed\ndcl_temps 1\ndcl_function_body fb0\n"
                  "dcl_immediateConstantBuffer {");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "{%u.5, 1e-30, 3e38, 0},", i);
    append_format(out, "}\ndcl_function_table ft0 = {fb0");
    repeat(out, count, ", fb0");
    append_format(out, "}\nprintf \"");
    repeat(out, count, "\"[");
    append_format(out, "\"");
    repeat(out, count, ", -cb0[cb0[r0.x].x].x");
    append_format(out, "\n");
}

static void deep_indices(ush_buffer *out, uint32_t count) {
    append_format(out, "ps_5_0\nmov r0.x, ");
    repeat(out, count, "x0[");
}

/* Each row is new, and shares a long start of its name with all the others. */
static void full_signatures(ush_buffer *out, uint32_t count) {
    append_format(out, "// Output signature:\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "// A%0400u 0 N/A special NONE float YES\n", i);
    append_format(out, "ps_5_0\n");
}

static void long_header(ush_buffer *out, uint32_t count) {
    repeat(out, count,
           "// Input signature:\n// a remark x x x x\n// Resource Bindings:\n// a\n"
           "// Note: shader requires additional functionality:\n// 64 UAV slots\n//\n");
    append_format(out, "// Output signature:\n// A 0");
    repeat(out, count, " x");
    append_format(out, " 0 NONE float\nps_5_0\n");
    repeat(out, count, "// / /\n");
}

#define ORIGINAL "dxbc/ps_classes.dxbc"

const shape container_shapes[] = {
    {"container-one-part-many-times", one_part_many_times, 200000, false, "strip", "overlap", NULL},
    {"container-one-semantic", rows_of_one_semantic, 1000, false, "reflect", NULL, NULL},
    {"container-interfaces-one-list", interfaces_of_one_list, 20000, false, "list", "repeat each other",
     NULL},
    {"container-pipeline-bindings", pipeline_bindings, 50000, false, "parts", NULL, NULL},
    {"container-functions-one-list", functions_of_one_list, 30000, false, "parts", NULL, NULL},
    {"container-subobjects-one-signature", subobjects_of_one_root_signature, 20000, false, "reflect", NULL,
     NULL},
    {"container-exports-one-name", exports_of_one_name, 30000, false, "reflect", "limit", NULL},
    {"container-sources-one-text", sources_of_one_text, 30000, false, "sources", "limit", NULL},
    {"container-level-nine-variables", level9_variables, 10, false, "list", NULL, NULL},
    {"container-nested-types", nested_types, 100000, false, "reflect", "nesting limit", NULL},
    {"container-types-at-the-limit", types_at_the_limit, 10, false, "header", NULL, NULL},
    {"container-cyclic-types", cyclic_types, 10000, false, "reflect", "limit", NULL},
    {"container-tripling-types", tripling_types, 100, false, "list", "repeat each other", NULL},
    {"container-variables-one-name", variables_of_one_name, 200000, false, "reflect", NULL, NULL},
    {"container-variables-one-long-name", variables_of_one_long_name, 20000, false, "reflect",
     "repeat each other", NULL},
    {"container-variables-one-default", variables_of_one_default, 20000, false, "reflect",
     "repeat each other", NULL},
    {"container-buffers-one-list", buffers_of_one_list, 2000, false, "reflect", "repeat each other", NULL},
    {"container-resources-one-name", resources_of_one_name, 200000, false, "reflect", NULL, NULL},
    {"container-resources-one-register", resources_of_one_register, 10000, false, "reflect", NULL, NULL},
    {"container-resource-arrays", resource_arrays, 20000, false, "reflect", NULL, NULL},
    {"container-many-definitions", many_definitions, 40, false, "parts", NULL, NULL},
    {"container-tables-one-list", tables_of_one_list, 20000, false, "parts", "repeat", NULL},
    {"container-root-parameters", root_parameters, 10000, true, "parts", NULL, ORIGINAL},
    {"container-root-samplers", root_samplers, 3000, true, "parts", NULL, NULL},
    {"container-deep-flow", deep_flow, 30000, true, "graph", NULL, ORIGINAL},
    {"container-long-switch", long_switch, 50000, true, "graph", NULL, ORIGINAL},
    {"container-many-functions", many_functions, 20000, true, "graph", NULL, ORIGINAL},
    {"container-sampled-ranges", sampled_ranges, 10000, true, "rebind", NULL, "dxbc/ps_ranges.dxbc"},
    {"container-long-lists", long_lists, 10000, true, "list", NULL, ORIGINAL},
    {"container-full-signatures", full_signatures, 1000, true, "list", NULL, NULL},
    {"container-overfull-signature", full_signatures, 5000, true, "assemble", "more than 1024 rows", NULL},
    {"container-long-header", long_header, 20000, true, "list", NULL, ORIGINAL},
    {"container-deep-indices", deep_indices, 200000, true, "assemble", "indices nest", ORIGINAL},
    {0},
};
