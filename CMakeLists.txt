cmake_minimum_required(VERSION 3.25)
project(Spillway VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "") # Each layer has its own optimisation.
# A precompiled header serves only code that is as position-independent as itself.
set(CMAKE_CXX_COMPILE_OPTIONS_PIE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})

option(SPILLWAY_QT "Build the window, and export as PNG, PDF and GIF" ON)
option(SPILLWAY_TESTS "Build the tests, which need Qt" ${SPILLWAY_QT})
option(SPILLWAY_UNITY "Compile each layer as one unit" ON)
option(SPILLWAY_WERROR "Treat compiler warnings as errors" OFF)
set(SPILLWAY_SANITIZE "" CACHE STRING "What to give -fsanitize: address,undefined or thread")

if(EMSCRIPTEN)
  enable_language(C)
  include(cmake/Web.cmake)
else()
  include(cmake/Libraries.cmake)
endif()

# Fused multiply-add would change what the interpreter and the simulators print.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
# g++ 12 sees faults that are not there in the standard strings and vectors that it has inlined.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread
      -Wno-free-nonheap-object -Wno-maybe-uninitialized)
endif()
# g++ would spend a sixth of its time collecting garbage, to save a quarter of its memory.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)
# Nothing is exported, so that g++ may inline, and call directly, in position-independent code.
add_compile_options(-fvisibility=hidden -fvisibility-inlines-hidden)

if(SPILLWAY_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all")
  add_compile_options(-fsanitize=${SPILLWAY_SANITIZE})
  add_link_options(-fsanitize=${SPILLWAY_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/Layers.cmake)

spillway_headers(hot -O2)
spillway_headers(warm $<IF:$<PLATFORM_ID:Emscripten>,-O2,-O1>)
# -Og is quicker to compile than -O0, which writes out every template that it meets.
spillway_headers(cold $<IF:$<PLATFORM_ID:Emscripten>,-Oz,-Og>
    HEADERS ${PROJECT_SOURCE_DIR}/core/pipeline/pipeline.h)
if(SPILLWAY_QT)
  spillway_headers(qt -Og LIBRARIES Qt6::Widgets HEADERS <QtWidgets>)
endif()

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(views)
add_subdirectory(app)
if(NOT EMSCRIPTEN)
  include(cmake/Package.cmake)
endif()

if(SPILLWAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
