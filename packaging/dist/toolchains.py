"""The linker for each platform of a release, and the environment that it needs."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

# The oldest systems that a release runs on: Rust's own oldest glibc, the first macOS for Arm, and Android 7.
GLIBC = "2.17"
MACOS = "11.0"
ANDROID_API = 24

ANDROID = "aarch64-linux-android"
ZIG_TARGETS = {
    "x86_64-unknown-linux-gnu": f"x86_64-linux-gnu.{GLIBC}",
    "aarch64-unknown-linux-gnu": f"aarch64-linux-gnu.{GLIBC}",
    "x86_64-pc-windows-gnu": "x86_64-windows-gnu",
    "aarch64-apple-darwin": f"aarch64-macos.{MACOS}",
    "x86_64-apple-darwin": f"x86_64-macos.{MACOS}",
}
TARGETS = [*ZIG_TARGETS, ANDROID]


class Toolchain(NamedTuple):
    # It goes to rustc for the last crate alone. As cargo's setting, it would link this machine's build scripts too.
    linker: Path
    settings: dict[str, str]


def ndk_tools() -> Path | None:
    """The folder of the NDK's compilers. zig has no C library for Android."""
    ndk = os.environ.get("ANDROID_NDK_HOME")
    return next(Path(ndk).glob("toolchains/llvm/prebuilt/*/bin"), None) if ndk else None


def for_target(target: str, work: Path) -> Toolchain:
    return _ndk() if target == ANDROID else _zig(target, work)


def command_flags(target: str) -> list[str]:
    """What rustc needs to link the command. The libraries ask for the same pages in ffi/build.rs."""
    return ["-Clink-arg=-Wl,-z,max-page-size=16384"] if target == ANDROID else []


def _zig(target: str, work: Path) -> Toolchain:
    zigbuild = Path(sys.executable).with_name("cargo-zigbuild")
    # rustc runs this program for Windows, and cargo-zigbuild answers to its name.
    (work / "x86_64-w64-mingw32-dlltool").symlink_to(zigbuild)
    settings = {
        "ZIGBUILD": str(zigbuild),
        "ZIG_TARGET": ZIG_TARGETS[target],
        "CARGO_ZIGBUILD_PYTHON_PATH": sys.executable,
        "MACOSX_DEPLOYMENT_TARGET": MACOS,
        "PATH": f"{work}{os.pathsep}{os.environ['PATH']}",
    }
    return Toolchain(Path(__file__).resolve().with_name("zig-cc.sh"), settings)


def _ndk() -> Toolchain:
    tools = ndk_tools()
    assert tools is not None, "the caller has looked for the NDK"
    settings = {
        "TARGET_LD": str(tools / "ld.lld"),
        "TARGET_OBJCOPY": str(tools / "llvm-objcopy"),
        "TARGET_AR": str(tools / "llvm-ar"),
    }
    return Toolchain(tools / f"{ANDROID}{ANDROID_API}-clang", settings)
