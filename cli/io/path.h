/* Names of files and folders. */
#ifndef CLI_IO_PATH_H
#define CLI_IO_PATH_H

#include "common/support.h"

/* Both give 0 or one of errno's values. The first makes each folder that a separator follows, and leaves
 * `path` as it was. The second makes `path` too. */
int make_folders_above(char *path);
int make_folders(const char *path);

#endif
