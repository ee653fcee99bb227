#include "batch/progress.h"

#include "io/message.h"
#include "io/print.h"
#include "platform/system.h"

#include <time.h>

enum { FIRST_DELAY = 1000, REDRAW_DELAY = 100 };

static uint64_t milliseconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void progress_begin(progress *run, bool may_show) {
    *run =
        (progress){.due = may_show && system_is_terminal(STANDARD_ERROR) ? milliseconds() + FIRST_DELAY : 0};
}

static void draw(const progress *run) {
    ush_buffer line = {0};
    put_count(&line, run->file_count, " file");
    if (run->refused_count) {
        put_string(&line, ", ");
        put_number(&line, run->refused_count, true);
        put_string(&line, " refused");
    }
    show_status(line.data);
    ush_buffer_free(&line);
}

void progress_count(progress *run, bool is_refused) {
    run->file_count++;
    run->refused_count += is_refused;
    if (run->due && milliseconds() >= run->due) {
        draw(run);
        run->due = milliseconds() + REDRAW_DELAY;
    }
}

void progress_end(const progress *run, bool counts_refused) {
    show_status("");
    if (!counts_refused || !run->refused_count || run->file_count < 2)
        return;
    ush_buffer line = {0};
    put_string(&line, "unshade: ");
    put_number(&line, run->refused_count, true);
    put_string(&line, " of ");
    put_count(&line, run->file_count, " file");
    put_string(&line, " refused\n");
    send_messages(&line);
    ush_buffer_free(&line);
}
