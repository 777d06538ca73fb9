# What `cmake --install` and CPack's .deb hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/goldlight)
set(data_dir ${CMAKE_INSTALL_DATADIR}/goldlight)

# Libraries from outside the system's folders, such as conda-forge's, are still found after installing.
set_target_properties(goldlight goldlight_api goldlight_formats PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
# The module is found from where the program or the library lies, so an installed tree may move.
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET goldlight APPEND PROPERTY INSTALL_RPATH $ORIGIN/${programs_to_libraries}/goldlight)
set_property(TARGET goldlight_api APPEND PROPERTY INSTALL_RPATH $ORIGIN/goldlight)
install(TARGETS goldlight_formats DESTINATION ${CMAKE_INSTALL_LIBDIR}/goldlight)
install(TARGETS goldlight goldlight_api EXPORT goldlight INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../api/include/ TYPE INCLUDE)
install(EXPORT goldlight NAMESPACE goldlight:: FILE goldlight-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(goldlight-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES goldlight-config.cmake goldlight-add-tests.cmake goldlight-list-tests.cmake.in
              ${CMAKE_CURRENT_BINARY_DIR}/goldlight-config-version.cmake DESTINATION ${package_dir})

install(DIRECTORY ../schemas ../scenes ../examples DESTINATION ${data_dir}
        PATTERN generate EXCLUDE PATTERN node_modules EXCLUDE)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(FILES goldlight.bash RENAME goldlight DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT goldlight.1 COMMAND goldlight --manual-page > goldlight.1 DEPENDS goldlight)
  add_custom_target(goldlight_manual_page ALL DEPENDS goldlight.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/goldlight.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "goldlight maintainers")
set(CPACK_PACKAGE_DESCRIPTION "It renders scenes without a GPU, runs image regression checks, and validates
what a GPU renderer draws, naming the first wrong stage and the likely fault.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
