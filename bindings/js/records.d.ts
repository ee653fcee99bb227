// Written by tools/generate_records.py from the schemas in docs/. Do not edit.

/** One shader's reflection. A key that does not apply, or that the file does not record, is left out. */
export interface Reflection {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** Which shader it is, in a file that holds several. */
  member?: string;
  /** What the file holds. */
  format: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** Of SPIR-V, or of the shader model. */
  version_major?: number;
  /** Of SPIR-V, or of the shader model. It is 1 for 2_x, and 255 for 2_sw and 3_sw. */
  version_minor?: number;
  /** The file has no code, or --skip-uses passed over it. So uses, used_by, access, samplings, heap_accesses,
   * outgoing payloads, read_ranges and the flags that only code shows are left out, which here means unknown
   * and not none. */
  uses_unknown?: true;
  /** The file holds no root signature or subobjects, though the shader that it describes may. */
  root_signature_unknown?: true;
  /** The SPIR-V capabilities that it declares. */
  capabilities?: string[];
  /** SPIR-V's number for each of those. */
  capability_values?: number[];
  /** The SPIR-V extensions that it declares. */
  extensions?: string[];
  /** Direct3D's D3D_SHADER_REQUIRES_ bits. */
  feature_flags?: number | string;
  /** Their names, such as wave_ops. */
  features?: string[];
  /** Vulkan takes the module only with scalarBlockLayout: for a block, a shader record or a pointer's target.
   * */
  needs_scalar_layout?: true;
  /** In the shader's order. */
  entry_points: EntryPoint[];
  /** Every declared resource, in the shader's order. */
  resources: Resource[];
  /** Every push-constant block. */
  push_constants: PushConstants[];
  /** Each distinct way in which the code takes a descriptor from a heap. */
  heap_accesses?: HeapAccess[];
  /** Every block that the host writes into a shader binding table. */
  shader_records?: PushConstants[];
  /** Every constant that has an id. */
  specialization_constants: SpecializationConstant[];
  /** What pointers point to, each once. */
  pointer_targets?: PointerTarget[];
  /** The one that the shader embeds. */
  root_signature?: RootSignature;
  /** A library's subobjects. */
  subobjects?: Subobject[];
}

/** An entry point, or a function that a library exports. */
export interface EntryPoint {
  /** For a library's function, the unmangled name. */
  name?: string;
  /** A library function's symbol, where that differs. */
  mangled_name?: string;
  /** Hull, domain, pixel and amplification shaders go by their Vulkan names. */
  stage: "vertex" | "tessellation_control" | "tessellation_evaluation" | "geometry" | "fragment" | "compute" | "task" | "mesh" | "ray_generation" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable" | "node" | "kernel" | "function" | "unknown";
  /** At the specialization constants' values. */
  workgroup_size?: number[];
  /** For each axis whose size is a specialization constant, that constant's id. */
  workgroup_constants?: WorkgroupConstants;
  /** Depth and stencil tests run before it. */
  early_depth?: true;
  /** It replaces the fragment's depth. */
  writes_depth?: true;
  /** It never lowers the depth. */
  depth_greater_equal?: true;
  /** It never raises the depth. */
  depth_less_equal?: true;
  /** It runs once for each sample. */
  per_sample?: true;
  /** It indexes the resource descriptor heap. */
  uses_resource_heap?: true;
  /** It indexes the sampler descriptor heap. */
  uses_sampler_heap?: true;
  /** Its workgroup size depends on a specialization constant. */
  specialized_workgroup?: true;
  /** Its code can discard a fragment, or demote it to a helper. */
  discards?: true;
  /** It has SPIR-V's Xfb mode. */
  transform_feedback?: true;
  /** Its model is TaskNV or MeshNV, not TaskEXT or MeshEXT. */
  nv_mesh_shading?: true;
  /** The least wave or subgroup size that it takes. */
  min_wave_size?: number;
  /** The greatest. */
  max_wave_size?: number;
  /** The one that it prefers. */
  preferred_wave_size?: number;
  /** The bytes of the shared variables that its code reaches. */
  shared_memory_size?: number;
  /** The bytes of a ray's payload, a callable's parameter, or what a task hands to its meshes. */
  payload_size?: number;
  /** The bytes of a hit's attributes. */
  attribute_size?: number;
  /** The tessellator's state. */
  tessellation?: Tessellation;
  /** A geometry shader's state. */
  geometry?: Geometry;
  /** A mesh shader's state. */
  mesh?: Mesh;
  /** A work-graph node. */
  node?: Node;
  /** What it takes. */
  inputs: Variable[];
  /** What it gives. */
  outputs: Variable[];
  /** Direct3D's patch-constant rows. */
  patch_constants?: Variable[];
  /** Direct3D's per-primitive rows. */
  primitive_outputs?: Variable[];
  /** A kernel's arguments. */
  arguments?: Argument[];
  /** The data that it receives from other shaders, and passes to them. */
  payloads?: Payload[];
  /** The resources, push constants, heap accesses and shader records that its code reaches. Left out only
   * with uses_unknown. */
  uses?: Use[];
  /** The images that it samples, each with its sampler. */
  samplings?: Sampling[];
}

/** What one entry point does with a resource, a push-constant block, a heap access or a shader record. */
export interface Use {
  /** An index into resources. */
  resource?: number;
  /** An index into push_constants. */
  push_constants?: number;
  /** An index into heap_accesses. */
  heap_access?: number;
  /** An index into shader_records. */
  shader_record?: number;
  /** Its name, if the file keeps it. */
  name?: string;
  /** Empty if the code reaches it but does nothing with it. */
  access: ("read" | "write" | "atomic" | "query")[];
  /** Whether an image is read through a sampler, by texel coordinates, or both. */
  image_access?: ("sampled" | "fetched")[];
  /** Indexes into the block's members. */
  used_members?: number[];
}

