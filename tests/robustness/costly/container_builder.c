#include "container_builder.h"

uint32_t add_rows(ush_buffer *out, uint32_t count, const uint32_t *words, size_t size) {
    uint32_t start = (uint32_t)out->size;
    while (count--)
        for (size_t i = 0; i < size / 4; i++)
            append_word(out, words[i]);
    return start;
}

uint32_t add_name(ush_buffer *out, uint32_t length) {
    uint32_t start = ROWS(out, length / 4, 0x656d616e);
    append_word(out, 0);
    return start;
}

void patch_word(ush_buffer *out, size_t at, uint32_t word) {
    for (size_t i = 0; i < 4; i++)
        out->data[at + i] = (char)(word >> 8 * i);
}

void wrap_part(ush_buffer *out, const char *name, ush_buffer *part, uint32_t rows, ush_buffer *code) {
    enum { SIZE_AT = 24, RET = 0x0100003e };
    uint32_t code_size = code ? (uint32_t)code->size : 0, program_at = 36 + rows * 4;
    append_bytes(out, "DXBC", 4);
    ROW(out, 0, 0, 0, 0, 1, 0, rows + 1, program_at);
    ROWS(out, rows, program_at + 20 + code_size);
    append_bytes(out, "SHEX", 4);
    ROW(out, code_size + 12, 0x50, code_size / 4 + 3);
    if (code) {
        append_bytes(out, code->data, code_size);
        ush_buffer_free(code);
    }
    append_word(out, RET);
    append_bytes(out, name, 4);
    append_word(out, (uint32_t)part->size);
    append_bytes(out, part->data, part->size);
    ush_buffer_free(part);
    patch_word(out, SIZE_AT, (uint32_t)out->size);
}

enum { BLOCK_SIZE = 4096 };

static uint32_t blocks_for(size_t size) {
    return (uint32_t)((size + BLOCK_SIZE - 1) / BLOCK_SIZE);
}

static void end_block(ush_buffer *out) {
    while (out->size % BLOCK_SIZE)
        append_bytes(out, "", 1);
}

/* Block 1 lists the directory's blocks, which come after it. The streams follow in order. */
void write_pdb(ush_buffer *out, ush_buffer *streams, uint32_t count, uint32_t empty_count) {
    uint32_t stream_blocks = 0;
    for (uint32_t i = 0; i < count; i++)
        stream_blocks += blocks_for(streams[i].size);
    uint32_t directory_size = (1 + count + empty_count + stream_blocks) * 4;
    append_bytes(out, "Microsoft C/C++ MSF 7.00\r\n\032DS\0\0", 32);
    ROW(out, BLOCK_SIZE, 0, 0, directory_size, 0, 1);
    end_block(out);
    for (uint32_t i = 0; i < blocks_for(directory_size); i++)
        append_word(out, 2 + i);
    end_block(out);
    append_word(out, count + empty_count);
    for (uint32_t i = 0; i < count + empty_count; i++)
        append_word(out, i < count ? (uint32_t)streams[i].size : 0);
    for (uint32_t i = 0; i < stream_blocks; i++)
        append_word(out, 2 + blocks_for(directory_size) + i);
    for (uint32_t i = 0; i < count; i++) {
        end_block(out);
        if (streams[i].size)
            append_bytes(out, streams[i].data, streams[i].size);
        ush_buffer_free(&streams[i]);
    }
}
