# The files that are built into the programs. embedded.h gives them by their paths in the project.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} icons/*.png page/* tex/* theme/*
    ../course/* ../samples/* ../docs/*/*.md)
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
add_custom_command(OUTPUT ${source} DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${source} -P cmake/Embed.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_library(spillway_resources STATIC ${source})
target_include_directories(spillway_resources PUBLIC ${PROJECT_SOURCE_DIR})
