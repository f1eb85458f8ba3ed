"""Where the project is, and how its build tools are run."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parents[2]
VERSION: str = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
CARGO = os.environ.get("CARGO", "cargo")
RUSTC = os.environ.get("RUSTC", "rustc")


def run(*command: str | Path, settings: Mapping[str, str] | None = None) -> None:
    """Runs a command in the project's root, with `settings` added to its environment."""
    subprocess.run(command, cwd=ROOT, env={**os.environ, **(settings or {})}, check=True)


def output(*command: str | Path, settings: Mapping[str, str] | None = None) -> str:
    """As `run`, and gives what the command prints."""
    environment = {**os.environ, **(settings or {})}
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).strip()


def has_rust_target(target: str) -> bool:
    # The flags may name another sysroot.
    variable = f"CARGO_TARGET_{target}_RUSTFLAGS".upper().replace("-", "_").replace(".", "_")
    flags = os.environ.get("RUSTFLAGS") or os.environ.get(variable, "")
    return Path(output(RUSTC, *flags.split(), "--print", "target-libdir", "--target", target)).is_dir()
