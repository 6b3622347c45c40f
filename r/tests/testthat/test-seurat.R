skip_if_not_installed("Seurat")

quiet <- function(code) suppressWarnings(suppressMessages(code))
made <- cell_counts()
cells <- quiet({
  cells <- Seurat::CreateSeuratObject(Matrix::Matrix(made$counts, sparse = TRUE))
  cells$cell_type <- made$type
  cells <- Seurat::NormalizeData(cells, verbose = FALSE)
  cells <- Seurat::ScaleData(cells, verbose = FALSE)
  cells <- Seurat::RunPCA(cells, features = rownames(cells), npcs = 20, verbose = FALSE)
  Seurat::RunUMAP(cells, dims = 1:10, verbose = FALSE)
})
pca <- Seurat::Embeddings(cells, "pca")

expect_space <- function(object, map, rows, metric = "euclidean", ...) {
  expected <- quietly(check_map(rows, Seurat::Embeddings(object, map), metric = metric))
  expect_identical(quietly(check_map(object, map, ...))$points, expected$points)
}

test_that("a UMAP is checked in the space of the command log", {
  expect_message(
    found <- check_map(cells, "umap", group.by = "cell_type"),
    "dimensions 1 to 10 of 'pca', by the cosine metric, as the command log shows"
  )
  expect_space(cells, "umap", pca[, 1:10], "cosine")
  expect_identical(found$clusters, 3L)
  expect_match(found$groups$features[found$groups$name == "NK"], "^gene[3-6][0-9]")
  expect_identical(Seurat::AddMetaData(cells, found$points)$continuity[["cell7"]], found$points$continuity[7])
})

test_that("what is passed replaces that part of the record", {
  expect_space(cells, "umap", pca[, 1:5], "cosine", dims = 1:5)
  found <- quietly(check_map(cells, "umap", metric = "manhattan"))
  expect_match(found$space, "1 to 10 of 'pca', by the manhattan metric.", fixed = TRUE)
})

test_that("t-SNE, PCA and UMAPs of genes or graphs have their spaces", {
  genes <- rownames(cells)[c(1:5, 31:35)]
  more <- quiet({
    more <- Seurat::RunTSNE(cells, perplexity = 10)
    more <- Seurat::RunUMAP(more, features = genes, reduction.name = "genes", reduction.key = "g_", verbose = FALSE)
  })
  expect_space(more, "tsne", pca[, 1:5])
  expect_message(check_map(more, "tsne"), "as the command log shows")
  expect_space(more, "genes", as.matrix(Seurat::FetchData(more, genes)), "cosine")
  expect_space(more, "pca", t(seurat_layer(more, "RNA", "scale.data")))
  more <- quiet({
    more <- Seurat::FindNeighbors(cells, dims = 1:7, return.neighbor = TRUE, verbose = FALSE)
    Seurat::RunUMAP(more, nn.name = "RNA.nn", verbose = FALSE)
  })
  expect_space(more, "umap", pca[, 1:7])
})

test_that("a lost or stale record is warned of", {
  twice <- quiet(Seurat::RunUMAP(cells, dims = 1:3, reduction.name = "other", reduction.key = "o_", verbose = FALSE))
  expect_warning(found <- check_map(twice, "umap"), "This is a guess", class = "truemap_note")
  expect_output(print(found), "guess")
  expect_space(twice, "other", pca[, 1:3], "cosine")
  anew <- quiet(Seurat::RunPCA(cells, features = rownames(cells)[1:60], npcs = 20, verbose = FALSE))
  expect_warning(check_map(anew, "umap"), "computed anew", class = "truemap_note")
})

test_that("an entry that a lost run made outdated is warned of, and a true one is not", {
  umap <- function(object, ...) quiet(Seurat::RunUMAP(object, ..., dims = 1:5, verbose = FALSE))
  noise <- `colnames<-`(pca[, 11:20], paste0("h_", 1:10))
  cells[["harmony"]] <- Seurat::CreateDimReducObject(noise, key = "h_", assay = "RNA")
  beside <- function(object) umap(object, reduction = "harmony", reduction.name = "other", reduction.key = "o_")
  expect_warning(suppressMessages(check_map(beside(cells), "umap")), NA)
  overwritten <- beside(umap(cells, reduction = "harmony", seed.use = 1))
  expect_warning(check_map(overwritten, "umap"), "follows 'harmony' more closely")
})

test_that("a map of genes keeps its assay and its layer", {
  genes <- rownames(cells)[c(1:5, 31:35)]
  mapped <- quiet(Seurat::RunTSNE(cells, dims = NULL, features = genes, perplexity = 10))
  mapped <- RunTruemap(mapped, features = genes, layer = "scale.data")
  mapped[["ADT"]] <- Seurat::CreateAssayObject(made$counts[90:1, ][1:4, ])
  Seurat::DefaultAssay(mapped) <- "ADT"
  expect_message(check_map(mapped, "tsne"), "10 features of 'RNA data'")
  expect_message(check_map(mapped, "truemap"), "10 features of 'RNA scale.data'")
  expect_message(check_map(mapped, "truemap", features = genes[1:4]), "4 features of 'RNA scale.data'")
  expect_warning(check_map(subset(cells, features = genes), "pca"), "has lost genes")
})

