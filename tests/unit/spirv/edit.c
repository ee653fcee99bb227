/* Strip, rebind and the writer. */
#include "texts.h"

#include <unshade/spirv_writer.h>

enum { PRESERVE = USH_ASSEMBLE_PRESERVE_NUMERIC_IDS };

/* A strip if there is no move. */
static ush_status edit(fixture file, uint32_t strip_flags, const ush_move *move, ush_buffer *out,
                       ush_error *error) {
    ush_shader *shader;
    ush_strip_options strip = {.flags = strip_flags};
    ush_rebind_options rebind = {.moves = move, .move_count = 1};
    ush_status status = ush_open(NULL, file.data, file.size, &shader, error);
    if (!status)
        status = move ? ush_rebind(NULL, shader, &rebind, ush_buffer_writer(out), error)
                      : ush_strip(NULL, shader, &strip, ush_buffer_writer(out), error);
    ush_close(shader);
    return status;
}

/* In both byte orders. */
static void assert_edit(const char *before, uint32_t strip_flags, const ush_move *move, const char *after) {
    fixture file = assembled(before, PRESERVE);
    for (int order = 0; order < 2; order++, swap_byte_order(file)) {
        ush_buffer out = {0};
        ush_error error;
        assert_ok(edit(file, strip_flags, move, &out, &error), &error);
        assert_memory_equal(out.data, file.data, 20);
        assert_module(take_buffer(&out), after);
    }
    free_fixture(&file);
}

static void assert_refused(const char *text, ush_move move, ush_status status, const char *message) {
    fixture file = assembled(text, PRESERVE);
    ush_buffer out = {0};
    ush_error error;
    assert_error(edit(file, 0, &move, &out, &error), &error, status, message);
    assert_int_equal(out.size, 0);
    free_fixture(&file);
}

static void strip_removes_debug_information(void **state) {
    (void)state;
    assert_edit(
        "OpExtension \"SPV_KHR_non_semantic_info\" %1 = OpExtInstImport \"NonSemantic.X\" "
        "%2 = OpExtInstImport \"OpenCL.std\" %3 = OpString \"gone\" %4 = OpString \"used\" OpSource GLSL 450 "
        "%3 "
        "OpName %5 \"v\" OpModuleProcessed \"p\" OpDecorate %6 RelaxedPrecision %8 = OpDecorationGroup "
        "OpGroupDecorate %8 %6 %7 OpLine %3 1 1 %5 = OpTypeVoid OpNoLine %6 = OpExtInst %5 %1 9 %3 "
        "%7 = OpExtInst %5 %2 printf %4",
        USH_STRIP_DEBUG, NULL,
        "%2 = OpExtInstImport \"OpenCL.std\" %4 = OpString \"used\" %8 = OpDecorationGroup OpGroupDecorate "
        "%8 %7 "
        "%5 = OpTypeVoid %7 = OpExtInst %5 %2 printf %4");
}

static void strip_removes_reflection(void **state) {
    (void)state;
    assert_edit(
        "OpExtension \"SPV_GOOGLE_hlsl_functionality1\" OpExtension \"SPV_GOOGLE_user_type\" OpName %1 \"n\" "
        "OpDecorateString %1 UserTypeGOOGLE \"t\" OpMemberDecorateString %2 0 UserSemantic \"S\" "
        "OpDecorateId %1 CounterBuffer %3 OpDecorate %1 Binding 2",
        USH_STRIP_REFLECTION, NULL, "OpName %1 \"n\" OpDecorate %1 Binding 2");
}

#define RELAXED \
    "OpExtension \"SPV_KHR_non_semantic_info\" OpExtension \"SPV_KHR_relaxed_extended_instruction\" "

static void strip_removes_what_only_debug_information_needed(void **state) {
    (void)state;
    assert_edit("OpCapability Kernel OpCapability DebugInfoModuleINTEL OpExtension "
                "\"SPV_INTEL_debug_module\" " RELAXED
                "%1 = OpExtInstImport \"NonSemantic.X\" %2 = OpExtInstImport \"SPIRV.debug\" %3 = OpTypeVoid "
                "%4 = OpExtInstWithForwardRefsKHR %3 %1 9 %4",
                USH_STRIP_DEBUG, NULL, "OpCapability Kernel %3 = OpTypeVoid");
    const char *needed = RELAXED "%1 = OpExtInstImport \"OpenCL.std\" %3 = OpTypeVoid "
                                 "%4 = OpExtInstWithForwardRefsKHR %3 %1 printf %4";
    assert_edit(needed, USH_STRIP_DEBUG, NULL, needed);
}

