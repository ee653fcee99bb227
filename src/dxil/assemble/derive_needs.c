/* Makes one pass over a library's code, to find the globals that each function refers to and what it needs to
 * run. */
#include "dxil/assemble/deriver.h"
#include "dxil/read/operations.h"

typedef struct library_walk {
    code_analysis analysis;
    uint64_t *type_features; /* By type: the features that a value of it needs. */
    uint32_t *visitors;      /* By value: one more than the last function that reached it. */
    u32_vector pending;
} library_walk;

static uint64_t type_features(const deriver *self, const ush_llvm_type *type) {
    switch (type->kind) {
    case USH_LLVM_TYPE_DOUBLE: return FEATURE(DOUBLES);
    case USH_LLVM_TYPE_HALF: return low_precision_feature(self->metadata->flags);
    case USH_LLVM_TYPE_POINTER: return type->count == SHARED_ADDRESS_SPACE ? FEATURE(GROUP) : 0;
    case USH_LLVM_TYPE_INTEGER:
        return type->count == 16   ? low_precision_feature(self->metadata->flags)
               : type->count == 64 ? FEATURE(INT64)
                                   : 0;
    default: return 0;
    }
}

static bool can_name_a_global(ush_llvm_value_kind kind) {
    return is_global_kind(kind) || kind == USH_LLVM_VALUE_AGGREGATE || kind == USH_LLVM_VALUE_EXPRESSION;
}

static void visit_values(library_walk *walk, uint32_t function, const uint32_t *values, uint32_t count) {
    deriver *self = walk->analysis.owner;
    if (!budget_spend(&self->budget, count, "finding the globals that each function names"))
        return;
    for (const uint32_t *each = values; each < values + count; each++) {
        const ush_llvm_value *value = ush_llvm_value_at(self->module, *each);
        if (value && can_name_a_global(value->kind) && walk->visitors[*each] != function + 1) {
            walk->visitors[*each] = function + 1;
            (void)VECTOR_PUSH(self->memory, &walk->pending, *each);
        }
    }
}

static void follow_constants(library_walk *walk, uint32_t function) {
    deriver *self = walk->analysis.owner;
    while (walk->pending.count) {
        const ush_llvm_value *value = &self->module->values.items[walk->pending.items[--walk->pending.count]];
        if (!is_global_kind(value->kind)) {
            value_list parts = constant_parts(value);
            visit_values(walk, function, parts.items, parts.count);
        } else {
            (void)VECTOR_PUSH(self->memory, &walk->analysis.facts->globals[value->index].users, function);
            visit_values(walk, function, &self->module->globals.items[value->index].initializer, 1);
        }
    }
}

static uint64_t instruction_features(ush_llvm_opcode opcode, uint64_t type_needs) {
    if (opcode == USH_LLVM_FDIV || (opcode >= USH_LLVM_FPTOUI && opcode <= USH_LLVM_SITOFP))
        return type_needs & FEATURE(DOUBLES) ? FEATURE(DOUBLE_EXTENSIONS) : 0;
    if (opcode == USH_LLVM_CMPXCHG || opcode == USH_LLVM_ATOMICRMW)
        return type_needs & FEATURE(INT64) ? FEATURE(SHARED_ATOMIC64) : 0;
    return 0;
}

static void analyze_instruction(library_walk *walk, uint32_t function,
                                const ush_llvm_instruction *instruction) {
    const llvm_module *module = walk->analysis.owner->module;
    uint64_t type_needs = walk->type_features[instruction->type];
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        uint32_t operand = instruction->operands[i];
        if (operand >= module->values.count)
            continue;
        type_needs |= walk->type_features[module->values.items[operand].type];
        if (can_name_a_global(module->values.items[operand].kind) && walk->visitors[operand] != function + 1)
            visit_values(walk, function, &operand, 1);
    }
    /* DXC ignores the types of vector element accesses, and of calls that are not DXIL operations. */
    if (instruction->opcode == USH_LLVM_EXTRACTELEMENT || instruction->opcode == USH_LLVM_INSERTELEMENT)
        return;
    if (instruction->opcode == USH_LLVM_CALL) {
        const ush_llvm_value *opcode = opcode_argument(module, instruction);
        if (!opcode)
            return;
        ushi_dxil_analyze_operation(&walk->analysis, instruction, (uint32_t)opcode->as.bits, type_needs);
    }
    walk->analysis.needs.features |= type_needs | instruction_features(instruction->opcode, type_needs);
}

static uint64_t semantic_features(const deriver *self, uint32_t stage, uint32_t semantic, bool is_input) {
    bool is_tessellation = stage == SHADER_HULL || stage == SHADER_DOMAIN;
    bool is_early = is_input ? stage == SHADER_GEOMETRY || (is_tessellation && !validator_before(self, 4))
                             : stage == SHADER_VERTEX || is_tessellation;
    switch (semantic) {
    case SEMANTIC_KIND_TARGET_INDEX:
    case SEMANTIC_KIND_VIEWPORT_INDEX: return is_early ? FEATURE(EARLY_ARRAY_INDEX) : 0;
    case SEMANTIC_KIND_SHADING_RATE: return FEATURE(SHADING_RATE);
    case SEMANTIC_KIND_BARYCENTRICS: return FEATURE(BARYCENTRICS);
    case SEMANTIC_KIND_STENCIL_REF: return FEATURE(STENCIL_REF);
    default: return 0;
    }
}

