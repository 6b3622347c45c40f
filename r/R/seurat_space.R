# Which space a Seurat object's map was made from.
#
# A source is a list of `reduction` and `dims`, or of `features`, `assay` and `layer`, or of `distances`.

seurat_rows <- function(object, source) {
  assay <- source[["assay"]]
  if (is.null(assay)) {
    assay <- SeuratObject::DefaultAssay(object)
  }
  if (!is.null(source[["distances"]])) {
    space <- list(rows = stats::as.dist(source$distances), words = "the distances given to RunTSNE")
  } else if (!is.null(source[["features"]])) {
    layer <- if (is.null(source[["layer"]])) "data" else source$layer
    space <- genes_space(seurat_layer(object, assay, layer), paste(assay, layer), source$features)
  } else {
    require_one_among(source[["reduction"]], names(object@reductions), "reduction")
    reduction <- object[[source$reduction]]
    space <- columns_space(SeuratObject::Embeddings(reduction), source$reduction, source[["dims"]])
    assay <- SeuratObject::DefaultAssay(reduction)
  }
  c(space, list(assay = assay, source = source))
}

# The last command for which `is_wanted(params)` holds. Its name in the log depends on how it was
# called, so only its parameters tell what it was.
last_command <- function(object, is_wanted, before = Inf) {
  wanted <- Filter(function(command) {
    isTRUE(is_wanted(command@params)) && as.double(command@time.stamp) <= before
  }, object@commands)
  times <- vapply(wanted, function(command) as.double(command@time.stamp), 0)
  if (length(wanted) > 0) wanted[[which.max(times)]]
}

command_behind <- function(object, reduction) {
  last_command(object, function(params) params[["reduction.name"]] == reduction)
}

umap_record <- function(object, params, time) {
  if (!is.null(params[["features"]])) {
    source <- c(params[c("features", "assay")], layer = params[["slot"]], layer = params[["layer"]])
    return(list(source = source, settings = params["metric"]))
  }
  if (!is.null(params[["dims"]])) {
    return(list(source = params[c("reduction", "dims")], settings = params["metric"]))
  }
  graph <- c(params[["nn.name"]], params[["graph"]])[1]
  search <- last_command(object, function(params) graph %in% params[["graph.name"]], time)
  if (is.null(search) || is.null(search@params[["dims"]])) {
    return(NULL)
  }
  params <- search@params
  metric <- if (identical(params[["nn.method"]], "annoy")) params[["annoy.metric"]] else "euclidean"
  list(
    source = params[c("reduction", "dims")],
    settings = list(metric = if (isTRUE(params[["l2.norm"]])) "cosine" else metric)
  )
}

tsne_record <- function(params) {
  if (!is.null(params[["distance.matrix"]])) {
    return(list(source = list(distances = params$distance.matrix)))
  }
  list(source = params[if (is.null(params[["dims"]])) "features" else c("reduction", "dims")])
}

# The `source`, `settings` and `time` of a map, or NULL where they are not on record.
seurat_record <- function(object, map) {
  own <- object[[map]]@misc[["truemap"]]
  if (!is.null(own)) {
    return(c(own, reason = "its own record shows"))
  }
  command <- command_behind(object, map)
  if (is.null(command)) {
    return(NULL)
  }
  params <- command@params
  record <- if ("umap.method" %in% names(params)) {
    umap_record(object, params, as.double(command@time.stamp))
  } else if ("tsne.method" %in% names(params)) {
    tsne_record(params)
  } else if ("npcs" %in% names(params)) {
    genes <- rownames(SeuratObject::Loadings(object[[map]]))
    list(source = list(features = genes, assay = params[["assay"]], layer = "scale.data"))
  }
  if (!is.null(record)) c(record, list(time = command@time.stamp, reason = "the command log shows"))
}

unrecorded_doubt <- paste(
  "This is a guess, as the command log does not say what the map was made from, and the scores may",
  "be too low. A later run on the same reduction replaces the entry of an earlier one. Pass the",
  "reduction, dims and metric that made it."
)

# What is chosen replaces that part of the record.
chosen_source <- function(recorded, chosen) {
  if (!is.null(chosen[["features"]])) {
    return(chosen)
  }
  reduction <- c(chosen[["reduction"]], recorded[["reduction"]], "pca")[1]
  is_other <- !is.null(chosen[["reduction"]]) && !identical(reduction, recorded[["reduction"]])
  if (is_other || (!is.null(chosen[["dims"]]) && is.null(recorded[["reduction"]]))) {
    recorded <- list(reduction = reduction)
  }
  recorded[names(chosen)] <- chosen
  recorded
}

seurat_space <- function(object, map, chosen, settings) {
  chosen <- Filter(Negate(is.null), chosen)
  record <- seurat_record(object, map)
  if (is.null(record)) {
    if (length(chosen) == 0 && (map == "pca" || !"pca" %in% names(object@reductions))) {
      fail("the object does not say what '", map, "' was made from; pass reduction and dims, or features")
    }
    record <- list(source = list(reduction = "pca"), doubt = unrecorded_doubt)
  }
  space <- seurat_rows(object, chosen_source(record$source, chosen))
  space$settings <- record[["settings"]]
  if (length(chosen) == 0) {
    space$reason <- if (length(measuring_options(settings)) == 0) record[["reason"]]
    space$doubt <- c(record[["doubt"]], stale_doubt(object, record))[1]
  }
  space
}

stale_doubt <- function(object, record) {
  reduction <- record$source[["reduction"]]
  is_used <- !is.null(reduction) && is.null(record$source[["features"]])
  command <- if (is_used && !is.null(record[["time"]])) command_behind(object, reduction)
  if (!is.null(command) && command@time.stamp > record$time) {
    paste0("But '", reduction, "' was computed anew after the map, so the scores may be too low.")
  }
}
