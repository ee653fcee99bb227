/* Every storage class and type of the grammar, with what reflection makes of a variable that has it. A newer
 * grammar fails here until what it adds is classified, in the reflector and in these tables. */
#include "sketch.h"

#include <stdio.h>
#include <string.h>

/* Past the numbers that Khronos has handed out. */
enum { NUMBER_LIMIT = 1 << 16 };

typedef enum role {
    DESCRIPTOR,
    PUSH_CONSTANTS,
    SHADER_RECORD,
    INTERFACE,
    PAYLOAD,
    SHARED,
    NODE_RECORD,
    UNREPORTED
} role;

static const struct {
    const char *name;
    role expected;
} storage_classes[] = {{"UniformConstant", DESCRIPTOR},
                       {"Uniform", DESCRIPTOR},
                       {"StorageBuffer", DESCRIPTOR},
                       {"AtomicCounter", DESCRIPTOR},
                       {"TileAttachmentQCOM", DESCRIPTOR},
                       {"PushConstant", PUSH_CONSTANTS},
                       {"ShaderRecordBufferKHR", SHADER_RECORD},
                       {"Input", INTERFACE},
                       {"Output", INTERFACE},
                       {"RayPayloadKHR", PAYLOAD},
                       {"IncomingRayPayloadKHR", PAYLOAD},
                       {"CallableDataKHR", PAYLOAD},
                       {"IncomingCallableDataKHR", PAYLOAD},
                       {"HitAttributeKHR", PAYLOAD},
                       {"HitObjectAttributeNV", PAYLOAD},
                       {"HitObjectAttributeEXT", PAYLOAD},
                       {"TaskPayloadWorkgroupEXT", PAYLOAD},
                       {"Workgroup", SHARED},
                       {"NodePayloadAMDX", NODE_RECORD},
                       /* The shader's own memory, and classes that only pointers have. */
                       {"Private", UNREPORTED},
                       {"Function", UNREPORTED},
                       {"Image", UNREPORTED},
                       {"PhysicalStorageBuffer", UNREPORTED},
                       /* It reads a colour attachment by its location, with no descriptor. */
                       {"TileImageEXT", UNREPORTED},
                       /* OpenCL's, which the host passes as a kernel's arguments. */
                       {"CrossWorkgroup", UNREPORTED},
                       {"Generic", UNREPORTED},
                       {"CodeSectionINTEL", UNREPORTED},
                       {"DeviceOnlyALTERA", UNREPORTED},
                       {"HostOnlyALTERA", UNREPORTED}};

static role role_of(uint32_t storage_class, bool is_node_record) {
    char text[500];
    (void)snprintf(text, sizeof text,
                   "MemoryModel 0 1; EntryPoint 5 90 'main' 20; Decorate 20 33 0; TypeFloat 1 32; TypeStruct "
                   "2 1; %s 3 2;"
                   "TypePointer 4 %u 3; Variable 4 20 %u; TypeVoid 91; TypeFunction 92 91;"
                   "Function 91 90 0 92; Label 93; Load 3 30 20; Return; FunctionEnd;",
                   is_node_record ? "TypeNodePayloadArrayAMDX" : "TypeStruct", storage_class, storage_class);
    const ush_reflection *result = reflect_sketch(text);
    const ush_entry_point *entry = result->entry_points[0];
    role found = result->resource_count                        ? DESCRIPTOR
                 : result->push_constants_count                ? PUSH_CONSTANTS
                 : result->shader_record_count                 ? SHADER_RECORD
                 : entry->inputs.count + entry->outputs.count  ? INTERFACE
                 : entry->payload_count                        ? PAYLOAD
                 : entry->shared_memory_size != USH_NONE       ? SHARED
                 : entry->node && entry->node->inputs[0]->type ? NODE_RECORD
                                                               : UNREPORTED;
    ush_reflection_free(result);
    return found;
}

static void every_storage_class_is_classified(void **state) {
    bool is_classified[NUMBER_LIMIT] = {0};
    (void)state;
    for (size_t i = 0; i < sizeof storage_classes / sizeof *storage_classes; i++) {
        uint32_t value = ush_spirv_enum_value("StorageClass", storage_classes[i].name);
        assert_true(value < NUMBER_LIMIT);
        is_classified[value] = true;
        if (role_of(value, storage_classes[i].expected == NODE_RECORD) != storage_classes[i].expected)
            fail_msg("%s is reflected as something else", storage_classes[i].name);
    }
    for (uint32_t value = 0; value < NUMBER_LIMIT; value++)
        if (!is_classified[value] && ush_spirv_enum_name("StorageClass", value))
            fail_msg("the storage class %s is not classified", ush_spirv_enum_name("StorageClass", value));
}

