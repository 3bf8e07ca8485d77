file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(barrow_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(barrow_bench PRIVATE barrow)

if(BARROW_CUDA)
  add_executable(barrow_gpu_bench EXCLUDE_FROM_ALL ${sources})
  target_compile_definitions(barrow_gpu_bench PRIVATE BARROW_CUDA)
  target_link_libraries(barrow_gpu_bench PRIVATE barrow_cuda)
endif()
