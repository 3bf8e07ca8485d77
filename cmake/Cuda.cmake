# The CUDA library is built where nvcc is found.
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER AND NOT BARROW_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  # Machine code for Ampere and Hopper, and PTX for later GPUs.
  set(CMAKE_CUDA_ARCHITECTURES 80-real 90)
  enable_language(CUDA)
  # CMake before 3.25.2 does not know that nvcc has C++20, so the target asks for it by its flag.
  set(CMAKE_CUDA_STANDARD "")
  set(CMAKE_CUDA_STANDARD_DEFAULT "")
  set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
  # Then only the driver is needed at run time.
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  find_package(CUDAToolkit REQUIRED)
  set(BARROW_CUDA ON)
endif()
