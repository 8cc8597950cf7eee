find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY NAMES cmocka cmocka-static)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka (Debian: libcmocka-dev). "
    "Install it, or configure with -DSEGCAST_BUILD_TESTS=OFF.")
endif()

# The files called oracle* and rational* need GMP.
file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB oracle_sources CONFIGURE_DEPENDS oracle*.c rational*.c)
list(REMOVE_ITEM sources ${oracle_sources})

add_library(segcast_test_support STATIC ${sources})
segcast_configure_target(segcast_test_support)
target_compile_definitions(segcast_test_support PRIVATE _DEFAULT_SOURCE) # for MAP_ANON
target_include_directories(segcast_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(segcast_test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(segcast_test_support PUBLIC segcast_worlds ${CMOCKA_LIBRARY})

# Some tests call internal functions, which a shared library hides.
if(BUILD_SHARED_LIBS)
  add_library(segcast_internals STATIC $<TARGET_OBJECTS:segcast>)
  set_target_properties(segcast_internals PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(segcast_internals INTERFACE $<TARGET_PROPERTY:segcast,LINK_LIBRARIES>)
  target_link_libraries(segcast_test_support PUBLIC segcast_internals)
endif()

find_path(GMP_INCLUDE_DIR gmp.h)
find_library(GMP_LIBRARY gmp)
if(GMP_INCLUDE_DIR AND GMP_LIBRARY)
  add_library(segcast_test_oracle STATIC ${oracle_sources})
  segcast_configure_target(segcast_test_oracle)
  target_include_directories(segcast_test_oracle SYSTEM PUBLIC ${GMP_INCLUDE_DIR})
  target_link_libraries(segcast_test_oracle PUBLIC segcast_test_support ${GMP_LIBRARY})
else()
  message(STATUS "GMP was not found (Debian: libgmp-dev), so the oracle tests are left out")
endif()
