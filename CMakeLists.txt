# Gives taquin::taquin and taquin::host to FetchContent and add_subdirectory. To install them, use `make install`.
cmake_minimum_required(VERSION 3.16)
project(taquin LANGUAGES NONE)

find_program(TAQUIN_CARGO NAMES $ENV{CARGO} cargo)
if(NOT TAQUIN_CARGO)
  message(FATAL_ERROR "Building taquin from source needs Rust, but cargo is not on the PATH")
endif()
set(cargo_target_dir "$ENV{CARGO_TARGET_DIR}")
if(NOT cargo_target_dir)
  set(cargo_target_dir "${PROJECT_BINARY_DIR}/target")
endif()
set(environment "CARGO=${TAQUIN_CARGO}" "CARGO_TARGET_DIR=${cargo_target_dir}")
if(CMAKE_OSX_DEPLOYMENT_TARGET)
  list(APPEND environment "MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
endif()

# A build that CMake calls native can still be for another processor, as with -m32.
execute_process(COMMAND "${TAQUIN_CARGO}" -vV OUTPUT_VARIABLE cargo_version)
string(REGEX REPLACE ".*host: ([^\r\n]+).*" "\\1" this_machine "${cargo_version}")
set(fallback "${this_machine}")
if(CMAKE_CROSSCOMPILING)
  set(fallback "$ENV{CARGO_BUILD_TARGET}")
endif()
include(packaging/taquin-target.cmake)
_taquin_rust_target(rust_target "${PROJECT_SOURCE_DIR}/packaging/taquin-target.c" "${fallback}")

# The last arguments of ffi/build-library.sh: the Rust target, and the compiler that links for it.
set(target_arguments "")
if(CMAKE_CROSSCOMPILING OR NOT rust_target STREQUAL this_machine)
  set(target_arguments "${rust_target}")
  _taquin_compiler(linker)
  if(linker)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
    list(APPEND target_arguments ${linker} ${flags})
  endif()
  if(CMAKE_LINKER AND CMAKE_OBJCOPY AND CMAKE_AR)
    list(APPEND environment "TARGET_LD=${CMAKE_LINKER}" "TARGET_OBJCOPY=${CMAKE_OBJCOPY}" "TARGET_AR=${CMAKE_AR}")
  endif()
endif()

set(libdir "${PROJECT_BINARY_DIR}/lib")
set(includedir "${PROJECT_SOURCE_DIR}/include")
file(STRINGS ffi/soversion soversion)
include(packaging/taquin-import.cmake)
if(BUILD_SHARED_LIBS)
  _taquin_import_shared(taquin::taquin taquin ${soversion} "${libdir}" "${libdir}" "${includedir}" GLOBAL)
else()
  _taquin_import_static("${libdir}/${_taquin_archive}" "${includedir}" GLOBAL)
endif()
_taquin_import_shared(taquin::host taquin_host ${soversion} "${libdir}" "${libdir}" "${includedir}" GLOBAL)

# Makes the target `builder`, which builds the files of `imported` from the sources in the folders that follow.
function(_taquin_build builder imported option)
  get_target_property(library ${imported} IMPORTED_LOCATION)
  get_property(import_library TARGET ${imported} PROPERTY IMPORTED_IMPLIB)
  list(TRANSFORM ARGN APPEND "/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_custom_command(
    OUTPUT "${library}" ${import_library}
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
            sh "${PROJECT_SOURCE_DIR}/ffi/build-library.sh" ${option} "${libdir}" ${target_arguments}
    DEPENDS ${sources} Cargo.toml Cargo.lock
    VERBATIM USES_TERMINAL)
  add_custom_target(${builder} DEPENDS "${library}")
  add_dependencies(${imported} ${builder})
endfunction()

# Each is built only for a project that links it.
_taquin_build(taquin-library taquin::taquin "" core/src ffi)
_taquin_build(taquin-host-library taquin::host --host core/src ffi host/src host-ffi)
