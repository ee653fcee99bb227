/* The root signature that `check` holds the shaders against: that of --root-signature, or else their own. */
#ifndef CLI_COMMANDS_CHECK_ROOT_H
#define CLI_COMMANDS_CHECK_ROOT_H

#include "batch/shader_set.h"

typedef struct root_choice {
    const ush_root_signature *signature;
    const char *file;
    /* Shaders whose embedded ones differ. Then there is no signature, and otherwise `rival` is USH_NONE. */
    uint32_t owner, rival;
} root_choice;

/* False after a message. Free the signature, which is NULL if there is none. */
bool choose_root_signature(const shader_set *set, root_choice *choice);

#endif
