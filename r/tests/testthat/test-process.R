# Forks, collections and interrupts.

sample <- blobs()

interrupted_map <- function(x) {
  parent <- Sys.getpid()
  sender <- parallel::mcparallel({
    Sys.sleep(0.2)
    tools::pskill(parent, tools::SIGINT)
  })
  on.exit(parallel::mccollect(sender))
  # Over all pairs of so many rows, this would take minutes.
  tryCatch(truemap(x, engine = "exact"), interrupt = function(condition) "interrupted")
}

status_of <- function(name) {
  line <- grep(paste0("^", name, ":"), readLines("/proc/self/status"), value = TRUE)
  as.numeric(gsub("\\D", "", line))
}

test_that("a forked child gets the parent's result", {
  skip_on_os("windows")
  x <- blobs(each = 150)$x
  fit <- truemap(x, "multiscale")
  in_child <- function(child) list(truemap(x, "multiscale")$embedding, predict(fit, x[1:5, ] + 0.01))
  expect_identical(parallel::mclapply(1:2, in_child, mc.cores = 2), lapply(1:2, in_child))
})

test_that("results survive a collection at every allocation", {
  x <- sample$x[c(1:5, 41:45), ]
  expected <- truemap(x, "pca", k = 2, labels = rep(c("a", "b"), each = 5))
  request <- request_for(x, labels = rep(c("a", "b"), each = 5))
  request$settings <- list(method = "pca", k = 2)
  gctorture2(10)
  answer <- .Call(truemap_call, "fit", request)
  gctorture2(0)
  expect_identical(new_check(answer, x, request$data, NULL), expected$check)
})

test_that("an interrupt stops a call, and leaves no thread and no memory behind", {
  skip_if_not(file.exists("/proc/self/status"))
  # 40 MB, so that the system gets each copy back when it is freed.
  x <- withr::with_seed(1, matrix(runif(5e6), 20000))
  expected <- truemap(sample$x)$embedding
  threads <- status_of("Threads")
  expect_identical(interrupted_map(x), "interrupted")
  gc()
  kilobytes <- status_of("VmRSS")
  for (again in 1:4) expect_identical(interrupted_map(x), "interrupted")
  for (again in 1:4) expect_error(truemap(x, init = x[-1, 1:2]), class = "truemap_error")
  gc()
  # A leak of the rows in either loop would be four copies.
  expect_lt(status_of("VmRSS") - kilobytes, 3 * 40000)
  expect_identical(status_of("Threads"), threads)
  expect_identical(truemap(sample$x)$embedding, expected)
})
