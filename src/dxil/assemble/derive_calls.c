/* Works out what one call to a DXIL operation needs: features, a shader model and stages. */
#include "dxil/assemble/deriver.h"
#include "dxil/read/operations.h"

enum { ON_LIBRARY = 1 << SHADER_LIBRARY, ON_RAY_GENERATION = 1 << SHADER_RAY_GENERATION };
enum { HANDLE_AT = 1, LOAD_OFFSETS_AT = 6, SAMPLE_OFFSETS_AT = 7, HEAP_IS_SAMPLER_AT = 2 };

/* NULL if the call lacks this argument, since nothing makes a call match its opcode. */
static const ush_llvm_value *argument(const llvm_module *module, const ush_llvm_instruction *call,
                                      uint32_t at) {
    return at + 1 < call->operand_count ? ush_llvm_value_at(module, call->operands[at]) : NULL;
}

static uint32_t constant_argument(const llvm_module *module, const ush_llvm_instruction *call, uint32_t at,
                                  uint32_t otherwise) {
    const ush_llvm_value *value = argument(module, call, at);
    return value && value->kind == USH_LLVM_VALUE_INTEGER ? (uint32_t)value->as.bits : otherwise;
}

static uint32_t member_of_argument(const llvm_module *module, const ush_llvm_instruction *call, uint32_t at,
                                   uint32_t member) {
    uint64_t bits = 0;
    bool found =
        argument(module, call, at) && ushi_llvm_integer_element(module, call->operands[at], member, &bits);
    return found ? (uint32_t)bits : 0;
}

static uint32_t opcode_of(const llvm_module *module, const ush_llvm_instruction *call) {
    return call ? ush_dxil_opcode(module, call) : USH_NONE;
}

/* ---- Handles ---- */

/* The instruction that creates the call's handle. Through a phi or a select, only the first choice is
 * followed. */
static const ush_llvm_instruction *handle_creator(deriver *self, const ush_llvm_instruction *call) {
    const ush_llvm_instruction *creator =
        definition_of(self->module, argument(self->module, call, HANDLE_AT));
    while (creator && creator->operand_count &&
           (creator->opcode == USH_LLVM_PHI || creator->opcode == USH_LLVM_SELECT)) {
        if (!budget_spend(&self->budget, 1, "following a handle's phi and select instructions"))
            return NULL;
        uint32_t first = creator->operands[creator->opcode == USH_LLVM_SELECT];
        creator = definition_of(self->module, ush_llvm_value_at(self->module, first));
    }
    return creator;
}

/* The index of the UAV that this instruction creates a handle for, or USH_NONE. */
static uint32_t uav_of(const code_analysis *analysis, const ush_llvm_instruction *creator) {
    uint64_t fields[BIND_FIELD_COUNT];
    const llvm_module *module = analysis->owner->module;
    uint32_t opcode = opcode_of(module, creator);
    if (opcode == DXIL_OP_CREATE_HANDLE_FROM_BINDING && argument(module, creator, 1) &&
        ushi_dxil_read_binding(module, creator->operands[1], fields) && fields[BIND_CLASS] == CLASS_UAV)
        return find_binding(analysis->resources.by_slot, fields);
    const ush_llvm_instruction *load =
        opcode == DXIL_OP_CREATE_HANDLE_FOR_LIB ? definition_of(module, argument(module, creator, 1)) : NULL;
    const ush_llvm_value *symbol =
        load && load->opcode == USH_LLVM_LOAD ? ush_llvm_value_at(module, load->operands[0]) : NULL;
    return symbol && is_global_kind(symbol->kind) ? analysis->facts->globals[symbol->index].uav - 1
                                                  : USH_NONE;
}

static bool holds_several_components(deriver *self, const dxil_resource *resource) {
    uint64_t count;
    const ush_llvm_type *types = self->module->types.items;
    const ush_llvm_type *type = &types[resource_type(self->module, resource)];
    /* The resource's first member is its element. */
    for (uint32_t depth = 0; type->kind == USH_LLVM_TYPE_STRUCT && type->member_count; depth++) {
        if (!within_nesting_limit(self->job, depth, self->module->origin, "a resource's types") ||
            !budget_spend(&self->budget, depth, "finding each resource's element"))
            return false;
        type = &types[ushi_dxil_strip_arrays(self->module, type->members[0], &count)];
        if (count > 1 || type->member_count > 1)
            return true;
    }
    return type->kind == USH_LLVM_TYPE_VECTOR && type->count > 1;
}

