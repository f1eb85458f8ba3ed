# Formatting and lints of our own tools: the crates outside the workspace, the Python that packages, and the workflows.
. .ci/lib.sh
need_packages shellcheck g++
need_program actionlint 1.7
need_python_tools python bindings/python/requirements-dev.txt

for crate in bench fuzz tests/firmware/neighbour; do
    cargo fmt --manifest-path $crate/Cargo.toml --check
done
for crate in bench fuzz; do
    cargo clippy --manifest-path $crate/Cargo.toml --target-dir target -- -D warnings
done

scripts=(--no-cache --config bindings/python/pyproject.toml --config 'src = ["packaging/dist"]' packaging tests)
ruff format --check "${scripts[@]}"
ruff check --target-version py311 "${scripts[@]}"
mypy --strict --cache-dir "$CI_CACHE/mypy-dist" packaging/dist

actionlint .github/workflows/*.yml
! grep -rn 'shared/\|TAQUIN_SHARED' .github || fail "a workflow needs the shared folder"
