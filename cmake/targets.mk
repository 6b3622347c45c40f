# The part of the Makefile that gathers other projects' sources.

.PHONY: setup-sources source-bundle

# What is compiled from source for another platform. cmake/Pins.cmake has the other names.
SOURCES := hwy fmt ZLIB GTest
fetch_sources = cmake -DNAMES="$(1)" -DFOLDER=build/sources -P scripts/fetch-sources.cmake

setup-sources: setup-build
	@$(call fetch_sources,$(SOURCES))

# The library as a tree that builds with no network and no Node. The R package holds it.
source-bundle: setup-build $(NODE_TOOLS)
	@$(call fetch_sources,hwy fmt)
	cmake -S scripts/source-bundle -B build/bundling -G Ninja -DBUNDLE=$(abspath build/bundle) \
		--log-level=WARNING
	cd viewer && node build.mjs $(abspath build/bundle)/viewer/prebuilt/viewer.html
