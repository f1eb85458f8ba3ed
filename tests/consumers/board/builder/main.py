"""Builds for the board in cores/, with the compiler and flags in the project's `custom_compiler`."""

from pathlib import Path

from SCons.Script import Default, DefaultEnvironment

env = DefaultEnvironment()
compiler, *flags = env.GetProjectOption("custom_compiler").split()
core = str(Path(env.PioPlatform().get_dir(), "cores/board"))
env.Replace(CC=compiler, CXX=compiler, PROGNAME="sketch", PROGSUFFIX=".elf")
env.Append(
    CCFLAGS=[*flags, "-Os", "-ffreestanding"],
    CXXFLAGS=["-fno-exceptions"],
    CPPPATH=[core],
    LINKFLAGS=[*flags, "-nostdlib", "-Wl,--gc-sections,--fatal-warnings"],
    LIBS=["gcc"],
)
env.BuildSources("$BUILD_DIR/core", core)
env.ConvertInoToCpp()
Default(env.BuildProgram())
