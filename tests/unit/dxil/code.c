/* DXIL's record of instructions. What is expected comes from the HLSL in tests/fixtures/source. */
#include "editing.h"

#include <stdio.h>
#include <unshade/code.h>
#include <unshade/wrappers.h>

static ush_error error;

static const ush_code *code_of(const ush_shader *shader) {
    const ush_code *code;
    assert_ok(ush_read_code(NULL, shader, NULL, &code, &error), &error);
    return code;
}

static void append(ush_buffer *buffer, const char *text) {
    assert_true(ush_buffer_writer(buffer).write(buffer, text, strlen(text)));
}

/* Each expected line is an opcode and all that it reaches, such as "Sample: albedo with trilinear". */
#define assert_reaches(shader, ...) expect_reaches(shader, (const char *const[]){__VA_ARGS__, NULL})

static void expect_reaches(const ush_shader *shader, const char *const *expected) {
    const ush_code *code = code_of(shader);
    ush_buffer lines = {0};
    assert_true(code->has_references);
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const ush_instruction *instruction = code->instructions[i];
        append(&lines, "\n");
        append(&lines, instruction->opcode);
        for (uint32_t j = 0; j < instruction->reference_count; j++) {
            append(&lines, !j ? ": " : instruction->references[j]->is_sampler_of_previous ? " with " : ", ");
            append(&lines, instruction->references[j]->name);
        }
    }
    for (char line[256]; *expected; expected++) {
        assert_true(snprintf(line, sizeof line, "\n%s\n", *expected) > 0);
        if (!lines.data || !strstr(lines.data, line))
            fail_msg("no line is '%s' in:%s", *expected, lines.data);
    }
    ush_buffer_free(&lines);
    ush_code_free(code);
}

static const ush_reference *reference_named(const ush_code *code, const char *name) {
    uint32_t at = 0;
    while (at + 1 < code->reference_count && strcmp(code->references[at]->name, name) != 0)
        at++;
    assert_string_equal(code->references[at]->name, name);
    return code->references[at];
}

static const ush_instruction *first_with_opcode(const ush_code *code, const char *opcode) {
    uint32_t at = 0;
    while (at + 1 < code->instruction_count && strcmp(code->instructions[at]->opcode, opcode) != 0)
        at++;
    assert_string_equal(code->instructions[at]->opcode, opcode);
    return code->instructions[at];
}

/* ---- Names ---- */

static void names_members_of_buffers(void **state) {
    (void)state;
    assert_reaches(fixture_shader("ps_member_use.opt"), "CBufferLoadLegacy: Plain.first.yz",
                   "extractvalue: Plain.first.z", "CBufferLoadLegacy: frame.lights[].direction",
                   "extractvalue: Blur.weights[].x", "extractvalue: sun.direction.w",
                   "RawBufferLoad: trails[0].samples[]", "extractvalue: decals[].normal",
                   "Sample: both with smooth", "GetDimensions: measured");
    static const char *const variants[] = {"ps_buffer_layouts.opt", "ps_buffer_layouts.old",
                                           "ps_buffer_layouts.debug"};
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        assert_reaches(fixture_shader(variants[i]), "CreateHandle: padded[]",
                       "extractvalue: padded[].grid[1][2]", "extractvalue: tight[].grid[0][1]",
                       "extractvalue: Mixed.late", "extractvalue: Mixed.early.y");
}

static void gives_registers_without_names(void **state) {
    (void)state;
    assert_reaches(fixture_shader("ps_member_use.stripped"), "CBufferLoadLegacy: cb3[0].yz",
                   "extractvalue: cb0[14].w", "extractvalue: cb1[].x", "Sample: t3 with s0");
}

static void references_lead_into_the_reflection(void **state) {
    (void)state;
    const ush_shader *shader = fixture_shader("ps_member_use.opt");
    const ush_reflection *reflection = reflection_of(shader);
    const ush_code *code = code_of(shader);
    const ush_reference *member = reference_named(code, "Plain.third.y");
    assert_int_equal(member->kind, USH_REFERENCE_RESOURCE);
    assert_string_equal(reflection->resources[member->index]->name, "Plain");
    assert_int_equal(member->offset, 36);
    const ush_reference *loaded = reference_named(code, "ResourceDescriptorHeap[decals[].normal]");
    assert_int_equal(loaded->kind, USH_REFERENCE_HEAP_ACCESS);
    assert_string_equal(reflection->heap_accesses[loaded->index]->index_member, "decals[].normal");
    const ush_reference *fixed = reference_named(code, "ResourceDescriptorHeap[7][1].x");
    assert_int_equal(reflection->heap_accesses[fixed->index]->index_constant, 7);
    for (uint32_t i = 0; i < code->reference_count; i++)
        if (code->references[i]->kind == USH_REFERENCE_HEAP_ACCESS)
            assert_in_range(code->references[i]->index, 0, reflection->heap_access_count - 1);
    ush_code_free(code);
}

