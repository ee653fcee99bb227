/* The verbs that give a new binary. */
#include "call.h"
#include "common/moves.h"
#include "common/verbs.h"

#include <stdlib.h>

/* `status` is that of the edit. `original` may be NULL. */
static ush_status finish(bridge_call *call, const bridge_handle *original, ush_status status,
                         ush_error *error) {
    if (status || !original)
        return status;
    call->label = original->label.data;
    if (finish_edit(original->shader, original->source->bytes, original->source->size, &call->out, error))
        return error->status;
    if (error->message[0])
        add_message(call, error);
    return USH_OK;
}

ush_status run_assemble(bridge_call *call, ush_error *error) {
    const argument *text = next_argument(call, OPTION_DATA, NULL);
    const bridge_handle *like = handle_of(call, OPTION_LIKE);
    ush_assemble_options options = {sizeof options, call->words[ASSEMBLE_WORD],
                                    text_of(call, OPTION_TARGET_ENV), like ? like->shader : NULL};
    ush_status status = ush_assemble(call->context, text->data, text->size, &options, output_of(call), error);
    if (like && is_fault_of_original(call->context, like->shader, status, error)) {
        call->label = like->label.size ? like->label.data : "like";
        return error->status;
    }
    return finish(call, like, status, error);
}

ush_status run_strip(bridge_call *call, ush_error *error) {
    ush_strip_options options = {sizeof options, call->words[STRIP_WORD]};
    return finish(call, call->subject,
                  ush_strip(call->context, call->subject->shader, &options, output_of(call), error), error);
}

static ush_status add_moves(const bridge_call *call, option_id option, ush_move_target target,
                            ush_buffer *moves, ush_error *error) {
    for (const argument *each = NULL; (each = next_argument(call, option, each));) {
        ush_move move;
        const char *problem = parse_move(each->data, target, &move);
        if (problem || !append_bytes(moves, &move, sizeof move)) {
            free((void *)move.name);
            return problem ? refuse_text("", problem, each->data, error) : lack_memory(error);
        }
    }
    return USH_OK;
}

ush_status run_rebind(bridge_call *call, ush_error *error) {
    ush_buffer moves = {0};
    bool has_failed = add_moves(call, OPTION_MOVE, USH_MOVE_RESOURCES, &moves, error) ||
                      add_moves(call, OPTION_MOVE_INPUT, USH_MOVE_INPUTS, &moves, error) ||
                      add_moves(call, OPTION_MOVE_OUTPUT, USH_MOVE_OUTPUTS, &moves, error);
    ush_rebind_options options = {sizeof options, (void *)moves.data,
                                  (uint32_t)(moves.size / sizeof(ush_move)), sizeof(ush_move)};
    ush_status status = has_failed           ? error->status
                        : options.move_count ? ush_rebind(call->context, call->subject->shader, &options,
                                                          output_of(call), error)
                                             : set_error(error, USH_ERROR_ARGUMENT, "rebind needs a move");
    for (uint32_t i = 0; i < options.move_count; i++)
        free((void *)options.moves[i].name);
    ush_buffer_free(&moves);
    return finish(call, call->subject, status, error);
}

ush_status run_specialize(bridge_call *call, ush_error *error) {
    ush_reflect_options given;
    ush_status status = chosen_specializations(call, &given, error);
    ush_specialize_options options = {sizeof options, given.specializations, given.specialization_count};
    if (!status)
        status = ush_specialize(call->context, call->subject->shader, &options, output_of(call), error);
    free((void *)given.specializations);
    return finish(call, call->subject, status, error);
}

ush_status run_sign(bridge_call *call, ush_error *error) {
    return finish(call, call->subject, ush_sign(call->context, call->subject->shader, output_of(call), error),
                  error);
}

ush_status run_set_part(bridge_call *call, ush_error *error) {
    const argument *part = next_argument(call, OPTION_DATA, NULL);
    ush_status status = set_named_part(call->context, call->subject->shader, text_of(call, OPTION_PART),
                                       part->data, part->size, output_of(call), error);
    return finish(call, call->subject, status, error);
}

ush_status run_remove_part(bridge_call *call, ush_error *error) {
    ush_status status = remove_named_part(call->context, call->subject->shader, text_of(call, OPTION_PART),
                                          output_of(call), error);
    return finish(call, call->subject, status, error);
}
