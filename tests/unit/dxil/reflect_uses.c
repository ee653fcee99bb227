/* What DXIL's code uses: nested members, byte ranges, heaps and payloads. The values are those of the HLSL.
 */
#include "reflecting.h"

#include <stdio.h>
#include <string.h>

enum { FRAME, BLUR, TURN, PLAIN, SMOOTH, TRAILS, DECALS, BOTH, MEASURED, SUN };

enum { TEXT_SIZE = 300 };

static void add_text(char *text, const char *first, const char *second) {
    size_t length = strlen(text);
    (void)snprintf(text + length, TEXT_SIZE - length, "%s%s", first, second);
}

static void list_used(char *text, const ush_type *type, const ush_member_use *use) {
    while (type->kind == USH_TYPE_ARRAY)
        type = type->element;
    for (uint32_t i = 0; use->members && i < type->member_count; i++) {
        if (!use->members[i]->is_used)
            continue;
        add_text(text, " ", type->members[i]->name);
        add_text(text, use->members[i]->members ? " {" : "", "");
        list_used(text, type->members[i]->type, use->members[i]);
        add_text(text, use->members[i]->members ? " }" : "", "");
    }
}

static void expect_used(const ush_resource *resource, const char *expected) {
    char text[TEXT_SIZE] = "";
    const ush_block *block = resource->block;
    list_used(text, block->type, block->member_use);
    assert_string_equal(text, expected);
    for (uint32_t i = 0; i < block->type->member_count; i++)
        assert_int_equal(block->members_used[i], block->member_use->members[i]->is_used);
    assert_int_equal(block->read_range_count, 0);
}

static void use_is_known_at_every_depth(void **state) {
    (void)state;
    const ush_reflection *result = reflect("ps_member_use.opt");
    expect_used(result->resources[FRAME], " frame { materials lights { direction } fog }");
    expect_used(result->resources[SUN], " sun { direction }");
    expect_used(result->resources[PLAIN], " first third");
    expect_used(result->resources[DECALS], " normal");
    ush_reflection_free(result);
}

static void an_index_less_one_marks_its_own_array(void **state) {
    (void)state;
    const ush_reflection *result = reflect("ps_member_use.opt");
    expect_used(result->resources[TRAILS], " samples");
    /* DXC itself marks `before`, and not `weights`. */
    expect_used(result->resources[BLUR], " weights");
    expect_used(result->resources[TURN], " axes");
    ush_reflection_free(result);
}

static void expect_range(const ush_block *block, uint32_t index, uint32_t offset, uint32_t size) {
    assert_in_range(index + 1, 1, block->read_range_count);
    assert_int_equal(block->read_ranges[index]->offset, offset);
    assert_int_equal(block->read_ranges[index]->size, size);
}

static void a_stripped_buffer_has_its_read_ranges(void **state) {
    (void)state;
    const ush_reflection *result = reflect("ps_member_use.stripped");
    const ush_block *plain = result->resources[PLAIN]->block;
    assert_null(plain->member_use);
    assert_int_equal(plain->read_range_count, 2);
    expect_range(plain, 0, 4, 8);
    expect_range(plain, 1, 32, 16);
    expect_range(result->resources[FRAME]->block, 0, 0, USH_NONE);
    assert_int_equal(result->resources[TRAILS]->block->read_range_count, 0);
    assert_int_equal(result->heap_accesses[0]->index_offset, 20);
    assert_null(result->heap_accesses[0]->index_member);
    ush_reflection_free(result);
}

