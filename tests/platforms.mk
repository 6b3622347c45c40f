# The C++ tests and the command's main job, built for other platforms. CI leaves this out.

PLATFORMS := windows arm clang
PLATFORM_TARGETS := $(addprefix test-platform-,$(PLATFORMS))
.PHONY: test-platforms $(PLATFORM_TARGETS) $(addprefix build-platform-,$(PLATFORMS))

PACKAGES_windows := g++-mingw-w64-x86-64-posix wine wine64
PACKAGES_arm := g++-aarch64-linux-gnu qemu-user
PACKAGES_clang := clang-19 libc++-19-dev libc++abi-19-dev
TEST_PROGRAMS = $(sort $(patsubst tests/%/,%_tests,$(dir $(wildcard tests/*/*_test.cpp))))
TOOLCHAINS := $(CURDIR)/tests/platforms/toolchains

# Takes the platforms. Each also exchanges models with the others, and with the native build.
test_on = TRUEMAP_BUILD=$(BUILD) TRUEMAP_PLATFORMS="$(1)" $(PYTEST) -rP tests/platforms

test-platforms: build $(VENV)/installed $(addprefix build-platform-,$(PLATFORMS))
	$(call test_on,$(PLATFORMS))

test-platform-windows: build-platform-windows
test-platform-arm: build-platform-arm
test-platform-clang: build-platform-clang
$(PLATFORM_TARGETS): build $(VENV)/installed
	$(call test_on,$(@:test-platform-%=%))

build-platform-arm: build/platforms/arm/gconv
build/platforms/arm/gconv:
	scripts/unpack-arm-encodings $(@D)

$(addprefix build-platform-,$(PLATFORMS)): build-platform-%: setup-build
	@scripts/install-packages $(PACKAGES_$*)
	@$(call fetch_sources,$(SOURCES) CLI11 Eigen3 FastFloat nlohmann_json)
	cmake -S . -B build/platforms/$* -G Ninja --toolchain $(TOOLCHAINS)/$*.cmake \
		-DCMAKE_PROJECT_truemap_INCLUDE=$(TOOLCHAINS)/boost.cmake -DTRUEMAP_USE_INSTALLED=OFF \
		-DCMAKE_UNITY_BUILD=$(UNITY) -DTRUEMAP_BUILD_TESTS=ON
	cmake --build build/platforms/$* -j $(JOBS) --target truemap_command $(TEST_PROGRAMS)
