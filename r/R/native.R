# Calls to the library, and the conditions that come of them.

fail <- function(..., kind = "input") {
  classes <- c(paste0("truemap_", kind, "_error"), "truemap_error")
  stop(errorCondition(paste0(...), class = classes))
}

note <- function(...) {
  warning(warningCondition(paste0(...), class = "truemap_note"))
}

tell <- function(...) {
  told <- simpleMessage(paste0(..., "\n"))
  class(told) <- c("truemap_message", class(told))
  message(told)
}

need <- function(package, purpose) {
  if (!requireNamespace(package, quietly = TRUE)) {
    fail("install the package '", package, "' ", purpose, kind = "run")
  }
}

# The library reads settings as it reads the command's flags: from numbers or text.
as_setting <- function(value, name) {
  if (is.null(value)) {
    return(NULL)
  }
  if (!is.atomic(value)) {
    fail(name, " cannot be a ", class(value)[1], kind = "option")
  }
  if (is.numeric(value)) as.double(value) else paste0(value, recycle0 = TRUE)
}

as_settings <- function(given) {
  if ("seed" %in% names(given) && is.null(given[["seed"]])) {
    given$seed <- sample.int(.Machine$integer.max, 1)
  }
  # As vegan calls it.
  if (identical(given[["metric"]], "bray")) {
    given$metric <- "bray-curtis"
  }
  usual <- list(
    threads = getOption("truemap.threads"),
    verbose = getOption("truemap.verbose", interactive())
  )
  given <- c(given, usual[setdiff(names(usual), names(given))])
  Map(as_setting, given, names(given))
}

native <- function(entry, request = list(), settings = list()) {
  for (name in intersect(names(settings), c("columns", "ignore"))) {
    settings[name] <- list(column_choice(settings[[name]], name, request[["data"]]))
  }
  request$settings <- as_settings(settings)
  answer <- .Call(truemap_call, entry, request)
  if (!is.null(answer[["failure"]])) {
    fail(answer[["message"]], kind = answer[["failure"]])
  }
  if (length(request[["notes"]]) > 0) {
    answer$notes <- c(request$notes, answer$notes)
  }
  for (text in unique(answer[["notes"]])) {
    note(text)
  }
  answer
}

is_string <- function(x) {
  is.character(x) && length(x) == 1 && !is.na(x) && nzchar(x)
}

# In full, so that no name is taken for standard input or output.
as_path <- function(file) {
  if (!is_string(file)) {
    fail("file must be a single path", kind = "option")
  }
  file.path(normalizePath(dirname(file), "/", mustWork = FALSE), basename(file))
}