#define NAMED(debug) \
    "OpEntryPoint Kernel %20 \"k\" " debug "OpName %2 \"Block\" OpMemberName %2 0 \"m\" OpName %4 " \
    "\"buffer\" OpName %7 \"size\" OpName %21 \"argument\" " \
    "%1 = OpTypeInt 32 0 %2 = OpTypeStruct %1 %3 = OpTypePointer Uniform %2 %4 = OpVariable %3 Uniform " \
    "%5 = OpTypePointer Private %1 %6 = OpVariable %5 Private %7 = OpSpecConstant %1 1 %8 = OpTypeFunction " \
    "%1 %1 " \
    "%20 = OpFunction %1 None %8 %21 = OpFunctionParameter %1 OpFunctionEnd " \
    "%30 = OpFunction %1 None %8 %31 = OpFunctionParameter %1 OpFunctionEnd"

static void strip_can_keep_the_names_that_reflection_shows(void **state) {
    (void)state;
    assert_edit(NAMED("%9 = OpString \"a.cl\" OpSource GLSL 450 %9 \"text\" OpName %6 \"hidden\" "
                      "OpName %30 \"helper\" OpName %31 \"parameter\" "),
                USH_STRIP_KEEP_NAMES, NULL, NAMED(""));
}

#define SHADER(interface, annotations, declarations) \
    "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint Vertex %90 \"main\" " interface " OpNam" \
    "e %1 " \
    "\"a\" " \
    "OpName" \
    " %2 " \
    "\"b\"" \
    " " annotations " %91 = OpTypeVoid %92 = OpTypeFunction %91 " declarations \
    " %90 = OpFunction %91 None %92 %93 = OpLabel OpReturn OpFunctionEnd"

#define SAMPLERS(annotations) \
    SHADER("", annotations, \
           "%10 = OpTypeSampler %11 = OpTypePointer UniformConstant %10 " \
           "%1 = OpVariable %11 UniformConstant %2 = OpVariable %11 UniformConstant")

static void rebind_patches_adds_and_leaves_groups(void **state) {
    (void)state;
    ush_move move = {.name = "b", .new_set = {USH_ADJUST_SET, 4}, .new_binding = {USH_ADJUST_SET, 7}};
    assert_edit(SAMPLERS("OpDecorate %2 Binding 0 OpDecorate %1 Binding 0"), 0, &move,
                SAMPLERS("OpDecorate %2 Binding 7 OpDecorate %1 Binding 0 OpDecorate %2 DescriptorSet 4"));
    assert_edit(SAMPLERS("OpDecorate %2 Binding 0 OpDecorate %5 DescriptorSet 1 %5 = OpDecorationGroup "
                         "OpGroupDecorate %5 %1 %2"),
                0, &move,
                SAMPLERS("OpDecorate %2 Binding 7 %5 = OpDecorationGroup OpGroupDecorate %5 %1 %2 "
                         "OpDecorate %1 DescriptorSet 1 OpDecorate %2 DescriptorSet 4"));
}

/* a and b are samplers. */
#define RECORDED(set, record, bindings, constants) \
    "OpCapability Shader OpExtension \"SPV_KHR_non_semantic_info\" %5 = OpExtInstImport \"NonSemantic." set \
    "\" " \
    "OpMemoryModel Logical GLSL450 OpName %1 \"a\" OpName %2 \"b\" OpDecorate %1 DescriptorSet 0 " \
    "OpDecorate %2 DescriptorSet 0 " bindings " %3 = OpTypeSampler %4 = OpTypePointer UniformConstant %3 " \
    "%1 = OpVariable %4 UniformConstant %2 = OpVariable %4 UniformConstant %6 = OpTypeVoid %7 = OpTypeInt " \
    "32 0 " constants \
    " %10 = OpConstant %7 0 %11 = OpConstant %7 1 %12 = OpConstant %7 2 %13 = OpExtInst %6 %5 " record
#define CLSPV "ClspvReflection.5"
#define BINDINGS(a, b) "OpDecorate %1 Binding " #a " OpDecorate %2 Binding " #b

static ush_move binding_to(const char *name, int64_t binding) {
    return (ush_move){.name = name, .new_binding = {USH_ADJUST_SET, binding}};
}

