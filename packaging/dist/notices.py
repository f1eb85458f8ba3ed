"""The licences of all that is compiled into a binary: the crates, Rust's own library, and on Windows the C runtime."""

import json
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from project import CARGO, RUSTC, output

FILE_NAME = "THIRD-PARTY-LICENSES.txt"
LICENCE_NAMES = ("LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE")

# What zig links into a program for Windows, with each one's licence in zig's package.
WINDOWS_RUNTIME = {
    "the mingw-w64 runtime": "lib/libc/mingw/COPYING",
    "LLVM's libunwind": "lib/libunwind/LICENSE.TXT",
    "zig's compiler runtime": "LICENSE",
}


def write(folder: Path, crates: list[str], target: str) -> Path:
    """Writes the notices for `crates`, built for `target`, into `folder`. A text that several share stands once."""
    owners: dict[str, list[str]] = defaultdict(list)
    for owner, text in [*_of_crates(crates, target), *_of_toolchain(target)]:
        owners[text.strip()].append(owner)
    rule = "=" * 79
    sections = [f"{rule}\n{', '.join(names)}\n{rule}\n\n{text}\n" for text, names in owners.items()]
    file = folder / FILE_NAME
    file.write_text("\n".join(sections), encoding="utf-8")
    return file


def _of_crates(crates: list[str], target: str) -> Iterator[tuple[str, str]]:
    # Only `cargo tree` resolves the features of these crates alone, and only `cargo metadata` tells where each one is.
    selection = [f"--package={crate}" for crate in crates]
    tree = output(CARGO, "tree", "--locked", *selection, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(output(CARGO, "metadata", "--locked", "--format-version=1", "--filter-platform", target))
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        is_ours = package["source"] is None
        if is_ours or name not in linked:
            continue
        folder = Path(package["manifest_path"]).parent
        files = [file for file in sorted(folder.iterdir()) if file.name.upper().startswith(LICENCE_NAMES)]
        if not files:
            sys.exit(f"error: {name} comes without the text of its licence, so it cannot be shipped")
        for file in files:
            yield f"{name} ({package['license']})", file.read_text(encoding="utf-8")


def _of_toolchain(target: str) -> Iterator[tuple[str, str]]:
    page = Path(output(RUSTC, "--print", "sysroot"), "share/doc/rust/COPYRIGHT-library.html")
    reader = _TextReader()
    reader.feed(page.read_text(encoding="utf-8"))
    yield "Rust's standard library", "\n".join(reader.lines)
    if "-windows-" in target:
        zig = Path(sysconfig.get_path("purelib"), "ziglang")
        for owner, path in WINDOWS_RUNTIME.items():
            yield owner, (zig / path).read_text(encoding="utf-8")


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []

    def handle_data(self, data: str) -> None:
        if data.strip():
            self.lines.append(data.strip())
