/* The verb that finds shaders in any bytes. */
#include "call.h"

ush_status run_scan(bridge_call *call, ush_error *error) {
    const argument *data = next_argument(call, OPTION_DATA, NULL);
    ush_present_options present = presentation(call);
    ush_scanner scanner = {0};
    ush_scan_feed(&scanner, data->data, data->size, false);
    for (ush_find find; ush_scan_next(&scanner, &find);)
        if (ush_present_find(call->context, &find, &present, output_of(call), error) ||
            attach_copy(call, find.data, find.size, error))
            return error->status;
    return USH_OK;
}
