sample <- blobs()
found <- check_map(sample$x, sample$map)
scores <- function(found) c(found$trustworthiness, found$continuity)

test_that("a fit is judged as it was measured, also from its file", {
  fit <- truemap(mtcars[c(1, 3:7)], standardize = TRUE, k = 5)
  file <- withr::local_tempfile()
  save_truemap(fit, file)
  for (map in list(fit, load_truemap(file))) {
    expect_message(again <- check_map(mtcars[c(1, 3:7)], map, k = 5), "with standardize = TRUE.", fixed = TRUE)
    expect_identical(scores(again), scores(fit$check))
  }
  other <- truemap(mtcars[c(1, 3:7)], metric = "manhattan", k = 5)
  expect_error(map_report(mtcars[c(1, 3:7)], list(fit, other)), "pass standardize, metric for all")
})

test_that("other programs' results are maps", {
  scaled <- cmdscale(dist(sample$x), eig = TRUE)
  for (result in list(prcomp(sample$x), scaled, list(Y = sample$map, N = 120))) {
    expect_equal(scores(check_map(sample$x, result)), scores(found))
  }
  expect_named(named_maps(scaled), "map")
  expect_named(named_maps(list(Y = sample$map, points = sample$map)), c("Y", "points"))
})

test_that("a fit is judged on the columns that it mapped", {
  frame <- data.frame(sample$x, depth = withr::with_seed(1, runif(120, 0, 50)))
  file <- withr::local_tempfile()
  for (fit in list(truemap(frame, labels = "depth"), truemap(frame, ignore = "depth"))) {
    save_truemap(fit, file)
    expect_identical(scores(quietly(check_map(frame, fit))), scores(fit$check))
    expect_identical(scores(quietly(check_map(frame, load_truemap(file)))), scores(fit$check))
    expect_identical(scores(quietly(check_map(cbind(frame, fit$embedding), fit))), scores(fit$check))
  }
  expect_lt(check_map(frame, fit, columns = 1:6)$trustworthiness, fit$check$trustworthiness)
  filled <- quietly(truemap(replace(sample$x, 1, NA), missing = "mean"))
  expect_identical(scores(quietly(check_map(replace(sample$x, 1, NA), filled))), scores(filled$check))
})

test_that("a scaled PCA is judged on scaled columns, but not on its own components", {
  pca <- prcomp(USArrests, scale. = TRUE)
  expect_message(again <- check_map(USArrests, pca), "standardize = TRUE")
  expect_equal(scores(again), scores(check_map(scale(USArrests), pca$x[, 1:2])))
  expect_equal(scores(check_map(pca$x, pca)), scores(again))
})

test_that("vegan's results are judged as they are plotted, or get a note", {
  axes <- structure(list(points = prcomp(sample$x)$x), class = "wcmdscale")
  expect_equal(scores(check_map(sample$x, axes)), scores(found))
  nmds <- structure(list(points = sample$map, distance = "bray", data = "sqrt(x)"), class = "metaMDS")
  expect_warning(noted <- check_map(sample$x, nmds), "bray distances of sqrt(x)", fixed = TRUE)
  expect_length(noted$notes, 1)
  expect_silent(check_map(dist(sample$x), nmds))
  expect_error(check_map(sample$x, structure(list(CA = list()), class = "cca")), "vegan::scores")
})
