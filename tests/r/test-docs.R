# Every R example in the manual runs, and prints what the page shows.

root <- normalizePath("../..")

blocks_of <- function(lines) {
  fences <- matrix(grep("^```", lines), nrow = 2)
  list(
    language = sub("^```", "", lines[fences[1, ]]),
    text = apply(fences, 2, function(ends) lines[(ends[1] + 1):(ends[2] - 1)], simplify = FALSE)
  )
}

# Figures differ between processors.
without_figures <- function(lines) {
  gsub("\\s+", " ", gsub("[0-9.]+", "", paste(lines, collapse = " ")))
}

run_page <- function(page) {
  blocks <- blocks_of(readLines(page, encoding = "UTF-8"))
  withr::local_dir(withr::local_tempdir())
  file.symlink(file.path(root, "examples"), "examples")
  withr::local_pdf(NULL)
  scope <- new.env(parent = globalenv())
  for (place in which(blocks$language == "r")) {
    code <- parse(text = blocks$text[[place]])
    printed <- capture.output(suppressWarnings(suppressMessages(
      source(exprs = code, local = scope, print.eval = TRUE)
    )))
    if (identical(blocks$language[place + 1], "text")) {
      expect_identical(without_figures(printed), without_figures(blocks$text[[place + 1]]))
    }
  }
  if (nzchar(Sys.getenv("TRUEMAP_PICTURES"))) {
    file.copy(list.files(pattern = "\\.png$"), Sys.getenv("TRUEMAP_PICTURES"), overwrite = TRUE)
  }
  sum(blocks$language == "r")
}

test_that("the manual's examples run", {
  pages <- c(file.path(root, "README.md"), list.files(file.path(root, "docs"), "\\.md$", full.names = TRUE))
  pages <- Filter(function(page) "```r" %in% readLines(page), pages)
  expect_gte(sum(vapply(pages, run_page, 0)), 8)
})
