# Adds segcast by FetchContent, and checks that it behaves as a guest.

function(describe_settings result)
  foreach(name CMAKE_BUILD_TYPE CMAKE_C_FLAGS CMAKE_C_FLAGS_RELEASE CMAKE_CXX_FLAGS CMAKE_C_STANDARD
      CMAKE_EXE_LINKER_FLAGS CMAKE_POSITION_INDEPENDENT_CODE BUILD_SHARED_LIBS CPACK_BINARY_TGZ)
    list(APPEND settings "${name}=${${name}}")
  endforeach()
  set(${result} "${settings}" PARENT_SCOPE)
endfunction()

function(list_targets folder result)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    list_targets("${child}" more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} "${targets}" PARENT_SCOPE)
endfunction()

describe_settings(before)
include(FetchContent)
FetchContent_Declare(segcast GIT_REPOSITORY "${SEGCAST_GIT_URL}" GIT_TAG "${SEGCAST_GIT_TAG}")
FetchContent_MakeAvailable(segcast)

describe_settings(after)
if(NOT after STREQUAL before)
  message(FATAL_ERROR "segcast changed its parent's settings\nfrom ${before}\nto ${after}")
endif()

list_targets("${segcast_SOURCE_DIR}" targets)
if(NOT targets STREQUAL "segcast")
  message(FATAL_ERROR "segcast added more than its library: ${targets}")
endif()

foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS)
  get_target_property(imposed segcast ${property})
  if(imposed)
    message(FATAL_ERROR "segcast puts flags on its users: ${imposed}")
  endif()
endforeach()
