# How the library presents itself to the programs that link it.

# Position-independent even when static, since games often link it into a plug-in.
set_target_properties(segcast PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  POSITION_INDEPENDENT_CODE ON)

if(NOT PROJECT_IS_TOP_LEVEL)
  # Link-time optimisation could move our arithmetic into code that has the parent's flags, and a
  # unity build would put every instruction set in one file.
  set_target_properties(segcast PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  if(NOT MSVC)
    target_compile_options(segcast PRIVATE -fno-lto)
  endif()
endif()

# A large frame must fault on the stack's guard page, not step over it. See src/base/stack.h for the
# targets that do without this flag.
function(segcast_probe_stack)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  if(CMAKE_C_COMPILER_ID MATCHES "Clang") # It only warns where it ignores the flag.
    set(CMAKE_REQUIRED_FLAGS -Werror=unused-command-line-argument)
  endif()
  check_c_compiler_flag(-fstack-clash-protection SEGCAST_HAS_STACK_CLASH_PROTECTION)
  if(NOT SEGCAST_HAS_STACK_CLASH_PROTECTION)
    return()
  endif()
  target_compile_options(segcast PRIVATE -fstack-clash-protection)
  target_compile_definitions(segcast PRIVATE SEGCAST_PROBES_STACK) # or it probes by hand
  check_symbol_exists(__aarch64__ "" SEGCAST_GNU_ARM_64)
  if(SEGCAST_GNU_ARM_64 AND CMAKE_C_COMPILER_ID STREQUAL "GNU") # Or it assumes a 64 KiB guard.
    target_compile_options(segcast PRIVATE --param=stack-clash-protection-guard-size=12)
  endif()
endfunction()

if(NOT WIN32 AND NOT APPLE AND NOT EMSCRIPTEN)
  segcast_probe_stack()
endif()
