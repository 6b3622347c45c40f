library(testthat)
library(truemap)

test_check("truemap")
