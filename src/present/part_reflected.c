/* A reflection's root signature and subobjects. They have the keys that `part show` gives them. */
#include "present/part.h"

static const field embedded_fields[] = {
    {FIELD(ush_reflection, root_signature, RECORD), .fields = ushi_root_signature_fields},
    {LIST(ush_reflection, subobjects, subobject_count, RECORDS), .fields = ushi_subobject_fields,
     .omit = OMIT_ZERO},
    {0},
};

static void visit_model(visitor *visit, const field *row, const void *record) {
    ushi_visit_fields(visit, row->fields, record);
}

static void visit_in_part_scope(visitor *visit, const field *row, const void *record) {
    void *outer_scope = visit->scope;
    part_scope scope = {(printer *)visit, make_budget(visit->job, USH_NO_OFFSET, UINT64_MAX)};
    visit->scope = &scope;
    ushi_visit_fields(visit, row->fields, record);
    visit->scope = outer_scope;
}

const field ushi_whole_reflection_fields[] = {
    {COMPUTED_INLINE(visit_model, ushi_reflection_fields)},
    {COMPUTED_INLINE(visit_in_part_scope, embedded_fields)},
    {0},
};

bool ushi_survey_whole_reflection(printer *print, job *work, const ush_reflection *reflection,
                                  bool shares_structs, reflection_scope *scope) {
    return ushi_survey_reflection(work, reflection, shares_structs, scope) &&
           ushi_fits_part_budget(&(part_scope){.print = print}, work, embedded_fields, reflection, 0);
}
