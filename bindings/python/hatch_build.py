"""Puts the C library in the wheel, and the library's sources in the sdist.

TAQUIN_HOST_LIBRARY may name a library that is already built, for CARGO_BUILD_TARGET or else for this machine.
TAQUIN_NOTICES may name a file with the licences of what is linked into it.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What cargo needs to load the workspace and build the library. The sdist has them under library/.
SOURCES = [
    *(".cargo", "Cargo.lock", "Cargo.toml", "LICENSE", "build.rs", "tests"),
    *("cli", "core", "ffi", "host", "host-ffi", "include"),
]
SHARED_LIBRARIES = ["libtaquin_host.so", "libtaquin_host.dylib", "taquin_host.dll"]

# Rust's names of processors, and those in a wheel's tag.
MACOS_PROCESSORS = {"aarch64": "arm64", "x86_64": "x86_64"}
WINDOWS_TAGS = {"aarch64": "win_arm64", "i686": "win32", "x86_64": "win_amd64"}


class LibraryHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root)
        workspace = package / "library" if (package / "library").is_dir() else package.parents[1]
        if self.target_name == "sdist":
            build_data["force_include"].update({str(workspace / name): f"library/{name}" for name in SOURCES})
            return

        if not shutil.which(os.environ.get("RUSTC", "rustc")):
            raise RuntimeError("building taquin from source needs Rust, but rustc is not on the PATH")
        self.folder = tempfile.TemporaryDirectory()
        targets = rust_targets()
        if built := os.environ.get("TAQUIN_HOST_LIBRARY"):
            library = copy_library(Path(built), Path(self.folder.name))
        else:
            library = build_for_all(workspace, Path(self.folder.name), targets)

        if version == "editable":
            (package / "src/taquin" / library.name).unlink(missing_ok=True)
            shutil.copy(library, package / "src/taquin")
        else:
            build_data["force_include"][str(library)] = f"taquin/{library.name}"
        build_data["extra_metadata"][str(workspace / "LICENSE")] = "LICENSE"
        if notices := os.environ.get("TAQUIN_NOTICES"):
            build_data["extra_metadata"][str(Path(notices).resolve(strict=True))] = "THIRD-PARTY-LICENSES.txt"
        # The library does not link to Python, so one wheel serves every version.
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag(library, targets)}")


def rustc(*arguments: str) -> str:
    return subprocess.check_output([os.environ.get("RUSTC", "rustc"), *arguments], text=True).strip()


def rust_targets() -> list[str]:
    """What to build for: more than one target only for a universal wheel of macOS."""
    if target := os.environ.get("CARGO_BUILD_TARGET"):
        return [target]
    if sys.platform != "darwin":
        return [rustc("--print", "host-tuple")]
    # ARCHFLAGS is how cibuildwheel asks. Under Rosetta, Python's processor need not be Rust's.
    wanted = re.findall(r"-arch\s+(\w+)", os.environ.get("ARCHFLAGS", "")) or [platform.machine()]
    return sorted({f"{name.replace('arm64', 'aarch64')}-apple-darwin" for name in wanted})


def copy_library(built: Path, folder: Path) -> Path:
    if built.name not in SHARED_LIBRARIES:
        raise RuntimeError(f"TAQUIN_HOST_LIBRARY must name {' or '.join(SHARED_LIBRARIES)}, not {built.name}")
    return Path(shutil.copy(built, folder))


def build_for_all(workspace: Path, folder: Path, targets: list[str]) -> Path:
    libraries = [build_library(workspace, folder / target, target) for target in targets]
    if len(libraries) == 1:
        return libraries[0]
    universal = folder / libraries[0].name
    subprocess.run(["lipo", "-create", *libraries, "-output", universal], check=True)
    return universal


def build_library(workspace: Path, folder: Path, target: str) -> Path:
    cross = [] if target == rustc("--print", "host-tuple") else [target]
    subprocess.run(["sh", workspace / "ffi/build-library.sh", "--host", folder, *cross], check=True)
    for name in SHARED_LIBRARIES:
        if (folder / name).exists():
            return folder / name
    raise RuntimeError(f"the build made no shared library for {target}")


def platform_tag(library: Path, targets: list[str]) -> str:
    """Describes the library. The Python that builds it may be universal, or made for an older system."""
    target = targets[0]
    processor = target.partition("-")[0]
    if target.endswith("-apple-darwin"):
        # The oldest system is Intel's, in a universal wheel. From 11 on, installers match only the major version.
        major, minor = re.findall(r"\d+", rustc("--print", "deployment-target", "--target", targets[-1]))[:2]
        processor = MACOS_PROCESSORS[processor] if len(targets) == 1 else "universal2"
        return f"macosx_{major}_{minor if major == '10' else 0}_{processor}"
    if "-windows-" in target and sysconfig.get_platform().partition("_")[0] != "mingw":
        return WINDOWS_TAGS[processor]
    if "-linux-" in target and (tag := audited_tag(library, musl="musl" in target)):
        return tag
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def audited_tag(library: Path, *, musl: bool) -> str | None:
    """The widest manylinux or musllinux tag that auditwheel allows, if it knows the platform."""
    # It reads only wheels. From this one's name it takes the C library, and from the library itself the processor.
    wheel = library.with_name(f"taquin-0-py3-none-{'musllinux_1_2' if musl else 'linux'}_any.whl")
    with ZipFile(wheel, "w") as archive:
        archive.write(library, library.name)
        archive.writestr("taquin-0.dist-info/RECORD", f"{library.name},,\n")
    # This machine's libraries are not searched: in a cross build they are the wrong ones.
    command = [sys.executable, "-m", "auditwheel", "show", "--json", f"--ldpaths={library.parent}", str(wheel)]
    audit = subprocess.run(command, capture_output=True, text=True, check=False)
    if audit.returncode != 0:
        print(f"warning: the wheel is only for this machine, since auditwheel failed:\n{audit.stderr}", file=sys.stderr)
        return None
    # Of musl's names, auditwheel knows only Alpine's, though its loader answers to libc.so too.
    return str(json.loads(audit.stdout)["sym_tag" if musl else "overall_tag"])
