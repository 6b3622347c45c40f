sample <- blobs()
x <- sample$x
map <- sample$map

test_that("a bad option is refused in the command's words, with R's names", {
  refused <- function(code, words) expect_error(code, words, fixed = TRUE, class = "truemap_option_error")
  refused(truemap(x, "umap"), "unknown method 'umap'")
  refused(truemap(x, tradeoff = 2), "tradeoff must be from 0 to 1, not 2")
  refused(truemap(x, "pca", patch_size = 5), "patch_size")
  refused(truemap(x, dimensions = 1.5), "dimensions needs a whole number, not '1.5'")
  refused(truemap(x, k = NA), "k needs a whole number, not 'NA'")
  refused(truemap(x, k = 1:2), "k needs one value, not 2")
  refused(truemap(x, k = 1e10), "10000000000 is out of range for k")
  refused(truemap(x, k = list(1)), "k cannot be a list")
  refused(truemap(x, seed = -1), "seed needs a whole number from 0")
  refused(truemap(x, standardize = "yes"), "standardize needs TRUE or FALSE")
  refused(truemap(x, missing = "omit"), "missing must be one of")
  refused(truemap(x, n_neighbors = 5), "there is no argument 'n_neighbors'")
  refused(truemap(x, "pca", 3), "needs a name")
  refused(check_map(x, map, anchor = 1), "there is no argument 'anchor'")
  refused(truemap(eurodist, standardize = TRUE), "standardize is for features")
})

test_that("bad input is refused, and no message names a flag", {
  refused <- function(code, words) {
    error <- expect_error(code, words, fixed = TRUE, class = "truemap_input_error")
    expect_false(grepl("--[a-z]", conditionMessage(error)), label = conditionMessage(error))
  }
  for (other in list(NULL, list(1, 2), sum, factor(1:9))) refused(truemap(other), "x must be a matrix")
  refused(truemap(letters), "x must hold numbers")
  refused(truemap(x + 1i), "x must hold numbers")
  refused(truemap(array(0, c(3, 3, 3))), "not 3 dimensions")
  refused(truemap(x[0, ]), "there are no rows")
  refused(truemap(iris[0, ]), "there are no rows")
  refused(truemap(x[, 0]), "no column of numbers")
  refused(truemap(iris[0]), "there are no columns")
  refused(truemap(iris[5]), "no column of numbers")
  refused(truemap(x[1:2, ]), "at least 3 rows")
  refused(truemap(x * 0), "all 120 rows are equal")
  refused(truemap(replace(x, 2, Inf)), "infinity in row 2 (row2), column 1 (v1)")
  refused(truemap(data.frame(a = 1:3, b = I(list(1, 2, 3)))), "column 'b' holds neither")
  refused(truemap(iris, ignore = "Colour"), "no column 'Colour' for ignore")
  refused(truemap(-eurodist), "is negative")
  refused(truemap(x, metric = "precomputed"), "needs a square")
  refused(truemap(structure(1:4, class = "dist")), "no condensed matrix")
  refused(truemap(structure(1:3, Labels = "a", class = "dist")), "ids")
  refused(check_map(x, map[-1, ]), "lacks 1 id ('row1')")
  refused(check_map(x, unname(map)[-1, ]), "the map has 119 rows, but x has 120")
  refused(check_map(x, replace(map, 1, NA)), "missing = \"drop\" leaves such rows out")
  refused(check_map(x, map[c(1, 1:119), ]), "the id 'row1' comes twice")
  refused(check_map(x, "umap"), "must hold the coordinates")
  refused(check_map(x, data.frame(map, depth = x[, 3])), "pass only the map's")
  refused(check_map(x, map, labels = sample$group[-1]), "labels: it has 119 rows")
  refused(check_map(x, map, labels = "kind"), "no column 'kind' for labels")
  refused(check_map(x, map, text = data.frame(a = sample$group, b = "b")), "text must be one column")
  refused(check_map(x, map, features = x[-1, ]), "features: it lacks 1 id")
  refused(explain_rows(x, 0), "x has no row '0'")
  refused(explain_rows(x, TRUE), "the mask rows has 1 rows")
})

test_that("a sparse matrix with spoilt slots is refused", {
  skip_if_not_installed("Matrix")
  for (slot in c("i", "p")) {
    sparse <- Matrix::Matrix(x, sparse = TRUE)
    attr(sparse, slot)[2] <- 1000000L
    expect_error(truemap(sparse), class = "truemap_input_error")
  }
})