typedef struct handle_facts {
    bool is_uav, has_several_components;
    uint32_t shape;
} handle_facts;

static handle_facts describe_handle(const code_analysis *analysis, const ush_llvm_instruction *creator) {
    enum { PROPERTIES_AT = 2 };
    deriver *self = analysis->owner;
    uint32_t opcode = opcode_of(self->module, creator);
    if (opcode == DXIL_OP_ANNOTATE_HANDLE) {
        uint32_t basic = member_of_argument(self->module, creator, PROPERTIES_AT, 0);
        uint32_t components = member_of_argument(self->module, creator, PROPERTIES_AT, 1) >> 8 & 0xff;
        return (handle_facts){(basic & HANDLE_IS_UAV) != 0, components > 1, basic & 0xff};
    }
    uint32_t uav = opcode == DXIL_OP_CREATE_HANDLE_FOR_LIB ? uav_of(analysis, creator) : USH_NONE;
    if (uav == USH_NONE)
        return (handle_facts){0};
    const dxil_resource *resource = &self->metadata->resources.items[uav];
    return (handle_facts){true, holds_several_components(self, resource), resource->shape};
}

static bool is_typed(uint32_t shape) {
    return shape >= SHAPE_1D && shape <= SHAPE_TYPED_BUFFER;
}

static uint64_t load_features(const code_analysis *analysis, const ush_llvm_instruction *call) {
    handle_facts handle = describe_handle(analysis, handle_creator(analysis->owner, call));
    bool needs_more_formats =
        (is_typed(handle.shape) && handle.has_several_components) || validator_before(analysis->owner, 1);
    return handle.is_uav && needs_more_formats ? FEATURE(TYPED_UAV_LOADS) : 0;
}

static uint64_t atomic64_features(code_analysis *analysis, const ush_llvm_instruction *call) {
    const llvm_module *module = analysis->owner->module;
    const ush_llvm_instruction *creator = handle_creator(analysis->owner, call);
    uint64_t features = is_typed(describe_handle(analysis, creator).shape) ? FEATURE(TYPED_ATOMIC64) : 0;
    uint32_t uav = opcode_of(module, creator) == DXIL_OP_ANNOTATE_HANDLE
                       ? uav_of(analysis, definition_of(module, argument(module, creator, HANDLE_AT)))
                       : USH_NONE;
    if (!validator_before(analysis->owner, 5))
        analysis->needs.model_minor = MAX(analysis->needs.model_minor, 6);
    if (uav == USH_NONE)
        return features | FEATURE(HEAP_ATOMIC64);
    analysis->facts->has_atomic64[uav] = true;
    return features;
}

/* ---- Textures ---- */

static uint64_t offset_features(const llvm_module *module, const ush_llvm_instruction *call, uint32_t first) {
    for (uint32_t at = first; at < first + 3; at++) {
        const ush_llvm_value *offset = argument(module, call, at);
        if (offset && is_local_kind(offset->kind))
            return FEATURE(ADVANCED_TEXTURES);
    }
    return 0;
}

/* For the samples whose last argument is a clamp on the level of detail. */
static uint64_t clamped_sample_features(code_analysis *analysis, const ush_llvm_instruction *call,
                                        uint32_t opcode) {
    const llvm_module *module = analysis->owner->module;
    const ush_llvm_value *clamp = argument(module, call, call->operand_count - 2);
    bool is_clamped = clamp && clamp->kind != USH_LLVM_VALUE_UNDEF &&
                      (clamp->kind != USH_LLVM_VALUE_FLOAT || low_bits(clamp->as.bits, 31));
    /* DXC overwrites this feature at each sample, so a function's last sample decides it. */
    analysis->needs.features &= ~FEATURE(COMPARE_GRADIENT_OR_BIAS);
    return offset_features(module, call, SAMPLE_OFFSETS_AT) |
           (is_clamped && !validator_before(analysis->owner, 8) ? FEATURE(TILED_RESOURCES) : 0) |
           (opcode == DXIL_OP_SAMPLE_CMP_GRAD || opcode == DXIL_OP_SAMPLE_CMP_BIAS
                ? FEATURE(COMPARE_GRADIENT_OR_BIAS)
                : 0);
}