static void follows_handles_through_a_library(void **state) {
    (void)state;
    static const char *const variants[] = {"lib_handle_flow.od", "lib_handle_flow.offline"};
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        assert_reaches(fixture_shader(variants[i]), "SampleCmpLevelZero: shadow with nearer",
                       "SampleLevel: night, day with sharp, smooth", "AtomicBinOp: particles[].hits, Add",
                       "extractvalue: Halves.high", "extractvalue: Frame.weights[].y", "store: near_tile[]");
}

static void names_inputs_and_outputs(void **state) {
    (void)state;
    assert_reaches(fixture_shader("ps_buffer_layouts.stripped"), "LoadInput: UV0.y", "LoadInput: ID0",
                   "StoreOutput: SV_Target.w");
    assert_reaches(fixture_shader("hs_isoline_patch.lines"), "LoadInput: POSITION0.w",
                   "StorePatchConstant: SV_TessFactor1", "OutputControlPointID: SV_OutputControlPointID");
    const ush_code *hull = code_of(fixture_shader("hs_isoline_patch.lines"));
    const ush_code *domain = code_of(fixture_shader("ds_rectangular_domains.isoline"));
    assert_int_equal(reference_named(hull, "SV_TessFactor")->kind, USH_REFERENCE_OUTPUT);
    assert_int_equal(reference_named(domain, "SV_TessFactor")->kind, USH_REFERENCE_INPUT);
    ush_code_free(hull);
    ush_code_free(domain);
}

static void names_variables_and_payloads(void **state) {
    (void)state;
    assert_reaches(fixture_shader("cs_atomics.opt"), "atomicrmw: bins[4]", "cmpxchg: owner", "store: bins[]");
    assert_reaches(fixture_shader("ms_triangle_outputs.opt"), "load: Payload.origins[].z",
                   "load: Payload.material");
    assert_reaches(fixture_shader("lib_payloads.opt"), "store: Radiance.depth", "store: Lookup.keys[2]",
                   "TraceRay: scene, Shadow, RAY_FLAG_NONE");
}

static void says_what_numbers_mean(void **state) {
    (void)state;
    const ush_shader *atomics = fixture_shader("cs_atomics.opt");
    assert_reaches(atomics, "Barrier: SyncThreadGroup | TGSMFence", "Barrier: UAVFenceGlobal | TGSMFence",
                   "AtomicBinOp: depths, IMin", "AtomicBinOp: totals, UMax", "AtomicBinOp: locks[], Exchange",
                   "ThreadId: SV_DispatchThreadID.y");
    assert_reaches(assembled(replaced(listing_of(atomics), "(i32 80, i32 9)", "(i32 80, i32 65)"), atomics),
                   "Barrier: SyncThreadGroup | 0x40");
    assert_reaches(fixture_shader("cs_float_constants.opt"), "BufferStore: floats[0]",
                   "BufferStore: floats[1], 0.1, 0.33333334, 3.1415927, 16777216",
                   "BufferStore: floats[3], inf, -inf, nan", "SplitDouble: 1.2345678");
}

/* The listing of a debug build is of its debug program, which has more lines than the code. */
static void a_listing_has_each_instruction_and_still_assembles(void **state) {
    (void)state;
    static const char *const names[] = {"debug_spliced_body.opt", "ps_buffer_layouts.debug",
                                        "lib_ray_stages.opt"};
    ush_code_options options = {.size = sizeof options,
                                .flags = USH_CODE_SHOW_REFERENCES | USH_CODE_SHOW_SOURCE};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ush_shader *shader = fixture_shader(names[i]);
        ush_buffer text = {0};
        const ush_code *code;
        assert_ok(ush_list_code(NULL, shader, &options, ush_buffer_writer(&text), &code, &error), &error);
        assert_true(same_bytes(assembled(text.data, shader), assembled(listing_of(shader), shader)));
        for (uint32_t j = 0; j < code->instruction_count; j++) {
            const ush_instruction *instruction = code->instructions[j];
            text.data[instruction->listing_offset + instruction->listing_size] = '\0';
            assert_contains(text.data + instruction->listing_offset, instruction->opcode);
        }
        ush_code_free(code);
        ush_buffer_free(&text);
    }
}

/* ---- Classes and functions ---- */

