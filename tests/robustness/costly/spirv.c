/* Costly SPIR-V, written as listings. */
#include "shapes.h"

/* An instruction has at most 65,535 words. */
enum { MAX_ITEMS = 30000 };

#define MODEL "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
#define ENTRY "OpEntryPoint GLCompute %main \"main\"\n"
#define TYPES \
    "%void = OpTypeVoid\n%action = OpTypeFunction %void\n%bool = OpTypeBool\n%uint = OpTypeInt 32 0\n" \
    "%float = OpTypeFloat 32\n%zero = OpConstant %uint 0\n%one = OpConstant %uint 1\n" \
    "%true = OpConstantTrue %bool\n"
#define HANDLES \
    "%image = OpTypeImage %float 2D 0 0 0 1 Unknown\n%sampler = OpTypeSampler\n" \
    "%sampled = OpTypeSampledImage %image\n%to_image = OpTypePointer UniformConstant %image\n" \
    "%to_sampler = OpTypePointer UniformConstant %sampler\n"
#define BEGIN_MAIN "%main = OpFunction %void None %action\n%start = OpLabel\n"
#define END "OpReturn\nOpFunctionEnd\n"
#define MAIN BEGIN_MAIN END
#define BUFFER_OF_TOP \
    "%to_top = OpTypePointer StorageBuffer %top\n%buffer = OpVariable %to_top StorageBuffer\n"
#define LENGTH_OF_TOP "%array = OpTypeArray %uint %length\n%top = OpTypeStruct %array\n" BUFFER_OF_TOP

/* In `text`, '#' stands for the number and '^' for the one after it. */
static void put_numbered(ush_buffer *out, const char *text, uint32_t number) {
    for (const char *run = text;; text++) {
        if (*text && *text != '#' && *text != '^')
            continue;
        append_bytes(out, run, (size_t)(text - run));
        if (!*text)
            return;
        append_format(out, "%u", number + (*text == '^'));
        run = text + 1;
    }
}

static void put(ush_buffer *out, const char *text) {
    put_numbered(out, text, 0);
}

static void repeat(ush_buffer *out, const char *text, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_numbered(out, text, i);
}

/* One instruction with a long list, or a long string. */
static void put_long(ush_buffer *out, const char *start, const char *item, uint32_t count, const char *end) {
    put(out, start);
    repeat(out, item, count);
    put(out, end);
}

/* ---- Ids and names ---- */

static void put_sparse_ids(ush_buffer *out, uint32_t count, uint32_t first, uint32_t step) {
    enum { TYPE_BOOL = 2 << 16 | 20, UNDEF = 3 << 16 | 1, MEMORY_MODEL = 3 << 16 | 14 };
    static const uint32_t opening[] = {0x07230203,   0x10000, 0, UINT32_MAX, 0,
                                       MEMORY_MODEL, 0,       1, TYPE_BOOL,  1};
    for (size_t i = 0; i < sizeof opening / sizeof *opening; i++)
        append_word(out, opening[i]);
    for (uint32_t i = 0; i < count; i++) {
        append_word(out, UNDEF);
        append_word(out, 1);
        append_word(out, first + i * step);
    }
}

static void huge_bound(ush_buffer *out, uint32_t count) {
    put_sparse_ids(out, count, 2, 1);
}

/* Their low bits are all alike. */
static void colliding_ids(ush_buffer *out, uint32_t count) {
    put_sparse_ids(out, count, 1 << 24, 1 << 15);
}

static void put_named(ush_buffer *out, const char *names, const char *declarations, uint32_t count) {
    put(out, MODEL ENTRY);
    repeat(out, names, count);
    put(out, TYPES);
    repeat(out, declarations, count);
    put(out, MAIN);
}

static void one_name(ush_buffer *out, uint32_t count) {
    put_named(out, "OpName %a# \"x\"\n", "%a# = OpUndef %uint\n", count);
}

static void names_like_suffixes(ush_buffer *out, uint32_t count) {
    put_named(out, "OpName %a# \"x_^\"\nOpName %b# \"x\"\nOpName %c# \"^\"\n",
              "%a# = OpUndef %uint\n%b# = OpUndef %uint\n%c# = OpConstant %uint 1\n", count);
}

