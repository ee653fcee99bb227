/* A property: if `check` accepts a pipeline, and refuses it once one shader is edited, then `diff` says that
 * the edit breaks. SPIR-V stages are drawn at random, and Direct3D's are fixtures with edited listings. */
#include "support/support.h"

#include "base/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unshade/edit.h>
#include <unshade/pipeline.h>

enum { MAX_STAGES = 5, MAX_VARIABLES = 12, TEXT_ROOM = 1 << 14 };

#define PICK(seed, list) ((list)[random_below(seed, COUNT_OF(list))])

/* ---- The property ---- */

typedef struct trial_counts {
    unsigned accepted, refused, harmless;
} trial_counts;

/* With `is_strict`, a binding that two stages already declare differently is no acceptance. */
static bool is_accepted(const ush_reflection *const *shaders, uint32_t count, bool is_strict, char *why) {
    const ush_findings *found;
    ush_error error;
    if (ush_check(NULL,
                  &(ush_pipeline){.size = sizeof(ush_pipeline), .shader_count = count, .shaders = shaders},
                  &found, &error))
        return false;
    bool accepts = true;
    for (uint32_t i = 0; i < found->count; i++) {
        const ush_finding *finding = found->findings[i];
        if (finding->severity == USH_SEVERITY_ERROR ||
            (is_strict && finding->severity == USH_SEVERITY_WARNING && strstr(finding->code, "binding"))) {
            accepts = false;
            (void)snprintf(why, 512, "%s: %s", finding->code, finding->message);
        }
    }
    ush_findings_free(found);
    return accepts;
}

static bool breaks(const ush_reflection *before, const ush_reflection *after) {
    const ush_changes *found;
    ush_error error;
    assert_ok(ush_diff(NULL, before, after, &found, &error), &error);
    bool result = found->breaking_count;
    ush_changes_free(found);
    return result;
}

/* `shaders` is an accepted pipeline. */
static bool edit_is_judged_alike(trial_counts *counts, const ush_reflection **shaders, uint32_t count,
                                 uint32_t stage, const ush_reflection *edited) {
    char why[512] = "";
    const ush_reflection *old = shaders[stage];
    shaders[stage] = edited;
    bool is_refused = !is_accepted(shaders, count, false, why), is_breaking = breaks(old, edited);
    shaders[stage] = old;
    assert_false(breaks(edited, edited));
    counts->accepted++;
    counts->refused += is_refused;
    counts->harmless += !is_breaking;
    if (is_refused && !is_breaking)
        print_error("diff passes what check refuses: %s\n", why);
    return !is_refused || is_breaking;
}

static unsigned rounds_of(unsigned usual) {
    const char *factor = getenv("UNSHADE_ROUNDS");
    return factor ? usual * (unsigned)strtoul(factor, NULL, 10) : usual;
}

/* ---- Vulkan ---- */

typedef struct drawn_variable {
    const char *storage, *type, *builtin, *decoration;
    unsigned name, place, component;
    bool is_used;
} drawn_variable;

typedef struct drawn_stage {
    const char *model, *modes[4];
    drawn_variable variables[MAX_VARIABLES];
    unsigned count;
} drawn_stage;

static const char types[] =
    "%void = OpTypeVoid\n%function = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%int = OpTypeInt 32 1\n"
    "%float = OpTypeFloat 32\n%half = OpTypeFloat 16\n%double = OpTypeFloat 64\n%two = OpConstant %uint 2\n"
    "%three = OpConstant %uint 3\n%float2 = OpTypeVector %float 2\n%float4 = OpTypeVector %float 4\n"
    "%double3 = OpTypeVector %double 3\n%matrix = OpTypeMatrix %float4 2\n%floats2 = OpTypeArray %float "
    "%two\n"
    "%floats3 = OpTypeArray %float %three\n%pair = OpTypeArray %float4 %two\n"
    "%record = OpTypeStruct %float4 %int\n%other = OpTypeStruct %float4 %float\n%short = OpTypeStruct "
    "%float4\n"
    "%block = OpTypeStruct %float4 %int\n%unsigned_block = OpTypeStruct %float4 %uint\n"
    "%float_block = OpTypeStruct %float4 %float\n%shifted_block = OpTypeStruct %float4 %int\n"
    "%sampler = OpTypeSampler\n%image = OpTypeImage %float 2D 0 0 0 1 Unknown\n"
    "%cube = OpTypeImage %float Cube 0 0 0 1 Unknown\n%layers = OpTypeImage %float 2D 0 1 0 1 Unknown\n"
    "%integers = OpTypeImage %int 2D 0 0 0 1 Unknown\n%storage = OpTypeImage %float 2D 0 0 0 2 Unknown\n"
    "%rgba8 = OpTypeImage %float 2D 0 0 0 2 Rgba8\n%r32f = OpTypeImage %float 2D 0 0 0 2 R32f\n"
    "%combined = OpTypeSampledImage %image\n%images = OpTypeArray %image %three\n";
