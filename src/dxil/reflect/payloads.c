/* Gives types to what shaders pass to each other: payloads, hit attributes, callable data and node records.
 * Each is a pointer in the type of an entry point or of an operation. */
#include "dxil/read/operations.h"
#include "dxil/reflect/uses.h"

enum { RESULT = INT32_MAX, MAX_HANDLE_CHAIN = 16 };

/* The function of the same name in the annotated program; NULL if it has none. */
static const ush_llvm_global *annotated_twin(use_finder *finder, const ush_llvm_value *function) {
    const llvm_module *module = finder->reflector->annotated->module;
    string_set *names = &finder->annotated_names;
    for (uint32_t i = names->entries.count ? module->globals.count : 0; i < module->globals.count; i++) {
        ush_llvm_string name = module->values.items[module->globals.items[i].value].name;
        uint32_t number =
            ushi_string_set_add(names, &finder->reflector->job->scratch, name.data, name.length);
        if (number == USH_NONE)
            return NULL;
        names->entries.items[number].value = i;
    }
    uint32_t number = function->name.length && take_steps(finder, function->name.length / 8)
                          ? ushi_string_set_find(names, function->name.data, function->name.length)
                          : USH_NONE;
    return number == USH_NONE ? NULL : &module->globals.items[names->entries.items[number].value];
}

/* Makes types from the code's own program, for what the annotated one lacks. NULL on failure. */
static dxil_reflector *code_reflector(use_finder *finder) {
    const dxil_reflector *whole = finder->reflector;
    if (!finder->code_types && (finder->code_types = ARENA_ARRAY(&whole->job->scratch, dxil_reflector, 1)))
        *finder->code_types = (dxil_reflector){.job = whole->job,
                                               .builder = whole->builder,
                                               .code = whole->code,
                                               .annotated = whole->code,
                                               .has_native_16_bits = whole->has_native_16_bits,
                                               .annotated_budget = module_budget(whole->code->module)};
    return finder->code_types;
}

/* What a function's parameter, or its RESULT, points to. NULL if it is no pointer, and on failure. */
static const ush_type *pointed_type(use_finder *finder, const ush_llvm_value *function, uint32_t parameter) {
    dxil_reflector *reflector = finder->reflector;
    if (!function || function->kind != USH_LLVM_VALUE_FUNCTION)
        return NULL;
    const ush_llvm_global *global = &reflector->code->module->globals.items[function->index];
    if (reflector->annotated != reflector->code) {
        const ush_llvm_global *twin = annotated_twin(finder, function);
        if (twin)
            global = twin;
        else if (!(reflector = code_reflector(finder)))
            return NULL;
    }
    const ush_llvm_type *types = reflector->annotated->module->types.items, *signature = &types[global->type];
    if (signature->kind != USH_LLVM_TYPE_FUNCTION ||
        (parameter != RESULT && parameter >= signature->member_count))
        return NULL;
    const ush_llvm_type *pointer =
        &types[parameter == RESULT ? signature->element : signature->members[parameter]];
    return pointer->kind == USH_LLVM_TYPE_POINTER ? ushi_dxil_payload_type(reflector, pointer->element)
                                                  : NULL;
}

static void add_payload(use_finder *finder, ush_payload_kind kind, bool is_outgoing, const ush_type *type) {
    dxil_reflector *reflector = finder->reflector;
    if (!type)
        return;
    uint64_t key = (uint64_t)type->index << 8 | (uint32_t)kind << 1 | is_outgoing;
    if (ushi_key_map_get(&finder->payloads, key) == finder->index || !take_steps(finder, STEPS_PER_RECORD) ||
        !ushi_key_map_set(&finder->payloads, &reflector->job->scratch, key, finder->index))
        return;
    ush_payload *payload = ushi_add_payload(reflector->builder, finder->entry, kind, is_outgoing, type);
    if (payload && kind == USH_PAYLOAD_RAY)
        payload->has_access_qualifiers =
            named_tuple(reflector->code->module, "dx.dxrPayloadAnnotations").count;
}

void ushi_dxil_add_received_payloads(use_finder *finder) {
    const ush_llvm_value *function =
        ush_llvm_value_at(finder->reflector->code->module, finder->declared->function);
    ush_stage stage = finder->entry->stage;
    add_payload(finder, stage == USH_STAGE_CALLABLE ? USH_PAYLOAD_CALLABLE_DATA : USH_PAYLOAD_RAY, false,
                pointed_type(finder, function, 0));
    if (stage == USH_STAGE_ANY_HIT || stage == USH_STAGE_CLOSEST_HIT)
        add_payload(finder, USH_PAYLOAD_HIT_ATTRIBUTES, false, pointed_type(finder, function, 1));
}

/* Follows a record's handle back to the input or output that it was made from. NULL if that is not plain. */
static const ush_node_record *find_record(const llvm_module *module, const ush_node *node, uint32_t handle) {
    for (unsigned depth = 0; depth < MAX_HANDLE_CHAIN; depth++) {
        const ush_llvm_instruction *call = instruction_for(module, handle);
        const ush_llvm_value *opcode = call && call->opcode == USH_LLVM_CALL && call->operand_count > 2
                                           ? opcode_argument(module, call)
                                           : NULL;
        if (!opcode)
            return NULL;
        handle = call->operands[1];
        const ush_llvm_value *index = integer_operand(module, handle);
        if (index && opcode->as.bits == DXIL_OP_CREATE_NODE_OUTPUT_HANDLE)
            return index->as.bits < node->output_count ? node->outputs[index->as.bits] : NULL;
        if (index && opcode->as.bits == DXIL_OP_CREATE_NODE_INPUT_RECORD_HANDLE)
            return index->as.bits < node->input_count ? node->inputs[index->as.bits] : NULL;
    }
    return NULL;
}

void ushi_dxil_add_passed_payload(use_finder *finder, const ush_llvm_instruction *call, uint32_t opcode) {
    const llvm_module *module = finder->reflector->code->module;
    const ush_llvm_value *callee = callee_of(module, call);
    ush_payload_kind kind = USH_PAYLOAD_RAY;
    switch (opcode) {
    case DXIL_OP_GET_NODE_RECORD_PTR: {
        const ush_node *node = finder->entry->node;
        ush_node_record *record =
            node ? (ush_node_record *)find_record(module, node, call->operands[1]) : NULL;
        if (record && !record->type)
            record->type = pointed_type(finder, callee, RESULT);
        return;
    }
    case DXIL_OP_GET_MESH_PAYLOAD:
        add_payload(finder, USH_PAYLOAD_TASK, false, pointed_type(finder, callee, RESULT));
        return;
    case DXIL_OP_DISPATCH_MESH: kind = USH_PAYLOAD_TASK; break;
    case DXIL_OP_CALL_SHADER: kind = USH_PAYLOAD_CALLABLE_DATA; break;
    case DXIL_OP_REPORT_HIT:
    case DXIL_OP_HIT_OBJECT_FROM_RAY_QUERY_WITH_ATTRS:
    case DXIL_OP_HIT_OBJECT_ATTRIBUTES: kind = USH_PAYLOAD_HIT_ATTRIBUTES; break;
    default: break;
    }
    /* It is the last argument, and the callee follows. */
    add_payload(finder, kind, opcode != DXIL_OP_HIT_OBJECT_ATTRIBUTES,
                pointed_type(finder, callee, call->operand_count - 2));
}