static void classes_instructions(void **state) {
    (void)state;
    static const struct {
        const char *shader, *opcode;
        ush_instruction_class expected;
    } cases[] = {{"ps_member_use.opt", "Sample", USH_CLASS_TEXTURE},
                 {"ps_member_use.opt", "TextureLoad", USH_CLASS_TEXTURE},
                 {"ps_member_use.opt", "CBufferLoadLegacy", USH_CLASS_MEMORY},
                 {"ps_member_use.opt", "LoadInput", USH_CLASS_MEMORY},
                 {"ps_member_use.opt", "AnnotateHandle", USH_CLASS_OTHER},
                 {"ps_member_use.opt", "extractvalue", USH_CLASS_OTHER},
                 {"ps_member_use.opt", "fcmp", USH_CLASS_FLOAT},
                 {"ps_member_use.opt", "uitofp", USH_CLASS_FLOAT},
                 {"ps_member_use.opt", "Discard", USH_CLASS_FLOW},
                 {"cs_atomics.opt", "icmp", USH_CLASS_INTEGER},
                 {"cs_atomics.opt", "atomicrmw", USH_CLASS_MEMORY},
                 {"cs_atomics.opt", "Barrier", USH_CLASS_FLOW},
                 {"cs_atomics.opt", "br", USH_CLASS_FLOW},
                 {"cs_float_constants.opt", "SplitDouble", USH_CLASS_DOUBLE},
                 {"lib_device_needs.opt", "WaveActiveOp", USH_CLASS_WAVE},
                 {"lib_handle_flow.offline", "call", USH_CLASS_FLOW},
                 {"debug_spliced_body.opt", "Sqrt", USH_CLASS_FLOAT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ush_code *code = code_of(fixture_shader(cases[i].shader));
        assert_int_equal(first_with_opcode(code, cases[i].opcode)->instruction_class, cases[i].expected);
        ush_code_free(code);
    }
}

static void functions_have_their_source_names(void **state) {
    (void)state;
    const ush_code *code = code_of(fixture_shader("lib_handle_flow.offline"));
    const ush_instruction *by_name, *by_symbol;
    assert_ok(ush_find_instruction(code, "fetch:1", &by_name, &error), &error);
    const ush_function *fetch = code->functions[by_name->function];
    assert_string_equal(fetch->name, "fetch");
    assert_false(fetch->is_entry_point);
    assert_memory_equal(fetch->alias, "?fetch@@", 8);
    char place[256];
    assert_true(snprintf(place, sizeof place, "%s:1", fetch->alias) > 0);
    assert_ok(ush_find_instruction(code, place, &by_symbol, &error), &error);
    assert_ptr_equal(by_name, by_symbol);
    assert_ok(ush_find_instruction(code, "by_day:0", &by_name, &error), &error);
    assert_true(code->functions[by_name->function]->is_entry_point);
    ush_code_free(code);
}

/* ---- Lines ---- */

static void assert_position(const ush_source_position *position, const char *file, uint32_t line) {
    assert_non_null(position);
    assert_string_equal(position->file, file);
    assert_int_equal(position->line, line);
}

static void a_block_may_span_two_files(void **state) {
    (void)state;
    const ush_code *code = code_of(fixture_shader("debug_spliced_body.opt"));
    const ush_source_position *root = first_with_opcode(code, "Sqrt")->source;
    const ush_source_position *spliced = first_with_opcode(code, "Frc")->source;
    assert_position(root, "debug_spliced_body.hlsl", 7);
    assert_int_equal(root->column, 17);
    assert_position(spliced, "./include/dither_body.hlsli", 2);
    assert_string_equal(spliced->function, "main");
    assert_null(spliced->inlined_at);
    assert_null(first_with_opcode(code, "phi")->source);
    ush_code_free(code);
}

static void a_stripped_shader_finds_its_lines_through_the_pdb(void **state) {
    (void)state;
    const ush_shader *shipped = stripped(shader_at("embedded/debug.dxil"), USH_STRIP_DEBUG);
    const ush_code *bare = code_of(shipped);
    assert_false(bare->has_source);
    fixture pdb = load_fixture("embedded/full.pdb");
    assert_ok(ush_join_debug_file(NULL, (ush_shader *)shipped, pdb.data, pdb.size, &error), &error);
    const ush_code *code = code_of(shipped);
    assert_int_equal(code->instruction_count, bare->instruction_count);
    const ush_source_position *inlined = first_with_opcode(code, "fmul")->source;
    assert_position(inlined, "./embedded.hlsli", 1);
    assert_position(inlined->inlined_at, "embedded.hlsl", 10);
    assert_string_equal(inlined->inlined_at->function, "shade");
    assert_string_not_equal(inlined->function, "shade");
    assert_null(inlined->inlined_at->inlined_at);
    ush_code_free(code);
    ush_code_free(bare);
    free_fixture(&pdb);
}

/* The shader with its code edited, and its debug program as it was. */
static const ush_shader *patched(const ush_shader *shader, const char *old, const char *replacement) {
    const ush_shader *bare = stripped(shader, USH_STRIP_DEBUG);
    ush_part code = part_of(assembled(replaced(listing_of(bare), old, replacement), bare), "DXIL");
    ush_buffer bytes = {0};
    assert_ok(ush_set_part(forcing_context(), shader, "DXIL", code.data, code.size, ush_buffer_writer(&bytes),
                           &error),
              &error);
    const ush_shader *result = shader_from(bytes.data, bytes.size);
    ush_buffer_free(&bytes);
    return result;
}

/* `lines` has a digit for each instruction from the first Sqrt on: its line, or '-' for none. */
static void assert_lines(const ush_shader *shader, const char *lines) {
    const ush_code *code = code_of(shader);
    char found[64] = "";
    uint32_t first = first_with_opcode(code, "Sqrt")->index;
    for (uint32_t i = 0; lines[i] && first + i < code->instruction_count; i++) {
        const ush_source_position *source = code->instructions[first + i]->source;
        found[i] = source ? "0123456789abcdef"[source->line & 15] : '-';
    }
    assert_string_equal(found, lines);
    ush_code_free(code);
}

static void edited_code_has_the_right_line_or_none(void **state) {
    (void)state;
    const ush_shader *shader = fixture_shader("debug_spliced_body.opt");
    assert_lines(shader, "77722333333333333999a---bbbb");
    assert_lines(patched(shader, "  %12 = ", "  %added = fsub float %11, %11\n  %12 = "),
                 "7772-2333333333333999a---bbbb");
    assert_lines(patched(shader, "(i32 22, float %11)", "(i32 22, float %10)"),
                 "7772-333333333333999a---bbbb");
    /* Any of the Sqrts could be the new one. */
    assert_lines(
        patched(shader, "  %11 = ", "  %added = call float @dx.op.unary.f32(i32 24, float %10)\n  %11 = "),
        "----22333333333333999a---bbbb");
    assert_lines(patched(shader, "@dx.op.unary.f32(i32 22,", "@dx.op.unary.f32(i32 21,"),
                 "7772-333333333333999a---bbbb");
    assert_lines(patched(shader, "  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1,", ";"),
                 "77722333333333333999a---bbb");
}

static void a_shader_that_cannot_be_reflected_still_has_instructions(void **state) {
    (void)state;
    const ush_shader *shader = fixture_shader("ps_member_use.opt");
    ush_buffer bytes = {0};
    ush_part annotations = part_of(shader, "STAT");
    assert_true(ush_buffer_writer(&bytes).write(&bytes, ush_shader_data(shader), ush_shader_size(shader)));
    memset(bytes.data + ((const char *)annotations.data - (const char *)ush_shader_data(shader)) + 40, 0xff,
           64);
    const ush_code *whole = code_of(shader), *code = code_of(shader_from(bytes.data, bytes.size));
    assert_false(code->has_references);
    assert_int_equal(code->reference_count, 0);
    assert_int_equal(code->instruction_count, whole->instruction_count);
    ush_code_free(whole);
    ush_code_free(code);
    ush_buffer_free(&bytes);
}

static ush_status try_reading(ush_context *context, void *shader) {
    const ush_code *code;
    ush_status status = ush_read_code(context, shader, NULL, &code, NULL);
    ush_code_free(code);
    return status;
}

static void survives_each_failed_allocation(void **state) {
    (void)state;
    const ush_shader *shaders[] = {fixture_shader("ps_member_use.opt"), fixture_shader("lib_payloads.opt"),
                                   patched(fixture_shader("debug_spliced_body.opt"), "(i32 22,", "(i32 21,")};
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        sweep_allocation_failures(try_reading, (void *)shaders[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(names_members_of_buffers),
        EDITING_TEST(gives_registers_without_names),
        EDITING_TEST(references_lead_into_the_reflection),
        EDITING_TEST(follows_handles_through_a_library),
        EDITING_TEST(names_inputs_and_outputs),
        EDITING_TEST(names_variables_and_payloads),
        EDITING_TEST(says_what_numbers_mean),
        EDITING_TEST(a_listing_has_each_instruction_and_still_assembles),
        EDITING_TEST(classes_instructions),
        EDITING_TEST(functions_have_their_source_names),
        EDITING_TEST(a_block_may_span_two_files),
        EDITING_TEST(a_stripped_shader_finds_its_lines_through_the_pdb),
        EDITING_TEST(edited_code_has_the_right_line_or_none),
        EDITING_TEST(a_shader_that_cannot_be_reflected_still_has_instructions),
        EDITING_TEST(survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