/** An image and the sampler that it is sampled with. */
export interface Sampling {
  /** An index into resources. */
  image: number;
  /** An index into resources. */
  sampler: number;
}

/** An input or output: a variable in SPIR-V, a signature row in Direct3D. */
export interface Variable {
  /** Its name, if the file keeps it. */
  name?: string;
  /** Its first location. */
  location?: number;
  /** The locations that it takes. */
  location_count?: number;
  /** Its first component in the location. */
  component?: number;
  /** A fragment output's index, for dual-source blending. */
  blend_index?: number;
  /** SPIR-V's name for a built-in, such as FragCoord. */
  builtin?: string;
  /** SPIR-V's number for that built-in. */
  builtin_value?: number;
  /** In its stored spelling. */
  semantic?: string;
  /** The number after the semantic. */
  semantic_index?: number;
  /** In its usual spelling, such as SV_Position. */
  system_value?: string;
  /** The row's register. */
  register?: number;
  /** The register's components; x is bit 0. */
  mask?: number;
  /** The components that the code reads or writes. */
  used_mask?: number;
  /** The geometry stream. */
  stream?: number;
  /** How it is interpolated. */
  interpolation?: "smooth" | "no_perspective" | "flat" | "per_vertex";
  /** It is interpolated at the centroid. */
  centroid?: true;
  /** It is interpolated at each sample. */
  sample?: true;
  /** It belongs to the whole patch. */
  patch?: true;
  /** It belongs to a mesh's primitive. */
  per_primitive?: true;
  /** It is computed alike in every shader. */
  invariant?: true;
  /** The outermost array is over vertices, or a mesh's elements. */
  arrayed?: true;
  /** The entry point's code never touches it. */
  unused?: true;
  /** It is a geometry shader's input that is also its output. */
  passthrough?: true;
  /** It is an array over views, inside any array over vertices. */
  per_view?: true;
  /** It is an output that has a value before the code runs. */
  initialized?: true;
  /** A vertex input's VkFormat or DXGI_FORMAT without its prefix, such as R32G32_SFLOAT. */
  vertex_format?: string;
  /** That format's number in its API. */
  vertex_format_value?: number;
  /** A SPIR-V vertex input's attributes, one for each location that it starts. */
  attributes?: VertexAttribute[];
  /** The id of the SPIR-V variable. */
  id?: number;
  /** Where its Location's value is, in words from the module's start. */
  location_word?: number;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type?: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The members of a block or a struct. */
  members?: Variable[];
}

/** What a vertex buffer must feed to one location. */
export interface VertexAttribute {
  /** The location. */
  location: number;
  /** A VkFormat without its prefix. It covers every input that is packed into the location. */
  format?: string;
  /** That format's number. */
  format_value?: number;
}

/** The tessellator's state. */
export interface Tessellation {
  /** What is tessellated. */
  domain?: "isolines" | "triangles" | "quads";
  /** How edges are divided. */
  partitioning?: "integer" | "pow2" | "fractional_odd" | "fractional_even";
  /** The order of a triangle's vertices. */
  winding?: "cw" | "ccw";
  /** It makes points. */
  makes_points?: true;
  /** In the patch that it takes. */
  input_control_points?: number;
  /** In the patch that it gives. */
  output_control_points?: number;
  /** The greatest tessellation factor. */
  max_factor?: number | string;
}

/** A geometry shader's state. */
export interface Geometry {
  /** What it takes. */
  input_primitive?: "points" | "lines" | "lines_adjacency" | "triangles" | "triangles_adjacency" | "patches";
  /** In a patch that it takes. */
  input_control_points?: number;
  /** What it gives. */
  output_primitive?: "points" | "line_strip" | "triangle_strip";
  /** The most that it emits. */
  max_vertices?: number;
  /** For each primitive. */
  invocations?: number;
  /** The streams that it writes; stream 0 is bit 0. */
  stream_mask?: number;
}

/** A mesh shader's state. */
export interface Mesh {
  /** What it gives. */
  output_primitive?: "points" | "lines" | "triangles";
  /** The most that it gives. */
  max_vertices?: number;
  /** The most that it gives. */
  max_primitives?: number;
}

/** A work-graph node. */
export interface Node {
  /** The node's name. */
  name?: string;
  /** Its place in an array of nodes. */
  index?: number;
  /** How it is launched. */
  launch?: "broadcasting" | "coalescing" | "thread";
  /** The host can send it records. */
  is_program_entry?: true;
  /** A fixed grid. */
  dispatch_grid?: number[];
  /** The largest grid that a record may ask for. */
  max_dispatch_grid?: number[];
  /** How deep it may call itself. */
  max_recursion_depth?: number;
  /** Its local root arguments. */
  local_root_table_index?: number;
  /** The node whose input it shares. */
  shares_input_with?: string;
  /** That node's index. */
  shares_input_with_index?: number;
  /** What it takes. */
  inputs: NodeRecord[];
  /** What it gives. */
  outputs: NodeRecord[];
}

/** A node's input or output. */
export interface NodeRecord {
  /** Where an output goes. */
  node_name?: string;
  /** That node's index. */
  node_index?: number;
  /** The record can be written. */
  read_write?: true;
  /** It has no data. */
  empty?: true;
  /** It goes to an array of nodes. */
  array?: true;
  /** That array may have gaps. */
  sparse?: true;
  /** It tracks the groups that share it. */
  tracks_sharing?: true;
  /** It is globally coherent. */
  coherent?: true;
  /** In bytes. */
  size?: number;
  /** In bytes. */
  alignment?: number;
  /** The most in one launch. */
  max_records?: number;
  /** The output whose budget it shares. */
  max_records_shared_with?: number;
  /** The nodes in the array; 0 when unbounded. */
  array_size?: number;
  /** Where SV_DispatchGrid is in the record. */
  dispatch_grid_offset?: number;
  /** Its components. */
  dispatch_grid_components?: number;
  /** The bits of each. */
  dispatch_grid_width?: number;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type?: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
}

