"""What a C header of taquin declares. The C compiler preprocesses it, and pycparser parses the result."""

import os
import shlex
import subprocess
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from pycparser import CParser, c_ast  # type: ignore[import-untyped]

# pycparser cannot read the system's headers, and needs to know only that these names are types.
STANDARD_HEADERS = ["stddef.h", "stdint.h"]
STANDARD_TYPES = ["size_t", "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t"]


@dataclass(frozen=True)
class Variable:
    """A field, a parameter or a result."""

    name: str
    base: str
    """The type under its pointers: one of C's, or a struct or a handle without `taquin_`."""
    is_const: bool = False
    pointers: int = 0
    count: int | None = None
    """The length, if it is an array."""


@dataclass(frozen=True)
class Function:
    result: Variable
    parameters: list[Variable]


@dataclass
class Header:
    """Names have no prefix, and are in the header's order."""

    constants: dict[str, int] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def read_header(path: Path) -> Header:
    """The declarations of a header and of those that it includes."""
    header = Header()
    code = [f"typedef int {name};" for name in STANDARD_TYPES]
    for line in _preprocess(path).splitlines():
        match line.split():
            case ["#define", name, value] if name.startswith("TAQUIN_") and "(" not in name:
                header.constants[name.removeprefix("TAQUIN_")] = int(value)
            case [first, *_] if not first.startswith("#"):
                code.append(line)
    for node in CParser().parse("\n".join(code), str(path)).ext:
        if node.name not in STANDARD_TYPES:
            _declare(header, node.name.removeprefix("taquin_"), node.type)
    return header


def _preprocess(path: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name in STANDARD_HEADERS:
            Path(folder, name).touch()
        compiler = shlex.split(os.environ.get("CC", "cc"))
        # -dD keeps the definitions of macros in the output.
        arguments = ["-E", "-dD", "-nostdinc", f"-I{folder}", f"-I{path.parent}", str(path)]
        return subprocess.check_output([*compiler, *arguments], text=True)


def _declare(header: Header, name: str, node: c_ast.Node) -> None:
    match node:
        case c_ast.FuncDecl():
            parameters = [_variable(header, item.name, item.type) for item in node.args.params if item.name]
            header.functions[name] = Function(_variable(header, "", node.type), parameters)
        case c_ast.TypeDecl(type=c_ast.Struct(decls=None)):
            pass  # A handle, which callers hold only by a pointer.
        case c_ast.TypeDecl(type=c_ast.Struct(decls=fields)):
            header.structs[name] = [_variable(header, item.name, item.type) for item in fields]
        case _:
            header.aliases[name] = _variable(header, name, node).base


def _variable(header: Header, name: str, node: c_ast.Node) -> Variable:
    match node:
        case c_ast.PtrDecl():
            pointee = _variable(header, name, node.type)
            return replace(pointee, pointers=pointee.pointers + 1)
        case c_ast.ArrayDecl():
            return replace(_variable(header, name, node.type), count=int(node.dim.value))
        case c_ast.TypeDecl(type=c_ast.IdentifierType(names=[base])):
            base = base.removeprefix("taquin_")
            return Variable(name, header.aliases.get(base, base), is_const="const" in node.quals)
    raise ValueError(f"the bindings cannot declare the type of {name}: {node}")
