# `make demo` and `make test` install what they lack on Debian, then build.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Compiling a folder as one file is fastest from nothing, and after an edit to a header.
UNITY ?= ON
# Debian gets ccache from `setup-build`. With relative paths, all clones share what it holds.
export CMAKE_CXX_COMPILER_LAUNCHER ?= $(if $(shell command -v dpkg-query || command -v ccache),ccache)
export CCACHE_BASEDIR ?= $(CURDIR)
export CCACHE_NOHASHDIR ?= 1
BUILD := build/release
LINTED := build/lint
SANITIZED := build/sanitize
THREAD_SANITIZED := build/sanitize-threads
DEMO := build/demo
TRUEMAP := $(BUILD)/truemap
VENV := .venv
NODE_TOOLS := viewer/node_modules/.bin

BUILD_PACKAGES := g++ ccache cmake ninja-build libeigen3-dev libhwy-dev \
	libfmt-dev zlib1g-dev libcli11-dev nlohmann-json3-dev libgtest-dev libgmock-dev ca-certificates \
	libfast-float-dev libboost-dev $(if $(shell command -v npm),,nodejs npm)
TEST_PACKAGES := python3-venv python3-dev $(if $(shell command -v chromium),,chromium-headless-shell)
LINT_PACKAGES := clang-format-22 clang-tidy-22 r-cran-lintr

PYTEST_FOLDERS := tests/cli tests/install
# The workers already fill the processors, and BLAS's idle threads spin.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(VENV)/bin/python -m pytest -q \
	--numprocesses $(JOBS) --maxprocesses 4 --dist worksteal
