file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(barrow STATIC ${sources})
target_include_directories(barrow PUBLIC include src)
target_include_directories(barrow SYSTEM PRIVATE ${LEMON_INCLUDE_DIR} ${EIGEN3_INCLUDE_DIR})
target_link_libraries(barrow PUBLIC barrow_settings hwy::hwy hwy::hwy_contrib TBB::tbb)
if(BARROW_SANITIZE)
  # LEMON appends empty nodes and arcs before it fills them.
  set_source_files_properties(src/exact/lemon_solver.cpp PROPERTIES COMPILE_OPTIONS -Wno-maybe-uninitialized)
endif()
barrow_add_jni(cpu cpu jniCpuNative barrow hwy::hwy hwy::hwy_contrib TBB::tbb)

if(BARROW_CUDA)
  file(GLOB kernels CONFIGURE_DEPENDS cuda/*.cu)
  add_library(barrow_cuda STATIC EXCLUDE_FROM_ALL ${kernels})
  target_compile_options(barrow_cuda PRIVATE -std=c++20 --expt-relaxed-constexpr --threads=2 -lineinfo
                                             --Werror=all-warnings -Xcompiler=-ffp-contract=off)
  target_link_libraries(barrow_cuda PUBLIC barrow CUDA::cudart_static)
  barrow_add_jni(cuda cuda jniCudaNative barrow_cuda)
endif()

if(BARROW_TESTS)
  add_subdirectory(tests)
endif()