/** An OpenCL kernel's argument. */
export interface Argument {
  /** Its name, if the file keeps it. */
  name?: string;
  /** A pointer's. */
  address_space?: "global" | "constant" | "local" | "private" | "generic";
  /** An image's or a pipe's. */
  access_qualifier?: "read_only" | "write_only" | "read_write";
  /** The pointer stands for a copy of what it points to. */
  by_value?: true;
  /** In bytes, by the rule of the format's API. Past 2^63 it is a string. */
  size?: number | string;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type?: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
}

/** Data that one shader passes to another. */
export interface Payload {
  /** What it is for. */
  kind: "ray_payload" | "hit_attributes" | "callable_data" | "task_payload";
  /** The entry point passes it on. Otherwise it receives it. */
  outgoing?: true;
  /** SPIR-V: the entry point declares it, and its code never touches it. */
  unused?: true;
  /** DXIL: a ray payload of a library that has payload access qualifiers. */
  access_qualifiers?: true;
  /** Its name, if the file keeps it. */
  name?: string;
  /** In SPIR-V, where it has one. */
  location?: number;
  /** In bytes, by the rule of the format's API. Past 2^63 it is a string. */
  size?: number | string;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type?: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
}

/** For each axis whose size is a specialization constant, that constant's id. */
export interface WorkgroupConstants {
  x?: number;
  y?: number;
  z?: number;
}

/** A declared resource. A buffer's type keys describe its block, or a Direct3D structured buffer's element.
 * */
export interface Resource {
  /** The variable's name. */
  name?: string;
  /** The kind of descriptor. */
  kind: "uniform_buffer" | "storage_buffer" | "uniform_texel_buffer" | "storage_texel_buffer" | "sampled_image" | "storage_image" | "sampler" | "acceleration_structure" | "combined_image_sampler" | "input_attachment" | "texture_buffer" | "feedback_image" | "tensor" | "atomic_counter" | "unknown";
  /** Direct3D's register class. In Direct3D 9, b is the boolean constants. */
  register_class?: "b" | "t" | "u" | "s" | "c" | "i";
  /** The descriptor set or register space. */
  set?: number;
  /** The binding or first register. */
  binding?: number;
  /** Of descriptors; 0 when unbounded. */
  count?: number;
  /** The id of the specialization constant that is exactly the count. */
  count_constant?: number;
  /** The image has layers. */
  arrayed?: true;
  /** The image has several samples a texel. */
  multisampled?: true;
  /** It is declared as a depth image, or sampled with a comparison. */
  depth?: true;
  /** The sampler is declared or used for comparisons. */
  comparison?: true;
  /** By its declaration. */
  read_only?: true;
  /** By its declaration. */
  write_only?: true;
  /** It is a structured buffer. */
  structured?: true;
  /** It is a byte-address buffer. */
  byte_address?: true;
  /** It is an append buffer. */
  append?: true;
  /** It is a consume buffer. */
  consume?: true;
  /** It has a counter. */
  has_counter?: true;
  /** It is another buffer's counter, in SPIR-V. */
  is_counter?: true;
  /** It is a rasterizer-ordered view. */
  rasterizer_ordered?: true;
  /** It is globally coherent. */
  coherent?: true;
  /** It is coherent across thread reordering. */
  reorder_coherent?: true;
  /** It is volatile. */
  volatile?: true;
  /** Its count depends on a specialization constant. */
  specialized?: true;
  /** It is a weight image of VK_QCOM_image_processing. */
  weight_image?: true;
  /** It is a block-match image of VK_QCOM_image_processing. */
  block_match_image?: true;
  /** The HLSL type, where SPIR-V keeps it. */
  user_type?: string;
  /** The type that declares a Direct3D resource, such as RWTexture2D<float4>, as far as the file tells. */
  hlsl_type?: string;
  /** The index in resources of its counter, in SPIR-V. */
  counter?: number;
  /** The shape of an image or a texel buffer. */
  image_dimension?: "1d" | "2d" | "3d" | "cube" | "rectangle" | "buffer" | "subpass" | "tile";
  /** The spelling of a texel's type. */
  sampled_type?: string;
  /** As SPIR-V spells it, such as Rgba8. */
  image_format?: string;
  /** SPIR-V's number for that format. */
  image_format_value?: number;
  /** A tensor's dimensions. Its element type is sampled_type. */
  tensor_rank?: number;
  /** A multisampled image's declared samples. */
  sample_count?: number;
  /** The attachment that it reads. */
  input_attachment_index?: number;
  /** What a feedback image records. */
  feedback?: "min_mip" | "mip_region_used";
  /** The id of the SPIR-V variable. */
  id?: number;
  /** Where its DescriptorSet's value is, in words from the module's start. */
  set_word?: number;
  /** Where its Binding's value is, in words from the module's start. */
  binding_word?: number;
  /** A buffer's bytes, with none for a runtime array's elements. */
  size?: number | string;
  /** The bytes of a Direct3D structured buffer's element. */
  stride?: number;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type?: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The names of the entry points whose code reaches it. Left out only with uses_unknown. */
  used_by?: string[];
  /** What any entry point does with it. */
  access?: ("read" | "write" | "atomic" | "query")[];
  /** Whether an image is read through a sampler, by texel coordinates, or both. */
  image_access?: ("sampled" | "fetched")[];
  /** The strictest rule that a SPIR-V block keeps. */
  layout?: "std140" | "std430" | "relaxed" | "scalar" | "invalid";
  /** Vulkan takes the block only with scalarBlockLayout. */
  needs_scalar_layout?: true;
  /** The uniform buffer needs at least uniformBufferStandardLayout. */
  needs_standard_layout?: true;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
  /** For a constant buffer whose members are not known: the bytes that the code reads, in order. */
  read_ranges?: ByteRange[];
}

