# The target `rayquilt`:
#
#     add_subdirectory(core)
#     target_link_libraries(firmware rayquilt)
#     target_compile_definitions(rayquilt PUBLIC RQ_FEATURES=0x9UL)   # optional: see api/config.h
cmake_minimum_required(VERSION 3.13)
project(rayquilt LANGUAGES C)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS display/*.c edit/*.c math/*.c media/*.c render/*.c scene/*.c
     shading/*.c shapes/*.c tracer/*.c)
file(GLOB kernels CONFIGURE_DEPENDS math/kernels/*.S)

# The kernels go to the C compiler, whose flags are the ones that say which CPU this is.
set_source_files_properties(${kernels} PROPERTIES LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")
add_library(rayquilt STATIC ${sources} ${kernels})

# The portable kernels would satisfy the linker, so it is asked for the CPU's own by another name.
if(NOT APPLE)
    target_link_options(rayquilt INTERFACE "LINKER:--undefined=rq_tuned_kernels")
endif()

target_include_directories(rayquilt PUBLIC .)
set_target_properties(rayquilt PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)
# So that the linker can drop the features that a build leaves out.
target_compile_options(rayquilt PRIVATE -ffunction-sections -fdata-sections)
