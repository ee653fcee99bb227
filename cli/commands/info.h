/* What `info` shares with `report`. */
#ifndef CLI_COMMANDS_INFO_H
#define CLI_COMMANDS_INFO_H

#include "present/json.h"

json_t *info_record(const char *file, const ush_shader *shader, const ush_info *info);

#endif
