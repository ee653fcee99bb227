/* Costly DXIL, as text. */
#include "dxil.h"

#include <string.h>

#define PS_FIXTURE "dxil/link_textured_ps.opt.dxil"
#define MAIN "define void @main() {\n ret void\n}\n"
#define HANDLES \
    "%H = type { i8* }\n%R = type { i32 }\n@r = external global %R\n" \
    "declare %H @dx.op.createHandleForLib(i32, %R)\ndeclare i32 @dx.op.bufferUpdateCounter(i32, %H, i8)\n"
#define MAKE_HANDLE " %r = load %R, %R* @r\n %h0 = call %H @dx.op.createHandleForLib(i32 160, %R %r)\n"
#define USE_HANDLE " call i32 @dx.op.bufferUpdateCounter(i32 70, %H %h#, i8 1)\n"
#define ONE_UAV \
    "!{null, !{!{i32 0, %R* @r, !\"r\", i32 0, i32 0, i32 1, i32 11, i1 0, i1 0, i1 0, null}}, null, null}"
#define ONE_BUFFER "!{null, null, !{!{i32 0, %S0* undef, !\"b\", i32 0, i32 0, i32 1, i32 16, null}}, null}"
#define FIELD "!{i32 6, !\"m\", i32 3, i32 0, i32 7, i32 9}"

enum { NESTING_LIMIT = 256 };

static void put(ush_buffer *out, const char *text) {
    append_bytes(out, text, strlen(text));
}

/* In the pattern, # is the number of the repeat, and ^ is the next. */
static void repeat(ush_buffer *out, uint32_t count, const char *pattern) {
    for (uint32_t i = 0; i < count; i++) {
        for (const char *at = pattern; *at;) {
            size_t plain = strcspn(at, "#^");
            append_bytes(out, at, plain);
            at += plain;
            if (*at)
                append_format(out, "%u", i + (*at++ == '^'));
        }
    }
}

static void put_list(ush_buffer *out, const char *start, uint32_t count, const char *pattern,
                     const char *end) {
    put(out, start);
    repeat(out, count, pattern);
    put(out, end);
}

/* Leaves the list of entry points open. */
static void begin_entries(ush_buffer *out, const char *kind, const char *function, const char *resources) {
    append_format(out,
                  "!dx.version = !{!{i32 1, i32 8}}\n!dx.shaderModel = !{!{!\"%s\", i32 6, i32 8}}\n"
                  "!dx.entryPoints = !{!{%s, !\"main\", null, %s, null}",
                  kind, function, resources);
}

static void end_shader(ush_buffer *out, const char *resources) {
    begin_entries(out, "ps", "void ()* @main", resources);
    put(out, "}\n");
}

static void end_with_main(ush_buffer *out) {
    put(out, MAIN);
    end_shader(out, "null");
}

static void end_library(ush_buffer *out, const char *resources) {
    begin_entries(out, "lib", "null", resources);
    put(out, "}\n");
}

/* ---- Depth ---- */

static void put_nest(ush_buffer *out, const char *start, uint32_t depth, const char *open, const char *middle,
                     const char *close) {
    put_list(out, start, depth, open, middle);
    put_list(out, "", depth, close, "\n");
}

static void deep_text(ush_buffer *out, uint32_t count) {
    put_nest(out, "@t = external global ", count, "{ ", "i8", " }");
    end_with_main(out);
}

/* Every recursion goes as deep as it may, on the small stack. */
static void nests_at_the_limit(ush_buffer *out, uint32_t count) {
    enum { DEPTH = NESTING_LIMIT - 4 };
    (void)count;
    put_nest(out, "@t = external global ", DEPTH, "[1 x ", "i8", "]");
    put_nest(out, "@e = global i32 ", DEPTH, "select (i1 true, i32 1, i32 ", "2", ")");
    put_nest(out, "!tuples = !{", DEPTH, "!{", "}", "}");
    put_nest(out, "!scopes = !{", DEPTH, "!DILexicalBlock(scope: ", "null", ")");
    put(out, "}\n");
    repeat(out, DEPTH, "%S# = type { %S^ }\n");
    append_format(out, "%%S%u = type { float }\n", DEPTH);
    put_nest(out, "@c = global %S0 ", DEPTH, "{ %S^ ", "{ float 0.1 }", " }");
    put_list(out, "!dx.typeAnnotations = !{!{i32 0", DEPTH + 1, ", %S# undef, !{i32 4, " FIELD "}",
             "}}\n" MAIN);
    end_shader(out, ONE_BUFFER);
}

