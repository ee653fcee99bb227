/* The public cursor. */
#include "d3d9/read/decode.h"

ush_status ush_d3d9_walk_begin(ush_d3d9_walker *walker, const void *data, size_t size, ush_error *error) {
    job work;
    view program;
    *walker = (ush_d3d9_walker){0};
    ushi_job_begin(&work, NULL, error);
    if (ushi_take_input(&work, data, size, &program))
        ushi_d3d9_begin(&work, program, walker);
    return ushi_job_end(&work);
}

bool ush_d3d9_next(ush_d3d9_walker *walker, ush_d3d9_instruction *instruction) {
    return ushi_d3d9_next(walker, instruction);
}

ush_status ush_d3d9_walk_end(const ush_d3d9_walker *walker, ush_error *error) {
    job work;
    ushi_job_begin(&work, NULL, error);
    ushi_d3d9_end(&work, walker);
    return ushi_job_end(&work);
}

uint32_t ush_d3d9_word(const ush_d3d9_instruction *instruction, uint32_t index) {
    return index < instruction->word_count ? d3d9_word(instruction, index) : 0;
}

bool ush_d3d9_get_operand(const ush_d3d9_instruction *instruction, uint32_t index,
                          ush_d3d9_operand *operand) {
    *operand = (ush_d3d9_operand){0};
    if (index >= instruction->operand_count)
        return false;
    uint32_t token = d3d9_operand(instruction, index), modifier = d3d9_bits(token, D3D9_MODIFIER_AT, 4);
    operand->number = d3d9_number(token);
    operand->type = (uint8_t)d3d9_type(token);
    if (!index && d3d9_writes(instruction)) {
        operand->components = (uint8_t)d3d9_bits(token, D3D9_COMPONENTS_AT, 4);
        operand->modifier = (uint8_t)d3d9_bits(token, D3D9_RESULT_MODIFIERS_AT, 4);
        operand->shift = (int8_t)sign_extend(modifier, 4);
    } else {
        operand->role =
            index < d3d9_first_source(instruction) ? USH_D3D9_ROLE_PREDICATE : USH_D3D9_ROLE_SOURCE;
        operand->components = (uint8_t)d3d9_bits(token, D3D9_COMPONENTS_AT, 8);
        operand->modifier = (uint8_t)modifier;
    }
    if (token & D3D9_RELATIVE) {
        uint32_t address = d3d9_address(instruction, index);
        operand->is_relative = true;
        operand->address_type = (uint8_t)d3d9_type(address);
        operand->address_component = (uint8_t)d3d9_bits(address, D3D9_COMPONENTS_AT, 2);
    }
    return true;
}
