# Runs the R tests against the installed package: `quick`, `cells`, `seurat` or `docs`.

run <- function(folder, ...) {
  testthat::test_dir(folder,
    package = "truemap", load_package = "installed", reporter = "summary", stop_on_warning = TRUE, ...
  )
}

Sys.setenv(TESTTHAT_EDITION = 3)
switch(commandArgs(TRUE),
  quick = {
    run("r/tests/testthat", filter = "seurat|sce", invert = TRUE)
    run("tests/r", filter = "command")
  },
  seurat = run("r/tests/testthat", filter = "sce", invert = TRUE),
  cells = run("r/tests/testthat", filter = "seurat|sce"),
  docs = run("tests/r", filter = "docs"),
  stop("choose quick, cells, seurat or docs")
)
