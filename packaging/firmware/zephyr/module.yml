name: taquin
build:
  cmake: .
