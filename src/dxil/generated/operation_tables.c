/* Written by tools/generate_dxil_operations.py from the operation database of DXC v1.9.2607.
 * Do not edit. */
/* clang-format off */
#include "dxil/read/operations.h"

#define NO_HANDLES {{{0, 0}}, 0, false}

const char ushi_dxil_operations_release[] = "v1.9.2607";

static const char *const operand_names[] = {
    "index", "index", "value", "regIndex", "index", "component", "regIndex", "index", "component", "value",
    "inputSigId", "rowIndex", "colIndex", "gsVertexAxis", "outputSigId", "rowIndex", "colIndex", "value",
    "value", "a", "b", "a", "b", "c", "width", "offset", "value", "replacedValue", "ax", "ay", "bx", "by",
    "ax", "ay", "az", "bx", "by", "bz", "ax", "ay", "az", "aw", "bx", "by", "bz", "bw", "resourceClass",
    "rangeId", "index", "nonUniformIndex", "handle", "byteOffset", "alignment", "handle", "regIndex", "srv",
    "sampler", "coord0", "coord1", "coord2", "coord3", "offset0", "offset1", "offset2", "clamp", "srv",
    "sampler", "coord0", "coord1", "coord2", "coord3", "offset0", "offset1", "offset2", "bias", "clamp",
    "srv", "sampler", "coord0", "coord1", "coord2", "coord3", "offset0", "offset1", "offset2", "LOD", "srv",
    "sampler", "coord0", "coord1", "coord2", "coord3", "offset0", "offset1", "offset2", "ddx0", "ddx1",
    "ddx2", "ddy0", "ddy1", "ddy2", "clamp", "srv", "sampler", "coord0", "coord1", "coord2", "coord3",
    "offset0", "offset1", "offset2", "compareValue", "clamp", "srv", "sampler", "coord0", "coord1", "coord2",
    "coord3", "offset0", "offset1", "offset2", "compareValue", "srv", "mipLevelOrSampleCount", "coord0",
    "coord1", "coord2", "offset0", "offset1", "offset2", "srv", "coord0", "coord1", "coord2", "value0",
    "value1", "value2", "value3", "mask", "srv", "index", "wot", "uav", "coord0", "coord1", "value0",
    "value1", "value2", "value3", "mask", "uav", "inc", "status", "handle", "mipLevel", "srv", "sampler",
    "coord0", "coord1", "coord2", "coord3", "offset0", "offset1", "channel", "srv", "sampler", "coord0",
    "coord1", "coord2", "coord3", "offset0", "offset1", "channel", "compareValue", "srv", "index", "handle",
    "atomicOp", "offset0", "offset1", "offset2", "newValue", "handle", "offset0", "offset1", "offset2",
    "compareValue", "newValue", "barrierMode", "handle", "sampler", "coord0", "coord1", "coord2", "clamped",
    "condition", "inputSigId", "inputRowIndex", "inputColIndex", "offsetX", "offsetY", "inputSigId",
    "inputRowIndex", "inputColIndex", "sampleIndex", "inputSigId", "inputRowIndex", "inputColIndex",
    "component", "streamId", "lo", "hi", "inputSigId", "row", "col", "index", "inputSigId", "row", "col",
    "outputSigID", "row", "col", "value", "cond", "value", "lane", "value", "op", "sop", "value", "op",
    "value", "quadLane", "inputSigId", "inputRowIndex", "inputColIndex", "VertexID", "srv", "index",
    "elementOffset", "mask", "alignment", "uav", "index", "elementOffset", "value0", "value1", "value2",
    "value3", "mask", "alignment", "col", "row", "col", "AccelerationStructure", "RayFlags",
    "InstanceInclusionMask", "RayContributionToHitGroupIndex",
    "MultiplierForGeometryContributionToShaderIndex", "MissShaderIndex", "Origin_X", "Origin_Y", "Origin_Z",
    "TMin", "Direction_X", "Direction_Y", "Direction_Z", "TMax", "payload", "THit", "HitKind", "Attributes",
    "ShaderIndex", "Parameter", "Resource", "acc", "ax", "ay", "bx", "by", "acc", "a", "b", "value", "mask0",
    "mask1", "mask2", "mask3", "op", "sop", "value", "mask0", "mask1", "mask2", "mask3", "numVertices",
    "numPrimitives", "PrimitiveIndex", "VertexIndex0", "VertexIndex1", "VertexIndex2", "outputSigId",
    "rowIndex", "colIndex", "value", "vertexIndex", "outputSigId", "rowIndex", "colIndex", "value",
    "primitiveIndex", "threadGroupCountX", "threadGroupCountY", "threadGroupCountZ", "payload", "feedbackTex",
    "sampledTex", "sampler", "c0", "c1", "c2", "c3", "clamp", "feedbackTex", "sampledTex", "sampler", "c0",
    "c1", "c2", "c3", "bias", "clamp", "feedbackTex", "sampledTex", "sampler", "c0", "c1", "c2", "c3", "lod",
    "feedbackTex", "sampledTex", "sampler", "c0", "c1", "c2", "c3", "ddx0", "ddx1", "ddx2", "ddy0", "ddy1",
    "ddy2", "clamp", "constRayFlags", "rayQueryHandle", "accelerationStructure", "rayFlags",
    "instanceInclusionMask", "origin_X", "origin_Y", "origin_Z", "tMin", "direction_X", "direction_Y",
    "direction_Z", "tMax", "rayQueryHandle", "rayQueryHandle", "t", "rayQueryHandle", "row", "col",
    "rayQueryHandle", "component", "res", "props", "bind", "index", "nonUniformIndex", "index", "samplerHeap",
    "nonUniformIndex", "unpackMode", "pk", "packMode", "x", "y", "z", "w", "cond", "op", "srv", "sampler",
    "coord0", "coord1", "coord2", "coord3", "offset0", "offset1", "srv", "sampler", "coord0", "coord1",
    "coord2", "coord3", "offset0", "offset1", "offset2", "compareValue", "lod", "srv", "coord0", "coord1",
    "coord2", "value0", "value1", "value2", "value3", "mask", "sampleIdx", "output", "numRecords",
    "perThread", "recordhandle", "arrayIndex", "output", "count", "perThread", "output", "input",
    "MemoryTypeFlags", "SemanticFlags", "object", "SemanticFlags", "MetadataIdx", "NodeOutputHandle",
    "ArrayIndex", "node", "props", "noderecord", "props", "srv", "sampler", "coord0", "coord1", "coord2",
    "coord3", "offset0", "offset1", "offset2", "compareValue", "ddx0", "ddx1", "ddx2", "ddy0", "ddy1", "ddy2",
    "clamp", "srv", "sampler", "coord0", "coord1", "coord2", "coord3", "offset0", "offset1", "offset2",
    "compareValue", "bias", "clamp", "constRayFlags", "constRayQueryFlags", "accelerationStructure",
    "rayFlags", "instanceInclusionMask", "rayContributionToHitGroupIndex",
    "multiplierForGeometryContributionToHitGroupIndex", "missShaderIndex", "Origin_X", "Origin_Y", "Origin_Z",
    "TMin", "Direction_X", "Direction_Y", "Direction_Z", "TMax", "payload", "rayQueryHandle", "HitKind",
    "CommittedAttribs", "RayFlags", "MissShaderIndex", "Origin_X", "Origin_Y", "Origin_Z", "TMin",
    "Direction_X", "Direction_Y", "Direction_Z", "TMax", "hitObject", "payload", "hitObject", "coherenceHint",
    "numCoherenceHintBitsFromLSB", "hitObject", "hitObject", "component", "hitObject", "row", "col",
    "hitObject", "shaderTableIndex", "hitObject", "offset", "hitObject", "attributes", "buf", "index",
    "elementOffset", "alignment", "uav", "index", "elementOffset", "value0", "alignment", "a", "matrixA",
    "matrixB", "matrixC", "srcMatrix", "transpose", "handle", "offset", "stride", "layout", "align", "memory",
    "offset", "stride", "layout", "matrix", "matrix", "threadLocalIndex", "matrix", "threadLocalIndex",
    "value", "matrix", "handle", "offset", "stride", "layout", "align", "matrix", "memory", "offset",
    "stride", "layout", "matrixA", "matrixB", "matrixLHS", "matrixRHS", "matrix", "isOutputSigned",
    "inputVector", "interpretation", "matrix", "isOutputSigned", "inputVector", "inputInterpretation",
    "biasVector", "biasInterpretation", "vectorA", "vectorB", "inputVector", "inputInterpretation",
    "outputInterpretation", "vector", "handle", "offset", "align",
};

