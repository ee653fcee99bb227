/* The HTML page that shows a shader. */
#ifndef COMMON_PAGE_H
#define COMMON_PAGE_H

#include "common/support.h"

enum { PAGE_FACTS, PAGE_LISTING, PAGE_TEXT_COUNT };

/* Makes one zlib stream of what it is given. `finish` appends that to `packed`, and gives false on failure.
 */
typedef struct text_compressor {
    ush_writer writer;
    bool (*finish)(void *user, ush_buffer *packed);
} text_compressor;

/* The data that the page draws. It is given the file's name without its folders: a page is passed around, and
 * the folders of whoever made it are no part of the shader. */
ush_status write_page_data(ush_context *context, const ush_shader *shader, const ush_page_options *options,
                           ush_present_options names, ush_writer facts, ush_error *error);

/* The whole page. The options' `listing` and `is_listed` are not used. */
ush_status write_page(ush_context *context, const ush_shader *shader, ush_page_options options,
                      ush_present_options names, const text_compressor compressors[PAGE_TEXT_COUNT],
                      ush_buffer *out, ush_error *error);

#endif