/* ---- Barriers ---- */

/* BarrierMode, MemoryTypeFlag and BarrierSemanticFlag in DXC's DxilConstants.h. */
enum { GLOBAL_UAV_FENCE = 2 };
enum {
    UAV_MEMORY = 1,
    GROUP_MEMORY = 2,
    NODE_INPUT_MEMORY = 4,
    NODE_OUTPUT_MEMORY = 8,
    NODE_MEMORY = NODE_INPUT_MEMORY | NODE_OUTPUT_MEMORY,
    ALL_MEMORY = UAV_MEMORY | GROUP_MEMORY | NODE_MEMORY
};
enum { GROUP_SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4, REORDER_SCOPE = 8 };

/* Whether the barrier of Shader Model 6.0 can express this one. */
static bool has_old_form(uint32_t memory, uint32_t semantics) {
    memory = memory == ALL_MEMORY ? UAV_MEMORY | GROUP_MEMORY : memory;
    return memory <= (UAV_MEMORY | GROUP_MEMORY) && semantics < REORDER_SCOPE &&
           (memory & GROUP_MEMORY || semantics & GROUP_SYNC || (memory && semantics));
}

static void analyze_barrier(code_analysis *analysis, const ush_llvm_instruction *call, uint32_t opcode) {
    const llvm_module *module = analysis->owner->module;
    function_needs *needs = &analysis->needs;
    bool is_by_type = opcode == DXIL_OP_BARRIER_BY_MEMORY_TYPE;
    bool is_by_record = opcode == DXIL_OP_BARRIER_BY_NODE_RECORD_HANDLE;
    uint32_t memory = is_by_type ? constant_argument(module, call, 1, 0) : 0;
    uint32_t semantics = constant_argument(module, call, 2, 0);
    /* "All" means whichever memory the stage has. */
    uint32_t named = memory == ALL_MEMORY ? 0 : memory;
    bool needs_group = opcode == DXIL_OP_BARRIER
                           ? constant_argument(module, call, 1, GLOBAL_UAV_FENCE) != GLOBAL_UAV_FENCE
                           : named & GROUP_MEMORY || semantics & (GROUP_SYNC | GROUP_SCOPE);
    needs->features |= needs_group ? FEATURE(GROUP) : 0;
    if (validator_before(analysis->owner, 5))
        return;
    if (is_by_type && !has_old_form(memory, semantics))
        needs->model_minor = MAX(needs->model_minor, 8);
    if (semantics & REORDER_SCOPE && !is_by_record) {
        needs->model_minor = MAX(needs->model_minor, 9);
        needs->stages &= ON_LIBRARY | ON_RAY_GENERATION;
    } else if (is_by_record || named & NODE_MEMORY) {
        needs->stages &= ON_LIBRARY | ON_NODE;
    } else if (needs_group) {
        needs->stages &= ON_LIBRARY | ON_COMPUTE | ON_AMPLIFICATION | ON_MESH | ON_NODE;
    }
}

/* ---- Every operation ---- */

