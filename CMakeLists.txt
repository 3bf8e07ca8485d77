cmake_minimum_required(VERSION 3.22)
project(barrow LANGUAGES CXX)

option(BARROW_TESTS "Build the native tests" OFF)
set(BARROW_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Cuda.cmake)
include(cmake/Jni.cmake)

add_subdirectory(native)
add_subdirectory(bench/native)
