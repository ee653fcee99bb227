/* What `info` says of the wrappers around a shader. */
#ifndef CLI_PRESENT_INFO_WRAPPERS_H
#define CLI_PRESENT_INFO_WRAPPERS_H

#include "batch/batch.h"
#include "present/json.h"

void add_wrapper_facts(table *rows, const ush_shader *shader);
void put_wrapper_sections(task *work);
void set_wrappers(json_t *record, const ush_shader *shader);

#endif
