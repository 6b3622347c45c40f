# The folders of R's and cpp11's headers, as a CMake list.
cat(R.home("include"), system.file("include", package = "cpp11", mustWork = TRUE), sep = ";")
