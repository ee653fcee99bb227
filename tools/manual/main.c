/* Run it in the root of a checkout. */
#include "io/output.h"
#include "manual.h"

static const struct {
    const char *path;
    void (*put)(ush_buffer *out);
} files[] = {
    {"docs/unshade.1", put_man_page},
    {"completions/unshade.bash", put_bash_completion},
    {"completions/_unshade", put_zsh_completion},
    {"completions/unshade.fish", put_fish_completion},
};

int main(void) {
    system_prepare();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        output out;
        if (!output_open(&out, files[i].path))
            return STATUS_FAILED;
        ush_buffer text = {0};
        files[i].put(&text);
        output_write(&out, text.data, text.size);
        ush_buffer_free(&text);
        if (!output_close(&out, true))
            return STATUS_FAILED;
    }
    return STATUS_DONE;
}
