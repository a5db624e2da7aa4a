# Every NAME_test.cpp goes into the one program bin/tests, which runs it as `tests NAME`. It has its
# code, and its `main`, in the namespace NAME_test. Every NAME_bench.cpp becomes bench/NAME.
find_package(Qt6 REQUIRED COMPONENTS Svg Test)

set(SPILLWAY_CORPUS "${PROJECT_SOURCE_DIR}/../shared/corpus" CACHE PATH
    "Outside test files; the tests that need them are skipped where they are absent")

file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)
file(GLOB benchmarks CONFIGURE_DEPENDS */*_bench.cpp)
file(GLOB support CONFIGURE_DEPENDS */*.cpp)
list(FILTER support EXCLUDE REGEX "(_test|_bench|/main|/tsan_clone)\\.cpp$")

add_library(test_support STATIC ${support})
spillway_compile(test_support qt)
spillway_split(test_support tests)
target_link_libraries(test_support PUBLIC spillway_gui spillway_cli Boost::headers Qt6::Svg Qt6::Test)
target_compile_definitions(test_support PUBLIC SPILLWAY_PROGRAM="$<TARGET_FILE:spillway>"
    PRIVATE SPILLWAY_CORPUS="${SPILLWAY_CORPUS}" SPILLWAY_SOURCE="${PROJECT_SOURCE_DIR}")

set(list_of_tests "")
foreach(source IN LISTS tests)
  string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" name ${source})
  string(APPEND list_of_tests "TEST(${name})\n")
  add_test(NAME ${name} COMMAND tests ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
  if(SPILLWAY_SANITIZE)
    set_tests_properties(${name} PROPERTIES TIMEOUT 3600)
  endif()
  file(STRINGS ${source} opens_window REGEX "app/gui/|window_driver")
  if(opens_window)
    set_tests_properties(${name} PROPERTIES LABELS threads)
  endif()
endforeach()
file(CONFIGURE OUTPUT list_of_tests.inc CONTENT "${list_of_tests}")

add_executable(tests support/main.cpp ${tests})
spillway_compile(tests qt)
spillway_split(tests tests)
target_include_directories(tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tests PRIVATE test_support)
set_target_properties(tests PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(tests spillway)

add_executable(engine web/main.cpp)
spillway_compile(engine cold)
get_property(hot_objects GLOBAL PROPERTY HOT_OBJECTS)
target_link_libraries(engine PRIVATE ${hot_objects} spillway_web)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(tsan_clone OBJECT EXCLUDE_FROM_ALL support/tsan_clone.cpp)
spillway_compile(tsan_clone cold)
target_link_libraries(tsan_clone PRIVATE fmt::fmt)
if(SPILLWAY_SANITIZE MATCHES thread)
  target_link_libraries(spillway PRIVATE tsan_clone)
  target_link_libraries(tests PRIVATE tsan_clone)
endif()

add_custom_target(benchmarks)
foreach(source IN LISTS benchmarks)
  string(REGEX REPLACE ".*/(.*)_bench.cpp" "\\1" name ${source})
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${source})
  spillway_compile(${name}_bench qt)
  target_link_libraries(${name}_bench PRIVATE test_support)
  set_target_properties(${name}_bench PROPERTIES
      OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(${name}_bench spillway)
  add_dependencies(benchmarks ${name}_bench)
endforeach()

# It needs clang, and fuzzer-no-link among the sanitizers.
add_executable(fuzz EXCLUDE_FROM_ALL fuzz/main.cpp fuzz/targets.cpp)
spillway_compile(fuzz cold)
target_link_libraries(fuzz PRIVATE spillway_cli -fsanitize=fuzzer)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
