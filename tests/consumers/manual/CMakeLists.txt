# Builds the manual's first programs as they stand there, and runs them under ctest, on any system. It takes taquin from
# TAQUIN_SOURCE, or else from an installed or unpacked release in CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.17)
project(manual C)
enable_testing()

if(TAQUIN_SOURCE)
  add_subdirectory("${TAQUIN_SOURCE}" taquin)
else()
  find_package(taquin REQUIRED)
endif()

# The program is the block of `page` that opens with `fence`.
function(add_program name page fence library expected)
  file(READ "${PROJECT_SOURCE_DIR}/../../../${page}" text)
  if(NOT text MATCHES "\n```${fence}\r?\n([^`]*)```")
    message(FATAL_ERROR "${page} has no block '${fence}'")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/${name}.c" "${CMAKE_MATCH_1}")
  add_executable(${name} "${PROJECT_BINARY_DIR}/${name}.c")
  target_link_libraries(${name} PRIVATE ${library})
  if(WIN32)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:${library}>" "$<TARGET_FILE_DIR:${name}>")
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}")
endfunction()

add_program(readme README.md "c" taquin::taquin "54 moves")
add_program(host docs/installing.md "c host.c" taquin::host "31 moves")