static void records_of_non_semantic_sets_follow(void **state) {
    (void)state;
    ush_move move = binding_to("a", 2);
    assert_edit(RECORDED(CLSPV, "ArgumentSampler %1 %11 %10 %11", BINDINGS(1, 0), ""), 0, &move,
                RECORDED(CLSPV, "ArgumentSampler %1 %11 %10 %12", BINDINGS(2, 0), ""));
#define REST " %10 %10 %10 %10 %10 %10 %10 %10 %10 %10 %10 %10 %10"
    assert_edit(RECORDED("VkspReflection.1", "DescriptorSetBuffer %10 %11" REST, BINDINGS(1, 0), ""), 0,
                &move, RECORDED("VkspReflection.1", "DescriptorSetBuffer %10 %12" REST, BINDINGS(2, 0), ""));
    assert_refused(RECORDED(CLSPV, "LiteralSampler %10 %11 %11", BINDINGS(1, 1), ""), move,
                   USH_ERROR_INCONSISTENT, "must move together");
    assert_refused(RECORDED(CLSPV, "LiteralSampler %10 %12 %11", BINDINGS(1, 0), ""), move,
                   USH_ERROR_INCONSISTENT, "has no variable");
    assert_refused(RECORDED(CLSPV, "LiteralSampler %10 %1 %11", BINDINGS(1, 0), ""), move,
                   USH_ERROR_INCONSISTENT, "not a constant");
}

static void a_constant_for_a_record_comes_and_goes(void **state) {
    (void)state;
    const char *text = RECORDED(CLSPV, "LiteralSampler %10 %11 %11", BINDINGS(1, 0), "");
    fixture file = assembled(text, PRESERVE);
    ush_move there = binding_to("a", 7), back = binding_to("a", 1);
    ush_buffer out = {0};
    ush_error error;
    assert_ok(edit(file, 0, &there, &out, &error), &error);
    fixture moved = take_buffer(&out);
    assert_int_equal(word_of(moved, BOUND_WORD), 15);
    assert_ok(edit(moved, 0, &back, &out, &error), &error);
    assert_int_equal(out.size, file.size);
    assert_memory_equal(out.data, file.data, file.size);
    assert_module(moved,
                  RECORDED(CLSPV, "LiteralSampler %10 %14 %11", BINDINGS(7, 0), "%14 = OpConstant %7 7"));
    assert_edit(text, USH_STRIP_KEEP_NAMES, NULL, text);
    ush_buffer_free(&out);
    free_fixture(&file);
}

/* a and the nameless %3 are buffers of the struct S, and b is one of T. */
#define BUFFERS(a, b, nameless) \
    SHADER("", "OpName %11 \"S\" OpName %12 \"T\" " BINDINGS(a, b) " OpDecorate %3 Binding " #nameless, \
           "%10 = OpTypeFloat 32 %11 = OpTypeStruct %10 %12 = OpTypeStruct %10 %13 = OpTypePointer Uniform " \
           "%11 " \
           "%14 = OpTypePointer Uniform %12 %1 = OpVariable %13 Uniform %2 = OpVariable %14 Uniform " \
           "%3 = OpVariable %13 Uniform")

static void a_struct_names_a_buffer_unless_another_is_shown_by_that_name(void **state) {
    (void)state;
    ush_move nameless = binding_to("S", 9), by_struct = binding_to("T", 9);
    assert_edit(BUFFERS(0, 1, 2), 0, &nameless, BUFFERS(0, 1, 9));
    assert_edit(BUFFERS(0, 1, 2), 0, &by_struct, BUFFERS(0, 9, 2));
    assert_refused(BUFFERS(0, 1, 2), binding_to("z", 9), USH_ERROR_NOT_FOUND, "S (b2)");
}

/* a is a vec2, and b a block of an array of two and a float. c is an input of the same struct. */
#define OUTPUTS(interface, a, first, second) \
    SHADER("%1 %2 " interface, \
           "OpName %14 \"Block\" OpMemberName %14 1 \"m\" OpDecorate %1 Location " a \
           " OpMemberDecorate %14 0 Location " first " OpMemberDecorate %14 1 Location " second \
           " OpMemberDecorate %14 1 Component 2", \
           "%10 = OpTypeFloat 32 %11 = OpTypeVector %10 2 %17 = OpTypeInt 32 0 %12 = OpConstant %17 2 " \
           "%13 = OpTypeArray %10 %12 %14 = OpTypeStruct %13 %10 %15 = OpTypePointer Output %11 " \
           "%16 = OpTypePointer Output %14 %18 = OpTypePointer Input %14 %1 = OpVariable %15 Output " \
           "%2 = OpVariable %16 Output %3 = OpVariable %18 Input")

