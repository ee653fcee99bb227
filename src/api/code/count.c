/* ush_count_instructions. */
#include "api/code/code.h"
#include "code/counts.h"

ush_status ush_count_instructions(ush_context *context, const ush_shader *shader,
                                  const ush_instruction_counts **counts, ush_error *error) {
    job work;
    code_builder builder;
    ushi_job_begin(&work, context, error);
    ushi_shader_code(&work, shader, USH_CODE_NO_SOURCE | USH_CODE_NO_REFERENCES, FOR_RECORD, &builder);
    const ush_code *code = ushi_code_finish(&builder);
    *counts = code ? ushi_count_code(&work, code) : NULL;
    ush_code_free(code);
    return ushi_job_end(&work);
}
