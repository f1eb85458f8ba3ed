"""The declarations for ctypes."""

from header import Header, Variable

PREAMBLE = '''\
"""The constants, structs and functions of the C library. Generated from include/ by `make header`."""

# fmt: off
# ruff: noqa: E501, N801
import ctypes


class Struct(ctypes.Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **fields)

'''


def declarations(header: Header) -> str:
    lines = [PREAMBLE]
    lines += [f"{name} = {value}" for name, value in header.constants.items()]
    for name, fields in header.structs.items():
        lines += ["", "", f"class {name}(Struct):", "    _fields_ = ["]
        lines += [f'        ("{field.name}", {_type(header, field)}),' for field in fields]
        lines += ["    ]"]
    lines += ["", "", "# The type of each function's result, and those of its parameters."]
    lines += ["FUNCTIONS: dict[str, tuple[type | None, list[type]]] = {"]
    for name, function in header.functions.items():
        parameters = ", ".join(_type(header, parameter) for parameter in function.parameters)
        lines += [f'    "{name}": ({_type(header, function.result)}, [{parameters}]),']
    return "\n".join([*lines, "}", ""])


def _type(header: Header, variable: Variable) -> str:
    base = variable.base
    pointers = variable.pointers
    if base in header.structs:
        text = base
    elif base == "char" and pointers:
        text = "ctypes.c_char_p"
        pointers -= 1
    elif base in ("char", "double", "size_t"):
        text = f"ctypes.c_{base}"
    elif base.startswith(("int", "uint")):
        text = f"ctypes.c_{base.removesuffix('_t')}"
    elif pointers:
        # A handle, or plain memory.
        text = "ctypes.c_void_p"
        pointers -= 1
    elif base == "void":
        text = "None"
    else:
        raise ValueError(f"ctypes has no type for {variable}")
    for _ in range(pointers):
        text = f"ctypes.POINTER({text})"
    return f"{text} * {variable.count}" if variable.count else text