/* Each pair of characters adds the same to a hash that multiplies by 31. */
static void colliding_names(ush_buffer *out, uint32_t count) {
    put(out, MODEL TYPES);
    for (uint32_t i = 0; i < count; i++) {
        char name[2 * 17 + 1] = {0};
        for (size_t bit = 0; bit < 17; bit++) {
            name[2 * bit] = i >> bit & 1 ? 'A' : 'B';
            name[2 * bit + 1] = i >> bit & 1 ? 'a' : 'B';
        }
        append_format(out, "OpName %%%s \"%s\"\n%%%s = OpUndef %%uint\n", name, name, name);
    }
}

static void many_warnings(ush_buffer *out, uint32_t count) {
    repeat(out, "; Generator: nobody\n", count);
    put(out, MODEL TYPES);
    repeat(out, "%a = OpUndef %uint %set# = OpExtInstImport \"Foo\" ", count);
}

/* ---- Types and constants ---- */

static void put_nest(ush_buffer *out, const char *level, uint32_t depth) {
    put(out, MODEL ENTRY TYPES "%t0 = OpTypeVector %float 4\n");
    repeat(out, level, depth);
    put_numbered(out, "%top = OpTypeStruct %t#\n" BUFFER_OF_TOP MAIN, depth);
}

static void deep_types(ush_buffer *out, uint32_t count) {
    put_nest(out, "%t^ = OpTypeArray %t# %one\n", count);
}

static void tripling_structs(ush_buffer *out, uint32_t count) {
    put_nest(out, "%t^ = OpTypeStruct %t# %t# %t#\n", count);
}

static void pointer_chain(ush_buffer *out, uint32_t count) {
    put_nest(out, "%p# = OpTypePointer PhysicalStorageBuffer %t#\n%t^ = OpTypeStruct %p# %p#\n", count);
}

static void cyclic_types(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES);
    repeat(out, "%t# = OpTypeStruct %t^\n", count);
    put_numbered(out, "%t# = OpTypeStruct %top\n%top = OpTypeStruct %t0\n" BUFFER_OF_TOP MAIN, count);
}

static void cyclic_constants(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES);
    repeat(out, "%c# = OpSpecConstantOp %uint IAdd %c^ %c^\n", count);
    put_numbered(out, "%c# = OpSpecConstantOp %uint Not %length\n", count);
    put(out, "%length = OpSpecConstantOp %uint Not %c0\n" LENGTH_OF_TOP MAIN);
}

/* The deepest stack: at the bottom of the types, a length that is as deep by the longest way round. */
static void deep_types_and_constants(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES "%pair = OpTypeVector %bool 2\n%both = OpConstantComposite %pair %true %true\n"
                               "%c0 = OpSpecConstantTrue %bool\n");
    repeat(out,
           "%s# = OpSpecConstantOp %action Select %c# %both %both\n"
           "%c^ = OpSpecConstantOp %bool CompositeExtract %s# 0\n",
           count);
    put_numbered(out, "%t0 = OpTypeArray %uint %c#\n", count);
    repeat(out, "%t^ = OpTypeStruct %t#\n", count);
    put_numbered(out, "%top = OpTypeStruct %t#\n" BUFFER_OF_TOP MAIN, count);
}

/* Each element of a vector is worked out through the whole of one large expression. */
static void elements_of_one_expression(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES "%long = OpTypeVector %uint 60000\n");
    for (uint32_t i = count; i < 2 * count; i++)
        put_numbered(out, "%c# = OpConstantNull %long\n", i);
    for (uint32_t i = count - 1; i; i--)
        append_format(out, "%%c%u = OpSpecConstantOp %%long IAdd %%c%u %%c%u\n", i, 2 * i, 2 * i + 1);
    repeat(out, "%e# = OpSpecConstantOp %uint CompositeExtract %c1 #\n%a# = OpTypeArray %uint %e#\n", count);
    put_long(out, "%top = OpTypeStruct", " %a#", count, "\n" BUFFER_OF_TOP MAIN);
}

/* Folding one short instruction gives a constant for each element of its vector. */
static void folding_long_vectors(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES "%long = OpTypeVector %uint 6000\n%null = OpConstantNull %long\n");
    repeat(out, "%c# = OpSpecConstantOp %long Not %null\n", count);
    put(out, MAIN);
}