test_that("no argument goes unheeded", {
  expect_error(RunTruemap(cells, dims = 1:5, layer = "counts"), "layer needs features")
  expect_error(RunTruemap(cells, reduction = "pca", features = "gene1"), "reduction or features")
  expect_error(check_map(cells, dims = 1:5, features = "gene1"), "dims or features")
  expect_error(RunTruemap(cells, seed = 3, seed.use = 4), "seed or seed.use")
  expect_error(RunTruemap(cells, slot = "counts"), "it is called layer")
  expect_error(RunTruemap(cells, "multiscale"), "chosen by numbers, not by \"multiscale\"")
})

test_that("a doubt stays until all that it is about is given", {
  imported <- cells
  imported[["umap"]] <- Seurat::CreateDimReducObject(Seurat::Embeddings(cells, "umap") + 1, key = "U_", assay = "RNA")
  expect_warning(check_map(imported), "Pass what made it: reduction, dims, metric.", fixed = TRUE)
  expect_warning(check_map(imported, assay = "RNA"), "guess")
  expect_warning(check_map(imported, dims = 1:10), "Pass what made it: metric.", fixed = TRUE)
  expect_warning(suppressMessages(check_map(imported, dims = 1:10, metric = "cosine")), NA)
  expect_error(check_map(cells, layer = "counts"), "layer needs features")
  expect_error(RunTruemap(cells, assay = "ADT", dims = 1:5), "'pca' is of the assay 'RNA'")
  expect_error(RunTruemap(cells, columns = 1:3), "no argument 'columns' for cells")
  expect_error(truemap(cells), "RunTruemap()", fixed = TRUE)
})

test_that("a space that has changed is warned of", {
  mapped <- RunTruemap(cells, dims = 1:10)
  expect_warning(suppressMessages(check_map(Seurat::RenameCells(mapped, "new")[, 31:150], "truemap")), NA)
  mapped[["pca"]] <- Seurat::CreateDimReducObject(pca^2, key = "PC_", assay = "RNA")
  expect_warning(check_map(mapped, "truemap"), "have changed")
  expect_warning(check_map(mapped, "umap", dims = 1:5), "computed anew")
  expect_warning(suppressMessages(check_map(cells, "pca")), NA)
  rescaled <- quiet(Seurat::ScaleData(cells, do.scale = FALSE, verbose = FALSE))
  expect_warning(check_map(rescaled, "pca"), "computed anew")
})

test_that("RunTruemap stores a reduction that DimPlot draws", {
  mapped <- RunTruemap(cells, dims = 1:10, method = "multiscale", metric = "cosine", return.model = TRUE)
  map <- Seurat::Embeddings(mapped, "truemap")
  expected <- truemap(pca[, 1:10], "multiscale", metric = "cosine")$embedding
  expect_identical(unname(map), unname(expected))
  expect_identical(dimnames(map), list(colnames(cells), c("truemap_1", "truemap_2")))
  expect_identical(Seurat::Command(mapped, "RunTruemap.RNA.pca", "dims"), 1:10)
  figure <- quiet(Seurat::DimPlot(mapped, reduction = "truemap", group.by = "cell_type"))
  expect_setequal(figure[[1]]$data$truemap_1, map[, 1])
  expect_space(mapped, "truemap", pca[, 1:10], "cosine")
  expect_space(mapped[, 1:100], "truemap", pca[1:100, 1:10], "cosine")
  model <- Seurat::Misc(mapped[["truemap"]], "model")
  expect_equal(predict(model, pca[1:3, 1:10]), expected[1:3, ])
  expect_identical(ncol(RunTruemap(cells, features = rownames(cells)[1:40], n.components = 3)[["truemap"]]), 3L)
})

test_that("a mended map is stored, and reported beside its source", {
  mended <- quietly(mend_map(cells, "umap"))
  expect_space(mended, "umap_mended", pca[, 1:10], "cosine")
  kept <- function(map) quietly(check_map(mended, map))$neighbors_kept
  expect_gt(kept("umap_mended"), kept("umap"))
  expect_s3_class(quietly(map_report(mended, c("umap", "umap_mended"), group.by = "cell_type")), "truemap_report")
})

test_that("wrong names and mixed spaces are refused", {
  expect_error(check_map(cells, "tsne"), "no reduction 'tsne'; the object has pca, umap")
  expect_error(quietly(check_map(cells, "umap", group.by = "kind")), "no metadata column 'kind'")
  expect_error(RunTruemap(cells, dims = 1:30), "'pca' has 20 dimensions")
  expect_error(RunTruemap(cells, features = "CD4"), "has no feature 'CD4'")
  expect_error(map_report(RunTruemap(cells, dims = 1:5), c("umap", "truemap")), "different spaces")
})