CTEST := ctest -j $(JOBS) --output-on-failure --no-tests=error
CPP_FILES = $(wildcard $(shell git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp'))
TIDY_FILES = $(filter %.cpp,$(CPP_FILES))
THREADED_TESTS = $(sort $(patsubst tests/%/,%_tests,$(dir \
	$(shell grep -l '^TEST.*Threads' tests/*/*_test.cpp))))

OPEN_BOX_SWEEP := --also dd-hds,isomap --weight step --radius 0.35 --sigma 0.35 --scale 1

.PHONY: build configure setup setup-build setup-test setup-lint demo images test test-cpp \
	test-pytest test-processors test-avx512 sanitize sanitize-build sanitize-cpp sanitize-command \
	sanitize-threads setup-sanitize lint lint-format lint-tidy lint-ruff format clean \
	test-viewer test-browsers lint-viewer bench-report

build: configure
	cmake --build $(BUILD) -j $(JOBS) --target truemap_command

configure: setup-build
	cmake -S . -B $(BUILD) -G Ninja -DCMAKE_UNITY_BUILD=$(UNITY) -DTRUEMAP_BUILD_TESTS=ON

setup: setup-build setup-test setup-r setup-lint setup-sanitize

setup-build:
	@scripts/install-packages $(BUILD_PACKAGES)

setup-test: $(VENV)/installed $(NODE_TOOLS)
	@scripts/install-packages $(TEST_PACKAGES)

setup-lint: $(VENV)/installed $(NODE_TOOLS)
	@scripts/install-packages $(LINT_PACKAGES)

$(VENV)/installed: requirements-dev.txt
	@scripts/install-packages python3-venv
	python3 -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@

$(NODE_TOOLS): viewer/package-lock.json | setup-build
	cd viewer && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# A map is named after its file.
define digits_report
	cp examples/digits-umap.csv $(DEMO)/UMAP.csv
	cp examples/digits-tsne.csv $(DEMO)/t-SNE.csv
	$(TRUEMAP) map examples/digits.csv -m multiscale -o $(DEMO)/truemap.csv --quiet
	$(TRUEMAP) check examples/digits.csv $(DEMO)/t-SNE.csv $(DEMO)/UMAP.csv $(DEMO)/truemap.csv \
		--report $(DEMO)/digits.html
	$(TRUEMAP) mend examples/digits.csv $(DEMO)/UMAP.csv -o $(DEMO)/mended.csv \
		--report $(DEMO)/mended.html
endef

demo: build
	@mkdir -p $(DEMO)
	$(TRUEMAP) generate open-box -o $(DEMO)/box.csv
	$(TRUEMAP) sweep $(DEMO)/box.csv $(OPEN_BOX_SWEEP) -o $(DEMO)/box-map.csv --plot $(DEMO)/box.svg \
		--report $(DEMO)/box.html
	$(TRUEMAP) map examples/digits.csv -o $(DEMO)/digits-map.csv --plot $(DEMO)/digits.svg
	$(digits_report)
	@echo
	@echo "The maps and figures are in $(DEMO)/. Open these pages in a browser:"
	@echo "  $(abspath $(DEMO))/box.html     the trade-off between tears and false neighbours"
	@echo "  $(abspath $(DEMO))/digits.html  what is real in t-SNE's, UMAP's and truemap's maps: click a finding"
	@echo "  $(abspath $(DEMO))/mended.html  UMAP before and after mending"

# The figures of the README and the docs.
images: build setup-test
	@scripts/install-packages fonts-inter
	@mkdir -p $(DEMO) docs/images
	$(TRUEMAP) generate open-box -o $(DEMO)/box.csv
	$(TRUEMAP) sweep $(DEMO)/box.csv $(OPEN_BOX_SWEEP) --plot docs/images/open-box.svg >/dev/null
	$(TRUEMAP) map examples/digits.csv --plot docs/images/digits.svg -o $(DEMO)/digits-map.csv
	$(digits_report)
	$(TRUEMAP) check examples/digits.csv examples/digits-tsne.csv examples/digits-umap.csv \
		--report $(DEMO)/checked.html --quiet
	$(TRUEMAP) map examples/digits.csv -m all --report $(DEMO)/ranking.html --quiet
	node scripts/report-pictures.mjs $(DEMO) docs/images

test: test-cpp test-viewer test-pytest test-python test-notebook test-r

test-cpp: configure
	cmake --build $(BUILD) -j $(JOBS)
	$(CTEST) --test-dir $(BUILD)

test-pytest: build setup-test
	TRUEMAP_BUILD=$(BUILD) $(PYTEST) $(PYTEST_FOLDERS)

test-viewer: build setup-test
	cmake --build $(BUILD) -j $(JOBS) --target viewer_pages
	TRUEMAP_BUILD=$(BUILD) node --test tests/viewer/*.test.mjs

# The report in Firefox and in WebKitGTK, which needs a display. CI leaves this out.
test-browsers: build $(NODE_TOOLS)
	@scripts/install-packages firefox-esr webkit2gtk-driver xvfb xauth
	TRUEMAP_BUILD=$(BUILD) xvfb-run -a -s "-screen 0 1400x1100x24" node --test tests/browsers/*.test.mjs

# `make test` on each of these instruction sets. For others: make test-processors PROCESSORS=AVX3
PROCESSORS := AVX2 SSE4
test-processors: configure
	cmake --build $(BUILD) -j $(JOBS) --target only_processor
	for name in $(PROCESSORS); do \
		TRUEMAP_PROCESSOR=$$name LD_PRELOAD=$(abspath $(BUILD))/tests/libonly_processor.so \
		$(MAKE) test || exit; done

# The hashes on an emulated processor with AVX-512. CI leaves this out.
test-avx512: configure
	cmake --build $(BUILD) -j $(JOBS) --target bits_tests
	scripts/on-avx512 $(BUILD)/tests/bits_tests --gtest_filter='*AVX3' | tee $(BUILD)/avx512.log
	grep -q ' OK .*/AVX3' $(BUILD)/avx512.log

bench-report: build setup-test
	cmake --build $(BUILD) -j $(JOBS) --target report_pages
	TRUEMAP_BUILD=$(BUILD) node bench/report.mjs

sanitize: sanitize-cpp sanitize-command sanitize-threads

# Takes a build folder and the sanitizers.
configure_sanitized = cmake -S . -B $(1) -G Ninja -DCMAKE_BUILD_TYPE=None \
	-DCMAKE_CXX_FLAGS="-Og -g1 -fsanitize=$(2) -fno-sanitize-recover=all" \
	-DCMAKE_UNITY_BUILD=$(UNITY) -DTRUEMAP_BUILD_TESTS=ON

sanitize-build: SANITIZERS := address,undefined
sanitize-build: setup-build
	$(call configure_sanitized,$(SANITIZED),$(SANITIZERS))
	cmake --build $(SANITIZED) -j $(JOBS)

sanitize-cpp: sanitize-build
	$(CTEST) --test-dir $(SANITIZED)

# A sanitizer's own exit status is 1, which a test of bad input would take for a refusal.
sanitize-command: sanitize-build $(VENV)/installed
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TRUEMAP_BUILD=$(SANITIZED) \
		$(PYTEST) tests/cli -m "not caps_memory"

# Clang links, as its ThreadSanitizer is over twice as fast as GCC 12's. It does not compile, as it
# would leave the loads and stores of AVX2's vectors unchecked.
THREAD_LINKER := clang++-22
setup-sanitize: setup-build
	@scripts/install-packages clang-22 libclang-rt-22-dev

sanitize-threads: setup-sanitize
	$(call configure_sanitized,$(THREAD_SANITIZED),thread) \
		-DCMAKE_CXX_LINK_EXECUTABLE="$(THREAD_LINKER) <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>"
	cmake --build $(THREAD_SANITIZED) -j $(JOBS) --target $(THREADED_TESTS)
	TSAN_OPTIONS=external_symbolizer_path=$$(command -v addr2line) GTEST_FILTER="*Threads*" \
		$(CTEST) --test-dir $(THREAD_SANITIZED) -R "$$(echo $(THREADED_TESTS) | tr " " "|")"

lint: lint-format lint-ruff lint-viewer lint-mypy lint-r lint-tidy

lint-format: setup-lint
	@clang-format-22 --dry-run --Werror $(CPP_FILES)

lint-ruff: setup-lint
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .

lint-viewer: $(NODE_TOOLS)
	$(NODE_TOOLS)/tsc -p viewer
	$(NODE_TOOLS)/biome check --error-on-warnings

# For a few files: make lint-tidy TIDY_FILES="cli/map.cpp cli/check.cpp"
# Its tree is never built: it lists the flags of each file, which a unity build does not.
lint-tidy: setup-build setup-lint setup-r
	cmake -S . -B $(LINTED) -G Ninja -DTRUEMAP_BUILD_TESTS=ON $(WITH_PYTHON) $(WITH_R)
	@$(PYTHON) scripts/tidy.py --build $(LINTED) --jobs $(JOBS) $(TIDY_FILES)

format: setup-lint
	@clang-format-22 -i $(CPP_FILES)
	$(VENV)/bin/ruff format .
	$(NODE_TOOLS)/biome check --write

include cmake/targets.mk
include python/targets.mk
include r/targets.mk
include bench/targets.mk
include tests/platforms.mk

# For a shorter run: make fuzz FUZZ_SECONDS=30. A finding is saved in build/fuzz.
FUZZ_SECONDS := 600
.PHONY: fuzz
fuzz: setup-build
	@scripts/install-packages clang-22 libclang-rt-22-dev
	cmake -S tests/fuzz -B build/fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++-22
	cmake --build build/fuzz -j $(JOBS)
	cd build/fuzz && for parser in delimited npy matrix_market; do mkdir -p corpus/$$parser && \
		./$$parser -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=10 corpus/$$parser \
		$(CURDIR)/tests/fuzz/seeds/$$parser || exit; done
	cd build/fuzz && mkdir -p corpus/model && cp $(CURDIR)/tests/version-1/*.truemap corpus/model && \
		./model -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=10 corpus/model

clean:
	rm -rf build dist python/truemap/_core.*.so