static ush_move output_to(const char *name, int64_t location) {
    return (ush_move){.target = USH_MOVE_OUTPUTS, .name = name, .new_binding = {USH_ADJUST_SET, location}};
}

static void locations_move_with_their_counts_and_components(void **state) {
    (void)state;
    const char *before = OUTPUTS("", "0", "1", "5");
    ush_move beside = output_to("a", 5), block = output_to("b", 11), member = output_to("m", 9);
    assert_edit(before, 0, &beside, OUTPUTS("", "5", "1", "5"));
    assert_edit(before, 0, &block, OUTPUTS("", "0", "11", "15"));
    ush_move by_struct = output_to("Block", 11);
    assert_edit(before, 0, &by_struct, OUTPUTS("", "0", "11", "15"));
    assert_edit(before, 0, &member, OUTPUTS("", "0", "1", "9"));
    assert_refused(before, output_to("a", 2), USH_ERROR_ARGUMENT, "would collide with a at location 2");
    assert_refused(before, output_to("z", 2), USH_ERROR_NOT_FOUND, "a (0), b (1)");
    assert_refused(OUTPUTS("%3", "0", "1", "5"), block, USH_ERROR_UNSUPPORTED, "more than one variable");
}

/* a is a dvec3 at location 0, and b a double in the second half of a location. */
#define DOUBLES(b) \
    SHADER("%1 %2", "OpDecorate %1 Location 0 OpDecorate %2 Location " b " OpDecorate %2 Component 2", \
           "%10 = OpTypeFloat 64 %11 = OpTypeVector %10 3 %12 = OpTypePointer Output %11 " \
           "%13 = OpTypePointer Output %10 %1 = OpVariable %12 Output %2 = OpVariable %13 Output")

static void three_doubles_leave_half_of_their_second_location(void **state) {
    (void)state;
    ush_move beside = output_to("b", 1);
    assert_edit(DOUBLES("5"), 0, &beside, DOUBLES("1"));
    assert_refused(DOUBLES("1"), output_to("b", 0), USH_ERROR_ARGUMENT, "collide with b at location 0");
}

#define SAMPLER "%3 = OpTypeSampler %4 = OpTypePointer UniformConstant %3 %1 = OpVariable %4 UniformConstant"

static void rebind_reads_misplaced_decorations_or_refuses(void **state) {
    ush_move move = {.new_binding = {USH_ADJUST_SET, 7}};
    (void)state;
    assert_edit(
        SHADER("", "", SAMPLER " %5 = OpFunction %91 None %92 OpDecorate %1 Binding 2 OpFunctionEnd"), 0,
        &move, SHADER("", "", SAMPLER " %5 = OpFunction %91 None %92 OpDecorate %1 Binding 7 OpFunctionEnd"));
    assert_refused(
        SHADER("", "%8 = OpDecorationGroup OpGroupDecorate %8 %1 OpDecorate %8 Binding 2", SAMPLER), move,
        USH_ERROR_MALFORMED, "before a decoration of its group");
    assert_refused(SHADER("",
                          "OpDecorate %8 Binding 2 %8 = OpDecorationGroup %9 = OpDecorationGroup "
                          "OpGroupDecorate %8 %9 OpGroupDecorate %9 %1",
                          SAMPLER),
                   move, USH_ERROR_MALFORMED, "a group as its target");
}

static void a_damaged_module_is_edited_whole_or_not_at_all(void **state) {
    (void)state;
    fixture files[] = {load_fixture("spirv/decoration_groups.spv"),
                       load_fixture("spirv/pointer_to_own_type_debug_info.spv"),
                       assembled(OUTPUTS("%3", "0", "1", "5"), 0)};
    uint64_t seed = 7;
    for (unsigned round = 0; round < 9000; round++) {
        fixture file = copy_fixture(files[round % 3].data, files[round % 3].size);
        for (int edits = 0; edits < 2; edits++)
            file.data[random_below(&seed, file.size / 2) * 2] =
                (uint8_t)random_below(&seed, round & 8 ? 80 : 20);
        ush_move move = {.target = (ush_move_target)random_below(&seed, 3),
                         .new_binding = {USH_ADJUST_SHIFT, 3}};
        ush_buffer out = {0};
        if (edit(file, USH_STRIP_DEBUG | USH_STRIP_REFLECTION, round & 1 ? &move : NULL, &out, NULL))
            assert_int_equal(out.size, 0);
        else
            assert_memory_equal(out.data, file.data, 20);
        ush_buffer_free(&out);
        free_fixture(&file);
    }
    for (size_t i = 0; i < 3; i++)
        free_fixture(&files[i]);
}

