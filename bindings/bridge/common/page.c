/* The page in web/ is the same for every shader. It draws what follows it: the records of `info`,
 * `reflect` and `source`, and the annotated listing. Both are deflated and in base64, so no string of a
 * shader's is ever markup. */
#include "common/page.h"

/* From web/Embed.cmake. It ends in NUL. */
extern const unsigned char report_page[];

static bool append_base64(ush_buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        if (!append_bytes(out, group, 4))
            return false;
    }
    return true;
}

ush_status write_page_data(ush_context *context, const ush_shader *shader, const ush_page_options *options,
                           ush_present_options names, ush_buffer *facts, ush_error *error) {
    names.flags = 0;
    names.file = names.file ? without_folders(names.file) : NULL;
    return ush_present_page_data(context, shader, options, &names, ush_buffer_writer(facts), error);
}

ush_status write_page(ush_context *context, const ush_shader *shader, ush_page_options options,
                      ush_present_options names, text_compressor *compress, void *user, ush_buffer *out,
                      ush_error *error) {
    static const char *const ids[] = {"facts", "listing"};
    ush_buffer texts[COUNT_OF(ids)] = {{0}}, packed = {0};
    options.listing = &texts[1];
    ush_status status = write_page_data(context, shader, &options, names, &texts[0], error);
    if (!status && !append_string(out, (const char *)report_page))
        status = lack_memory(error);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        packed.size = 0;
        if (!status && !compress(user, texts[i].data, texts[i].size, &packed))
            status = set_error(error, USH_ERROR_STOPPED, "the page's data could not be compressed");
        if (!status &&
            !(append_string(out, "<script type=\"text/plain\" id=\"packed-") && append_string(out, ids[i]) &&
              append_string(out, "\">") && append_base64(out, (const uint8_t *)packed.data, packed.size) &&
              append_string(out, "</script>\n")))
            status = lack_memory(error);
        ush_buffer_free(&texts[i]);
    }
    ush_buffer_free(&packed);
    return status;
}
