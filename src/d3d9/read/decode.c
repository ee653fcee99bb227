#include "d3d9/read/decode.h"

#include "d3d9/d3d9.h"

/* The upper halves of the version tokens in a library. */
enum { LIBRARY_PIXEL = 0x4c50, LIBRARY_VERTEX = 0x4c56 };

static uint32_t profile_of(uint32_t version) {
    uint32_t major = version >> 8 & 0xff, minor = version & 0xff, step = major == 3 ? 2 : minor != 0;
    if (version >> 16 == D3D9_VERTEX)
        return major == 1 ? D3D9_VS_1 : (uint32_t)D3D9_VS_2 << step;
    if (major == 1)
        return minor < 2 ? D3D9_PS_11 : minor < 4 ? D3D9_PS_12 : D3D9_PS_14;
    return (uint32_t)D3D9_PS_2 << step;
}

void ushi_d3d9_start(d3d9_walker *walker, view program, uint32_t version) {
    *walker = (d3d9_walker){version >> 16 == D3D9_PIXEL ? USH_STAGE_FRAGMENT : USH_STAGE_VERTEX,
                            version >> 8 & 0xff,
                            version & 0xff,
                            {program.data, program.size, program.origin, 4, profile_of(version), {0}}};
}

static uint32_t version_of(view program) {
    uint32_t version = view_u32(program, 0), kind = version >> 16;
    if (kind == LIBRARY_PIXEL || kind == LIBRARY_VERTEX)
        version = (version & 0xffff) | (uint32_t)(kind == LIBRARY_PIXEL ? D3D9_PIXEL : D3D9_VERTEX) << 16;
    return version;
}

bool ushi_d3d9_begin(job *work, view program, d3d9_walker *walker) {
    uint32_t version = version_of(program);
    *walker = (d3d9_walker){0};
    if (!is_d3d9_version(version))
        return FAIL(work, USH_ERROR_FORMAT, program.origin, "0x%08x is not a Direct3D 9 version token",
                    view_u32(program, 0));
    ushi_d3d9_start(walker, program, version);
    return true;
}

/* Shader Model 1 states no length. Where the opcode does not give it, the operands' top bits do. */
static uint32_t implied_length(view rest, uint32_t opcode, uint32_t profile) {
    const d3d9_operation *known = &ushi_d3d9_operations[d3d9_row_of(opcode, profile)];
    uint32_t length = known->operand_count + (uint32_t)(opcode == D3D9_OP_DCL) + d3d9_value_count(opcode);
    while (!*known->name && length < 15 && view_u32(rest, 4 + (size_t)length * 4) & D3D9_OPERAND)
        length++;
    return length;
}

static bool find_operands(d3d9_instruction *inst) {
    uint32_t at = inst->opcode == D3D9_OP_DCL ? 2 : 1, values = d3d9_value_count(inst->opcode), count = 0;
    uint32_t addresses = inst->reserved[1] ? D3D9_RELATIVE : 0;
    for (; at + values < inst->word_count; at += d3d9_word(inst, at) & addresses ? 2 : 1)
        inst->operand_words[count++] = (uint8_t)at;
    if (at + values != inst->word_count || count < (uint32_t)d3d9_writes(inst) + inst->is_predicated)
        return false;
    inst->operand_count = (uint8_t)count;
    return true;
}

/* The length of the next instruction, its first token included. Zero where the walk ends. */
FORCE_INLINE uint32_t word_count_at(const d3d9_walker *walker) {
    size_t at = walker->state.at;
    if (walker->state.size - at < 4)
        return 0;
    view rest = {walker->state.data + at, walker->state.size - at, 0};
    uint32_t token = load32(rest.data), opcode = token & 0xffff;
    bool has_lengths = walker->model_major > 1;
    uint32_t length = opcode == USH_D3D9_COMMENT ? d3d9_bits(token, 16, 15)
                      : has_lengths              ? d3d9_bits(token, D3D9_LENGTH_AT, 4)
                                                 : implied_length(rest, opcode, walker->state.profile);
    /* Without lengths, only the top bit tells an instruction from an operand of the one before it. */
    bool ends = opcode == D3D9_OP_END || length >= rest.size / 4 || (!has_lengths && token & D3D9_OPERAND);
    return ends ? 0 : length + 1;
}

