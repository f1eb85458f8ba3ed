# The Python package: its lints, its three routes into new environments, and its tests on the installed wheel.
. .ci/lib.sh
. tests/consumers/lib.sh
publish lib

export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1
tools=$CI_CACHE/python
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install -r bindings/python/requirements-dev.txt

cd "$CLONE/bindings/python"
"$tools/bin/ruff" format --check
"$tools/bin/ruff" check
"$tools/bin/mypy" --cache-dir "$CI_CACHE/mypy"

cd "$CLONE"
PATH=$tools/bin:$PATH follow python-build
dist=$CLONE/bindings/python/dist

# environment NAME: goes to a new project, whose python is that of a new environment. It borrows the tools' pip.
environment() {
    consumer "$1" main.py
    python3 -m venv --without-pip venv
    export PIP_PYTHON=$PWD/venv/bin/python
}
PATH=$tools/bin:$PATH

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

pip install --no-compile -c "$CLONE/bindings/python/requirements-dev.txt" numpy pytest
for page in docs/python.md bindings/python/README.md; do
    snippet "$page" python >page.py
    venv/bin/python page.py
done
venv/bin/python -m pytest -q "$CLONE/bindings/python"
