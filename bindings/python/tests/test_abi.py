"""The generated declarations say what a C compiler reads in the headers."""

import ctypes
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import taquin
from taquin._abi import c

PACKAGE = Path(taquin.__file__).parent
HEADERS = Path(__file__).parents[3] / "include"


def size_of(parameter):
    """As C++ will describe it: by its size, or by that of what it points to, which is 0 for a handle or bytes."""
    if parameter in (ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint8)):
        return "pointer<0>"
    if issubclass(parameter, ctypes._Pointer):
        return f"pointer<{ctypes.sizeof(parameter._type_)}>"
    return f"number<{ctypes.sizeof(parameter)}>"


PRELUDE = """
#include <type_traits>
#include "taquin_host.h"
template <size_t> struct number {};
template <size_t> struct pointer {};
template <class...> struct list {};
template <class T, class = void> constexpr size_t pointee = 0;
template <class T> constexpr size_t pointee<T, std::void_t<decltype(sizeof(T[1]))>> = sizeof(T) > 1 ? sizeof(T) : 0;
template <class T> struct kind { using type = number<sizeof(T)>; };
template <class T> struct kind<T *> { using type = pointer<pointee<T>>; };
template <class R, class... T> list<typename kind<T>::type...> parameters(R (*)(T...));
"""


@pytest.mark.skipif(not (shutil.which("c++") and HEADERS.exists()), reason="it needs a C++ compiler and the headers")
def test_a_compiler_agrees_on_every_constant_field_and_parameter():
    facts = []
    for name, value in vars(c).items():
        if isinstance(value, int):
            facts.append(f"TAQUIN_{name} == {value}")
        elif hasattr(value, "_fields_"):
            facts.append(f"sizeof(taquin_{name}) == {ctypes.sizeof(value)}")
            for field, _ in value._fields_:
                facts.append(f"offsetof(taquin_{name}, {field}) == {getattr(value, field).offset}")
                facts.append(f"sizeof(taquin_{name}::{field}) == {getattr(value, field).size}")
        elif name in c.FUNCTIONS:
            sizes = ", ".join(map(size_of, value.argtypes))
            facts.append(f"std::is_same_v<decltype(parameters(taquin_{name})), list<{sizes}>>")
    source = PRELUDE + "".join(f"static_assert({fact});\n" for fact in facts)
    subprocess.run(
        ["c++", "-std=c++17", "-fsyntax-only", f"-I{HEADERS}", "-xc++", "-"], input=source.encode(), check=True
    )


def test_every_name_that_the_package_uses_is_declared():
    used = {name for path in PACKAGE.glob("*.py") for name in re.findall(r"\bc\.(\w+)", path.read_text("utf-8"))}
    assert "host_ask" in used
    assert used <= vars(c).keys()
