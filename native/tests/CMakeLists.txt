file(GLOB tests CONFIGURE_DEPENDS *.cpp)
list(FILTER tests EXCLUDE REGEX /cuda_[^/]*$)
add_executable(barrow_tests ${tests})
target_link_libraries(barrow_tests PRIVATE barrow GTest::gtest_main)

# An emulated GPU on an emulated processor would take hours.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(Boost CONFIG REQUIRED COMPONENTS context)
file(GLOB emulator CONFIGURE_DEPENDS emulator/*.cpp)
add_library(barrow_emulator STATIC ${emulator})
target_include_directories(barrow_emulator PUBLIC . PRIVATE ../cuda)
target_link_libraries(barrow_emulator PUBLIC barrow Boost::context)
# Kernels move values 16 bytes at a time.
target_compile_options(barrow_emulator PRIVATE -fno-strict-aliasing)

file(GLOB cuda_tests CONFIGURE_DEPENDS cuda_*.cpp)
target_sources(barrow_tests PRIVATE ${cuda_tests})
target_link_libraries(barrow_tests PRIVATE barrow_emulator)

# The tests that compare the two back ends, for a real GPU.
if(BARROW_CUDA)
  add_executable(barrow_gpu_tests EXCLUDE_FROM_ALL cuda_test.cpp problems.cpp)
  target_compile_definitions(barrow_gpu_tests PRIVATE BARROW_REAL_GPU)
  target_link_libraries(barrow_gpu_tests PRIVATE barrow_cuda GTest::gtest_main)
endif()

barrow_add_jni(emulated cuda jniCudaNative barrow_emulator)
if(TARGET jni_emulated)
  set_target_properties(jni_emulated PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/emulated)
endif()
