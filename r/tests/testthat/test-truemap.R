sample <- blobs()

test_that("PCA and classical scaling agree with R's own", {
  expect_equal(abs(truemap(sample$x, "pca")$embedding), abs(sample$map), ignore_attr = TRUE)
  cities <- truemap(eurodist, "classical-mds", k = 5)$embedding
  expect_equal(abs(cities), abs(cmdscale(eurodist)), tolerance = 1e-5, ignore_attr = TRUE)
  expect_identical(rownames(cities), labels(eurodist))
})

test_that("every method maps a sheet better than chance", {
  sheet <- withr::with_seed(1, matrix(runif(200), 100))
  sheet <- cbind(sheet, sin(sheet[, 1]))
  methods <- truemap_methods()$method
  expect_gte(length(methods), 21)
  for (method in methods) {
    fit <- quietly(truemap(sheet, method, findings = FALSE))
    expect_identical(dim(fit$embedding), c(100L, 2L))
    # A random map gets 0.5.
    expect_gt(fit$check$trustworthiness, 0.75, label = method)
  }
})

test_that("the form of the data changes no bit", {
  skip_if_not_installed("Matrix")
  x <- round(sample$x)
  map_of <- function(rows) quietly(truemap(rows, check = FALSE))$embedding
  expected <- map_of(x)
  whole <- x
  storage.mode(whole) <- "integer"
  nested <- data.frame(first = x[, 1], rest = I(x[, -1]))
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  forms <- list(
    whole, as.data.frame(x), data.frame(x, group = sample$group), nested, sparse, as.table(x),
    methods::as(sparse, "TsparseMatrix"), methods::as(sparse, "RsparseMatrix"), Matrix::Matrix(x)
  )
  for (form in forms) expect_identical(map_of(form), expected)
})

test_that("a dist and its square give one map", {
  expected <- truemap(eurodist, k = 5)$embedding
  square <- as.matrix(eurodist)
  for (form in list(square, as.data.frame(square), square[, 21:1])) {
    expect_identical(truemap(form, metric = "precomputed", k = 5)$embedding, expected)
  }
  expect_warning(truemap(square, k = 5), "pass as.dist", class = "truemap_note")
})

test_that("the seed decides the map, and threads and set.seed do not", {
  map_of <- function(...) truemap(sample$x, check = FALSE, ...)$embedding
  expect_identical(withr::with_seed(1, map_of(threads = 1)), withr::with_seed(2, map_of()))
  expect_false(identical(map_of(seed = 1), map_of()))
  drawn <- function(seed) withr::with_seed(seed, map_of(seed = NULL))
  expect_identical(drawn(1), drawn(1))
  expect_false(identical(drawn(1), drawn(2)))
})

test_that("options reach the library", {
  expect_identical(colnames(truemap(sample$x, dimensions = 3)$embedding), c("x", "y", "z"))
  scaled <- truemap(USArrests, "pca", standardize = TRUE)$embedding
  expect_equal(abs(cor(scaled[, 1], prcomp(USArrests, scale. = TRUE)$x[, 1])), 1)
  pca_of <- function(...) truemap(method = "pca", check = FALSE, ...)$embedding
  chosen <- pca_of(iris, columns = c("Petal.Length", "Sepal.Width"))
  expect_equal(dist(chosen), dist(iris[2:3]), tolerance = 1e-6, ignore_attr = TRUE)
  expect_identical(pca_of(iris, ignore = c(1, 4)), pca_of(iris[2:3]))
  geodesic <- function(value) quietly(truemap(sample$x, geodesic = value))$embedding
  expect_identical(geodesic(TRUE), geodesic(12))
  expect_false(identical(geodesic(TRUE), geodesic(FALSE)))
})

test_that("a start is matched by name", {
  from <- function(init) truemap(sample$x, init = init, check = FALSE)$embedding
  expect_identical(from(shuffled(sample$map)), from(sample$map))
  expect_false(identical(from(unname(shuffled(sample$map))), from(sample$map)))
})

test_that("a column of ids names the rows", {
  frame <- data.frame(id = rownames(sample$x), sample$x, row.names = NULL)
  expect_identical(truemap(frame)$embedding, truemap(sample$x)$embedding)
})

test_that("NA is refused, filled in, or left out and padded", {
  x <- sample$x
  x[c(3, 50), 2] <- NA
  expect_error(truemap(x), "2 missing values .* row 3, column 'v2'; give missing = \"drop\"")
  expect_warning(fit <- truemap(x, missing = "drop"), "Dropped 2 rows.*'row3', 'row50'")
  expect_identical(fit$embedding[-c(3, 50), ], truemap(x[-c(3, 50), ])$embedding)
  expect_identical(unname(which(is.na(fit$embedding[, 1]))), c(3L, 50L))
  expect_identical(which(is.na(fit$check$points$continuity)), c(3L, 50L))
  expect_identical(predict(fit, x[51, , drop = FALSE], scores = TRUE)$nearest, 51L)
  filled <- replace(x, is.na(x), mean(x[, 2], na.rm = TRUE))
  expect_equal(
    quietly(truemap(x, "pca", missing = "mean"))$embedding, quietly(truemap(filled, "pca"))$embedding,
    tolerance = 1e-6
  )
})

test_that("an unknown distance needs no option", {
  roads <- eurodist
  roads[5] <- NA
  expect_warning(truemap(roads, k = 5), "Distances missing: 1 of 210", class = "truemap_note")
})

test_that("a fit prints its method and its verdict", {
  expect_output(print(truemap(sample$x)), "A local-mds map of 120 rows.*Trustworthiness")
  expect_identical(dim(as.matrix(truemap(sample$x, check = FALSE))), c(120L, 2L))
})

test_that("the help page names every option", {
  page <- paste(as.character(tools::Rd_db("truemap")[["truemap_options.Rd"]]), collapse = "")
  for (option in setdiff(truemap_options()$option, "init")) {
    expect_match(page, paste0("code{", option, "}"), fixed = TRUE)
  }
})
