#include "options/command.h"

extern const command info_command, dis_command, as_command, reflect_command, verify_command, sign_command,
    part_command, strip_command, rebind_command, specialize_command, source_command, scan_command,
    layout_command, check_command, header_command, diff_command, cfg_command, report_command, lines_command,
    stats_command;

const command *const all_commands[] = {&info_command,       &dis_command,    &as_command,
                                       &reflect_command,    &verify_command, &sign_command,
                                       &part_command,       &strip_command,  &rebind_command,
                                       &specialize_command, &source_command, &lines_command,
                                       &stats_command,      &scan_command,   &layout_command,
                                       &check_command,      &header_command, &diff_command,
                                       &cfg_command,        &report_command, NULL};
