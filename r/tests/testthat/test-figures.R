sample <- blobs()
found <- check_map(sample$x, sample$map, labels = sample$group)

layer_of <- function(figure, geom) {
  place <- Position(function(layer) inherits(layer$geom, geom), figure$layers)
  if (!is.na(place)) ggplot2::layer_data(figure, place)
}

test_that("a perfect map is white, and a random one is not", {
  skip_if_not_installed("ggplot2")
  fills <- function(map) layer_of(plot(check_map(sample$map, map), fault_range = 0.1), "GeomPoint")$fill
  expect_setequal(fills(sample$map), "#FFFFFF")
  expect_lt(mean(fills(unname(shuffled(sample$map))) == "#FFFFFF"), 0.05)
})

test_that("a plot has each point, its group's name and the scores", {
  skip_if_not_installed("ggplot2")
  figure <- plot(found, "label")
  points <- layer_of(figure, "GeomPoint")
  expect_equal(points$x, unname(sample$map[, 1]))
  expect_true(all(table(points$colour, sample$group) %in% c(0, 40)))
  expect_setequal(as.character(layer_of(figure, "GeomLabel")$label), c("a", "b", "c"))
  expect_match(figure$labels$subtitle, sprintf("%.4f", found$trustworthiness), fixed = TRUE)
  named <- shuffled(setNames(sample$group, rownames(sample$x)))
  expect_identical(layer_of(plot(found, colour = named), "GeomPoint")$colour, points$colour)
  expect_error(plot(found, "kind"), "no column 'kind' for color")
  expect_error(plot(found, main = "Title"), class = "truemap_option_error")
})

test_that("codes are groups, long names are cut, and few rows are named", {
  skip_if_not_installed("ggplot2")
  coded <- check_map(sample$x, sample$map, c(10, 9, 100)[sample$group])
  expect_identical(levels(coded$labels$label), c("9", "10", "100"))
  long <- plot(found, paste(strrep("very ", 20), "long", sample$group))
  expect_lte(max(nchar(layer_of(long, "GeomLabel")$label)), 24)
  expect_length(unique(layer_of(long, "GeomLabel")$label), 3)
  expect_identical(layer_of(plot(truemap(eurodist, k = 5)), "GeomText")$label, labels(eurodist))
})

test_that("islands that belong together are joined", {
  skip_if_not_installed("ggplot2")
  sheet <- withr::with_seed(1, matrix(runif(1200), 600))
  torn <- check_map(sheet, sheet + cbind(3 * (sheet[, 1] > 0.5), 0))
  joins <- layer_of(plot(torn), "GeomSegment")
  expect_gt(min(abs(joins$x - joins$xend)), 2.5)
  expect_null(layer_of(plot(torn, findings = FALSE), "GeomSegment"))
})

test_that("every kind of result can be drawn", {
  skip_if_not_installed("ggplot2")
  withr::local_pdf(NULL)
  figures <- list(
    plot(truemap(sample$x, dimensions = 1)), plot(truemap(sample$x, dimensions = 3), "continuity"),
    plot(truemap(sample$x, check = FALSE)), plot(truemap(sample$x, check = FALSE), sample$group),
    plot(found, as.difftime(1:120, units = "days")),
    plot(quietly(truemap(replace(sample$x, 1, NA), missing = "drop")), "island")
  )
  for (figure in figures) expect_silent(print(figure))
})

test_that("a report is written whole, and a bad path is refused", {
  folder <- withr::local_tempdir()
  file <- file.path(folder, "report.html")
  mended <- quietly(mend_map(sample$x, sample$map))
  maps <- list(PCA = sample$map, Mended = mended)
  report <- expect_invisible(map_report(sample$x, maps, file, mended_from = c(Mended = "PCA"), title = "<Blobs>"))
  expect_identical(readBin(file, "raw", file.size(file)), charToRaw(report$html))
  expect_true(grepl("Blobs", report$html, fixed = TRUE))
  expect_false(grepl("<Blobs>", report$html, fixed = TRUE))
  expect_error(map_report(sample$x, sample$map[-1, ], file), class = "truemap_input_error")
  expect_identical(file.size(file), as.double(nchar(report$html, "bytes")))
  expect_identical(list.files(folder, all.files = TRUE, no.. = TRUE), "report.html")
  expect_error(map_report(sample$x, maps, file.path(folder, "no", "report.html")), class = "truemap_error")
})

test_that("printing a report opens the viewer", {
  report <- map_report(sample$x, sample$map)
  opened <- NULL
  withr::local_options(viewer = function(page) opened <<- page)
  print(report, view = TRUE)
  expect_identical(readLines(opened, 1), sub("\n.*", "", report$html))
  expect_output(print(report, view = FALSE), "A truemap report of")
})
