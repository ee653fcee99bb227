/* A listing with every opcode, operand type and suffix. It is well formed, and does nothing sensible. */
#ifndef TESTS_UNIT_DXBC_EVERY_FORM_H
#define TESTS_UNIT_DXBC_EVERY_FORM_H

#define D "r0.xy"
#define S ", r1.yxzw"
#define T ", t1.xyzw"
#define TS T ", s2"

/* Each name, of those that `;` separates, makes a line with the arguments. */
static const struct {
    const char *names, *arguments;
} every_form[] = {
    {"dcl_globalFlags", "refactoringAllowed | enableDoublePrecisionFloatOps | forceEarlyDepthStencil | "
                        "enableRawAndStructuredBuffers | skipOptimization | enableMinimumPrecision | "
                        "enable11_1DoubleExtensions | enable11_1ShaderExtensions | allResourcesBound"},
    {"dcl_immediateConstantBuffer", "{ { 1.000000, 0, 0, 2},\n { 0, -0.500000, 0, 0} }"},
    {"dcl_resource_buffer;dcl_resource_texture2dms(8);dcl_resource_texturecubearray",
     "(unorm,snorm,sint,uint) t1"},
    {"dcl_uav_typed_texture3d;dcl_uav_typed_buffer_glc_rov", "(double,<continued>,mixed,<unused>) u1"},
    {"dcl_resource_raw", "t2"},
    {"dcl_resource_structured", "t3, 12"},
    {"dcl_uav_raw;dcl_uav_raw_glc", "u2"},
    {"dcl_uav_structured;dcl_uav_structured_opc", "u3, 8"},
    {"dcl_tgsm_raw", "g0, 64"},
    {"dcl_tgsm_structured", "g1, 4, 16"},
    {"dcl_constantbuffer", "CB3[7], dynamicIndexed"},
    {"dcl_sampler", "s2, mode_mono"},
    {"dcl_indexrange", "o4.x 2"},
    {"dcl_outputtopology", "trianglestrip"},
    {"dcl_inputprimitive", "patch32"},
    {"dcl_maxout;dcl_temps;dcl_gsinstances;dcl_input_control_point_count;dcl_output_control_point_count;"
     "dcl_hs_fork_phase_instance_count;dcl_hs_join_phase_instance_count",
     "3"},
    {"dcl_input;dcl_input_ps constant;dcl_input_ps linear noperspective centroid", "v1.xz"},
    {"dcl_input_sgv;dcl_input_siv;dcl_input_ps_sgv constant;dcl_input_ps_siv linear sample",
     "v2.x, sampleIndex"},
    {"dcl_output", "o0.xyzw {min16u}"},
    {"dcl_output_sgv;dcl_output_siv", "o1.y, finalLineDensityTessFactor"},
    {"dcl_indexableTemp", "x2[8], 3"},
    {"dcl_stream;emit_stream;cut_stream;emit_then_cut_stream", "m1"},
    {"dcl_function_body;label", "fb1"},
    {"dcl_function_table", "ft2 = {fb0, fb1}"},
    {"dcl_interface;dcl_interface_dynamicindexed", "fp1[3][2] = {ft2}"},
    {"dcl_tessellator_domain", "domain_isoline"},
    {"dcl_tessellator_partitioning", "partitioning_pow2"},
    {"dcl_tessellator_output_primitive", "output_triangle_ccw"},
    {"dcl_hs_max_tessfactor", "l(15.500000)"},
    {"dcl_thread_group", "8, 4, 2"},
    {"hs_decls;hs_control_point_phase;hs_fork_phase;hs_join_phase;loop;break;continue;endloop;cut;emit;"
     "emit_then_cut;nop;abort;debug_break;sync_uglobal_g_t;sync_ugroup;ret",
     ""},
    {"breakc_z;continuec_nz;discard_z;retc_nz;if_nz;switch", "r0.w"},
    {"case", "l(-3)"},
    {"default;endswitch;else;endif", ""},
    {"call", "label4"},
    {"callc_nz", "r0.x, label4"},
    {"fcall", "fp1[r0.x + 1][5]"},
    {"deriv_rtx;deriv_rty;exp;frc;ftoi;ftou;ineg;itof;log;mov;not;round_ne;round_ni;round_pi;round_z;rsq;"
     "sqrt;"
     "utof;deriv_rtx_coarse;deriv_rtx_fine;deriv_rty_coarse;deriv_rty_fine;rcp;f32tof16;f16tof32;countbits;"
     "firstbit_hi;firstbit_lo;firstbit_shi;bfrev;dmov;dtof;ftod;eval_centroid;drcp;dtoi;dtou;itod;utod;"
     "check_access_fully_mapped;mov_sat;mov [precise];mov_sat [precise(xz)]",
     D S},
    {"add;and;div;dp2;dp3;dp4;eq;ge;iadd;ieq;ige;ilt;imax;imin;ine;ishl;ishr;lt;min;max;mul;ne;or;ult;uge;"
     "umax;"
     "umin;ushr;xor;dadd;dmax;dmin;dmul;deq;dge;dlt;dne;ddiv;eval_snapped;eval_sample_index",
     D S S},
    {"imad;mad;movc;umad;ubfe;ibfe;dmovc;dfma;msad", D S S S},
    {"bfi", D S S S S},
    {"sincos", "null, " D S},
    {"imul;udiv;umul;uaddc;usubb", D ", null" S S},
    {"swapc", D ", r2.z" S S S},
    {"ld;ld_uav_typed;ld_raw;resinfo;resinfo_rcpFloat;ld_aoffimmi(-8,7,0);"
     "resinfo_indexable(texture1d)(float,float,float,float)_uint",
     D S T},
    {"ldms", D S T S},
    {"ld_structured;ld_structured_indexable(structured_buffer, stride=12)(mixed,mixed,mixed,mixed)", D S S T},
    {"sample;lod;gather4", D S TS},
    {"sample_c;sample_c_lz;sample_l;sample_b;gather4_c", D S TS S},
    {"sample_d", D S TS S S},
    {"gather4_po", D S S TS},
    {"gather4_po_c", D S S TS S},
    {"samplepos", D T S},
    {"sampleinfo;sampleinfo_uint;bufinfo", D T},
    {"store_uav_typed;store_raw", "u1.xyz" S S},
    {"store_structured", "g1.x" S S S},
    {"atomic_and;atomic_or;atomic_xor;atomic_iadd;atomic_imax;atomic_imin;atomic_umax;atomic_umin", "u1" S S},
    {"atomic_cmp_store", "g0" S S S},
    {"imm_atomic_alloc;imm_atomic_consume", D ", u3"},
    {"imm_atomic_iadd;imm_atomic_and;imm_atomic_or;imm_atomic_xor;imm_atomic_exch;imm_atomic_imax;"
     "imm_atomic_imin;imm_atomic_umax;imm_atomic_umin",
     D ", u1" S S},
    {"imm_atomic_cmp_exch", D ", u1" S S S},
    {"gather4_s", D ", r2.x" S TS},
    {"gather4_c_s;sample_l_s;sample_c_lz_s;sample_cl_s", D ", r2.x" S TS S},
    {"gather4_po_s", D ", r2.x" S S TS},
    {"gather4_po_c_s", D ", r2.x" S S TS S},
    {"ld_s;ld_uav_typed_s;ld_raw_s", D ", r2.x" S T},
    {"ldms_s", D ", r2.x" S T S},
    {"ld_structured_s", D ", r2.x" S S T},
    {"sample_b_cl_s;sample_c_cl_s", D ", r2.x" S TS S S},
    {"sample_d_cl_s", D ", r2.x" S TS S S S},
    {"mad", "oDepth, -v[2][r0.x + 1].x, |x2[x1[r0.y + 0].z + 4].w|, -|icb[3].xxyy|"},
    {"mad", "oDepthGE, cb3[1].y, vPrim, rasterizer.x"},
    {"mad", "oDepthLE, vicp[1][2].x, vocp[3][4].y, vpc5.z"},
    {"mad", "oMask, vOutputControlPointID, vForkInstanceID.x, vJoinInstanceID.x"},
    {"mad", "oStencilRef, vDomain.xyxx, this[r0.x + 1].y, vThreadID.z"},
    {"mad", "fo1.x, fi2.x, vThreadGroupID.x, vThreadIDInGroup.y"},
    {"mad", "o2.w, vCoverage, vThreadIDInGroupFlattened.x, vGSInstanceID.x"},
    {"mad", "r0.x, vCycleCounter.xyxx, vInnerCoverage, ft1"},
    {"add", "r0.x {min16f}, |r1.x {min2_8f as min16f}|, r2.x {def32 as min16f}"},
    {"mov", "r0.x, t[r0.x + 0].x { nonuniform }"},
    {"mul", D ", l(1.500000, -0.000000, 1e-10, 0x7fc00001), l(0.017453292)"},
    {"dadd", D ", d(0.100000l, 1e-300l), d(-2.000000l)"},
    {"raw", "0x020007f0, 0x00000001"},
};

#undef D
#undef S
#undef T
#undef TS

#endif
