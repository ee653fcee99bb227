/* Where Direct3D states its rules. The files are those of Microsoft's DirectX-Specs. */
#ifndef USH_PIPELINE_CHECK_DIRECT3D_RULES_H
#define USH_PIPELINE_CHECK_DIRECT3D_RULES_H

#define FUNCTIONAL_SPEC(section) "D3D11.3 Functional Specification, " section
#define BINDING_SPEC(section) "ResourceBinding.md, " section
#define MESH_SPEC(section) "MeshShader.md, " section
#define RAY_SPEC(section) "Raytracing.md, " section
#define GRAPH_SPEC(section) "WorkGraphs.md, " section
#define HEAP_RULE "HLSL_SM_6_6_DynamicResources.md, Root Signature Changes"
#define LOCAL_FLAG_RULE RAY_SPEC("D3D12_ROOT_SIGNATURE_FLAG_LOCAL_ROOT_SIGNATURE")
#define LOCAL_ROOT_RULE RAY_SPEC("Local root signatures vs global root signatures")
/* The runtime refuses more than the specifications state. */
#define RUNTIME_RULE "Direct3D 12's validation at pipeline creation"

#endif
