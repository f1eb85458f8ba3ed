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

include("${CMAKE_CURRENT_LIST_DIR}/extras/taquin-import.cmake")
_taquin_import_static("${archive}" "${CMAKE_CURRENT_LIST_DIR}/src" GLOBAL)

# A board's own default comes before a module's.
if(CONFIG_TAQUIN_MAIN_STACK_SIZE AND CONFIG_MAIN_STACK_SIZE LESS CONFIG_TAQUIN_MAIN_STACK_SIZE)
  message(WARNING "CONFIG_MAIN_STACK_SIZE is ${CONFIG_MAIN_STACK_SIZE}, which taquin_solve may overflow. "
                  "To call it from main, set that to ${CONFIG_TAQUIN_MAIN_STACK_SIZE} in prj.conf.")
endif()

if(ESP_PLATFORM)
  target_link_libraries(${COMPONENT_LIB} INTERFACE taquin::taquin)
endif()
