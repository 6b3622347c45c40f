# The Python package's part of the Makefile.

PYTHON := $(abspath $(VENV))/bin/python
WITH_PYTHON := -DTRUEMAP_BUILD_PYTHON=ON -DPython_EXECUTABLE=$(PYTHON)

.PHONY: configure-python build-python test-python test-notebook lint-mypy wheel sdist \
	test-packaging test-docs images-python

# In the tree of the C++ tests, so that the library is compiled once.
configure-python: configure setup-test
	cmake $(BUILD) $(WITH_PYTHON)

build-python: configure-python
	cmake --build $(BUILD) -j $(JOBS) --target truemap_python
	@echo "$(abspath python)" >"$$($(PYTHON) -c 'import site; print(site.getsitepackages()[0])')/truemap.pth"

test-python: build build-python
	TRUEMAP_BUILD=$(BUILD) $(PYTEST) tests/python tests/release

test-notebook: build-python
	PYTHON=$(PYTHON) node --test tests/notebook/*.test.mjs

lint-mypy: setup-lint
	$(PYTHON) -m mypy

# auditwheel copies in the shared libraries that a system may lack.
wheel: setup-build setup-test
	rm -f build/unrepaired/*.whl dist/*.whl
	$(PYTHON) -m build --wheel --no-isolation --outdir build/unrepaired
	PATH="$(abspath $(VENV))/bin:$$PATH" auditwheel repair --wheel-dir dist build/unrepaired/*.whl

sdist: setup-build setup-test
	rm -f dist/truemap-*.tar.gz
	$(PYTHON) -m build --sdist --no-isolation

# Three whole builds, which share what they compile. ccache tells c++ from g++, Python's choice.
test-packaging: export CXX := c++
test-packaging:
	$(MAKE) wheel sdist source-bundle
	$(PYTHON) -m pytest -q tests/packaging
	$(MAKE) test-r-package

# Every example of the manual, with the blood cells that scanpy ships. CI leaves this out.
test-docs: build-python
	cmake --build $(BUILD) -j $(JOBS)
	$(PYTHON) -m pip install --quiet --disable-pip-version-check scanpy
	ALL_EXAMPLES=1 TRUEMAP_BUILD=$(BUILD) $(PYTEST) tests/docs tests/python/test_docs_*.py

images-python: build-python
	$(PYTHON) -m pytest -q tests/python/test_docs_examples.py --basetemp build/examples
	@mkdir -p docs/images
	cp build/examples/test_page*0/*.png docs/images
