# Written by tools/generate_records.py from the schemas in docs/. Do not edit.
from collections.abc import Mapping
from typing import Literal

from ._block import Block as Block
from ._record import Record as Record

class Reflection(Record):
    """One shader's reflection. A key that does not apply, or that the file does not record, is left out."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"]:
        """What the file holds."""
    @property
    def version_major(self) -> int | None:
        """Of SPIR-V, or of the shader model."""
    @property
    def version_minor(self) -> int | None:
        """Of SPIR-V, or of the shader model. It is 1 for 2_x, and 255 for 2_sw and 3_sw."""
    @property
    def uses_unknown(self) -> bool | None:
        """The file has no code, or --skip-uses passed over it. So uses, used_by, access, samplings,
        heap_accesses, outgoing payloads, read_ranges and the flags that only code shows are left out, which
        here means unknown and not none."""
    @property
    def root_signature_unknown(self) -> bool | None:
        """The file holds no root signature or subobjects, though the shader that it describes may."""
    @property
    def capabilities(self) -> tuple[str, ...] | None:
        """The SPIR-V capabilities that it declares."""
    @property
    def capability_values(self) -> tuple[int, ...] | None:
        """SPIR-V's number for each of those."""
    @property
    def extensions(self) -> tuple[str, ...] | None:
        """The SPIR-V extensions that it declares."""
    @property
    def feature_flags(self) -> int | None:
        """Direct3D's D3D_SHADER_REQUIRES_ bits."""
    @property
    def features(self) -> tuple[str, ...] | None:
        """Their names, such as wave_ops."""
    @property
    def needs_scalar_layout(self) -> bool | None:
        """Vulkan takes the module only with scalarBlockLayout: for a block, a shader record or a pointer's
        target."""
    @property
    def entry_points(self) -> tuple[EntryPoint, ...]:
        """In the shader's order."""
    @property
    def resources(self) -> tuple[Resource, ...]:
        """Every declared resource, in the shader's order."""
    @property
    def push_constants(self) -> tuple[PushConstants, ...]:
        """Every push-constant block."""
    @property
    def heap_accesses(self) -> tuple[HeapAccess, ...] | None:
        """Each distinct way in which the code takes a descriptor from a heap."""
    @property
    def shader_records(self) -> tuple[PushConstants, ...] | None:
        """Every block that the host writes into a shader binding table."""
    @property
    def specialization_constants(self) -> tuple[SpecializationConstant, ...]:
        """Every constant that has an id."""
    @property
    def pointer_targets(self) -> tuple[PointerTarget, ...] | None:
        """What pointers point to, each once."""
    @property
    def root_signature(self) -> RootSignature | None:
        """The one that the shader embeds."""
    @property
    def subobjects(self) -> tuple[Subobject, ...] | None:
        """A library's subobjects."""

class EntryPoint(Record):
    """An entry point, or a function that a library exports."""
    @property
    def name(self) -> str | None:
        """For a library's function, the unmangled name."""
    @property
    def mangled_name(self) -> str | None:
        """A library function's symbol, where that differs."""
    @property
    def stage(self) -> Literal["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute", "task", "mesh", "ray_generation", "intersection", "any_hit", "closest_hit", "miss", "callable", "node", "kernel", "function", "unknown"]:
        """Hull, domain, pixel and amplification shaders go by their Vulkan names."""
    @property
    def workgroup_size(self) -> tuple[int, ...] | None:
        """At the specialization constants' values."""
    @property
    def workgroup_constants(self) -> WorkgroupConstants | None:
        """For each axis whose size is a specialization constant, that constant's id."""
    @property
    def early_depth(self) -> bool | None:
        """Depth and stencil tests run before it."""
    @property
    def writes_depth(self) -> bool | None:
        """It replaces the fragment's depth."""
    @property
    def depth_greater_equal(self) -> bool | None:
        """It never lowers the depth."""
    @property
    def depth_less_equal(self) -> bool | None:
        """It never raises the depth."""
    @property
    def per_sample(self) -> bool | None:
        """It runs once for each sample."""
    @property
    def uses_resource_heap(self) -> bool | None:
        """It indexes the resource descriptor heap."""
    @property
    def uses_sampler_heap(self) -> bool | None:
        """It indexes the sampler descriptor heap."""
    @property
    def specialized_workgroup(self) -> bool | None:
        """Its workgroup size depends on a specialization constant."""
    @property
    def discards(self) -> bool | None:
        """Its code can discard a fragment, or demote it to a helper."""
    @property
    def transform_feedback(self) -> bool | None:
        """It has SPIR-V's Xfb mode."""
    @property
    def nv_mesh_shading(self) -> bool | None:
        """Its model is TaskNV or MeshNV, not TaskEXT or MeshEXT."""
    @property
    def min_wave_size(self) -> int | None:
        """The least wave or subgroup size that it takes."""
    @property
    def max_wave_size(self) -> int | None:
        """The greatest."""
    @property
    def preferred_wave_size(self) -> int | None:
        """The one that it prefers."""
    @property
    def shared_memory_size(self) -> int | None:
        """The bytes of the shared variables that its code reaches."""
    @property
    def payload_size(self) -> int | None:
        """The bytes of a ray's payload, a callable's parameter, or what a task hands to its meshes."""
    @property
    def attribute_size(self) -> int | None:
        """The bytes of a hit's attributes."""
    @property
    def tessellation(self) -> Tessellation | None:
        """The tessellator's state."""
    @property
    def geometry(self) -> Geometry | None:
        """A geometry shader's state."""
    @property
    def mesh(self) -> Mesh | None:
        """A mesh shader's state."""
    @property
    def node(self) -> Node | None:
        """A work-graph node."""
    @property
    def inputs(self) -> tuple[Variable, ...]:
        """What it takes."""
    @property
    def outputs(self) -> tuple[Variable, ...]:
        """What it gives."""
    @property
    def patch_constants(self) -> tuple[Variable, ...] | None:
        """Direct3D's patch-constant rows."""
    @property
    def primitive_outputs(self) -> tuple[Variable, ...] | None:
        """Direct3D's per-primitive rows."""
    @property
    def arguments(self) -> tuple[Argument, ...] | None:
        """A kernel's arguments."""
    @property
    def payloads(self) -> tuple[Payload, ...] | None:
        """The data that it receives from other shaders, and passes to them."""
    @property
    def uses(self) -> tuple[Use, ...] | None:
        """The resources, push constants, heap accesses and shader records that its code reaches. Left out
        only with uses_unknown."""
    @property
    def samplings(self) -> tuple[Sampling, ...] | None:
        """The images that it samples, each with its sampler."""

class Use(Record):
    """What one entry point does with a resource, a push-constant block, a heap access or a shader record."""
    @property
    def resource(self) -> int | None:
        """An index into resources."""
    @property
    def push_constants(self) -> int | None:
        """An index into push_constants."""
    @property
    def heap_access(self) -> int | None:
        """An index into heap_accesses."""
    @property
    def shader_record(self) -> int | None:
        """An index into shader_records."""
    @property
    def name(self) -> str | None:
        """Its name, if the file keeps it."""
    @property
    def access(self) -> tuple[Literal["read", "write", "atomic", "query"], ...]:
        """Empty if the code reaches it but does nothing with it."""
    @property
    def image_access(self) -> tuple[Literal["sampled", "fetched"], ...] | None:
        """Whether an image is read through a sampler, by texel coordinates, or both."""
    @property
    def used_members(self) -> tuple[int, ...] | None:
        """Indexes into the block's members."""