static uint64_t features_of(code_analysis *analysis, const ush_llvm_instruction *call, uint32_t opcode,
                            uint64_t type_needs) {
    const llvm_module *module = analysis->owner->module;
    handle_facts handle;
    switch (opcode) {
    case DXIL_OP_CHECK_ACCESS_FULLY_MAPPED: return FEATURE(TILED_RESOURCES);
    case DXIL_OP_MSAD: return FEATURE(MSAD);
    case DXIL_OP_FMA: return type_needs & FEATURE(DOUBLES) ? FEATURE(DOUBLE_EXTENSIONS) : 0;
    case DXIL_OP_INNER_COVERAGE: return FEATURE(INNER_COVERAGE);
    case DXIL_OP_VIEW_ID: return FEATURE(VIEW_ID);
    case DXIL_OP_ATTRIBUTE_AT_VERTEX: return FEATURE(BARYCENTRICS);
    case DXIL_OP_ALLOCATE_RAY_QUERY:
    case DXIL_OP_ALLOCATE_RAY_QUERY_2:
    case DXIL_OP_GEOMETRY_INDEX: return FEATURE(RAYTRACING_1_1);
    case DXIL_OP_START_VERTEX_LOCATION:
    case DXIL_OP_START_INSTANCE_LOCATION: return FEATURE(COMMAND_INFO);
    case DXIL_OP_TEXTURE_LOAD:
        return offset_features(module, call, LOAD_OFFSETS_AT) | load_features(analysis, call);
    case DXIL_OP_BUFFER_LOAD: return load_features(analysis, call);
    case DXIL_OP_ATOMIC_BIN_OP:
    case DXIL_OP_ATOMIC_COMPARE_EXCHANGE:
        return type_needs & FEATURE(INT64) ? atomic64_features(analysis, call) : 0;
    case DXIL_OP_SAMPLE_LEVEL:
    case DXIL_OP_SAMPLE_CMP_LEVEL_ZERO: return offset_features(module, call, SAMPLE_OFFSETS_AT);
    case DXIL_OP_SAMPLE:
    case DXIL_OP_SAMPLE_BIAS:
    case DXIL_OP_SAMPLE_GRAD:
    case DXIL_OP_SAMPLE_CMP:
    case DXIL_OP_SAMPLE_CMP_BIAS:
    case DXIL_OP_SAMPLE_CMP_GRAD: return clamped_sample_features(analysis, call, opcode);
    case DXIL_OP_SAMPLE_CMP_LEVEL:
    case DXIL_OP_TEXTURE_GATHER_RAW: return FEATURE(ADVANCED_TEXTURES);
    case DXIL_OP_TEXTURE_STORE_SAMPLE: return FEATURE(ADVANCED_TEXTURES) | FEATURE(WRITABLE_MSAA);
    case DXIL_OP_CREATE_HANDLE_FROM_HEAP:
        return constant_argument(module, call, HEAP_IS_SAMPLER_AT, 0) ? FEATURE(SAMPLER_HEAP)
                                                                      : FEATURE(RESOURCE_HEAP);
    case DXIL_OP_CREATE_HANDLE_FOR_LIB:
    case DXIL_OP_ANNOTATE_HANDLE:
        handle = describe_handle(analysis, call);
        return handle.is_uav && is_multisampled(handle.shape) && !validator_before(analysis->owner, 8)
                   ? FEATURE(WRITABLE_MSAA)
                   : 0;
    default: return 0;
    }
}

/* Older validators allow some operations in other stages or shader models, and RDAT must match them. */
static operation_needs needs_for_validator(const deriver *self, operation_needs needs, uint32_t opcode) {
    if (needs.traits & TRAIT_DERIVATIVE && opcode != DXIL_OP_SAMPLE_CMP_BIAS && validator_before(self, 8))
        needs.stages &= (uint16_t) ~(ON_COMPUTE | ON_AMPLIFICATION | ON_MESH);
    if (needs.traits & TRAIT_WAVE && validator_before(self, 5))
        needs.stages = ON_MESH - 1;
    if (self->validator == VERSION_OF(1, 6) &&
        (opcode == DXIL_OP_ANNOTATE_HANDLE || opcode == DXIL_OP_CREATE_HANDLE_FROM_BINDING))
        needs.model_minor = 6;
    return needs;
}

void ushi_dxil_analyze_operation(code_analysis *analysis, const ush_llvm_instruction *call, uint32_t opcode,
                                 uint64_t type_needs) {
    const dxil_operation *operation = find_operation(opcode);
    if (!operation)
        return;
    operation_needs needs = needs_for_validator(analysis->owner, operation->needs, opcode);
    uint64_t features = features_of(analysis, call, opcode, type_needs);
    analysis->needs.stages &= needs.stages;
    analysis->needs.model_minor = MAX(analysis->needs.model_minor, needs.model_minor);
    analysis->needs.features |= features | (needs.traits & TRAIT_WAVE ? FEATURE(WAVES) : 0) |
                                (needs.traits & TRAIT_FEEDBACK ? FEATURE(SAMPLER_FEEDBACK) : 0) |
                                (needs.traits & TRAIT_DERIVATIVE ? FEATURE(DERIVATIVES) : 0) |
                                (needs.traits & TRAIT_GROUP ? FEATURE(GROUP) : 0);
    if (needs.traits & TRAIT_BARRIER)
        analyze_barrier(analysis, call, opcode);
}
