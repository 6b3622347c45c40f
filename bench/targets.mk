# The benchmarks' part of the Makefile. They want an idle machine.

.PHONY: setup-bench bench bench-scale bench-placing bench-kernel bench-cholesky bench-csv bench-manifolds \
	bench-methods bench-neighborhoods bench-multiscale bench-unrolling bench-findings \
	bench-findings-cost bench-intervals bench-search

setup-bench: $(VENV)/peers-installed
	@scripts/install-packages dataset-fashion-mnist r-cran-mlbench libopenblas0 liblapacke

$(VENV)/peers-installed: bench/requirements.txt $(VENV)/installed
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

bench: setup-bench build-python
	$(PYTHON) bench/compare.py

bench-scale: setup-bench build-python
	$(PYTHON) bench/scale.py

bench-search: setup-bench build-python
	$(PYTHON) bench/search.py

bench-manifolds: setup-bench build-python
	$(PYTHON) bench/manifolds.py

bench-methods: setup-bench build-python
	$(PYTHON) bench/methods.py

bench-neighborhoods: setup-bench build-python
	$(PYTHON) bench/neighborhoods.py

bench-multiscale: setup-bench build-python
	$(PYTHON) bench/multiscale.py

bench-findings: setup-bench build-python
	$(PYTHON) bench/findings.py

bench-findings-cost: setup-bench build-python
	$(PYTHON) bench/findings_cost.py

bench-intervals: build-python
	$(PYTHON) bench/intervals.py

bench-unrolling: build-python
	$(PYTHON) bench/unrolling.py docs/images

bench-csv: build setup-test
	$(PYTHON) bench/read_csv.py $(TRUEMAP)

bench-kernel: configure
	cmake --build $(BUILD) -j $(JOBS) --target kernel_peak
	$(BUILD)/tests/kernel_peak

bench-cholesky: configure
	cmake --build $(BUILD) -j $(JOBS) --target cholesky_race
	$(BUILD)/tests/cholesky_race

bench-placing: setup-bench build-python
	$(PYTHON) bench/placing.py