/** A push-constant block, or a shader record. */
export interface PushConstants {
  /** Its name, if the file keeps it. */
  name?: string;
  /** Of its first byte. */
  offset?: number;
  /** The id of the SPIR-V variable. */
  id?: number;
  /** From byte 0 to the end of its furthest member. */
  size: number | string;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type?: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The names of the entry points whose code reaches it. Left out only with uses_unknown. */
  used_by?: string[];
  /** What any entry point does with it. */
  access?: ("read" | "write" | "atomic" | "query")[];
  /** The strictest rule that a SPIR-V block keeps. */
  layout?: "std140" | "std430" | "relaxed" | "scalar" | "invalid";
  /** Vulkan takes the block only with scalarBlockLayout. */
  needs_scalar_layout?: true;
  /** The uniform buffer needs at least uniformBufferStandardLayout. */
  needs_standard_layout?: true;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
  /** For a constant buffer whose members are not known: the bytes that the code reads, in order. */
  read_ranges?: ByteRange[];
}

/** One way in which the code takes a descriptor from a heap. All but the first four keys are a resource's. */
export interface HeapAccess {
  /** The heap that it indexes. */
  heap: "resource" | "sampler";
  /** Where a heap's index comes from. Left out if the code computes it in any other way. */
  index?: HeapIndex;
  /** The index is marked as differing between invocations. */
  non_uniform?: true;
  /** The bytes from one descriptor to the next, if a SPIR-V module fixes that. */
  descriptor_stride?: number;
  /** The variable's name. */
  name?: string;
  /** The kind of descriptor. */
  kind: "uniform_buffer" | "storage_buffer" | "uniform_texel_buffer" | "storage_texel_buffer" | "sampled_image" | "storage_image" | "sampler" | "acceleration_structure" | "combined_image_sampler" | "input_attachment" | "texture_buffer" | "feedback_image" | "tensor" | "atomic_counter" | "unknown";
  /** Direct3D's register class. In Direct3D 9, b is the boolean constants. */
  register_class?: "b" | "t" | "u" | "s" | "c" | "i";
  /** The image has layers. */
  arrayed?: true;
  /** The image has several samples a texel. */
  multisampled?: true;
  /** It is declared as a depth image, or sampled with a comparison. */
  depth?: true;
  /** The sampler is declared or used for comparisons. */
  comparison?: true;
  /** By its declaration. */
  read_only?: true;
  /** By its declaration. */
  write_only?: true;
  /** It is a structured buffer. */
  structured?: true;
  /** It is a byte-address buffer. */
  byte_address?: true;
  /** It is an append buffer. */
  append?: true;
  /** It is a consume buffer. */
  consume?: true;
  /** It has a counter. */
  has_counter?: true;
  /** It is another buffer's counter, in SPIR-V. */
  is_counter?: true;
  /** It is a rasterizer-ordered view. */
  rasterizer_ordered?: true;
  /** It is globally coherent. */
  coherent?: true;
  /** It is coherent across thread reordering. */
  reorder_coherent?: true;
  /** It is volatile. */
  volatile?: true;
  /** Its count depends on a specialization constant. */
  specialized?: true;
  /** It is a weight image of VK_QCOM_image_processing. */
  weight_image?: true;
  /** It is a block-match image of VK_QCOM_image_processing. */
  block_match_image?: true;
  /** The HLSL type, where SPIR-V keeps it. */
  user_type?: string;
  /** The type that declares a Direct3D resource, such as RWTexture2D<float4>, as far as the file tells. */
  hlsl_type?: string;
  /** The index in resources of its counter, in SPIR-V. */
  counter?: number;
  /** The shape of an image or a texel buffer. */
  image_dimension?: "1d" | "2d" | "3d" | "cube" | "rectangle" | "buffer" | "subpass" | "tile";
  /** The spelling of a texel's type. */
  sampled_type?: string;
  /** As SPIR-V spells it, such as Rgba8. */
  image_format?: string;
  /** SPIR-V's number for that format. */
  image_format_value?: number;
  /** A tensor's dimensions. Its element type is sampled_type. */
  tensor_rank?: number;
  /** A multisampled image's declared samples. */
  sample_count?: number;
  /** The attachment that it reads. */
  input_attachment_index?: number;
  /** What a feedback image records. */
  feedback?: "min_mip" | "mip_region_used";
  /** The id of the SPIR-V variable. */
  id?: number;
  /** A buffer's bytes, with none for a runtime array's elements. */
  size?: number | string;
  /** The bytes of a Direct3D structured buffer's element. */
  stride?: number;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type?: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The names of the entry points whose code reaches it. Left out only with uses_unknown. */
  used_by: string[];
  /** What any entry point does with it. */
  access?: ("read" | "write" | "atomic" | "query")[];
  /** Whether an image is read through a sampler, by texel coordinates, or both. */
  image_access?: ("sampled" | "fetched")[];
  /** The strictest rule that a SPIR-V block keeps. */
  layout?: "std140" | "std430" | "relaxed" | "scalar" | "invalid";
  /** Vulkan takes the block only with scalarBlockLayout. */
  needs_scalar_layout?: true;
  /** The uniform buffer needs at least uniformBufferStandardLayout. */
  needs_standard_layout?: true;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
  /** For a constant buffer whose members are not known: the bytes that the code reads, in order. */
  read_ranges?: ByteRange[];
}

/** Where a heap's index comes from. Left out if the code computes it in any other way. */
export interface HeapIndex {
  /** It is this number. */
  constant?: number;
  /** It is loaded from this one of resources. */
  resource?: number;
  /** It is loaded from this one of push_constants. */
  push_constants?: number;
  /** It is loaded from this one of heap_accesses. */
  heap_access?: number;
  /** The byte that it is loaded from, with any computed array index taken as 0. */
  offset?: number;
  /** The member that it is loaded from, such as materials[].albedo. */
  member?: string;
}

