# The avx512 back end on any CPU with AVX2. These objects take the place of the library's, and
# sse/intrinsics.h here takes the place of the compiler's AVX-512.
set(src ${PROJECT_SOURCE_DIR}/src)
add_library(emulated_avx512 OBJECT EXCLUDE_FROM_ALL cpu.c ${src}/sse/avx512_ymm.c
  ${src}/sse/avx512_zmm.c)
segcast_configure_target(emulated_avx512)
target_include_directories(emulated_avx512 PRIVATE . ${src})
target_compile_options(emulated_avx512 PRIVATE -O1 -mavx2 -mfma -Wno-psabi)
target_compile_definitions(emulated_avx512 PRIVATE SC_SANITIZED) # which inlines less
target_link_libraries(emulated_avx512 PRIVATE segcast)

add_custom_target(check_emulated_avx512)
foreach(name backends batches heights motion sight polygons scans fog proximity_index)
  add_executable(emulated_${name} EXCLUDE_FROM_ALL ../library/${name}.c)
  segcast_configure_target(emulated_${name})
  target_include_directories(emulated_${name} PRIVATE ${src})
  target_link_libraries(emulated_${name} PRIVATE emulated_avx512 segcast_test_support)
  add_custom_command(TARGET check_emulated_avx512 POST_BUILD COMMAND emulated_${name})
  add_dependencies(check_emulated_avx512 emulated_${name})
endforeach()
