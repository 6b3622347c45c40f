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
  source <- Filter(Negate(is.null), mget(sce_source_names))
  source[c(if (missing(assay.type)) "assay.type", if (missing(ntop)) "ntop")] <- NULL
  refuse_mixed_tables(names(source))
  space <- sce_rows(x, source)
  fit <- embed_cells(space, method, settings)
  store_sce_map(x, name, fit$embedding, new_record(space, fit$embedding, settings))
}

check_map.SingleCellExperiment <- function(x, map = "UMAP", group.by = NULL, ..., dimred = NULL,
                                           n_dimred = NULL, assay.type = NULL, ntop = NULL,
                                           subset_row = NULL, altexp = NULL) {
  require_one_among(map, SingleCellExperiment::reducedDimNames(x), "reduced dimension")
  space <- sce_space(x, map, mget(sce_source_names), list(...))
  check_cells(space, sce_maps(x, map), sce_labels(x, group.by), sce_genes(x), list(...))
}

mend_map.SingleCellExperiment <- function(x, map = "UMAP", ..., dimred = NULL, n_dimred = NULL,
                                          assay.type = NULL, ntop = NULL, subset_row = NULL,
                                          altexp = NULL, name = paste0(map, "_mended")) {
  require_one_among(map, SingleCellExperiment::reducedDimNames(x), "reduced dimension")
  space <- sce_space(x, map, mget(sce_source_names), list(...))
  mended <- mend_cells(space, sce_maps(x, map), list(...))
  store_sce_map(x, name, mended, new_record(space, mended, list(...), mended_from = map))
}

map_report.SingleCellExperiment <- function(x, maps = "UMAP", file = NULL, group.by = NULL, ...,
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
