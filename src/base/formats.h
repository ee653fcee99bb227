/* The formats that this build holds. CMake's UNSHADE_FORMATS sets a macro to 0 for each that it leaves out.
 */
#ifndef USH_BASE_FORMATS_H
#define USH_BASE_FORMATS_H

#ifndef USH_WITH_SPIRV
#define USH_WITH_SPIRV 1
#endif
#ifndef USH_WITH_DXIL
#define USH_WITH_DXIL 1
#endif
#ifndef USH_WITH_DXBC
#define USH_WITH_DXBC 1
#endif
#ifndef USH_WITH_D3D9
#define USH_WITH_D3D9 1
#endif

/* For a table of functions: each gives the function if its format is built, and otherwise NULL. */
#if !USH_WITH_SPIRV
#define IF_SPIRV(function) NULL
#else
#define IF_SPIRV(function) function
#endif
#if !USH_WITH_DXIL
#define IF_DXIL(function) NULL
#else
#define IF_DXIL(function) function
#endif
#if !USH_WITH_DXBC
#define IF_DXBC(function) NULL
#else
#define IF_DXBC(function) function
#endif
#if !USH_WITH_D3D9
#define IF_D3D9(function) NULL
#else
#define IF_D3D9(function) function
#endif

#endif
