# The README's two commands.
. .ci/lib.sh

make demo CFLAGS='-O2 -Werror'
make test