static void chain_of_pointers(ush_buffer *out, uint32_t count) {
    put_list(out, "@p = external global i8", count, "*", "\n");
    end_with_main(out);
}

static void cycle_of_metadata(ush_buffer *out, uint32_t count) {
    put_list(out, "!top = !{!0}\n", count, "!# = !{!^, !^}\n", "");
    append_format(out, "!%u = !{!0}\n", count);
    end_with_main(out);
}

static void put_annotated_structs(ush_buffer *out, uint32_t count, const char *last_members) {
    repeat(out, count, "%S# = type { %S^, %S^, %S^ }\n");
    append_format(out, "%%S%u = type { %s }\n!0 = " FIELD "\n", count, last_members);
    put_list(out, "!dx.typeAnnotations = !{!{i32 0", count + 1, ", %S# undef, !{i32 4, !0, !0, !0}",
             "}}\n" MAIN);
    end_shader(out, ONE_BUFFER);
}

static void tripling_structs(ush_buffer *out, uint32_t count) {
    put_annotated_structs(out, count, "float");
}

static void cycle_of_structs(ush_buffer *out, uint32_t count) {
    put_annotated_structs(out, count, "%S0");
}

/* ---- Length ---- */

static void long_switch_and_phi(ush_buffer *out, uint32_t count) {
    put_list(out, "define void @main() {\nentry:\n switch i32 0, label %end [", count, " i32 #, label %b#",
             "]\n");
    repeat(out, count, "b#:\n br label %end\n");
    put_list(out, "end:\n phi i32 [0, %entry]", count, ", [#, %b#]", "\n ret void\n}\n");
    end_shader(out, "null");
}

/* The numbers differ only in their high bits, and the names only in their middles. */
static void colliding_keys(ush_buffer *out, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "!%u = !{i64 %llu, [%llu x i8] undef}\n!aaaaaaaa%uaaaaaaaa = !{!%u}\n", i << 16,
                      (unsigned long long)i << 40, (unsigned long long)i << 40, i, i << 16);
    end_with_main(out);
}

static void put_handle_chain(ush_buffer *out, uint32_t count, const char *link) {
    put_list(out, HANDLES "define void @f(i1 %c) {\n" MAKE_HANDLE, count, link, "");
    append_format(out, " call i32 @dx.op.bufferUpdateCounter(i32 70, %%H %%h%u, i8 1)\n ret void\n}\n",
                  count);
    end_library(out, ONE_UAV);
}

static void handle_chain(ush_buffer *out, uint32_t count) {
    put_handle_chain(out, count, " %h^ = select i1 %c, %H %h#, %H %h0\n");
}

static void handle_chain_used_throughout(ush_buffer *out, uint32_t count) {
    put_handle_chain(out, count, " %h^ = select i1 %c, %H %h#, %H %h0\n" USE_HANDLE);
}

/* ---- Many users of one large thing ---- */

static void entries_over_one_call_chain(ush_buffer *out, uint32_t count) {
    repeat(out, count, "define void @f#() {\n call void @f^()\n ret void\n}\n");
    append_format(out, "define void @f%u() {\n", count);
    put_list(out, MAKE_HANDLE, 1, USE_HANDLE, " ret void\n}\n" HANDLES);
    end_library(out, ONE_UAV);
}

