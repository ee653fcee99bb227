/* How listings spell registers, enumerations and flags. */
#include "dxbc/read/tables.h"

#define NAMES(...) \
    { (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})) }

const dxbc_names ushi_dxbc_dimensions =
    NAMES("unknown", "buffer", "texture1d", "texture2d", "texture2dms", "texture3d", "texturecube",
          "texture1darray", "texture2darray", "texture2dmsarray", "texturecubearray", "raw_buffer",
          "structured_buffer");

const dxbc_names ushi_dxbc_return_types =
    NAMES(NULL, "unorm", "snorm", "sint", "uint", "float", "mixed", "double", "<continued>", "<unused>");

const dxbc_names ushi_dxbc_system_values =
    NAMES("undefined", "position", "clip_distance", "cull_distance", "rendertarget_array_index",
          "viewport_array_index", "vertex_id", "primitive_id", "instance_id", "is_front_face", "sampleIndex",
          "finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor", "finalQuadUeq1EdgeTessFactor",
          "finalQuadVeq1EdgeTessFactor", "finalQuadUInsideTessFactor", "finalQuadVInsideTessFactor",
          "finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor", "finalTriWeq0EdgeTessFactor",
          "finalTriInsideTessFactor", "finalLineDetailTessFactor", "finalLineDensityTessFactor");

const dxbc_names ushi_dxbc_precisions = NAMES("def32", "min16f", "min2_8f", NULL, "min16i", "min16u");

static const dxbc_names tests = NAMES("_z", "_nz");
static const dxbc_names resinfo_results = NAMES("", "_rcpFloat", "_uint");
static const dxbc_names sampleinfo_results = NAMES("", "_uint");
static const dxbc_names buffer_accesses = NAMES("immediateIndexed", "dynamicIndexed");
static const dxbc_names sampler_modes = NAMES("mode_default", "mode_comparison", "mode_mono");
static const dxbc_names interpolations =
    NAMES("", "constant", "linear", "linear centroid", "linear noperspective",
          "linear noperspective centroid", "linear sample", "linear noperspective sample");
static const dxbc_names topologies =
    NAMES("undefined", "pointlist", "linelist", "linestrip", "trianglelist", "trianglestrip", NULL, NULL,
          NULL, NULL, "linelistadj", "linestripadj", "trianglelistadj", "trianglestripadj");
static const dxbc_names primitives =
    NAMES("undefined", "point", "line", "triangle", NULL, NULL, "lineadj", "triangleadj", "patch1", "patch2",
          "patch3", "patch4", "patch5", "patch6", "patch7", "patch8", "patch9", "patch10", "patch11",
          "patch12", "patch13", "patch14", "patch15", "patch16", "patch17", "patch18", "patch19", "patch20",
          "patch21", "patch22", "patch23", "patch24", "patch25", "patch26", "patch27", "patch28", "patch29",
          "patch30", "patch31", "patch32");
static const dxbc_names domains = NAMES("domain_undefined", "domain_isoline", "domain_tri", "domain_quad");
static const dxbc_names partitionings =
    NAMES("partitioning_undefined", "partitioning_integer", "partitioning_pow2",
          "partitioning_fractional_odd", "partitioning_fractional_even");
static const dxbc_names tessellator_outputs =
    NAMES("output_undefined", "output_point", "output_line", "output_triangle_cw", "output_triangle_ccw");

static const dxbc_flag sync_flags[] = {
    {1 << 14, "_uglobal"}, {1 << 13, "_ugroup"}, {1 << 12, "_g"}, {1 << 11, "_t"}, {0}};
static const dxbc_flag uav_flags[] = {
    {DXBC_UAV_COHERENT, "_glc"}, {DXBC_UAV_RASTERIZER_ORDERED, "_rov"}, {DXBC_UAV_COUNTER, "_opc"}, {0}};
