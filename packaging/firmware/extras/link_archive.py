"""Gives PlatformIO the archive that suits the board. By itself, it would not tell the floating-point ABIs apart."""

# ruff: noqa: F821

import re
import subprocess
from pathlib import Path

# PlatformIO runs this in the script's folder, and gives it the library's own environment.
Import("env")
extras = Path.cwd()

compiler, *flags = (str(word) for word in env.subst_list("$CC $CFLAGS $CCFLAGS")[0])
processor = [flag for flag in flags if flag.startswith(("-m", "@"))]
command = [env.WhereIs(compiler) or compiler, *processor, "-E", "-dM", str(extras.parent / "src/taquin-target.c")]
macros = subprocess.run(command, capture_output=True, text=True, check=False).stdout

# Without a match, the same file stops the build with its own message, if the project uses taquin at all.
if match := re.search(r'#define TAQUIN_RUST_TARGET "(.+)"', macros):
    env.Append(LIBPATH=[str(extras / match[1])], LIBS=["taquin"])