static uint64_t signature_features(deriver *self, const dxil_entry *entry, signature_kind which) {
    ush_elements list = {0};
    uint64_t features = 0;
    if (entry && entry->signatures[which].count && ushi_dxil_derive_elements(self, entry, which, &list))
        for (uint32_t i = 0; i < list.count; i++)
            features |= semantic_features(self, entry->kind, list.items[i]->kind, which == SIGNATURE_INPUT);
    return features;
}

static uint64_t known_features(const deriver *self) {
    return ~((validator_before(self, 6) ? FEATURE(BARYCENTRICS) : 0) |
             (validator_before(self, 8) ? FEATURE(DERIVATIVES) | FEATURE(GROUP) : 0) |
             (validator_before(self, 9) ? FEATURE(SAMPLER_FEEDBACK) : 0));
}

static void analyze_function(library_walk *walk, uint32_t function, uint64_t common_features) {
    deriver *self = walk->analysis.owner;
    const ush_llvm_global *global = &self->module->globals.items[function];
    global_facts *facts = &walk->analysis.facts->globals[function];
    function_needs *needs = &walk->analysis.needs;
    *needs = (function_needs){.features = common_features, .stages = (ON_NODE << 1) - 1};
    for (uint32_t i = 0; i < global->instruction_count; i++)
        analyze_instruction(walk, function, &self->module->instructions.items[global->first_instruction + i]);
    follow_constants(walk, function);
    needs->features |= signature_features(self, facts->entry, SIGNATURE_INPUT) |
                       signature_features(self, facts->entry, SIGNATURE_OUTPUT);
    needs->features &= known_features(self);
    facts->needs = *needs;
}

static bool merge_needs(function_needs *caller, function_needs callee) {
    function_needs old = *caller;
    *caller = (function_needs){old.features | callee.features, old.stages & callee.stages,
                               MAX(old.model_minor, callee.model_minor)};
    return caller->features != old.features || caller->stages != old.stages ||
           caller->model_minor != old.model_minor;
}

/* A function is queued again only when its needs grow. They are a few dozen bits, so this stays linear. */
static void pass_needs_to_callers(deriver *self, global_facts *globals, u32_vector *pending) {
    for (uint32_t i = 0; i < self->module->globals.count; i++)
        if (self->module->globals.items[i].instruction_count && globals[i].users.count)
            (void)VECTOR_PUSH(self->memory, pending, i);
    while (pending->count) {
        const global_facts *callee = &globals[pending->items[--pending->count]];
        for (uint32_t i = 0; i < callee->users.count; i++)
            if (merge_needs(&globals[callee->users.items[i]].needs, callee->needs))
                (void)VECTOR_PUSH(self->memory, pending, callee->users.items[i]);
    }
}

/* Links each UAV's global to it. Returns the features that the UAVs add to every function. */
static uint64_t index_uavs(code_analysis *analysis) {
    deriver *self = analysis->owner;
    uint64_t features = 0;
    for (uint32_t i = 0; i < self->metadata->resources.count; i++) {
        const dxil_resource *resource = &self->metadata->resources.items[i];
        const ush_llvm_value *symbol = ush_llvm_value_at(self->module, resource->symbol);
        if (resource->register_class != CLASS_UAV)
            continue;
        if (symbol && is_global_kind(symbol->kind))
            analysis->facts->globals[symbol->index].uav = i + 1;
        features |=
            is_multisampled(resource->shape) && validator_before(self, 8) ? FEATURE(WRITABLE_MSAA) : 0;
    }
    return features;
}

static bool index_entries(deriver *self, global_facts *globals) {
    /* Entry 0 describes the library itself, and has no function. */
    for (uint32_t i = 1; i < self->metadata->entries.count; i++) {
        const dxil_entry *entry = &self->metadata->entries.items[i];
        const ush_llvm_value *function = ush_llvm_value_at(self->module, entry->function);
        if (!function || function->kind != USH_LLVM_VALUE_FUNCTION || entry->kind > SHADER_NODE)
            return MALFORMED(self->job, self->module->origin,
                             "in the metadata dx.entryPoints, %.64s is not a function of a known stage",
                             entry->name);
        globals[function->index].entry = entry;
    }
    return true;
}

bool ushi_dxil_analyze_library(deriver *self, library_facts *facts) {
    const llvm_module *module = self->module;
    *facts = (library_facts){ARENA_ZEROED(self->memory, global_facts, module->globals.count),
                             ARENA_ZEROED(self->memory, bool, self->metadata->resources.count)};
    library_walk walk = {.analysis = {.owner = self, .facts = facts},
                         .type_features = ARENA_ARRAY(self->memory, uint64_t, module->types.count),
                         .visitors = ARENA_ZEROED(self->memory, uint32_t, module->values.count)};
    if (!facts->globals || !facts->has_atomic64 || !walk.type_features || !walk.visitors ||
        !index_entries(self, facts->globals) ||
        !ushi_dxil_index_resources(self->job, self->metadata, &walk.analysis.resources))
        return false;
    for (uint32_t i = 0; i < module->types.count; i++)
        walk.type_features[i] = type_features(self, &module->types.items[i]);
    uint64_t common_features = index_uavs(&walk.analysis);
    for (uint32_t i = 0; i < module->globals.count && !self->job->status; i++)
        if (module->globals.items[i].instruction_count)
            analyze_function(&walk, i, common_features);
    if (!validator_before(self, 8))
        pass_needs_to_callers(self, facts->globals, &walk.pending);
    return !self->job->status;
}