static void the_builder_counts_words_and_ids(void **state) {
    (void)state;
    ush_spirv_builder *builder;
    ush_buffer out = {0};
    ush_error error;
    assert_ok(ush_spirv_builder_create(NULL, NULL, &builder, &error), &error);
    uint32_t id = ush_spirv_new_id(builder), type[] = {8, 32};
    ush_spirv_emit(builder, ush_spirv_opcode_value("OpName"), &id, 1);
    ush_spirv_append_string(builder, "main");
    ush_spirv_emit(builder, ush_spirv_opcode_value("OpTypeFloat"), type, 2);
    assert_int_equal(ush_spirv_new_id(builder), 9);
    assert_ok(ush_spirv_builder_write(builder, ush_buffer_writer(&out), &error), &error);
    fixture file = take_buffer(&out);
    assert_int_equal(word_of(file, BOUND_WORD), 10);
    assert_module(file, "OpName %1 \"main\" %8 = OpTypeFloat 32");

    for (int i = 0; i < 40000; i++)
        ush_spirv_append_words(builder, type, 2);
    assert_error(ush_spirv_builder_write(builder, ush_buffer_writer(&out), &error), &error,
                 USH_ERROR_ARGUMENT, "65535 words");
    ush_spirv_builder_free(builder);
}

static ush_spirv_verdict rename_and_drop(void *user, const ush_spirv_instruction *given,
                                         ush_spirv_builder *builder) {
    (void)user;
    uint32_t id = ush_spirv_word(given, 1);
    if (given->opcode == ush_spirv_opcode_value("OpKill"))
        return USH_SPIRV_STOP;
    if (given->opcode != ush_spirv_opcode_value("OpName"))
        return given->opcode ? USH_SPIRV_KEEP : USH_SPIRV_DROP;
    ush_spirv_emit(builder, given->opcode, &id, 1);
    ush_spirv_append_string(builder, "longer");
    return USH_SPIRV_DROP;
}

static ush_status rewrite_quietly(ush_context *context, void *user) {
    const fixture *file = user;
    ush_buffer out = {0};
    ush_status status = ush_spirv_rewrite(context, file->data, file->size, rename_and_drop, NULL,
                                          ush_buffer_writer(&out), NULL);
    ush_buffer_free(&out);
    return status;
}

static void a_rewrite_keeps_drops_replaces_or_stops(void **state) {
    (void)state;
    fixture file = assembled("OpName %1 \"a\" OpNop %1 = OpTypeVoid", 0), stopping = assembled("OpKill", 0);
    ush_buffer out = {0};
    ush_error error;
    swap_byte_order(file);
    assert_ok(
        ush_spirv_rewrite(NULL, file.data, file.size, rename_and_drop, NULL, ush_buffer_writer(&out), &error),
        &error);
    assert_memory_equal(out.data, file.data, 20);
    assert_module(take_buffer(&out), "OpName %1 \"longer\" %1 = OpTypeVoid");
    assert_int_equal(rewrite_quietly(NULL, &stopping), USH_ERROR_STOPPED);
    assert_int_equal(rewrite_quietly(NULL, &(fixture){file.data, file.size - 4}), USH_ERROR_MALFORMED);
    sweep_allocation_failures(rewrite_quietly, &file);
    free_fixture(&file);
    free_fixture(&stopping);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strip_removes_debug_information),
        cmocka_unit_test(strip_removes_reflection),
        cmocka_unit_test(strip_removes_what_only_debug_information_needed),
        cmocka_unit_test(strip_can_keep_the_names_that_reflection_shows),
        cmocka_unit_test(records_of_non_semantic_sets_follow),
        cmocka_unit_test(a_constant_for_a_record_comes_and_goes),
        cmocka_unit_test(a_struct_names_a_buffer_unless_another_is_shown_by_that_name),
        cmocka_unit_test(rebind_patches_adds_and_leaves_groups),
        cmocka_unit_test(locations_move_with_their_counts_and_components),
        cmocka_unit_test(three_doubles_leave_half_of_their_second_location),
        cmocka_unit_test(rebind_reads_misplaced_decorations_or_refuses),
        cmocka_unit_test(a_damaged_module_is_edited_whole_or_not_at_all),
        cmocka_unit_test(the_builder_counts_words_and_ids),
        cmocka_unit_test(a_rewrite_keeps_drops_replaces_or_stops)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
