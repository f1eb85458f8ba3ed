"""The work of `make dist`: builds a release's files, and leaves them with their checksums in BUILD/dist."""

import argparse
import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import parts
import toolchains
from project import has_rust_target

PARTS = [*toolchains.TARGETS, "sdist", "npm", "firmware"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make dist", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="make's BUILD, which has bin/taquin")
    parser.add_argument("--firmware-targets", type=str.split, required=True)
    parser.add_argument("--parts", type=str.split, required=True, help="none: those that this machine can build")
    arguments = parser.parse_args()
    build: Path = arguments.build.resolve()

    wanted: list[str] = PARTS if arguments.parts == ["all"] else arguments.parts
    if unknown := [part for part in wanted if part not in PARTS]:
        sys.exit(f"error: DIST has {', '.join(unknown)}; it is `all`, or some of {' '.join(PARTS)}")
    wants = {part: want for part in wanted or PARTS if (want := what_is_missing(part, arguments.firmware_targets))}
    advice = "".join(f"\n  {part}: {want}" for part, want in wants.items())
    if wanted and wants:
        sys.exit(f"error: this machine cannot build{advice}")

    # The last release's files stay until all of the new ones are there.
    with tempfile.TemporaryDirectory(dir=build, prefix="dist.") as scratch:
        dist = Path(scratch, "dist")
        dist.mkdir()
        for part in wanted or PARTS:
            if part not in wants:
                work = Path(scratch, part)
                work.mkdir()
                build_part(part, arguments.firmware_targets, build, work, dist)
        write_checksums(dist)
        shutil.rmtree(build / "dist", ignore_errors=True)
        dist.rename(build / "dist")

    print(*sorted((build / "dist").iterdir()), sep="\n")
    if wants:
        print(f"note: these parts are left out{advice}", file=sys.stderr)


def what_is_missing(part: str, firmware_targets: list[str]) -> str | None:
    """Says what to do before `part` can be built here."""
    rust_targets = {"sdist": [], "npm": [parts.WASM], "firmware": firmware_targets}.get(part, [part])
    # Espressif's Rust compiles `core` for Xtensa as it goes.
    missing = [target for target in rust_targets if not target.startswith("xtensa-") and not has_rust_target(target)]
    if missing:
        return f"run `rustup target add {' '.join(missing)}`"
    if part == toolchains.ANDROID and toolchains.ndk_tools() is None:
        return "set ANDROID_NDK_HOME to the folder of Android's NDK"
    if part == "npm" and shutil.which("npm") is None:
        return "install Node"
    return None


def build_part(part: str, firmware_targets: list[str], build: Path, work: Path, dist: Path) -> None:
    match part:
        case "sdist":
            parts.sdist(dist)
        case "npm":
            parts.npm(work, dist)
        case "firmware":
            parts.firmware(firmware_targets, build, work, dist)
        case _:
            parts.platform(part, build, work, dist)


def write_checksums(dist: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in sorted(dist.iterdir())]
    (dist / "SHA256SUMS").write_text("".join(lines))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"error: {failure}")
