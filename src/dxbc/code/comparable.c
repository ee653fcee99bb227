/* The listing that a diff of code compares: exact, and without debug data. Only labels and temporaries may be
 * renumbered, since the program that binds a shader knows every other register by its number. */
#include "dxbc/dxbc.h"

bool ushi_dxbc_list_comparably(job *work, view bytes, text *out, listing_rules *rules) {
    container box;
    part_list parts = {0};
    view stripped;
    if (!ushi_container_open(work, bytes, &box) || !ushi_parts_list(work, &box, &parts) ||
        !ushi_dxbc_strip_debug_data(work, &parts))
        return false;
    ushi_parts_remove(&parts, "RDEF");
    *rules = (listing_rules){.first_free_identity = UINT32_C(1) << 31};
    return ushi_container_write(work, &parts, &stripped) &&
           ushi_dxbc_list(work, stripped, USH_LIST_EXACT, out);
}
