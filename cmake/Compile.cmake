# Compiler flags. They go on our own targets only, where they follow, and so override, the flags of
# a parent project. src/base/compiler.h refuses to compile if fast math gets through all the same.
include(CheckCCompilerFlag)
include(CheckSymbolExists)

check_symbol_exists(__i386__ "" SEGCAST_GNU_X86_32)
check_symbol_exists(__s390__ "" SEGCAST_GNU_S390)
check_symbol_exists(__arm__ "" SEGCAST_GNU_ARM_32)
if(SEGCAST_GNU_ARM_32 AND CMAKE_C_COMPILER_ID MATCHES "Clang")
  check_symbol_exists(__ARM_NEON "" SEGCAST_CLANG_NEON_32)
endif()
if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC") # Microsoft's C library holds the maths too.
  set(SEGCAST_NEEDS_LIBM OFF)
else()
  set(SEGCAST_NEEDS_LIBM ON)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move SEGCAST_HAS_UNALIGNED_VECTOR_MOVE)
endif()

# Every operation is rounded once, to its own type, in the order written.
function(segcast_use_ieee_arithmetic target)
  if(MSVC AND NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
    # No flag turns contraction off in every version, but a pragma does.
    target_compile_options(${target} PRIVATE
      /fp:precise "/FI${CMAKE_CURRENT_FUNCTION_LIST_DIR}/msvc_no_contraction.h")
    return()
  endif()
  # Contraction goes off twice: Clang warns if -fno-fast-math finds it "fast", and may reset it.
  set(flags -ffp-contract=off -fno-fast-math -fno-math-errno -ffp-contract=off)
  if(SEGCAST_GNU_X86_32)
    list(APPEND flags -msse2 -mfpmath=sse)
  endif()
  if(SEGCAST_GNU_S390 AND CMAKE_C_COMPILER_ID STREQUAL "GNU") # Or it computes floats in double.
    list(APPEND flags -fexcess-precision=fast)
  endif()
  if(SEGCAST_CLANG_NEON_32) # Clang would use it for floats, though it flushes subnormals to zero.
    list(APPEND flags -mfpu=vfpv3)
  endif()
  if(MSVC)
    list(TRANSFORM flags PREPEND /clang:)
  endif()
  target_compile_definitions(${target} PRIVATE SC_HAS_OUR_FLAGS)
  list(JOIN flags " " flags)
  target_compile_options(${target} PRIVATE "SHELL:${flags}")
endfunction()

function(segcast_suit_platform target)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8)
  elseif(SEGCAST_HAS_UNALIGNED_VECTOR_MOVE)
    # GCC for Windows spills AVX registers with aligned moves to a stack that it has not aligned.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  elseif(EMSCRIPTEN)
    # A module cannot choose SIMD at run time.
    target_compile_options(${target} PRIVATE -msimd128)
  endif()
endfunction()

function(segcast_use_strict_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /WX)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
      "$<$<COMPILE_LANGUAGE:C>:-Wvla;-Wstrict-prototypes;-Wmissing-prototypes>"
      # Whole constants are enums here, and multiplying a float by one is sound C.
      "$<$<COMPILE_LANG_AND_ID:C,Clang,AppleClang>:-Wno-enum-float-conversion>")
  endif()
endfunction()

# Every target of this project goes through here.
function(segcast_configure_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  segcast_use_ieee_arithmetic(${target})
  segcast_suit_platform(${target})
  if(SEGCAST_STRICT)
    segcast_use_strict_warnings(${target})
  endif()
endfunction()
