spillway_layer(workbench cold USES pipeline scenes graphviz formats PUBLIC spillway_resources
    PRIVATE spdlog::spdlog nlohmann_json::nlohmann_json Boost::headers PkgConfig::Text
    PkgConfig::HandIns)
target_link_libraries(spillway_workbench INTERFACE spillway_paint)
target_compile_definitions(spillway_workbench PUBLIC SPILLWAY_VERSION="${PROJECT_VERSION}")
# Some builds of spdlog bring their own fmt, which cannot share a unit with ours.
set_source_files_properties(workbench/log.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    SKIP_UNITY_BUILD_INCLUSION ON)

spillway_layer(web cold USES workbench PRIVATE nlohmann_json::nlohmann_json)

get_property(hot_objects GLOBAL PROPERTY HOT_OBJECTS)
if(EMSCRIPTEN)
  # A page has no other programs to run, and no class to grade.
  get_target_property(sources spillway_workbench SOURCES)
  list(FILTER sources EXCLUDE REGEX "/workbench/(teach/.*|child|execute|log|toolchain|unicode)\\.cpp$")
  set_target_properties(spillway_workbench PROPERTIES SOURCES "${sources};${PROJECT_SOURCE_DIR}/web/port/workbench.cpp")
  add_executable(engine spillway_web.cpp)
  target_link_libraries(engine PRIVATE ${hot_objects} spillway_web)
  # Above -O1 the linker runs binaryen, which takes minutes and gains little.
  target_link_options(engine PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions -fexperimental-library --no-entry
      -sMODULARIZE -sEXPORT_NAME=startEngine -sENVIRONMENT=worker -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0
      -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=_answer,_malloc,_free
      -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
  return()
endif()

function(spillway_program name source headers)
  add_executable(${name} ${source})
  spillway_compile(${name} ${headers})
  target_link_libraries(${name} PRIVATE ${hot_objects} spillway_cli ${ARGN})
  target_compile_options(${name} PRIVATE $<$<BOOL:${SPILLWAY_WERROR}>:-Werror>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  install(TARGETS ${name})
endfunction()

spillway_layer(cli cold USES workbench PRIVATE nlohmann_json::nlohmann_json CLI11::CLI11)
spillway_program(spillway spillway.cpp cold)
# The passes make many small lists, and glibc's malloc would add a quarter to their time.
# A sanitizer brings a malloc of its own.
if(NOT SPILLWAY_SANITIZE)
  pkg_check_modules(Jemalloc REQUIRED IMPORTED_TARGET jemalloc)
  target_link_libraries(spillway PRIVATE PkgConfig::Jemalloc)
endif()

if(SPILLWAY_QT)
  spillway_layer(gui qt USES workbench widgets)
  set_target_properties(spillway_gui PROPERTIES AUTOMOC ON)
  spillway_program(spillway-gui spillway_gui.cpp qt spillway_gui)
endif()