static const char *const varying_types[] = {"float",   "float2", "float4",  "float4", "int",
                                            "uint",    "half",   "double3", "matrix", "floats2",
                                            "floats3", "pair",   "record",  "other",  "short"};
static const char *const block_types[] = {"block", "unsigned_block", "float_block", "shifted_block"};
static const char *const handle_types[] = {"sampler", "image", "cube", "layers",   "integers",
                                           "storage", "rgba8", "r32f", "combined", "images"};
static const char *const decorations[] = {
    NULL,       NULL,        "Flat",          "Patch",   "PerPrimitiveEXT", "Centroid",
    "Stream 1", "PerViewNV", "PassthroughNV", "Index 1", "PerVertexKHR"};
static const char *const builtins[][2] = {
    {"Position", "float4"}, {"PointSize", "float"}, {"ClipDistance", "floats2"}, {"ClipDistance", "floats3"},
    {"PrimitiveId", "int"}, {"Layer", "int"},       {"DrawIndex", "int"},        {"FragDepth", "float"}};
static const char *const modes[] = {NULL,
                                    "Triangles",
                                    "Isolines",
                                    "PointMode",
                                    "InputLines",
                                    "OutputVertices 3",
                                    "OutputVertices 0",
                                    "OutputVertices 4",
                                    "Invocations 2",
                                    "Xfb",
                                    "SpacingEqual",
                                    "DepthReplacing",
                                    "OutputPoints"};

static bool is(const char *text, const char *other) {
    return text && strcmp(text, other) == 0;
}

static bool is_varying(const drawn_variable *variable) {
    return is(variable->storage, "Input") || is(variable->storage, "Output");
}

static const char *draw_type(uint64_t *seed, const drawn_variable *variable) {
    if (is(variable->storage, "UniformConstant"))
        return PICK(seed, handle_types);
    return is_varying(variable) || strstr(variable->storage, "Payload") ? PICK(seed, varying_types)
                                                                        : PICK(seed, block_types);
}

static drawn_variable draw_variable(uint64_t *seed, const char *storage, unsigned place) {
    drawn_variable drawn = {.storage = storage,
                            .name = (unsigned)random_below(seed, 50),
                            .place = place,
                            .is_used = random_below(seed, 5)};
    drawn.type = draw_type(seed, &drawn);
    if (is_varying(&drawn) && !random_below(seed, 4)) {
        const char *const *builtin = PICK(seed, builtins);
        drawn.builtin = builtin[0];
        drawn.type = builtin[1];
    }
    return drawn;
}

static void add_variable(drawn_stage *stage, drawn_variable variable) {
    if (stage->count < MAX_VARIABLES)
        stage->variables[stage->count++] = variable;
}

static void edit_stage(uint64_t *seed, drawn_stage *stage) {
    static const char *const storages[] = {"Input",   "Input",           "Output",      "Output",
                                           "Uniform", "UniformConstant", "PushConstant"};
    drawn_variable *variable = &stage->variables[stage->count ? random_below(seed, stage->count) : 0];
    switch (stage->count ? random_below(seed, 10) : 0) {
    case 0:
        add_variable(stage, draw_variable(seed, PICK(seed, storages), 0));
        stage->variables[stage->count - 1].place = (unsigned)random_below(seed, 8);
        break;
    case 1: *variable = stage->variables[--stage->count]; break;
    case 2:
    case 3:
        variable->type = is(variable->builtin, "ClipDistance") ? "floats3"
                         : variable->builtin                   ? variable->type
                                                               : draw_type(seed, variable);
        break;
    case 4: variable->place = (unsigned)random_below(seed, 8); break;
    case 5: variable->component = (unsigned)random_below(seed, 3); break;
    case 6: variable->is_used = !variable->is_used; break;
    case 7: variable->decoration = is_varying(variable) ? PICK(seed, decorations) : NULL; break;
    case 8: variable->name = (unsigned)random_below(seed, 3); break;
    default: {
        const char *mode = PICK(seed, modes);
        PICK(seed, stage->modes) = mode;
    }
    }
}

