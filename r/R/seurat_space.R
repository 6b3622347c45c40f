# Which space a Seurat object's map was made from.
#
# A source is a list of `reduction` and `dims`, or of `features`, `assay` and `layer`, or of `distances`.

seurat_rows <- function(object, source) {
  assay <- source[["assay"]]
  if (is.null(assay)) {
    assay <- SeuratObject::DefaultAssay(object)
  }
  if (!is.null(source[["distances"]])) {
    distances <- as.matrix(source$distances)
    if (all(colnames(object) %in% rownames(distances))) {
      distances <- distances[colnames(object), colnames(object)]
    }
    space <- list(rows = stats::as.dist(distances), words = "the distances given to RunTSNE")
  } else if (!is.null(source[["features"]])) {
    layer <- if (is.null(source[["layer"]])) "data" else source$layer
    space <- genes_space(seurat_layer(object, assay, layer), paste(assay, layer), source$features)
    # The default assay may change later.
    source <- list(features = source$features, assay = assay, layer = layer)
  } else {
    require_one_among(source[["reduction"]], names(object@reductions), "reduction")
    reduction <- object[[source$reduction]]
    space <- columns_space(SeuratObject::Embeddings(reduction), source$reduction, source[["dims"]])
    assay <- SeuratObject::DefaultAssay(reduction)
    if (!is.null(source[["assay"]]) && !identical(source$assay, assay)) {
      fail("'", source$reduction, "' is of the assay '", assay, "'; choose another reduction, or features")
    }
  }
  c(space, list(assay = assay, source = source))
}

# `given` names the parts of `source` that the user passed.
refuse_unheeded <- function(given, source) {
  refuse_both(given, c("dims", "reduction"), "features")
  if ("layer" %in% given && is.null(source[["features"]])) {
    fail("layer needs features", kind = "option")
  }
}

unrecorded_doubt <- function(chosen, settings) {
  lacking <- c(
    if (!any(c("reduction", "dims", "features") %in% names(chosen))) "reduction",
    if (!any(c("dims", "features") %in% names(chosen))) "dims",
    if (is.null(settings[["metric"]])) "metric"
  )
  if (length(lacking) > 0) {
    paste0(
      "This is a guess, as the command log does not have this map, and the scores may be too low. ",
      "Pass what made it: ", toString(lacking), ". The default metric of RunUMAP is cosine."
    )
  }
}

# What is chosen replaces that part of the record.
chosen_source <- function(recorded, chosen) {
  if (!is.null(chosen[["features"]])) {
    kept <- if (!is.null(recorded[["features"]])) recorded[intersect(names(recorded), c("assay", "layer"))]
    return(c(chosen, kept[setdiff(names(kept), names(chosen))]))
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
  if (is.null(record) && length(chosen) == 0 && (map == "pca" || !"pca" %in% names(object@reductions))) {
    fail("the object does not say what '", map, "' was made from; pass reduction and dims, or features")
  }
  source <- chosen_source(if (is.null(record)) list(reduction = "pca") else record$source, chosen)
  refuse_unheeded(names(chosen), source)
  space <- seurat_rows(object, source)
  space$settings <- record[["settings"]]
  if (length(c(chosen, measuring_options(settings))) == 0) {
    space$reason <- record[["reason"]]
  }
  is_same_table <- is.null(chosen[["features"]]) && identical(source[["reduction"]], record$source[["reduction"]])
  space$doubt <- if (is.null(record)) {
    unrecorded_doubt(chosen, settings)
  } else if (is_same_table) {
    c(if (length(chosen) == 0) record[["doubt"]], stale_doubt(object, map, record))[1]
  }
  space
}

stale_doubt <- function(object, map, record) {
  source <- record$source
  if (!is.null(record[["places"]])) {
    return(changed_doubt(record, seurat_rows(object, source), SeuratObject::Embeddings(object[[map]])))
  }
  if (!is.null(source[["features"]])) {
    # NormalizeData, ScaleData and SCTransform, by a parameter of each.
    marks <- c(if (identical(source[["layer"]], "scale.data")) "scale.max" else "scale.factor", "clip.range")
    assay <- c(source[["assay"]], SeuratObject::DefaultAssay(object))[1]
    command <- last_command(object, function(params) {
      any(marks %in% names(params)) && assay %in% c(params[["new.assay.name"]], params[["assay"]])[1]
    })
    is_stale <- !is.null(command) && command@time.stamp > record$time
  } else {
    command <- if (!is.null(source[["reduction"]])) command_behind(object, source$reduction)
    is_stale <- !is.null(command) &&
      (command@time.stamp > record$time || was_replaced(object, source$reduction, command@params))
  }
  if (is_stale) "But those values were computed anew after the map, so the scores may be too low."
}