/* Each stride makes a type of its own at every level. */
static void strides_of_one_array(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY);
    repeat(out, "OpMemberDecorate %top # MatrixStride ^\n", count);
    put(out, TYPES "%column = OpTypeVector %float 4\n%t0 = OpTypeMatrix %column 4\n");
    repeat(out, "%t^ = OpTypeArray %t# %one\n", 250);
    put_long(out, "%top = OpTypeStruct", " %t250", count, "\n" BUFFER_OF_TOP MAIN);
}

/* ---- Many users of one large thing ---- */

static void put_wide_struct(ush_buffer *out, uint32_t count) {
    put_long(out, TYPES "%top = OpTypeStruct", " %uint", count, "\n");
}

static void variables_of_one_struct(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY);
    put_wide_struct(out, count);
    put(out, "%to_top = OpTypePointer PushConstant %top\n");
    repeat(out, "%v# = OpVariable %to_top PushConstant\n", count);
    put(out, MAIN);
}

static void entries_of_one_buffer(ush_buffer *out, uint32_t count) {
    put(out, MODEL);
    repeat(out, "OpEntryPoint GLCompute %main \"e#\"\n", count);
    put_wide_struct(out, count);
    put(out, BUFFER_OF_TOP BEGIN_MAIN "%all = OpLoad %top %buffer\n" END);
}

static void interface_of_one_struct(ush_buffer *out, uint32_t count) {
    put_long(out, MODEL "OpEntryPoint Vertex %main \"main\"", " %in", count, "\nOpDecorate %in Location 0\n");
    put_wide_struct(out, count);
    put(out, "%to_top = OpTypePointer Input %top\n%in = OpVariable %to_top Input\n" MAIN);
}

static void inputs_at_one_location(ush_buffer *out, uint32_t count) {
    put_long(out, MODEL "OpEntryPoint Vertex %main \"main\"", " %v#", count, "\n");
    repeat(out, "OpDecorate %v# Location 0\n", count);
    put(out, TYPES "%to_uint = OpTypePointer Input %uint\n");
    repeat(out, "%v# = OpVariable %to_uint Input\n", count);
    put(out, MAIN);
}

/* Each searches the attributes before it for one to share. */
static void packed_inputs(ush_buffer *out, uint32_t count) {
    put_long(out, MODEL "OpEntryPoint Vertex %main \"main\"", " %v#", count, "\n");
    repeat(out, "OpDecorate %v# Location #\nOpDecorate %v# Component 1\n", count);
    put(out, TYPES "%to_uint = OpTypePointer Input %uint\n");
    repeat(out, "%v# = OpVariable %to_uint Input\n", count);
    put(out, MAIN);
}

static void one_long_input_array(ush_buffer *out, uint32_t count) {
    put(out, MODEL "OpEntryPoint Vertex %main \"main\" %in\nOpDecorate %in Location 0\n" TYPES);
    put_numbered(out, "%length = OpConstant %uint #\n", count * count);
    put(out, "%array = OpTypeArray %uint %length\n%to_array = OpTypePointer Input %array\n"
             "%in = OpVariable %to_array Input\n");
    repeat(out, "%a# = OpUndef %uint\n", count);
    put(out, MAIN);
}

static void entries_of_one_named_payload(ush_buffer *out, uint32_t count) {
    put(out, MODEL);
    repeat(out, "OpEntryPoint MissKHR %main \"e#\"\n", count);
    put_long(out, "OpName %payload \"", "payload_", count, "\"\n" TYPES);
    put(out,
        "%to_uint = OpTypePointer IncomingRayPayloadKHR %uint\n"
        "%payload = OpVariable %to_uint IncomingRayPayloadKHR\n" BEGIN_MAIN "OpStore %payload %one\n" END);
}

static void one_long_semantic(ush_buffer *out, uint32_t count) {
    put_long(out, MODEL "OpEntryPoint Vertex %main \"main\"", " %in", count, "\n");
    put_long(out, "OpDecorateString %in UserSemantic \"", "TEXCOORD", count, "\"\n");
    put(out, TYPES "%to_uint = OpTypePointer Input %uint\n%in = OpVariable %to_uint Input\n" MAIN);
}

static void one_long_argument(ush_buffer *out, uint32_t count) {
    put(out, MODEL);
    repeat(out, "OpEntryPoint Kernel %main \"e#\"\n", count);
    put_long(out, "OpName %argument \"", "argument", count, "\"\n" TYPES);
    put(out, "%main = OpFunction %void None %action\n%argument = OpFunctionParameter %uint\n"
             "%start = OpLabel\n" END);
}