class Sampling(Record):
    """An image and the sampler that it is sampled with."""
    @property
    def image(self) -> int:
        """An index into resources."""
    @property
    def sampler(self) -> int:
        """An index into resources."""

class Variable(Record):
    """An input or output: a variable in SPIR-V, a signature row in Direct3D."""
    @property
    def name(self) -> str | None:
        """Its name, if the file keeps it."""
    @property
    def location(self) -> int | None:
        """Its first location."""
    @property
    def location_count(self) -> int | None:
        """The locations that it takes."""
    @property
    def component(self) -> int | None:
        """Its first component in the location."""
    @property
    def blend_index(self) -> int | None:
        """A fragment output's index, for dual-source blending."""
    @property
    def builtin(self) -> str | None:
        """SPIR-V's name for a built-in, such as FragCoord."""
    @property
    def builtin_value(self) -> int | None:
        """SPIR-V's number for that built-in."""
    @property
    def semantic(self) -> str | None:
        """In its stored spelling."""
    @property
    def semantic_index(self) -> int | None:
        """The number after the semantic."""
    @property
    def system_value(self) -> str | None:
        """In its usual spelling, such as SV_Position."""
    @property
    def register(self) -> int | None:
        """The row's register."""
    @property
    def mask(self) -> int | None:
        """The register's components; x is bit 0."""
    @property
    def used_mask(self) -> int | None:
        """The components that the code reads or writes."""
    @property
    def stream(self) -> int | None:
        """The geometry stream."""
    @property
    def interpolation(self) -> Literal["smooth", "no_perspective", "flat", "per_vertex"] | None:
        """How it is interpolated."""
    @property
    def centroid(self) -> bool | None:
        """It is interpolated at the centroid."""
    @property
    def sample(self) -> bool | None:
        """It is interpolated at each sample."""
    @property
    def patch(self) -> bool | None:
        """It belongs to the whole patch."""
    @property
    def per_primitive(self) -> bool | None:
        """It belongs to a mesh's primitive."""
    @property
    def invariant(self) -> bool | None:
        """It is computed alike in every shader."""
    @property
    def arrayed(self) -> bool | None:
        """The outermost array is over vertices, or a mesh's elements."""
    @property
    def unused(self) -> bool | None:
        """The entry point's code never touches it."""
    @property
    def passthrough(self) -> bool | None:
        """It is a geometry shader's input that is also its output."""
    @property
    def per_view(self) -> bool | None:
        """It is an array over views, inside any array over vertices."""
    @property
    def initialized(self) -> bool | None:
        """It is an output that has a value before the code runs."""
    @property
    def vertex_format(self) -> str | None:
        """A vertex input's VkFormat or DXGI_FORMAT without its prefix, such as R32G32_SFLOAT."""
    @property
    def vertex_format_value(self) -> int | None:
        """That format's number in its API."""
    @property
    def attributes(self) -> tuple[VertexAttribute, ...] | None:
        """A SPIR-V vertex input's attributes, one for each location that it starts."""
    @property
    def id(self) -> int | None:
        """The id of the SPIR-V variable."""
    @property
    def location_word(self) -> int | None:
        """Where its Location's value is, in words from the module's start."""
    @property
    def type(self) -> str | None:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def members(self) -> tuple[Variable, ...] | None:
        """The members of a block or a struct."""

class VertexAttribute(Record):
    """What a vertex buffer must feed to one location."""
    @property
    def location(self) -> int:
        """The location."""
    @property
    def format(self) -> str | None:
        """A VkFormat without its prefix. It covers every input that is packed into the location."""
    @property
    def format_value(self) -> int | None:
        """That format's number."""

class Tessellation(Record):
    """The tessellator's state."""
    @property
    def domain(self) -> Literal["isolines", "triangles", "quads"] | None:
        """What is tessellated."""
    @property
    def partitioning(self) -> Literal["integer", "pow2", "fractional_odd", "fractional_even"] | None:
        """How edges are divided."""
    @property
    def winding(self) -> Literal["cw", "ccw"] | None:
        """The order of a triangle's vertices."""
    @property
    def makes_points(self) -> bool | None:
        """It makes points."""
    @property
    def input_control_points(self) -> int | None:
        """In the patch that it takes."""
    @property
    def output_control_points(self) -> int | None:
        """In the patch that it gives."""
    @property
    def max_factor(self) -> float | None:
        """The greatest tessellation factor."""

class Geometry(Record):
    """A geometry shader's state."""
    @property
    def input_primitive(self) -> Literal["points", "lines", "lines_adjacency", "triangles", "triangles_adjacency", "patches"] | None:
        """What it takes."""
    @property
    def input_control_points(self) -> int | None:
        """In a patch that it takes."""
    @property
    def output_primitive(self) -> Literal["points", "line_strip", "triangle_strip"] | None:
        """What it gives."""
    @property
    def max_vertices(self) -> int | None:
        """The most that it emits."""
    @property
    def invocations(self) -> int | None:
        """For each primitive."""
    @property
    def stream_mask(self) -> int | None:
        """The streams that it writes; stream 0 is bit 0."""

class Mesh(Record):
    """A mesh shader's state."""
    @property
    def output_primitive(self) -> Literal["points", "lines", "triangles"] | None:
        """What it gives."""
    @property
    def max_vertices(self) -> int | None:
        """The most that it gives."""
    @property
    def max_primitives(self) -> int | None:
        """The most that it gives."""

class Node(Record):
    """A work-graph node."""
    @property
    def name(self) -> str | None:
        """The node's name."""
    @property
    def index(self) -> int | None:
        """Its place in an array of nodes."""
    @property
    def launch(self) -> Literal["broadcasting", "coalescing", "thread"] | None:
        """How it is launched."""
    @property
    def is_program_entry(self) -> bool | None:
        """The host can send it records."""
    @property
    def dispatch_grid(self) -> tuple[int, ...] | None:
        """A fixed grid."""
    @property
    def max_dispatch_grid(self) -> tuple[int, ...] | None:
        """The largest grid that a record may ask for."""
    @property
    def max_recursion_depth(self) -> int | None:
        """How deep it may call itself."""
    @property
    def local_root_table_index(self) -> int | None:
        """Its local root arguments."""
    @property
    def shares_input_with(self) -> str | None:
        """The node whose input it shares."""
    @property
    def shares_input_with_index(self) -> int | None:
        """That node's index."""
    @property
    def inputs(self) -> tuple[NodeRecord, ...]:
        """What it takes."""
    @property
    def outputs(self) -> tuple[NodeRecord, ...]:
        """What it gives."""

