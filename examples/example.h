/* What the examples share. The library does no file I/O, so a program brings its own. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>

#include <unshade/base.h>

/* Reads a file, or ends the program. */
static inline ush_buffer read_file(const char *path) {
    ush_buffer bytes = {0};
    ush_writer append = ush_buffer_writer(&bytes);
    FILE *stream = fopen(path, "rb");
    bool going = stream != NULL;
    while (going && !feof(stream)) {
        char piece[4096];
        going = append.write(append.user, piece, fread(piece, 1, sizeof piece, stream)) && !ferror(stream);
    }
    if (!going) {
        perror(path);
        exit(1);
    }
    fclose(stream);
    return bytes;
}

/* Reads the one file named on the command line, or ends the program. */
static inline ush_buffer read_argument(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: %s SHADER\n", argv[0]);
        exit(2);
    }
    return read_file(argv[1]);
}

/* Prints the error, if there was one, and gives the program's exit status. */
static inline int report(const char *path, const ush_error *error) {
    if (error->status == USH_OK)
        return 0;
    fprintf(stderr, "%s: ", path);
    if (error->offset != USH_NO_OFFSET)
        fprintf(stderr, "offset 0x%llx: ", (unsigned long long)error->offset);
    fprintf(stderr, "%s\n", error->message);
    return 1;
}

/* A name is whatever bytes the shader holds, so control characters are kept from the terminal. */
static inline void print_name(const char *name) {
    for (const char *c = name && *name ? name : "(unnamed)"; *c; c++)
        putchar(*c >= ' ' && *c <= '~' ? *c : '?');
}

#endif
