/* Builds the pipeline of any compute shader that binds single buffers, from its reflection. */
#include "compute.h"

static void check_shader(const ush_reflection *reflection) {
    if (reflection->format != USH_FORMAT_SPIRV || reflection->entry_point_count != 1 ||
        reflection->entry_points[0]->stage != USH_STAGE_COMPUTE)
        fail("the shader must be SPIR-V with one compute entry point");
    if (reflection->resource_count > MAX_BUFFERS ||
        reflection->specialization_constant_count > MAX_CONSTANTS ||
        (reflection->push_constants_count && reflection->push_constants[0]->block->size > MAX_PUSH_BYTES))
        fail("the shader has too many resources or constants");
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        if (!resource->block || resource->count != 1 || resource->set >= MAX_SETS)
            fail("each resource must be one buffer, in one of the first four sets");
        if (resource->block->needs_scalar_layout || resource->block->needs_standard_layout)
            fail("a buffer's layout needs a device feature that is not turned on");
    }
}

static const ush_layout *merge_layout(const ush_reflection *reflection) {
    ush_pipeline stages = {.size = sizeof stages, .shader_count = 1, .shaders = &reflection};
    const ush_layout *layout;
    ush_error error;
    if (ush_merge_layout(NULL, &stages, NULL, &layout, &error))
        fail(error.message);
    return layout;
}

static VkDescriptorSetLayout create_set_layout(const gpu *owner, const ush_layout_set *set) {
    VkDescriptorSetLayoutBinding bindings[MAX_BUFFERS];
    for (uint32_t i = 0; i < set->binding_count; i++) {
        const ush_layout_binding *binding = set->bindings[i];
        bindings[i] =
            (VkDescriptorSetLayoutBinding){binding->binding, (VkDescriptorType)binding->descriptor_type,
                                           binding->count, binding->stage_flags, NULL};
    }
    VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = set->binding_count,
                                            .pBindings = bindings};
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(owner->device, &info, NULL, &layout));
    return layout;
}

static void create_sets(const gpu *owner, const ush_layout *merged, compute_pipeline *self) {
    VkDescriptorPoolSize sizes[MAX_BUFFERS];
    uint32_t size_count = 0;
    for (uint32_t i = 0; i < merged->set_count; i++) {
        const ush_layout_set *set = merged->sets[i];
        /* A set that the shader skips gets an empty layout. */
        while (self->set_count < set->set)
            self->set_layouts[self->set_count++] = create_set_layout(owner, &(ush_layout_set){0});
        self->set_layouts[self->set_count++] = create_set_layout(owner, set);
        for (uint32_t j = 0; j < set->binding_count; j++)
            sizes[size_count++] = (VkDescriptorPoolSize){(VkDescriptorType)set->bindings[j]->descriptor_type,
                                                         set->bindings[j]->count};
    }
    if (!self->set_count)
        return;
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = self->set_count,
                                       .poolSizeCount = size_count,
                                       .pPoolSizes = sizes};
    CHECK(vkCreateDescriptorPool(owner->device, &pool, NULL, &self->pool));
    VkDescriptorSetAllocateInfo sets = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = self->pool,
                                        .descriptorSetCount = self->set_count,
                                        .pSetLayouts = self->set_layouts};
    CHECK(vkAllocateDescriptorSets(owner->device, &sets, self->sets));
}

/* A block's size ends where its runtime array starts. */
static VkDeviceSize buffer_size(const ush_block *block, uint32_t item_count) {
    const ush_type *type = block->type;
    const ush_type *last = type->member_count ? type->members[type->member_count - 1]->type : type;
    bool is_open = last->kind == USH_TYPE_ARRAY && !last->length;
    return block->size + (is_open ? (VkDeviceSize)last->array_stride * item_count : 0);
}

static mapped_buffer bind_buffer(const gpu *owner, VkDescriptorSet set, const ush_resource *resource,
                                 uint32_t item_count) {
    VkDeviceSize size = buffer_size(resource->block, item_count);
    bool is_uniform = resource->kind == USH_RESOURCE_UNIFORM_BUFFER;
    mapped_buffer buffer = create_buffer(
        owner, size, is_uniform ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = resource->binding,
        .descriptorCount = 1,
        .descriptorType = is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){buffer.handle, 0, size},
    };
    vkUpdateDescriptorSets(owner->device, 1, &write, 0, NULL);
    return buffer;
}

