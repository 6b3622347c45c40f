# The R package's part of the Makefile.

R_PACKAGES := r-base-core r-cran-cpp11 r-cran-ggplot2 r-cran-jsonlite r-cran-matrix r-cran-testthat
R_VIGNETTE_PACKAGES := r-cran-knitr r-cran-rmarkdown pandoc
R_CELL_PACKAGES := r-cran-seurat r-bioc-scater r-cran-uwot
R_CHECK_PACKAGES := devscripts qpdf texlive-fonts-recommended texlive-latex-recommended tidy
CONDA_R := $(abspath build/r-conda)
R_LIBRARY := $(abspath build/r-library)
R_STAGE := build/r-package/truemap
WITH_R := -DTRUEMAP_BUILD_R=ON
IN_R := R_LIBS=$(R_LIBRARY) TRUEMAP_COMMAND=$(abspath $(TRUEMAP)) TZ=UTC LC_ALL=C.UTF-8

.PHONY: setup-r build-r test-r lint-r r-package test-r-package test-seurat-5 images-r bench-r

setup-r:
	@scripts/install-packages $(R_PACKAGES)

# Links the library in the tree of the C++ tests, so that it is compiled once.
build-r: configure setup-r
	cmake $(BUILD) $(WITH_R)
	cmake --build $(BUILD) -j $(JOBS) --target truemap_r
	@mkdir -p $(R_LIBRARY)
	TRUEMAP_BUILD=$(abspath $(BUILD)) R CMD INSTALL --preclean --clean --no-byte-compile \
		--library=$(R_LIBRARY) r

# Seurat, scater and pandoc are slow to install and to load, and wait for `test-r-package`.
test-r: build build-r
	$(IN_R) Rscript tests/r/run.R quick

# lintr looks names up in the installed package.
lint-r: build-r setup-lint
	$(IN_R) Rscript scripts/lint.R

# Building the vignette takes an installed package, which links the checkout's library. The sources
# are packed, as R CMD build leaves out any folder whose name ends in "old", such as src/manifold.
r-package: source-bundle build-r
	@scripts/install-packages $(R_VIGNETTE_PACKAGES)
	rm -rf $(R_STAGE) dist/truemap_*.tar.gz
	mkdir -p $(R_STAGE)/inst $(R_STAGE)/tools build/bundle/r dist
	cp -R r/. $(R_STAGE)
	rm $(R_STAGE)/targets.mk
	mv $(R_STAGE)/binding build/bundle/r
	mv build/bundle/licenses $(R_STAGE)/inst
	tar -czf $(R_STAGE)/tools/library.tar.gz -C build bundle
	rm -rf build/bundle
	cd dist && TRUEMAP_BUILD=$(abspath $(BUILD)) LC_ALL=C.UTF-8 R CMD build ../$(R_STAGE)

test-r-package: build r-package setup-test
	@scripts/install-packages $(R_CELL_PACKAGES) $(R_CHECK_PACKAGES)
	$(IN_R) Rscript tests/r/run.R docs
	$(PYTHON) -m pytest -q tests/r

# Debian has only Seurat 4. This builds the tarball with conda-forge's R, and needs micromamba.
test-seurat-5: r-package
	[ -d $(CONDA_R) ] || micromamba create -y -p $(CONDA_R) -c conda-forge "r-seurat>=5" r-cpp11 r-testthat zlib
	micromamba run -p $(CONDA_R) R CMD INSTALL dist/truemap_*.tar.gz
	micromamba run -p $(CONDA_R) Rscript tests/r/run.R seurat

images-r: build-r
	@scripts/install-packages $(R_CELL_PACKAGES) $(R_VIGNETTE_PACKAGES)
	$(IN_R) TRUEMAP_PICTURES=$(abspath docs/images) Rscript tests/r/run.R docs

bench-r: build build-r setup-bench build-python
	@scripts/install-packages r-cran-uwot
	$(IN_R) $(PYTHON) bench/from_r.py
