/* Check, layout, header and diff. An input is several shaders, one after another, and any of them may hold a
 * root signature.
 * Seeds: spirv/%.spv dxil/lib_ray%.dxil dxil/ps_%.opt.dxil dxil/node%.dxil header/%.dxil dxbc/%.dxbc
 */
#include "fuzz.h"

#include <string.h>
#include <unshade/code.h>
#include <unshade/pipeline.h>
#include <unshade/scan.h>

enum { MAX_SHADERS = 4 };

typedef struct gathering {
    const ush_reflection *shaders[MAX_SHADERS];
    ush_shader *opened[MAX_SHADERS];
    uint32_t count;
    const ush_root_signature *root_signature;
} gathering;

static void gather(const uint8_t *data, size_t size, gathering *all) {
    ush_scanner scanner = {0};
    ush_scan_feed(&scanner, data, size, false);
    for (ush_find find; all->count < MAX_SHADERS && ush_scan_next(&scanner, &find);) {
        ush_shader *shader;
        if (!ush_open(fuzz_context(), find.data, find.size, &shader, NULL) &&
            !ush_reflect(fuzz_context(), shader, NULL, &all->shaders[all->count], NULL))
            all->opened[all->count++] = shader;
        else
            ush_close(shader);
        if (find.format != USH_FORMAT_SPIRV && !all->root_signature)
            ush_root_signature_read(fuzz_context(), find.data, find.size, &all->root_signature, NULL);
    }
}

/* ---- Check and layout ---- */

/* Gives how many findings say that the root signature lacks something. */
static uint32_t check(ush_pipeline pipeline, const ush_root_signature *signature) {
    const ush_findings *all;
    ush_error error;
    pipeline.root_signature = signature;
    if (fuzz_check_refusal(ush_check(fuzz_context(), &pipeline, &all, &error), &error))
        return 0;
    uint32_t errors = 0, gaps = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const ush_finding *finding = all->findings[i];
        REQUIRE(strlen(finding->message) && strlen(finding->advice), NULL);
        REQUIRE(finding->first->stage < all->stage_count, NULL);
        REQUIRE(finding->second->stage < all->stage_count || finding->second->stage == USH_NONE, NULL);
        errors += finding->severity == USH_SEVERITY_ERROR;
        gaps += strcmp(finding->code, "uncovered_resource") == 0 || strcmp(finding->code, "root_flag") == 0;
    }
    REQUIRE(errors == all->error_count, NULL);
    ush_findings_free(all);
    return gaps;
}

/* A layout warns of these, and leaves them out. */
static bool has_unbindable_resource(const ush_pipeline *pipeline) {
    for (uint32_t i = 0; i < pipeline->shader_count; i++)
        for (uint32_t at = 0; at < pipeline->shaders[i]->resource_count; at++)
            if (pipeline->shaders[i]->resources[at]->set >= 0xfffffff0)
                return true;
    return false;
}

static void require_coverage(const ush_pipeline *pipeline, const ush_root_signature *merged) {
    ush_error error;
    REQUIRE(!ush_root_signature_write(fuzz_context(), merged, discarding_writer(), &error), &error);
    if (has_unbindable_resource(pipeline))
        return;
    REQUIRE(check(*pipeline, merged) == 0, NULL);
    for (uint32_t i = 0; i < pipeline->shader_count; i++)
        REQUIRE(!ush_root_signature_covers(fuzz_context(), merged, pipeline->shaders[i], &error), &error);
}

static void require_order(const ush_layout *layout) {
    for (uint32_t i = 0; i < layout->set_count; i++) {
        const ush_layout_set *set = layout->sets[i];
        REQUIRE(set->binding_count && (!i || layout->sets[i - 1]->set < set->set), NULL);
        for (uint32_t at = 1; !layout->root_signature && at < set->binding_count; at++)
            REQUIRE(set->bindings[at - 1]->binding < set->bindings[at]->binding, NULL);
    }
    for (uint32_t i = 0, taken = 0; i < layout->push_range_count; i++) {
        const ush_push_range *range = layout->push_ranges[i];
        REQUIRE(range->size && (range->offset | range->size) % 4 == 0 && !(taken & range->stage_flags), NULL);
        taken |= range->stage_flags;
    }
}

