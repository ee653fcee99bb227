/* Calls each function of docs/library.md, which the test puts before this file. The arguments are a vertex shader
 * and a pixel shader. */
static size_t read_file(const char *path, char *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    size_t size = fread(bytes, 1, capacity, file);
    fclose(file);
    return size;
}

int main(int count, char **arguments) {
    static char bytes[2][1 << 16];
    ush_shader *shaders[2];
    const ush_reflection *reflections[2];
    for (int i = 0; i < 2 && i + 1 < count; i++) {
        size_t size = read_file(arguments[i + 1], bytes[i], sizeof bytes[i]);
        print_formats(bytes[i], size);
        print_finds(bytes[i], size);
        shaders[i] = open_shader(bytes[i], size);
        reflections[i] = print_bindings(shaders[i]);
    }
    open_shader("not a shader", 12);
    print_members(reflections[1]->resources[0]);
    print_listing(shaders[1]);
    print_place(shaders[1], "main:1");
    print_json(reflections[1]);
    print_layout(reflections[0], reflections[1]);

    ush_buffer moved = {0};
    shift_textures(shaders[1], &moved, NULL);
    ush_shader *shifted = open_shader(moved.data, moved.size);
    ush_reflection_free(print_bindings(shifted));
    for (uint64_t limit = 1; limit < UINT32_MAX; limit <<= 24) {
        ush_context *context = make_context(limit);
        verify_shader(context, shifted);
        ush_context_free(context);
    }
    ush_close(shifted);
    ush_buffer_free(&moved);
    for (int i = 0; i < 2; i++) {
        ush_reflection_free(reflections[i]);
        ush_close(shaders[i]);
    }
    return 0;
}
