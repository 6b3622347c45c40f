# Maps the rows that from_r.py wrote, and prints the seconds that the call took.

given <- as.list(setNames(commandArgs(TRUE), c("folder", "program", "rows", "threads")))
threads <- as.integer(given$threads)
source <- file.path(given$folder, "rows.bin")
x <- matrix(readBin(source, "double", file.size(source) / 8), as.integer(given$rows))

map_of <- switch(given$program,
  uwot = function(x) uwot::umap(x, n_threads = threads, n_sgd_threads = threads),
  "map-alone" = function(x) {
    truemap::truemap(x, "multiscale", threads = threads, check = FALSE, keep_model = FALSE)
  },
  function(x) truemap::truemap(x, given$program, threads = threads)
)
# Loading the package is left out.
invisible(suppressWarnings(map_of(x[1:100, ])))
seconds <- system.time(map <- suppressWarnings(map_of(x)))[["elapsed"]]
writeBin(c(as.matrix(map)), file.path(given$folder, "map.bin"))
cat(seconds)