/** Bytes of a buffer. */
export interface ByteRange {
  /** The first byte. */
  offset: number;
  /** Left out if a computed index may reach to the buffer's end. */
  size?: number;
}

/** A Direct3D 12 root signature, as `part show --json` gives it. */
export interface RootSignature {
  /** All of it, as HLSL's RootSignature attribute takes it. */
  hlsl: string;
  /** Of its binary form. */
  version: string;
  /** Its D3D12_ROOT_SIGNATURE_FLAGS. */
  flags: string[];
  /** In the order of their slots. */
  parameters: RootParameter[];
  /** Its static samplers. */
  samplers: StaticSampler[];
}

/** A descriptor table, root constants or a root descriptor. */
export interface RootParameter {
  /** Its D3D12_ROOT_PARAMETER_TYPE. */
  kind: string;
  /** The stages that see it. */
  visibility?: string;
  /** Its register, unless it is a table. */
  register_index?: number;
  /** That register's space. */
  space?: number;
  /** The 32-bit values of root constants. */
  constant_count?: number;
  /** Its D3D12_ROOT_DESCRIPTOR_FLAGS. */
  flags?: string[];
  /** A table's ranges. */
  ranges?: DescriptorRange[];
}

/** A run of registers in a descriptor table. */
export interface DescriptorRange {
  /** Its D3D12_DESCRIPTOR_RANGE_TYPE. */
  kind: string;
  /** Of descriptors. Left out if it is unbounded. */
  count?: number;
  /** The first register. */
  register_index?: number;
  /** That register's space. */
  space?: number;
  /** In its table. Left out if it follows the range before. */
  offset?: number;
  /** Its D3D12_DESCRIPTOR_RANGE_FLAGS. */
  flags?: string[];
}

/** The fields of D3D12_STATIC_SAMPLER_DESC1. */
export interface StaticSampler {
  /** Its register. */
  register_index?: number;
  /** That register's space. */
  space?: number;
  /** The stages that see it. */
  visibility?: string;
  /** Its D3D12_FILTER. */
  filter?: string;
  /** The address mode along u. */
  address_u?: string;
  /** The address mode along v. */
  address_v?: string;
  /** The address mode along w. */
  address_w?: string;
  /** What is added to the mip level. */
  mip_lod_bias?: number | string;
  /** For an anisotropic filter. */
  max_anisotropy?: number;
  /** For a comparison filter. */
  comparison?: string;
  /** For the border address mode. */
  border_color?: string;
  /** The lowest mip level. */
  min_lod?: number | string;
  /** The highest mip level. */
  max_lod?: number | string;
  /** Its D3D12_SAMPLER_FLAGS. */
  flags?: string[];
}

/** A piece of a state object, as `part show --json` gives it. Its kind decides which keys it has. */
export interface Subobject {
  /** Its name in the library. */
  name?: string;
  /** Its D3D12_STATE_SUBOBJECT_TYPE. */
  kind: string;
  /** The subobject that an association gives to its exports. */
  associated?: string;
  /** In bytes. */
  max_payload_size?: number;
  /** In bytes. */
  max_attribute_size?: number;
  /** How deep rays may nest. */
  max_recursion_depth?: number;
  /** The geometry that a hit group is for. */
  hit_group_type?: string;
  /** A hit group's shader, or empty if it has none. */
  any_hit?: string;
  /** A hit group's shader, or empty if it has none. */
  closest_hit?: string;
  /** A hit group's shader, or empty if it has none. */
  intersection?: string;
  /** An association's exports. With none, it is the default. */
  exports?: string[];
  /** A state object's or a pipeline's flags. */
  flags?: string[];
  /** A Direct3D 12 root signature, as `part show --json` gives it. */
  root_signature?: RootSignature;
}

/** A member of a struct. */
export interface Member {
  /** Its name, if the file keeps it. */
  name?: string;
  /** From the start of the struct that holds it. */
  offset?: number;
  /** In bytes, by the rule of the format's API. Past 2^63 it is a string. */
  size: number | string;
  /** Direct3D 9: a constant's first register. */
  register?: number;
  /** Direct3D 9: how many registers the compiler kept for it, which may be fewer than its type needs. */
  register_count?: number;
  /** A bit field's first bit, in the word at its offset. */
  bit_offset?: number;
  /** A bit field's bits. */
  bit_width?: number;
  /** Its initial value in DXBC or Direct3D 9, as the buffer's bytes in hex. */
  default_bytes?: string;
  /** Whether any entry point uses any of it, with an array's elements counted as one. Left out where that is
   * not known. */
  used?: boolean;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
}

/** One dimension of an array. */
export interface Dimension {
  /** 0 for a runtime array. */
  length: number;
  /** The bytes from one element to the next. */
  stride?: number;
  /** The length depends on a specialization constant. */
  specialized?: true;
}

/** What one or more pointers point to. */
export interface PointerTarget {
  /** In bytes, by the rule of the format's API. Past 2^63 it is a string. */
  size: number | string;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type: string;
  /** The stride of an array's outermost dimension. */
  array_stride?: number;
  /** An array's dimensions, from the outermost. */
  dimensions?: Dimension[];
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
  /** The least precision of a type such as min16float, in bits. */
  minimum_width?: number;
  /** A matrix's rows. */
  rows?: number;
  /** A matrix's columns, or a vector's components. */
  columns?: number;
  /** A matrix's major order, as the binary states it. */
  major?: "row" | "column";
  /** The bytes from one of a matrix's major vectors to the next. */
  matrix_stride?: number;
  /** A struct's own name. */
  struct?: string;
  /** The spelling of what a pointer points to. */
  target?: string;
  /** Where in pointer_targets that is laid out. */
  target_index?: number;
  /** The members of a struct, or of an array's structs, in declaration order. */
  members?: Member[];
}

