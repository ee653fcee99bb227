/* The field tables of a container's parts. JSON and text are both made from them, so the two cannot differ.
 */
#ifndef USH_PRESENT_PART_H
#define USH_PRESENT_PART_H

#include "base/budget.h"
#include "container/fields.h"
#include "present/printer.h"

/* The visitor's scope for these tables. */
typedef struct part_scope {
    printer *print;
    work_budget budget; /* In bytes. Records share lists and strings, which are written out at each use. */
} part_scope;

/* False once the budget is spent, or the job has failed. */
bool ushi_charge_part(visitor *visit, uint64_t bytes);

/* Measures a record of a part of `part_size` bytes before any of it is written. What passes is then written
 * with no further budget. */
bool ushi_fits_part_budget(part_scope *scope, job *work, const field *fields, const void *record,
                           size_t part_size);

/* A uint32_t that is true unless it is zero. */
void ushi_visit_word_as_boolean(visitor *visit, const field *row, const void *record);
#define WORD_AS_BOOLEAN(type, member) FIELD(type, member, COMPUTED), .compute = ushi_visit_word_as_boolean

/* The argument of a list whose records the text shows one under another. */
enum { TOO_WIDE_FOR_A_TABLE = 1 };

extern const field ushi_part_contents_fields[], ushi_stage_state_fields[], ushi_runtime_data_fields[],
    ushi_node_id_fields[], ushi_definitions_fields[], ushi_statistics_fields[], ushi_class_linkage_fields[];

/* Writes the part as facts and tables, or a root signature as HLSL. */
void ushi_put_part_contents(part_scope *scope, const ush_part_contents *contents);
void ushi_put_root_signature(printer *print, const ush_root_signature *signature, size_t indent);
/* The HLSL lasts until the printer's cell is next written. */
span ushi_root_signature_hlsl(printer *print, const ush_root_signature *signature);

/* ---- A reflection's root signature and subobjects, which read as in their parts: part_reflected.c ---- */

/* ushi_reflection_fields, and then those two. Only a printer's own visitor may be given it. */
extern const field ushi_whole_reflection_fields[];

/* As ushi_survey_reflection, for all of that table. */
bool ushi_survey_whole_reflection(printer *print, job *work, const ush_reflection *reflection,
                                  bool shares_structs, reflection_scope *scope);

#endif
