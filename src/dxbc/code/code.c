/* The record of a program's instructions. A line's key is its offset in the file. */
#include "dxbc/code/positions.h"
#include "dxbc/code/references.h"

static bool has_operand_of(const dxbc_instruction *inst, ush_dxbc_value_type type) {
    for (uint32_t i = 0; i < MIN(inst->head.operand_count, DXBC_MAX_OPERANDS); i++)
        if (inst->operands[i].value_type == type)
            return true;
    return false;
}

static ush_instruction_class classify(const dxbc_instruction *inst) {
    uint32_t opcode = inst->head.opcode;
    bool is_typed = opcode != DXBC_OP_LD_RAW && opcode != DXBC_OP_LD_RAW_S &&
                    opcode != DXBC_OP_LD_STRUCTURED && opcode != DXBC_OP_LD_STRUCTURED_S &&
                    opcode != DXBC_OP_STORE_RAW && opcode != DXBC_OP_STORE_STRUCTURED &&
                    opcode != DXBC_OP_BUFINFO;
    switch (inst->head.instruction_class) {
    case USH_DXBC_CLASS_FLOW:
    case USH_DXBC_CLASS_BARRIER:
    case USH_DXBC_CLASS_STREAM: return opcode == DXBC_OP_LABEL ? USH_CLASS_OTHER : USH_CLASS_FLOW;
    case USH_DXBC_CLASS_FLOAT: return USH_CLASS_FLOAT;
    case USH_DXBC_CLASS_DOUBLE: return USH_CLASS_DOUBLE;
    case USH_DXBC_CLASS_INTEGER:
    case USH_DXBC_CLASS_BITWISE: return USH_CLASS_INTEGER;
    case USH_DXBC_CLASS_CONVERSION:
        return has_operand_of(inst, USH_DXBC_VALUE_DOUBLE) ? USH_CLASS_DOUBLE : USH_CLASS_FLOAT;
    case USH_DXBC_CLASS_SAMPLE:
    case USH_DXBC_CLASS_LOAD:
    case USH_DXBC_CLASS_STORE:
    case USH_DXBC_CLASS_QUERY: return is_typed ? USH_CLASS_TEXTURE : USH_CLASS_MEMORY;
    case USH_DXBC_CLASS_INTERPOLATION:
    case USH_DXBC_CLASS_ATOMIC: return USH_CLASS_MEMORY;
    default: return USH_CLASS_OTHER;
    }
}

static const char *opcode_of(const dxbc_instruction *inst) {
    if (inst->head.opcode == DXBC_OP_CUSTOMDATA)
        return dxbc_message_name(inst);
    return inst->head.name ? inst->head.name : "raw";
}

static bool open_function(code_builder *builder, const char *name, bool is_entry_point) {
    ush_function *added = ushi_add_function(builder, name);
    if (added)
        added->is_entry_point = is_entry_point;
    return added != NULL;
}

/* Each phase of a hull shader is a function. A subroutine counts on from the code before it. */
static ush_instruction *add_code(code_builder *builder, const dxbc_instruction *inst, size_t origin) {
    const ush_dxbc_instruction *head = &inst->head;
    if (head->instruction_class == USH_DXBC_CLASS_PHASE) {
        open_function(builder, head->name, false);
        return NULL;
    }
    if (!builder->function && !open_function(builder, "main", true))
        return NULL;
    ush_instruction *added =
        add_instruction(builder, (uint32_t)head->offset, opcode_of(inst), classify(inst));
    if (added) {
        added->offset = (uint32_t)(head->offset - origin);
        added->size = head->word_count * 4;
    }
    return added;
}

bool ushi_dxbc_code(job *work, view bytes, code_builder *builder) {
    container box;
    ush_dxbc_walker walker;
    dxbc_instruction inst;
    if (!ushi_container_open(work, bytes, &box) || !ushi_dxbc_begin(work, &box, &walker))
        return false;
    operand_namer *names = builder->reflection ? ushi_dxbc_begin_names(builder, &walker, bytes.size) : NULL;
    while (!work->status && ushi_dxbc_next(&walker, &inst)) {
        ush_instruction *added = dxbc_is_code(&inst.head) ? add_code(builder, &inst, bytes.origin) : NULL;
        if (names)
            ushi_dxbc_name_operands(names, &inst, added != NULL);
    }
    return !work->status && ushi_dxbc_end(work, &walker) &&
           (!builder->wants_source || ushi_dxbc_add_positions(builder, &box));
}