/** A specialization constant. */
export interface SpecializationConstant {
  /** Its SpecId. */
  id: number;
  /** Its name, if the file keeps it. */
  name?: string;
  /** The value in the shader. */
  default: boolean | number | string;
  /** The value that this reflection was made with. */
  value: boolean | number | string;
  /** The type as people spell it, such as float4x3, Light[8] or Node*. */
  type: string;
  /** What the type is. For an array, this key and those that follow describe its innermost element. */
  type_kind?: "scalar" | "vector" | "matrix" | "struct" | "pointer" | "opaque";
  /** The kind of each component. */
  scalar?: "bool" | "int" | "uint" | "float" | "snorm" | "unorm" | "bfloat" | "float_e4m3" | "float_e5m2" | "other_float";
  /** The bits that a component takes up. */
  width?: number;
}

/** What `info` prints: what a file is, and what its bytes are spent on. */
export interface Info {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** Which shader it is, in a file that holds several. */
  member?: string;
  /** What the file holds. */
  format?: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** In bytes, without any wrapper. */
  size: number;
  /** Of SPIR-V, or the shader model. */
  version?: string;
  /** Such as ps_6_6. */
  profile?: string;
  /** The tool that wrote it, with its version. */
  producer?: string;
  /** What it holds, if that is not one shader. */
  contents?: string;
  /** For a format that has either byte order. */
  big_endian?: boolean;
  /** SPIR-V: one more than the highest id. */
  id_bound?: number;
  /** A container's digest as stored, in hex. */
  digest?: string;
  /** How that compares with the digest of its bytes. */
  digest_state?: "valid" | "unsigned" | "bypass" | "wrong" | "debug";
  /** The hash by which tools identify the shader, in hex. */
  shader_hash?: string;
  /** The name of its PDB. */
  debug_name?: string;
  /** The hash by which 3Dmigoto names it by default, in hex. */
  migoto_hash?: string;
  /** The same, with shader_hash = embedded. */
  migoto_embedded_hash?: string;
  /** The same, with shader_hash = bytecode. */
  migoto_bytecode_hash?: string;
  /** The hash by which Helix Mod names it, in hex. */
  helix_hash?: string;
  /** Of functions with bodies. */
  function_count?: number;
  /** Of their basic blocks. */
  block_count?: number;
  /** Of instructions. */
  instruction_count?: number;
  /** In the shader's order. */
  entry_points: StageEntry[];
  /** In the file's order. */
  sections: Section[];
  /** What the shader was in, from the outermost in. */
  wrappers?: Wrapper[];
}

/** An entry point's name and stage. */
export interface StageEntry {
  /** Left out if the file does not record it. */
  name?: string;
  /** Hull, domain, pixel and amplification shaders go by their Vulkan names. */
  stage: "vertex" | "tessellation_control" | "tessellation_evaluation" | "geometry" | "fragment" | "compute" | "task" | "mesh" | "ray_generation" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable" | "node" | "kernel" | "function" | "unknown";
}

/** A container's part, or a run of SPIR-V instructions with one purpose. */
export interface Section {
  /** Such as DXIL or types. */
  name: string;
  /** In bytes. */
  offset: number;
  /** In bytes. */
  size: number;
  /** Left out for a part. */
  instruction_count?: number;
  /** Whether it is debug data. */
  debug: boolean;
}

/** A format that a shader arrived in. The keys from stage on are bgfx's. */
export interface Wrapper {
  /** What it is. */
  kind: "array" | "hex_text" | "bgfx" | "smolv" | "pdb" | "dxil_program" | "bitcode" | "reflection" | "effect" | "library" | "other_data";
  /** Of the wrapper's format. */
  version?: number;
  /** The arrays of a source text that hold shaders. */
  arrays?: SourceArray[];
  /** Hull, domain, pixel and amplification shaders go by their Vulkan names. */
  stage?: "vertex" | "tessellation_control" | "tessellation_evaluation" | "geometry" | "fragment" | "compute" | "task" | "mesh" | "ray_generation" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable" | "node" | "kernel" | "function" | "unknown";
  /** Of the names of its varying inputs. */
  input_hash?: number;
  /** Of the names of its varying outputs. */
  output_hash?: number;
  /** From the start of the wrapper. */
  payload_offset?: number;
  /** In bytes. */
  payload_size?: number;
  /** In bytes. */
  constant_buffer_size?: number;
  /** Of a Metal compute shader. */
  workgroup_size?: number[];
  /** In the file's order. */
  uniforms?: BgfxUniform[];
  /** With SPIR-V, in the order of their locations. */
  attributes?: BgfxAttribute[];
}

/** An array in source text. */
export interface SourceArray {
  /** Left out if it has none. */
  name?: string;
  /** Where it starts. */
  line?: number;
  /** In bytes. */
  size: number;
  /** Whether it is the one that was opened. */
  chosen: boolean;
}

/** A uniform of a bgfx shader. */
export interface BgfxUniform {
  /** Its name. */
  name?: string;
  /** Such as vec4, sampler or storage. */
  type?: string;
  /** As stored, without its flags. */
  type_code?: number;
  /** 0 or 1 if it is not an array. */
  array_length?: number;
  /** A constant's byte offset, or a resource's binding. */
  register_index?: number;
  /** Of 16-byte registers. */
  register_count?: number;
  /** Of a texture, such as 2d_array. */
  dimension?: string;
  /** Of a texture, such as float. */
  component_type?: string;
  /** A value of bgfx's TextureFormat. */
  texture_format?: number;
  /** It belongs to a fragment shader. */
  fragment: boolean;
  /** It has the sampler flag. */
  sampler: boolean;
  /** It has the read-only flag. */
  read_only: boolean;
  /** It has the comparison flag. */
  comparison: boolean;
}

