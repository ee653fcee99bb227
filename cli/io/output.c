#include "io/output.h"

#include "io/message.h"
#include "io/print.h"

#include <errno.h>
#include <string.h>

/* Small pieces are gathered up to this size, and large ones are not copied. */
enum { GATHERED_SIZE = 64 << 10, LARGE_PIECE = 16 << 10 };

static bool report_problem(const output *out) {
    return out->problem != EPIPE && check_system_call(out->name, "write", out->problem);
}

static int open_path(output *out, const char *path) {
    file_facts standard_output;
    out->name = path;
    system_path_facts(path, &out->replaced);
    system_file_facts(STANDARD_OUTPUT, &standard_output);
    /* As with /dev/stdout: replacing the file would take it from under the shell's redirection. */
    if (is_same_file(&out->replaced, &standard_output))
        return 0;
    int descriptor = system_named_descriptor(path);
    if (descriptor >= 0) {
        out->file = descriptor;
        return 0;
    }
    out->owns_file = true;
    if (out->replaced.kind == FILE_FOLDER)
        return EISDIR;
    if (out->replaced.kind == FILE_SPECIAL)
        return system_open(path, true, &out->file);
    out->is_temporary = true;
    return system_create_temporary(path, &out->file);
}

bool output_open(output *out, const char *path) {
    *out = (output){.name = "standard output", .file = STANDARD_OUTPUT};
    if (path && strcmp(path, "-") != 0)
        out->problem = open_path(out, path);
    if (!out->problem) {
        system_file_facts(out->file, &out->written);
        out->is_terminal = system_is_terminal(out->file);
    }
    return report_problem(out);
}

static bool send(output *out, const void *bytes, size_t size) {
    if (out->is_terminal && size)
        show_status("");
    if (!out->problem)
        out->problem = system_write(out->file, bytes, size);
    return !out->problem;
}

bool output_flush(output *out) {
    size_t size = out->pending.size;
    out->pending.size = 0;
    return send(out, out->pending.data, size);
}

bool output_write(output *out, const void *bytes, size_t size) {
    if (size >= LARGE_PIECE)
        return output_flush(out) && send(out, bytes, size);
    put_bytes(&out->pending, bytes, size);
    return out->pending.size >= GATHERED_SIZE || out->is_terminal ? output_flush(out) : !out->problem;
}

static bool write_to_output(void *out, const void *bytes, size_t size) {
    return output_write(out, bytes, size);
}

ush_writer output_writer(output *out) {
    return (ush_writer){write_to_output, out};
}

bool output_close(output *out, bool keep) {
    output_flush(out);
    ush_buffer_free(&out->pending);
    bool commits = out->is_temporary && keep && !out->problem;
    int closing = commits          ? system_finish_temporary(out->file, 0)
                  : out->owns_file ? system_close(out->file)
                                   : 0;
    out->problem = out->problem ? out->problem : closing;
    size_t failed;
    if (commits && !out->problem)
        out->problem = system_commit_temporaries(&failed);
    else if (out->is_temporary)
        system_remove_temporaries();
    return report_problem(out);
}

bool output_save(output *out, const char *path, const void *bytes, size_t size) {
    if (!output_open(out, path))
        return false;
    if (size)
        output_write(out, bytes, size);
    return output_close(out, true);
}
