#include "d3d9/read/constants.h"

#include "base/budget.h"

#include <stdlib.h>

enum { HEADER_SIZE = 28, CREATOR_AT = 4, COUNT_AT = 12, FIRST_AT = 16 };
enum { FREE_STEPS = 1 << 16, STEPS_PER_BYTE = 16, STEPS_PER_TYPE = 16 };

d3d9_constant ushi_d3d9_constant(const d3d9_constants *constants, uint32_t index) {
    uint32_t at = constants->first_at + index * D3D9_CONSTANT_SIZE;
    const uint8_t *record = constants->bytes.data + at;
    return (d3d9_constant){view_string(constants->bytes, load32(record)),
                           at,
                           load16(record + 4),
                           load16(record + D3D9_CONSTANT_REGISTER_AT),
                           load16(record + 8),
                           load32(record + 12),
                           load32(record + 16)};
}

d3d9_declared_type ushi_d3d9_declared_type(const d3d9_constants *constants, uint32_t at) {
    const uint8_t *record = constants->bytes.data + at;
    uint32_t shape = load16(record);
    return (d3d9_declared_type){shape,
                                load16(record + 2),
                                load16(record + 4),
                                load16(record + 6),
                                load16(record + 8),
                                shape == D3D9_STRUCT ? load16(record + 10) : 0,
                                load32(record + 12)};
}

static bool refuse(job *work, const d3d9_constants *constants, size_t at, const char *what) {
    return MALFORMED(work, constants->bytes.origin + at, "the constant table has a damaged %s", what);
}

/* Types can share members, so the budget counts each use. An array is a level of its own in a reflection. */
static bool check_variable(work_budget *budget, const d3d9_constants *constants, const char *name,
                           uint32_t type_at, uint32_t depth) {
    job *work = budget->job;
    if (!name || !view_holds(constants->bytes, type_at, D3D9_TYPE_SIZE))
        return refuse(work, constants, 0, "variable");
    d3d9_declared_type type = ushi_d3d9_declared_type(constants, type_at);
    bool is_number = type.kind - D3D9_BOOL < 3 && type.rows - 1 < 4 && type.columns - 1 < 4;
    if (type.shape > D3D9_STRUCT || (type.shape < D3D9_OBJECT && !is_number) ||
        (type.member_count &&
         !view_holds(constants->bytes, type.members_at, (uint64_t)type.member_count * D3D9_MEMBER_SIZE)))
        return refuse(work, constants, type_at, "type");
    depth += type.length > 1 ? 2 : 1;
    if (!budget_spend(budget, STEPS_PER_TYPE + strlen(name), "expanding the constant table") ||
        !within_nesting_limit(work, depth, constants->bytes.origin + type_at, "types"))
        return false;
    for (uint32_t i = 0; i < type.member_count; i++) {
        name = d3d9_member(constants, &type, i, &type_at);
        if (!check_variable(budget, constants, name, type_at, depth))
            return false;
    }
    return true;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool ushi_d3d9_open_constants(job *work, view bytes, d3d9_constants *constants) {
    *constants = (d3d9_constants){bytes, NULL, view_u32(bytes, COUNT_AT), view_u32(bytes, FIRST_AT), NULL};
    if (!bytes.data)
        return true;
    if (bytes.size < HEADER_SIZE ||
        (constants->count &&
         !view_holds(bytes, constants->first_at, (uint64_t)constants->count * D3D9_CONSTANT_SIZE)))
        return refuse(work, constants, 0, "header");
    uint32_t creator_at = load32(bytes.data + CREATOR_AT);
    constants->creator = creator_at ? view_string(bytes, creator_at) : NULL;
    constants->by_register = ARENA_ARRAY(&work->scratch, uint64_t, constants->count);
    if (!constants->by_register)
        return false;
    work_budget budget = make_budget(work, bytes.origin, FREE_STEPS + (uint64_t)bytes.size * STEPS_PER_BYTE);
    for (uint32_t i = 0; i < constants->count; i++) {
        d3d9_constant constant = ushi_d3d9_constant(constants, i);
        if (constant.set >= D3D9_SETS)
            return refuse(work, constants, constant.at, "variable");
        if (!check_variable(&budget, constants, constant.name, constant.type_at, 1))
            return false;
        constants->by_register[i] = (uint64_t)constant.set << 48 | (uint64_t)constant.first << 32 | i;
    }
    qsort(constants->by_register, constants->count, sizeof *constants->by_register, compare_keys);
    return true;
}
