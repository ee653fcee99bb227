/* The record of a program's instructions. A line's key is its offset in the file. */
#include "container/direct3d_names.h"
#include "d3d9/d3d9.h"
#include "d3d9/list/printer.h"
#include "d3d9/read/spelling.h"
#include "d3d9/reflect/reflect.h"

typedef struct register_owner {
    uint32_t resource, member;
} register_owner;

typedef struct code_reader {
    code_builder *code;
    uint32_t profile;
    d3d9_debug debug;
    const ush_source_position *position; /* The last one, which the next instruction may share. */
    d3d9_position place;
    direct3d_namer names;
    d3d9_samplers samplers;
    /* These go from a register's key to the offset of its def, and for each component to that of its dcl. */
    key_map values, declarations;
    VECTOR(register_owner) owners[D3D9_SETS]; /* Indexed by register. Later ones have no owner. */
    view bytes;
} code_reader;

static uint64_t register_key(uint32_t type, uint32_t number) {
    return (uint64_t)type << 32 | number;
}

static uint64_t component_key(uint32_t token, uint32_t component) {
    return register_key(d3d9_type(token), d3d9_number(token) * 4 + component);
}

static ush_instruction_class classify(const d3d9_instruction *inst) {
    uint32_t flags = d3d9_operation_of(inst)->flags;
    if (flags & D3D9_FLOW || inst->opcode == D3D9_OP_TEXKILL)
        return USH_CLASS_FLOW;
    if (flags & D3D9_SAMPLES)
        return USH_CLASS_TEXTURE;
    bool is_move = inst->opcode == D3D9_OP_MOV || inst->opcode == D3D9_OP_TEXCOORD;
    return flags & D3D9_WRITES && !is_move ? USH_CLASS_FLOAT : USH_CLASS_OTHER;
}

/* ---- Names ---- */

static void index_registers(code_reader *self, d3d9_set set, uint32_t first, uint32_t count,
                            register_owner owner) {
    uint32_t end = MIN(first + count, D3D9_CONSTANT_COUNT);
    if (first >= end || !budget_try(&self->names.budget, end - first) ||
        !VECTOR_RESERVE(&self->code->job->scratch, &self->owners[set],
                        end - MIN(self->owners[set].count, end)))
        return;
    while (self->owners[set].count < end)
        self->owners[set].items[self->owners[set].count++].resource = USH_NONE;
    for (uint32_t at = first; at < end; at++)
        self->owners[set].items[at] = owner;
}

static void index_resources(code_reader *self) {
    const ush_reflection *reflection = self->code->reflection;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        const ush_type *block = resource->block ? resource->block->type : NULL;
        d3d9_set set = d3d9_set_of_letter(resource->register_class);
        if (!resource->block)
            index_registers(self, set, resource->binding, resource->count, (register_owner){i, USH_NONE});
        for (uint32_t k = 0; block && k < block->member_count; k++)
            index_registers(self, set, block->members[k]->register_index, block->members[k]->register_count,
                            (register_owner){i, k});
    }
}

/* Shows what a def gave the components that are read. */
static void name_values(code_reader *self, size_t definition, uint32_t components) {
    char *at = text_reserve(&self->code->name);
    bool is_vector = components & (components - 1);
    for (uint32_t left = components; left; left &= left - 1) {
        at = put_string(at, left != components ? ", " : is_vector ? "(" : "");
        at = ushi_d3d9_put_double(
            at, widen_float(view_u32(self->bytes, definition + 8 + (size_t)lowest_bit(left) * 4)),
            D3D9_FLOAT_DIGITS);
    }
    self->code->name.at = put_string(at, is_vector ? ")" : "");
    add_named(self->code, USH_REFERENCE_VALUE);
}

static void name_register(code_reader *self, uint32_t type, uint32_t number, uint32_t components,
                          bool is_relative) {
    d3d9_set set = d3d9_set_of(type);
    uint32_t definition = ushi_key_map_get(&self->values, register_key(type, number));
    if (definition != USH_NONE && !is_relative && type == USH_D3D9_REGISTER_CONSTANT)
        name_values(self, definition, components);
    if (definition != USH_NONE || number >= self->owners[set].count)
        return;
    register_owner owner = self->owners[set].items[number];
    if (owner.resource == USH_NONE)
        return;
    const ush_resource *resource = self->code->reflection->resources[owner.resource];
    named_resource target = declared_resource(&self->names, owner.resource, number - resource->binding);
    if (!resource->block) {
        if (resource->name)
            ushi_name_resource(&self->names, &target, false);
        return;
    }
    const ush_member *member = resource->block->type->members[owner.member];
    uint32_t size = d3d9_register_size(set);
    offset_set offsets = fixed_offset(number * size);
    if (is_relative && member->type->size > size) {
        offsets.step = member->type->kind == USH_TYPE_ARRAY ? MAX(member->type->array_stride, 1) : size;
        offsets.last = MAX(offsets.first, (int32_t)(member->offset + member->type->size - 1));
        offsets.last -= (offsets.last - offsets.first) % (int32_t)offsets.step;
    }
    target.name = "";
    ushi_name_bytes(&self->names, &target, (buffer_access){offsets, 4, size == 4 ? 1 : components, 0});
}

