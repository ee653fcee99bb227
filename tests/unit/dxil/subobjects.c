/* Subobjects that are still in a module's metadata. No assembler leaves them there, so these tests write the
 * bitcode themselves. */
#include "editing.h"

#undef COUNT_OF
#include "llvm/parse/parse.h"
#include "llvm/write/write.h"

enum { PROGRAM_HEADER_SIZE = 24 };

static const char valid[] = "!dx.subobjects = !{!9001, !9002, !9003, !9004, !9005, !9006}\n"
                            "!9001 = !{!\"config\", i32 0, i32 4}\n"
                            "!9002 = !{!\"local\", i32 2, !{[4 x i8] c\"root\"}, !\"CBV(b0)\"}\n"
                            "!9003 = !{!\"link\", i32 8, !\"local\", !{!\"group\", !\"other\"}}\n"
                            "!9004 = !{!\"sizes\", i32 9, i32 128, i32 32}\n"
                            "!9005 = !{!\"group\", i32 11, i32 1, !\"intersect\", !\"\", !\"closest\"}\n"
                            "!9006 = !{!\"pipeline\", i32 12, i32 3, i32 256}\n!dx.valver =";

static const ush_shader *with_part(const ush_shader *shader, const char *name, const void *data,
                                   size_t size) {
    ush_buffer binary = {0};
    ush_error error;
    assert_ok(ush_set_part(forcing_context(), shader, name, data, size, ush_buffer_writer(&binary), &error),
              &error);
    const ush_shader *result = shader_from(binary.data, binary.size);
    ush_buffer_free(&binary);
    return result;
}

/* A library with no subobjects in RDAT, and these in its code. */
static const ush_shader *library_with(const char *subobjects) {
    const ush_shader *original = fixture_shader("lib_ray_stages.opt");
    const char *text = replaced(listing_of(original), "!dx.valver =", subobjects);
    job work;
    source_text source;
    llvm_module module;
    view bitcode = {(const uint8_t *)"", 0, 0};
    ushi_job_begin(&work, NULL, NULL);
    assert_true(ushi_source_open(&work, (view){(const uint8_t *)text, strlen(text), 0}, &source) &&
                ushi_llvm_parse(&work, &source, &module) && ushi_llvm_write(&work, &module, 0, &bitcode));
    size_t size = PROGRAM_HEADER_SIZE + bitcode.size;
    uint8_t *program = arena_alloc(&work.scratch, size);
    assert_non_null(program);
    memcpy(program, part_of(original, "DXIL").data, PROGRAM_HEADER_SIZE);
    store32(program + 4, (uint32_t)size / 4);
    store32(program + PROGRAM_HEADER_SIZE - 4, (uint32_t)bitcode.size);
    memcpy(program + PROGRAM_HEADER_SIZE, bitcode.data, bitcode.size);
    const ush_shader *result = with_part(original, "DXIL", program, size);
    ushi_job_end(&work);
    return result;
}

static void they_list_with_a_root_signatures_source(void **state) {
    (void)state;
    assert_contains(listing_of(library_with(valid)),
                    "; Subobjects:\n;\n"
                    ";  StateObjectConfig config = { STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS };\n"
                    ";  LocalRootSignature local = { <4 bytes>, \"CBV(b0)\" };\n"
                    ";  SubobjectToExportsAssociation link = { \"local\", { \"group\", \"other\" }  };\n"
                    ";  RaytracingShaderConfig sizes = { MaxPayloadSizeInBytes = 128, "
                    "MaxAttributeSizeInBytes = 32 };\n"
                    ";  HitGroup group = { HitGroupType = ProceduralPrimitive, Anyhit = \"\", "
                    "Closesthit = \"closest\", Intersection = \"intersect\" };\n"
                    ";  RaytracingPipelineConfig1 pipeline = { MaxTraceRecursionDepth = 3, "
                    "Flags = RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES };\n;\n");
}

static void damage_that_the_debug_program_hides_is_found(void **state) {
    (void)state;
    ush_part debug = part_of(library_with(valid), "DXIL");
    const ush_shader *damaged = library_with(replaced(valid, "[4 x i8] c\"root\"", "i32 7"));
    const ush_shader *both = with_part(damaged, "ILDB", debug.data, debug.size);
    ush_error error;
    assert_contains(listing_of(both), "<4 bytes>");
    assert_error(ush_verify(NULL, both, &error), &error, USH_ERROR_MALFORMED, "not an array of bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(they_list_with_a_root_signatures_source),
        EDITING_TEST(damage_that_the_debug_program_hides_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
