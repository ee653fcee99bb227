/* What the records of several shaders share. The visitor's scope for their tables is the ush_pipeline. */
#ifndef USH_PRESENT_PIPELINE_H
#define USH_PRESENT_PIPELINE_H

#include "present/printer.h"

/* As ushi_printer_open, and copies the caller's pipeline to `copy`. */
bool ushi_pipeline_printer_open(printer *print, ush_context *context, const ush_pipeline *pipeline,
                                ush_pipeline *copy, const void *result, const ush_present_options *options,
                                ush_writer writer, ush_error *error);
/* The items of the `files` list. */
void ushi_visit_files(visitor *visit, const field *row, const void *record);

extern const field ushi_pipeline_stage_fields[];

#endif
