#include "dxbc/read/signatures.h"

view ushi_dxbc_find_signature(const container *box, signature_kind which) {
    static const char *const names[][4] = {{"ISG1", "ISGN"}, {"OSG1", "OSG5", "OSGN"}, {"PSG1", "PCSG"}};
    view part = {0};
    for (const char *const *name = names[which]; *name && !part.data; name++)
        part = ushi_container_find(box, *name);
    return part;
}

static void map_rows(signature_map *map) {
    for (uint32_t i = 0; i < MIN(map->signature.row_count, UINT16_MAX); i++) {
        const ush_signature_row *row = map->signature.rows[i];
        uint32_t stream = row->stream == USH_NONE ? 0 : row->stream;
        if (stream >= STREAM_COUNT || row->register_index >= SIGNATURE_REGISTERS)
            continue;
        for (uint32_t left = row->mask & 15; left; left &= left - 1)
            map->rows[stream][row->register_index][lowest_bit(left)] = (uint16_t)(i + 1);
    }
}

bool ushi_dxbc_map_signatures(job *work, const container *box, uint32_t stage,
                              signature_map maps[SIGNATURE_KINDS]) {
    for (signature_kind which = INPUTS; which < SIGNATURE_KINDS; which++) {
        signature_map *map = &maps[which];
        map->part = ushi_dxbc_find_signature(box, which);
        if (map->part.data && !ushi_signature_read(work, &work->scratch, map->part, stage, &map->signature))
            return false;
        map_rows(map);
    }
    return true;
}
