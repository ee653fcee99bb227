/* Prints the same listing as `dxc -dumpbin`. */
#include "base/text/marks.h"
#include "dxil/dxil.h"
#include "dxil/list/listing.h"
#include "dxil/read/programs.h"

bool ushi_dxil_print_metadata(text *out, const container *box, const dxil_metadata *code,
                              const dxil_metadata *reflected) {
    return ushi_dxil_print_signatures(out, code) && ushi_dxil_print_buffers(out, reflected) &&
           ushi_dxil_print_bindings(out, reflected) && ushi_dxil_print_view_id(out, reflected) &&
           ushi_dxil_print_subobjects(out, ushi_container_find(box, "RDAT"), code);
}

/* Names and layouts are stripped from the code, and kept in the reflection program if there is one. */
static bool print_module_header(text *out, const container *box, const llvm_module *code) {
    job *work = out->job;
    dxil_metadata metadata;
    if (!ushi_dxil_read_metadata(work, code, &metadata))
        return false;
    view part = ushi_dxil_find_program(box, USH_DXIL_REFLECTION);
    dxil_program reflection;
    return (!part.data ||
            ushi_dxil_load_program(work, part, SKIP_BODIES | SKIP_DETAIL | SKIP_SYMBOLS, &reflection)) &&
           ushi_dxil_print_metadata(out, box, &metadata, part.data ? &reflection.metadata : &metadata);
}

static bool print_header_comments(text *out, const container *box, uint32_t kind, const llvm_module *code) {
    comment_lines comments;
    text *lines = ushi_begin_comment_lines(&comments, out);
    return ushi_dxil_print_parts(lines, box, kind) &&
           (!is_dxil_module(code) || print_module_header(lines, box, code)) &&
           ushi_end_comment_lines(&comments);
}

static bool read_listed_code(job *work, view bytes, container *box, program_part *header, llvm_module *code) {
    return ushi_container_open(work, bytes, box) &&
           ushi_dxil_read_program(work, ushi_dxil_find_code(box, USH_DXIL_DEBUG), 0, header, code);
}

bool ushi_dxil_list(job *work, view bytes, uint32_t flags, text *out) {
    container box;
    program_part header;
    llvm_module code;
    if (!read_listed_code(work, bytes, &box, &header, &code))
        return false;
    if (!(flags & USH_LIST_NO_HEADER) && !print_header_comments(out, &box, header.kind, &code))
        return false;
    if (!ushi_llvm_print(&code, out, (llvm_commenter){ushi_dxil_comment, flags & USH_LIST_DECIMAL_FLOATS}))
        return false;
    text_char(out, '\n');
    return true;
}

bool ushi_dxil_graph(job *work, view bytes, graph *out) {
    container box;
    program_part header;
    llvm_module code;
    return read_listed_code(work, bytes, &box, &header, &code) &&
           ushi_llvm_graph(&code, out, (llvm_commenter){ushi_dxil_comment, false});
}
