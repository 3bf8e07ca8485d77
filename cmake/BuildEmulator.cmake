# Run by Maven: builds the CUDA binding against the emulator, for the Java tests.
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
execute_process(COMMAND ${CMAKE_COMMAND} -S ${root} -B ${root}/build/native -DBARROW_TESTS=ON
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${root}/build/native --target jni_emulated
                COMMAND_ERROR_IS_FATAL ANY)
