/* Creates graphics pipelines under the validation layer, and says what the layer thinks of each.
 *
 * A request on standard input is a list of 32-bit words, which driver.py writes. The answer is a line
 * `STEP<tab>VUID<tab>TEXT` for each of the layer's errors, and then `done<tab>VKRESULT`. */
#define _POSIX_C_SOURCE 200809L
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

enum { MAX_ITEMS = 32, MAX_CODE_WORDS = 1 << 16, SECONDS_FOR_A_PIPELINE = 60 };

typedef struct stage_list {
    VkPipelineShaderStageCreateInfo items[MAX_ITEMS];
    uint32_t count;
} stage_list;

typedef struct layout_objects {
    VkDescriptorSetLayout sets[MAX_ITEMS];
    uint32_t set_count;
    VkPipelineLayout pipeline;
} layout_objects;

static const char *step = "device";

static _Noreturn void fail(const char *problem) {
    fprintf(stderr, "create_pipelines: %s\n", problem);
    exit(2);
}

static uint32_t next_word(void) {
    uint32_t word;
    if (fread(&word, sizeof word, 1, stdin) != 1)
        fail("the request is cut short");
    return word;
}

static uint32_t next_count(uint32_t limit) {
    uint32_t count = next_word();
    if (count > limit)
        fail("a list in the request is too long");
    return count;
}

/* Returning true keeps a call that the layer refuses from reaching the driver. */
static VKAPI_ATTR VkBool32 VKAPI_CALL print_error(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                  VkDebugUtilsMessageTypeFlagsEXT types,
                                                  const VkDebugUtilsMessengerCallbackDataEXT *message,
                                                  void *user) {
    (void)severity, (void)types, (void)user;
    /* Lavapipe lacks the feature storageInputOutput16, but the layer still compares 16-bit variables. */
    if (!strcmp(step, "module") && strstr(message->pMessage, "storageInputOutput16"))
        return VK_FALSE;
    printf("%s\t%s\t", step, message->pMessageIdName ? message->pMessageIdName : "");
    for (const char *at = message->pMessage; *at; at++)
        putchar((unsigned char)*at < ' ' ? ' ' : *at);
    putchar('\n');
    fflush(stdout);
    return VK_TRUE;
}

static VkInstance create_instance(void) {
    const char *layer = "VK_LAYER_KHRONOS_validation", *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledLayerCount = 1,
                                 .ppEnabledLayerNames = &layer,
                                 .enabledExtensionCount = 1,
                                 .ppEnabledExtensionNames = &extension};
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance))
        fail("there is no Vulkan 1.3 driver with the validation layer");

    VkDebugUtilsMessengerCreateInfoEXT listener = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = print_error};
    PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
    VkDebugUtilsMessengerEXT messenger;
    if (create_messenger(instance, &listener, NULL, &messenger))
        fail("cannot listen to the validation layer");
    return instance;
}

/* Every feature is on, so that only the shaders can be at fault. */
static VkDevice create_device(VkInstance instance) {
    uint32_t count = 1;
    VkPhysicalDevice physical;
    if (vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || !count)
        fail("there is no device");

    VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT mutable_type = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT};
    VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT, .pNext = &mutable_type};
    VkPhysicalDeviceMeshShaderFeaturesEXT mesh = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT, .pNext = &feedback};
    VkPhysicalDeviceVulkan13Features core13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                               .pNext = &mesh};
    VkPhysicalDeviceVulkan12Features core12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                               .pNext = &core13};
    VkPhysicalDeviceVulkan11Features core11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                               .pNext = &core12};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &core11};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    mesh.primitiveFragmentShadingRateMeshShader = VK_FALSE; /* It needs another extension. */

    const char *extensions[] = {VK_EXT_MESH_SHADER_EXTENSION_NAME, VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME,
                                VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME};
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = sizeof extensions / sizeof *extensions,
                               .ppEnabledExtensionNames = extensions};
    VkDevice device;
    if (vkCreateDevice(physical, &info, NULL, &device))
        fail("the driver lacks mesh shaders, transform feedback or mutable descriptors");
    return device;
}

/* A count, then each stage's flag, length and code. */
static bool read_stages(VkDevice device, stage_list *stages) {
    static uint32_t code[MAX_CODE_WORDS];
    bool is_created = true;
    stages->count = next_count(MAX_ITEMS);
    for (uint32_t i = 0; i < stages->count; i++) {
        stages->items[i] =
            (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = next_word(),
                                              .pName = "main"};
        uint32_t length = next_count(MAX_CODE_WORDS);
        for (uint32_t at = 0; at < length; at++)
            code[at] = next_word();
        VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = length * sizeof *code,
                                         .pCode = code};
        is_created &= !vkCreateShaderModule(device, &info, NULL, &stages->items[i].module);
    }
    return is_created;
}