static void name_interface(code_reader *self, uint32_t token, uint32_t components) {
    while (components) {
        uint64_t key = component_key(token, lowest_bit(components));
        uint32_t at = ushi_key_map_get(&self->declarations, key), mask = D3D9_ALL, usage = 0;
        if (at != USH_NONE) {
            usage = view_u32(self->bytes, (size_t)at + 4);
            mask = d3d9_bits(view_u32(self->bytes, (size_t)at + 8), D3D9_COMPONENTS_AT, 4);
        }
        d3d9_semantic semantic = ushi_d3d9_semantic(token, usage, self->profile);
        uint32_t first = lowest_bit(mask);
        if (semantic.name)
            ushi_name_semantic(self->code, semantic.is_output ? USH_REFERENCE_OUTPUT : USH_REFERENCE_INPUT,
                               semantic.name, token & D3D9_RELATIVE ? USH_NONE : semantic.index,
                               highest_bit(mask) + 1 - first, (components & mask) >> first);
        components &= ~mask;
    }
}

static void name_operands(code_reader *self, const d3d9_instruction *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        uint32_t token = d3d9_operand(inst, i), type = d3d9_type(token);
        uint32_t components = ushi_d3d9_components(inst, i, &self->samplers);
        if (ushi_d3d9_is_interface(inst, i, self->profile))
            name_interface(self, token, components);
        for (uint32_t row = 0;
             components && d3d9_set_of(type) != D3D9_SETS && row < d3d9_register_span(inst, i); row++)
            name_register(self, type, d3d9_number(token) + row, components, token & D3D9_RELATIVE);
    }
    if (d3d9_samples_by_destination(inst, self->profile))
        name_register(self, USH_D3D9_REGISTER_SAMPLER, d3d9_number(d3d9_operand(inst, 0)), D3D9_ALL, false);
}

/* A def holds for the whole program, wherever it stands. */
static void index_declarations(code_reader *self, d3d9_walker walker) {
    arena *scratch = &self->code->job->scratch;
    for (d3d9_instruction inst; !self->code->job->status && ushi_d3d9_next_declaration(&walker, &inst);) {
        uint32_t token = d3d9_operand(&inst, 0), mask = d3d9_bits(token, D3D9_COMPONENTS_AT, 4);
        d3d9_note_sampler(&self->samplers, &inst);
        if (inst.opcode != D3D9_OP_DCL)
            ushi_key_map_set(&self->values, scratch, register_key(d3d9_type(token), d3d9_number(token)),
                             (uint32_t)inst.offset);
        for (uint32_t left = inst.opcode == D3D9_OP_DCL ? mask : 0; left; left &= left - 1)
            ushi_key_map_set(&self->declarations, scratch, component_key(token, lowest_bit(left)),
                             (uint32_t)inst.offset);
    }
}

/* ---- Instructions ---- */

static const ush_source_position *position_of(code_reader *self, size_t offset) {
    d3d9_position now = ushi_d3d9_position(&self->debug, offset);
    if (now.file == D3D9_DEBUG_ABSENT || !now.line)
        return NULL;
    if (!self->position || now.file != self->place.file || now.line != self->place.line) {
        view file = d3d9_debug_file(&self->debug, now.file);
        self->position = ushi_add_source_position(
            self->code,
            &(ush_source_position){.file = ushi_code_string(self->code, (const char *)file.data, file.size),
                                   .line = now.line});
    }
    self->place = now;
    return self->position;
}

static void add_line(code_reader *self, const d3d9_instruction *inst) {
    code_builder *code = self->code;
    uint32_t key = (uint32_t)(self->bytes.origin + inst->offset);
    if (!d3d9_is_code(inst)) {
        bool is_sampler =
            inst->opcode == D3D9_OP_DCL && d3d9_type(d3d9_operand(inst, 0)) == USH_D3D9_REGISTER_SAMPLER;
        if (is_sampler && code->reflection && code->wants_lines && ushi_add_declaration(code, key))
            name_operands(self, inst);
        return;
    }
    ush_instruction *added = add_instruction(code, key, ushi_d3d9_mnemonic(inst), classify(inst));
    if (!added)
        return;
    added->offset = (uint32_t)inst->offset;
    added->size = inst->word_count * 4;
    added->source = self->debug.records.size ? position_of(self, inst->offset) : NULL;
    if (code->reflection)
        name_operands(self, inst);
}

/* As in Shader Model 4, a subroutine counts on from the code before it. */
bool ushi_d3d9_code(job *work, view bytes, code_builder *builder) {
    enum { FREE_STEPS = 1 << 20, STEPS_PER_BYTE = 64 };
    d3d9_walker walker;
    if (!ushi_d3d9_begin(work, bytes, &walker) || !ushi_add_function(builder, "main"))
        return false;
    builder->function->is_entry_point = true;
    code_reader self = {builder, walker.state.profile, .bytes = bytes,
                        .names = {.code = builder,
                                  .budget = make_budget(work, USH_NO_OFFSET,
                                                        FREE_STEPS + (uint64_t)bytes.size * STEPS_PER_BYTE)}};
    if (builder->wants_source &&
        !ushi_d3d9_open_debug(work, ushi_d3d9_find_comments(walker).debug, &self.debug))
        return false;
    if (builder->reflection) {
        index_resources(&self);
        index_declarations(&self, walker);
    }
    for (d3d9_instruction inst; !work->status && ushi_d3d9_next(&walker, &inst);)
        add_line(&self, &inst);
    return !work->status && ushi_d3d9_end(work, &walker);
}
