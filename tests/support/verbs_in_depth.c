/* The verbs that walk one format through its own header. */
#include "support/verbs.h"

#include <unshade/d3d9.h>
#include <unshade/dxbc.h>
#include <unshade/dxil.h>
#include <unshade/parts.h>
#include <unshade/spirv_writer.h>

static ush_status walk_instruction(trial *self, ush_spirv_tracker *tracker,
                                   const ush_spirv_instruction *instruction) {
    ush_spirv_operands operands;
    char string[16];
    if (ush_spirv_track(tracker, instruction, &self->error))
        return self->error.status;
    ush_spirv_operands_begin(&operands, tracker, instruction);
    for (ush_spirv_operand operand; ush_spirv_next_operand(&operands, &operand);) {
        touch_string(self, operand.name);
        if (operand.kind == USH_SPIRV_OPERAND_STRING)
            self->checksum += ush_spirv_string(instruction, operand.first_word, string, sizeof string);
    }
    return ush_spirv_operands_end(&operands, &self->error);
}

ush_status walk_spirv(trial *self) {
    ush_spirv_walker walker;
    ush_spirv_tracker *tracker;
    ush_spirv_instruction instruction, last = {0};
    if (ush_spirv_walk_begin(&walker, ush_shader_data(self->shader), ush_shader_size(self->shader),
                             &self->error) ||
        ush_spirv_tracker_create(self->context, &walker.header, &tracker, &self->error))
        return self->error.status;
    ush_status status = USH_OK;
    for (; !status && ush_spirv_next(&walker, &instruction); last = instruction)
        status = walk_instruction(self, tracker, &instruction);
    if (!status && last.data)
        status = ush_spirv_print(self->context, tracker, &last, NULL, self->writer, &self->error);
    ush_spirv_tracker_free(tracker);
    return status ? status : ush_spirv_walk_end(&walker, &self->error);
}

static void touch_spirv_type(trial *self, const ush_spirv_module *module, const ush_spirv_type *type) {
    ush_spirv_decorations decorations;
    ush_spirv_decoration decoration;
    touch_string(self, type->name);
    for (uint32_t i = 0; i < type->member_count; i++)
        self->checksum += type->members[i]->offset;
    /* Groups can give every type as many decorations as the module has. */
    ush_spirv_decorations_begin(&decorations, module, type->id);
    for (int i = 0; i < 16 && ush_spirv_next_decoration(&decorations, &decoration); i++)
        self->checksum += decoration.value;
}

ush_status read_spirv_module(trial *self) {
    const ush_spirv_module *module;
    if (ush_spirv_module_read(self->context, ush_shader_data(self->shader), ush_shader_size(self->shader),
                              &module, &self->error))
        return self->error.status;
    const ush_spirv_contents *contents = ush_spirv_module_contents(module);
    for (uint32_t i = 0; i < contents->type_count; i++)
        touch_spirv_type(self, module, contents->types[i]);
    for (uint32_t i = 0; i < contents->constant_count; i++)
        self->checksum += contents->constants[i]->value.bits;
    for (uint32_t i = 0; i < contents->function_count; i++) {
        ush_spirv_walker walker;
        ush_spirv_walk_range(&walker, module, contents->functions[i]->offset, contents->functions[i]->size);
        for (ush_spirv_instruction instruction; ush_spirv_next(&walker, &instruction);)
            self->checksum += ush_spirv_type_of(module, ush_spirv_result_id(&instruction)) != NULL;
    }
    ush_spirv_module_free(module);
    return USH_OK;
}

static ush_spirv_verdict replace_by_copy(void *user, const ush_spirv_instruction *instruction,
                                         ush_spirv_builder *builder) {
    (void)user;
    ush_spirv_emit_copy(builder, instruction);
    return USH_SPIRV_DROP;
}

ush_status rewrite_spirv(trial *self) {
    return ush_spirv_rewrite(self->context, ush_shader_data(self->shader), ush_shader_size(self->shader),
                             replace_by_copy, NULL, self->writer, &self->error);
}

static ush_status open_container(trial *self, ush_container *box) {
    return ush_container_open(ush_shader_data(self->shader), ush_shader_size(self->shader), box,
                              &self->error);
}

static ush_status read_part(trial *self, const ush_container *box, const ush_part *part) {
    const ush_part_contents *contents;
    ush_status status = ush_part_read(self->context, box, part, &contents, &self->error);
    if (status)
        return status;
    touch_string(self, contents->debug_name);
    if (contents->root_signature)
        status =
            ush_root_signature_print(self->context, contents->root_signature, self->writer, &self->error);
    ush_part_contents_free(contents);
    return status;
}

/* A directory may name one part any number of times, and each is a call of its own. */
ush_status read_parts(trial *self) {
    enum { MAX_PARTS = 16 };
    ush_container box;
    ush_part part;
    ush_status status = open_container(self, &box);
    for (uint32_t i = 0; !status && i < MAX_PARTS && ush_container_part(&box, i, &part); i++)
        status = read_part(self, &box, &part);
    return status;
}

ush_status read_llvm_module(trial *self) {
    ush_container box;
    const ush_llvm_module *module;
    if (open_container(self, &box) ||
        ush_dxil_read(self->context, &box, USH_DXIL_CODE, &module, &self->error))
        return self->error.status;
    const ush_llvm_value *value;
    for (uint32_t i = 0; (value = ush_llvm_value_at(module, i)); i++)
        self->checksum += value->name.length + ush_llvm_type_at(module, value->type)->kind;
    const ush_llvm_instruction *instruction;
    for (uint32_t i = 0; (instruction = ush_llvm_instruction_at(module, i)); i++)
        self->checksum += ush_dxil_opcode(module, instruction);
    const ush_llvm_metadata *node;
    ush_llvm_field field;
    for (uint32_t i = 0; (node = ush_llvm_metadata_at(module, i)); i++)
        for (uint32_t index = 0; ush_llvm_metadata_field(node, index, &field); index++)
            touch_string(self, field.name);
    ush_llvm_free(module);
    return USH_OK;
}

ush_status walk_dxbc(trial *self) {
    ush_container box;
    ush_dxbc_walker walker;
    if (open_container(self, &box) || ush_dxbc_walk_begin(&walker, &box, &self->error))
        return self->error.status;
    for (ush_dxbc_instruction instruction; ush_dxbc_next(&walker, &instruction);) {
        ush_dxbc_operands operands;
        ush_dxbc_operands_begin(&operands, &instruction);
        for (ush_dxbc_operand operand, relative; ush_dxbc_next_operand(&operands, &operand);)
            for (uint32_t i = 0; i < operand.index_count; i++)
                self->checksum += ush_dxbc_relative(&operand, i, &relative) ? relative.type : 0U;
    }
    return ush_dxbc_walk_end(&walker, &self->error);
}

ush_status walk_d3d9(trial *self) {
    ush_d3d9_walker walker;
    ush_d3d9_operand operand;
    if (ush_d3d9_walk_begin(&walker, ush_shader_data(self->shader), ush_shader_size(self->shader),
                            &self->error))
        return self->error.status;
    for (ush_d3d9_instruction instruction; ush_d3d9_next(&walker, &instruction);) {
        touch_string(self, instruction.name);
        self->checksum += ush_d3d9_word(&instruction, instruction.word_count - 1);
        for (uint32_t i = 0; ush_d3d9_get_operand(&instruction, i, &operand); i++)
            self->checksum += operand.number + operand.address_type;
    }
    return ush_d3d9_walk_end(&walker, &self->error);
}
