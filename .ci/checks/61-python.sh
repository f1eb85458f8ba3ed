# The Python package: its lints, its three routes into new environments, and its tests on the installed wheel.
. .ci/lib.sh
. tests/consumers/lib.sh
publish all

export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1 TAQUIN_CACHE_DIR=$SCRATCH/cache TAQUIN_COMMAND=$PWD/build/bin/taquin
need_python_tools python bindings/python/requirements-dev.txt
free_threaded=$CI_CACHE/python-free-threaded
need_conda_program "$free_threaded/bin/python" python-freethreading=3.14

cd "$CLONE"
make declarations BUILD="$SCRATCH/build"
git diff --exit-code bindings || fail "the declarations are out of date: run \`make header\`"
ruff format --check bindings/declarations bindings/python
ruff check bindings/declarations bindings/python
mypy --strict --cache-dir "$CI_CACHE/mypy" bindings/declarations
(cd bindings/python && mypy --cache-dir "$CI_CACHE/mypy")

follow python-build
dist=$CLONE/bindings/python/dist

# The wheel's tag is one that PyPI takes, and is true of the library inside. Other platforms' wheels are in `dist`.
wheel=$(echo "$dist"/*.whl)
tag=$(auditwheel show --json "$wheel" | python -c 'import json, sys; print(json.load(sys.stdin)["overall_tag"])')
[[ $tag == manylinux_* && $wheel == *"-py3-none-$tag.whl" ]] || fail "$wheel should have the manylinux tag $tag"

# environment NAME: goes to a new project, with a new environment. It borrows the PATH's pip.
environment() {
    consumer "$1" main.py
    python3 -m venv --without-pip venv
    export PIP_PYTHON=$PWD/venv/bin/python
}

environment git
follow pip-install
solves venv/bin/python main.py

environment sdist
pip install --no-cache-dir "$dist"/taquin-*.tar.gz
solves venv/bin/python main.py

environment wheel
pip install --no-index "$dist"/taquin-*-py3-none-*.whl
solves venv/bin/python main.py
mypy --strict --cache-dir "$CI_CACHE/mypy" --python-executable venv/bin/python \
    -c 'import taquin; length: int | None = taquin.solve([[1, 0]]).length'

run_tests() {
    pip install --no-compile -c "$CLONE/bindings/python/requirements-dev.txt" numpy pytest
    venv/bin/python -m pytest -q "$CLONE/bindings/python" "$@"
}

run_tests
for page in docs/python.md bindings/python/README.md; do
    snippet "$page" python >page.py
    venv/bin/python page.py
done

# Its own pip, since an older one would pick wheels for the GIL.
PATH=$free_threaded/bin:$PATH
environment free-threaded
pip install --no-index "$dist"/taquin-*-py3-none-*.whl
venv/bin/python -c 'import sys, taquin; assert not sys._is_gil_enabled()'
run_tests -k 'thread or progress or ctrl_c or process'