class NodeRecord(Record):
    """A node's input or output."""
    @property
    def node_name(self) -> str | None:
        """Where an output goes."""
    @property
    def node_index(self) -> int | None:
        """That node's index."""
    @property
    def read_write(self) -> bool | None:
        """The record can be written."""
    @property
    def empty(self) -> bool | None:
        """It has no data."""
    @property
    def array(self) -> bool | None:
        """It goes to an array of nodes."""
    @property
    def sparse(self) -> bool | None:
        """That array may have gaps."""
    @property
    def tracks_sharing(self) -> bool | None:
        """It tracks the groups that share it."""
    @property
    def coherent(self) -> bool | None:
        """It is globally coherent."""
    @property
    def size(self) -> int | None:
        """In bytes."""
    @property
    def alignment(self) -> int | None:
        """In bytes."""
    @property
    def max_records(self) -> int | None:
        """The most in one launch."""
    @property
    def max_records_shared_with(self) -> int | None:
        """The output whose budget it shares."""
    @property
    def array_size(self) -> int | None:
        """The nodes in the array; 0 when unbounded."""
    @property
    def dispatch_grid_offset(self) -> int | None:
        """Where SV_DispatchGrid is in the record."""
    @property
    def dispatch_grid_components(self) -> int | None:
        """Its components."""
    @property
    def dispatch_grid_width(self) -> int | None:
        """The bits of each."""
    @property
    def type(self) -> str | None:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""

class Argument(Record):
    """An OpenCL kernel's argument."""
    @property
    def name(self) -> str | None:
        """Its name, if the file keeps it."""
    @property
    def address_space(self) -> Literal["global", "constant", "local", "private", "generic"] | None:
        """A pointer's."""
    @property
    def access_qualifier(self) -> Literal["read_only", "write_only", "read_write"] | None:
        """An image's or a pipe's."""
    @property
    def by_value(self) -> bool | None:
        """The pointer stands for a copy of what it points to."""
    @property
    def size(self) -> int | None:
        """In bytes, by the rule of the format's API. Past 2^63 it is a string."""
    @property
    def type(self) -> str | None:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""

class Payload(Record):
    """Data that one shader passes to another."""
    @property
    def kind(self) -> Literal["ray_payload", "hit_attributes", "callable_data", "task_payload"]:
        """What it is for."""
    @property
    def outgoing(self) -> bool | None:
        """The entry point passes it on. Otherwise it receives it."""
    @property
    def unused(self) -> bool | None:
        """SPIR-V: the entry point declares it, and its code never touches it."""
    @property
    def access_qualifiers(self) -> bool | None:
        """DXIL: a ray payload of a library that has payload access qualifiers."""
    @property
    def name(self) -> str | None:
        """Its name, if the file keeps it."""
    @property
    def location(self) -> int | None:
        """In SPIR-V, where it has one."""
    @property
    def size(self) -> int | None:
        """In bytes, by the rule of the format's API. Past 2^63 it is a string."""
    @property
    def type(self) -> str | None:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""

class WorkgroupConstants(Record):
    """For each axis whose size is a specialization constant, that constant's id."""
    @property
    def x(self) -> int | None:
        ...
    @property
    def y(self) -> int | None:
        ...
    @property
    def z(self) -> int | None:
        ...

class Resource(Block):
    """A declared resource. A buffer's type keys describe its block, or a Direct3D structured buffer's
    element."""
    @property
    def name(self) -> str | None:
        """The variable's name."""
    @property
    def kind(self) -> Literal["uniform_buffer", "storage_buffer", "uniform_texel_buffer", "storage_texel_buffer", "sampled_image", "storage_image", "sampler", "acceleration_structure", "combined_image_sampler", "input_attachment", "texture_buffer", "feedback_image", "tensor", "atomic_counter", "unknown"]:
        """The kind of descriptor."""
    @property
    def register_class(self) -> Literal["b", "t", "u", "s", "c", "i"] | None:
        """Direct3D's register class. In Direct3D 9, b is the boolean constants."""
    @property
    def set(self) -> int | None:
        """The descriptor set or register space."""
    @property
    def binding(self) -> int | None:
        """The binding or first register."""
    @property
    def count(self) -> int | None:
        """Of descriptors; 0 when unbounded."""
    @property
    def count_constant(self) -> int | None:
        """The id of the specialization constant that is exactly the count."""
    @property
    def arrayed(self) -> bool | None:
        """The image has layers."""
    @property
    def multisampled(self) -> bool | None:
        """The image has several samples a texel."""
    @property
    def depth(self) -> bool | None:
        """It is declared as a depth image, or sampled with a comparison."""
    @property
    def comparison(self) -> bool | None:
        """The sampler is declared or used for comparisons."""
    @property
    def read_only(self) -> bool | None:
        """By its declaration."""
    @property
    def write_only(self) -> bool | None:
        """By its declaration."""
    @property
    def structured(self) -> bool | None:
        """It is a structured buffer."""
    @property
    def byte_address(self) -> bool | None:
        """It is a byte-address buffer."""
    @property
    def append(self) -> bool | None:
        """It is an append buffer."""
    @property
    def consume(self) -> bool | None:
        """It is a consume buffer."""
    @property
    def has_counter(self) -> bool | None:
        """It has a counter."""
    @property
    def is_counter(self) -> bool | None:
        """It is another buffer's counter, in SPIR-V."""
    @property
    def rasterizer_ordered(self) -> bool | None:
        """It is a rasterizer-ordered view."""
    @property
    def coherent(self) -> bool | None:
        """It is globally coherent."""
    @property
    def reorder_coherent(self) -> bool | None:
        """It is coherent across thread reordering."""
    @property
    def volatile(self) -> bool | None:
        """It is volatile."""
    @property
    def specialized(self) -> bool | None:
        """Its count depends on a specialization constant."""
    @property
    def weight_image(self) -> bool | None:
        """It is a weight image of VK_QCOM_image_processing."""
    @property
    def block_match_image(self) -> bool | None:
        """It is a block-match image of VK_QCOM_image_processing."""
    @property
    def user_type(self) -> str | None:
        """The HLSL type, where SPIR-V keeps it."""
    @property
    def hlsl_type(self) -> str | None:
        """The type that declares a Direct3D resource, such as RWTexture2D<float4>, as far as the file
        tells."""
    @property
    def counter(self) -> int | None:
        """The index in resources of its counter, in SPIR-V."""
    @property
    def image_dimension(self) -> Literal["1d", "2d", "3d", "cube", "rectangle", "buffer", "subpass", "tile"] | None:
        """The shape of an image or a texel buffer."""
    @property
    def sampled_type(self) -> str | None:
        """The spelling of a texel's type."""
    @property
    def image_format(self) -> str | None:
        """As SPIR-V spells it, such as Rgba8."""
    @property
    def image_format_value(self) -> int | None:
        """SPIR-V's number for that format."""
    @property
    def tensor_rank(self) -> int | None:
        """A tensor's dimensions. Its element type is sampled_type."""
    @property
    def sample_count(self) -> int | None:
        """A multisampled image's declared samples."""
    @property
    def input_attachment_index(self) -> int | None:
        """The attachment that it reads."""
    @property
    def feedback(self) -> Literal["min_mip", "mip_region_used"] | None:
        """What a feedback image records."""
    @property
    def id(self) -> int | None:
        """The id of the SPIR-V variable."""
    @property
    def set_word(self) -> int | None:
        """Where its DescriptorSet's value is, in words from the module's start."""
    @property
    def binding_word(self) -> int | None:
        """Where its Binding's value is, in words from the module's start."""
    @property
    def size(self) -> int | None:
        """A buffer's bytes, with none for a runtime array's elements."""
    @property
    def stride(self) -> int | None:
        """The bytes of a Direct3D structured buffer's element."""
    @property
    def type(self) -> str | None:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def used_by(self) -> tuple[str, ...] | None:
        """The names of the entry points whose code reaches it. Left out only with uses_unknown."""
    @property
    def access(self) -> tuple[Literal["read", "write", "atomic", "query"], ...] | None:
        """What any entry point does with it."""
    @property
    def image_access(self) -> tuple[Literal["sampled", "fetched"], ...] | None:
        """Whether an image is read through a sampler, by texel coordinates, or both."""
    @property
    def layout(self) -> Literal["std140", "std430", "relaxed", "scalar", "invalid"] | None:
        """The strictest rule that a SPIR-V block keeps."""
    @property
    def needs_scalar_layout(self) -> bool | None:
        """Vulkan takes the block only with scalarBlockLayout."""
    @property
    def needs_standard_layout(self) -> bool | None:
        """The uniform buffer needs at least uniformBufferStandardLayout."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""
    @property
    def read_ranges(self) -> tuple[ByteRange, ...] | None:
        """For a constant buffer whose members are not known: the bytes that the code reads, in order."""

class PushConstants(Block):
    """A push-constant block, or a shader record."""
    @property
    def name(self) -> str | None:
        """Its name, if the file keeps it."""
    @property
    def offset(self) -> int | None:
        """Of its first byte."""
    @property
    def id(self) -> int | None:
        """The id of the SPIR-V variable."""
    @property
    def size(self) -> int:
        """From byte 0 to the end of its furthest member."""
    @property
    def type(self) -> str | None:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def used_by(self) -> tuple[str, ...] | None:
        """The names of the entry points whose code reaches it. Left out only with uses_unknown."""
    @property
    def access(self) -> tuple[Literal["read", "write", "atomic", "query"], ...] | None:
        """What any entry point does with it."""
    @property
    def layout(self) -> Literal["std140", "std430", "relaxed", "scalar", "invalid"] | None:
        """The strictest rule that a SPIR-V block keeps."""
    @property
    def needs_scalar_layout(self) -> bool | None:
        """Vulkan takes the block only with scalarBlockLayout."""
    @property
    def needs_standard_layout(self) -> bool | None:
        """The uniform buffer needs at least uniformBufferStandardLayout."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""
    @property
    def read_ranges(self) -> tuple[ByteRange, ...] | None:
        """For a constant buffer whose members are not known: the bytes that the code reads, in order."""