static uint32_t draw_pipeline(uint64_t *seed, drawn_stage *stages) {
    static const drawn_stage models[] = {
        {.model = "Vertex"},
        {.model = "TessellationControl", .modes = {"OutputVertices 3"}},
        {.model = "TessellationEvaluation", .modes = {"Triangles", "SpacingEqual", "VertexOrderCw"}},
        {.model = "Geometry",
         .modes = {"Triangles", "OutputTriangleStrip", "OutputVertices 3", "Invocations 1"}},
        {.model = "TaskEXT"},
        {.model = "MeshEXT", .modes = {"OutputTrianglesEXT", "OutputVertices 3", "OutputPrimitivesEXT 3"}},
        {.model = "Fragment"}};
    static const char *const chains[] = {"06", "06", "036", "0126", "01236", "56", "456"};
    const char *chain = PICK(seed, chains);
    drawn_variable shared[] = {draw_variable(seed, "Uniform", 0), draw_variable(seed, "UniformConstant", 1),
                               draw_variable(seed, "PushConstant", 0)};
    uint32_t count = (uint32_t)strlen(chain);
    for (uint32_t i = 0; i < count; i++) {
        stages[i] = models[chain[i] - '0'];
        for (size_t j = 0; j < COUNT_OF(shared); j++)
            if (random_below(seed, 2))
                add_variable(&stages[i], shared[j]);
        bool follows_task = i && is(stages[i - 1].model, "TaskEXT");
        for (unsigned j = 0; i && j < (follows_task ? 1U : 3U); j++) {
            drawn_variable passed =
                draw_variable(seed, follows_task ? "TaskPayloadWorkgroupEXT" : "Output", 3 * j);
            passed.decoration = follows_task || passed.builtin ? NULL : "Flat";
            add_variable(&stages[i - 1], passed);
            passed.storage = follows_task ? passed.storage : "Input";
            if (random_below(seed, 5))
                add_variable(&stages[i], passed);
        }
    }
    for (size_t edits = random_below(seed, 4); edits; edits--)
        edit_stage(seed, &stages[random_below(seed, count)]);
    return count;
}

static bool is_arrayed(const drawn_stage *stage, const drawn_variable *variable) {
    if (!is_varying(variable) || is(variable->decoration, "Patch"))
        return false;
    if (is(variable->storage, "Output"))
        return is(stage->model, "TessellationControl") || is(stage->model, "MeshEXT");
    if (is(variable->builtin, "PrimitiveId") || is(variable->builtin, "DrawIndex"))
        return false;
    return strstr(stage->model, "Tessellation") || is(stage->model, "Geometry") ||
           is(variable->decoration, "PerVertexKHR");
}

#define PUT(...) (at += snprintf(at, 256, __VA_ARGS__))

static char *put_decorations(char *at, const drawn_variable *variable, unsigned i) {
    if (variable->builtin)
        PUT("OpDecorate %%v%u BuiltIn %s\n", i, variable->builtin);
    else if (is_varying(variable))
        PUT("OpDecorate %%v%u Location %u\nOpDecorate %%v%u Component %u\n", i, variable->place, i,
            variable->component);
    else if (strstr(variable->storage, "Uniform"))
        PUT("OpDecorate %%v%u DescriptorSet 0\nOpDecorate %%v%u Binding %u\n", i, i, variable->place % 3);
    if (variable->decoration)
        PUT("OpDecorate %%v%u %s\n", i, variable->decoration);
    return at;
}

