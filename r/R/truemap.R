# Making a map, and placing new rows on it.

truemap <- function(x, method = NULL, ..., labels = NULL, features = NULL, init = NULL,
                    check = TRUE, keep_model = TRUE, seed = 0) {
  settings <- list(..., method = method, check = check, keep_model = keep_model, seed = seed)
  request <- request_for(x, if (!is.null(init)) list(init = init), labels, features)
  request$chooses_columns <- !is.null(settings[["columns"]]) || !is.null(settings[["ignore"]])
  made <- native("fit", request, settings)
  found <- if (!is.null(made[["check"]])) new_check(made, x, request$data, labels)
  made$measure <- measuring_options(settings)
  new_fit(named_map(made$map, x, request$data), made, found)
}

new_fit <- function(embedding, made, found = NULL) {
  fit <- list(
    embedding = embedding,
    method = made[["method"]],
    summary = made[["summary"]],
    notes = as.character(made[["notes"]]),
    measure = made[["measure"]],
    columns = made[["columns"]],
    check = found,
    model = made[["model"]]
  )
  structure(fit, class = "truemap")
}

print.truemap <- function(x, ...) {
  cat(sprintf("A %s map of %d rows on %d axes.\n", x$method, nrow(x$embedding), ncol(x$embedding)))
  if (is.null(x$check)) writeLines(strwrap(x$summary)) else print(x$check)
  invisible(x)
}

as.matrix.truemap <- function(x, ...) {
  x$embedding
}

as.data.frame.truemap <- function(x, ...) {
  as.data.frame(if (is.null(x$check)) x$embedding else x$check, ...)
}

summary.truemap <- function(object, ...) {
  if (is.null(object$check)) object else summary(object$check)
}

model_of <- function(fit) {
  if (!inherits(fit, "truemap")) {
    fail("this needs a fit of truemap(), not a ", class(fit)[1])
  }
  if (is.null(fit$model)) {
    fail("this fit holds no model; make it with keep_model = TRUE")
  }
  fit$model
}

predict.truemap <- function(object, newdata, ..., scores = FALSE) {
  if (missing(newdata)) {
    if (...length() > 0 || !isFALSE(scores)) {
      fail("pass the rows to place as newdata", kind = "option")
    }
    return(object$embedding)
  }
  if (inherits(newdata, "dist")) {
    fail("newdata must be a matrix, with each new row's distances to the fitted rows")
  }
  if (is.numeric(newdata) && is.null(dim(newdata))) {
    newdata <- t(newdata)
  }
  table <- as_table(newdata, "newdata")
  request <- list(data = table, model = model_of(object))
  placed <- native("place", request, list(..., scores = scores))
  map <- named_map(placed$map, newdata, table)
  if (is.null(placed[["scores"]])) {
    return(map)
  }
  columns <- placed$scores
  columns$nearest <- which(!is.na(unname(object$embedding)[, 1]))[columns$nearest + 1]
  columns$unfamiliar <- as.logical(columns$unfamiliar)
  frame_beside(map, columns)
}

save_truemap <- function(fit, file) {
  native("save", list(model = model_of(fit), file = as_path(file)))
  invisible(fit)
}

load_truemap <- function(file) {
  loaded <- native("load", list(file = as_path(file)))
  row_names <- if (length(loaded$ids) > 0) loaded$ids
  # What is as usual need not be told.
  loaded$measure <- Filter(function(value) !value %in% list("euclidean", FALSE), loaded$measure)
  new_fit(structure(loaded$coordinates, dimnames = list(row_names, loaded$axes)), loaded)
}

truemap_methods <- function() {
  list2DF(native("methods"))
}

truemap_options <- function() {
  list2DF(native("options"))
}