class HeapAccess(Block):
    """One way in which the code takes a descriptor from a heap. All but the first four keys are a
    resource's."""
    @property
    def heap(self) -> Literal["resource", "sampler"]:
        """The heap that it indexes."""
    @property
    def index(self) -> HeapIndex | None:
        """Where a heap's index comes from. Left out if the code computes it in any other way."""
    @property
    def non_uniform(self) -> bool | None:
        """The index is marked as differing between invocations."""
    @property
    def descriptor_stride(self) -> int | None:
        """The bytes from one descriptor to the next, if a SPIR-V module fixes that."""
    @property
    def name(self) -> str | None:
        """The variable's name."""
    @property
    def kind(self) -> Literal["uniform_buffer", "storage_buffer", "uniform_texel_buffer", "storage_texel_buffer", "sampled_image", "storage_image", "sampler", "acceleration_structure", "combined_image_sampler", "input_attachment", "texture_buffer", "feedback_image", "tensor", "atomic_counter", "unknown"]:
        """The kind of descriptor."""
    @property
    def register_class(self) -> Literal["b", "t", "u", "s", "c", "i"] | None:
        """Direct3D's register class. In Direct3D 9, b is the boolean constants."""
    @property
    def arrayed(self) -> bool | None:
        """The image has layers."""
    @property
    def multisampled(self) -> bool | None:
        """The image has several samples a texel."""
    @property
    def depth(self) -> bool | None:
        """It is declared as a depth image, or sampled with a comparison."""
    @property
    def comparison(self) -> bool | None:
        """The sampler is declared or used for comparisons."""
    @property
    def read_only(self) -> bool | None:
        """By its declaration."""
    @property
    def write_only(self) -> bool | None:
        """By its declaration."""
    @property
    def structured(self) -> bool | None:
        """It is a structured buffer."""
    @property
    def byte_address(self) -> bool | None:
        """It is a byte-address buffer."""
    @property
    def append(self) -> bool | None:
        """It is an append buffer."""
    @property
    def consume(self) -> bool | None:
        """It is a consume buffer."""
    @property
    def has_counter(self) -> bool | None:
        """It has a counter."""
    @property
    def is_counter(self) -> bool | None:
        """It is another buffer's counter, in SPIR-V."""
    @property
    def rasterizer_ordered(self) -> bool | None:
        """It is a rasterizer-ordered view."""
    @property
    def coherent(self) -> bool | None:
        """It is globally coherent."""
    @property
    def reorder_coherent(self) -> bool | None:
        """It is coherent across thread reordering."""
    @property
    def volatile(self) -> bool | None:
        """It is volatile."""
    @property
    def specialized(self) -> bool | None:
        """Its count depends on a specialization constant."""
    @property
    def weight_image(self) -> bool | None:
        """It is a weight image of VK_QCOM_image_processing."""
    @property
    def block_match_image(self) -> bool | None:
        """It is a block-match image of VK_QCOM_image_processing."""
    @property
    def user_type(self) -> str | None:
        """The HLSL type, where SPIR-V keeps it."""
    @property
    def hlsl_type(self) -> str | None:
        """The type that declares a Direct3D resource, such as RWTexture2D<float4>, as far as the file
        tells."""
    @property
    def counter(self) -> int | None:
        """The index in resources of its counter, in SPIR-V."""
    @property
    def image_dimension(self) -> Literal["1d", "2d", "3d", "cube", "rectangle", "buffer", "subpass", "tile"] | None:
        """The shape of an image or a texel buffer."""
    @property
    def sampled_type(self) -> str | None:
        """The spelling of a texel's type."""
    @property
    def image_format(self) -> str | None:
        """As SPIR-V spells it, such as Rgba8."""
    @property
    def image_format_value(self) -> int | None:
        """SPIR-V's number for that format."""
    @property
    def tensor_rank(self) -> int | None:
        """A tensor's dimensions. Its element type is sampled_type."""
    @property
    def sample_count(self) -> int | None:
        """A multisampled image's declared samples."""
    @property
    def input_attachment_index(self) -> int | None:
        """The attachment that it reads."""
    @property
    def feedback(self) -> Literal["min_mip", "mip_region_used"] | None:
        """What a feedback image records."""
    @property
    def id(self) -> int | None:
        """The id of the SPIR-V variable."""
    @property
    def size(self) -> int | None:
        """A buffer's bytes, with none for a runtime array's elements."""
    @property
    def stride(self) -> int | None:
        """The bytes of a Direct3D structured buffer's element."""
    @property
    def type(self) -> str | None:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def used_by(self) -> tuple[str, ...]:
        """The names of the entry points whose code reaches it. Left out only with uses_unknown."""
    @property
    def access(self) -> tuple[Literal["read", "write", "atomic", "query"], ...] | None:
        """What any entry point does with it."""
    @property
    def image_access(self) -> tuple[Literal["sampled", "fetched"], ...] | None:
        """Whether an image is read through a sampler, by texel coordinates, or both."""
    @property
    def layout(self) -> Literal["std140", "std430", "relaxed", "scalar", "invalid"] | None:
        """The strictest rule that a SPIR-V block keeps."""
    @property
    def needs_scalar_layout(self) -> bool | None:
        """Vulkan takes the block only with scalarBlockLayout."""
    @property
    def needs_standard_layout(self) -> bool | None:
        """The uniform buffer needs at least uniformBufferStandardLayout."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""
    @property
    def read_ranges(self) -> tuple[ByteRange, ...] | None:
        """For a constant buffer whose members are not known: the bytes that the code reads, in order."""

class HeapIndex(Record):
    """Where a heap's index comes from. Left out if the code computes it in any other way."""
    @property
    def constant(self) -> int | None:
        """It is this number."""
    @property
    def resource(self) -> int | None:
        """It is loaded from this one of resources."""
    @property
    def push_constants(self) -> int | None:
        """It is loaded from this one of push_constants."""
    @property
    def heap_access(self) -> int | None:
        """It is loaded from this one of heap_accesses."""
    @property
    def offset(self) -> int | None:
        """The byte that it is loaded from, with any computed array index taken as 0."""
    @property
    def member(self) -> str | None:
        """The member that it is loaded from, such as materials[].albedo."""

