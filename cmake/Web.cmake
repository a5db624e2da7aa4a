# The libraries for WebAssembly, under the names that the desktop build finds them by. `./dev web`
# has put Debian's sources of those that must be compiled in sources/.
set(port ${PROJECT_SOURCE_DIR}/web/port)
set(made ${PROJECT_BINARY_DIR}/port)
foreach(name cadical graphviz pcre2)
  file(GLOB ${name} ${PROJECT_BINARY_DIR}/sources/${name}-*)
endforeach()

# The host's other headers are for the host.
file(MAKE_DIRECTORY ${made}/include ${made}/graphviz ${made}/pcre2)
foreach(folder boost fmt graphviz nlohmann spdlog unicode)
  file(CREATE_LINK /usr/include/${folder} ${made}/include/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${made}/include)
add_compile_definitions(FMT_HEADER_ONLY _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
add_compile_options(-fwasm-exceptions
    "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-fexperimental-library -I${port}/include>")
add_library(only_headers INTERFACE)
foreach(name fmt::fmt spdlog::spdlog nlohmann_json::nlohmann_json Boost::headers PkgConfig::HandIns)
  add_library(${name} ALIAS only_headers)
endforeach()

function(ported_library name)
  add_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE -Os -w)
endfunction()

file(GLOB sources ${cadical}/src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(cadical|ccadical|ipasir|mobical|signal)\\.cpp$")
ported_library(cadical ${sources})
target_compile_definitions(cadical PRIVATE NBUILD NUNLOCKED NDEBUG QUIET)
target_include_directories(cadical SYSTEM INTERFACE ${cadical}/src)
set_target_properties(cadical PROPERTIES CXX_STANDARD 14 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${cadical}/src/internal.cpp ${cadical}/src/probe.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(Cadical_LIBRARY cadical)

configure_file(${pcre2}/src/config.h.generic ${made}/pcre2/config.h COPYONLY)
configure_file(${pcre2}/src/pcre2.h.generic ${made}/pcre2/pcre2.h COPYONLY)
configure_file(${pcre2}/src/pcre2_chartables.c.dist ${made}/pcre2/chartables.c COPYONLY)
file(GLOB sources ${pcre2}/src/pcre2_*.c)
list(FILTER sources EXCLUDE REGEX "_(chartables|convert|dfa_match|dftables|fuzzsupport|jit_m.*|jit_test|printint|ucptables)\\.c$")
ported_library(pcre2 ${sources} ${made}/pcre2/chartables.c)
target_compile_definitions(pcre2 PRIVATE HAVE_CONFIG_H HAVE_MEMMOVE SUPPORT_UNICODE PCRE2_CODE_UNIT_WIDTH=8)
target_include_directories(pcre2 PRIVATE ${made}/pcre2 ${pcre2}/src)
file(CREATE_LINK ${made}/pcre2/pcre2.h ${made}/include/pcre2.h SYMBOLIC)
add_library(PkgConfig::Text ALIAS pcre2)
set(Text_icu-uc_INCLUDEDIR ${made}/include)

# Graphviz's own build wants shared libraries, and loads its layouts as plugins.
set(lib ${graphviz}/lib)
if(NOT EXISTS ${made}/graphviz/htmlparse.c)
  foreach(command
      "bison -p aag -d -o grammar.c ${lib}/cgraph/grammar.y"
      "flex -i -P aag -o scan.c ${lib}/cgraph/scan.l"
      "bison -p html -d -o htmlparse.c ${lib}/common/htmlparse.y")
    separate_arguments(command UNIX_COMMAND ${command})
    execute_process(COMMAND ${command} WORKING_DIRECTORY ${made}/graphviz ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endif()
# Spillway asks only for places, so it needs no names of colours or of fonts.
file(CONFIGURE OUTPUT ${made}/graphviz/colortbl.h CONTENT "static hsvrgbacolor_t color_lib[] = {{\"black\"}};")
file(CONFIGURE OUTPUT ${made}/graphviz/ps_font_equiv.h CONTENT "{\"Times-Roman\"},")
file(CONFIGURE OUTPUT ${made}/graphviz/builddate.h CONTENT "#define BUILDDATE \"\"")
file(CONFIGURE OUTPUT ${made}/graphviz/config.h CONTENT "")
set(folders cdt cgraph common dotgen fdpgen gvc label neatogen pack pathplan rbtree sfdpgen sparse xdot)
list(TRANSFORM folders PREPEND ${lib}/)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources ${patterns})
list(FILTER sources EXCLUDE REGEX
    "/(.*main.?|p?test.*|.*gen|.*casecmp|cmpnd|DotIO|clustering|colorutil|color_palette|gvbuffstderr|layout_similarity|mq|overlap)\\.c$|/fdpgen/")
ported_library(graphviz ${sources} ${made}/graphviz/grammar.c ${made}/graphviz/scan.c
    ${made}/graphviz/htmlparse.c ${port}/graphviz.c)
target_include_directories(graphviz PRIVATE ${made}/graphviz ${folders})
target_compile_definitions(graphviz PRIVATE SFDP DEFAULT_DPI=96 PACKAGE_VERSION="" GVPLUGIN_CONFIG_FILE=""
    HAVE_DRAND48 HAVE_INTPTR_T HAVE_SRAND48 HAVE_STRCASECMP HAVE_STRINGS_H HAVE_STRNCASECMP HAVE_UNISTD_H HAVE_VSNPRINTF)
target_compile_options(graphviz PRIVATE -std=gnu99 -Wno-incompatible-function-pointer-types
    -Wno-implicit-function-declaration -Wno-int-conversion)
set_source_files_properties(${lib}/gvc/gvc.c PROPERTIES COMPILE_DEFINITIONS gvContext=gvContextByLoading)
set_source_files_properties(${made}/graphviz/scan.c PROPERTIES COMPILE_DEFINITIONS "yylval=aaglval;yyerror=aagerror")
set_source_files_properties(${made}/graphviz/grammar.c PROPERTIES COMPILE_DEFINITIONS yyin=aagin)
add_library(PkgConfig::Graphviz ALIAS graphviz)
