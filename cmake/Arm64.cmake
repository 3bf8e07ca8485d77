# The toolchain file for linux-arm64. BARROW_ARM64 names the folder in which bin/release has put the
# compiler and the static libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(tools $ENV{BARROW_ARM64}/toolchain/bin/aarch64-conda-linux-gnu)
set(CMAKE_C_COMPILER ${tools}-gcc)
set(CMAKE_CXX_COMPILER ${tools}-g++)
list(PREPEND CMAKE_PREFIX_PATH $ENV{BARROW_ARM64}/static)
