withr::local_options(truemap.threads = 2, .local_envir = teardown_env())