static const ush_layout *lay_out(const ush_pipeline *pipeline, bool used_only) {
    ush_layout_options options = {sizeof options, used_only};
    const ush_layout *layout;
    ush_error error;
    if (fuzz_check_refusal(ush_merge_layout(fuzz_context(), pipeline, &options, &layout, &error), &error))
        return NULL;
    require_order(layout);
    if (layout->root_signature)
        require_coverage(pipeline, layout->root_signature);
    return layout;
}

/* ---- Header and diff ---- */

static void write_header(const ush_reflection *shader) {
    ush_buffer header = {0};
    ush_error error;
    ush_status status = ush_write_header(fuzz_context(), shader, NULL, ush_buffer_writer(&header), &error);
    size_t depth = 0, size = fuzz_check_refusal(status, &error) ? 0 : header.size;
    for (size_t i = 0; i < size; i++) {
        char c = header.data[i];
        REQUIRE((c == '\n' || (c >= ' ' && c <= '~')) && (depth || c != '}'), NULL);
        depth = depth + (c == '{') - (c == '}');
    }
    REQUIRE(depth == 0, NULL);
    ush_buffer_free(&header);
}

static uint32_t count_changes(const ush_reflection *before, const ush_reflection *after) {
    const ush_changes *all;
    ush_error error;
    if (fuzz_check_refusal(ush_diff(fuzz_context(), before, after, &all, &error), &error))
        return 0;
    uint32_t count = all->count, breaking = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ush_change *change = all->changes[i];
        REQUIRE(change->path && (change->before || change->after), NULL);
        breaking += change->breaks;
    }
    REQUIRE(breaking == all->breaking_count, NULL);
    ush_changes_free(all);
    return count;
}

/* A diff is written just if the code differs. */
static void compare_code(const ush_shader *before, const ush_shader *after) {
    ush_buffer diff = {0};
    ush_error error;
    bool differs;
    if (!fuzz_check_refusal(
            ush_diff_code(fuzz_context(), before, after, NULL, ush_buffer_writer(&diff), &differs, &error),
            &error))
        REQUIRE(differs == (diff.size && strstr(diff.data, "\n@@ ")), NULL);
    ush_buffer_free(&diff);
}

static void run_jobs(const gathering *all) {
    ush_pipeline whole = {.size = sizeof whole, .shader_count = all->count, .shaders = all->shaders};
    ush_pipeline first = {.size = sizeof first, .shader_count = 1, .shaders = all->shaders};
    check(whole, all->root_signature);
    ush_layout_free(lay_out(&whole, false));
    /* One shader's root signature has gaps for the others. */
    const ush_layout *partial = lay_out(&first, true);
    if (partial && partial->root_signature)
        check(whole, partial->root_signature);
    ush_layout_free(partial);
    for (uint32_t i = 0; i < all->count; i++) {
        write_header(all->shaders[i]);
        REQUIRE(count_changes(all->shaders[i], all->shaders[i]) == 0, NULL);
        if (i) {
            count_changes(all->shaders[i - 1], all->shaders[i]);
            compare_code(all->opened[i - 1], all->opened[i]);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gathering all = {0};
    gather(data, size, &all);
    if (all.count)
        run_jobs(&all);
    for (uint32_t i = 0; i < all.count; i++) {
        ush_reflection_free(all.shaders[i]);
        ush_close(all.opened[i]);
    }
    ush_root_signature_free(all.root_signature);
    return 0;
}

/* libFuzzer's own crossing cuts shaders up. This makes a pipeline of two inputs, or of one and its twin. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed);

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed) {
    enum { MAX_BYTES = 12000 }; /* More would slow the run. */
    size_t size = first_size + (seed % 2 ? second_size : first_size);
    if (size > room || size > MAX_BYTES)
        return 0;
    memcpy(out, first, first_size);
    memcpy(out + first_size, seed % 2 ? second : first, size - first_size);
    return size;
}
