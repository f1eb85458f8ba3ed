# Defines imported targets on what ffi/build-library.sh leaves. Any further arguments of a function go to add_library.

# The static library's file name.
if(MSVC)
  set(_taquin_archive taquin.lib)
else()
  set(_taquin_archive libtaquin.a)
endif()

function(_taquin_import_static archive includedir)
  add_library(taquin::taquin STATIC IMPORTED ${ARGN})
  set_target_properties(taquin::taquin PROPERTIES
    IMPORTED_LOCATION "${archive}" INTERFACE_INCLUDE_DIRECTORIES "${includedir}")

  # The archive is one object, so without this a program that makes one call gets all the code. Microsoft's linker
  # drops what is unused by itself.
  set(compilers "${CMAKE_C_COMPILER_ID}" "${CMAKE_CXX_COMPILER_ID}")
  list(FILTER compilers INCLUDE REGEX "^(GNU|Clang)$")
  if(APPLE)
    set_property(TARGET taquin::taquin PROPERTY INTERFACE_LINK_OPTIONS "LINKER:-dead_strip")
  elseif(compilers AND (MINGW OR NOT WIN32))
    set_property(TARGET taquin::taquin PROPERTY INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")
  endif()
endfunction()

# `name` is taquin or taquin_host. Windows keeps the DLL in `dlldir`, and only its import library in `libdir`.
function(_taquin_import_shared target name soversion libdir dlldir includedir)
  if(WIN32)
    set(file "${dlldir}/${name}.dll")
    set(link IMPORTED_IMPLIB "${libdir}/lib${name}.dll.a")
    if(MSVC)
      set(link IMPORTED_IMPLIB "${libdir}/${name}.dll.lib")
    endif()
  elseif(APPLE)
    set(file "${libdir}/lib${name}.${soversion}.dylib")
    set(link IMPORTED_SONAME "@rpath/lib${name}.${soversion}.dylib")
  elseif(ANDROID)
    set(file "${libdir}/lib${name}.so")
    set(link IMPORTED_SONAME "lib${name}.so")
  else()
    set(file "${libdir}/lib${name}.so.${soversion}")
    set(link IMPORTED_SONAME "lib${name}.so.${soversion}")
  endif()
  add_library(${target} SHARED IMPORTED ${ARGN})
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${file}" INTERFACE_INCLUDE_DIRECTORIES "${includedir}" ${link})
endfunction()
