name: taquin
build:
  cmake: .
  kconfig: zephyr/Kconfig
