# Which space a SingleCellExperiment's map was made from.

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

experiment_of <- function(sce, altexp) {
  if (is.null(altexp)) {
    return(sce)
  }
  known <- SingleCellExperiment::altExpNames(sce)
  require_one_among(if (is.numeric(altexp)) known[altexp] else altexp, known, "alternative experiment")
  SingleCellExperiment::altExp(sce, altexp)
}

# Its `source` has names for numbers, since those stay right when the object changes.
sce_rows <- function(sce, source) {
  source <- Filter(Negate(is.null), source)
  experiment <- experiment_of(sce, source[["altexp"]])
  if (is.null(source[["dimred"]]) && !is.null(source[["n_dimred"]])) {
    fail("n_dimred needs dimred", kind = "option")
  }
  space <- if (is.null(source[["dimred"]])) assay_space(experiment, source) else dimred_space(experiment, source)
  if (!is.null(source[["altexp"]])) {
    space$words <- paste0(space$words, " in '", source$altexp, "'")
  }
  space
}

dimred_space <- function(sce, source) {
  known <- SingleCellExperiment::reducedDimNames(sce)
  if (is.numeric(source$dimred)) {
    source$dimred <- known[source$dimred]
  }
  require_one_among(source$dimred, known, "reduced dimension")
  dims <- source[["n_dimred"]]
  if (is.numeric(dims) && length(dims) == 1 && isTRUE(dims >= 1)) {
    dims <- seq_len(dims)
  }
  c(columns_space(SingleCellExperiment::reducedDim(sce, source$dimred), source$dimred, dims), list(source = source))
}

assay_space <- function(sce, source) {
  name <- c(source[["assay.type"]], "logcounts")[1]
  require_one_among(name, SummarizedExperiment::assayNames(sce), "assay")
  by_gene <- SummarizedExperiment::assay(sce, name)
  genes <- source[["subset_row"]]
  if (is.null(genes)) {
    genes <- most_variable(by_gene, c(source[["ntop"]], 500)[1])
  }
  space <- genes_space(by_gene, name, genes)
  names <- rownames(space$rows$rows_as_columns)
  are_unique <- !is.null(names) && !any(names %in% rownames(sce)[duplicated(rownames(sce))])
  source$subset_row <- if (are_unique) names else genes
  c(space, list(source = source))
}

gene_choosers <- c("assay.type", "ntop", "subset_row")

refuse_mixed_tables <- function(given) {
  refuse_both(given, "dimred", gene_choosers)
  refuse_both(given, "ntop", "subset_row")
}

# What is chosen replaces that part of the record.
chosen_sce_source <- function(recorded, chosen) {
  if (!is.null(chosen[["dimred"]]) && !identical(chosen$dimred, recorded[["dimred"]])) {
    recorded <- list()
  }
  if (any(gene_choosers %in% names(chosen))) {
    recorded[c("dimred", "n_dimred", if ("ntop" %in% names(chosen)) "subset_row")] <- NULL
  }
  recorded[names(chosen)] <- chosen
  recorded
}

sce_space <- function(sce, map, chosen, settings) {
  chosen <- Filter(Negate(is.null), chosen)
  refuse_mixed_tables(names(chosen))
  own <- sce_record(sce, map)
  record <- if (is.null(own)) guessed_sce_record(experiment_of(sce, chosen[["altexp"]]), map) else own
  names_table <- any(c("dimred", gene_choosers) %in% names(chosen))
  source <- chosen_sce_source(record$source, chosen)
  space <- c(sce_rows(sce, source), list(settings = record[["settings"]]))
  if (!is.null(own) && length(c(chosen, measuring_options(settings))) == 0) {
    space$reason <- "its own record shows"
  }
  if (!names_table) {
    changed <- if (!is.null(own)) changed_doubt(own, sce_rows(sce, own$source), sce_maps(sce, map)[[1]])
    space$doubt <- c(record[["doubt"]], changed)[1]
  }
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
