#include "d3d9/measure.h"

#include "d3d9/read/decode.h"

enum { OPENING_SIZE = 12 };

/* A version token, then a comment or an instruction with an operand. The copy of the version in a constant
 * table is followed by neither. */
static bool opens_shader(const uint8_t *at) {
    return is_d3d9_version(load32(at)) &&
           (load16(at + 4) == USH_D3D9_COMMENT || (~load32(at + 4) & load32(at + 8) & D3D9_OPERAND));
}

/* A walk stops where another shader opens. So one that was cut short does not swallow the next, and no two
 * walks cover the same bytes. */
static bool is_clear_to(view bytes, size_t *searched, size_t end) {
    for (; *searched + OPENING_SIZE <= end; ++*searched)
        if (bytes.data[*searched + 3] == 0xff && opens_shader(bytes.data + *searched))
            return false;
    return true;
}

size_t ushi_d3d9_measure(view bytes, bool more_follows) {
    size_t if_short = more_follows ? SIZE_MAX : 0, searched = 1;
    if (bytes.size >= 4 && !is_d3d9(bytes))
        return 0;
    if (bytes.size < OPENING_SIZE)
        return if_short;
    if (!opens_shader(bytes.data))
        return 0;
    d3d9_walker walker;
    bool has_operands = false;
    ushi_d3d9_start(&walker, bytes, load32(bytes.data));
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);) {
        if ((inst.opcode != USH_D3D9_COMMENT && !ushi_d3d9_is_regular(&inst)) ||
            !is_clear_to(bytes, &searched, walker.state.at))
            return 0;
        has_operands |= inst.operand_count != 0;
    }
    if (d3d9_is_at_end(&walker))
        return has_operands ? walker.state.at + 4 : 0;
    return view_u16(bytes, walker.state.at) == D3D9_OP_END && view_holds(bytes, walker.state.at, 4)
               ? 0
               : if_short;
}