class ByteRange(Record):
    """Bytes of a buffer."""
    @property
    def offset(self) -> int:
        """The first byte."""
    @property
    def size(self) -> int | None:
        """Left out if a computed index may reach to the buffer's end."""

class RootSignature(Record):
    """A Direct3D 12 root signature, as `part show --json` gives it."""
    @property
    def hlsl(self) -> str:
        """All of it, as HLSL's RootSignature attribute takes it."""
    @property
    def version(self) -> str:
        """Of its binary form."""
    @property
    def flags(self) -> tuple[str, ...]:
        """Its D3D12_ROOT_SIGNATURE_FLAGS."""
    @property
    def parameters(self) -> tuple[RootParameter, ...]:
        """In the order of their slots."""
    @property
    def samplers(self) -> tuple[StaticSampler, ...]:
        """Its static samplers."""

class RootParameter(Record):
    """A descriptor table, root constants or a root descriptor."""
    @property
    def kind(self) -> str:
        """Its D3D12_ROOT_PARAMETER_TYPE."""
    @property
    def visibility(self) -> str | None:
        """The stages that see it."""
    @property
    def register_index(self) -> int | None:
        """Its register, unless it is a table."""
    @property
    def space(self) -> int | None:
        """That register's space."""
    @property
    def constant_count(self) -> int | None:
        """The 32-bit values of root constants."""
    @property
    def flags(self) -> tuple[str, ...] | None:
        """Its D3D12_ROOT_DESCRIPTOR_FLAGS."""
    @property
    def ranges(self) -> tuple[DescriptorRange, ...] | None:
        """A table's ranges."""

class DescriptorRange(Record):
    """A run of registers in a descriptor table."""
    @property
    def kind(self) -> str:
        """Its D3D12_DESCRIPTOR_RANGE_TYPE."""
    @property
    def count(self) -> int | None:
        """Of descriptors. Left out if it is unbounded."""
    @property
    def register_index(self) -> int | None:
        """The first register."""
    @property
    def space(self) -> int | None:
        """That register's space."""
    @property
    def offset(self) -> int | None:
        """In its table. Left out if it follows the range before."""
    @property
    def flags(self) -> tuple[str, ...] | None:
        """Its D3D12_DESCRIPTOR_RANGE_FLAGS."""

class StaticSampler(Record):
    """The fields of D3D12_STATIC_SAMPLER_DESC1."""
    @property
    def register_index(self) -> int | None:
        """Its register."""
    @property
    def space(self) -> int | None:
        """That register's space."""
    @property
    def visibility(self) -> str | None:
        """The stages that see it."""
    @property
    def filter(self) -> str | None:
        """Its D3D12_FILTER."""
    @property
    def address_u(self) -> str | None:
        """The address mode along u."""
    @property
    def address_v(self) -> str | None:
        """The address mode along v."""
    @property
    def address_w(self) -> str | None:
        """The address mode along w."""
    @property
    def mip_lod_bias(self) -> float | None:
        """What is added to the mip level."""
    @property
    def max_anisotropy(self) -> int | None:
        """For an anisotropic filter."""
    @property
    def comparison(self) -> str | None:
        """For a comparison filter."""
    @property
    def border_color(self) -> str | None:
        """For the border address mode."""
    @property
    def min_lod(self) -> float | None:
        """The lowest mip level."""
    @property
    def max_lod(self) -> float | None:
        """The highest mip level."""
    @property
    def flags(self) -> tuple[str, ...] | None:
        """Its D3D12_SAMPLER_FLAGS."""

class Subobject(Record):
    """A piece of a state object, as `part show --json` gives it. Its kind decides which keys it has."""
    @property
    def name(self) -> str | None:
        """Its name in the library."""
    @property
    def kind(self) -> str:
        """Its D3D12_STATE_SUBOBJECT_TYPE."""
    @property
    def associated(self) -> str | None:
        """The subobject that an association gives to its exports."""
    @property
    def max_payload_size(self) -> int | None:
        """In bytes."""
    @property
    def max_attribute_size(self) -> int | None:
        """In bytes."""
    @property
    def max_recursion_depth(self) -> int | None:
        """How deep rays may nest."""
    @property
    def hit_group_type(self) -> str | None:
        """The geometry that a hit group is for."""
    @property
    def any_hit(self) -> str | None:
        """A hit group's shader, or empty if it has none."""
    @property
    def closest_hit(self) -> str | None:
        """A hit group's shader, or empty if it has none."""
    @property
    def intersection(self) -> str | None:
        """A hit group's shader, or empty if it has none."""
    @property
    def exports(self) -> tuple[str, ...] | None:
        """An association's exports. With none, it is the default."""
    @property
    def flags(self) -> tuple[str, ...] | None:
        """A state object's or a pipeline's flags."""
    @property
    def root_signature(self) -> RootSignature | None:
        """A Direct3D 12 root signature, as `part show --json` gives it."""

class Member(Record):
    """A member of a struct."""
    @property
    def name(self) -> str | None:
        """Its name, if the file keeps it."""
    @property
    def offset(self) -> int | None:
        """From the start of the struct that holds it."""
    @property
    def size(self) -> int:
        """In bytes, by the rule of the format's API. Past 2^63 it is a string."""
    @property
    def register(self) -> int | None:
        """Direct3D 9: a constant's first register."""
    @property
    def register_count(self) -> int | None:
        """Direct3D 9: how many registers the compiler kept for it, which may be fewer than its type needs."""
    @property
    def bit_offset(self) -> int | None:
        """A bit field's first bit, in the word at its offset."""
    @property
    def bit_width(self) -> int | None:
        """A bit field's bits."""
    @property
    def default_bytes(self) -> str | None:
        """Its initial value in DXBC or Direct3D 9, as the buffer's bytes in hex."""
    @property
    def used(self) -> bool | None:
        """Whether any entry point uses any of it, with an array's elements counted as one. Left out where
        that is not known."""
    @property
    def type(self) -> str:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"]:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""

class Dimension(Record):
    """One dimension of an array."""
    @property
    def length(self) -> int:
        """0 for a runtime array."""
    @property
    def stride(self) -> int | None:
        """The bytes from one element to the next."""
    @property
    def specialized(self) -> bool | None:
        """The length depends on a specialization constant."""