static void write_stage(const drawn_stage *stage, char *at) {
    PUT("OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint %s %%main \"main\"", stage->model);
    for (unsigned i = 0; i < stage->count; i++)
        PUT(" %%v%u", i);
    PUT("\n");
    for (size_t i = 0; i < COUNT_OF(stage->modes); i++)
        if (stage->modes[i])
            PUT("OpExecutionMode %%main %s\n", stage->modes[i]);
    for (unsigned i = 0; i < stage->count; i++)
        PUT("OpName %%v%u \"n%u\"\n", i, stage->variables[i].name);
    for (unsigned i = 0; i < stage->count; i++)
        at = put_decorations(at, &stage->variables[i], i);
    for (size_t i = 0; i < COUNT_OF(block_types); i++)
        PUT("OpDecorate %%%s Block\nOpMemberDecorate %%%s 0 Offset 0\nOpMemberDecorate %%%s 1 Offset %d\n",
            block_types[i], block_types[i], block_types[i], is(block_types[i], "shifted_block") ? 20 : 16);
    at = (char *)memcpy(at, types, sizeof types) + sizeof types - 1;
    for (unsigned i = 0; i < stage->count; i++) {
        const drawn_variable *variable = &stage->variables[i];
        PUT("%%a%u = OpTypeArray %%%s %%three\n%%p%u = OpTypePointer %s ", i, variable->type, i,
            variable->storage);
        if (is_arrayed(stage, variable))
            PUT("%%a%u\n", i);
        else
            PUT("%%%s\n", variable->type);
        PUT("%%v%u = OpVariable %%p%u %s\n", i, i, variable->storage);
    }
    PUT("%%main = OpFunction %%void None %%function\n%%start = OpLabel\n");
    for (unsigned i = 0; i < stage->count; i++) {
        const drawn_variable *variable = &stage->variables[i];
        if (variable->is_used)
            PUT("%%l%u = OpLoad %%%s %%v%u\n", i, variable->type, i);
        if (variable->is_used && is(variable->storage, "Output"))
            PUT("OpStore %%v%u %%l%u\n", i, i);
        if (variable->is_used && strstr(variable->type, "block"))
            PUT("%%m%u = OpCompositeExtract %%int %%l%u %u\n", i, i, !variable->component);
    }
    PUT("OpReturn\nOpFunctionEnd\n");
}

static const ush_reflection *reflect_stage(const drawn_stage *stage) {
    char text[TEXT_ROOM];
    write_stage(stage, text);
    ush_buffer binary = {0};
    ush_error error;
    assert_ok(ush_assemble(NULL, text, strlen(text), NULL, ush_buffer_writer(&binary), &error), &error);
    const ush_reflection *reflection = reflect_bytes(binary.data, binary.size);
    ush_buffer_free(&binary);
    return reflection;
}

static void print_stage(const char *title, const drawn_stage *stage) {
    print_error("%s %s\n", title, stage->model);
    for (unsigned i = 0; i < stage->count; i++) {
        const drawn_variable *each = &stage->variables[i];
        print_error("  %s %s n%u at %u.%u %s %s%s\n", each->storage, each->type, each->name, each->place,
                    each->component, each->builtin ? each->builtin : "",
                    each->decoration ? each->decoration : "", each->is_used ? "" : " unused");
    }
}

static unsigned try_edits(uint64_t *seed, trial_counts *counts, const drawn_stage *stages,
                          const ush_reflection **shaders, uint32_t count) {
    unsigned misses = 0;
    for (int i = 0; i < 8; i++) {
        uint32_t stage = (uint32_t)random_below(seed, count);
        drawn_stage edited = stages[stage];
        for (size_t edits = 1 + random_below(seed, 2); edits; edits--)
            edit_stage(seed, &edited);
        const ush_reflection *reflection = reflect_stage(&edited);
        if (!edit_is_judged_alike(counts, shaders, count, stage, reflection)) {
            print_stage("old", &stages[stage]);
            print_stage("new", &edited);
            misses++;
        }
        ush_reflection_free(reflection);
    }
    return misses;
}

