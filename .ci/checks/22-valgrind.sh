# The C tests, the judges and the manual's programs under valgrind, which also sees inside the library.
. .ci/lib.sh
need_packages valgrind g++ libx11-dev

CI=1 TAQUIN_TEST_RUNNER='valgrind --quiet --error-exitcode=99' cargo test -p taquin-tests --test harness
