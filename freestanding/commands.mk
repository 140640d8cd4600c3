# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The firmware's commands. ports/build.mk does the work for each target.

include freestanding/ports/targets.mk

.PHONY: archive firmware-demo dist dist-source dist-arduino

# Commands that run side by side take turns at a target's folder.
for_target = mkdir -p build && \
	flock 'build/$1.lock' $(MAKE) -f freestanding/ports/build.mk 'TARGET=$1'

archive: TARGET ?= $(if $(CROSS_COMPILE),custom,host)
archive: ## build/TARGET/libkeymix.a, for TARGET=cortex-m4f and so on, or CROSS_COMPILE and CFLAGS
	+@$(call for_target,$(TARGET)) 'build/$(TARGET)/libkeymix.a'
	@echo 'build/$(TARGET)/libkeymix.a'

firmware-demo: TARGET ?= cortex-m4
firmware-demo: EXAMPLE ?= demo
firmware-demo: ## the firmware half of the demo, or another EXAMPLE, on an emulated TARGET
	@scripts/setup.sh firmware-demo >&2
	+@$(call for_target,$(TARGET)) run PROGRAM=freestanding/examples/$(EXAMPLE)

# tarball NAME, FILES: the same bytes whoever packs it, wherever and whenever.
release := keymix-$(VERSION)
release_time = @$${SOURCE_DATE_EPOCH:-$$(git log -1 --format=%ct)}
tarball = mkdir -p build/dist && \
	tar --format=gnu --sort=name --mtime=$(release_time) --exclude=__pycache__ \
	--owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX -I 'gzip -9n' \
	-cf build/dist/$$$$.part $2 --transform='s|^|$1/|S' && \
	mv build/dist/$$$$.part build/dist/$1.tar.gz && echo build/dist/$1.tar.gz

dist-source: ## the source tarball of the files that git tracks, in build/dist/
	@files=$$(git ls-files) && $(call tarball,$(release),$$files)

# src/ is on a sketch's include path, so the private headers go below it: where letter case does
# not count, wire.h would hide Arduino's Wire.h.
dist-arduino: ## the Arduino library, as a zip file in build/dist/
	@scripts/setup.sh dist-arduino >&2
	@rm -rf build/arduino && mkdir -p build/arduino build/dist
	@cp -r freestanding/arduino build/arduino/keymix
	@cp LICENSE build/arduino/keymix
	@cp -r freestanding/tools build/arduino/keymix/extras
	@cp -r freestanding/include/keymix build/arduino/keymix/src
	@cp -r freestanding/src build/arduino/keymix/src/keymix
	@echo 'version=$(VERSION)' >>build/arduino/keymix/library.properties
	@chmod -R u=rwX,go=rX build/arduino
	@find build/arduino -exec touch -d $(release_time) {} +
	@cd build/arduino && find keymix ! -path '*/__pycache__*' | LC_ALL=C sort | \
		TZ=UTC zip -q9X -@ library.zip
	@mv build/arduino/library.zip build/dist/$(release)-arduino.zip
	@echo build/dist/$(release)-arduino.zip

dist: dist-source dist-arduino ## those two, and the headers with an archive for each firmware target
	@scripts/setup.sh dist >&2
	+@$(foreach t,$(firmware_targets),$(call for_target,$t) build/$t/libkeymix.a &&) true
	@$(call tarball,$(release)-firmware,LICENSE freestanding/include freestanding/tools \
		$(wildcard freestanding/cmake/*.cmake) $(firmware_targets:%=build/%/libkeymix.a) \
		--transform='s|^freestanding/||;s|^build/|lib/|')