/* Each function adds a variable to what its callers reach, so no summary is short. */
static void entries_over_a_chain_of_variables(ush_buffer *out, uint32_t count) {
    repeat(out, count,
           "@v# = addrspace(3) global i32 undef\n"
           "define void @f#() {\n store i32 0, i32 addrspace(3)* @v#\n call void @f^()\n ret void\n}\n");
    append_format(out, "define void @f%u() {\n ret void\n}\n", count);
    /* For a later validator, the assembler would add up each function's variables, and refuse it first. */
    put(out, "!dx.valver = !{!{i32 1, i32 7}}\n");
    end_library(out, "null");
}

static void put_entries(ush_buffer *out, uint32_t count, const char *entry) {
    repeat(out, count, "define void @f#() {\n ret void\n}\n");
    begin_entries(out, "lib", "null", "null");
    put_list(out, "", count, entry, "}\n");
}

static void entries_with_one_signature(ush_buffer *out, uint32_t count) {
    put(out, "!1 = !{i32 0, !\"A\", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 4, i32 0, i8 0, null}\n");
    put_list(out, "!0 = !{!1", count, ", !1", "}\n");
    put_entries(out, count, ", !{void ()* @f#, !\"\", !{null, null, !0}, null, !{i32 8, i32 3}}");
}

static void nodes_with_one_list_of_outputs(ush_buffer *out, uint32_t count) {
    put_list(out, "!1 = !{i32 1, i32 6}\n!0 = !{!1", count, ", !1", "}\n");
    put_entries(out, count, ", !{void ()* @f#, !\"\", null, null, !{i32 8, i32 15, i32 21, !0}}");
}

static void functions_with_one_constant(ush_buffer *out, uint32_t count) {
    repeat(out, count, "define void @f#() {\n load i8*, i8** bitcast (%T* @table to i8**)\n ret void\n}\n");
    put_list(out, "%T = type { i8*", count, ", void ()*", " }\n");
    put_list(out, "@table = global %T { i8* null", count, ", void ()* @f#", " }\n");
    end_library(out, "null");
}

static void members_with_one_list_of_bit_fields(ush_buffer *out, uint32_t count) {
    put_list(out, "!2 = !{i32 12, i32 0", 127, ", i32 99, i32 0", "}\n");
    put_list(out, "!1 = !{i32 3, i32 0, i32 11, !{!2", 127, ", !2", "}}\n");
    put_list(out, "%S0 = type { i32", count, ", i32", " }\n");
    put_list(out, "!dx.typeAnnotations = !{!{i32 0, %S0 undef, !{i32 4, !1", count, ", !1", "}}}\n" MAIN);
    end_shader(out, ONE_BUFFER);
}

/* A buffer with `count` members, and code that reads it as often. */
static void put_buffer_reads(ush_buffer *out, uint32_t count, const char *read) {
    put_list(out, "%S0 = type { i32", count, ", i32", " }\n!1 = " FIELD "\n");
    put_list(out, "!dx.typeAnnotations = !{!{i32 0, %S0 undef, !{i32 4, !1", count, ", !1", "}}}\n");
    put(out, "%H = type { i8* }\n%P = type { i32, i32 }\n%Row = type { i32, i32, i32, i32 }\n"
             "declare %H @dx.op.createHandle(i32, i8, i32, i32, i1)\n"
             "declare %H @dx.op.createHandleFromHeap(i32, i32, i1, i1)\n"
             "declare %H @dx.op.annotateHandle(i32, %H, %P)\n"
             "declare %Row @dx.op.cbufferLoadLegacy(i32, %H, i32)\n");
    put_list(out,
             "define void @main() {\n %h = call %H @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 0)\n",
             count, read, " ret void\n}\n");
    end_shader(out, ONE_BUFFER);
}

#define READ_ROW(row) \
    " %r# = call %Row @dx.op.cbufferLoadLegacy(i32 59, %H %h, i32 " row ")\n %x# = extractvalue %Row %r#, " \
    "0\n"

static void indexes_of_many_strides(ush_buffer *out, uint32_t count) {
    put_buffer_reads(out, count, " %i# = mul i32 undef, ^\n" READ_ROW("%i#"));
}

