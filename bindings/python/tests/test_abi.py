"""The package's declarations are those of taquin.h."""

import ctypes
import re
from pathlib import Path

import pytest

from taquin import _abi

PACKAGE = Path(__file__).resolve().parents[1]
WORKSPACE = PACKAGE / "library" if (PACKAGE / "library").is_dir() else PACKAGE.parents[1]
HEADER = re.sub(r"//.*", "", (WORKSPACE / "include/taquin.h").read_text())

STRUCTS = {
    "taquin" + re.sub(r"[A-Z]", lambda letter: f"_{letter[0].lower()}", name): value
    for name, value in vars(_abi).items()
    if hasattr(value, "_fields_")
}
CONSTANTS = {name: value for name, value in vars(_abi).items() if name.isupper() and isinstance(value, int)}
OPAQUE = {"void", *re.findall(r"typedef struct (\w+) \1;", HEADER)}
STATUS = re.search(r"typedef (\w+) taquin_status;", HEADER)[1]


def declared(declaration):
    """The name and the ctypes type of a parameter or a field."""
    pattern = r"\s*(?:const )?(\w+) (\**)(\w+)(?:\[(\d+)\])?\s*"
    base, stars, name, count = re.fullmatch(pattern, declaration.replace("taquin_status ", f"{STATUS} ")).groups()
    if stars and (base in OPAQUE or base == "char"):
        kind, stars = ctypes.c_char_p if base == "char" else ctypes.c_void_p, stars[1:]
    else:
        kind = STRUCTS.get(base) or getattr(ctypes, "c_" + re.sub(r"(?<=\d)_t$", "", base))
    for _ in stars:
        kind = ctypes.POINTER(kind)
    return name, kind * int(count) if count else kind


@pytest.mark.parametrize("name", vars(_abi.library))
def test_function_has_the_headers_types(name):
    head, parameters = re.search(rf"^(.*\btaquin_{name})\(([^)]*)\);", HEADER, re.MULTILINE).groups()
    function = getattr(_abi.library, name)
    assert function.restype is declared(head)[1]
    assert list(function.argtypes) == [declared(parameter)[1] for parameter in parameters.split(",")]


@pytest.mark.parametrize("name", STRUCTS)
def test_struct_has_the_headers_fields(name):
    body = re.search(rf"typedef struct {{([^}}]*)}} {name};", HEADER)[1]
    assert list(STRUCTS[name]._fields_) == [declared(field) for field in body.split(";")[:-1]]


@pytest.mark.parametrize("name", CONSTANTS)
def test_constant_has_the_headers_value(name):
    assert CONSTANTS[name] == int(re.search(rf"#define TAQUIN_{name} (\S+)", HEADER)[1])


def test_every_goal_and_metric_is_declared():
    assert set(re.findall(r"#define TAQUIN_((?:GOAL|METRIC)_\w+)", HEADER)) <= set(CONSTANTS)
