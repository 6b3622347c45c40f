# SingleCellExperiment objects.

# nolint start: object_name_linter. These follow scater's names.

runTruemap <- function(x, method = NULL, ..., dimred = NULL, n_dimred = NULL,
                       assay.type = "logcounts", ntop = 500, subset_row = NULL, ncomponents = NULL,
                       altexp = NULL, name = "truemap") {
  if (!inherits(x, "SingleCellExperiment")) {
    fail("runTruemap() needs a SingleCellExperiment, not a ", class(x)[1])
  }
  settings <- list(...)
  settings$dimensions <- c(settings[["dimensions"]], ncomponents)
  space <- sce_rows(x, mget(sce_source_names))
  fit <- embed_cells(space, method, c(settings, keep_model = FALSE))
  store_sce_map(x, name, fit$embedding, list(source = space$source, settings = measuring_options(settings)))
}

check_map.SingleCellExperiment <- function(x, map, group.by = NULL, ..., dimred = NULL,
                                           n_dimred = NULL, assay.type = NULL, ntop = NULL,
                                           subset_row = NULL, altexp = NULL) {
  require_one_among(map, SingleCellExperiment::reducedDimNames(x), "reduced dimension")
  space <- sce_space(x, map, mget(sce_source_names), list(...))
  check_cells(space, sce_maps(x, map), sce_labels(x, group.by), sce_genes(x), list(...))
}

mend_map.SingleCellExperiment <- function(x, map, ..., dimred = NULL, n_dimred = NULL,
                                          assay.type = NULL, ntop = NULL, subset_row = NULL,
                                          altexp = NULL, name = paste0(map, "_mended")) {
  require_one_among(map, SingleCellExperiment::reducedDimNames(x), "reduced dimension")
  space <- sce_space(x, map, mget(sce_source_names), list(...))
  mended <- mend_cells(space, sce_maps(x, map), list(...))
  record <- list(
    source = space$source, settings = measuring_options(settings_in(space, list(...))),
    mended_from = map, doubt = space$doubt
  )
  store_sce_map(x, name, mended, record)
}

map_report.SingleCellExperiment <- function(x, maps, file = NULL, group.by = NULL, ...,
                                            dimred = NULL, n_dimred = NULL, assay.type = NULL,
                                            ntop = NULL, subset_row = NULL, altexp = NULL) {
  require_among(maps, SingleCellExperiment::reducedDimNames(x), "reduced dimension")
  chosen <- mget(sce_source_names)
  spaces <- lapply(maps, sce_space, sce = x, chosen = chosen, settings = list(...))
  records <- lapply(maps, sce_record, sce = x)
  report_cells(spaces, sce_maps(x, maps), records, sce_labels(x, group.by), sce_genes(x), file, list(...))
}

# nolint end

sce_source_names <- c("dimred", "n_dimred", "assay.type", "ntop", "subset_row", "altexp")

# A reduced.dim.matrix keeps its attributes when cells are chosen, and loses them when replaced.
store_sce_map <- function(sce, name, embedding, record) {
  dimnames(embedding) <- list(colnames(sce), paste0(name, seq_len(ncol(embedding))))
  stored <- SingleCellExperiment::reduced.dim.matrix(embedding, truemap = record)
  SingleCellExperiment::`reducedDim<-`(sce, name, value = stored)
}

sce_record <- function(sce, map) {
  attr(SingleCellExperiment::reducedDim(sce, map), "truemap", exact = TRUE)
}

sce_maps <- function(sce, maps) {
  stats::setNames(lapply(maps, function(map) unnamed_rows(SingleCellExperiment::reducedDim(sce, map))), maps)
}

# The parts of one object are in one order, and its cells' names may repeat.
unnamed_rows <- function(x) {
  rownames(x) <- NULL
  x
}

# The default is the object's `colLabels`.
sce_labels <- function(sce, group_by) {
  columns <- SummarizedExperiment::colData(sce)
  if (is.null(group_by) && !"label" %in% names(columns)) {
    return(NULL)
  }
  group_by <- if (is.null(group_by)) "label" else group_by
  require_among(group_by, names(columns), "column of colData")
  unnamed_rows(as.data.frame(columns[group_by], optional = TRUE))
}

