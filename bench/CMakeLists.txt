enable_language(CXX)
find_package(benchmark REQUIRED)

if(NOT TARGET segcast_game)
  add_subdirectory(../examples/game game EXCLUDE_FROM_ALL)
endif()

file(GLOB sources CONFIGURE_DEPENDS candidates/*.c cases/*.c harness/*.c harness/*.cpp
  peers/grid*.c)
add_executable(segcast_bench main.c ${sources} peers/fan.c peers/plain.c peers/registry.c)
segcast_configure_target(segcast_bench)
target_compile_features(segcast_bench PRIVATE cxx_std_14)
target_include_directories(segcast_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(segcast_bench PRIVATE
  "BENCH_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} $<CONFIG>\"")
target_link_libraries(segcast_bench PRIVATE segcast_game segcast_worlds segcast_pool benchmark::benchmark)

# The baseline for flat casts is defined at this level, whatever the build type. That for scans has
# every freedom that helps a compiler to vectorise it.
set_source_files_properties(peers/plain.c PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(peers/fan.c PROPERTIES COMPILE_OPTIONS 
  "-O3;-ffp-contract=fast;-ffinite-math-only;-fno-signed-zeros;-fno-trapping-math")

function(segcast_add_peer name library definition)
  message(STATUS "Benchmark peer: ${name}")
  target_sources(segcast_bench PRIVATE ${ARGN})
  target_link_libraries(segcast_bench PRIVATE ${library})
  target_compile_definitions(segcast_bench PRIVATE "${definition}")
endfunction()

# Each peer is optional. CMAKE_DISABLE_FIND_PACKAGE_<embree, box2d, Chipmunk or CGAL> leaves one
# out.
find_package(embree QUIET)
if(embree_FOUND AND embree_VERSION_MAJOR GREATER_EQUAL 3)
  segcast_add_peer(Embree embree BENCH_EMBREE_MAJOR=${embree_VERSION_MAJOR}
    peers/embree_bodies.c peers/embree_cast.c peers/embree_scene.c)
endif()

find_package(box2d QUIET)
if(box2d_FOUND AND box2d_VERSION MATCHES "^2\\.4")
  segcast_add_peer(Box2D box2d::box2d "BENCH_BOX2D_VERSION=\"${box2d_VERSION}\"" peers/box2d.cpp)
endif()

find_path(SEGCAST_CHIPMUNK_HEADERS chipmunk/chipmunk.h)
find_library(SEGCAST_CHIPMUNK_LIBRARY chipmunk)
if(SEGCAST_CHIPMUNK_HEADERS AND SEGCAST_CHIPMUNK_LIBRARY
    AND NOT CMAKE_DISABLE_FIND_PACKAGE_Chipmunk)
  target_include_directories(segcast_bench SYSTEM PRIVATE ${SEGCAST_CHIPMUNK_HEADERS})
  segcast_add_peer(Chipmunk2D ${SEGCAST_CHIPMUNK_LIBRARY} BENCH_CHIPMUNK peers/chipmunk.c)
endif()

# A library of its own, so that CGAL's compiler options reach no other file.
set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR ${CMAKE_CURRENT_SOURCE_DIR}) # none is read, but it warns if there is no folder
find_package(CGAL QUIET)
if(CGAL_FOUND)
  add_library(segcast_bench_cgal STATIC peers/cgal/cgal.cpp)
  segcast_configure_target(segcast_bench_cgal)
  target_include_directories(segcast_bench_cgal PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(segcast_bench_cgal PRIVATE CGAL::CGAL segcast::segcast)
  segcast_add_peer(CGAL segcast_bench_cgal BENCH_CGAL peers/cgal/cgal.h)
endif()
