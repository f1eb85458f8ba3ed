# Gives taquin::taquin, with the archive that suits the compiler: to add_subdirectory, as the Pico SDK takes libraries,
# or as a Zephyr module or an ESP-IDF component.

# ESP-IDF first reads this file as a script, and stops at this call.
if(ESP_PLATFORM)
  idf_component_register(INCLUDE_DIRS src)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/extras/taquin-target.cmake")
_taquin_rust_target(rust_target "${CMAKE_CURRENT_LIST_DIR}/src/taquin-target.c" "")
set(archive "${CMAKE_CURRENT_LIST_DIR}/extras/${rust_target}/libtaquin.a")
if(NOT EXISTS "${archive}")
  message(FATAL_ERROR "This package of taquin has no archive for ${rust_target}. "
                      "Make one with: make firmware-package PACKAGE_TARGETS=${rust_target}")
endif()

add_library(taquin::taquin STATIC IMPORTED GLOBAL)
set_target_properties(taquin::taquin PROPERTIES
  IMPORTED_LOCATION "${archive}" INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/src")

if(ESP_PLATFORM)
  target_link_libraries(${COMPONENT_LIB} INTERFACE taquin::taquin)
endif()
