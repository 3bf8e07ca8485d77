# Language, warning, SIMD and sanitizer settings for all native code.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

add_library(barrow_settings INTERFACE)
# Error-free sums and repeatable ties need each operation rounded as written.
target_compile_options(barrow_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math>")
# Kernels are built for SSE4, AVX2 and AVX-512 on x86, for NEON on Arm, and for the baseline.
target_compile_definitions(barrow_settings INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1)|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Highway gives its NEON code this extension, and the standard library's templates have to match
  # in order to hold its vectors. No kernel uses an instruction from it.
  target_compile_options(barrow_settings INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-march=armv8-a+crypto;-Wno-psabi>")
endif()

if(BARROW_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=${BARROW_SANITIZE} -fno-sanitize-recover=all -Werror
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BARROW_SANITIZE})
endif()