static const dxbc_flag interface_flags[] = {{1 << 11, "_dynamicindexed"}, {0}};
static const dxbc_flag global_flags[] = {
    {1 << 11, "refactoringAllowed"},
    {1 << 12, "enableDoublePrecisionFloatOps"},
    {DXBC_EARLY_DEPTH, "forceEarlyDepthStencil"},
    {1 << 14, "enableRawAndStructuredBuffers"},
    {1 << 15, "skipOptimization"},
    {1 << 16, "enableMinimumPrecision"},
    {1 << 17, "enable11_1DoubleExtensions"},
    {1 << 18, "enable11_1ShaderExtensions"},
    {1 << 19, "allResourcesBound"},
    {0},
};

const dxbc_control_bits ushi_dxbc_control_bits[DXBC_CONTROLS_INTERFACE + 1] = {
    [DXBC_CONTROLS_TEST] = {18, 1},         [DXBC_CONTROLS_RESINFO] = {11, 2},
    [DXBC_CONTROLS_SAMPLEINFO] = {11, 2},   [DXBC_CONTROLS_RESOURCE] = {11, 5},
    [DXBC_CONTROLS_TYPED_UAV] = {11, 5},    [DXBC_CONTROLS_BUFFER_ACCESS] = {11, 1},
    [DXBC_CONTROLS_SAMPLER_MODE] = {11, 4}, [DXBC_CONTROLS_INTERPOLATION] = {11, 4},
    [DXBC_CONTROLS_TOPOLOGY] = {11, 6},     [DXBC_CONTROLS_PRIMITIVE] = {11, 6},
    [DXBC_CONTROLS_COUNT] = {11, 6},        [DXBC_CONTROLS_DOMAIN] = {11, 2},
    [DXBC_CONTROLS_PARTITIONING] = {11, 3}, [DXBC_CONTROLS_TESSELLATOR_OUTPUT] = {11, 3},
};

const dxbc_controls ushi_dxbc_controls[] = {
    [DXBC_CONTROLS_NONE] = {0},
    [DXBC_CONTROLS_RESULT] = {true, NULL, NULL},
    [DXBC_CONTROLS_TEST] = {true, &tests, NULL},
    [DXBC_CONTROLS_RESINFO] = {true, &resinfo_results, NULL},
    [DXBC_CONTROLS_SAMPLEINFO] = {true, &sampleinfo_results, NULL},
    [DXBC_CONTROLS_SYNC] = {false, NULL, sync_flags},
    [DXBC_CONTROLS_GLOBAL_FLAGS] = {false, NULL, global_flags},
    [DXBC_CONTROLS_RESOURCE] = {false, &ushi_dxbc_dimensions, NULL},
    [DXBC_CONTROLS_TYPED_UAV] = {false, &ushi_dxbc_dimensions, uav_flags},
    [DXBC_CONTROLS_UAV] = {false, NULL, uav_flags},
    [DXBC_CONTROLS_BUFFER_ACCESS] = {false, &buffer_accesses, NULL},
    [DXBC_CONTROLS_SAMPLER_MODE] = {false, &sampler_modes, NULL},
    [DXBC_CONTROLS_INTERPOLATION] = {false, &interpolations, NULL},
    [DXBC_CONTROLS_TOPOLOGY] = {false, &topologies, NULL},
    [DXBC_CONTROLS_PRIMITIVE] = {false, &primitives, NULL},
    [DXBC_CONTROLS_COUNT] = {false, NULL, NULL},
    [DXBC_CONTROLS_DOMAIN] = {false, &domains, NULL},
    [DXBC_CONTROLS_PARTITIONING] = {false, &partitionings, NULL},
    [DXBC_CONTROLS_TESSELLATOR_OUTPUT] = {false, &tessellator_outputs, NULL},
    [DXBC_CONTROLS_INTERFACE] = {false, NULL, interface_flags},
};

