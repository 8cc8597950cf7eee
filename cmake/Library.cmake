# How the library presents itself to the programs that link it.

# Position-independent even when static, since games often link it into a plug-in.
set_target_properties(segcast PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  POSITION_INDEPENDENT_CODE ON)

if(NOT PROJECT_IS_TOP_LEVEL)
  # Link-time optimisation could move our arithmetic into code that has the parent's flags, and a
  # unity build would put every instruction set in one file.
  set_target_properties(segcast PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  if(NOT MSVC)
    target_compile_options(segcast PRIVATE -fno-lto)
  endif()
endif()
