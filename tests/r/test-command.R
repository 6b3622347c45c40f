# R gives what the command gives.

root <- normalizePath("../..")
example <- function(name) file.path(root, "examples", name)

command <- function(...) {
  printed <- system2(Sys.getenv("TRUEMAP_COMMAND"), shQuote(c(..., "--quiet")), stdout = TRUE)
  expect_null(attr(printed, "status"))
  printed
}

# R's own reader of numbers may be off in the last bit, and jsonlite's is not.
exact_csv <- function(file, columns) {
  texts <- read.csv(file, colClasses = "character")[columns]
  lapply(texts, function(cells) as.double(jsonlite::fromJSON(paste0("[", toString(cells), "]"))))
}

expect_same_check <- function(found, json) {
  told <- jsonlite::fromJSON(json, simplifyDataFrame = FALSE)$maps[[1]]
  scores <- intersect(names(told), names(found))
  scores <- scores[lengths(told[scores]) == 1 & vapply(told[scores], is.atomic, NA)]
  expect_gte(length(scores), 15)
  expect_equal(found[scores], told[scores], tolerance = 0)
  expect_identical(found$findings$text, vapply(told$findings, `[[`, "", "text"))
  expect_identical(lengths(unclass(found$findings$rows)), vapply(told$findings, `[[`, 0L, "size"))
  tables <- jsonlite::fromJSON(json)$maps
  for (name in c("islands", "gaps", "groups", "group_distances")) {
    expect_identical(nrow(found[[name]]), length(told[[name]]))
    if (nrow(found[[name]]) > 0) {
      expect_equal(found[[name]], tables[[name]][[1]][names(found[[name]])], tolerance = 0)
    }
  }
  expect_identical(found$label_doubts$row, tables$label_doubts[[1]]$row + 1L)
}

digits <- read.csv(example("digits.csv"))

test_that("a map, its scores and its findings are the command's", {
  for (method in c("local-mds", "multiscale")) {
    files <- c(map = tempfile(fileext = ".csv"), points = tempfile(fileext = ".csv"))
    json <- command(
      "map", example("digits.csv"), "-m", method, "--seed", "7", "--json",
      "-o", files[["map"]], "--points", files[["points"]]
    )
    fit <- truemap(digits, method, seed = 7)
    expect_identical(as.list(as.data.frame(fit$embedding)), exact_csv(files[["map"]], c("x", "y")))
    expect_identical(as.list(fit$check$points), exact_csv(files[["points"]], names(fit$check$points)))
    expect_same_check(fit$check, json)
  }
})

test_that("an estimated check by another metric is the command's", {
  map <- list2DF(exact_csv(example("digits-tsne.csv"), c("x", "y")))
  json <- command(
    "check", example("digits.csv"), example("digits-tsne.csv"), "--json",
    "--metric", "cosine", "--sample", "300", "--seed", "3"
  )
  found <- suppressWarnings(check_map(digits, map, metric = "cosine", sample = 300, seed = 3))
  expect_same_check(found, json)
})

test_that("a report's findings are the command's, and name the given features before words", {
  rows <- digits[digits$digit %in% c("zero", "one", "two"), ]
  data <- cbind(rows, note = paste("the shape of digit", rows$digit))
  features <- data.frame(is_one = as.double(rows$digit == "one"), is_two = as.double(rows$digit == "two"))
  map <- as.data.frame(round(prcomp(Filter(is.numeric, rows))$x[, 1:2]))
  tables <- lapply(list(data = data, features = features, map = map), `rownames<-`, NULL)
  files <- vapply(tables, function(table) {
    write.csv(table, file <- tempfile(fileext = ".csv"), row.names = FALSE)
    file
  }, "")
  page <- command(
    "check", files[c("data", "map")], "--features", files[["features"]], "--text", "note",
    "--report", "-"
  )
  findings_in <- function(html) {
    manifest <- regmatches(html, regexpr('(?<=id="manifest">).*?(?=</script>)', html, perl = TRUE))
    jsonlite::fromJSON(manifest, simplifyVector = FALSE)$maps[[1]]$findings
  }
  report <- suppressWarnings(map_report(tables$data, tables$map, features = tables$features, text = "note"))
  expect_identical(findings_in(report$html), findings_in(page))
  expect_true("is_one" %in% unlist(findings_in(report$html)))
})

test_that("a mended map is the command's", {
  file <- tempfile(fileext = ".csv")
  command("mend", example("digits.csv"), example("digits-umap.csv"), "-o", file, "--no-findings")
  map <- list2DF(exact_csv(example("digits-umap.csv"), c("x", "y")))
  mended <- suppressMessages(mend_map(digits, map))
  expect_identical(as.list(as.data.frame(mended)), exact_csv(file, c("x", "y")))
})

test_that("the command places rows on R's model", {
  files <- c(tempfile(fileext = ".truemap"), tempfile(fileext = ".csv"), tempfile(fileext = ".csv"))
  fit <- truemap(digits[1:300, ], check = FALSE)
  save_truemap(fit, files[1])
  write.csv(digits[301:320, ], files[2], row.names = FALSE)
  command("place", files[1], files[2], "-o", files[3])
  placed <- suppressWarnings(predict(fit, digits[301:320, ]))
  expect_identical(c(placed), unlist(exact_csv(files[3], c("x", "y")), use.names = FALSE))
})

test_that("a model of the first format opens", {
  stored <- function(ending) file.path(root, "tests", "version-1", paste0("projection", ending))
  placed <- suppressWarnings(predict(load_truemap(stored(".truemap")), read.csv(stored("-new.csv"))))
  # The file has five decimals.
  expect_lt(max(abs(placed - read.csv(stored("-placed.csv"))[c("x", "y")])), 1e-5)
})

test_that("the package has the command's version", {
  printed <- system2(Sys.getenv("TRUEMAP_COMMAND"), "--version", stdout = TRUE)
  expect_identical(as.character(packageVersion("truemap")), sub(".* ", "", printed))
})