/* Each declares %10. %1 is a float, %2 a sampled 2D image and %3 a sampled buffer image. */
static const struct {
    const char *declaration;
    ush_resource_kind kind;
} descriptors[] = {{"TypeSampler 10", USH_RESOURCE_SAMPLER},
                   {"TypeImage 10 1 1 0 0 0 1 0", USH_RESOURCE_SAMPLED_IMAGE},
                   {"TypeImage 10 1 1 0 0 0 2 0", USH_RESOURCE_STORAGE_IMAGE},
                   {"TypeImage 10 1 5 0 0 0 1 0", USH_RESOURCE_UNIFORM_TEXEL_BUFFER},
                   {"TypeImage 10 1 5 0 0 0 2 0", USH_RESOURCE_STORAGE_TEXEL_BUFFER},
                   {"TypeImage 10 1 6 0 0 0 2 0", USH_RESOURCE_INPUT_ATTACHMENT},
                   {"TypeSampledImage 10 2", USH_RESOURCE_COMBINED_IMAGE_SAMPLER},
                   {"TypeSampledImage 10 3", USH_RESOURCE_UNIFORM_TEXEL_BUFFER},
                   {"TypeAccelerationStructureKHR 10", USH_RESOURCE_ACCELERATION_STRUCTURE},
                   {"TypeTensorARM 10 1", USH_RESOURCE_TENSOR},
                   {"TypeBufferEXT 10 2", USH_RESOURCE_UNIFORM_BUFFER},
                   {"TypeBufferEXT 10 12", USH_RESOURCE_STORAGE_BUFFER}};

/* The types that no descriptor holds, without their "OpType". */
static const char other_types[] =
    /* Data, and what is made of other types. */
    " Void Bool Int Float Vector VectorIdEXT Matrix Array RuntimeArray Struct StructContinuedINTEL Pointer"
    " ForwardPointer UntypedPointerKHR Function GraphARM NodePayloadArrayAMDX"
    /* Objects that a shader makes for itself. */
    " RayQueryKHR HitObjectNV HitObjectEXT CooperativeMatrixKHR CooperativeMatrixNV TensorLayoutNV "
    "TensorViewNV"
    /* OpenCL's. */
    " Opaque Event DeviceEvent ReserveId Queue Pipe PipeStorage NamedBarrier BufferSurfaceINTEL "
    "TaskSequenceALTERA"
    " VmeImageINTEL AvcImePayloadINTEL AvcRefPayloadINTEL AvcSicPayloadINTEL AvcMcePayloadINTEL "
    "AvcMceResultINTEL"
    " AvcImeResultINTEL AvcImeResultSingleReferenceStreamoutINTEL AvcImeResultDualReferenceStreamoutINTEL"
    " AvcImeSingleReferenceStreaminINTEL AvcImeDualReferenceStreaminINTEL AvcRefResultINTEL "
    "AvcSicResultINTEL ";

static void every_type_is_classified(void **state) {
    char text[400], classified[2000];
    size_t length = (size_t)snprintf(classified, sizeof classified, "%s", other_types);
    (void)state;
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++) {
        (void)snprintf(text, sizeof text,
                       PROLOGUE "TypeFloat 1 32; TypeImage 2 1 1 0 0 0 1 0; TypeImage 3 1 5 0 0 0 1 0; %s;"
                                "TypePointer 11 0 10; Variable 11 20 0;" EPILOGUE,
                       descriptors[i].declaration);
        const ush_reflection *result = reflect_sketch(text);
        assert_int_equal(result->resource_count, 1);
        assert_int_equal(result->resources[0]->kind, descriptors[i].kind);
        ush_reflection_free(result);
        length += (size_t)snprintf(classified + length, sizeof classified - length, "%s ",
                                   descriptors[i].declaration + strlen("Type"));
    }
    for (uint32_t opcode = 0; opcode < NUMBER_LIMIT; opcode++) {
        const char *name = ush_spirv_opcode_name(opcode);
        if (!name || strncmp(name, "OpType", strlen("OpType")) != 0)
            continue;
        (void)snprintf(text, sizeof text, " %s ", name + strlen("OpType"));
        if (!strstr(classified, text))
            fail_msg("%s is not classified", name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_storage_class_is_classified),
                                       cmocka_unit_test(every_type_is_classified)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