static void heap_indexes_from_one_buffer(ush_buffer *out, uint32_t count) {
    put_buffer_reads(
        out, count,
        READ_ROW("#") " %d# = call %H @dx.op.createHandleFromHeap(i32 218, i32 %x#, i1 0, i1 0)\n"
                      " call %H @dx.op.annotateHandle(i32 216, %H %d#, %P { i32 2, i32 1033 })\n");
}

static void one_struct_annotated_often(ush_buffer *out, uint32_t count) {
    put_list(out, "%S0 = type { i32", count, ", i32", " }\n!1 = " FIELD "\n");
    put_list(out, "!0 = !{i32 4, !1", count, ", !1", "}\n");
    put_list(out, "!dx.typeAnnotations = !{!{i32 0", count, ", %S0 undef, !0", "}}\n" MAIN);
    end_shader(out, ONE_BUFFER);
}

static void calls_with_one_attribute_group(ush_buffer *out, uint32_t count) {
    put_list(out, "attributes #0 = {", count, " \"a#\"", " }\ndefine void @main() {\n");
    for (uint32_t i = 0; i < count; i++)
        put(out, " call void @main() #0 nounwind\n");
    put(out, " ret void\n}\n");
    end_shader(out, "null");
}

#define WORK "work limit"
#define NESTING "nesting limit"

/* ---- Debug locations ---- */

/* Each instruction has a location of its own, inside the scope !0 and inlined at the location !1. */
static void begin_located_code(ush_buffer *out, uint32_t count) {
    put_list(out, "define void @main() {\n", count,
             " fence seq_cst, !dbg !DILocation(line: ^, scope: !0, inlinedAt: !1)\n", " ret void\n}\n");
    end_shader(out, "null");
    put(out, "!llvm.module.flags = !{!{i32 2, !\"Debug Info Version\", i32 3}}\n");
    put(out, "!llvm.dbg.cu = !{!DICompileUnit(language: DW_LANG_C_plus_plus, file: !DIFile(filename: \"a\", "
             "directory: \"\"))}\n");
}

static void cycle_of_scopes(ush_buffer *out, uint32_t count) {
    begin_located_code(out, count);
    put(out, "!0 = distinct !DILexicalBlock(scope: !0)\n!1 = !DILocation(line: 1, scope: !0)\n");
}

static void cycle_of_inlined_calls(ush_buffer *out, uint32_t count) {
    begin_located_code(out, count);
    put(out,
        "!0 = !DISubprogram(name: \"f\")\n!1 = distinct !DILocation(line: 1, scope: !0, inlinedAt: !1)\n");
}

static void put_inlined_calls(ush_buffer *out, uint32_t count, uint32_t depth) {
    begin_located_code(out, count);
    put(out, "!0 = !DISubprogram(name: \"f\")\n");
    for (uint32_t i = 1; i < depth; i++)
        append_format(out, "!%u = !DILocation(line: 1, scope: !0, inlinedAt: !%u)\n", i, i + 1);
    append_format(out, "!%u = !DILocation(line: 1, scope: !0)\n", depth);
}

static void chain_of_inlined_calls(ush_buffer *out, uint32_t count) {
    put_inlined_calls(out, count, count);
}

static void inlined_calls_at_the_limit(ush_buffer *out, uint32_t count) {
    put_inlined_calls(out, count, NESTING_LIMIT - 4);
}

static void locations_in_one_long_name(ush_buffer *out, uint32_t count) {
    begin_located_code(out, count);
    put_list(out, "!0 = !DISubprogram(file: !DIFile(filename: \"", count, "folder-name/",
             "\", directory: \"\"))\n");
    put(out, "!1 = !DILocation(line: 1, scope: !0)\n");
}

