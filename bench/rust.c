/* Two Rust readers as peers. Each is loaded from a shared library that docs/performance.md describes. */
#include "bench.h"

typedef bool reader_call(const void *data, size_t size);

static reader_call *load_module, *disassemble, *reflect;

static void load_rspirv(void *library) {
    load_module = (reader_call *)find_function(library, "rspirv_load");
    disassemble = (reader_call *)find_function(library, "rspirv_disassemble");
}

static void load_dxil_reader(void *library) {
    reflect = (reader_call *)find_function(library, "dxil_reader_reflect");
}

const peer rspirv = {.name = "rspirv", .load = load_rspirv, .is_alternative = true};
const peer dxil_reader = {.name = "dxil-reader", .load = load_dxil_reader, .is_alternative = true};

bool rspirv_list(const input *file, const ush_writer *copy) {
    (void)copy;
    return disassemble(file->data, file->size);
}

bool rspirv_load(const input *file, const ush_writer *copy) {
    (void)copy;
    return load_module(file->data, file->size);
}

bool dxil_reader_reflect(const input *file, const ush_writer *copy) {
    (void)copy;
    return reflect(file->data, file->size);
}
