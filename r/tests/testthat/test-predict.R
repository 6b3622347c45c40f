sample <- blobs()
is_new <- seq_len(120) %% 20 == 0
fit <- truemap(sample$x[!is_new, ], "pca")

test_that("a PCA places rows as prcomp does", {
  expected <- predict(prcomp(sample$x[!is_new, ]), sample$x[is_new, ])[, 1:2]
  expect_equal(abs(predict(fit, sample$x[is_new, ])), abs(expected), ignore_attr = TRUE, tolerance = 1e-6)
  expect_identical(predict(fit), fit$embedding)
  expect_error(predict(fit, new_data = sample$x), "as newdata")
})

test_that("columns are matched by name, in any form", {
  expected <- predict(fit, sample$x[is_new, ])
  expect_identical(rownames(expected), rownames(sample$x)[is_new])
  expect_identical(predict(fit, sample$x[is_new, 5:1]), expected)
  expect_identical(predict(fit, data.frame(sample$x, kind = sample$group)[is_new, ]), expected)
  expect_identical(predict(fit, sample$x[20, ])[1, ], expected[1, ])
  expect_error(predict(fit, sample$x[, 1:4]), "they lack 'v5'", class = "truemap_input_error")
})

test_that("a fit of chosen columns takes the same table again", {
  for (x in list(sample$x, as.data.frame(sample$x))) {
    chosen <- truemap(x, ignore = "v4")
    expect_equal(predict(chosen, x), chosen$embedding)
  }
})

test_that("a far row is unfamiliar", {
  new <- rbind(sample$x[7, ] + 1e-3, 100)
  expect_warning(placed <- predict(fit, new, scores = TRUE), class = "truemap_note")
  expect_identical(placed$unfamiliar, c(FALSE, TRUE))
  expect_identical(placed$nearest[1], 7L)
})

test_that("a fit of a dist takes distances to the fitted rows", {
  roads <- as.matrix(eurodist)
  cities <- truemap(as.dist(roads[-1, -1]), k = 5, neighbors = 10)
  expect_equal(predict(cities, roads[2:3, -1]), cities$embedding[1:2, ])
  expect_error(predict(cities, eurodist), "distances to the fitted rows")
})

test_that("saveRDS and the model file keep a fit", {
  fit <- truemap(sample$x[!is_new, ], "multiscale")
  file <- withr::local_tempfile()
  saveRDS(fit, file)
  expect_identical(readRDS(file), fit)
  expected <- predict(fit, sample$x[is_new, ])
  expect_identical(predict(readRDS(file), sample$x[is_new, ]), expected)
  save_truemap(fit, file)
  expect_identical(load_truemap(file)$embedding, fit$embedding)
  expect_identical(predict(load_truemap(file), sample$x[is_new, ]), expected)
})

test_that("a spoilt or absent model is an error", {
  expect_error(predict(truemap(sample$x, keep_model = FALSE), sample$x), "keep_model = TRUE")
  fit$model <- fit$model[-length(fit$model)]
  expect_error(predict(fit, sample$x), class = "truemap_input_error")
  fit$model <- "text"
  expect_error(predict(fit, sample$x), class = "truemap_input_error")
  expect_error(load_truemap(tempfile()), class = "truemap_input_error")
})
