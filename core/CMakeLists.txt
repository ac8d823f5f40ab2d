# The target `rayquilt`:
#
#     add_subdirectory(core)
#     target_link_libraries(firmware rayquilt)
#     target_compile_definitions(rayquilt PUBLIC RQ_FEATURES=0x9UL)   # optional: see api/config.h
cmake_minimum_required(VERSION 3.13)
project(rayquilt LANGUAGES C ASM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS math/*.c media/*.c render/*.c scene/*.c
     shading/*.c shapes/*.c tracer/*.c)
file(GLOB kernels CONFIGURE_DEPENDS math/kernels/*.S)

# A linker takes a name from the first member of an archive that has it, so the tuned kernels come
# right before the portable ones, and both before all that call them.
list(FILTER sources EXCLUDE REGEX "/math/kernel\\.c$")
add_library(rayquilt STATIC ${kernels} math/kernel.c ${sources})

target_include_directories(rayquilt PUBLIC .)
set_target_properties(rayquilt PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)
# So that the linker can drop the features that a build leaves out.
target_compile_options(rayquilt PRIVATE -ffunction-sections -fdata-sections)