class PointerTarget(Block):
    """What one or more pointers point to."""
    @property
    def size(self) -> int:
        """In bytes, by the rule of the format's API. Past 2^63 it is a string."""
    @property
    def type(self) -> str:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def array_stride(self) -> int | None:
        """The stride of an array's outermost dimension."""
    @property
    def dimensions(self) -> tuple[Dimension, ...] | None:
        """An array's dimensions, from the outermost."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"]:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""
    @property
    def minimum_width(self) -> int | None:
        """The least precision of a type such as min16float, in bits."""
    @property
    def rows(self) -> int | None:
        """A matrix's rows."""
    @property
    def columns(self) -> int | None:
        """A matrix's columns, or a vector's components."""
    @property
    def major(self) -> Literal["row", "column"] | None:
        """A matrix's major order, as the binary states it."""
    @property
    def matrix_stride(self) -> int | None:
        """The bytes from one of a matrix's major vectors to the next."""
    @property
    def struct(self) -> str | None:
        """A struct's own name."""
    @property
    def target(self) -> str | None:
        """The spelling of what a pointer points to."""
    @property
    def target_index(self) -> int | None:
        """Where in pointer_targets that is laid out."""
    @property
    def members(self) -> tuple[Member, ...] | None:
        """The members of a struct, or of an array's structs, in declaration order."""

class SpecializationConstant(Record):
    """A specialization constant."""
    @property
    def id(self) -> int:
        """Its SpecId."""
    @property
    def name(self) -> str | None:
        """Its name, if the file keeps it."""
    @property
    def default(self) -> bool | int | float:
        """The value in the shader."""
    @property
    def value(self) -> bool | int | float:
        """The value that this reflection was made with."""
    @property
    def type(self) -> str:
        """The type as people spell it, such as float4x3, Light[8] or Node*."""
    @property
    def type_kind(self) -> Literal["scalar", "vector", "matrix", "struct", "pointer", "opaque"] | None:
        """What the type is. For an array, this key and those that follow describe its innermost element."""
    @property
    def scalar(self) -> Literal["bool", "int", "uint", "float", "snorm", "unorm", "bfloat", "float_e4m3", "float_e5m2", "other_float"] | None:
        """The kind of each component."""
    @property
    def width(self) -> int | None:
        """The bits that a component takes up."""

class Info(Record):
    """What `info` prints: what a file is, and what its bytes are spent on."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"] | None:
        """What the file holds."""
    @property
    def size(self) -> int:
        """In bytes, without any wrapper."""
    @property
    def version(self) -> str | None:
        """Of SPIR-V, or the shader model."""
    @property
    def profile(self) -> str | None:
        """Such as ps_6_6."""
    @property
    def producer(self) -> str | None:
        """The tool that wrote it, with its version."""
    @property
    def contents(self) -> str | None:
        """What it holds, if that is not one shader."""
    @property
    def big_endian(self) -> bool | None:
        """For a format that has either byte order."""
    @property
    def id_bound(self) -> int | None:
        """SPIR-V: one more than the highest id."""
    @property
    def digest(self) -> str | None:
        """A container's digest as stored, in hex."""
    @property
    def digest_state(self) -> Literal["valid", "unsigned", "bypass", "wrong", "debug"] | None:
        """How that compares with the digest of its bytes."""
    @property
    def shader_hash(self) -> str | None:
        """The hash by which tools identify the shader, in hex."""
    @property
    def debug_name(self) -> str | None:
        """The name of its PDB."""
    @property
    def migoto_hash(self) -> str | None:
        """The hash by which 3Dmigoto names it by default, in hex."""
    @property
    def migoto_embedded_hash(self) -> str | None:
        """The same, with shader_hash = embedded."""
    @property
    def migoto_bytecode_hash(self) -> str | None:
        """The same, with shader_hash = bytecode."""
    @property
    def helix_hash(self) -> str | None:
        """The hash by which Helix Mod names it, in hex."""
    @property
    def function_count(self) -> int | None:
        """Of functions with bodies."""
    @property
    def block_count(self) -> int | None:
        """Of their basic blocks."""
    @property
    def instruction_count(self) -> int | None:
        """Of instructions."""
    @property
    def entry_points(self) -> tuple[StageEntry, ...]:
        """In the shader's order."""
    @property
    def sections(self) -> tuple[Section, ...]:
        """In the file's order."""
    @property
    def wrappers(self) -> tuple[Wrapper, ...] | None:
        """What the shader was in, from the outermost in."""

class StageEntry(Record):
    """An entry point's name and stage."""
    @property
    def name(self) -> str | None:
        """Left out if the file does not record it."""
    @property
    def stage(self) -> Literal["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute", "task", "mesh", "ray_generation", "intersection", "any_hit", "closest_hit", "miss", "callable", "node", "kernel", "function", "unknown"]:
        """Hull, domain, pixel and amplification shaders go by their Vulkan names."""

class Section(Record):
    """A container's part, or a run of SPIR-V instructions with one purpose."""
    @property
    def name(self) -> str:
        """Such as DXIL or types."""
    @property
    def offset(self) -> int:
        """In bytes."""
    @property
    def size(self) -> int:
        """In bytes."""
    @property
    def instruction_count(self) -> int | None:
        """Left out for a part."""
    @property
    def debug(self) -> bool:
        """Whether it is debug data."""

class Wrapper(Record):
    """A format that a shader arrived in. The keys from stage on are bgfx's."""
    @property
    def kind(self) -> Literal["array", "hex_text", "bgfx", "smolv", "pdb", "dxil_program", "bitcode", "reflection", "effect", "library", "other_data"]:
        """What it is."""
    @property
    def version(self) -> int | None:
        """Of the wrapper's format."""
    @property
    def arrays(self) -> tuple[SourceArray, ...] | None:
        """The arrays of a source text that hold shaders."""
    @property
    def stage(self) -> Literal["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute", "task", "mesh", "ray_generation", "intersection", "any_hit", "closest_hit", "miss", "callable", "node", "kernel", "function", "unknown"] | None:
        """Hull, domain, pixel and amplification shaders go by their Vulkan names."""
    @property
    def input_hash(self) -> int | None:
        """Of the names of its varying inputs."""
    @property
    def output_hash(self) -> int | None:
        """Of the names of its varying outputs."""
    @property
    def payload_offset(self) -> int | None:
        """From the start of the wrapper."""
    @property
    def payload_size(self) -> int | None:
        """In bytes."""
    @property
    def constant_buffer_size(self) -> int | None:
        """In bytes."""
    @property
    def workgroup_size(self) -> tuple[int, ...] | None:
        """Of a Metal compute shader."""
    @property
    def uniforms(self) -> tuple[BgfxUniform, ...] | None:
        """In the file's order."""
    @property
    def attributes(self) -> tuple[BgfxAttribute, ...] | None:
        """With SPIR-V, in the order of their locations."""

class SourceArray(Record):
    """An array in source text."""
    @property
    def name(self) -> str | None:
        """Left out if it has none."""
    @property
    def line(self) -> int | None:
        """Where it starts."""
    @property
    def size(self) -> int:
        """In bytes."""
    @property
    def chosen(self) -> bool:
        """Whether it is the one that was opened."""

