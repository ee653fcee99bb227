#include "io/path.h"

#include "io/print.h"
#include "platform/system.h"

#include <string.h>

/* Only the last result counts, since a folder on the way, such as a drive, may refuse although it is there.
 */
int make_folders_above(char *path) {
    int problem = 0;
    for (char *at = path + 1; *at; at++) {
        char letter = *at;
        if (strchr(FOLDER_SEPARATORS, letter)) {
            *at = 0;
            problem = system_make_folder(path);
            *at = letter;
        }
    }
    return problem;
}

int make_folders(const char *path) {
    if (path_kind(path) == FILE_FOLDER)
        return 0;
    ush_buffer inside = {0};
    put_format(&inside, "%s/", path);
    int problem = make_folders_above(inside.data);
    ush_buffer_free(&inside);
    return problem;
}
