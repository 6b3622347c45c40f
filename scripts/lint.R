# Lints all R code of the project, and fails on any lint.

# Tests call these.
library(testthat)
source("r/tests/testthat/helper.R")

listing <- c("ls-files", "--cached", "--others", "--exclude-standard", "*.R", "*.Rmd")
files <- Filter(file.exists, system2("git", shQuote(listing), stdout = TRUE))
options(lintr.linter_file = normalizePath(".lintr"))
lints <- Filter(length, lapply(files, lintr::lint))
invisible(lapply(lints, print))
quit(status = as.integer(length(lints) > 0))
