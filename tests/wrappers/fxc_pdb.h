/* A PDB laid out as fxc's are, with each stream's blocks in reverse. */
#ifndef TESTS_WRAPPERS_FXC_PDB_H
#define TESTS_WRAPPERS_FXC_PDB_H

#include "support/support.h"

enum {
    PDB_BLOCK_SIZE = 512,
    PDB_STREAM_COUNT = 9,
    PDB_DIRECTORY_AT = 2 * PDB_BLOCK_SIZE,
    PDB_BLOCK_LISTS_AT = PDB_DIRECTORY_AT + 4 + PDB_STREAM_COUNT * 4,
    /* The included file is this many bytes of the alphabet, over and over. */
    PDB_INCLUDED_SIZE = 1300
};

#define PDB_MAIN_TEXT "#include \"Lights.hlsli\"\r\n"

/* It has C:\Game\Main.hlsl and C:\Game\Lights.hlsli. */
fixture make_fxc_pdb(void);

#endif
