option(SPILLWAY_FUZZ "Build bin/fuzz, with libFuzzer, ASan and UBSan. Needs clang." OFF)

add_library(fuzz_targets STATIC targets.cpp ${PROJECT_SOURCE_DIR}/app/cli/copy_text.cpp)
target_link_libraries(fuzz_targets PUBLIC spillway_workbench)
# Only clang can link it, but it is always compiled and linted.
add_library(fuzz_main OBJECT main.cpp)
target_link_libraries(fuzz_main PUBLIC fuzz_targets)
spillway_test(fuzz_cases fuzz_targets)

if(SPILLWAY_FUZZ)
  # Only the layers that parse are instrumented, which halves the time to build.
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  set(parsing base ir front machine sim assembly teach graphviz workbench)
  list(TRANSFORM parsing PREPEND spillway_)
  foreach(library IN LISTS parsing ITEMS fuzz_targets)
    target_compile_options(${library} PRIVATE -O1 -gline-tables-only ${sanitizers})
    target_compile_definitions(${library} PRIVATE _GLIBCXX_ASSERTIONS)
  endforeach()
  target_link_options(spillway_base INTERFACE ${sanitizers})

  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_main -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
