# Written by tools/generate_records.py from the schemas in docs/. Do not edit.
"""The classes of the results. Each attribute is the JSON key of that name, or None."""
from ._block import Block
from ._record import Record, as_mapping, as_number, describe


class Reflection(Record):
    """One shader's reflection. A key that does not apply, or that the file does not record, is left out."""
    __slots__ = ()


class EntryPoint(Record):
    """An entry point, or a function that a library exports."""
    __slots__ = ()


class Use(Record):
    """What one entry point does with a resource, a push-constant block, a heap access or a shader record."""
    __slots__ = ()


class Sampling(Record):
    """An image and the sampler that it is sampled with."""
    __slots__ = ()


class Variable(Record):
    """An input or output: a variable in SPIR-V, a signature row in Direct3D."""
    __slots__ = ()


class VertexAttribute(Record):
    """What a vertex buffer must feed to one location."""
    __slots__ = ()


class Tessellation(Record):
    """The tessellator's state."""
    __slots__ = ()


class Geometry(Record):
    """A geometry shader's state."""
    __slots__ = ()


class Mesh(Record):
    """A mesh shader's state."""
    __slots__ = ()


class Node(Record):
    """A work-graph node."""
    __slots__ = ()


class NodeRecord(Record):
    """A node's input or output."""
    __slots__ = ()


class Argument(Record):
    """An OpenCL kernel's argument."""
    __slots__ = ()


class Payload(Record):
    """Data that one shader passes to another."""
    __slots__ = ()


class WorkgroupConstants(Record):
    """For each axis whose size is a specialization constant, that constant's id."""
    __slots__ = ()


class Resource(Block):
    """A declared resource. A buffer's type keys describe its block, or a Direct3D structured buffer's
    element."""
    __slots__ = ()


class PushConstants(Block):
    """A push-constant block, or a shader record."""
    __slots__ = ()


class HeapAccess(Block):
    """One way in which the code takes a descriptor from a heap. All but the first four keys are a
    resource's."""
    __slots__ = ()


class HeapIndex(Record):
    """Where a heap's index comes from. Left out if the code computes it in any other way."""
    __slots__ = ()


class ByteRange(Record):
    """Bytes of a buffer."""
    __slots__ = ()


class RootSignature(Record):
    """A Direct3D 12 root signature, as `part show --json` gives it."""
    __slots__ = ()


class RootParameter(Record):
    """A descriptor table, root constants or a root descriptor."""
    __slots__ = ()


class DescriptorRange(Record):
    """A run of registers in a descriptor table."""
    __slots__ = ()


class StaticSampler(Record):
    """The fields of D3D12_STATIC_SAMPLER_DESC1."""
    __slots__ = ()


class Subobject(Record):
    """A piece of a state object, as `part show --json` gives it. Its kind decides which keys it has."""
    __slots__ = ()


class Member(Record):
    """A member of a struct."""
    __slots__ = ()


class Dimension(Record):
    """One dimension of an array."""
    __slots__ = ()


class PointerTarget(Block):
    """What one or more pointers point to."""
    __slots__ = ()


class SpecializationConstant(Record):
    """A specialization constant."""
    __slots__ = ()


class Info(Record):
    """What `info` prints: what a file is, and what its bytes are spent on."""
    __slots__ = ()


class StageEntry(Record):
    """An entry point's name and stage."""
    __slots__ = ()


class Section(Record):
    """A container's part, or a run of SPIR-V instructions with one purpose."""
    __slots__ = ()


class Wrapper(Record):
    """A format that a shader arrived in. The keys from stage on are bgfx's."""
    __slots__ = ()


class SourceArray(Record):
    """An array in source text."""
    __slots__ = ()


class BgfxUniform(Record):
    """A uniform of a bgfx shader."""
    __slots__ = ()


class BgfxAttribute(Record):
    """A vertex input of a bgfx shader."""
    __slots__ = ()


class Verdict(Record):
    """What `verify` prints."""
    __slots__ = ()


class Failure(Record):
    """Why a file was refused."""
    __slots__ = ()


class Lines(Record):
    """What `lines` prints: each instruction with its source position."""
    __slots__ = ()


class Instruction(Record):
    """An instruction of a function's body."""
    __slots__ = ()


class SourcePosition(Record):
    """A place in the source."""
    __slots__ = ()


class Reference(Record):
    """Something with a name that an instruction reaches."""
    __slots__ = ()


class Stats(Record):
    """What `stats` prints: instructions as they are written, and not as often as they would run."""
    __slots__ = ()


class Sources(Record):
    """What `source` prints: the embedded files, and how the compiler was run."""
    __slots__ = ()


class SourceFile(Record):
    """An embedded source file."""
    __slots__ = ()


