# Run by Maven: builds the JNI library of the preset in the folder PRESET, and puts it among the
# preset's classes. With BARROW_ARM64 set, as in a release, it cross-compiles for Arm too.
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
get_filename_component(name ${PRESET} NAME)

# JavaCPP writes its source anew on every run, and not always in the same order. The compiler gets
# it only when the binding has changed. The binding names JavaCPP's version.
file(GLOB_RECURSE bindings ${PRESET}/target/generated-sources/*.java ${PRESET}/src/*Preset.java)
set(key "")
foreach(binding ${bindings})
  file(SHA256 ${binding} hash)
  string(SHA256 key "${key}${hash}")
endforeach()

function(build_in build)
  set(jni ${build}/jni/${name})
  if(NOT EXISTS ${jni}/${key})
    file(REMOVE_RECURSE ${jni})
    file(COPY ${PRESET}/target/jni/ DESTINATION ${jni})
    file(GLOB sources ${jni}/*.cpp)
    file(TOUCH ${sources} ${jni}/${key})
  endif()

  execute_process(COMMAND ${CMAKE_COMMAND} -S ${root} -B ${build} -G Ninja --log-level=WARNING ${ARGN}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} --target jni_${name}
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --install ${build} --component ${name}
                          --prefix ${PRESET}/target/classes/dev/barrow/presets/${name}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

build_in(${root}/build/native)
if(DEFINED ENV{BARROW_ARM64})
  build_in(${root}/build/arm64 --toolchain ${root}/cmake/Arm64.cmake)
endif()