/** A vertex input of a bgfx shader. */
export interface BgfxAttribute {
  /** Such as texcoord0. Left out for an input that bgfx does not feed. */
  name?: string;
  /** As stored. */
  id?: number;
}

/** What `verify` prints. */
export interface Verdict {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** Which shader it is, in a file that holds several. */
  member?: string;
  /** What the file holds. */
  format?: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** Whether it is well formed. It is null if a limit stopped the check. */
  ok: boolean | null;
  /** Left out for a format that has no digest. */
  digest_state?: "valid" | "unsigned" | "bypass" | "wrong" | "debug";
  /** Why it is not. */
  error?: Failure;
}

/** Why a file was refused. */
export interface Failure {
  /** Such as malformed or digest. */
  cause: string;
  /** In bytes from the file's start. */
  offset?: number;
  /** One sentence. */
  message: string;
}

/** What `lines` prints: each instruction with its source position. */
export interface Lines {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** Which shader it is, in a file that holds several. */
  member?: string;
  /** What the file holds. */
  format?: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** Whether any instruction has a source position. */
  has_source: boolean;
  /** False if the shader could not be reflected, so that what an instruction reaches is unknown. */
  has_references: boolean;
  /** In the shader's order. */
  instructions: Instruction[];
}

/** An instruction of a function's body. */
export interface Instruction {
  /** The function that it is in. */
  function: string;
  /** From 0 in its function. */
  index: number;
  /** In bytes from the shader's start. DXIL has none. */
  offset?: number;
  /** As the listing spells it; for a dx.op call the operation, such as Sample. */
  opcode: string;
  /** What kind of work it does. */
  class: "other" | "texture" | "memory" | "float" | "integer" | "double" | "wave" | "flow";
  /** Left out if it has no line. */
  source?: SourcePosition;
  /** The things with names that it reaches. */
  reaches?: Reference[];
}

/** A place in the source. */
export interface SourcePosition {
  /** As the compiler saw it. Never open it as it is. */
  file: string;
  /** From 1. */
  line: number;
  /** From 1. */
  column?: number;
  /** The source's function that holds the line. */
  function?: string;
  /** The calls that inlined it, from the innermost. */
  inlined_at?: SourcePosition[];
}

/** Something with a name that an instruction reaches. */
export interface Reference {
  /** What it is. */
  kind: "resource" | "push_constants" | "shader_record" | "heap_access" | "input" | "output" | "variable" | "value";
  /** Such as Frame.lights[].color. */
  name: string;
  /** In the reflection's list of that kind. */
  index?: number;
  /** The first byte that is reached in a buffer. */
  offset?: number;
  /** The instruction samples the reference before this one with it. */
  sampler_of_previous?: true;
}

/** What `stats` prints: instructions as they are written, and not as often as they would run. */
export interface Stats {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** Which shader it is, in a file that holds several. */
  member?: string;
  /** What the file holds. */
  format?: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** How many were counted. */
  shaders: number;
  /** Those with a body. */
  functions: number;
  /** In all. */
  instructions: number;
  /** A count for each class of instruction. */
  classes: Record<string, number>;
  /** A count for each opcode, the commonest first. */
  operations: Record<string, number>;
  /** In a sum: how many shaders have each opcode. */
  shaders_by_operation?: Record<string, number>;
}

/** What `source` prints: the embedded files, and how the compiler was run. */
export interface Sources {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** Which shader it is, in a file that holds several. */
  member?: string;
  /** What the file holds. */
  format?: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** Its name, even if its text is not among the files. */
  main_file?: string;
  /** As given to the compiler. */
  entry_point?: string;
  /** Such as ps_6_0. */
  profile?: string;
  /** Each is NAME or NAME=VALUE. */
  defines: string[];
  /** The compiler's arguments. */
  arguments: string[];
  /** Those whose text is embedded. */
  files: SourceFile[];
}

/** An embedded source file. */
export interface SourceFile {
  /** As the compiler saw it. It may be empty, absolute or repeated, so never open it as it is. */
  name: string;
  /** In bytes. */
  size: number;
  /** Where the program saved it. */
  path?: string;
}

/** What `part list` prints. */
export interface Parts {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** Which shader it is, in a file that holds several. */
  member?: string;
  /** What the file holds. */
  format?: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** In the container's order. */
  parts: Part[];
}

/** A part of a container. */
export interface Part {
  /** Such as DXIL. */
  name: string;
  /** Of its bytes, in the container. */
  offset: number;
  /** In bytes. */
  size: number;
  /** What it is for, if that is known. */
  description?: string;
}

