file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(barrow_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(barrow_bench PRIVATE barrow)