static void heap_accesses_have_their_resources_and_indexes(void **state) {
    (void)state;
    const ush_reflection *result = reflect("ps_member_use.opt");
    assert_int_equal(result->heap_access_count, 5);
    const ush_heap_access *materials = result->heap_accesses[0], *normal = result->heap_accesses[1],
                          *decal = result->heap_accesses[2], *lamp = result->heap_accesses[3],
                          *sharp = result->heap_accesses[4];
    assert_int_equal(materials->resource->flags, USH_RESOURCE_STRUCTURED | USH_RESOURCE_READ_ONLY);
    assert_int_equal(materials->resource->block->stride, 8);
    assert_int_equal(materials->index_resource, FRAME);
    assert_string_equal(materials->index_member, "frame.materials");
    assert_false(materials->is_non_uniform);
    assert_true(normal->is_non_uniform);
    assert_int_equal(normal->index_heap_access, 0);
    assert_int_equal(normal->index_offset, 4);
    assert_int_equal(normal->resource->uses[0]->image_access, USH_IMAGE_SAMPLED);
    assert_string_equal(decal->index_member, "decals[].normal");
    assert_int_equal(decal->resource->dimension, USH_DIMENSION_2D);
    assert_int_equal(decal->resource->sampled_type->scalar, USH_SCALAR_UINT);
    assert_int_equal(decal->resource->sampled_type->columns, 2);
    assert_int_equal(lamp->index_constant, 7);
    assert_int_equal(lamp->resource->block->size, 48);
    expect_range(lamp->resource->block, 0, 16, 16);
    assert_int_equal(sharp->heap, USH_HEAP_SAMPLER);
    assert_int_equal(sharp->index_constant & sharp->index_resource & sharp->index_heap_access, USH_NONE);
    assert_int_equal(result->entry_points[0]->sampling_count, 1);
    ush_reflection_free(result);
}

static void images_are_sampled_or_fetched_and_clip_discards(void **state) {
    (void)state;
    const ush_reflection *result = reflect("ps_member_use.opt");
    assert_int_equal(result->resources[BOTH]->uses[0]->image_access, USH_IMAGE_SAMPLED | USH_IMAGE_FETCHED);
    assert_int_equal(result->resources[MEASURED]->uses[0]->image_access, 0);
    assert_int_equal(result->resources[TRAILS]->uses[0]->image_access, 0);
    assert_true(result->entry_points[0]->flags & USH_ENTRY_DISCARDS);
    ush_reflection_free(result);
    result = reflect("ps_buffer_layouts.opt");
    assert_false(result->entry_points[0]->flags & USH_ENTRY_DISCARDS);
    ush_reflection_free(result);
}

static void expect_payloads(const ush_entry_point *entry, const char *expected) {
    char text[TEXT_SIZE] = "";
    for (uint32_t i = 0; i < entry->payload_count; i++) {
        const ush_payload *payload = entry->payloads[i];
        add_text(text, payload->is_outgoing ? " out " : " in ", ush_payload_kind_name(payload->kind));
        add_text(text, " ", payload->type->name);
        add_text(text, ".", payload->type->members[0]->name);
    }
    assert_string_equal(text, expected);
}

static void payloads_and_node_records_have_types(void **state) {
    (void)state;
    const ush_reflection *result = reflect("lib_payloads.opt");
    const ush_entry_point *const *entries = result->entry_points;
    expect_payloads(entries[0], " out ray_payload Radiance.color out callable_data Lookup.keys");
    expect_payloads(
        entries[1],
        " in ray_payload Radiance.color in hit_attributes Sphere.angles out ray_payload Shadow.is_lit");
    expect_payloads(entries[2], " out hit_attributes Sphere.angles");
    expect_payloads(entries[3], " in callable_data Lookup.keys");
    assert_int_equal(entries[1]->payloads[0]->type->size, entries[1]->payload_size);
    const ush_node *node = entries[4]->node;
    assert_int_equal(node->inputs[0]->type->members[1]->offset, 4);
    assert_int_equal(node->inputs[0]->type->members[1]->type->scalar, USH_SCALAR_FLOAT);
    assert_null(node->outputs[0]->type);
    assert_string_equal(node->outputs[1]->type->name, "Result");
    ush_reflection_free(result);
    result = reflect("as_compact_payload.opt");
    const ush_entry_point *task = result->entry_points[0];
    assert_int_equal(task->payload_count, 1);
    assert_int_equal(task->payloads[0]->kind, USH_PAYLOAD_TASK);
    assert_true(task->payloads[0]->is_outgoing);
    assert_int_equal(task->payloads[0]->type->size, task->payload_size);
    ush_reflection_free(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(use_is_known_at_every_depth),
        cmocka_unit_test(an_index_less_one_marks_its_own_array),
        cmocka_unit_test(a_stripped_buffer_has_its_read_ranges),
        cmocka_unit_test(heap_accesses_have_their_resources_and_indexes),
        cmocka_unit_test(images_are_sampled_or_fetched_and_clip_discards),
        cmocka_unit_test(payloads_and_node_records_have_types),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
