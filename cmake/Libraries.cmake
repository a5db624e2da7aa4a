# The libraries that the desktop build takes from the system.
if(SPILLWAY_QT)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets)
endif()
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# New CMakes have no module for Boost, and its headers alone come without a package file.
find_path(Boost_INCLUDE_DIR boost/graph/adjacency_list.hpp REQUIRED)
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE ${Boost_INCLUDE_DIR})
find_library(Cadical_LIBRARY cadical REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Cgif IMPORTED_TARGET cgif) # Without it there is no export as GIF.
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)
pkg_check_modules(Text REQUIRED IMPORTED_TARGET icu-uc libpcre2-8)
pkg_check_modules(HandIns REQUIRED IMPORTED_TARGET libzip libxml-2.0 yaml-cpp) # Course sites' downloads.
