# The files of each back end are empty on a CPU that is not its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(segcast ${sources})
add_library(segcast::segcast ALIAS segcast)
segcast_configure_target(segcast)

target_include_directories(segcast
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(segcast SYSTEM PRIVATE ${SEGCAST_SIMDE_INCLUDE_DIR})
set_target_properties(segcast PROPERTIES C_VISIBILITY_PRESET hidden DEFINE_SYMBOL SEGCAST_BUILDING)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(segcast PUBLIC SEGCAST_SHARED)
endif()
if(SEGCAST_NEEDS_LIBM)
  target_link_libraries(segcast PRIVATE m)
endif()

# Only the avx2 back end is compiled for AVX2, so that one binary runs on every x86 CPU.
include(CheckCSourceCompiles)
set(avx2_flags -mavx2 -mfma -mbmi -mpopcnt)
if(APPLE) # A universal build compiles each file for both architectures.
  list(TRANSFORM avx2_flags PREPEND "-Xarch_x86_64;")
  list(APPEND avx2_flags -Wno-unused-command-line-argument)
  set(SEGCAST_TARGET_IS_X86 ON)
else()
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_c_source_compiles("
    #include \"${CMAKE_CURRENT_SOURCE_DIR}/base/target.h\"
    int is_x86[SC_X86 ? 1 : -1];" SEGCAST_TARGET_IS_X86)
endif()
if(MSVC)
  set(avx2_flags /arch:AVX2)
endif()
if(SEGCAST_TARGET_IS_X86)
  set_source_files_properties(sse/avx2.c PROPERTIES COMPILE_OPTIONS "${avx2_flags}")
endif()
