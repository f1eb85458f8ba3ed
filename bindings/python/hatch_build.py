"""Puts the C library in the wheel, and the library's sources in the sdist."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What cargo needs to load the workspace and build the library. The sdist has them under library/.
SOURCES = [
    *(".cargo", "Cargo.lock", "Cargo.toml", "LICENSE", "build.rs", "tests"),
    *("cli", "core", "ffi", "include/taquin.h"),
]
SHARED_LIBRARIES = ["libtaquin.so", "libtaquin.dylib", "taquin.dll"]


class LibraryHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root)
        workspace = package / "library" if (package / "library").is_dir() else package.parents[1]
        if self.target_name == "sdist":
            build_data["force_include"].update({str(workspace / name): f"library/{name}" for name in SOURCES})
            return

        self.folder = tempfile.TemporaryDirectory()
        library = build_library(workspace, Path(self.folder.name))
        if version == "editable":
            (package / "src/taquin" / library.name).unlink(missing_ok=True)
            shutil.copy(library, package / "src/taquin")
        else:
            build_data["force_include"][str(library)] = f"taquin/{library.name}"
        build_data["extra_metadata"][str(workspace / "LICENSE")] = "LICENSE"
        # The library does not link to Python, so one wheel serves every version.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")


def build_library(workspace: Path, folder: Path) -> Path:
    if not shutil.which(os.environ.get("CARGO", "cargo")):
        raise RuntimeError("building taquin from source needs Rust, but cargo is not on the PATH")
    subprocess.run(["sh", workspace / "ffi/build-library.sh", folder], check=True)
    for name in SHARED_LIBRARIES:
        if (folder / name).exists():
            return folder / name
    raise RuntimeError("taquin has no shared library for this platform")
