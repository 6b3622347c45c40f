#pragma once

#include <string>
#include <vector>

#include "io/load.hpp"

namespace truemap::cli {

/// The whole `truemap` command, for `main` and for the Python package. Link `truemap_cli` and
/// include "cli/run.hpp".
///
/// `args` leaves out the program's name. Returns the exit status and throws nothing. While it runs
/// it handles SIGINT and SIGTERM and ignores SIGPIPE and SIGXFSZ; it puts the handlers back after.
/// `readers` is called on the calling thread.
int run(const std::vector<std::string>& args, const io::Readers& readers = {});

}  // namespace truemap::cli
