/* A compute pipeline built from reflection alone. pipeline.c is the part to copy. */
#ifndef COMPUTE_H
#define COMPUTE_H

#include <unshade/pipeline.h>
#include <unshade/unshade.h>
#include <vulkan/vulkan.h>

/* Ends the program. */
_Noreturn void fail(const char *problem);
#define CHECK(call) ((call) == VK_SUCCESS ? (void)0 : fail(#call))

/* ---- device.c: what any Vulkan program needs ---- */

typedef struct gpu {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    unsigned validation_messages;
} gpu;

typedef struct mapped_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    uint8_t *bytes;
} mapped_buffer;

/* The first device, with the validation layers on. */
void open_gpu(gpu *self);
void close_gpu(gpu *self);

mapped_buffer create_buffer(const gpu *self, VkDeviceSize size, VkBufferUsageFlags usage);
void destroy_buffer(const gpu *self, const mapped_buffer *buffer);

VkCommandBuffer begin_commands(const gpu *self);
/* Returns once the host can read what the shader wrote. */
void run_commands(const gpu *self, VkCommandBuffer commands);

/* ---- pipeline.c: what reflection tells ---- */

/* The least that every device offers, and as many buffers and constants as an example needs. */
enum { MAX_SETS = 4, MAX_PUSH_BYTES = 128, MAX_BUFFERS = 16, MAX_CONSTANTS = 16 };

typedef struct compute_pipeline {
    const ush_reflection *reflection;
    uint32_t set_count;
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    VkDescriptorSet sets[MAX_SETS];
    VkDescriptorPool pool;
    VkPushConstantRange push_range; /* A pipeline of one stage has at most one. */
    VkPipelineLayout layout;
    VkPipeline handle;
    mapped_buffer buffers[MAX_BUFFERS]; /* One for each resource. */
} compute_pipeline;

/* Each runtime array gets room for `item_count` elements. */
void create_pipeline(const gpu *owner, const ush_buffer *code, const ush_reflection *reflection,
                     uint32_t item_count, compute_pipeline *self);
/* The memory of the buffer at a binding. */
void *buffer_at(const compute_pipeline *self, uint32_t set, uint32_t binding);
/* Runs enough workgroups for `item_count` invocations. `push_constants` is the whole block, from byte 0. */
void dispatch(const gpu *owner, const compute_pipeline *self, const void *push_constants,
              uint32_t item_count);
void destroy_pipeline(const gpu *owner, const compute_pipeline *self);

#endif
