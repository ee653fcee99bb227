/* What `info` says of a bgfx file. */
#ifndef CLI_PRESENT_INFO_BGFX_H
#define CLI_PRESENT_INFO_BGFX_H

#include "batch/batch.h"
#include "present/json.h"

#include <unshade/wrappers.h>

void put_bgfx(task *work, const ush_bgfx *file);
/* Adds its keys to the wrapper's object. */
void set_bgfx(json_t *object, const ush_bgfx *file);

#endif
