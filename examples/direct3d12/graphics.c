/* Builds what Direct3D 12 needs for a graphics pipeline, from the shaders alone: the input layout and the
 * root signature's blob. It prints the one and saves the other, so it runs without a device, on any system.
 *
 *   graphics VERTEX_SHADER PIXEL_SHADER BLOB */
#include "../example.h"

#ifdef _WIN32
#include <d3d12.h>
#else
#include <wsl/winadapter.h>

#include <directx/d3d12.h>
#endif

#include <unshade/pipeline.h>
#include <unshade/unshade.h>

enum { VERTEX, PIXEL, STAGE_COUNT };
enum { MAX_ELEMENTS = D3D12_IA_VERTEX_INPUT_STRUCTURE_ELEMENT_COUNT };

static const ush_reflection *reflect_stage(const char *path, ush_stage stage) {
    ush_buffer file = read_file(path);
    ush_shader *shader;
    const ush_reflection *reflection = NULL;
    ush_error error;
    if (ush_open(NULL, file.data, file.size, &shader, &error) == USH_OK)
        ush_reflect(NULL, shader, NULL, &reflection, &error);
    ush_close(shader);
    ush_buffer_free(&file);
    if (report(path, &error) || !reflection)
        return NULL;
    if (ush_format_traits_of(reflection->format)->family == USH_FAMILY_DIRECT3D_10 &&
        reflection->entry_point_count == 1 && reflection->entry_points[0]->stage == stage)
        return reflection;
    fprintf(stderr, "%s: this is not a Direct3D %s shader\n", path,
            stage == USH_STAGE_VERTEX ? "vertex" : "pixel");
    ush_reflection_free(reflection);
    return NULL;
}

/* One interleaved vertex buffer, in the order of the shader's inputs. A shader does not say which data is
 * per instance, or that a color is packed into bytes: an engine changes those elements afterwards.
 * The names belong to the reflection, so keep that until the pipeline state is made. */
static D3D12_INPUT_LAYOUT_DESC build_input_layout(const ush_interface *inputs,
                                                  D3D12_INPUT_ELEMENT_DESC elements[MAX_ELEMENTS]) {
    UINT count = 0;
    /* Direct3D allows no more, so a shader that compiles has no more. */
    for (uint32_t i = 0; i < inputs->count && count < MAX_ELEMENTS; i++) {
        const ush_variable *input = inputs->variables[i];
        /* What the hardware generates, such as SV_VertexID, has no format. A matrix has an input for each
         * of its registers. */
        if (input->vertex_format == USH_NONE)
            continue;
        elements[count++] = (D3D12_INPUT_ELEMENT_DESC){
            .SemanticName = input->semantic,
            .SemanticIndex = input->semantic_index,
            .Format = (DXGI_FORMAT)input->vertex_format,
            .InputSlot = 0,
            .AlignedByteOffset = D3D12_APPEND_ALIGNED_ELEMENT,
            .InputSlotClass = D3D12_INPUT_CLASSIFICATION_PER_VERTEX_DATA,
        };
    }
    return (D3D12_INPUT_LAYOUT_DESC){elements, count};
}

/* The blob is what ID3D12Device::CreateRootSignature takes. */
static bool build_root_signature(const ush_reflection *const *shaders, ush_buffer *blob) {
    ush_pipeline pipeline = {.size = sizeof pipeline, .shader_count = STAGE_COUNT, .shaders = shaders};
    const ush_layout *layout;
    ush_error error;
    if (ush_merge_layout(NULL, &pipeline, NULL, &layout, &error) == USH_OK)
        ush_root_signature_write(NULL, layout->root_signature, ush_buffer_writer(blob), &error);
    ush_layout_free(layout);
    return !report("the root signature", &error);
}

static void print_input_layout(D3D12_INPUT_LAYOUT_DESC layout) {
    for (UINT i = 0; i < layout.NumElements; i++) {
        const D3D12_INPUT_ELEMENT_DESC *element = &layout.pInputElementDescs[i];
        print_name(element->SemanticName);
        printf(" %u: DXGI_FORMAT %d\n", element->SemanticIndex, (int)element->Format);
    }
}

static bool save(const char *path, const ush_buffer *bytes) {
    FILE *stream = fopen(path, "wb");
    bool is_saved = stream && fwrite(bytes->data, 1, bytes->size, stream) == bytes->size;
    if (stream && fclose(stream))
        is_saved = false;
    if (!is_saved)
        perror(path);
    return is_saved;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "Usage: %s VERTEX_SHADER PIXEL_SHADER BLOB\n", argv[0]);
        return 2;
    }
    const ush_reflection *shaders[STAGE_COUNT] = {reflect_stage(argv[1], USH_STAGE_VERTEX),
                                                  reflect_stage(argv[2], USH_STAGE_FRAGMENT)};
    ush_buffer blob = {0};
    bool is_done =
        shaders[VERTEX] && shaders[PIXEL] && build_root_signature(shaders, &blob) && save(argv[3], &blob);
    if (is_done) {
        D3D12_INPUT_ELEMENT_DESC elements[MAX_ELEMENTS];
        print_input_layout(build_input_layout(&shaders[VERTEX]->entry_points[0]->inputs, elements));
    }
    ush_buffer_free(&blob);
    ush_reflection_free(shaders[VERTEX]);
    ush_reflection_free(shaders[PIXEL]);
    return !is_done;
}