const shape dxil_shapes[] = {
    {"dxil-records-of-no-bits", dxil_records_of_no_bits, 20000, false, "list", NULL, NULL},
    {"dxil-elements-of-no-bits", dxil_elements_of_no_bits, 50000, false, "list", "elements of no bits", NULL},
    {"dxil-one-name", dxil_values_with_one_name, 200000, false, "list", NULL, NULL},
    {"dxil-one-struct-name", dxil_structs_with_one_name, 20000, false, "list", NULL, NULL},
    {"dxil-array-chain", dxil_chain_of_arrays, 20000, false, "list", WORK, NULL},
    {"dxil-tripling-types", dxil_tripling_types, 60, false, "list", WORK, NULL},
    {"dxil-tripling-constants", dxil_tripling_constants, 60, false, "list", WORK, NULL},
    {"dxil-constant-cycle", dxil_cycle_of_constants, 20000, false, "list", NESTING, NULL},
    {"dxil-deepening-constants", dxil_constants_deepening_by_one, 400, false, "list-extras", NESTING, NULL},
    {"dxil-wrapped-constant", dxil_one_constant_in_much_metadata, 4000, false, "list", WORK, NULL},
    {"dxil-shared-floats", dxil_one_table_of_floats_for_many, 200, false, "list-extras", WORK, NULL},
    {"dxil-shared-arguments", dxil_bodies_with_many_arguments, 1000, false, "list", WORK, NULL},
    {"dxil-deep-text", deep_text, 100000, true, "assemble", NESTING, NULL},
    {"dxil-at-nesting-limit", nests_at_the_limit, 10, true, "list-extras", NULL, PS_FIXTURE},
    {"dxil-pointer-chain", chain_of_pointers, 100000, true, "assemble", NESTING, NULL},
    {"dxil-metadata-cycle", cycle_of_metadata, 30000, true, "list", NULL, NULL},
    {"dxil-tripling-structs", tripling_structs, 60, true, "list", WORK, NULL},
    {"dxil-struct-cycle", cycle_of_structs, 100, true, "reflect", NESTING, NULL},
    {"dxil-scope-cycle", cycle_of_scopes, 1000, true, "graph-comments", NESTING, NULL},
    {"dxil-inlining-cycle", cycle_of_inlined_calls, 1000, true, "graph-comments", NESTING, NULL},
    {"dxil-inlining-chain", chain_of_inlined_calls, 5000, true, "graph-comments", NESTING, NULL},
    {"dxil-deep-inlining", inlined_calls_at_the_limit, 1000, true, "graph-comments", NULL, NULL},
    {"dxil-long-file-name", locations_in_one_long_name, 5000, true, "graph-comments", WORK, NULL},
    {"dxil-switch-and-phi", long_switch_and_phi, 20000, true, "graph", NULL, NULL},
    {"dxil-colliding-keys", colliding_keys, 10000, true, "list", NULL, NULL},
    {"dxil-handle-chain", handle_chain, 20000, true, "reflect", NULL, NULL},
    {"dxil-used-handle-chain", handle_chain_used_throughout, 3000, true, "reflect", WORK, NULL},
    {"dxil-call-chain", entries_over_one_call_chain, 5000, true, "reflect", NULL, NULL},
    {"dxil-variable-chain", entries_over_a_chain_of_variables, 10000, true, "reflect", WORK, NULL},
    {"dxil-shared-signature", entries_with_one_signature, 1000, true, "reflect", WORK, NULL},
    {"dxil-shared-outputs", nodes_with_one_list_of_outputs, 1000, true, "assemble", WORK, NULL},
    {"dxil-shared-table", functions_with_one_constant, 4000, true, "assemble", WORK, NULL},
    {"dxil-shared-bit-fields", members_with_one_list_of_bit_fields, 1000, true, "reflect", WORK, NULL},
    {"dxil-many-strides", indexes_of_many_strides, 4000, true, "reflect", WORK, NULL},
    {"dxil-heap-indexes", heap_indexes_from_one_buffer, 4000, true, "reflect", WORK, NULL},
    {"dxil-repeated-annotation", one_struct_annotated_often, 2000, true, "assemble", WORK, PS_FIXTURE},
    {"dxil-shared-attributes", calls_with_one_attribute_group, 1000, true, "assemble", WORK, NULL},
    {0},
};