class BgfxUniform(Record):
    """A uniform of a bgfx shader."""
    @property
    def name(self) -> str | None:
        """Its name."""
    @property
    def type(self) -> str | None:
        """Such as vec4, sampler or storage."""
    @property
    def type_code(self) -> int | None:
        """As stored, without its flags."""
    @property
    def array_length(self) -> int | None:
        """0 or 1 if it is not an array."""
    @property
    def register_index(self) -> int | None:
        """A constant's byte offset, or a resource's binding."""
    @property
    def register_count(self) -> int | None:
        """Of 16-byte registers."""
    @property
    def dimension(self) -> str | None:
        """Of a texture, such as 2d_array."""
    @property
    def component_type(self) -> str | None:
        """Of a texture, such as float."""
    @property
    def texture_format(self) -> int | None:
        """A value of bgfx's TextureFormat."""
    @property
    def fragment(self) -> bool:
        """It belongs to a fragment shader."""
    @property
    def sampler(self) -> bool:
        """It has the sampler flag."""
    @property
    def read_only(self) -> bool:
        """It has the read-only flag."""
    @property
    def comparison(self) -> bool:
        """It has the comparison flag."""

class BgfxAttribute(Record):
    """A vertex input of a bgfx shader."""
    @property
    def name(self) -> str | None:
        """Such as texcoord0. Left out for an input that bgfx does not feed."""
    @property
    def id(self) -> int | None:
        """As stored."""

class Verdict(Record):
    """What `verify` prints."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"] | None:
        """What the file holds."""
    @property
    def ok(self) -> bool | None:
        """Whether it is well formed. It is null if a limit stopped the check."""
    @property
    def digest_state(self) -> Literal["valid", "unsigned", "bypass", "wrong", "debug"] | None:
        """Left out for a format that has no digest."""
    @property
    def error(self) -> Failure | None:
        """Why it is not."""

class Failure(Record):
    """Why a file was refused."""
    @property
    def cause(self) -> str:
        """Such as malformed or digest."""
    @property
    def offset(self) -> int | None:
        """In bytes from the file's start."""
    @property
    def message(self) -> str:
        """One sentence."""

class Lines(Record):
    """What `lines` prints: each instruction with its source position."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"] | None:
        """What the file holds."""
    @property
    def has_source(self) -> bool:
        """Whether any instruction has a source position."""
    @property
    def has_references(self) -> bool:
        """False if the shader could not be reflected, so that what an instruction reaches is unknown."""
    @property
    def instructions(self) -> tuple[Instruction, ...]:
        """In the shader's order."""

class Instruction(Record):
    """An instruction of a function's body."""
    @property
    def function(self) -> str:
        """The function that it is in."""
    @property
    def index(self) -> int:
        """From 0 in its function."""
    @property
    def offset(self) -> int | None:
        """In bytes from the shader's start. DXIL has none."""
    @property
    def opcode(self) -> str:
        """As the listing spells it; for a dx.op call the operation, such as Sample."""
    @property
    def class_(self) -> Literal["other", "texture", "memory", "float", "integer", "double", "wave", "flow"]:
        """What kind of work it does."""
    @property
    def source(self) -> SourcePosition | None:
        """Left out if it has no line."""
    @property
    def reaches(self) -> tuple[Reference, ...] | None:
        """The things with names that it reaches."""

class SourcePosition(Record):
    """A place in the source."""
    @property
    def file(self) -> str:
        """As the compiler saw it. Never open it as it is."""
    @property
    def line(self) -> int:
        """From 1."""
    @property
    def column(self) -> int | None:
        """From 1."""
    @property
    def function(self) -> str | None:
        """The source's function that holds the line."""
    @property
    def inlined_at(self) -> tuple[SourcePosition, ...] | None:
        """The calls that inlined it, from the innermost."""

class Reference(Record):
    """Something with a name that an instruction reaches."""
    @property
    def kind(self) -> Literal["resource", "push_constants", "shader_record", "heap_access", "input", "output", "variable", "value"]:
        """What it is."""
    @property
    def name(self) -> str:
        """Such as Frame.lights[].color."""
    @property
    def index(self) -> int | None:
        """In the reflection's list of that kind."""
    @property
    def offset(self) -> int | None:
        """The first byte that is reached in a buffer."""
    @property
    def sampler_of_previous(self) -> bool | None:
        """The instruction samples the reference before this one with it."""

class Stats(Record):
    """What `stats` prints: instructions as they are written, and not as often as they would run."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"] | None:
        """What the file holds."""
    @property
    def shaders(self) -> int:
        """How many were counted."""
    @property
    def functions(self) -> int:
        """Those with a body."""
    @property
    def instructions(self) -> int:
        """In all."""
    @property
    def classes(self) -> Mapping[str, int]:
        """A count for each class of instruction."""
    @property
    def operations(self) -> Mapping[str, int]:
        """A count for each opcode, the commonest first."""
    @property
    def shaders_by_operation(self) -> Mapping[str, int] | None:
        """In a sum: how many shaders have each opcode."""

class Sources(Record):
    """What `source` prints: the embedded files, and how the compiler was run."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"] | None:
        """What the file holds."""
    @property
    def main_file(self) -> str | None:
        """Its name, even if its text is not among the files."""
    @property
    def entry_point(self) -> str | None:
        """As given to the compiler."""
    @property
    def profile(self) -> str | None:
        """Such as ps_6_0."""
    @property
    def defines(self) -> tuple[str, ...]:
        """Each is NAME or NAME=VALUE."""
    @property
    def arguments(self) -> tuple[str, ...]:
        """The compiler's arguments."""
    @property
    def files(self) -> tuple[SourceFile, ...]:
        """Those whose text is embedded."""

class SourceFile(Record):
    """An embedded source file."""
    @property
    def name(self) -> str:
        """As the compiler saw it. It may be empty, absolute or repeated, so never open it as it is."""
    @property
    def size(self) -> int:
        """In bytes."""
    @property
    def path(self) -> str | None:
        """Where the program saved it."""

class Parts(Record):
    """What `part list` prints."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """Which shader it is, in a file that holds several."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"] | None:
        """What the file holds."""
    @property
    def parts(self) -> tuple[Part, ...]:
        """In the container's order."""

class Part(Record):
    """A part of a container."""
    @property
    def name(self) -> str:
        """Such as DXIL."""
    @property
    def offset(self) -> int:
        """Of its bytes, in the container."""
    @property
    def size(self) -> int:
        """In bytes."""
    @property
    def description(self) -> str | None:
        """What it is for, if that is known."""

class Find(Record):
    """What `scan` prints for each shader."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """For a find in a compressed stream: the offset of each stream, and then its own."""
    @property
    def format(self) -> Literal["spirv", "dxil", "dxbc", "d3d9"] | None:
        """What the file holds."""
    @property
    def offset(self) -> int:
        """In the file, or in the unpacked stream."""
    @property
    def size(self) -> int:
        """In bytes."""
    @property
    def depth(self) -> int:
        """How many earlier finds it starts inside."""
    @property
    def profile(self) -> str | None:
        """Such as ps_6_6."""
    @property
    def contents(self) -> str | None:
        """What it holds, if that is not one shader."""
    @property
    def stages(self) -> tuple[Literal["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute", "task", "mesh", "ray_generation", "intersection", "any_hit", "closest_hit", "miss", "callable", "node", "kernel", "function", "unknown"], ...] | None:
        """Of its entry points. Left out if it could not be read."""
    @property
    def packing(self) -> tuple[str, ...] | None:
        """What it was packed in, from the outside in, such as gzip."""
    @property
    def output(self) -> str | None:
        """Where the program saved it."""

class Findings(Record):
    """What `check` prints."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """The pass, if the shaders are those of an effect's pass."""
    @property
    def files(self) -> tuple[str, ...]:
        """What each shader is called."""
    @property
    def stages(self) -> tuple[PipelineStage, ...]:
        """In the order that they run."""
    @property
    def findings(self) -> tuple[Finding, ...]:
        """Errors, warnings and notes."""
    @property
    def root_signature(self) -> str | None:
        """The file whose root signature was checked."""
    @property
    def ok(self) -> bool:
        """Whether no finding is an error."""

