# Gives taquin::taquin to FetchContent and add_subdirectory. To install the library, use `make install`.
cmake_minimum_required(VERSION 3.16)
project(taquin LANGUAGES NONE)

include(packaging/taquin-target.cmake)
set(rust_target "${TAQUIN_RUST_TARGET}")
set(tools "")
set(linker "")
if(CMAKE_CROSSCOMPILING)
  _taquin_rust_target(rust_target "${PROJECT_SOURCE_DIR}/packaging/taquin-target.c" "$ENV{CARGO_BUILD_TARGET}")
  _taquin_compiler(linker)
  if(linker)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
    list(APPEND linker ${flags})
  endif()
  if(CMAKE_LINKER AND CMAKE_OBJCOPY AND CMAKE_AR)
    set(tools "TARGET_LD=${CMAKE_LINKER}" "TARGET_OBJCOPY=${CMAKE_OBJCOPY}" "TARGET_AR=${CMAKE_AR}")
  endif()
endif()

find_program(TAQUIN_CARGO NAMES $ENV{CARGO} cargo)
if(NOT TAQUIN_CARGO)
  message(FATAL_ERROR "Building taquin from source needs Rust, but cargo is not on the PATH")
endif()
set(cargo_target_dir "$ENV{CARGO_TARGET_DIR}")
if(NOT cargo_target_dir)
  set(cargo_target_dir "${PROJECT_BINARY_DIR}/target")
endif()

include(packaging/taquin-import.cmake)
_taquin_import("${PROJECT_BINARY_DIR}/lib" "${PROJECT_SOURCE_DIR}/include" GLOBAL)

get_target_property(library taquin::taquin IMPORTED_LOCATION)
get_property(import_library TARGET taquin::taquin PROPERTY IMPORTED_IMPLIB)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/src/* ffi/*)
add_custom_command(
  OUTPUT "${library}" ${import_library}
  COMMAND "${CMAKE_COMMAND}" -E env "CARGO=${TAQUIN_CARGO}" "CARGO_TARGET_DIR=${cargo_target_dir}" ${tools}
          sh "${PROJECT_SOURCE_DIR}/ffi/build-library.sh" "${PROJECT_BINARY_DIR}/lib" ${rust_target} ${linker}
  DEPENDS ${sources} Cargo.toml Cargo.lock
  VERBATIM USES_TERMINAL)
add_custom_target(taquin-library ALL DEPENDS "${library}")
add_dependencies(taquin::taquin taquin-library)