static void put_group(ush_buffer *out, uint32_t count) {
    put_long(out, "%group = OpDecorationGroup\nOpGroupDecorate %group", " %v#", count, "\n" TYPES HANDLES);
    repeat(out, "%v# = OpVariable %to_image UniformConstant\n", count);
    put(out, MAIN);
}

static void large_group(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY "OpDecorate %group DescriptorSet 0\n");
    repeat(out, "OpDecorate %group Binding #\n", count);
    put_group(out, count);
}

static void one_long_user_type(ush_buffer *out, uint32_t count) {
    put_long(out, MODEL ENTRY "OpDecorateString %group UserTypeGOOGLE \"", "textures", count, "\"\n");
    put_group(out, count);
}

static void one_long_source(ush_buffer *out, uint32_t count) {
    put(out, "%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n" MODEL);
    put_long(out, "%text = OpString \"", "void f()", count, "\"\n" TYPES);
    put(out, "%file = OpExtInst %void %set DebugSource %text %text\n");
    repeat(out, "%more# = OpExtInst %void %set DebugSourceContinued %text\n", count);
}

/* The name ends before its instruction does, so finding its end takes a search. */
static void alternating_long_imports(ush_buffer *out, uint32_t count) {
    put_long(out, "%a = OpExtInstImport !1 \"", "long", MAX_ITEMS, "\" !0x41414141\n");
    put(out, "%b = OpExtInstImport \"GLSL.std.450\"\n" MODEL ENTRY TYPES BEGIN_MAIN);
    repeat(out, "%x# = OpExtInst %void %a 1\n%y# = OpExtInst %float %b Sin %one\n", count);
    put(out, END);
}

/* ---- Code ---- */

static void long_switch_and_phi(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES HANDLES);
    repeat(out, "%v# = OpVariable %to_image UniformConstant\n", count);
    put_long(out, BEGIN_MAIN "OpSelectionMerge %end None\nOpSwitch %one %end", " # %b#", count, "\n");
    repeat(out, "%b# = OpLabel\nOpBranch %end\n", count);
    put_long(out, "%end = OpLabel\n%chosen = OpPhi %to_image", " %v# %b#", count, "\n");
    repeat(out, "%i# = OpLoad %image %chosen\n%n# = OpImageQueryLevels %uint %i#\n", count);
    put(out, END);
}

static void deep_control_flow(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES BEGIN_MAIN "OpBranch %b0\n");
    repeat(out, "%b# = OpLabel\nOpSelectionMerge %m# None\nOpBranchConditional %true %b^ %m#\n", count);
    repeat(out, "%m^ = OpLabel\nOpBranch %m#\n", count);
    put_numbered(out, "%b# = OpLabel\nOpBranch %m#\n%m0 = OpLabel\n" END, count);
}

static void entries_over_a_call_chain(ush_buffer *out, uint32_t count) {
    put(out, MODEL);
    repeat(out, "OpEntryPoint GLCompute %f# \"e#\"\n", count);
    put(out, TYPES "%top = OpTypeStruct %uint\n" BUFFER_OF_TOP);
    repeat(out, "%f# = OpFunction %void None %action\n%b# = OpLabel\n%r# = OpFunctionCall %void %f^\n" END,
           count);
    put_numbered(out, "%f# = OpFunction %void None %action\n%b# = OpLabel\n%all = OpLoad %top %buffer\n" END,
                 count);
}

static void entries_of_many_resources(ush_buffer *out, uint32_t count) {
    put(out, MODEL);
    repeat(out, "OpEntryPoint GLCompute %main \"e#\"\n", count);
    put(out, TYPES HANDLES);
    repeat(out, "%v# = OpVariable %to_image UniformConstant\n", count);
    put(out, BEGIN_MAIN);
    repeat(out, "%i# = OpLoad %image %v#\n", count);
    put(out, END);
}

static void every_image_with_every_sampler(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY TYPES HANDLES);
    repeat(out, "%i# = OpVariable %to_image UniformConstant\n%s# = OpVariable %to_sampler UniformConstant\n",
           count);
    put_long(out, BEGIN_MAIN "%i = OpPhi %to_image", " %i# %start", count, "\n");
    put_long(out, "%s = OpPhi %to_sampler", " %s# %start", count, "\n");
    put(out,
        "%li = OpLoad %image %i\n%ls = OpLoad %sampler %s\n%both = OpSampledImage %sampled %li %ls\n" END);
}