static void create_layout(const gpu *owner, const ush_layout *merged, compute_pipeline *self) {
    if (merged->push_range_count) {
        const ush_push_range *range = merged->push_ranges[0];
        self->push_range = (VkPushConstantRange){range->stage_flags, range->offset, range->size};
    }
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = self->set_count,
        .pSetLayouts = self->set_layouts,
        .pushConstantRangeCount = merged->push_range_count,
        .pPushConstantRanges = &self->push_range,
    };
    CHECK(vkCreatePipelineLayout(owner->device, &layout, NULL, &self->layout));
}

/* The driver gets the values that the reflection was made with, so the two agree on every size. */
static void compile(const gpu *owner, const ush_buffer *code, compute_pipeline *self) {
    uint32_t count = self->reflection->specialization_constant_count, values[MAX_CONSTANTS];
    VkSpecializationMapEntry entries[MAX_CONSTANTS];
    for (uint32_t i = 0; i < count; i++) {
        const ush_specialization_constant *constant = self->reflection->specialization_constants[i];
        if (constant->type->scalar != USH_SCALAR_UINT || constant->type->width != 32)
            fail("each specialization constant must be a uint");
        values[i] = (uint32_t)constant->value.unsigned_integer;
        entries[i] = (VkSpecializationMapEntry){constant->id, i * (uint32_t)sizeof *values, sizeof *values};
    }
    VkComputePipelineCreateInfo pipeline = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = self->reflection->entry_points[0]->name,
                  .pSpecializationInfo =
                      &(VkSpecializationInfo){count, entries, count * sizeof *values, values}},
        .layout = self->layout,
    };
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = code->size,
                                       .pCode = (const void *)code->data};
    CHECK(vkCreateShaderModule(owner->device, &module, NULL, &pipeline.stage.module));
    CHECK(vkCreateComputePipelines(owner->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &self->handle));
    vkDestroyShaderModule(owner->device, pipeline.stage.module, NULL);
}

void create_pipeline(const gpu *owner, const ush_buffer *code, const ush_reflection *reflection,
                     uint32_t item_count, compute_pipeline *self) {
    check_shader(reflection);
    *self = (compute_pipeline){.reflection = reflection};
    const ush_layout *merged = merge_layout(reflection);
    create_sets(owner, merged, self);
    create_layout(owner, merged, self);
    ush_layout_free(merged);
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        self->buffers[i] = bind_buffer(owner, self->sets[resource->set], resource, item_count);
    }
    compile(owner, code, self);
}

void *buffer_at(const compute_pipeline *self, uint32_t set, uint32_t binding) {
    for (uint32_t i = 0; i < self->reflection->resource_count; i++)
        if (self->reflection->resources[i]->set == set && self->reflection->resources[i]->binding == binding)
            return self->buffers[i].bytes;
    fail("the shader lacks a buffer");
}

void dispatch(const gpu *owner, const compute_pipeline *self, const void *push_constants,
              uint32_t item_count) {
    const VkPushConstantRange *range = &self->push_range;
    uint32_t width = self->reflection->entry_points[0]->workgroup_size[0];
    VkCommandBuffer commands = begin_commands(owner);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->handle);
    if (self->set_count)
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->layout, 0, self->set_count,
                                self->sets, 0, NULL);
    if (range->size)
        vkCmdPushConstants(commands, self->layout, range->stageFlags, range->offset, range->size,
                           (const char *)push_constants + range->offset);
    vkCmdDispatch(commands, (item_count + width - 1) / width, 1, 1);
    run_commands(owner, commands);
}

void destroy_pipeline(const gpu *owner, const compute_pipeline *self) {
    vkDestroyPipeline(owner->device, self->handle, NULL);
    vkDestroyPipelineLayout(owner->device, self->layout, NULL);
    vkDestroyDescriptorPool(owner->device, self->pool, NULL);
    for (uint32_t i = 0; i < self->set_count; i++)
        vkDestroyDescriptorSetLayout(owner->device, self->set_layouts[i], NULL);
    for (uint32_t i = 0; i < self->reflection->resource_count; i++)
        destroy_buffer(owner, &self->buffers[i]);
}
