# bin/setup installs these.
find_package(hwy CONFIG REQUIRED)
# A static oneTBB needs this, and does not look for it itself.
find_package(Threads REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_path(LEMON_INCLUDE_DIR lemon/network_simplex.h REQUIRED)
if(BARROW_TESTS)
  find_package(GTest CONFIG REQUIRED)
endif()