/* Each function hands both halves of its struct to the next, so the paths double with each. */
static void doubling_member_paths(ush_buffer *out, uint32_t count) {
    enum { DEPTH = 40 };
    put(out, MODEL ENTRY TYPES "%s0 = OpTypeStruct %uint\n%p0 = OpTypePointer StorageBuffer %s0\n");
    repeat(out, "%s^ = OpTypeStruct %s# %s#\n%p^ = OpTypePointer StorageBuffer %s^\n", DEPTH);
    repeat(out, "%spare# = OpUndef %uint\n", count);
    put_numbered(out,
                 "%buffer = OpVariable %p# StorageBuffer\n" BEGIN_MAIN
                 "%r = OpFunctionCall %void %f# %buffer\n" END,
                 DEPTH);
    repeat(out,
           "%f^ = OpFunction %void None %action\n%a^ = OpFunctionParameter %p^\n%b^ = OpLabel\n"
           "%x# = OpAccessChain %p# %a^ %zero\n%y# = OpAccessChain %p# %a^ %one\n"
           "%rx# = OpFunctionCall %void %f# %x#\n%ry# = OpFunctionCall %void %f# %y#\n" END,
           DEPTH);
    put(out, "%f0 = OpFunction %void None %action\n%a0 = OpFunctionParameter %p0\n%b0 = OpLabel\n" END);
}

/* Every access has a block of its own to track the members of. */
static void heap_accesses_of_one_struct(ush_buffer *out, uint32_t count) {
    put(out, MODEL ENTRY "OpDecorate %heap BuiltIn ResourceHeapEXT\n" TYPES);
    put_long(out, "%top = OpTypeStruct", " %uint", count, "\n");
    put(out, "%to_top = OpTypePointer StorageBuffer %top\n%descriptor = OpTypeBufferEXT StorageBuffer\n"
             "%array = OpTypeRuntimeArray %descriptor\n%untyped = OpTypeUntypedPointerKHR UniformConstant\n"
             "%heap = OpUntypedVariableKHR %untyped UniformConstant\n");
    repeat(out, "%i# = OpConstant %uint #\n", count);
    put(out, BEGIN_MAIN);
    repeat(out,
           "%d# = OpUntypedAccessChainKHR %untyped %array %heap %i#\n%p# = OpBufferPointerEXT %to_top %d#\n"
           "%m# = OpAccessChain %untyped %p# %zero\n",
           count);
    put(out, END);
}

#define NESTING "nesting limit"
#define WORK "work limit"

/* ---- The record of instructions ---- */

/* Each chain goes through a long name, to the last of many members. */
static void chains_into_a_wide_struct(ush_buffer *out, uint32_t count) {
    count = count < MAX_ITEMS ? count : MAX_ITEMS;
    put(out, MODEL ENTRY);
    put_long(out, "OpName %buffer \"", "name", count, "\"\n");
    repeat(out, "OpMemberName %top # \"member#\"\n", count);
    put_long(out, TYPES "%to_uint = OpTypePointer Workgroup %uint\n%top = OpTypeStruct", " %uint", count,
             "\n");
    put_numbered(out, "%last = OpConstant %uint #\n", count - 1);
    put(out, "%to_top = OpTypePointer Workgroup %top\n%buffer = OpVariable %to_top Workgroup\n" BEGIN_MAIN);
    repeat(out, "%chain# = OpAccessChain %to_uint %buffer %last\n", count);
    put(out, END);
}

/* Each call is inlined at the one before it, and each instruction has a scope of its own. */
static void long_inline_chain(ush_buffer *out, uint32_t count) {
    put(out, "OpCapability Shader\n%set = OpExtInstImport \"OpenCL.DebugInfo.100\"\n"
             "OpMemoryModel Logical GLSL450\n" ENTRY "%file = OpString \"a\"\n" TYPES
             "%call0 = OpExtInst %void %set DebugSource %file\n");
    repeat(out, "%call^ = OpExtInst %void %set DebugInlinedAt ^ %call0 %call#\n", count);
    put(out, BEGIN_MAIN "OpLine %file 1 1\n");
    repeat(out, "%scope# = OpExtInst %void %set DebugScope %call0 %call^\nOpNop\n", count);
    put(out, END);
}