class Parts(Record):
    """What `part list` prints."""
    __slots__ = ()


class Part(Record):
    """A part of a container."""
    __slots__ = ()


class Find(Record):
    """What `scan` prints for each shader."""
    __slots__ = ()


class Findings(Record):
    """What `check` prints."""
    __slots__ = ()


class PipelineStage(Record):
    """One stage of a pipeline."""
    __slots__ = ()


class Finding(Record):
    """Something that does not fit, or is worth knowing."""
    __slots__ = ()


class FindingSide(Record):
    """One side of a finding."""
    __slots__ = ()


class Layout(Record):
    """What `layout` prints: the stages' bindings, merged."""
    __slots__ = ()


class LayoutSet(Record):
    """A descriptor set, or a register space."""
    __slots__ = ()


class LayoutBinding(Record):
    """One binding of a merged layout."""
    __slots__ = ()


class PushRange(Record):
    """A range of push constants."""
    __slots__ = ()


class Changes(Record):
    """What `diff` prints."""
    __slots__ = ()


class Change(Record):
    """One change to a shader's interface."""
    __slots__ = ()


class Gap(Record):
    """Something that could not be compared, so it may have changed."""
    __slots__ = ()


describe(Reflection, schema=None, member=None, format=None, version_major=None, version_minor=None,
         uses_unknown=None, root_signature_unknown=None, capabilities=[], capability_values=[], extensions=[],
         feature_flags=int, features=[], needs_scalar_layout=None, entry_points=[EntryPoint],
         resources=[Resource], push_constants=[PushConstants], heap_accesses=[HeapAccess],
         shader_records=[PushConstants], specialization_constants=[SpecializationConstant],
         pointer_targets=[PointerTarget], root_signature=RootSignature, subobjects=[Subobject])
describe(EntryPoint, name=None, mangled_name=None, stage=None, workgroup_size=[],
         workgroup_constants=WorkgroupConstants, early_depth=None, writes_depth=None,
         depth_greater_equal=None, depth_less_equal=None, per_sample=None, uses_resource_heap=None,
         uses_sampler_heap=None, specialized_workgroup=None, discards=None, transform_feedback=None,
         nv_mesh_shading=None, min_wave_size=None, max_wave_size=None, preferred_wave_size=None,
         shared_memory_size=None, payload_size=None, attribute_size=None, tessellation=Tessellation,
         geometry=Geometry, mesh=Mesh, node=Node, inputs=[Variable], outputs=[Variable],
         patch_constants=[Variable], primitive_outputs=[Variable], arguments=[Argument], payloads=[Payload],
         uses=[Use], samplings=[Sampling])
describe(Use, resource=None, push_constants=None, heap_access=None, shader_record=None, name=None, access=[],
         image_access=[], used_members=[])
describe(Sampling, image=None, sampler=None)
describe(Variable, name=None, location=None, location_count=None, component=None, blend_index=None,
         builtin=None, builtin_value=None, semantic=None, semantic_index=None, system_value=None,
         register=None, mask=None, used_mask=None, stream=None, interpolation=None, centroid=None,
         sample=None, patch=None, per_primitive=None, invariant=None, arrayed=None, unused=None,
         passthrough=None, per_view=None, initialized=None, vertex_format=None, vertex_format_value=None,
         attributes=[VertexAttribute], id=None, location_word=None, type=None, array_stride=None,
         dimensions=[Dimension], type_kind=None, scalar=None, width=None, minimum_width=None, rows=None,
         columns=None, major=None, matrix_stride=None, struct=None, target=None, target_index=None,
         members=[Variable])
describe(VertexAttribute, location=None, format=None, format_value=None)
describe(Tessellation, domain=None, partitioning=None, winding=None, makes_points=None,
         input_control_points=None, output_control_points=None, max_factor=float)
describe(Geometry, input_primitive=None, input_control_points=None, output_primitive=None, max_vertices=None,
         invocations=None, stream_mask=None)
describe(Mesh, output_primitive=None, max_vertices=None, max_primitives=None)
describe(Node, name=None, index=None, launch=None, is_program_entry=None, dispatch_grid=[],
         max_dispatch_grid=[], max_recursion_depth=None, local_root_table_index=None, shares_input_with=None,
         shares_input_with_index=None, inputs=[NodeRecord], outputs=[NodeRecord])
describe(NodeRecord, node_name=None, node_index=None, read_write=None, empty=None, array=None, sparse=None,
         tracks_sharing=None, coherent=None, size=None, alignment=None, max_records=None,
         max_records_shared_with=None, array_size=None, dispatch_grid_offset=None,
         dispatch_grid_components=None, dispatch_grid_width=None, type=None, array_stride=None,
         dimensions=[Dimension], type_kind=None, scalar=None, width=None, minimum_width=None, rows=None,
         columns=None, major=None, matrix_stride=None, struct=None, target=None, target_index=None,
         members=[Member])
