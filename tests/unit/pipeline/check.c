#include "support/support.h"

#include <unshade/pipeline.h>
#include <unshade/unshade.h>

static void findings_outlive_the_reflections(void **state) {
    (void)state;
    const ush_reflection *shaders[] = {reflect_fixture("check/stages.ps_missing.dxil"),
                                       reflect_fixture("check/stages.vs.dxil")};
    const ush_findings *found;
    ush_error error;
    assert_ok(ush_check(NULL, &(ush_pipeline){.shader_count = 2, .shaders = shaders}, &found, &error),
              &error);
    ush_reflection_free(shaders[0]);
    ush_reflection_free(shaders[1]);
    assert_int_equal(found->error_count, 1);
    const ush_finding *finding = found->findings[0];
    assert_string_equal(finding->code, "missing_output");
    assert_string_equal(ush_severity_name(finding->severity), "error");
    assert_int_equal(found->stages[finding->first->stage]->shader, 1);
    assert_string_equal(found->stages[finding->second->stage]->name, "missing");
    assert_string_equal(finding->second->subject, "COLOR1");
    ush_findings_free(found);
}

static void dxil_and_dxbc_do_not_mix(void **state) {
    (void)state;
    const ush_reflection *vertex = reflect_fixture("dxil/link_textured_vs.opt.dxil");
    const ush_reflection *pixel = reflect_fixture("dxil/link_textured_ps.opt.dxil");
    ush_reflection older = *pixel;
    older.format = USH_FORMAT_DXBC;
    const ush_reflection *shaders[] = {vertex, &older};
    const ush_findings *found;
    ush_error error;
    assert_ok(ush_check(NULL, &(ush_pipeline){.shader_count = 2, .shaders = shaders}, &found, &error),
              &error);
    assert_int_equal(found->count, 1);
    assert_string_equal(found->findings[0]->code, "mixed_formats");
    ush_findings_free(found);
    ush_reflection_free(vertex);
    ush_reflection_free(pixel);
}

static void an_empty_pipeline_is_refused(void **state) {
    (void)state;
    const ush_findings *found;
    ush_error error;
    assert_error(ush_check(NULL, NULL, &found, &error), &error, USH_ERROR_ARGUMENT, "no shaders");
    assert_null(found);
}

static ush_status attempt_check(ush_context *context, void *pipeline) {
    const ush_findings *found;
    ush_status status = ush_check(context, pipeline, &found, NULL);
    assert_true(status ? !found : found->count > 0);
    ush_findings_free(found);
    return status;
}

static void sweep_pair(const char *first, const char *second, const ush_root_signature *signature) {
    const ush_reflection *shaders[] = {reflect_fixture(first), reflect_fixture(second)};
    sweep_allocation_failures(
        attempt_check, &(ush_pipeline){.shader_count = 2, .shaders = shaders, .root_signature = signature});
    ush_reflection_free(shaders[0]);
    ush_reflection_free(shaders[1]);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    sweep_pair("check/stages.vs.dxil", "check/stages.ps_conflicting.dxil",
               &(ush_root_signature){.version = USH_ROOT_VERSION_1_1});
    sweep_pair("spirv/ms_triangle_outputs.spv", "spirv/link_textured_ps.spv", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_outlive_the_reflections), cmocka_unit_test(dxil_and_dxbc_do_not_mix),
        cmocka_unit_test(an_empty_pipeline_is_refused), cmocka_unit_test(every_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
