# The files of each back end are empty on a CPU that is not its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(SEGCAST_TWO_FILES)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ../include/*.h)
  add_custom_command(OUTPUT segcast.c COMMAND ${PROJECT_SOURCE_DIR}/tools/amalgamate.sh .
    DEPENDS ${sources} ${headers} ../tools/amalgamate.py)
  set(sources segcast.c)
endif()
add_library(segcast ${sources})
add_library(segcast::segcast ALIAS segcast)
if(SEGCAST_TWO_FILES) # It gets none of our flags, and the tests may call its private functions.
  target_compile_definitions(segcast PRIVATE SC_PRIVATE=)
else()
  segcast_configure_target(segcast)
  include(../cmake/PrivateNames.cmake)
  segcast_prefix_private_names(segcast)
endif()

target_include_directories(segcast
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(segcast PROPERTIES C_VISIBILITY_PRESET hidden DEFINE_SYMBOL SEGCAST_BUILDING)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(segcast PUBLIC SEGCAST_SHARED)
endif()
if(SEGCAST_NEEDS_LIBM)
  target_link_libraries(segcast PRIVATE m)
endif()

# A parent project with no build type would get it unoptimised, and many times slower.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_C_FLAGS MATCHES "(^| )[-/]O")
  target_compile_options(segcast PRIVATE $<IF:$<BOOL:${MSVC}>,/O2,-O3>)
elseif(CMAKE_BUILD_TYPE STREQUAL "Debug" AND NOT PROJECT_IS_TOP_LEVEL)
  message(STATUS "segcast is many times slower in a Debug build")
endif()

# So that a program's linker can leave out what the program never calls.
if(MSVC)
  target_compile_options(segcast PRIVATE /Gy /Gw)
else()
  target_compile_options(segcast PRIVATE -ffunction-sections -fdata-sections)
endif()

if(SEGCAST_PORTABLE)
  target_compile_definitions(segcast PRIVATE SEGCAST_PORTABLE)
endif()

# Other compilers take the instruction set from the source.
if(CMAKE_C_COMPILER_ID STREQUAL "MSVC" AND CMAKE_C_COMPILER_ARCHITECTURE_ID MATCHES "^(x64|X86)$")
  set_source_files_properties(sse/avx2.c PROPERTIES COMPILE_OPTIONS /arch:AVX2)
  set_source_files_properties(sse/avx512_ymm.c sse/avx512_zmm.c PROPERTIES COMPILE_OPTIONS /arch:AVX512)
endif()

include(CheckCSourceCompiles)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
check_c_source_compiles("
  #include \"${CMAKE_CURRENT_SOURCE_DIR}/base/target.h\"
  int has_backend[SC_PORTABLE ? -1 : 1];" SEGCAST_TARGET_HAS_BACKEND)
if(NOT SEGCAST_TARGET_HAS_BACKEND OR SEGCAST_PORTABLE)
  include(../cmake/Simde.cmake)
  target_include_directories(segcast SYSTEM PRIVATE ${SEGCAST_SIMDE_INCLUDE_DIR})
endif()
