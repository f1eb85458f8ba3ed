"""Each part of a release. A function works in the empty folder `work`, and leaves its files in `dist`."""

import json
import os
import shutil
import sys
import tarfile
from pathlib import Path

import notices
import toolchains
from project import CARGO, ROOT, VERSION, output, run

WASM = "wasm32-unknown-unknown"

# Stands for the archive's own folder while its files are written.
PREFIX = "/taquin-prefix"


def platform(target: str, build: Path, work: Path, dist: Path) -> None:
    """The archive for a Rust target, and its wheel."""
    linker, settings = toolchains.for_target(target, work)
    libraries = work / "lib"
    run("ffi/build-library.sh", libraries, target, linker, settings=settings)
    run("ffi/build-library.sh", "--host", libraries, target, linker, settings=settings)
    command = _build_command(target, linker, settings)

    places = {"DESTDIR": str(work), "PREFIX": PREFIX, "BINDIR": "", "LIBDIR": "", "INCLUDEDIR": "", "DATADIR": ""}
    run("packaging/install.sh", "install", libraries, command, target, build / "bin/taquin", settings=places)
    tree = (work / PREFIX.lstrip("/")).rename(work / f"taquin-{VERSION}-{target}")
    for file in tree.glob("lib/pkgconfig/*.pc"):
        file.write_text(file.read_text().replace(PREFIX, "${pcfiledir}/../.."))
    notices.write(tree / "share/doc/taquin", ["taquin-cli", "taquin-host-ffi"], target)
    if "-windows-" in target:
        _zip(tree, dist / f"{tree.name}.zip")
    else:
        _tar(tree, dist / f"{tree.name}.tar.gz")

    if target != toolchains.ANDROID:
        _wheel(target, libraries, {**settings, "CARGO_BUILD_TARGET": target}, dist)


def sdist(dist: Path) -> None:
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", dist, "bindings/python")


def npm(work: Path, dist: Path) -> None:
    run(os.environ.get("MAKE", "make"), "js")
    package = work / "package"
    shutil.copytree(ROOT / "bindings/js", package, ignore=shutil.ignore_patterns("node_modules"))
    notices.write(package / "dist", ["taquin-ffi"], WASM)
    run("npm", "pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", dist, package)


def firmware(targets: list[str], build: Path, work: Path, dist: Path) -> None:
    run(os.environ.get("MAKE", "make"), "firmware-package", f"BUILD={build}", f"PACKAGE_TARGETS={' '.join(targets)}")
    package = work / "taquin"
    shutil.copytree(build / "package/taquin", package)
    notices.write(package, ["taquin-ffi"], targets[0])
    _zip(package, dist / f"taquin-{VERSION}-firmware.zip")


def _build_command(target: str, linker: Path, settings: dict[str, str]) -> Path:
    arguments = ["--release", "--locked", "-p", "taquin-cli", "--bin", "taquin", "--target", target]
    arguments += ["--message-format=json-render-diagnostics", "--", f"-Clinker={linker}", *toolchains.command_flags(target)]
    messages = output(CARGO, "rustc", *arguments, settings=settings)
    (command,) = filter(None, (json.loads(line).get("executable") for line in messages.splitlines()))
    return Path(command)


def _wheel(target: str, libraries: Path, settings: dict[str, str], dist: Path) -> None:
    names = ["libtaquin_host.so", "libtaquin_host.dylib", "taquin_host.dll"]
    (library,) = (libraries / name for name in names if (libraries / name).exists())
    contents = {
        "TAQUIN_HOST_LIBRARY": str(library),
        "TAQUIN_NOTICES": str(notices.write(libraries, ["taquin-host-ffi"], target)),
    }
    arguments = ["--wheel", "--no-isolation", "--outdir", str(dist), "bindings/python"]
    run(sys.executable, "-m", "build", *arguments, settings={**settings, **contents})


def _zip(folder: Path, file: Path) -> None:
    shutil.make_archive(str(file.with_suffix("")), "zip", folder.parent, folder.name)


def _tar(folder: Path, file: Path) -> None:
    def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        return entry

    with tarfile.open(file, "w:gz") as archive:
        archive.add(folder, folder.name, filter=without_owner)
