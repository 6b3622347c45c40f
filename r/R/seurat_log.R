# What Seurat's command log says of how a map was made.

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
    settings = list(metric = if (isTRUE(params[["l2.norm"]])) "cosine" else metric),
    time = search@time.stamp
  )
}

tsne_record <- function(object, params) {
  if (!is.null(params[["distance.matrix"]])) {
    return(list(source = list(distances = params$distance.matrix)))
  }
  if (!is.null(params[["dims"]])) {
    return(list(source = params[c("reduction", "dims")]))
  }
  map <- object@reductions[[params$reduction.name]]
  list(source = list(features = params[["features"]], assay = if (!is.null(map)) map@assay.used))
}

pca_record <- function(object, params) {
  loadings <- SeuratObject::Loadings(object[[params$reduction.name]])
  # Each axis has length 1, until genes are taken out of the object.
  lacks_genes <- !isTRUE(params[["rev.pca"]]) && any(colSums(loadings^2) < 0.99)
  list(
    source = list(features = rownames(loadings), assay = params[["assay"]], layer = "scale.data"),
    doubt = if (lacks_genes) "But the object has lost genes that made it, so the scores may be too low."
  )
}

map_maker <- function(params) {
  intersect(c("umap.method", "tsne.method"), names(params))
}

command_record <- function(object, command) {
  params <- command@params
  if ("umap.method" %in% names(params)) {
    umap_record(object, params, as.double(command@time.stamp))
  } else if ("tsne.method" %in% names(params)) {
    tsne_record(object, params)
  } else if ("npcs" %in% names(params)) {
    pca_record(object, params)
  }
}

# The share of neighbours that `map` keeps among some cells, or NA if the object lacks that space.
kept_from <- function(object, map, source, settings) {
  cells <- spread_cells(ncol(object), 1000)
  tryCatch(truemap_error = function(error) NA, {
    rows <- seurat_rows(object, source)$rows[cells, , drop = FALSE]
    places <- SeuratObject::Embeddings(object[[map]])[cells, , drop = FALSE]
    settings <- c(settings, findings = FALSE, verbose = FALSE)
    found <- suppressWarnings(check_named(rows, list(map = places), NULL, NULL, NULL, settings))
    found$neighbors_kept
  })
}

# The log has one entry for each reduction that was mapped. So a later run on another reduction may
# have wiped out the entry that made this map, and left an older one that names it. The map itself
# tells. Both reductions get the same dimensions, as fewer are easier to keep.
outdated_doubt <- function(object, map, command, record) {
  own <- record$source[["reduction"]]
  # Only the record of a UMAP or a t-SNE has a reduction.
  if (is.null(own)) {
    return(NULL)
  }
  is_later_run <- function(other) {
    other@time.stamp > command@time.stamp && identical(map_maker(other@params), map_maker(command@params))
  }
  for (other in Filter(is_later_run, object@commands)) {
    rival <- command_record(object, other)
    if (is.null(rival$source[["reduction"]])) {
      next
    }
    kept <- function(reduction) {
      kept_from(object, map, list(reduction = reduction, dims = rival$source$dims), rival$settings)
    }
    if (isTRUE(kept(rival$source$reduction) > 1.1 * kept(own))) {
      return(paste0(
        "But that entry may be out of date, as the map follows '", rival$source$reduction,
        "' more closely. Pass the reduction, dims and metric that made it."
      ))
    }
  }
}

# Assigning to a reduction leaves the log as it was. Seurat's own maps are global, its components
# have standard deviations, and neither is a copy of another.
was_replaced <- function(object, name, params) {
  reduction <- object[[name]]
  if ("npcs" %in% names(params)) {
    return(length(reduction@stdev) == 0)
  }
  is_same <- function(other) identical(c(other@cell.embeddings), c(reduction@cell.embeddings))
  is_map <- length(map_maker(params)) > 0
  is_map && (!isTRUE(reduction@global) || sum(vapply(object@reductions, is_same, NA)) > 1)
}

# The `source`, `settings` and `time` of a map, or NULL where they are not on record.
seurat_record <- function(object, map) {
  own <- object[[map]]@misc[["truemap"]]
  if (!is.null(own)) {
    return(c(own, reason = "its own record shows"))
  }
  command <- command_behind(object, map)
  if (is.null(command) || was_replaced(object, map, command@params)) {
    return(NULL)
  }
  record <- command_record(object, command)
  if (is.null(record)) {
    return(NULL)
  }
  record$doubt <- c(record[["doubt"]], outdated_doubt(object, map, command, record))[1]
  utils::modifyList(list(time = command@time.stamp, reason = "the command log shows"), record)
}