static void what_check_refuses_breaks_in_vulkan(void **state) {
    (void)state;
    trial_counts counts = {0};
    uint64_t seed = 17;
    unsigned misses = 0;
    while (counts.accepted < rounds_of(6000) && misses < 8) {
        drawn_stage stages[MAX_STAGES];
        const ush_reflection *shaders[MAX_STAGES];
        char why[512];
        uint32_t count = draw_pipeline(&seed, stages);
        for (uint32_t i = 0; i < count; i++)
            shaders[i] = reflect_stage(&stages[i]);
        if (count && is_accepted(shaders, count, true, why))
            misses += try_edits(&seed, &counts, stages, shaders, count);
        for (uint32_t i = 0; i < count; i++)
            ush_reflection_free(shaders[i]);
    }
    print_message("%u edits: check refuses %u, and diff passes %u\n", counts.accepted, counts.refused,
                  counts.harmless);
    assert_int_equal(misses, 0);
    /* Neither side of the property may be empty. */
    assert_true(counts.refused > counts.accepted / 10 && counts.harmless > counts.accepted / 10);
}

/* ---- Direct3D ---- */

/* Changes the first digit of some number in the metadata, where signatures, resources and modes are. */
static void edit_metadata(uint64_t *seed, ush_buffer *listing) {
    char *first = strstr(listing->data, "\n!0 = ");
    assert_non_null(first);
    for (;;) {
        char *at = first + random_below(seed, (size_t)(listing->data + listing->size - first));
        if (*at >= '0' && *at <= '9' && at[-1] == ' ') {
            *at = (char)('0' + random_below(seed, random_below(seed, 2) ? 4 : 10));
            return;
        }
    }
}

/* NULL if the edit makes no shader. */
static const ush_reflection *reflect_edited(uint64_t *seed, fixture original) {
    ush_shader *shader, *edited = NULL;
    ush_buffer listing = {0}, binary = {0};
    const ush_reflection *reflection = NULL;
    ush_error error;
    assert_ok(ush_open(NULL, original.data, original.size, &shader, &error), &error);
    assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&listing), &error), &error);
    edit_metadata(seed, &listing);
    if (!ush_assemble(forcing_context(), listing.data, listing.size, NULL, ush_buffer_writer(&binary),
                      &error) &&
        !ush_open(NULL, binary.data, binary.size, &edited, &error))
        (void)ush_reflect(NULL, edited, NULL, &reflection, &error);
    ush_close(edited);
    ush_close(shader);
    ush_buffer_free(&listing);
    ush_buffer_free(&binary);
    return reflection;
}

static void what_check_refuses_breaks_in_direct3d(void **state) {
    (void)state;
    static const char *const chains[][4] = {
        {"vs", "ps"}, {"vs", "hs", "ds", "ps"}, {"as", "ms", "ps_skipping"}, {"vs", "gs"}};
    trial_counts counts = {0};
    uint64_t seed = 17;
    for (size_t chain = 0; chain < COUNT_OF(chains); chain++) {
        fixture files[MAX_STAGES];
        const ush_reflection *shaders[MAX_STAGES];
        char words[512];
        uint32_t count = 0;
        for (; count < COUNT_OF(*chains) && chains[chain][count]; count++) {
            (void)snprintf(words, sizeof words, "check/stages.%s.dxil", chains[chain][count]);
            files[count] = load_fixture(words);
            shaders[count] = reflect_bytes(files[count].data, files[count].size);
        }
        assert_true(is_accepted(shaders, count, true, words));
        for (unsigned round = 0; round < rounds_of(600); round++) {
            const ush_reflection *edited = reflect_edited(&seed, files[round % count]);
            if (edited && !edit_is_judged_alike(&counts, shaders, count, round % count, edited))
                fail_msg("in round %u, of %s", round, chains[chain][round % count]);
            ush_reflection_free(edited);
        }
        for (uint32_t i = 0; i < count; i++) {
            ush_reflection_free(shaders[i]);
            free_fixture(&files[i]);
        }
    }
    print_message("%u edits: check refuses %u, and diff passes %u\n", counts.accepted, counts.refused,
                  counts.harmless);
    assert_true(counts.refused > counts.accepted / 20 && counts.harmless > counts.accepted / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_check_refuses_breaks_in_vulkan),
                                       cmocka_unit_test(what_check_refuses_breaks_in_direct3d)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
