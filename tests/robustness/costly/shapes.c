#include "shapes.h"

#include "support/files.h"
#include "support/threads.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

const shape *shape_at(size_t index) {
    const shape *const tables[] = {spirv_shapes,     dxil_shapes,     container_shapes,
                                   code_diff_shapes, pipeline_shapes, d3d9_shapes,
                                   wrapper_shapes,   archive_shapes,  fxc_debug_shapes};
    for (size_t i = 0; i < sizeof tables / sizeof(const shape *); i++)
        for (const shape *each = tables[i]; each->name; each++)
            if (!index--)
                return each;
    return NULL;
}

void append_bytes(ush_buffer *out, const void *bytes, size_t size) {
    if (!ush_buffer_writer(out).write(out, bytes, size))
        abort();
}

void append_word(ush_buffer *out, uint32_t word) {
    uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
    append_bytes(out, bytes, sizeof bytes);
}

void append_format(ush_buffer *out, const char *format, ...) {
    char piece[4096];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof piece)
        abort();
    append_bytes(out, piece, (size_t)length);
}

/* ---- Measuring ---- */

typedef struct meter {
    const specimen *made;
    const verb *chosen;
    ush_writer writer;
    size_t live_bytes;
    cost measured;
} meter;

static void *allocate(void *user, size_t size) {
    meter *self = user;
    self->live_bytes += size;
    if (self->live_bytes > self->measured.peak_bytes)
        self->measured.peak_bytes = self->live_bytes;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    ((meter *)user)->live_bytes -= size;
    free(memory);
}

static bool count_output(void *user, const void *bytes, size_t size) {
    (void)bytes;
    ((meter *)user)->measured.output_bytes += size;
    return true;
}

/* With no callback, the library would not make its warnings. */
static void drop_warning(void *user, const ush_error *warning) {
    (void)user, (void)warning;
}

static void run_metered(void *user) {
    meter *self = user;
    const ush_buffer *bytes = self->chosen->input == TAKES_TEXT ? &self->made->text : &self->made->binary;
    trial input = {.data = (const uint8_t *)bytes->data, .size = bytes->size, .writer = self->writer};
    ush_context_options options = {
        .size = sizeof options, .allocator = {allocate, release, self}, .warn = drop_warning};
    fixture original = self->made->like ? read_fixture(self->made->like) : (fixture){0};
    ush_shader *like = NULL;
    if (ush_context_create(&options, &input.context) ||
        (self->made->like && ush_open(NULL, original.data, original.size, &like, NULL)))
        abort();
    input.like = like;
    clock_t start = clock();
    run_verb(&input, self->chosen);
    end_trial(&input);
    self->measured.seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    self->measured.error = input.error;
    ush_context_free(input.context);
    ush_close(like);
    free_fixture(&original);
}

bool measure_verb(const specimen *made, const verb *chosen, cost *measured) {
    if (!(chosen->input == TAKES_TEXT ? made->text.size : made->binary.size))
        return false;
    meter self = {.made = made, .chosen = chosen, .writer = {count_output, &self}};
    run_on_small_stacks(run_metered, (void *[]){&self}, 1);
    *measured = self.measured;
    return true;
}

specimen make_specimen(const shape *chosen, uint32_t count) {
    specimen made = {.like = chosen->like};
    chosen->make(chosen->is_text ? &made.text : &made.binary, count);
    if (chosen->is_text)
        run_metered(&(meter){
            .made = &made, .chosen = find_verb("assemble"), .writer = ush_buffer_writer(&made.binary)});
    return made;
}

void free_specimen(specimen *made) {
    ush_buffer_free(&made->text);
    ush_buffer_free(&made->binary);
}
