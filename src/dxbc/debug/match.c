/* Nothing in fxc's PDB names its shader: it has no hash of the code, and its GUID is random. It does record
 * the profile, the inputs, the program's size and where each instruction starts, so those are compared. */
#include "dxbc/debug/debug.h"
#include "dxbc/dxbc.h"
#include "dxbc/read/signatures.h"

/* A target may be longer, as ps_4_0_level_9_3 is. That of an effect or a library is not its shader's. */
static void check_profile(dxbc_debug *debug) {
    job *work = &debug->reading;
    pdb_file pdb;
    const char *target = ushi_pdb_open(work, debug->part, &pdb) ? ushi_pdb_setting(&pdb, "hlslTarget") : NULL;
    const char *prefix = dxbc_kind_prefix(debug->program.kind);
    if (!target || !prefix || starts_with(target, "fx_") || starts_with(target, "lib_"))
        return;
    const char *profile = ushi_keep_format(&work->scratch, "%s_%u_%u", prefix, debug->program.model_major,
                                           debug->program.model_minor);
    if (!starts_with(target, profile))
        ushi_fail(work, USH_ERROR_INCONSISTENT, USH_NO_OFFSET, "it describes a %.20s, and this is a %s",
                  target, profile);
}

static void check_coverage(dxbc_debug *debug) {
    if (debug->listed_count != debug->instructions.count)
        ushi_fail(&debug->reading, USH_ERROR_INCONSISTENT, USH_NO_OFFSET,
                  "it has lines for %u instructions, and the program has %u", debug->listed_count,
                  debug->instructions.count);
}

/* Each component of a vertex or pixel shader's input is part of a parameter, even if it is not read. */
static void check_inputs(job *work, dxbc_debug *debug, const container *box) {
    uint32_t kind = debug->program.kind;
    signature_map *maps = ARENA_ZEROED(&work->scratch, signature_map, SIGNATURE_KINDS);
    if ((kind != SHADER_VERTEX && kind != SHADER_PIXEL) || !maps ||
        !ushi_dxbc_map_signatures(work, box, kind, maps))
        return;
    for (uint32_t i = 0; maps[INPUTS].part.data && i < SIGNATURE_REGISTERS * 4; i++)
        if ((maps[INPUTS].rows[0][i / 4][i % 4] != 0) != (debug->input_masks[i / 4] >> i % 4 & 1))
            ushi_fail(&debug->reading, USH_ERROR_INCONSISTENT, USH_NO_OFFSET,
                      "only one of the two has an input in v%u.%c", i / 4, "xyzw"[i % 4]);
}

bool ushi_dxbc_match_pdb(job *work, const container *box, view pdb, ush_error *fault) {
    dxbc_debug debug = {.part = pdb, .wants_variables = true};
    if (!ushi_dxbc_begin(work, box, &debug.program))
        return false;
    if (ushi_dxbc_read_debug(work, &debug)) {
        check_profile(&debug);
        check_coverage(&debug);
        check_inputs(work, &debug, box);
    }
    close_debug(&debug);
    *fault = debug.fault;
    return !work->status && !fault->status;
}
