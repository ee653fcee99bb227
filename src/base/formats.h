/* The formats that this build holds. CMake's UNSHADE_FORMATS defines the macros that leave one out. */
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

#endif
