/* The HTML page that shows a shader. */
#ifndef COMMON_PAGE_H
#define COMMON_PAGE_H

#include "common/support.h"

/* Writes one zlib stream. False if that failed. */
typedef bool text_compressor(void *user, const void *bytes, size_t size, ush_buffer *packed);

/* The data that the page draws. It is given the file's name without its folders: a page is passed around, and
 * the folders of whoever made it are no part of the shader. */
ush_status write_page_data(ush_context *context, const ush_shader *shader, const ush_page_options *options,
                           ush_present_options names, ush_buffer *facts, ush_error *error);

/* The whole page. The options' `listing` is not used. */
ush_status write_page(ush_context *context, const ush_shader *shader, ush_page_options options,
                      ush_present_options names, text_compressor *compress, void *user, ush_buffer *out,
                      ush_error *error);

#endif