describe(Argument, name=None, address_space=None, access_qualifier=None, by_value=None, size=int, type=None,
         array_stride=None, dimensions=[Dimension], type_kind=None, scalar=None, width=None,
         minimum_width=None, rows=None, columns=None, major=None, matrix_stride=None, struct=None,
         target=None, target_index=None, members=[Member])
describe(Payload, kind=None, outgoing=None, unused=None, access_qualifiers=None, name=None, location=None,
         size=int, type=None, array_stride=None, dimensions=[Dimension], type_kind=None, scalar=None,
         width=None, minimum_width=None, rows=None, columns=None, major=None, matrix_stride=None, struct=None,
         target=None, target_index=None, members=[Member])
describe(WorkgroupConstants, x=None, y=None, z=None)
describe(Resource, name=None, kind=None, register_class=None, set=None, binding=None, count=None,
         count_constant=None, arrayed=None, multisampled=None, depth=None, comparison=None, read_only=None,
         write_only=None, structured=None, byte_address=None, append=None, consume=None, has_counter=None,
         is_counter=None, rasterizer_ordered=None, coherent=None, reorder_coherent=None, volatile=None,
         specialized=None, weight_image=None, block_match_image=None, user_type=None, hlsl_type=None,
         counter=None, image_dimension=None, sampled_type=None, image_format=None, image_format_value=None,
         tensor_rank=None, sample_count=None, input_attachment_index=None, feedback=None, id=None,
         set_word=None, binding_word=None, size=int, stride=None, type=None, array_stride=None,
         dimensions=[Dimension], type_kind=None, scalar=None, width=None, minimum_width=None, rows=None,
         columns=None, major=None, matrix_stride=None, struct=None, target=None, target_index=None,
         used_by=[], access=[], image_access=[], layout=None, needs_scalar_layout=None,
         needs_standard_layout=None, members=[Member], read_ranges=[ByteRange])
describe(PushConstants, name=None, offset=None, id=None, size=int, type=None, array_stride=None,
         dimensions=[Dimension], type_kind=None, scalar=None, width=None, minimum_width=None, rows=None,
         columns=None, major=None, matrix_stride=None, struct=None, target=None, target_index=None,
         used_by=[], access=[], layout=None, needs_scalar_layout=None, needs_standard_layout=None,
         members=[Member], read_ranges=[ByteRange])
describe(HeapAccess, heap=None, index=HeapIndex, non_uniform=None, descriptor_stride=None, name=None,
         kind=None, register_class=None, arrayed=None, multisampled=None, depth=None, comparison=None,
         read_only=None, write_only=None, structured=None, byte_address=None, append=None, consume=None,
         has_counter=None, is_counter=None, rasterizer_ordered=None, coherent=None, reorder_coherent=None,
         volatile=None, specialized=None, weight_image=None, block_match_image=None, user_type=None,
         hlsl_type=None, counter=None, image_dimension=None, sampled_type=None, image_format=None,
         image_format_value=None, tensor_rank=None, sample_count=None, input_attachment_index=None,
         feedback=None, id=None, size=int, stride=None, type=None, array_stride=None, dimensions=[Dimension],
         type_kind=None, scalar=None, width=None, minimum_width=None, rows=None, columns=None, major=None,
         matrix_stride=None, struct=None, target=None, target_index=None, used_by=[], access=[],
         image_access=[], layout=None, needs_scalar_layout=None, needs_standard_layout=None, members=[Member],
         read_ranges=[ByteRange])
describe(HeapIndex, constant=None, resource=None, push_constants=None, heap_access=None, offset=None,
         member=None)
describe(ByteRange, offset=None, size=None)
describe(RootSignature, hlsl=None, version=None, flags=[], parameters=[RootParameter],
         samplers=[StaticSampler])
describe(RootParameter, kind=None, visibility=None, register_index=None, space=None, constant_count=None,
         flags=[], ranges=[DescriptorRange])
describe(DescriptorRange, kind=None, count=None, register_index=None, space=None, offset=None, flags=[])
describe(StaticSampler, register_index=None, space=None, visibility=None, filter=None, address_u=None,
         address_v=None, address_w=None, mip_lod_bias=float, max_anisotropy=None, comparison=None,
         border_color=None, min_lod=float, max_lod=float, flags=[])
describe(Subobject, name=None, kind=None, associated=None, max_payload_size=None, max_attribute_size=None,
         max_recursion_depth=None, hit_group_type=None, any_hit=None, closest_hit=None, intersection=None,
         exports=[], flags=[], root_signature=RootSignature)