/* A count, then each binding's number, descriptor type, count and stages. */
static bool read_set_layout(VkDevice device, VkDescriptorSetLayout *set) {
    /* What every driver with the extension lets a mutable descriptor be. */
    static const VkDescriptorType mutable_types[] = {
        VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,        VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
        VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,       VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
    VkDescriptorSetLayoutBinding bindings[MAX_ITEMS] = {0};
    VkMutableDescriptorTypeListEXT lists[MAX_ITEMS] = {0};
    uint32_t count = next_count(MAX_ITEMS);
    for (uint32_t i = 0; i < count; i++) {
        bindings[i].binding = next_word();
        bindings[i].descriptorType = next_word();
        bindings[i].descriptorCount = next_word();
        bindings[i].stageFlags = next_word();
        if (bindings[i].descriptorType == VK_DESCRIPTOR_TYPE_MUTABLE_EXT)
            lists[i] =
                (VkMutableDescriptorTypeListEXT){sizeof mutable_types / sizeof *mutable_types, mutable_types};
    }
    VkMutableDescriptorTypeCreateInfoEXT mutable_info = {
        .sType = VK_STRUCTURE_TYPE_MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT,
        .mutableDescriptorTypeListCount = count,
        .pMutableDescriptorTypeLists = lists};
    VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .pNext = &mutable_info,
                                            .bindingCount = count,
                                            .pBindings = bindings};
    return !vkCreateDescriptorSetLayout(device, &info, NULL, set);
}

/* A count and the sets; then a count, and each push-constant range's stages, offset and size. */
static bool read_layout(VkDevice device, layout_objects *layout) {
    bool is_created = true;
    layout->set_count = next_count(MAX_ITEMS);
    for (uint32_t i = 0; i < layout->set_count; i++)
        is_created &= read_set_layout(device, &layout->sets[i]);
    VkPushConstantRange ranges[MAX_ITEMS];
    uint32_t range_count = next_count(MAX_ITEMS);
    for (uint32_t i = 0; i < range_count; i++) {
        ranges[i].stageFlags = next_word();
        ranges[i].offset = next_word();
        ranges[i].size = next_word();
    }
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = layout->set_count,
                                       .pSetLayouts = layout->sets,
                                       .pushConstantRangeCount = range_count,
                                       .pPushConstantRanges = ranges};
    return is_created && !vkCreatePipelineLayout(device, &info, NULL, &layout->pipeline);
}

static VkResult create_pipeline(VkDevice device, const stage_list *stages, VkPipelineLayout layout,
                                VkPrimitiveTopology topology) {
    VkShaderStageFlags present = 0;
    for (uint32_t i = 0; i < stages->count; i++)
        present |= stages->items[i].stage;
    VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineDynamicStateCreateInfo dynamic = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                .dynamicStateCount = 2,
                                                .pDynamicStates = states};
    VkVertexInputBindingDescription buffer = {.stride = 16};
    VkVertexInputAttributeDescription attribute = {.format = VK_FORMAT_R32G32B32A32_SFLOAT};
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &buffer,
        .vertexAttributeDescriptionCount = 1,
        .pVertexAttributeDescriptions = &attribute};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = topology};
    VkPipelineTessellationStateCreateInfo tessellation = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 3};
    VkPipelineViewportStateCreateInfo viewport = {.sType =
                                                      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                  .viewportCount = 1,
                                                  .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .rasterizerDiscardEnable = !(present & VK_SHADER_STAGE_FRAGMENT_BIT),
        .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendAttachmentState target = {.colorWriteMask = 15};
    VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                     VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = 1,
                                                 .pAttachments = &target};
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    VkPipelineRenderingCreateInfo rendering = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = 1,
                                               .pColorAttachmentFormats = &format};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &rendering,
                                         .stageCount = stages->count,
                                         .pStages = stages->items,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pTessellationState = &tessellation,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkResult result = vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    vkDestroyPipeline(device, pipeline, NULL);
    return result;
}

/* A request is the topology, the stages and the layout. */
static void answer(VkDevice device, VkPrimitiveTopology topology) {
    stage_list stages = {0};
    layout_objects layout = {0};
    step = "module";
    bool is_ready = read_stages(device, &stages);
    step = "layout";
    is_ready &= read_layout(device, &layout);
    step = "pipeline";
    VkResult result = is_ready ? create_pipeline(device, &stages, layout.pipeline, topology)
                               : VK_ERROR_INITIALIZATION_FAILED;

    vkDestroyPipelineLayout(device, layout.pipeline, NULL);
    for (uint32_t i = 0; i < layout.set_count; i++)
        vkDestroyDescriptorSetLayout(device, layout.sets[i], NULL);
    for (uint32_t i = 0; i < stages.count; i++)
        vkDestroyShaderModule(device, stages.items[i].module, NULL);
    printf("done\t%d\n", result);
    fflush(stdout);
}

int main(void) {
    VkDevice device = create_device(create_instance());
    for (uint32_t topology; fread(&topology, sizeof topology, 1, stdin) == 1;) {
        alarm(SECONDS_FOR_A_PIPELINE); /* A driver that hangs then counts as one that crashed. */
        answer(device, topology);
        alarm(0);
    }
    _Exit(0); /* The device is still open, which the layer's exit handlers would report. */
}
