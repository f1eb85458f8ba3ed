# `make install` and `make uninstall` honour PREFIX, DESTDIR, BINDIR, LIBDIR, INCLUDEDIR and DATADIR.

.PHONY: install uninstall
install: $(LIBRARY) $(BUILD)/bin/taquin
	packaging/install.sh install $(BUILD)

uninstall:
	packaging/install.sh uninstall
