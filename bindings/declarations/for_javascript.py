"""The declarations for TypeScript: the constants, the structs' layouts on wasm32, and how to pass each parameter."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from header import Function, Header, Variable

PREAMBLE = """\
// Generated from include/taquin.h by `make header`, with the functions that this folder calls.
export type Pointer = number | ArrayBufferView;"""

# In bytes, on wasm32. Each is also its type's alignment.
POINTER_WIDTH = 4
WIDTHS = {"char": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4, "uint32_t": 4, "size_t": 4, "uint64_t": 8}

# The tables that give constants by the words of options and errors, and the prefix of each one's constants.
WORD_TABLES = {"METRICS": "METRIC_", "GOALS": "GOAL_", "NOTATIONS": "NOTATION_", "REMEDIES": "REMEDY_"}


@dataclass(frozen=True)
class Passing:
    """How bindings/js/src/calls.ts passes a parameter, and its name and type there."""

    way: str
    name: str
    type: str
    struct: str = ""


def declarations(header: Header, called: set[str]) -> str:
    """Only the functions in `called` are declared, since the module keeps the code of each one that is."""
    functions = {name: _passings(header, function) for name, function in header.functions.items() if name in called}
    structs = ["fault", *(passing.struct for passings in functions.values() for passing in passings if passing.struct)]
    errors = {name: value for name, value in header.constants.items() if value < 0}
    tables: dict[str, Mapping[str, object]] = {
        "C": header.constants,
        "ERRORS": _words(errors, ""),
        **{table: _words(header.constants, prefix) for table, prefix in WORD_TABLES.items()},
        "STRUCTS": {name: _layout(header.structs[name]) for name in structs},
        "FUNCTIONS": {name: [_entry(passing) for passing in passings] for name, passings in functions.items()},
    }
    lines = [PREAMBLE]
    for table, entries in tables.items():
        lines += ["// prettier-ignore", f"export const {table} = {{"]
        lines += [f'  "{name}": {json.dumps(value)},' for name, value in entries.items()]
        lines += ["} as const;"]
    lines += ["// prettier-ignore", "export interface Calls {"]
    lines += [f"  {name}{_signature(passings)};" for name, passings in functions.items()]
    return "\n".join([*lines, "}", ""])


def _words(constants: dict[str, int], prefix: str) -> dict[str, int]:
    """The constants with a prefix, under their words: GOAL_BLANK_LAST is "blank-last"."""
    return {
        name.removeprefix(prefix).lower().replace("_", "-"): value
        for name, value in constants.items()
        if name.startswith(prefix) and name != "GOAL_DEFAULT"
    }


def _layout(fields: list[Variable]) -> dict[str, object]:
    """A struct's size, and each field's offset and width."""
    places = {}
    end = 0
    for field in fields:
        width = POINTER_WIDTH if field.pointers else WIDTHS[field.base]
        offset = _round_up(end, width)
        places[field.name] = (offset, width)
        end = offset + width * (field.count or 1)
    alignment = max(width for _, width in places.values())
    return {"size": _round_up(end, alignment), "fields": places}


def _round_up(offset: int, alignment: int) -> int:
    return offset + -offset % alignment


def _passings(header: Header, function: Function) -> list[Passing]:
    return [_passing(header, parameter) for parameter in function.parameters]


def _passing(header: Header, parameter: Variable) -> Passing:
    name = parameter.name
    fields = [field.name for field in header.structs.get(parameter.base, [])]
    if not parameter.pointers:
        return Passing("value", name, "bigint" if parameter.base == "uint64_t" else "number")
    if "struct_size" in fields and parameter.is_const:
        return Passing("options", name, _object([f"{field}?: Pointer" for field in fields]), parameter.base)
    if "struct_size" in fields:
        return Passing("output", name, _object([f"{field}: number" for field in fields]), parameter.base)
    if parameter.pointers == 1 and parameter.is_const:
        return Passing("read", name, "Pointer")
    if parameter.base == "fault":
        return Passing("fault", "place?", "(line: number) => string")
    if parameter.pointers == 2 or parameter.base in ("size_t", "uint32_t", "uint64_t"):
        return Passing("output", name, "number")
    return Passing("written", name, "Pointer")


def _entry(passing: Passing) -> list[str]:
    if passing.way in ("output", "options"):
        return [passing.way, passing.name, passing.struct]
    return [passing.way]


def _signature(passings: list[Passing]) -> str:
    inputs = [f"{passing.name}: {passing.type}" for passing in passings if passing.way != "output"]
    outputs = [f"{passing.name}: {passing.type}" for passing in passings if passing.way == "output"]
    return f"({', '.join(inputs)}): {_object(['status: number', *outputs])}"


def _object(members: list[str]) -> str:
    return f"{{ {', '.join(members)} }}"
