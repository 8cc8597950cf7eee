# Sets SEGCAST_SIMDE_INCLUDE_DIR: SIMDe's headers from the system, or else fetched.
option(SEGCAST_FETCH_SIMDE "Fetch SIMDe even if the system has it" OFF)
set(SEGCAST_SIMDE_REPOSITORY https://github.com/simd-everywhere/simde.git
  CACHE STRING "Where to fetch SIMDe from")
set(SEGCAST_SIMDE_REVISION 71fd833d9666141edcd1d3c109a80e228303d8d7 # v0.8.2
  CACHE STRING "The commit of SIMDe to fetch")
mark_as_advanced(SEGCAST_SIMDE_REPOSITORY SEGCAST_SIMDE_REVISION)

function(segcast_fetch_simde result)
  message(STATUS "segcast: fetching SIMDe; to avoid that, install it or set SEGCAST_SIMDE_DIR")
  include(FetchContent)
  FetchContent_Declare(segcast_simde
    GIT_REPOSITORY "${SEGCAST_SIMDE_REPOSITORY}"
    GIT_TAG "${SEGCAST_SIMDE_REVISION}"
    GIT_SUBMODULES ""
    SOURCE_SUBDIR simde) # headers only: there is no CMake project to add
  FetchContent_MakeAvailable(segcast_simde)
  set(${result} "${segcast_simde_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

# The host's SIMDe serves any target, but the host's C library beside it must stay out of sight.
function(segcast_isolate_simde result)
  set(folder "${PROJECT_BINARY_DIR}/simde-include")
  file(COPY "${SEGCAST_SIMDE_DIR}/simde" DESTINATION "${folder}")
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

if(NOT SEGCAST_FETCH_SIMDE)
  find_path(SEGCAST_SIMDE_DIR simde/x86/avx2.h PATHS /usr/local/include /usr/include
    CMAKE_FIND_ROOT_PATH_BOTH DOC "The folder that holds simde/")
endif()

if(SEGCAST_FETCH_SIMDE OR NOT SEGCAST_SIMDE_DIR)
  segcast_fetch_simde(SEGCAST_SIMDE_INCLUDE_DIR)
elseif(NOT EXISTS "${SEGCAST_SIMDE_DIR}/simde/x86/avx2.h")
  message(FATAL_ERROR "SEGCAST_SIMDE_DIR (${SEGCAST_SIMDE_DIR}) does not hold simde/x86/avx2.h")
elseif(CMAKE_CROSSCOMPILING)
  segcast_isolate_simde(SEGCAST_SIMDE_INCLUDE_DIR)
else()
  set(SEGCAST_SIMDE_INCLUDE_DIR "${SEGCAST_SIMDE_DIR}")
endif()