sce_genes <- function(sce) {
  if (!"logcounts" %in% SummarizedExperiment::assayNames(sce) || is.null(rownames(sce))) {
    return(NULL)
  }
  genes <- SummarizedExperiment::assay(sce, "logcounts")
  if (is.matrix(genes) || inherits(genes, "sparseMatrix")) transposed(genes)
}

# As scater chooses them.
most_variable <- function(by_gene, count) {
  if (!is.numeric(count) || length(count) != 1 || !isTRUE(count >= 1)) {
    fail("ntop must be at least 1", kind = "option")
  }
  # DelayedArray serves matrices of every class, and SummarizedExperiment depends on it.
  by_gene <- DelayedArray::DelayedArray(by_gene)
  variances <- DelayedArray::rowMeans(by_gene^2) - DelayedArray::rowMeans(by_gene)^2
  utils::head(order(variances, decreasing = TRUE), count)
}

sce_rows <- function(sce, source) {
  source <- Filter(Negate(is.null), source)
  if (!is.null(source[["altexp"]])) {
    sce <- SingleCellExperiment::altExp(sce, source$altexp)
  }
  if (!is.null(source[["dimred"]])) {
    known <- SingleCellExperiment::reducedDimNames(sce)
    name <- if (is.numeric(source$dimred)) known[source$dimred] else source$dimred
    require_one_among(name, known, "reduced dimension")
    dims <- source[["n_dimred"]]
    if (is.numeric(dims) && length(dims) == 1 && isTRUE(dims >= 1)) {
      dims <- seq_len(dims)
    }
    space <- columns_space(SingleCellExperiment::reducedDim(sce, name), name, dims)
    return(c(space, list(source = source)))
  }
  name <- c(source[["assay.type"]], "logcounts")[1]
  require_one_among(name, SummarizedExperiment::assayNames(sce), "assay")
  by_gene <- SummarizedExperiment::assay(sce, name)
  genes <- source[["subset_row"]]
  if (is.null(genes)) {
    genes <- most_variable(by_gene, c(source[["ntop"]], 500)[1])
  }
  # Names stay right when genes or cells are chosen later.
  has_names <- !is.null(rownames(sce)) && anyDuplicated(rownames(sce)) == 0
  source$subset_row <- if (has_names && !is.character(genes)) rownames(sce)[genes] else genes
  c(genes_space(by_gene, name, genes), list(source = source))
}

sce_space <- function(sce, map, chosen, settings) {
  chosen <- Filter(Negate(is.null), chosen)
  record <- sce_record(sce, map)
  if (is.null(record)) {
    record <- guessed_sce_record(sce, map)
  } else if (length(chosen) == 0 && length(measuring_options(settings)) == 0) {
    record$reason <- "its own record shows"
  }
  source <- record$source
  if (any(c("dimred", "assay.type", "ntop", "subset_row") %in% names(chosen))) {
    source <- source["altexp"]
  } else if ("n_dimred" %in% names(chosen) && is.null(source[["dimred"]])) {
    fail("n_dimred needs dimred", kind = "option")
  }
  source[names(chosen)] <- chosen
  space <- c(sce_rows(sce, source), list(settings = record[["settings"]], reason = record[["reason"]]))
  space$doubt <- if (length(chosen) == 0) record[["doubt"]]
  space
}

# By default, scater's runPCA and runUMAP both take 50 components of the 500 most variable genes.
guessed_sce_record <- function(sce, map) {
  has_pca <- map != "PCA" && "PCA" %in% SingleCellExperiment::reducedDimNames(sce)
  list(
    source = if (has_pca) list(dimred = "PCA") else list(),
    doubt = paste(
      "This is a guess, as the object does not say what the map was made from, and the scores may",
      "be too low. Pass the dimred, n_dimred and metric that made it."
    )
  )
}
