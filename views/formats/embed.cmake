# Puts this folder's HTML, JavaScript and TeX into the program: replay.js is the string kReplayJs
# of the header embedded/replay.js.h.
file(GLOB files CONFIGURE_DEPENDS
     ${CMAKE_CURRENT_LIST_DIR}/*.html ${CMAKE_CURRENT_LIST_DIR}/*.js ${CMAKE_CURRENT_LIST_DIR}/*.tex)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  set(constant k)
  string(REGEX MATCHALL "[a-z]+" words ${name})
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 initial)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(APPEND constant ${initial}${rest})
  endforeach()
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${name}.h @ONLY CONTENT
       "#pragma once\ninline constexpr const char* @constant@ = R\"file(@text@)file\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
target_include_directories(spillway_formats PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
