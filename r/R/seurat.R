# Seurat objects.

# nolint start: object_name_linter. These follow Seurat's names.

RunTruemap <- function(object, ...) {
  UseMethod("RunTruemap")
}

RunTruemap.Seurat <- function(object, dims = NULL, reduction = "pca", features = NULL, assay = NULL,
                              layer = "data", method = NULL, ..., n.components = NULL,
                              return.model = FALSE, seed.use = 0, reduction.name = "truemap",
                              reduction.key = NULL) {
  source <- Filter(Negate(is.null), mget(seurat_source_names))
  given <- setdiff(names(source), c(if (missing(reduction)) "reduction", if (missing(layer)) "layer"))
  refuse_unheeded(given, source)
  settings <- list(...)
  refuse_both(c(names(settings), if (!missing(seed.use)) "seed.use"), "seed", "seed.use")
  settings$dimensions <- c(settings[["dimensions"]], n.components)
  if (!"seed" %in% names(settings)) {
    settings["seed"] <- list(seed.use)
  }
  space <- seurat_rows(object, source)
  assay <- space$assay
  if (is.character(settings[["init"]])) {
    require_one_among(settings$init, names(object@reductions), "reduction")
    settings$init <- seurat_maps(object, settings$init)[[1]]
  }
  fit <- embed_cells(space, method, settings, return.model)
  record <- new_record(space, fit$embedding, settings)
  misc <- c(list(truemap = record), if (!is.null(fit$model)) list(model = fit))
  object <- store_reduction(object, reduction.name, fit$embedding, reduction.key, assay, misc)
  SeuratObject::LogSeuratCommand(object)
}

check_map.Seurat <- function(x, map = "umap", group.by = NULL, ..., reduction = NULL, dims = NULL,
                             features = NULL, assay = NULL, layer = NULL) {
  require_one_among(map, names(x@reductions), "reduction")
  space <- seurat_space(x, map, mget(seurat_source_names), list(...))
  check_cells(space, seurat_maps(x, map), seurat_labels(x, group.by), seurat_genes(x, space), list(...))
}

mend_map.Seurat <- function(x, map = "umap", ..., reduction = NULL, dims = NULL, features = NULL,
                            assay = NULL, layer = NULL, reduction.name = paste0(map, "_mended"),
                            reduction.key = NULL) {
  require_one_among(map, names(x@reductions), "reduction")
  space <- seurat_space(x, map, mget(seurat_source_names), list(...))
  mended <- mend_cells(space, seurat_maps(x, map), list(...))
  record <- new_record(space, mended, list(...), mended_from = map)
  store_reduction(x, reduction.name, mended, reduction.key, space$assay, list(truemap = record))
}

map_report.Seurat <- function(x, maps = "umap", file = NULL, group.by = NULL, ..., reduction = NULL,
                              dims = NULL, features = NULL, assay = NULL, layer = NULL) {
  require_among(maps, names(x@reductions), "reduction")
  chosen <- mget(seurat_source_names)
  spaces <- lapply(maps, seurat_space, object = x, chosen = chosen, settings = list(...))
  records <- lapply(maps, function(map) x[[map]]@misc[["truemap"]])
  report_cells(
    spaces, seurat_maps(x, maps), records, seurat_labels(x, group.by),
    seurat_genes(x, spaces[[1]]), file, list(...)
  )
}

# nolint end

seurat_source_names <- c("reduction", "dims", "features", "assay", "layer")

store_reduction <- function(object, name, embedding, key, assay, misc) {
  if (is.null(key)) {
    key <- paste0(gsub("[^[:alnum:]]", "", name), "_")
  }
  colnames(embedding) <- paste0(key, seq_len(ncol(embedding)))
  object[[name]] <- SeuratObject::CreateDimReducObject(
    embedding,
    key = key, assay = assay, global = TRUE, misc = misc
  )
  object
}

seurat_maps <- function(object, maps) {
  stats::setNames(lapply(maps, function(map) SeuratObject::Embeddings(object[[map]])), maps)
}

# As in DimPlot, the default is the active identity. One identity for all cells tells nothing.
seurat_labels <- function(object, group_by) {
  columns <- object[[]]
  columns$ident <- SeuratObject::Idents(object)[rownames(columns)]
  if (is.null(group_by)) {
    return(if (length(unique(columns$ident)) > 1) columns["ident"])
  }
  require_among(group_by, names(columns), "metadata column")
  columns[group_by]
}

seurat_layer <- function(object, assay, layer) {
  require_one_among(assay, names(object@assays), "assay")
  if (!inherits(object[[assay]], "StdAssay")) {
    require_one_among(layer, c("counts", "data", "scale.data"), "layer")
    return(methods::slot(object[[assay]], layer))
  }
  # Only Seurat 5 has these, whose layers may be split by sample.
  require_one_among(layer, names(object[[assay]]@layers), "layer")
  getExportedValue("SeuratObject", "LayerData")(object[[assay]], layer = layer)
}

# The genes that describe groups, where all cells have them in one matrix in memory.
seurat_genes <- function(object, space) {
  assay <- space$assay
  if (!isTRUE(assay %in% names(object@assays))) {
    return(NULL)
  }
  if (inherits(object[[assay]], "StdAssay") && !"data" %in% names(object[[assay]]@layers)) {
    return(NULL)
  }
  genes <- seurat_layer(object, assay, "data")
  is_whole <- nrow(genes) > 0 && setequal(colnames(genes), colnames(object))
  if (is_whole && (is.matrix(genes) || inherits(genes, "sparseMatrix"))) transposed(genes)
}
