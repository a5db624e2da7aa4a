# What is installed beside the two programs, and the Debian package that holds it all.
set(data ${CMAKE_INSTALL_DATADIR})
install(FILES resources/desktop/spillway.desktop DESTINATION ${data}/applications)
install(FILES resources/icons/spillway.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES resources/icons/spillway.png DESTINATION ${data}/icons/hicolor/128x128/apps)
install(FILES resources/desktop/spillway.xml DESTINATION ${data}/mime/packages)
foreach(program spillway spillway-gui)
  install(FILES resources/desktop/spillway.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${program}.1)
endforeach()
install(FILES README.md CHANGELOG.md DESTINATION ${data}/doc/spillway)
install(DIRECTORY docs samples course DESTINATION ${data}/doc/spillway)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME spillway)
set(CPACK_PACKAGE_CONTACT "The Spillway project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler back end that explains itself")
set(CPACK_PACKAGE_DESCRIPTION
"Spillway is a workbench for teaching SSA, scheduling and register allocation.
It steps through every decision with its reason, runs the RISC-V or x86-64
code that results, exports slides, and sets and grades homework.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, fonts-material-design-icons-iconfont, qt6-qpa-plugins")
# Only for running a program on the real machine.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "gcc, libc6-dev, qemu-user, gcc-riscv64-linux-gnu, libc6-dev-riscv64-cross")
include(CPack)