bool ushi_d3d9_next(d3d9_walker *walker, d3d9_instruction *inst) {
    uint32_t word_count = word_count_at(walker);
    if (!word_count)
        return false;
    size_t at = walker->state.at;
    uint32_t token = load32(walker->state.data + at), opcode = token & 0xffff,
             row = d3d9_row_of(opcode, walker->state.profile);
    const d3d9_operation *known = &ushi_d3d9_operations[row];
    bool has_lengths = walker->model_major > 1, is_comment = opcode == USH_D3D9_COMMENT;
    uint32_t bits = is_comment ? 0 : token;
    *inst = (d3d9_instruction){.data = walker->state.data + at,
                               .offset = at,
                               .opcode = opcode,
                               .word_count = word_count,
                               .controls = d3d9_bits(bits, D3D9_CONTROLS_AT, 8),
                               .is_predicated = has_lengths && bits & D3D9_PREDICATED,
                               .is_coissued = bits & D3D9_COISSUED,
                               .reserved = {(uint8_t)row, has_lengths}};
    if (*known->name && find_operands(inst))
        inst->name = known->name;
    else
        inst->reserved[0] = D3D9_ROW_UNKNOWN;
    walker->state.at = at + (size_t)word_count * 4;
    return true;
}

bool ushi_d3d9_next_declaration(d3d9_walker *walker, d3d9_instruction *inst) {
    for (uint32_t word_count; (word_count = word_count_at(walker)) != 0;) {
        uint32_t row = d3d9_row_of(load16(walker->state.data + walker->state.at), walker->state.profile);
        if (!(ushi_d3d9_operations[row].flags & D3D9_DECLARES))
            walker->state.at += (size_t)word_count * 4;
        else if (ushi_d3d9_next(walker, inst) && inst->name)
            return true;
    }
    return false;
}

bool ushi_d3d9_end(job *work, const d3d9_walker *walker) {
    return (d3d9_is_at_end(walker) ||
            MALFORMED(work, walker->state.origin + walker->state.at,
                      "the Direct3D 9 program is cut short or damaged: it has no end token")) &&
           !work->status;
}

bool ushi_d3d9_is_whole(view bytes) {
    d3d9_walker walker;
    if (!is_d3d9_version(version_of(bytes)))
        return false;
    ushi_d3d9_start(&walker, bytes, version_of(bytes));
    for (uint32_t word_count; (word_count = word_count_at(&walker)) != 0;)
        walker.state.at += (size_t)word_count * 4;
    return d3d9_is_at_end(&walker);
}

/* Compilers write all three before the code, so a program with a constant table is not searched to its end.
 */
d3d9_comments ushi_d3d9_find_comments(d3d9_walker walker) {
    d3d9_comments found = {0};
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);) {
        if (inst.opcode != USH_D3D9_COMMENT) {
            if (found.constants.data)
                break;
            continue;
        }
        if (!found.constants.data)
            found.constants = d3d9_comment(&walker, &inst, "CTAB");
        if (!found.debug.data)
            found.debug = d3d9_comment(&walker, &inst, "DBUG");
        if (!found.preshader.data)
            found.preshader = d3d9_comment(&walker, &inst, "PRES");
    }
    return found;
}

bool ushi_d3d9_is_regular(const d3d9_instruction *inst) {
    enum { RESERVED_IN_OPERAND = 3 << 14 };
    const d3d9_operation *known = d3d9_operation_of(inst);
    uint32_t allowed =
        0xffffff | D3D9_COISSUED | (inst->reserved[1] ? D3D9_PREDICATED | 15 << D3D9_LENGTH_AT : 0);
    uint32_t least = (known->flags & D3D9_COMPARES) != 0, most = least                           ? 6
                                                                 : inst->opcode == D3D9_OP_TEXLD ? 2
                                                                                                 : 0;
    if (!inst->name || d3d9_word(inst, 0) & ~allowed || inst->controls < least || inst->controls > most ||
        inst->operand_count != known->operand_count + inst->is_predicated)
        return false;
    for (uint32_t i = 1; i < inst->word_count - d3d9_value_count(inst->opcode); i++)
        if ((d3d9_word(inst, i) & (D3D9_OPERAND | RESERVED_IN_OPERAND)) != D3D9_OPERAND)
            return false;
    return true;
}