/** What `scan` prints for each shader. */
export interface Find {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** For a find in a compressed stream: the offset of each stream, and then its own. */
  member?: string;
  /** What the file holds. */
  format?: "spirv" | "dxil" | "dxbc" | "d3d9";
  /** In the file, or in the unpacked stream. */
  offset: number;
  /** In bytes. */
  size: number;
  /** How many earlier finds it starts inside. */
  depth: number;
  /** Such as ps_6_6. */
  profile?: string;
  /** What it holds, if that is not one shader. */
  contents?: string;
  /** Of its entry points. Left out if it could not be read. */
  stages?: ("vertex" | "tessellation_control" | "tessellation_evaluation" | "geometry" | "fragment" | "compute" | "task" | "mesh" | "ray_generation" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable" | "node" | "kernel" | "function" | "unknown")[];
  /** What it was packed in, from the outside in, such as gzip. */
  packing?: string[];
  /** Where the program saved it. */
  output?: string;
}

/** What `check` prints. */
export interface Findings {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** The pass, if the shaders are those of an effect's pass. */
  member?: string;
  /** What each shader is called. */
  files: string[];
  /** In the order that they run. */
  stages: PipelineStage[];
  /** Errors, warnings and notes. */
  findings: Finding[];
  /** The file whose root signature was checked. */
  root_signature?: string;
  /** Whether no finding is an error. */
  ok: boolean;
}

/** One stage of a pipeline. */
export interface PipelineStage {
  /** Its shader. */
  file: string;
  /** Its entry point. */
  name?: string;
  /** Hull, domain, pixel and amplification shaders go by their Vulkan names. */
  stage: "vertex" | "tessellation_control" | "tessellation_evaluation" | "geometry" | "fragment" | "compute" | "task" | "mesh" | "ray_generation" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable" | "node" | "kernel" | "function" | "unknown";
}

/** Something that does not fit, or is worth knowing. */
export interface Finding {
  /** How much it matters. */
  severity: "note" | "warning" | "error";
  /** Such as missing_output. Programs may rely on it, but not on the sentences. */
  code: string;
  /** The earlier stage's side. */
  first?: FindingSide;
  /** The later stage's side. */
  second?: FindingSide;
  /** Names both sides. */
  message: string;
  /** What to change. */
  advice?: string;
  /** Where the API states the rule, such as a VUID. */
  rule?: string;
}

/** One side of a finding. */
export interface FindingSide {
  /** Its shader, or its root signature. */
  file?: string;
  /** In stages. Left out for the root signature. */
  stage?: number;
  /** The variable, row or resource. Left out if this side lacks it. */
  subject?: string;
}

/** What `layout` prints: the stages' bindings, merged. */
export interface Layout {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** The pass, if the shaders are those of an effect's pass. */
  member?: string;
  /** What each shader is called. */
  files: string[];
  /** In the order that they run. */
  stages: PipelineStage[];
  /** By number. */
  sets: LayoutSet[];
  /** Vulkan only. */
  push_constant_ranges?: PushRange[];
  /** Direct3D only: one that covers the stages, as HLSL. */
  root_signature?: string;
  /** The first shader that embeds a root signature. */
  embedded_root_signature?: string;
  /** A sentence for each binding whose declarations were not all compared, and so may disagree. */
  not_compared?: string[];
}

/** A descriptor set, or a register space. */
export interface LayoutSet {
  /** Its number. */
  set: number;
  /** By register class, then by binding. */
  bindings: LayoutBinding[];
}

/** One binding of a merged layout. */
export interface LayoutBinding {
  /** As the first stage that declares it has it. */
  name?: string;
  /** A resource's kind, or mutable. */
  kind: string;
  /** Direct3D only. */
  register_class?: string;
  /** Its number. */
  binding: number;
  /** 0 when unbounded. */
  count: number;
  /** Those that bind it. */
  stages: ("vertex" | "tessellation_control" | "tessellation_evaluation" | "geometry" | "fragment" | "compute" | "task" | "mesh" | "ray_generation" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable" | "node" | "kernel" | "function" | "unknown")[];
  /** A VkDescriptorType. */
  descriptor_type?: number;
  /** Each VkDescriptorType that a mutable descriptor must allow. */
  mutable_descriptor_types?: number[];
  /** VkShaderStageFlags. */
  stage_flags?: number;
}

/** A range of push constants. */
export interface PushRange {
  /** In bytes. */
  offset: number;
  /** In bytes. */
  size: number;
  /** Those that use it. */
  stages: ("vertex" | "tessellation_control" | "tessellation_evaluation" | "geometry" | "fragment" | "compute" | "task" | "mesh" | "ray_generation" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable" | "node" | "kernel" | "function" | "unknown")[];
  /** VkShaderStageFlags. */
  stage_flags: number;
}

/** What `diff` prints. */
export interface Changes {
  /** Later releases add keys and values without changing this. */
  schema: 1;
  /** The pass, if the shaders are those of an effect's pass. */
  member?: string;
  /** What each shader is called. */
  files: string[];
  /** Of the old shader and the new one. */
  formats: ("spirv" | "dxil" | "dxbc" | "d3d9")[];
  /** About the interface. The last three are for shaders of two APIs. */
  verdict: "same" | "compatible" | "breaking" | "alike" | "unlike" | "no_buffers";
  /** Whether any change breaks an application that was built for the old shader. */
  breaks: boolean;
  /** Left out if the code could not be compared. */
  code_changed?: boolean;
  /** Then only the bytes of their buffers are compared. */
  across_apis: boolean;
  /** How many buffers were compared. */
  compared_buffers: number;
  /** To the interface. */
  changes: Change[];
  /** Unless this is empty, no changes does not prove that the shaders agree. */
  not_compared: Gap[];
  /** The unified diff of the code, if it was asked for. */
  code_diff?: string;
}

/** One change to a shader's interface. */
export interface Change {
  /** What happened. */
  kind: "added" | "removed" | "moved" | "retyped" | "resized" | "renamed" | "altered";
  /** To what. */
  subject: "entry_point" | "resource" | "push_constants" | "member" | "input" | "output" | "specialization_constant" | "heap_access" | "shader_record" | "payload" | "root_signature" | "subobject" | "requirement" | "shader";
  /** Such as Scene.lights[].color. */
  path: string;
  /** It breaks an application that was built for the old shader. */
  breaks: boolean;
  /** In words, such as offset 16. */
  before?: string;
  /** In words. */
  after?: string;
  /** Why it breaks, where a rule of check decided that. */
  reason?: string;
}

/** Something that could not be compared, so it may have changed. */
export interface Gap {
  /** What it is. */
  subject: "entry_point" | "resource" | "push_constants" | "member" | "input" | "output" | "specialization_constant" | "heap_access" | "shader_record" | "payload" | "root_signature" | "subobject" | "requirement" | "shader";
  /** Left out if the subject says it all. */
  path?: string;
  /** In words. */
  reason: string;
}