class PipelineStage(Record):
    """One stage of a pipeline."""
    @property
    def file(self) -> str:
        """Its shader."""
    @property
    def name(self) -> str | None:
        """Its entry point."""
    @property
    def stage(self) -> Literal["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute", "task", "mesh", "ray_generation", "intersection", "any_hit", "closest_hit", "miss", "callable", "node", "kernel", "function", "unknown"]:
        """Hull, domain, pixel and amplification shaders go by their Vulkan names."""

class Finding(Record):
    """Something that does not fit, or is worth knowing."""
    @property
    def severity(self) -> Literal["note", "warning", "error"]:
        """How much it matters."""
    @property
    def code(self) -> str:
        """Such as missing_output. Programs may rely on it, but not on the sentences."""
    @property
    def first(self) -> FindingSide | None:
        """The earlier stage's side."""
    @property
    def second(self) -> FindingSide | None:
        """The later stage's side."""
    @property
    def message(self) -> str:
        """Names both sides."""
    @property
    def advice(self) -> str | None:
        """What to change."""
    @property
    def rule(self) -> str | None:
        """Where the API states the rule, such as a VUID."""

class FindingSide(Record):
    """One side of a finding."""
    @property
    def file(self) -> str | None:
        """Its shader, or its root signature."""
    @property
    def stage(self) -> int | None:
        """In stages. Left out for the root signature."""
    @property
    def subject(self) -> str | None:
        """The variable, row or resource. Left out if this side lacks it."""

class Layout(Record):
    """What `layout` prints: the stages' bindings, merged."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """The pass, if the shaders are those of an effect's pass."""
    @property
    def files(self) -> tuple[str, ...]:
        """What each shader is called."""
    @property
    def stages(self) -> tuple[PipelineStage, ...]:
        """In the order that they run."""
    @property
    def sets(self) -> tuple[LayoutSet, ...]:
        """By number."""
    @property
    def push_constant_ranges(self) -> tuple[PushRange, ...] | None:
        """Vulkan only."""
    @property
    def root_signature(self) -> str | None:
        """Direct3D only: one that covers the stages, as HLSL."""
    @property
    def embedded_root_signature(self) -> str | None:
        """The first shader that embeds a root signature."""
    @property
    def not_compared(self) -> tuple[str, ...] | None:
        """A sentence for each binding whose declarations were not all compared, and so may disagree."""

class LayoutSet(Record):
    """A descriptor set, or a register space."""
    @property
    def set(self) -> int:
        """Its number."""
    @property
    def bindings(self) -> tuple[LayoutBinding, ...]:
        """By register class, then by binding."""

class LayoutBinding(Record):
    """One binding of a merged layout."""
    @property
    def name(self) -> str | None:
        """As the first stage that declares it has it."""
    @property
    def kind(self) -> str:
        """A resource's kind, or mutable."""
    @property
    def register_class(self) -> str | None:
        """Direct3D only."""
    @property
    def binding(self) -> int:
        """Its number."""
    @property
    def count(self) -> int:
        """0 when unbounded."""
    @property
    def stages(self) -> tuple[Literal["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute", "task", "mesh", "ray_generation", "intersection", "any_hit", "closest_hit", "miss", "callable", "node", "kernel", "function", "unknown"], ...]:
        """Those that bind it."""
    @property
    def descriptor_type(self) -> int | None:
        """A VkDescriptorType."""
    @property
    def mutable_descriptor_types(self) -> tuple[int, ...] | None:
        """Each VkDescriptorType that a mutable descriptor must allow."""
    @property
    def stage_flags(self) -> int | None:
        """VkShaderStageFlags."""

class PushRange(Record):
    """A range of push constants."""
    @property
    def offset(self) -> int:
        """In bytes."""
    @property
    def size(self) -> int:
        """In bytes."""
    @property
    def stages(self) -> tuple[Literal["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment", "compute", "task", "mesh", "ray_generation", "intersection", "any_hit", "closest_hit", "miss", "callable", "node", "kernel", "function", "unknown"], ...]:
        """Those that use it."""
    @property
    def stage_flags(self) -> int:
        """VkShaderStageFlags."""

class Changes(Record):
    """What `diff` prints."""
    @property
    def schema(self) -> int:
        """Later releases add keys and values without changing this."""
    @property
    def member(self) -> str | None:
        """The pass, if the shaders are those of an effect's pass."""
    @property
    def files(self) -> tuple[str, ...]:
        """What each shader is called."""
    @property
    def formats(self) -> tuple[Literal["spirv", "dxil", "dxbc", "d3d9"], ...]:
        """Of the old shader and the new one."""
    @property
    def verdict(self) -> Literal["same", "compatible", "breaking", "alike", "unlike", "no_buffers"]:
        """About the interface. The last three are for shaders of two APIs."""
    @property
    def breaks(self) -> bool:
        """Whether any change breaks an application that was built for the old shader."""
    @property
    def code_changed(self) -> bool | None:
        """Left out if the code could not be compared."""
    @property
    def across_apis(self) -> bool:
        """Then only the bytes of their buffers are compared."""
    @property
    def compared_buffers(self) -> int:
        """How many buffers were compared."""
    @property
    def changes(self) -> tuple[Change, ...]:
        """To the interface."""
    @property
    def not_compared(self) -> tuple[Gap, ...]:
        """Unless this is empty, no changes does not prove that the shaders agree."""
    @property
    def code_diff(self) -> str | None:
        """The unified diff of the code, if it was asked for."""

class Change(Record):
    """One change to a shader's interface."""
    @property
    def kind(self) -> Literal["added", "removed", "moved", "retyped", "resized", "renamed", "altered"]:
        """What happened."""
    @property
    def subject(self) -> Literal["entry_point", "resource", "push_constants", "member", "input", "output", "specialization_constant", "heap_access", "shader_record", "payload", "root_signature", "subobject", "requirement", "shader"]:
        """To what."""
    @property
    def path(self) -> str:
        """Such as Scene.lights[].color."""
    @property
    def breaks(self) -> bool:
        """It breaks an application that was built for the old shader."""
    @property
    def before(self) -> str | None:
        """In words, such as offset 16."""
    @property
    def after(self) -> str | None:
        """In words."""
    @property
    def reason(self) -> str | None:
        """Why it breaks, where a rule of check decided that."""

class Gap(Record):
    """Something that could not be compared, so it may have changed."""
    @property
    def subject(self) -> Literal["entry_point", "resource", "push_constants", "member", "input", "output", "specialization_constant", "heap_access", "shader_record", "payload", "root_signature", "subobject", "requirement", "shader"]:
        """What it is."""
    @property
    def path(self) -> str | None:
        """Left out if the subject says it all."""
    @property
    def reason(self) -> str:
        """In words."""
