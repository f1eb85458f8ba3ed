"""Writes the Python and JavaScript packages' declarations of the C library, from its headers.

The results are committed, so building either package needs none of this.
"""

import re
from pathlib import Path

import for_javascript
import for_python
from header import read_header

ROOT = Path(__file__).resolve().parents[2]
PYTHON_FILE = ROOT / "bindings/python/src/taquin/_declarations.py"
JAVASCRIPT_FILE = ROOT / "bindings/js/src/abi.ts"


def called_from_javascript() -> set[str]:
    """The package calls taquin_NAME as `c.NAME` or `raw.NAME`."""
    sources = [path.read_text("utf-8") for path in JAVASCRIPT_FILE.parent.rglob("*.ts")]
    return {name for source in sources for name in re.findall(r"\b(?:c|raw)\.(\w+)", source)}


def main() -> None:
    library = read_header(ROOT / "include/taquin.h")
    host = read_header(ROOT / "include/taquin_host.h")
    PYTHON_FILE.write_text(for_python.declarations(host), "utf-8", newline="\n")
    JAVASCRIPT_FILE.write_text(for_javascript.declarations(library, called_from_javascript()), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
