/* The instance, the device, buffers and commands. Nothing here depends on the shader. */
#include "compute.h"

#include <stdio.h>

static VKAPI_ATTR VkBool32 VKAPI_CALL count_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                    VkDebugUtilsMessageTypeFlagsEXT types,
                                                    const VkDebugUtilsMessengerCallbackDataEXT *message,
                                                    void *user) {
    (void)severity;
    (void)types;
    fprintf(stderr, "%s\n", message->pMessage);
    ((gpu *)user)->validation_messages++;
    return VK_FALSE;
}

static void create_instance(gpu *self) {
    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = count_message,
        .pUserData = self,
    };
    VkInstanceCreateInfo instance = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = &messenger,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME},
    };
    if (vkCreateInstance(&instance, NULL, &self->instance) != VK_SUCCESS)
        fail("there is no Vulkan 1.1 driver, or no validation layer");
    PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(self->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    CHECK(create_messenger(self->instance, &messenger, NULL, &self->messenger));
}

static uint32_t compute_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[16];
    uint32_t count = sizeof families / sizeof *families;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT)
            return i;
    fail("the device has no compute queue");
}

void open_gpu(gpu *self) {
    *self = (gpu){0};
    create_instance(self);
    uint32_t count = 1;
    if (vkEnumeratePhysicalDevices(self->instance, &count, &self->physical) < 0 || !count)
        fail("there is no Vulkan device");
    uint32_t family = compute_family(self->physical);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family,
                                     .queueCount = 1,
                                     .pQueuePriorities = (float[]){1}};
    VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue};
    CHECK(vkCreateDevice(self->physical, &device, NULL, &self->device));
    vkGetDeviceQueue(self->device, family, 0, &self->queue);
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = family};
    CHECK(vkCreateCommandPool(self->device, &pool, NULL, &self->command_pool));
}

void close_gpu(gpu *self) {
    vkDestroyCommandPool(self->device, self->command_pool, NULL);
    vkDestroyDevice(self->device, NULL);
    PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger =
        (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(self->instance,
                                                                   "vkDestroyDebugUtilsMessengerEXT");
    destroy_messenger(self->instance, self->messenger, NULL);
    vkDestroyInstance(self->instance, NULL);
}

static uint32_t host_memory_type(const gpu *self, uint32_t allowed) {
    const VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(self->physical, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
        if (allowed >> i & 1 && (memory.memoryTypes[i].propertyFlags & wanted) == wanted)
            return i;
    fail("the device has no memory that the host can see");
}

mapped_buffer create_buffer(const gpu *self, VkDeviceSize size, VkBufferUsageFlags usage) {
    mapped_buffer made;
    VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    CHECK(vkCreateBuffer(self->device, &buffer, NULL, &made.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(self->device, made.handle, &needs);
    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size,
                                   .memoryTypeIndex = host_memory_type(self, needs.memoryTypeBits)};
    CHECK(vkAllocateMemory(self->device, &memory, NULL, &made.memory));
    CHECK(vkBindBufferMemory(self->device, made.handle, made.memory, 0));
    void *bytes;
    CHECK(vkMapMemory(self->device, made.memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    made.bytes = bytes;
    return made;
}

void destroy_buffer(const gpu *self, const mapped_buffer *buffer) {
    vkDestroyBuffer(self->device, buffer->handle, NULL);
    vkFreeMemory(self->device, buffer->memory, NULL);
}

VkCommandBuffer begin_commands(const gpu *self) {
    VkCommandBuffer commands;
    VkCommandBufferAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = self->command_pool,
                                              .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(self->device, &allocation, &commands));
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

void run_commands(const gpu *self, VkCommandBuffer commands) {
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(self->queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(self->queue));
}
