/* Expands the rows of opcodes.h into the table of instructions. */
#include "dxbc/read/tables.h"

#define SLOT(role, type) (USH_DXBC_ROLE_##role << 4 | USH_DXBC_VALUE_##type)

/* D is a destination and S a source, of floats, ints, uints, doubles or untyped (X) words. */
enum {
    DF = SLOT(DESTINATION, FLOAT),
    DI = SLOT(DESTINATION, INT),
    DU = SLOT(DESTINATION, UINT),
    DD = SLOT(DESTINATION, DOUBLE),
    DX = SLOT(DESTINATION, UNTYPED),
    SF = SLOT(SOURCE, FLOAT),
    SI = SLOT(SOURCE, INT),
    SU = SLOT(SOURCE, UINT),
    SD = SLOT(SOURCE, DOUBLE),
    SX = SLOT(SOURCE, UNTYPED),
    READ = SLOT(READ, UNTYPED),
    WRITE = SLOT(WRITE, UNTYPED),
    ATOMIC = SLOT(ATOMIC, UNTYPED),
    COUNTER = SLOT(COUNTER, UNTYPED),
    QUERY = SLOT(QUERY, UNTYPED),
    SAMPLER = SLOT(SAMPLER, UNTYPED),
    LABEL = SLOT(LABEL, UNTYPED),
    STREAM = SLOT(STREAM, UNTYPED),
    DECLARED = SLOT(DECLARED, UNTYPED)
};

#define ROW(number, constant, name, group, form, controls, ...) \
    [number] = { \
        name,         sizeof(name) - 1, USH_DXBC_CLASS_##group, DXBC_FORM_##form, DXBC_CONTROLS_##controls, \
        {__VA_ARGS__}},

const dxbc_opcode ushi_dxbc_opcodes[DXBC_OPCODE_COUNT] = {DXBC_INSTRUCTIONS(ROW)};