describe(Member, name=None, offset=None, size=int, register=None, register_count=None, bit_offset=None,
         bit_width=None, default_bytes=None, used=None, type=None, array_stride=None, dimensions=[Dimension],
         type_kind=None, scalar=None, width=None, minimum_width=None, rows=None, columns=None, major=None,
         matrix_stride=None, struct=None, target=None, target_index=None, members=[Member])
describe(Dimension, length=None, stride=None, specialized=None)
describe(PointerTarget, size=int, type=None, array_stride=None, dimensions=[Dimension], type_kind=None,
         scalar=None, width=None, minimum_width=None, rows=None, columns=None, major=None, matrix_stride=None,
         struct=None, target=None, target_index=None, members=[Member])
describe(SpecializationConstant, id=None, name=None, default=as_number, value=as_number, type=None,
         type_kind=None, scalar=None, width=None)
describe(Info, schema=None, member=None, format=None, size=None, version=None, profile=None, producer=None,
         contents=None, big_endian=None, id_bound=None, digest=None, digest_state=None, shader_hash=None,
         debug_name=None, migoto_hash=None, migoto_embedded_hash=None, migoto_bytecode_hash=None,
         helix_hash=None, function_count=None, block_count=None, instruction_count=None,
         entry_points=[StageEntry], sections=[Section], wrappers=[Wrapper])
describe(StageEntry, name=None, stage=None)
describe(Section, name=None, offset=None, size=None, instruction_count=None, debug=None)
describe(Wrapper, kind=None, version=None, arrays=[SourceArray], stage=None, input_hash=None,
         output_hash=None, payload_offset=None, payload_size=None, constant_buffer_size=None,
         workgroup_size=[], uniforms=[BgfxUniform], attributes=[BgfxAttribute])
describe(SourceArray, name=None, line=None, size=None, chosen=None)
describe(BgfxUniform, name=None, type=None, type_code=None, array_length=None, register_index=None,
         register_count=None, dimension=None, component_type=None, texture_format=None, fragment=None,
         sampler=None, read_only=None, comparison=None)
describe(BgfxAttribute, name=None, id=None)
describe(Verdict, schema=None, member=None, format=None, ok=None, digest_state=None, error=Failure)
describe(Failure, cause=None, offset=None, message=None)
describe(Lines, schema=None, member=None, format=None, has_source=None, has_references=None,
         instructions=[Instruction])
describe(Instruction, function=None, index=None, offset=None, opcode=None, class_=None, source=SourcePosition,
         reaches=[Reference])
describe(SourcePosition, file=None, line=None, column=None, function=None, inlined_at=[SourcePosition])
describe(Reference, kind=None, name=None, index=None, offset=None, sampler_of_previous=None)
describe(Stats, schema=None, member=None, format=None, shaders=None, functions=None, instructions=None,
         classes=as_mapping, operations=as_mapping, shaders_by_operation=as_mapping)
describe(Sources, schema=None, member=None, format=None, main_file=None, entry_point=None, profile=None,
         defines=[], arguments=[], files=[SourceFile])
describe(SourceFile, name=None, size=None, path=None)
describe(Parts, schema=None, member=None, format=None, parts=[Part])
describe(Part, name=None, offset=None, size=None, description=None)
describe(Find, schema=None, member=None, format=None, offset=None, size=None, depth=None, profile=None,
         contents=None, stages=[], packing=[], output=None)
describe(Findings, schema=None, member=None, files=[], stages=[PipelineStage], findings=[Finding],
         root_signature=None, ok=None)
describe(PipelineStage, file=None, name=None, stage=None)
describe(Finding, severity=None, code=None, first=FindingSide, second=FindingSide, message=None, advice=None,
         rule=None)
describe(FindingSide, file=None, stage=None, subject=None)
describe(Layout, schema=None, member=None, files=[], stages=[PipelineStage], sets=[LayoutSet],
         push_constant_ranges=[PushRange], root_signature=None, embedded_root_signature=None, not_compared=[])
describe(LayoutSet, set=None, bindings=[LayoutBinding])
describe(LayoutBinding, name=None, kind=None, register_class=None, binding=None, count=None, stages=[],
         descriptor_type=None, mutable_descriptor_types=[], stage_flags=None)
describe(PushRange, offset=None, size=None, stages=[], stage_flags=None)
describe(Changes, schema=None, member=None, files=[], formats=[], verdict=None, breaks=None,
         code_changed=None, across_apis=None, compared_buffers=None, changes=[Change], not_compared=[Gap],
         code_diff=None)
describe(Change, kind=None, subject=None, path=None, breaks=None, before=None, after=None, reason=None)
describe(Gap, subject=None, path=None, reason=None)
