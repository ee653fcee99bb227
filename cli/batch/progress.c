#include "batch/progress.h"

#include "io/message.h"
#include "io/print.h"
#include "platform/system.h"

enum { FIRST_DELAY = 1000, REDRAW_DELAY = 100 };

void progress_begin(progress *run, bool may_show) {
    *run = (progress){
        .due = may_show && system_is_terminal(STANDARD_ERROR) ? system_milliseconds() + FIRST_DELAY : 0};
}

/* With commas between the thousands. */
static void put_amount(ush_buffer *line, uint64_t count, const char *words) {
    if (count >= 1000)
        put_amount(line, count / 1000, ",");
    put_format(line, "%0*u%s", count >= 1000 ? 3 : 1, (unsigned)(count % 1000), words);
}

static void draw(const progress *run) {
    ush_buffer line = {0};
    put_amount(&line, run->file_count, run->file_count == 1 ? " file" : " files");
    if (run->refused_count) {
        put_string(&line, ", ");
        put_amount(&line, run->refused_count, " refused");
    }
    show_status(line.data);
    ush_buffer_free(&line);
}

void progress_count(progress *run, bool is_refused) {
    run->file_count++;
    run->refused_count += is_refused;
    if (run->due && system_milliseconds() >= run->due) {
        draw(run);
        run->due = system_milliseconds() + REDRAW_DELAY;
    }
}

void progress_end(const progress *run, bool counts_refused) {
    show_status("");
    if (!counts_refused || !run->refused_count || run->file_count < 2)
        return;
    ush_buffer line = {0};
    put_string(&line, "unshade: ");
    put_amount(&line, run->refused_count, " of ");
    put_amount(&line, run->file_count, " files refused\n");
    send_messages(&line);
}
