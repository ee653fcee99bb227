/* DXC keeps a container in one stream of its PDBs. fxc's hold only symbols and source. */
#include "container/directory.h"
#include "container/pdb/msf.h"
#include "wrappers/wrappers.h"

enum { CONTAINER_STREAM = 5 };

bool ushi_pdb_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside) {
    msf_file file;
    if (!ushi_msf_open(work, input, &file))
        return false;
    if (ushi_container_recognize(ushi_msf_peek(&file, CONTAINER_STREAM)))
        return ushi_msf_read(&file, memory, CONTAINER_STREAM, inside);
    wrapper->foreign_payload = "only debug symbols, as fxc's PDBs do";
    *inside = input;
    return true;
}
