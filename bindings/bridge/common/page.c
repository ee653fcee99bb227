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
                           ush_present_options names, ush_writer facts, ush_error *error) {
    names.flags = 0;
    names.file = names.file ? without_folders(names.file) : NULL;
    return ush_present_page_data(context, shader, options, &names, facts, error);
}

ush_status write_page(ush_context *context, const ush_shader *shader, ush_page_options options,
                      ush_present_options names, const text_compressor compressors[PAGE_TEXT_COUNT],
                      ush_buffer *out, ush_error *error) {
    static const char *const ids[] = {[PAGE_FACTS] = "facts", [PAGE_LISTING] = "listing"};
    static const uint8_t empty_stream[] = {0x78, 0x9c, 3, 0, 0, 0, 0, 1};
    ush_buffer packed = {0};
    bool is_listed = false;
    options.is_listed = &is_listed;
    options.listing = compressors[PAGE_LISTING].writer;
    ush_status status =
        write_page_data(context, shader, &options, names, compressors[PAGE_FACTS].writer, error);
    if (!status && !append_string(out, (const char *)report_page))
        status = lack_memory(error);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        packed.size = 0;
        if (!status &&
            !(i == PAGE_LISTING && !is_listed ? append_bytes(&packed, empty_stream, sizeof empty_stream)
                                              : compressors[i].finish(compressors[i].writer.user, &packed)))
            status = set_error(error, USH_ERROR_STOPPED, "the page's data could not be compressed");
        if (!status &&
            !(append_string(out, "<script type=\"text/plain\" id=\"packed-") && append_string(out, ids[i]) &&
              append_string(out, "\">") && append_base64(out, (const uint8_t *)packed.data, packed.size) &&
              append_string(out, "</script>\n")))
            status = lack_memory(error);
    }
    ush_buffer_free(&packed);
    return status;
}
