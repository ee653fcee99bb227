/* The two forms of a reflection. */
#ifndef CLI_REFLECT_H
#define CLI_REFLECT_H

#include "batch.h"

void put_reflection_tables(task *work, const ush_reflection *reflection);
void put_reflection_json(task *work, const ush_reflection *reflection);

#endif