const dxil_operation ushi_dxil_operations[] = {
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* TempRegLoad */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* TempRegStore */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* MinPrecXRegLoad */
    {4, NO_HANDLES, {0xffff, 0, 0}}, /* MinPrecXRegStore */
    {4, NO_HANDLES, {0xffff, 0, 0}}, /* LoadInput */
    {4, NO_HANDLES, {0xffff, 0, 0}}, /* StoreOutput */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* FAbs */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Saturate */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* IsNaN */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* IsInf */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* IsFinite */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* IsNormal */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Cos */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Sin */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Tan */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Acos */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Asin */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Atan */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Hcos */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Hsin */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Htan */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Exp */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Frc */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Log */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Sqrt */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Rsqrt */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Round_ne */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Round_ni */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Round_pi */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Round_z */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Bfrev */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* Countbits */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* FirstbitLo */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* FirstbitHi */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* FirstbitSHi */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* FMax */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* FMin */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* IMax */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* IMin */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* UMax */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* UMin */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* IMul */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* UMul */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* UDiv */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* UAddc */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* USubb */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* FMad */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* Fma */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* IMad */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* UMad */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* Msad */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* Ibfe */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* Ubfe */
    {4, NO_HANDLES, {0xffff, 0, 0}}, /* Bfi */
    {4, NO_HANDLES, {0xffff, 0, 0}}, /* Dot2 */
    {6, NO_HANDLES, {0xffff, 0, 0}}, /* Dot3 */
    {8, NO_HANDLES, {0xffff, 0, 0}}, /* Dot4 */
    {4, NO_HANDLES, {0xffff, 0, 0}}, /* CreateHandle */
    {3, {{{1, USH_ACCESS_READ}}, 0, false}, {0xffff, 0, 0}}, /* CBufferLoad */
    {2, {{{1, USH_ACCESS_READ}}, 0, false}, {0xffff, 0, 0}}, /* CBufferLoadLegacy */
    {10, {{{1, USH_ACCESS_READ}}, 2, false}, {0xe061, 0, TRAIT_DERIVATIVE}}, /* Sample */
    {11, {{{1, USH_ACCESS_READ}}, 2, false}, {0xe061, 0, TRAIT_DERIVATIVE}}, /* SampleBias */
    {10, {{{1, USH_ACCESS_READ}}, 2, false}, {0xffff, 0, 0}}, /* SampleLevel */
    {16, {{{1, USH_ACCESS_READ}}, 2, false}, {0xffff, 0, 0}}, /* SampleGrad */
    {11, {{{1, USH_ACCESS_READ}}, 2, true}, {0xe061, 0, TRAIT_DERIVATIVE}}, /* SampleCmp */
    {10, {{{1, USH_ACCESS_READ}}, 2, true}, {0xffff, 0, 0}}, /* SampleCmpLevelZero */
    {8, {{{1, USH_ACCESS_READ}}, 0, false}, {0xffff, 0, 0}}, /* TextureLoad */
    {9, {{{1, USH_ACCESS_WRITE}}, 0, false}, {0xffff, 0, 0}}, /* TextureStore */
    {3, {{{1, USH_ACCESS_READ}}, 0, false}, {0xffff, 0, 0}}, /* BufferLoad */
    {8, {{{1, USH_ACCESS_WRITE}}, 0, false}, {0xffff, 0, 0}}, /* BufferStore */
    {2, {{{1, USH_ACCESS_ATOMIC}}, 0, false}, {0xffff, 0, 0}}, /* BufferUpdateCounter */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* CheckAccessFullyMapped */
    {2, {{{1, USH_ACCESS_QUERY}}, 0, false}, {0xffff, 0, 0}}, /* GetDimensions */
    {9, {{{1, USH_ACCESS_READ}}, 2, false}, {0xffff, 0, 0}}, /* TextureGather */
    {10, {{{1, USH_ACCESS_READ}}, 2, true}, {0xffff, 0, 0}}, /* TextureGatherCmp */
    {2, {{{1, USH_ACCESS_QUERY}}, 0, false}, {0xffff, 0, 0}}, /* Texture2DMSGetSamplePosition */
    {1, NO_HANDLES, {0x1, 0, 0}}, /* RenderTargetGetSamplePosition */
    {0, NO_HANDLES, {0x1, 0, 0}}, /* RenderTargetGetSampleCount */
    {6, {{{1, USH_ACCESS_ATOMIC}}, 0, false}, {0xffff, 0, 0}}, /* AtomicBinOp */
    {6, {{{1, USH_ACCESS_ATOMIC}}, 0, false}, {0xffff, 0, 0}}, /* AtomicCompareExchange */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_BARRIER}}, /* Barrier */
    {6, {{{1, USH_ACCESS_QUERY}}, 2, false}, {0xe061, 0, TRAIT_DERIVATIVE}}, /* CalculateLOD */
    {1, NO_HANDLES, {0x1, 0, 0}}, /* Discard */
    {1, NO_HANDLES, {0xe061, 0, TRAIT_DERIVATIVE}}, /* DerivCoarseX */
    {1, NO_HANDLES, {0xe061, 0, TRAIT_DERIVATIVE}}, /* DerivCoarseY */
    {1, NO_HANDLES, {0xe061, 0, TRAIT_DERIVATIVE}}, /* DerivFineX */
    {1, NO_HANDLES, {0xe061, 0, TRAIT_DERIVATIVE}}, /* DerivFineY */
    {5, NO_HANDLES, {0x1, 0, 0}}, /* EvalSnapped */
    {4, NO_HANDLES, {0x1, 0, 0}}, /* EvalSampleIndex */
    {3, NO_HANDLES, {0x1, 0, 0}}, /* EvalCentroid */
    {0, NO_HANDLES, {0x1, 0, 0}}, /* SampleIndex */
    {0, NO_HANDLES, {0x1, 0, 0}}, /* Coverage */
    {0, NO_HANDLES, {0x1, 0, 0}}, /* InnerCoverage */
    {1, NO_HANDLES, {0xe020, 0, 0}}, /* ThreadId */
    {1, NO_HANDLES, {0xe020, 0, 0}}, /* GroupId */
    {1, NO_HANDLES, {0xe020, 0, 0}}, /* ThreadIdInGroup */
    {0, NO_HANDLES, {0xe020, 0, 0}}, /* FlattenedThreadIdInGroup */
    {1, NO_HANDLES, {0x4, 0, 0}}, /* EmitStream */
    {1, NO_HANDLES, {0x4, 0, 0}}, /* CutStream */
    {1, NO_HANDLES, {0x4, 0, 0}}, /* EmitThenCutStream */
    {0, NO_HANDLES, {0x4, 0, 0}}, /* GSInstanceID */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* MakeDouble */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* SplitDouble */
    {4, NO_HANDLES, {0x18, 0, 0}}, /* LoadOutputControlPoint */
    {3, NO_HANDLES, {0x18, 0, 0}}, /* LoadPatchConstant */
    {1, NO_HANDLES, {0x10, 0, 0}}, /* DomainLocation */
    {4, NO_HANDLES, {0x8, 0, 0}}, /* StorePatchConstant */
    {0, NO_HANDLES, {0x8, 0, 0}}, /* OutputControlPointID */
    {0, NO_HANDLES, {0x1c, 0, 0}}, /* PrimitiveID */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* CycleCounterLegacy */
    {0, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveIsFirstLane */
    {0, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveGetLaneIndex */
    {0, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveGetLaneCount */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveAnyTrue */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveAllTrue */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveActiveAllEqual */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveActiveBallot */
    {2, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveReadLaneAt */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveReadLaneFirst */
    {3, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveActiveOp */
    {2, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveActiveBit */
    {3, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WavePrefixOp */
    {2, NO_HANDLES, {0xe061, 0, TRAIT_WAVE}}, /* QuadReadLaneAt */
    {2, NO_HANDLES, {0xe061, 0, TRAIT_WAVE}}, /* QuadOp */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* BitcastI16toF16 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* BitcastF16toI16 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* BitcastI32toF32 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* BitcastF32toI32 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* BitcastI64toF64 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* BitcastF64toI64 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* LegacyF32ToF16 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* LegacyF16ToF32 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* LegacyDoubleToFloat */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* LegacyDoubleToSInt32 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* LegacyDoubleToUInt32 */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WaveAllBitCount */
    {1, NO_HANDLES, {0xffff, 0, TRAIT_WAVE}}, /* WavePrefixBitCount */
    {4, NO_HANDLES, {0x1, 1, 0}}, /* AttributeAtVertex */
    {0, NO_HANDLES, {0x201f, 1, 0}}, /* ViewID */
    {5, {{{1, USH_ACCESS_READ}}, 0, false}, {0xffff, 0, 0}}, /* RawBufferLoad */
    {9, {{{1, USH_ACCESS_WRITE}}, 0, false}, {0xffff, 0, 0}}, /* RawBufferStore */
    {0, NO_HANDLES, {0x740, 3, 0}}, /* InstanceID */
    {0, NO_HANDLES, {0x740, 3, 0}}, /* InstanceIndex */
    {0, NO_HANDLES, {0x740, 3, 0}}, /* HitKind */
    {0, NO_HANDLES, {0xf40, 3, 0}}, /* RayFlags */
    {1, NO_HANDLES, {0x1fc0, 3, 0}}, /* DispatchRaysIndex */
    {1, NO_HANDLES, {0x1fc0, 3, 0}}, /* DispatchRaysDimensions */
    {1, NO_HANDLES, {0xf40, 3, 0}}, /* WorldRayOrigin */
    {1, NO_HANDLES, {0xf40, 3, 0}}, /* WorldRayDirection */
    {1, NO_HANDLES, {0x740, 3, 0}}, /* ObjectRayOrigin */
    {1, NO_HANDLES, {0x740, 3, 0}}, /* ObjectRayDirection */
    {2, NO_HANDLES, {0x740, 3, 0}}, /* ObjectToWorld */
    {2, NO_HANDLES, {0x740, 3, 0}}, /* WorldToObject */
    {0, NO_HANDLES, {0xf40, 3, 0}}, /* RayTMin */
    {0, NO_HANDLES, {0xf40, 3, 0}}, /* RayTCurrent */
    {0, NO_HANDLES, {0x200, 3, 0}}, /* IgnoreHit */
    {0, NO_HANDLES, {0x200, 3, 0}}, /* AcceptHitAndEndSearch */
    {15, {{{1, USH_ACCESS_READ}}, 0, false}, {0xcc0, 3, 0}}, /* TraceRay */
    {3, NO_HANDLES, {0x140, 3, 0}}, /* ReportHit */
    {2, NO_HANDLES, {0x1cc0, 3, 0}}, /* CallShader */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* CreateHandleForLib */
    {0, NO_HANDLES, {0x740, 3, 0}}, /* PrimitiveIndex */
    {5, NO_HANDLES, {0xffff, 4, 0}}, /* Dot2AddHalf */
    {3, NO_HANDLES, {0xffff, 4, 0}}, /* Dot4AddI8Packed */
    {3, NO_HANDLES, {0xffff, 4, 0}}, /* Dot4AddU8Packed */
    {1, NO_HANDLES, {0xffff, 5, TRAIT_WAVE}}, /* WaveMatch */
    {7, NO_HANDLES, {0xffff, 5, TRAIT_WAVE}}, /* WaveMultiPrefixOp */
    {5, NO_HANDLES, {0xffff, 5, TRAIT_WAVE}}, /* WaveMultiPrefixBitCount */
    {2, NO_HANDLES, {0x2000, 5, 0}}, /* SetMeshOutputCounts */
    {4, NO_HANDLES, {0x2000, 5, 0}}, /* EmitIndices */
    {0, NO_HANDLES, {0x2000, 5, 0}}, /* GetMeshPayload */
    {5, NO_HANDLES, {0x2000, 5, 0}}, /* StoreVertexOutput */
    {5, NO_HANDLES, {0x2000, 5, 0}}, /* StorePrimitiveOutput */
    {4, NO_HANDLES, {0x4000, 5, 0}}, /* DispatchMesh */
    {8, {{{1, USH_ACCESS_WRITE}, {2, USH_ACCESS_QUERY}}, 3, false}, {0x41, 5, TRAIT_FEEDBACK}}, /* WriteSamplerFeedback */
    {9, {{{1, USH_ACCESS_WRITE}, {2, USH_ACCESS_QUERY}}, 3, false}, {0x41, 5, TRAIT_FEEDBACK}}, /* WriteSamplerFeedbackBias */
    {8, {{{1, USH_ACCESS_WRITE}, {2, USH_ACCESS_QUERY}}, 3, false}, {0xffff, 5, TRAIT_FEEDBACK}}, /* WriteSamplerFeedbackLevel */
    {14, {{{1, USH_ACCESS_WRITE}, {2, USH_ACCESS_QUERY}}, 3, false}, {0xffff, 5, TRAIT_FEEDBACK}}, /* WriteSamplerFeedbackGrad */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* AllocateRayQuery */
    {12, {{{2, USH_ACCESS_READ}}, 0, false}, {0xffff, 5, 0}}, /* RayQuery_TraceRayInline */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_Proceed */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_Abort */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommitNonOpaqueTriangleHit */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommitProceduralPrimitiveHit */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedStatus */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateType */
    {3, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateObjectToWorld3x4 */
    {3, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateWorldToObject3x4 */
    {3, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedObjectToWorld3x4 */
    {3, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedWorldToObject3x4 */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateProceduralPrimitiveNonOpaque */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateTriangleFrontFace */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedTriangleFrontFace */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateTriangleBarycentrics */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedTriangleBarycentrics */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_RayFlags */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_WorldRayOrigin */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_WorldRayDirection */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_RayTMin */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateTriangleRayT */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedRayT */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateInstanceIndex */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateInstanceID */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateGeometryIndex */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidatePrimitiveIndex */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateObjectRayOrigin */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateObjectRayDirection */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedInstanceIndex */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedInstanceID */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedGeometryIndex */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedPrimitiveIndex */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedObjectRayOrigin */
    {2, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedObjectRayDirection */
    {0, NO_HANDLES, {0x740, 5, 0}}, /* GeometryIndex */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CandidateInstanceContributionToHitGroupIndex */
    {1, NO_HANDLES, {0xffff, 5, 0}}, /* RayQuery_CommittedInstanceContributionToHitGroupIndex */
    {2, {{{1, 0}}, 0, false}, {0xffff, 0, 0}}, /* AnnotateHandle */
    {3, NO_HANDLES, {0xffff, 0, 0}}, /* CreateHandleFromBinding */
    {3, NO_HANDLES, {0xffff, 6, 0}}, /* CreateHandleFromHeap */
    {2, NO_HANDLES, {0xffff, 6, 0}}, /* Unpack4x8 */
    {5, NO_HANDLES, {0xffff, 6, 0}}, /* Pack4x8 */
    {0, NO_HANDLES, {0xffff, 6, 0}}, /* IsHelperLane */
    {2, NO_HANDLES, {0xe061, 0, TRAIT_WAVE}}, /* QuadVote */
    {8, {{{1, USH_ACCESS_READ}}, 2, false}, {0xffff, 7, 0}}, /* TextureGatherRaw */
    {11, {{{1, USH_ACCESS_READ}}, 2, true}, {0xffff, 7, 0}}, /* SampleCmpLevel */
    {10, {{{1, USH_ACCESS_WRITE}}, 0, false}, {0xffff, 7, 0}}, /* TextureStoreSample */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved0 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved1 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved2 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved3 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved4 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved5 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved6 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved7 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved8 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved9 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved10 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* Reserved11 */
    {3, NO_HANDLES, {0x8000, 8, 0}}, /* AllocateNodeOutputRecords */
    {2, NO_HANDLES, {0x8000, 8, 0}}, /* GetNodeRecordPtr */
    {3, NO_HANDLES, {0x8000, 8, 0}}, /* IncrementOutputCount */
    {1, NO_HANDLES, {0x8000, 8, 0}}, /* OutputComplete */
    {1, NO_HANDLES, {0x8000, 8, 0}}, /* GetInputRecordCount */
    {1, NO_HANDLES, {0x8000, 8, 0}}, /* FinishedCrossGroupSharing */
    {2, NO_HANDLES, {0xffff, 0, TRAIT_BARRIER}}, /* BarrierByMemoryType */
    {2, {{{1, 0}}, 0, false}, {0xffff, 8, TRAIT_BARRIER}}, /* BarrierByMemoryHandle */
    {2, NO_HANDLES, {0x8000, 8, TRAIT_BARRIER}}, /* BarrierByNodeRecordHandle */
    {1, NO_HANDLES, {0x8000, 8, 0}}, /* CreateNodeOutputHandle */
    {2, NO_HANDLES, {0x8000, 8, 0}}, /* IndexNodeHandle */
    {2, NO_HANDLES, {0x8000, 8, 0}}, /* AnnotateNodeHandle */
    {1, NO_HANDLES, {0x8000, 8, 0}}, /* CreateNodeInputRecordHandle */
    {2, NO_HANDLES, {0x8000, 8, 0}}, /* AnnotateNodeRecordHandle */
    {1, NO_HANDLES, {0x8000, 8, 0}}, /* NodeOutputIsValid */
    {0, NO_HANDLES, {0x8000, 8, 0}}, /* GetRemainingRecursionLevels */
    {17, {{{1, USH_ACCESS_READ}}, 2, true}, {0xffff, 8, 0}}, /* SampleCmpGrad */
    {12, {{{1, USH_ACCESS_READ}}, 2, true}, {0xe061, 8, TRAIT_DERIVATIVE}}, /* SampleCmpBias */
    {0, NO_HANDLES, {0x2, 8, 0}}, /* StartVertexLocation */
    {0, NO_HANDLES, {0x2, 8, 0}}, /* StartInstanceLocation */
    {2, NO_HANDLES, {0xffff, 9, 0}}, /* AllocateRayQuery2 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedA0 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedA1 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedA2 */
    {15, {{{1, USH_ACCESS_READ}}, 0, false}, {0xcc0, 9, 0}}, /* HitObject_TraceRay */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_FromRayQuery */
    {3, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_FromRayQueryWithAttrs */
    {10, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_MakeMiss */
    {0, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_MakeNop */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_Invoke */
    {3, NO_HANDLES, {0xc0, 9, 0}}, /* MaybeReorderThread */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_IsMiss */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_IsHit */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_IsNop */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_RayFlags */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_RayTMin */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_RayTCurrent */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_WorldRayOrigin */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_WorldRayDirection */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_ObjectRayOrigin */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_ObjectRayDirection */
    {3, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_ObjectToWorld3x4 */
    {3, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_WorldToObject3x4 */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_GeometryIndex */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_InstanceIndex */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_InstanceID */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_PrimitiveIndex */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_HitKind */
    {1, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_ShaderTableIndex */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_SetShaderTableIndex */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_LoadLocalRootTableConstant */
    {2, NO_HANDLES, {0xcc0, 9, 0}}, /* HitObject_Attributes */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedB28 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedB29 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedB30 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC0 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC1 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC2 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC3 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC4 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC5 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC6 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC7 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC8 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedC9 */
    {4, {{{1, USH_ACCESS_READ}}, 0, false}, {0xffff, 9, 0}}, /* RawBufferVectorLoad */
    {5, {{{1, USH_ACCESS_WRITE}}, 0, false}, {0xffff, 9, 0}}, /* RawBufferVectorStore */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedD0 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedD1 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedD2 */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedD3 */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* VectorReduceAnd */
    {1, NO_HANDLES, {0xffff, 0, 0}}, /* VectorReduceOr */
    {2, NO_HANDLES, {0xffff, 0, 0}}, /* FDot */
    {0, NO_HANDLES, {0xffff, 10, 0}}, /* ExperimentalNop */
    {0, NO_HANDLES, {0xe020, 10, TRAIT_WAVE | TRAIT_GROUP}}, /* GetGroupWaveIndex */
    {0, NO_HANDLES, {0xe020, 10, TRAIT_WAVE | TRAIT_GROUP}}, /* GetGroupWaveCount */
    {0, NO_HANDLES, {0x640, 10, 0}}, /* ClusterID */
    {1, NO_HANDLES, {0xffff, 10, 0}}, /* RayQuery_CandidateClusterID */
    {1, NO_HANDLES, {0xffff, 10, 0}}, /* RayQuery_CommittedClusterID */
    {1, NO_HANDLES, {0xcc0, 10, 0}}, /* HitObject_ClusterID */
    {0, NO_HANDLES, {0x640, 10, 0}}, /* TriangleObjectPosition */
    {1, NO_HANDLES, {0xffff, 10, 0}}, /* RayQuery_CandidateTriangleObjectPosition */
    {1, NO_HANDLES, {0xffff, 10, 0}}, /* RayQuery_CommittedTriangleObjectPosition */
    {1, NO_HANDLES, {0xcc0, 10, 0}}, /* HitObject_TriangleObjectPosition */
    {3, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixMultiplyAccumulate */
    {1, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgFillMatrix */
    {2, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgCopyConvertMatrix */
    {5, {{{1, USH_ACCESS_READ}}, 0, false}, {0xffff, 10, 0}}, /* LinAlgMatrixLoadFromDescriptor */
    {4, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixLoadFromMemory */
    {1, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixLength */
    {2, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixGetCoordinate */
    {2, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixGetElement */
    {3, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixSetElement */
    {6, {{{2, USH_ACCESS_WRITE}}, 0, false}, {0x20, 10, 0}}, /* LinAlgMatrixStoreToDescriptor */
    {5, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixStoreToMemory */
    {0, NO_HANDLES, {0xffff, 10, 0}}, /* LinAlgMatrixQueryAccumulatorLayout */
    {2, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixMultiply */
    {2, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixAccumulate */
    {4, NO_HANDLES, {0xffff, 10, 0}}, /* LinAlgMatVecMul */
    {6, NO_HANDLES, {0xffff, 10, 0}}, /* LinAlgMatVecMulAdd */
    {6, {{{2, USH_ACCESS_ATOMIC}}, 0, false}, {0xffff, 10, 0}}, /* LinAlgMatrixAccumulateToDescriptor */
    {5, NO_HANDLES, {0x20, 10, 0}}, /* LinAlgMatrixAccumulateToMemory */
    {2, NO_HANDLES, {0xffff, 10, 0}}, /* LinAlgMatrixOuterProduct */
    {3, NO_HANDLES, {0xffff, 10, 0}}, /* LinAlgConvert */
    {4, {{{2, USH_ACCESS_ATOMIC}}, 0, false}, {0xffff, 10, 0}}, /* LinAlgVectorAccumulateToDescriptor */
    {0, NO_HANDLES, {0xffff, 0, 0}}, /* ReservedE0 */
    {0, NO_HANDLES, {0xffff, 10, 0}}, /* DebugBreak */
    {0, NO_HANDLES, {0xffff, 10, 0}}, /* IsDebuggerPresent */
};

const operation_names ushi_dxil_operation_names[] = {
    {{0x0, "TempRegLoad", 1, operand_names + 0}, "TempRegLoad(index)", 18},
    {{0x1, "TempRegStore", 2, operand_names + 1}, "TempRegStore(index,value)", 25},
    {{0x2, "MinPrecXRegLoad", 3, operand_names + 3}, "MinPrecXRegLoad(regIndex,index,component)", 41},
    {{0x3, "MinPrecXRegStore", 4, operand_names + 6}, "MinPrecXRegStore(regIndex,index,component,value)", 48},
    {{0x4, "LoadInput", 4, operand_names + 10}, "LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)", 52},
    {{0x5, "StoreOutput", 4, operand_names + 14}, "StoreOutput(outputSigId,rowIndex,colIndex,value)", 48},
    {{0x6, "FAbs", 1, operand_names + 18}, "FAbs(value)", 11},
    {{0x7, "Saturate", 1, operand_names + 18}, "Saturate(value)", 15},
    {{0x8, "IsNaN", 1, operand_names + 18}, "IsNaN(value)", 12},
    {{0x9, "IsInf", 1, operand_names + 18}, "IsInf(value)", 12},
    {{0xa, "IsFinite", 1, operand_names + 18}, "IsFinite(value)", 15},
    {{0xb, "IsNormal", 1, operand_names + 18}, "IsNormal(value)", 15},
    {{0xc, "Cos", 1, operand_names + 18}, "Cos(value)", 10},
    {{0xd, "Sin", 1, operand_names + 18}, "Sin(value)", 10},
    {{0xe, "Tan", 1, operand_names + 18}, "Tan(value)", 10},
    {{0xf, "Acos", 1, operand_names + 18}, "Acos(value)", 11},
    {{0x10, "Asin", 1, operand_names + 18}, "Asin(value)", 11},
    {{0x11, "Atan", 1, operand_names + 18}, "Atan(value)", 11},
    {{0x12, "Hcos", 1, operand_names + 18}, "Hcos(value)", 11},
    {{0x13, "Hsin", 1, operand_names + 18}, "Hsin(value)", 11},
    {{0x14, "Htan", 1, operand_names + 18}, "Htan(value)", 11},
    {{0x15, "Exp", 1, operand_names + 18}, "Exp(value)", 10},
    {{0x16, "Frc", 1, operand_names + 18}, "Frc(value)", 10},
    {{0x17, "Log", 1, operand_names + 18}, "Log(value)", 10},
    {{0x18, "Sqrt", 1, operand_names + 18}, "Sqrt(value)", 11},
    {{0x19, "Rsqrt", 1, operand_names + 18}, "Rsqrt(value)", 12},
    {{0x1a, "Round_ne", 1, operand_names + 18}, "Round_ne(value)", 15},
    {{0x1b, "Round_ni", 1, operand_names + 18}, "Round_ni(value)", 15},
    {{0x1c, "Round_pi", 1, operand_names + 18}, "Round_pi(value)", 15},
    {{0x1d, "Round_z", 1, operand_names + 18}, "Round_z(value)", 14},
    {{0x1e, "Bfrev", 1, operand_names + 18}, "Bfrev(value)", 12},
    {{0x1f, "Countbits", 1, operand_names + 18}, "Countbits(value)", 16},
    {{0x20, "FirstbitLo", 1, operand_names + 18}, "FirstbitLo(value)", 17},
    {{0x21, "FirstbitHi", 1, operand_names + 18}, "FirstbitHi(value)", 17},
    {{0x22, "FirstbitSHi", 1, operand_names + 18}, "FirstbitSHi(value)", 18},
    {{0x23, "FMax", 2, operand_names + 19}, "FMax(a,b)", 9},
    {{0x24, "FMin", 2, operand_names + 19}, "FMin(a,b)", 9},
    {{0x25, "IMax", 2, operand_names + 19}, "IMax(a,b)", 9},
    {{0x26, "IMin", 2, operand_names + 19}, "IMin(a,b)", 9},
    {{0x27, "UMax", 2, operand_names + 19}, "UMax(a,b)", 9},
    {{0x28, "UMin", 2, operand_names + 19}, "UMin(a,b)", 9},
    {{0x29, "IMul", 2, operand_names + 19}, "IMul(a,b)", 9},
    {{0x2a, "UMul", 2, operand_names + 19}, "UMul(a,b)", 9},
    {{0x2b, "UDiv", 2, operand_names + 19}, "UDiv(a,b)", 9},
    {{0x2c, "UAddc", 2, operand_names + 19}, "UAddc(a,b)", 10},
    {{0x2d, "USubb", 2, operand_names + 19}, "USubb(a,b)", 10},
    {{0x2e, "FMad", 3, operand_names + 21}, "FMad(a,b,c)", 11},
    {{0x2f, "Fma", 3, operand_names + 21}, "Fma(a,b,c)", 10},
    {{0x30, "IMad", 3, operand_names + 21}, "IMad(a,b,c)", 11},
    {{0x31, "UMad", 3, operand_names + 21}, "UMad(a,b,c)", 11},
    {{0x32, "Msad", 3, operand_names + 21}, "Msad(a,b,c)", 11},
    {{0x33, "Ibfe", 3, operand_names + 21}, "Ibfe(a,b,c)", 11},
    {{0x34, "Ubfe", 3, operand_names + 21}, "Ubfe(a,b,c)", 11},
    {{0x35, "Bfi", 4, operand_names + 24}, "Bfi(width,offset,value,replacedValue)", 37},
    {{0x36, "Dot2", 4, operand_names + 28}, "Dot2(ax,ay,bx,by)", 17},
    {{0x37, "Dot3", 6, operand_names + 32}, "Dot3(ax,ay,az,bx,by,bz)", 23},
    {{0x38, "Dot4", 8, operand_names + 38}, "Dot4(ax,ay,az,aw,bx,by,bz,bw)", 29},
    {{0x39, "CreateHandle", 4, operand_names + 46}, "CreateHandle(resourceClass,rangeId,index,nonUniformIndex)", 57},
    {{0x3a, "CBufferLoad", 3, operand_names + 50}, "CBufferLoad(handle,byteOffset,alignment)", 40},
    {{0x3b, "CBufferLoadLegacy", 2, operand_names + 53}, "CBufferLoadLegacy(handle,regIndex)", 34},
    {{0x3c, "Sample", 10, operand_names + 55}, "Sample(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,clamp)", 77},
    {{0x3d, "SampleBias", 11, operand_names + 65}, "SampleBias(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,bias,clamp)", 86},
    {{0x3e, "SampleLevel", 10, operand_names + 76}, "SampleLevel(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,LOD)", 80},
    {{0x3f, "SampleGrad", 16, operand_names + 86}, "SampleGrad(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp)", 111},
    {{0x40, "SampleCmp", 11, operand_names + 102}, "SampleCmp(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,clamp)", 93},
    {{0x41, "SampleCmpLevelZero", 10, operand_names + 113}, "SampleCmpLevelZero(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue)", 96},
    {{0x42, "TextureLoad", 8, operand_names + 123}, "TextureLoad(srv,mipLevelOrSampleCount,coord0,coord1,coord2,offset0,offset1,offset2)", 83},
    {{0x43, "TextureStore", 9, operand_names + 131}, "TextureStore(srv,coord0,coord1,coord2,value0,value1,value2,value3,mask)", 71},
    {{0x44, "BufferLoad", 3, operand_names + 140}, "BufferLoad(srv,index,wot)", 25},
    {{0x45, "BufferStore", 8, operand_names + 143}, "BufferStore(uav,coord0,coord1,value0,value1,value2,value3,mask)", 63},
    {{0x46, "BufferUpdateCounter", 2, operand_names + 151}, "BufferUpdateCounter(uav,inc)", 28},
    {{0x47, "CheckAccessFullyMapped", 1, operand_names + 153}, "CheckAccessFullyMapped(status)", 30},
    {{0x48, "GetDimensions", 2, operand_names + 154}, "GetDimensions(handle,mipLevel)", 30},
    {{0x49, "TextureGather", 9, operand_names + 156}, "TextureGather(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,channel)", 78},
    {{0x4a, "TextureGatherCmp", 10, operand_names + 165}, "TextureGatherCmp(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,channel,compareValue)", 94},
    {{0x4b, "Texture2DMSGetSamplePosition", 2, operand_names + 175}, "Texture2DMSGetSamplePosition(srv,index)", 39},
    {{0x4c, "RenderTargetGetSamplePosition", 1, operand_names + 0}, "RenderTargetGetSamplePosition(index)", 36},
    {{0x4d, "RenderTargetGetSampleCount", 0, operand_names + 177}, "RenderTargetGetSampleCount()", 28},
    {{0x4e, "AtomicBinOp", 6, operand_names + 177}, "AtomicBinOp(handle,atomicOp,offset0,offset1,offset2,newValue)", 61},
    {{0x4f, "AtomicCompareExchange", 6, operand_names + 183}, "AtomicCompareExchange(handle,offset0,offset1,offset2,compareValue,newValue)", 75},
    {{0x50, "Barrier", 1, operand_names + 189}, "Barrier(barrierMode)", 20},
    {{0x51, "CalculateLOD", 6, operand_names + 190}, "CalculateLOD(handle,sampler,coord0,coord1,coord2,clamped)", 57},
    {{0x52, "Discard", 1, operand_names + 196}, "Discard(condition)", 18},
    {{0x53, "DerivCoarseX", 1, operand_names + 18}, "DerivCoarseX(value)", 19},
    {{0x54, "DerivCoarseY", 1, operand_names + 18}, "DerivCoarseY(value)", 19},
    {{0x55, "DerivFineX", 1, operand_names + 18}, "DerivFineX(value)", 17},
    {{0x56, "DerivFineY", 1, operand_names + 18}, "DerivFineY(value)", 17},
    {{0x57, "EvalSnapped", 5, operand_names + 197}, "EvalSnapped(inputSigId,inputRowIndex,inputColIndex,offsetX,offsetY)", 67},
    {{0x58, "EvalSampleIndex", 4, operand_names + 202}, "EvalSampleIndex(inputSigId,inputRowIndex,inputColIndex,sampleIndex)", 67},
    {{0x59, "EvalCentroid", 3, operand_names + 206}, "EvalCentroid(inputSigId,inputRowIndex,inputColIndex)", 52},
    {{0x5a, "SampleIndex", 0, operand_names + 177}, "SampleIndex()", 13},
    {{0x5b, "Coverage", 0, operand_names + 177}, "Coverage()", 10},
    {{0x5c, "InnerCoverage", 0, operand_names + 177}, "InnerCoverage()", 15},
    {{0x5d, "ThreadId", 1, operand_names + 209}, "ThreadId(component)", 19},
    {{0x5e, "GroupId", 1, operand_names + 209}, "GroupId(component)", 18},
    {{0x5f, "ThreadIdInGroup", 1, operand_names + 209}, "ThreadIdInGroup(component)", 26},
    {{0x60, "FlattenedThreadIdInGroup", 0, operand_names + 177}, "FlattenedThreadIdInGroup()", 26},
    {{0x61, "EmitStream", 1, operand_names + 210}, "EmitStream(streamId)", 20},
    {{0x62, "CutStream", 1, operand_names + 210}, "CutStream(streamId)", 19},
    {{0x63, "EmitThenCutStream", 1, operand_names + 210}, "EmitThenCutStream(streamId)", 27},
    {{0x64, "GSInstanceID", 0, operand_names + 177}, "GSInstanceID()", 14},
    {{0x65, "MakeDouble", 2, operand_names + 211}, "MakeDouble(lo,hi)", 17},
    {{0x66, "SplitDouble", 1, operand_names + 18}, "SplitDouble(value)", 18},
    {{0x67, "LoadOutputControlPoint", 4, operand_names + 213}, "LoadOutputControlPoint(inputSigId,row,col,index)", 48},
    {{0x68, "LoadPatchConstant", 3, operand_names + 217}, "LoadPatchConstant(inputSigId,row,col)", 37},
    {{0x69, "DomainLocation", 1, operand_names + 209}, "DomainLocation(component)", 25},
    {{0x6a, "StorePatchConstant", 4, operand_names + 220}, "StorePatchConstant(outputSigID,row,col,value)", 45},
    {{0x6b, "OutputControlPointID", 0, operand_names + 177}, "OutputControlPointID()", 22},
    {{0x6c, "PrimitiveID", 0, operand_names + 177}, "PrimitiveID()", 13},
    {{0x6d, "CycleCounterLegacy", 0, operand_names + 177}, "CycleCounterLegacy()", 20},
    {{0x6e, "WaveIsFirstLane", 0, operand_names + 177}, "WaveIsFirstLane()", 17},
    {{0x6f, "WaveGetLaneIndex", 0, operand_names + 177}, "WaveGetLaneIndex()", 18},
    {{0x70, "WaveGetLaneCount", 0, operand_names + 177}, "WaveGetLaneCount()", 18},
    {{0x71, "WaveAnyTrue", 1, operand_names + 224}, "WaveAnyTrue(cond)", 17},
    {{0x72, "WaveAllTrue", 1, operand_names + 224}, "WaveAllTrue(cond)", 17},
    {{0x73, "WaveActiveAllEqual", 1, operand_names + 18}, "WaveActiveAllEqual(value)", 25},
    {{0x74, "WaveActiveBallot", 1, operand_names + 224}, "WaveActiveBallot(cond)", 22},
    {{0x75, "WaveReadLaneAt", 2, operand_names + 225}, "WaveReadLaneAt(value,lane)", 26},
    {{0x76, "WaveReadLaneFirst", 1, operand_names + 18}, "WaveReadLaneFirst(value)", 24},
    {{0x77, "WaveActiveOp", 3, operand_names + 227}, "WaveActiveOp(value,op,sop)", 26},
    {{0x78, "WaveActiveBit", 2, operand_names + 230}, "WaveActiveBit(value,op)", 23},
    {{0x79, "WavePrefixOp", 3, operand_names + 227}, "WavePrefixOp(value,op,sop)", 26},
    {{0x7a, "QuadReadLaneAt", 2, operand_names + 232}, "QuadReadLaneAt(value,quadLane)", 30},
    {{0x7b, "QuadOp", 2, operand_names + 230}, "QuadOp(value,op)", 16},
    {{0x7c, "BitcastI16toF16", 1, operand_names + 18}, "BitcastI16toF16(value)", 22},
    {{0x7d, "BitcastF16toI16", 1, operand_names + 18}, "BitcastF16toI16(value)", 22},
    {{0x7e, "BitcastI32toF32", 1, operand_names + 18}, "BitcastI32toF32(value)", 22},
    {{0x7f, "BitcastF32toI32", 1, operand_names + 18}, "BitcastF32toI32(value)", 22},
    {{0x80, "BitcastI64toF64", 1, operand_names + 18}, "BitcastI64toF64(value)", 22},
    {{0x81, "BitcastF64toI64", 1, operand_names + 18}, "BitcastF64toI64(value)", 22},
    {{0x82, "LegacyF32ToF16", 1, operand_names + 18}, "LegacyF32ToF16(value)", 21},
    {{0x83, "LegacyF16ToF32", 1, operand_names + 18}, "LegacyF16ToF32(value)", 21},
    {{0x84, "LegacyDoubleToFloat", 1, operand_names + 18}, "LegacyDoubleToFloat(value)", 26},
    {{0x85, "LegacyDoubleToSInt32", 1, operand_names + 18}, "LegacyDoubleToSInt32(value)", 27},
    {{0x86, "LegacyDoubleToUInt32", 1, operand_names + 18}, "LegacyDoubleToUInt32(value)", 27},
    {{0x87, "WaveAllBitCount", 1, operand_names + 18}, "WaveAllBitCount(value)", 22},
    {{0x88, "WavePrefixBitCount", 1, operand_names + 18}, "WavePrefixBitCount(value)", 25},
    {{0x89, "AttributeAtVertex", 4, operand_names + 234}, "AttributeAtVertex(inputSigId,inputRowIndex,inputColIndex,VertexID)", 66},
    {{0x8a, "ViewID", 0, operand_names + 177}, "ViewID()", 8},
    {{0x8b, "RawBufferLoad", 5, operand_names + 238}, "RawBufferLoad(srv,index,elementOffset,mask,alignment)", 53},
    {{0x8c, "RawBufferStore", 9, operand_names + 243}, "RawBufferStore(uav,index,elementOffset,value0,value1,value2,value3,mask,alignment)", 82},
    {{0x8d, "InstanceID", 0, operand_names + 177}, "InstanceID()", 12},
    {{0x8e, "InstanceIndex", 0, operand_names + 177}, "InstanceIndex()", 15},
    {{0x8f, "HitKind", 0, operand_names + 177}, "HitKind()", 9},
    {{0x90, "RayFlags", 0, operand_names + 177}, "RayFlags()", 10},
    {{0x91, "DispatchRaysIndex", 1, operand_names + 252}, "DispatchRaysIndex(col)", 22},
    {{0x92, "DispatchRaysDimensions", 1, operand_names + 252}, "DispatchRaysDimensions(col)", 27},
    {{0x93, "WorldRayOrigin", 1, operand_names + 252}, "WorldRayOrigin(col)", 19},
    {{0x94, "WorldRayDirection", 1, operand_names + 252}, "WorldRayDirection(col)", 22},
    {{0x95, "ObjectRayOrigin", 1, operand_names + 252}, "ObjectRayOrigin(col)", 20},
    {{0x96, "ObjectRayDirection", 1, operand_names + 252}, "ObjectRayDirection(col)", 23},
    {{0x97, "ObjectToWorld", 2, operand_names + 253}, "ObjectToWorld(row,col)", 22},
    {{0x98, "WorldToObject", 2, operand_names + 253}, "WorldToObject(row,col)", 22},
    {{0x99, "RayTMin", 0, operand_names + 177}, "RayTMin()", 9},
    {{0x9a, "RayTCurrent", 0, operand_names + 177}, "RayTCurrent()", 13},
    {{0x9b, "IgnoreHit", 0, operand_names + 177}, "IgnoreHit()", 11},
    {{0x9c, "AcceptHitAndEndSearch", 0, operand_names + 177}, "AcceptHitAndEndSearch()", 23},
    {{0x9d, "TraceRay", 15, operand_names + 255}, "TraceRay(AccelerationStructure,RayFlags,InstanceInclusionMask,RayContributionToHitGroupIndex,MultiplierForGeometryContributionToShaderIndex,MissShaderIndex,Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax,payload)", 237},
    {{0x9e, "ReportHit", 3, operand_names + 270}, "ReportHit(THit,HitKind,Attributes)", 34},
    {{0x9f, "CallShader", 2, operand_names + 273}, "CallShader(ShaderIndex,Parameter)", 33},
    {{0xa0, "CreateHandleForLib", 1, operand_names + 275}, "CreateHandleForLib(Resource)", 28},
    {{0xa1, "PrimitiveIndex", 0, operand_names + 177}, "PrimitiveIndex()", 16},
    {{0xa2, "Dot2AddHalf", 5, operand_names + 276}, "Dot2AddHalf(acc,ax,ay,bx,by)", 28},
    {{0xa3, "Dot4AddI8Packed", 3, operand_names + 281}, "Dot4AddI8Packed(acc,a,b)", 24},
    {{0xa4, "Dot4AddU8Packed", 3, operand_names + 281}, "Dot4AddU8Packed(acc,a,b)", 24},
    {{0xa5, "WaveMatch", 1, operand_names + 18}, "WaveMatch(value)", 16},
    {{0xa6, "WaveMultiPrefixOp", 7, operand_names + 284}, "WaveMultiPrefixOp(value,mask0,mask1,mask2,mask3,op,sop)", 55},
    {{0xa7, "WaveMultiPrefixBitCount", 5, operand_names + 291}, "WaveMultiPrefixBitCount(value,mask0,mask1,mask2,mask3)", 54},
    {{0xa8, "SetMeshOutputCounts", 2, operand_names + 296}, "SetMeshOutputCounts(numVertices,numPrimitives)", 46},
    {{0xa9, "EmitIndices", 4, operand_names + 298}, "EmitIndices(PrimitiveIndex,VertexIndex0,VertexIndex1,VertexIndex2)", 66},
    {{0xaa, "GetMeshPayload", 0, operand_names + 177}, "GetMeshPayload()", 16},
    {{0xab, "StoreVertexOutput", 5, operand_names + 302}, "StoreVertexOutput(outputSigId,rowIndex,colIndex,value,vertexIndex)", 66},
    {{0xac, "StorePrimitiveOutput", 5, operand_names + 307}, "StorePrimitiveOutput(outputSigId,rowIndex,colIndex,value,primitiveIndex)", 72},
    {{0xad, "DispatchMesh", 4, operand_names + 312}, "DispatchMesh(threadGroupCountX,threadGroupCountY,threadGroupCountZ,payload)", 75},
    {{0xae, "WriteSamplerFeedback", 8, operand_names + 316}, "WriteSamplerFeedback(feedbackTex,sampledTex,sampler,c0,c1,c2,c3,clamp)", 70},
    {{0xaf, "WriteSamplerFeedbackBias", 9, operand_names + 324}, "WriteSamplerFeedbackBias(feedbackTex,sampledTex,sampler,c0,c1,c2,c3,bias,clamp)", 79},
    {{0xb0, "WriteSamplerFeedbackLevel", 8, operand_names + 333}, "WriteSamplerFeedbackLevel(feedbackTex,sampledTex,sampler,c0,c1,c2,c3,lod)", 73},
    {{0xb1, "WriteSamplerFeedbackGrad", 14, operand_names + 341}, "WriteSamplerFeedbackGrad(feedbackTex,sampledTex,sampler,c0,c1,c2,c3,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp)", 104},
    {{0xb2, "AllocateRayQuery", 1, operand_names + 355}, "AllocateRayQuery(constRayFlags)", 31},
    {{0xb3, "RayQuery_TraceRayInline", 12, operand_names + 356}, "RayQuery_TraceRayInline(rayQueryHandle,accelerationStructure,rayFlags,instanceInclusionMask,origin_X,origin_Y,origin_Z,tMin,direction_X,direction_Y,direction_Z,tMax)", 165},
    {{0xb4, "RayQuery_Proceed", 1, operand_names + 368}, "RayQuery_Proceed(rayQueryHandle)", 32},
    {{0xb5, "RayQuery_Abort", 1, operand_names + 368}, "RayQuery_Abort(rayQueryHandle)", 30},
    {{0xb6, "RayQuery_CommitNonOpaqueTriangleHit", 1, operand_names + 368}, "RayQuery_CommitNonOpaqueTriangleHit(rayQueryHandle)", 51},
    {{0xb7, "RayQuery_CommitProceduralPrimitiveHit", 2, operand_names + 369}, "RayQuery_CommitProceduralPrimitiveHit(rayQueryHandle,t)", 55},
    {{0xb8, "RayQuery_CommittedStatus", 1, operand_names + 368}, "RayQuery_CommittedStatus(rayQueryHandle)", 40},
    {{0xb9, "RayQuery_CandidateType", 1, operand_names + 368}, "RayQuery_CandidateType(rayQueryHandle)", 38},
    {{0xba, "RayQuery_CandidateObjectToWorld3x4", 3, operand_names + 371}, "RayQuery_CandidateObjectToWorld3x4(rayQueryHandle,row,col)", 58},
    {{0xbb, "RayQuery_CandidateWorldToObject3x4", 3, operand_names + 371}, "RayQuery_CandidateWorldToObject3x4(rayQueryHandle,row,col)", 58},
    {{0xbc, "RayQuery_CommittedObjectToWorld3x4", 3, operand_names + 371}, "RayQuery_CommittedObjectToWorld3x4(rayQueryHandle,row,col)", 58},
    {{0xbd, "RayQuery_CommittedWorldToObject3x4", 3, operand_names + 371}, "RayQuery_CommittedWorldToObject3x4(rayQueryHandle,row,col)", 58},
    {{0xbe, "RayQuery_CandidateProceduralPrimitiveNonOpaque", 1, operand_names + 368}, "RayQuery_CandidateProceduralPrimitiveNonOpaque(rayQueryHandle)", 62},
    {{0xbf, "RayQuery_CandidateTriangleFrontFace", 1, operand_names + 368}, "RayQuery_CandidateTriangleFrontFace(rayQueryHandle)", 51},
    {{0xc0, "RayQuery_CommittedTriangleFrontFace", 1, operand_names + 368}, "RayQuery_CommittedTriangleFrontFace(rayQueryHandle)", 51},
    {{0xc1, "RayQuery_CandidateTriangleBarycentrics", 2, operand_names + 374}, "RayQuery_CandidateTriangleBarycentrics(rayQueryHandle,component)", 64},
    {{0xc2, "RayQuery_CommittedTriangleBarycentrics", 2, operand_names + 374}, "RayQuery_CommittedTriangleBarycentrics(rayQueryHandle,component)", 64},
    {{0xc3, "RayQuery_RayFlags", 1, operand_names + 368}, "RayQuery_RayFlags(rayQueryHandle)", 33},
    {{0xc4, "RayQuery_WorldRayOrigin", 2, operand_names + 374}, "RayQuery_WorldRayOrigin(rayQueryHandle,component)", 49},
    {{0xc5, "RayQuery_WorldRayDirection", 2, operand_names + 374}, "RayQuery_WorldRayDirection(rayQueryHandle,component)", 52},
    {{0xc6, "RayQuery_RayTMin", 1, operand_names + 368}, "RayQuery_RayTMin(rayQueryHandle)", 32},
    {{0xc7, "RayQuery_CandidateTriangleRayT", 1, operand_names + 368}, "RayQuery_CandidateTriangleRayT(rayQueryHandle)", 46},
    {{0xc8, "RayQuery_CommittedRayT", 1, operand_names + 368}, "RayQuery_CommittedRayT(rayQueryHandle)", 38},
    {{0xc9, "RayQuery_CandidateInstanceIndex", 1, operand_names + 368}, "RayQuery_CandidateInstanceIndex(rayQueryHandle)", 47},
    {{0xca, "RayQuery_CandidateInstanceID", 1, operand_names + 368}, "RayQuery_CandidateInstanceID(rayQueryHandle)", 44},
    {{0xcb, "RayQuery_CandidateGeometryIndex", 1, operand_names + 368}, "RayQuery_CandidateGeometryIndex(rayQueryHandle)", 47},
    {{0xcc, "RayQuery_CandidatePrimitiveIndex", 1, operand_names + 368}, "RayQuery_CandidatePrimitiveIndex(rayQueryHandle)", 48},
    {{0xcd, "RayQuery_CandidateObjectRayOrigin", 2, operand_names + 374}, "RayQuery_CandidateObjectRayOrigin(rayQueryHandle,component)", 59},
    {{0xce, "RayQuery_CandidateObjectRayDirection", 2, operand_names + 374}, "RayQuery_CandidateObjectRayDirection(rayQueryHandle,component)", 62},
    {{0xcf, "RayQuery_CommittedInstanceIndex", 1, operand_names + 368}, "RayQuery_CommittedInstanceIndex(rayQueryHandle)", 47},
    {{0xd0, "RayQuery_CommittedInstanceID", 1, operand_names + 368}, "RayQuery_CommittedInstanceID(rayQueryHandle)", 44},
    {{0xd1, "RayQuery_CommittedGeometryIndex", 1, operand_names + 368}, "RayQuery_CommittedGeometryIndex(rayQueryHandle)", 47},
    {{0xd2, "RayQuery_CommittedPrimitiveIndex", 1, operand_names + 368}, "RayQuery_CommittedPrimitiveIndex(rayQueryHandle)", 48},
    {{0xd3, "RayQuery_CommittedObjectRayOrigin", 2, operand_names + 374}, "RayQuery_CommittedObjectRayOrigin(rayQueryHandle,component)", 59},
    {{0xd4, "RayQuery_CommittedObjectRayDirection", 2, operand_names + 374}, "RayQuery_CommittedObjectRayDirection(rayQueryHandle,component)", 62},
    {{0xd5, "GeometryIndex", 0, operand_names + 177}, "GeometryIndex()", 15},
    {{0xd6, "RayQuery_CandidateInstanceContributionToHitGroupIndex", 1, operand_names + 368}, "RayQuery_CandidateInstanceContributionToHitGroupIndex(rayQueryHandle)", 69},
    {{0xd7, "RayQuery_CommittedInstanceContributionToHitGroupIndex", 1, operand_names + 368}, "RayQuery_CommittedInstanceContributionToHitGroupIndex(rayQueryHandle)", 69},
    {{0xd8, "AnnotateHandle", 2, operand_names + 376}, "AnnotateHandle(res,props)", 25},
    {{0xd9, "CreateHandleFromBinding", 3, operand_names + 378}, "CreateHandleFromBinding(bind,index,nonUniformIndex)", 51},
    {{0xda, "CreateHandleFromHeap", 3, operand_names + 381}, "CreateHandleFromHeap(index,samplerHeap,nonUniformIndex)", 55},
    {{0xdb, "Unpack4x8", 2, operand_names + 384}, "Unpack4x8(unpackMode,pk)", 24},
    {{0xdc, "Pack4x8", 5, operand_names + 386}, "Pack4x8(packMode,x,y,z,w)", 25},
    {{0xdd, "IsHelperLane", 0, operand_names + 177}, "IsHelperLane()", 14},
    {{0xde, "QuadVote", 2, operand_names + 391}, "QuadVote(cond,op)", 17},
    {{0xdf, "TextureGatherRaw", 8, operand_names + 393}, "TextureGatherRaw(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1)", 73},
    {{0xe0, "SampleCmpLevel", 11, operand_names + 401}, "SampleCmpLevel(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,lod)", 96},
    {{0xe1, "TextureStoreSample", 10, operand_names + 412}, "TextureStoreSample(srv,coord0,coord1,coord2,value0,value1,value2,value3,mask,sampleIdx)", 87},
    {{0xe2, "Reserved0", 0, operand_names + 177}, "Reserved0()", 11},
    {{0xe3, "Reserved1", 0, operand_names + 177}, "Reserved1()", 11},
    {{0xe4, "Reserved2", 0, operand_names + 177}, "Reserved2()", 11},
    {{0xe5, "Reserved3", 0, operand_names + 177}, "Reserved3()", 11},
    {{0xe6, "Reserved4", 0, operand_names + 177}, "Reserved4()", 11},
    {{0xe7, "Reserved5", 0, operand_names + 177}, "Reserved5()", 11},
    {{0xe8, "Reserved6", 0, operand_names + 177}, "Reserved6()", 11},
    {{0xe9, "Reserved7", 0, operand_names + 177}, "Reserved7()", 11},
    {{0xea, "Reserved8", 0, operand_names + 177}, "Reserved8()", 11},
    {{0xeb, "Reserved9", 0, operand_names + 177}, "Reserved9()", 11},
    {{0xec, "Reserved10", 0, operand_names + 177}, "Reserved10()", 12},
    {{0xed, "Reserved11", 0, operand_names + 177}, "Reserved11()", 12},
    {{0xee, "AllocateNodeOutputRecords", 3, operand_names + 422}, "AllocateNodeOutputRecords(output,numRecords,perThread)", 54},
    {{0xef, "GetNodeRecordPtr", 2, operand_names + 425}, "GetNodeRecordPtr(recordhandle,arrayIndex)", 41},
    {{0xf0, "IncrementOutputCount", 3, operand_names + 427}, "IncrementOutputCount(output,count,perThread)", 44},
    {{0xf1, "OutputComplete", 1, operand_names + 430}, "OutputComplete(output)", 22},
    {{0xf2, "GetInputRecordCount", 1, operand_names + 431}, "GetInputRecordCount(input)", 26},
    {{0xf3, "FinishedCrossGroupSharing", 1, operand_names + 431}, "FinishedCrossGroupSharing(input)", 32},
    {{0xf4, "BarrierByMemoryType", 2, operand_names + 432}, "BarrierByMemoryType(MemoryTypeFlags,SemanticFlags)", 50},
    {{0xf5, "BarrierByMemoryHandle", 2, operand_names + 434}, "BarrierByMemoryHandle(object,SemanticFlags)", 43},
    {{0xf6, "BarrierByNodeRecordHandle", 2, operand_names + 434}, "BarrierByNodeRecordHandle(object,SemanticFlags)", 47},
    {{0xf7, "CreateNodeOutputHandle", 1, operand_names + 436}, "CreateNodeOutputHandle(MetadataIdx)", 35},
    {{0xf8, "IndexNodeHandle", 2, operand_names + 437}, "IndexNodeHandle(NodeOutputHandle,ArrayIndex)", 44},
    {{0xf9, "AnnotateNodeHandle", 2, operand_names + 439}, "AnnotateNodeHandle(node,props)", 30},
    {{0xfa, "CreateNodeInputRecordHandle", 1, operand_names + 436}, "CreateNodeInputRecordHandle(MetadataIdx)", 40},
    {{0xfb, "AnnotateNodeRecordHandle", 2, operand_names + 441}, "AnnotateNodeRecordHandle(noderecord,props)", 42},
    {{0xfc, "NodeOutputIsValid", 1, operand_names + 430}, "NodeOutputIsValid(output)", 25},
    {{0xfd, "GetRemainingRecursionLevels", 0, operand_names + 177}, "GetRemainingRecursionLevels()", 29},
    {{0xfe, "SampleCmpGrad", 17, operand_names + 443}, "SampleCmpGrad(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp)", 127},
    {{0xff, "SampleCmpBias", 12, operand_names + 460}, "SampleCmpBias(srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,bias,clamp)", 102},
    {{0x100, "StartVertexLocation", 0, operand_names + 177}, "StartVertexLocation()", 21},
    {{0x101, "StartInstanceLocation", 0, operand_names + 177}, "StartInstanceLocation()", 23},
    {{0x102, "AllocateRayQuery2", 2, operand_names + 472}, "AllocateRayQuery2(constRayFlags,constRayQueryFlags)", 51},
    {{0x103, "ReservedA0", 0, operand_names + 177}, "ReservedA0()", 12},
    {{0x104, "ReservedA1", 0, operand_names + 177}, "ReservedA1()", 12},
    {{0x105, "ReservedA2", 0, operand_names + 177}, "ReservedA2()", 12},
    {{0x106, "HitObject_TraceRay", 15, operand_names + 474}, "HitObject_TraceRay(accelerationStructure,rayFlags,instanceInclusionMask,rayContributionToHitGroupIndex,multiplierForGeometryContributionToHitGroupIndex,missShaderIndex,Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax,payload)", 249},
    {{0x107, "HitObject_FromRayQuery", 1, operand_names + 368}, "HitObject_FromRayQuery(rayQueryHandle)", 38},
    {{0x108, "HitObject_FromRayQueryWithAttrs", 3, operand_names + 489}, "HitObject_FromRayQueryWithAttrs(rayQueryHandle,HitKind,CommittedAttribs)", 72},
    {{0x109, "HitObject_MakeMiss", 10, operand_names + 492}, "HitObject_MakeMiss(RayFlags,MissShaderIndex,Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax)", 117},
    {{0x10a, "HitObject_MakeNop", 0, operand_names + 177}, "HitObject_MakeNop()", 19},
    {{0x10b, "HitObject_Invoke", 2, operand_names + 502}, "HitObject_Invoke(hitObject,payload)", 35},
    {{0x10c, "MaybeReorderThread", 3, operand_names + 504}, "MaybeReorderThread(hitObject,coherenceHint,numCoherenceHintBitsFromLSB)", 71},
    {{0x10d, "HitObject_IsMiss", 1, operand_names + 507}, "HitObject_IsMiss(hitObject)", 27},
    {{0x10e, "HitObject_IsHit", 1, operand_names + 507}, "HitObject_IsHit(hitObject)", 26},
    {{0x10f, "HitObject_IsNop", 1, operand_names + 507}, "HitObject_IsNop(hitObject)", 26},
    {{0x110, "HitObject_RayFlags", 1, operand_names + 507}, "HitObject_RayFlags(hitObject)", 29},
    {{0x111, "HitObject_RayTMin", 1, operand_names + 507}, "HitObject_RayTMin(hitObject)", 28},
    {{0x112, "HitObject_RayTCurrent", 1, operand_names + 507}, "HitObject_RayTCurrent(hitObject)", 32},
    {{0x113, "HitObject_WorldRayOrigin", 2, operand_names + 508}, "HitObject_WorldRayOrigin(hitObject,component)", 45},
    {{0x114, "HitObject_WorldRayDirection", 2, operand_names + 508}, "HitObject_WorldRayDirection(hitObject,component)", 48},
    {{0x115, "HitObject_ObjectRayOrigin", 2, operand_names + 508}, "HitObject_ObjectRayOrigin(hitObject,component)", 46},
    {{0x116, "HitObject_ObjectRayDirection", 2, operand_names + 508}, "HitObject_ObjectRayDirection(hitObject,component)", 49},
    {{0x117, "HitObject_ObjectToWorld3x4", 3, operand_names + 510}, "HitObject_ObjectToWorld3x4(hitObject,row,col)", 45},
    {{0x118, "HitObject_WorldToObject3x4", 3, operand_names + 510}, "HitObject_WorldToObject3x4(hitObject,row,col)", 45},
    {{0x119, "HitObject_GeometryIndex", 1, operand_names + 507}, "HitObject_GeometryIndex(hitObject)", 34},
    {{0x11a, "HitObject_InstanceIndex", 1, operand_names + 507}, "HitObject_InstanceIndex(hitObject)", 34},
    {{0x11b, "HitObject_InstanceID", 1, operand_names + 507}, "HitObject_InstanceID(hitObject)", 31},
    {{0x11c, "HitObject_PrimitiveIndex", 1, operand_names + 507}, "HitObject_PrimitiveIndex(hitObject)", 35},
    {{0x11d, "HitObject_HitKind", 1, operand_names + 507}, "HitObject_HitKind(hitObject)", 28},
    {{0x11e, "HitObject_ShaderTableIndex", 1, operand_names + 507}, "HitObject_ShaderTableIndex(hitObject)", 37},
    {{0x11f, "HitObject_SetShaderTableIndex", 2, operand_names + 513}, "HitObject_SetShaderTableIndex(hitObject,shaderTableIndex)", 57},
    {{0x120, "HitObject_LoadLocalRootTableConstant", 2, operand_names + 515}, "HitObject_LoadLocalRootTableConstant(hitObject,offset)", 54},
    {{0x121, "HitObject_Attributes", 2, operand_names + 517}, "HitObject_Attributes(hitObject,attributes)", 42},
    {{0x122, "ReservedB28", 0, operand_names + 177}, "ReservedB28()", 13},
    {{0x123, "ReservedB29", 0, operand_names + 177}, "ReservedB29()", 13},
    {{0x124, "ReservedB30", 0, operand_names + 177}, "ReservedB30()", 13},
    {{0x125, "ReservedC0", 0, operand_names + 177}, "ReservedC0()", 12},
    {{0x126, "ReservedC1", 0, operand_names + 177}, "ReservedC1()", 12},
    {{0x127, "ReservedC2", 0, operand_names + 177}, "ReservedC2()", 12},
    {{0x128, "ReservedC3", 0, operand_names + 177}, "ReservedC3()", 12},
    {{0x129, "ReservedC4", 0, operand_names + 177}, "ReservedC4()", 12},
    {{0x12a, "ReservedC5", 0, operand_names + 177}, "ReservedC5()", 12},
    {{0x12b, "ReservedC6", 0, operand_names + 177}, "ReservedC6()", 12},
    {{0x12c, "ReservedC7", 0, operand_names + 177}, "ReservedC7()", 12},
    {{0x12d, "ReservedC8", 0, operand_names + 177}, "ReservedC8()", 12},
    {{0x12e, "ReservedC9", 0, operand_names + 177}, "ReservedC9()", 12},
    {{0x12f, "RawBufferVectorLoad", 4, operand_names + 519}, "RawBufferVectorLoad(buf,index,elementOffset,alignment)", 54},
    {{0x130, "RawBufferVectorStore", 5, operand_names + 523}, "RawBufferVectorStore(uav,index,elementOffset,value0,alignment)", 62},
    {{0x131, "ReservedD0", 0, operand_names + 177}, "ReservedD0()", 12},
    {{0x132, "ReservedD1", 0, operand_names + 177}, "ReservedD1()", 12},
    {{0x133, "ReservedD2", 0, operand_names + 177}, "ReservedD2()", 12},
    {{0x134, "ReservedD3", 0, operand_names + 177}, "ReservedD3()", 12},
    {{0x135, "VectorReduceAnd", 1, operand_names + 528}, "VectorReduceAnd(a)", 18},
    {{0x136, "VectorReduceOr", 1, operand_names + 528}, "VectorReduceOr(a)", 17},
    {{0x137, "FDot", 2, operand_names + 19}, "FDot(a,b)", 9},
    {{0x80000000, "ExperimentalNop", 0, operand_names + 177}, "ExperimentalNop()", 17},
    {{0x80000001, "GetGroupWaveIndex", 0, operand_names + 177}, "GetGroupWaveIndex()", 19},
    {{0x80000002, "GetGroupWaveCount", 0, operand_names + 177}, "GetGroupWaveCount()", 19},
    {{0x80000003, "ClusterID", 0, operand_names + 177}, "ClusterID()", 11},
    {{0x80000004, "RayQuery_CandidateClusterID", 1, operand_names + 368}, "RayQuery_CandidateClusterID(rayQueryHandle)", 43},
    {{0x80000005, "RayQuery_CommittedClusterID", 1, operand_names + 368}, "RayQuery_CommittedClusterID(rayQueryHandle)", 43},
    {{0x80000006, "HitObject_ClusterID", 1, operand_names + 507}, "HitObject_ClusterID(hitObject)", 30},
    {{0x80000007, "TriangleObjectPosition", 0, operand_names + 177}, "TriangleObjectPosition()", 24},
    {{0x80000008, "RayQuery_CandidateTriangleObjectPosition", 1, operand_names + 368}, "RayQuery_CandidateTriangleObjectPosition(rayQueryHandle)", 56},
    {{0x80000009, "RayQuery_CommittedTriangleObjectPosition", 1, operand_names + 368}, "RayQuery_CommittedTriangleObjectPosition(rayQueryHandle)", 56},
    {{0x8000000a, "HitObject_TriangleObjectPosition", 1, operand_names + 507}, "HitObject_TriangleObjectPosition(hitObject)", 43},
    {{0x8000000b, "LinAlgMatrixMultiplyAccumulate", 3, operand_names + 529}, "LinAlgMatrixMultiplyAccumulate(matrixA,matrixB,matrixC)", 55},
    {{0x8000000c, "LinAlgFillMatrix", 1, operand_names + 18}, "LinAlgFillMatrix(value)", 23},
    {{0x8000000d, "LinAlgCopyConvertMatrix", 2, operand_names + 532}, "LinAlgCopyConvertMatrix(srcMatrix,transpose)", 44},
    {{0x8000000e, "LinAlgMatrixLoadFromDescriptor", 5, operand_names + 534}, "LinAlgMatrixLoadFromDescriptor(handle,offset,stride,layout,align)", 65},
    {{0x8000000f, "LinAlgMatrixLoadFromMemory", 4, operand_names + 539}, "LinAlgMatrixLoadFromMemory(memory,offset,stride,layout)", 55},
    {{0x80000010, "LinAlgMatrixLength", 1, operand_names + 543}, "LinAlgMatrixLength(matrix)", 26},
    {{0x80000011, "LinAlgMatrixGetCoordinate", 2, operand_names + 544}, "LinAlgMatrixGetCoordinate(matrix,threadLocalIndex)", 50},
    {{0x80000012, "LinAlgMatrixGetElement", 2, operand_names + 544}, "LinAlgMatrixGetElement(matrix,threadLocalIndex)", 47},
    {{0x80000013, "LinAlgMatrixSetElement", 3, operand_names + 546}, "LinAlgMatrixSetElement(matrix,threadLocalIndex,value)", 53},
    {{0x80000014, "LinAlgMatrixStoreToDescriptor", 6, operand_names + 549}, "LinAlgMatrixStoreToDescriptor(matrix,handle,offset,stride,layout,align)", 71},
    {{0x80000015, "LinAlgMatrixStoreToMemory", 5, operand_names + 555}, "LinAlgMatrixStoreToMemory(matrix,memory,offset,stride,layout)", 61},
    {{0x80000016, "LinAlgMatrixQueryAccumulatorLayout", 0, operand_names + 177}, "LinAlgMatrixQueryAccumulatorLayout()", 36},
    {{0x80000017, "LinAlgMatrixMultiply", 2, operand_names + 560}, "LinAlgMatrixMultiply(matrixA,matrixB)", 37},
    {{0x80000018, "LinAlgMatrixAccumulate", 2, operand_names + 562}, "LinAlgMatrixAccumulate(matrixLHS,matrixRHS)", 43},
    {{0x80000019, "LinAlgMatVecMul", 4, operand_names + 564}, "LinAlgMatVecMul(matrix,isOutputSigned,inputVector,interpretation)", 65},
    {{0x8000001a, "LinAlgMatVecMulAdd", 6, operand_names + 568}, "LinAlgMatVecMulAdd(matrix,isOutputSigned,inputVector,inputInterpretation,biasVector,biasInterpretation)", 103},
    {{0x8000001b, "LinAlgMatrixAccumulateToDescriptor", 6, operand_names + 549}, "LinAlgMatrixAccumulateToDescriptor(matrix,handle,offset,stride,layout,align)", 76},
    {{0x8000001c, "LinAlgMatrixAccumulateToMemory", 5, operand_names + 555}, "LinAlgMatrixAccumulateToMemory(matrix,memory,offset,stride,layout)", 66},
    {{0x8000001d, "LinAlgMatrixOuterProduct", 2, operand_names + 574}, "LinAlgMatrixOuterProduct(vectorA,vectorB)", 41},
    {{0x8000001e, "LinAlgConvert", 3, operand_names + 576}, "LinAlgConvert(inputVector,inputInterpretation,outputInterpretation)", 67},
    {{0x8000001f, "LinAlgVectorAccumulateToDescriptor", 4, operand_names + 579}, "LinAlgVectorAccumulateToDescriptor(vector,handle,offset,align)", 62},
    {{0x80000020, "ReservedE0", 0, operand_names + 177}, "ReservedE0()", 12},
    {{0x80000021, "DebugBreak", 0, operand_names + 177}, "DebugBreak()", 12},
    {{0x80000022, "IsDebuggerPresent", 0, operand_names + 177}, "IsDebuggerPresent()", 19},
};

const operation_set ushi_dxil_operation_sets[] = {
    {0x0, 0, 312},
    {0x8000, 312, 35},
    {0, 0, 0},
};