enum { NEVER = 4 };
enum { NO_COMPONENTS, SCALAR = DXBC_ONE_COMPONENT, XYZW = DXBC_SWIZZLE_XYZW };

#define REGISTER(type, name, bracketed_from, declared, used, range_name) \
    [USH_DXBC_OPERAND_##type] = {name, sizeof(name) - 1, bracketed_from, declared, used, range_name}

const dxbc_register ushi_dxbc_registers[DXBC_OPERAND_TYPE_COUNT] = {
    REGISTER(TEMP, "r", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(INPUT, "v", 2, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(OUTPUT, "o", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(INDEXABLE_TEMP, "x", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(IMMEDIATE32, "l", NEVER, SCALAR, SCALAR, ""),
    REGISTER(IMMEDIATE64, "d", NEVER, SCALAR, SCALAR, ""),
    REGISTER(SAMPLER, "s", NEVER, NO_COMPONENTS, NO_COMPONENTS, "S"),
    REGISTER(RESOURCE, "t", NEVER, NO_COMPONENTS, NO_COMPONENTS, "T"),
    REGISTER(CONSTANT_BUFFER, "cb", NEVER, XYZW, NO_COMPONENTS, "CB"),
    REGISTER(IMMEDIATE_CONSTANT_BUFFER, "icb", 1, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(LABEL, "label", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(PRIMITIVE_ID, "vPrim", NEVER, NO_COMPONENTS, SCALAR, ""),
    REGISTER(DEPTH, "oDepth", NEVER, SCALAR, SCALAR, ""),
    REGISTER(NULL, "null", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(RASTERIZER, "rasterizer", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(OUTPUT_COVERAGE, "oMask", NEVER, NO_COMPONENTS, SCALAR, ""),
    REGISTER(STREAM, "m", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(FUNCTION_BODY, "fb", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(FUNCTION_TABLE, "ft", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(INTERFACE, "fp", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(FUNCTION_INPUT, "fi", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(FUNCTION_OUTPUT, "fo", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(OUTPUT_CONTROL_POINT_ID, "vOutputControlPointID", NEVER, NO_COMPONENTS, SCALAR, ""),
    REGISTER(FORK_INSTANCE_ID, "vForkInstanceID", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(JOIN_INSTANCE_ID, "vJoinInstanceID", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(INPUT_CONTROL_POINT, "vicp", 1, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(OUTPUT_CONTROL_POINT, "vocp", 1, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(PATCH_CONSTANT, "vpc", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(DOMAIN_POINT, "vDomain", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(THIS, "this", 1, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(UAV, "u", NEVER, NO_COMPONENTS, NO_COMPONENTS, "U"),
    REGISTER(SHARED_MEMORY, "g", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(THREAD_ID, "vThreadID", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(GROUP_ID, "vThreadGroupID", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(THREAD_ID_IN_GROUP, "vThreadIDInGroup", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(INPUT_COVERAGE, "vCoverage", NEVER, SCALAR, SCALAR, ""),
    REGISTER(THREAD_INDEX_IN_GROUP, "vThreadIDInGroupFlattened", NEVER, NO_COMPONENTS, SCALAR, ""),
    REGISTER(GS_INSTANCE_ID, "vGSInstanceID", NEVER, NO_COMPONENTS, SCALAR, ""),
    REGISTER(DEPTH_GREATER_EQUAL, "oDepthGE", NEVER, SCALAR, SCALAR, ""),
    REGISTER(DEPTH_LESS_EQUAL, "oDepthLE", NEVER, SCALAR, SCALAR, ""),
    REGISTER(CYCLE_COUNTER, "vCycleCounter", NEVER, NO_COMPONENTS, NO_COMPONENTS, ""),
    REGISTER(STENCIL_REF, "oStencilRef", NEVER, SCALAR, SCALAR, ""),
    REGISTER(INNER_COVERAGE, "vInnerCoverage", NEVER, SCALAR, SCALAR, ""),
};
