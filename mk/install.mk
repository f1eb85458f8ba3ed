# `make install` and `make uninstall` honour PREFIX, DESTDIR, BINDIR, LIBDIR, INCLUDEDIR and DATADIR.

.PHONY: install uninstall
install: $(LIBRARY) $(HOST_LIBRARY) $(BUILD)/bin/taquin
	packaging/install.sh install $(BUILD)/lib $(BUILD)/bin/taquin

uninstall:
	packaging/install.sh uninstall $(BUILD)/lib $(BUILD)/bin/taquin
