/* Describes a module for ush_describe: its version, producer, entry points, sections and counts. */
#include "spirv/read/index.h"
#include "spirv/spirv.h"

static const char *const section_names[] = {[LAYOUT_CAPABILITIES] = "capabilities",
                                            [LAYOUT_EXTENSIONS] = "extensions",
                                            [LAYOUT_MODES] = "modes",
                                            [LAYOUT_DEBUG] = "debug",
                                            [LAYOUT_ANNOTATIONS] = "annotations",
                                            [LAYOUT_DECLARATIONS] = "declarations",
                                            [LAYOUT_FUNCTIONS] = "functions"};

/* Imports are reported with the extensions, the memory model with the modes, and graphs with what comes
 * before them. */
static layout_section reported_section(uint32_t opcode, bool is_provisional) {
    if (is_provisional)
        return opcode == PROVISIONAL_OP_FUNCTION ? LAYOUT_FUNCTIONS : LAYOUT_DECLARATIONS;
    layout_section section = ushi_spirv_section_of(opcode);
    if (section >= LAYOUT_FUNCTIONS && opcode != OP_FUNCTION)
        return LAYOUT_CAPABILITIES;
    return section == LAYOUT_IMPORTS        ? LAYOUT_EXTENSIONS
           : section == LAYOUT_MEMORY_MODEL ? LAYOUT_MODES
                                            : section;
}

static ush_section *add_section(info_builder *builder, const char *name, uint64_t offset, uint64_t size) {
    ush_section *added = ushi_info_add_section(builder, name, offset, size);
    if (added)
        added->instruction_count = 0;
    return added;
}

/* A function with no blocks is only a declaration, and does not count. */
static void count_code(ush_info *info, instruction inst, bool is_provisional, uint32_t *blocks_so_far) {
    info->instruction_count++;
    *blocks_so_far += inst.opcode == (is_provisional ? (uint32_t)PROVISIONAL_OP_LABEL : OP_LABEL);
    if (inst.opcode == (is_provisional ? (uint32_t)PROVISIONAL_OP_FUNCTION_END : OP_FUNCTION_END)) {
        info->function_count += *blocks_so_far != 0;
        info->block_count += *blocks_so_far;
        *blocks_so_far = 0;
    }
}

static bool describe_sections(const stream *input, info_builder *builder) {
    int current = -1;
    uint32_t block_count = 0;
    ush_section *run = add_section(builder, "header", input->bytes.origin, HEADER_SIZE);
    builder->result->instruction_count = 0;
    for (instruction inst = before_first(input); run && next_instruction(input, &inst);) {
        int earliest = current == LAYOUT_FUNCTIONS
                           ? current
                           : (int)reported_section(inst.opcode, input->header.provisional);
        if (earliest > current) {
            current = earliest;
            run = add_section(builder, section_names[current], file_offset(input, inst), 0);
            if (!run)
                return false;
            run->is_debug = current == LAYOUT_DEBUG;
        }
        run->size += (uint64_t)inst.count * 4;
        run->instruction_count++;
        count_code(builder->result, inst, input->header.provisional, &block_count);
    }
    if (!run)
        return false;
    uint64_t end = run->offset + run->size, padding = input->bytes.origin + input->bytes.size - end;
    return !padding || add_section(builder, "padding", end, padding);
}

/* In the provisional encoding, an OpEntryPoint has no name. The first seven execution models are today's. */
static bool describe_provisional(const stream *input, info_builder *builder) {
    if (!ushi_spirv_verify_provisional(input))
        return false;
    builder->result->version = "provisional";
    for (instruction inst = before_first(input); next_instruction(input, &inst);) {
        if (inst.opcode == PROVISIONAL_OP_ENTRY_POINT &&
            !ushi_info_add_entry_point(builder, NULL, ushi_spirv_stage(word_or(inst, 1, USH_NONE)))) {
            return false;
        }
    }
    return true;
}

static const char *describe_producer(arena *memory, const ush_spirv_header *header) {
    if (!header->vendor)
        return ushi_keep_format(memory, "unknown generator %u, version %u", header->generator,
                                header->generator_version);
    return ushi_keep_format(memory, "%s%s%s, version %u", header->vendor, header->tool ? " " : "",
                            header->tool ? header->tool : "", header->generator_version);
}

static bool describe_released(const stream *input, info_builder *builder) {
    module_index index;
    if (!ushi_spirv_index(&index, input, &input->job->scratch))
        return false;
    builder->result->version =
        ushi_keep_format(builder->memory, "%u.%u", input->header.major, input->header.minor);
    builder->result->producer = describe_producer(builder->memory, &input->header);
    for (uint32_t i = 0; i < index.entry_points.count; i++) {
        instruction inst = instruction_at(&index, index.entry_points.items[i]);
        if (!ushi_info_add_entry_point(builder, entry_point_name(inst), ushi_spirv_stage(word_at(inst, 1))))
            return false;
    }
    return true;
}

bool ushi_spirv_describe(job *work, view bytes, info_builder *builder) {
    stream input;
    if (!ushi_spirv_stream_open(&input, work, bytes, &work->scratch))
        return false;
    ushi_spirv_name_generator(&input.header);
    ush_info *info = builder->result;
    info->big_endian = input.header.big_endian;
    info->id_bound = input.header.id_bound;
    info->function_count = info->block_count = 0;
    return (input.header.provisional ? describe_provisional(&input, builder)
                                     : describe_released(&input, builder)) &&
           describe_sections(&input, builder) && !work->status;
}
