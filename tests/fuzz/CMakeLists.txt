add_library(goldlight_fuzz_targets STATIC targets.cpp)
goldlight_compile_options(goldlight_fuzz_targets)
target_link_libraries(goldlight_fuzz_targets PUBLIC goldlight_test_support goldlight_validate)

add_executable(test_fuzz replay_test.cpp)
goldlight_compile_options(test_fuzz)
target_link_libraries(test_fuzz PRIVATE goldlight_fuzz_targets)
add_test(NAME test_fuzz COMMAND test_fuzz --gtest_brief=1)

add_library(goldlight_fuzz_entry OBJECT entry.cpp)
goldlight_compile_options(goldlight_fuzz_entry)
target_link_libraries(goldlight_fuzz_entry PRIVATE goldlight_core)

# With the fuzz preset; scripts/fuzz runs them.
if(GOLDLIGHT_FUZZERS)
  foreach(target scene gltf obj capture image render)
    add_executable(fuzz_${target})
    target_link_libraries(fuzz_${target} PRIVATE -fsanitize=fuzzer goldlight_fuzz_entry goldlight_fuzz_targets)
  endforeach()
endif()
