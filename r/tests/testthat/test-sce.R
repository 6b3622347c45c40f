skip_if_not_installed("scater")

made <- cell_counts()
sce <- withr::with_seed(1, suppressWarnings({
  sce <- SingleCellExperiment::SingleCellExperiment(list(counts = made$counts))
  sce$cell_type <- made$type
  sce <- scater::runPCA(scater::logNormCounts(sce), ncomponents = 20)
  scater::runUMAP(sce, dimred = "PCA")
}))
reduced <- function(sce, name) as.matrix(SingleCellExperiment::reducedDim(sce, name)[, ])
pca <- reduced(sce, "PCA")

expect_space <- function(sce, map, rows, ...) {
  expected <- quietly(check_map(rows, reduced(sce, map)))
  expect_identical(quietly(check_map(sce, map, ...))$points, expected$points)
}

test_that("scater's UMAP is checked against the PCA, as a guess until it is named", {
  expect_warning(found <- check_map(sce, "UMAP", "cell_type"), "1 to 20 of 'PCA'.*This is a guess")
  expect_identical(found$clusters, 3L)
  expect_match(found$groups$features[found$groups$name == "NK"], "^gene[3-6][0-9]")
  expect_message(check_map(sce, "UMAP", dimred = "PCA"), class = "truemap_message")
  expect_space(sce, "UMAP", pca)
  expect_space(sce, "UMAP", pca[, 1:5], n_dimred = 5)
})

test_that("runTruemap stores a map that scater draws, with a record that survives subsetting", {
  mapped <- runTruemap(sce, "multiscale", dimred = "PCA", n_dimred = 10)
  map <- reduced(mapped, "truemap")
  expect_identical(c(map), c(truemap(pca[, 1:10], "multiscale")$embedding))
  expect_equal(scater::plotReducedDim(mapped, "truemap")$data$X, unname(map[, 1]))
  expect_message(check_map(mapped, "truemap"), "as its own record shows")
  expect_space(mapped[, 1:100], "truemap", pca[1:100, 1:10])
  twice <- SingleCellExperiment::cbind(mapped[, 1:90], mapped[, 91:180])
  expect_space(twice, "truemap", pca[, 1:10])
})

test_that("without dimred, the most variable genes are mapped", {
  genes <- SingleCellExperiment::logcounts(sce)
  top <- order(apply(genes, 1, var), decreasing = TRUE)[1:30]
  mapped <- runTruemap(sce, ntop = 30, name = "genes")
  expect_identical(c(reduced(mapped, "genes")), c(truemap(t(genes[top, ]))$embedding))
  expect_space(mapped, "genes", t(genes[top, ]))
})

test_that("what is passed replaces only that part of the record", {
  mapped <- runTruemap(sce, assay.type = "counts", ntop = 30)
  expect_message(check_map(mapped, "truemap", ntop = 20), "20 features of 'counts'")
  expect_message(check_map(mapped, "truemap", assay.type = "logcounts"), "30 features of 'logcounts'")
  expect_message(check_map(mapped, "truemap", dimred = "PCA"), "1 to 20 of 'PCA'")
  expect_error(runTruemap(sce, dimred = "PCA", subset_row = 1:10), "dimred or subset_row")
  expect_error(check_map(sce, ntop = 5, subset_row = 1:10), "ntop or subset_row")
})

test_that("a space that has changed is warned of", {
  mapped <- runTruemap(sce, dimred = 1)
  anew <- suppressWarnings(scater::runPCA(mapped, subset_row = 1:40, ncomponents = 5))
  expect_warning(check_map(anew, "truemap"), "have changed")
  mapped <- SingleCellExperiment::`reducedDim<-`(mapped, "PCA", value = NULL)
  expect_error(check_map(mapped, "truemap"), "no reduced dimension 'PCA'")
  rownames(sce)[2] <- "gene1"
  mapped <- runTruemap(sce, subset_row = 1:40)
  expect_warning(check_map(mapped[90:1, ], "truemap"), "have changed")
  expect_error(check_map(mapped[1:10, ], "truemap"), "has 10 features")
})

test_that("genes may be a factor, or of an alternative experiment", {
  genes <- c("gene50", "gene60", "gene70", "gene5")
  map_of <- function(...) c(reduced(quietly(runTruemap(...)), "truemap"))
  expect_identical(map_of(sce, subset_row = factor(genes)), map_of(sce, subset_row = genes))
  proteins <- SingleCellExperiment::SingleCellExperiment(list(logcounts = t(pca[, 1:6])))
  sce <- SingleCellExperiment::`altExp<-`(sce, "ADT", value = proteins)
  expect_warning(check_map(sce, altexp = "ADT"), "6 features of 'logcounts' in 'ADT'")
  expect_error(runTruemap(sce, altexp = "HTO"), "no alternative experiment 'HTO'")
  expect_error(runTruemap(sce, n_dimred = 3), "n_dimred needs dimred")
})

test_that("cells need no names, and may share them", {
  expected <- quietly(check_map(sce, "UMAP", "cell_type"))$groups
  for (names in list(NULL, rep(c("one", "two"), 90))) {
    colnames(sce) <- names
    expect_identical(quietly(check_map(sce, "UMAP", "cell_type"))$groups, expected)
  }
})

test_that("a mended map is stored, and reported beside its source", {
  mended <- quietly(mend_map(sce, "UMAP", dimred = "PCA"))
  kept <- function(map) quietly(check_map(mended, map))$neighbors_kept
  expect_gt(kept("UMAP_mended"), kept("UMAP"))
  expect_s3_class(quietly(map_report(mended, c("UMAP", "UMAP_mended"))), "truemap_report")
})

test_that("wrong names are refused", {
  expect_error(check_map(sce, "TSNE"), "no reduced dimension 'TSNE'; the object has PCA, UMAP")
  expect_error(runTruemap(sce, assay.type = "scaled"), "no assay 'scaled'")
  expect_error(runTruemap(iris), "needs a SingleCellExperiment")
})
