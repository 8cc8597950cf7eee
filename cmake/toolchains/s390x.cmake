# Big-endian Linux on IBM Z with Debian's cross compiler. Tests run under qemu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR s390x)
set(CMAKE_C_COMPILER s390x-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-s390x -L /usr/s390x-linux-gnu)
list(APPEND CMAKE_FIND_ROOT_PATH /usr/s390x-linux-gnu)
include("${CMAKE_CURRENT_LIST_DIR}/target_only.cmake")