const shape spirv_shapes[] = {
    {"spirv-huge-bound", huge_bound, 20000, false, "verify", NULL, NULL},
    {"spirv-sparse-colliding-ids", colliding_ids, 30000, false, "verify", NULL, NULL},
    {"spirv-one-name", one_name, 200000, true, "list", NULL, NULL},
    {"spirv-names-like-suffixes", names_like_suffixes, 10000, true, "list", NULL, NULL},
    {"spirv-colliding-names", colliding_names, 20000, true, "list", NULL, NULL},
    {"spirv-many-warnings", many_warnings, 30000, true, "assemble", NULL, NULL},
    {"spirv-deep-types", deep_types, 10000, true, "reflect", NESTING, NULL},
    {"spirv-tripling-structs", tripling_structs, 250, true, "reflect", NULL, NULL},
    {"spirv-pointer-chain", pointer_chain, 5000, true, "reflect", NULL, NULL},
    {"spirv-cyclic-types", cyclic_types, 200, true, "reflect", NESTING, NULL},
    {"spirv-cyclic-constants", cyclic_constants, 200, true, "reflect", NESTING, NULL},
    {"spirv-deep-types-and-constants", deep_types_and_constants, 254, true, "reflect", NULL, NULL},
    {"spirv-elements-of-one-expression", elements_of_one_expression, 400, true, "reflect", WORK, NULL},
    {"spirv-folding-long-vectors", folding_long_vectors, 400, true, "specialize", WORK, NULL},
    {"spirv-strides-of-one-array", strides_of_one_array, 300, true, "reflect", WORK, NULL},
    {"spirv-variables-of-one-struct", variables_of_one_struct, 4000, true, "reflect", WORK, NULL},
    {"spirv-entries-of-one-buffer", entries_of_one_buffer, 4000, true, "reflect", WORK, NULL},
    {"spirv-interface-of-one-struct", interface_of_one_struct, 600, true, "reflect", WORK, NULL},
    {"spirv-inputs-at-one-location", inputs_at_one_location, 2000, true, "move-inputs", WORK, NULL},
    {"spirv-packed-inputs", packed_inputs, 8000, true, "reflect", WORK, NULL},
    {"spirv-one-long-input-array", one_long_input_array, 1000, true, "reflect", WORK, NULL},
    {"spirv-entries-of-one-named-payload", entries_of_one_named_payload, 2000, true, "reflect", WORK, NULL},
    {"spirv-one-long-semantic", one_long_semantic, 2000, true, "reflect", WORK, NULL},
    {"spirv-one-long-argument", one_long_argument, 2000, true, "reflect", WORK, NULL},
    {"spirv-large-group", large_group, 10000, true, "reflect", NULL, NULL},
    {"spirv-one-long-user-type", one_long_user_type, 2000, true, "reflect", WORK, NULL},
    {"spirv-one-long-source", one_long_source, 2000, true, "sources", WORK, NULL},
    {"spirv-alternating-long-imports", alternating_long_imports, 15000, true, "reflect", NULL, NULL},
    {"spirv-long-switch-and-phi", long_switch_and_phi, 10000, true, "graph", NULL, NULL},
    {"spirv-deep-control-flow", deep_control_flow, 20000, true, "list-extras", NULL, NULL},
    {"spirv-entries-over-a-call-chain", entries_over_a_call_chain, 20000, true, "reflect", WORK, NULL},
    {"spirv-entries-of-many-resources", entries_of_many_resources, 1000, true, "reflect", WORK, NULL},
    {"spirv-every-image-and-sampler", every_image_with_every_sampler, 600, true, "reflect", WORK, NULL},
    {"spirv-doubling-member-paths", doubling_member_paths, 1000, true, "reflect", WORK, NULL},
    {"spirv-heap-accesses-of-one-struct", heap_accesses_of_one_struct, 2000, true, "reflect", WORK, NULL},
    {"spirv-chains-into-a-wide-struct", chains_into_a_wide_struct, 7000, true, "list-code", NULL, NULL},
    {"spirv-long-inline-chain", long_inline_chain, 2000, true, "read-code", NESTING, NULL},
    {0},
};
