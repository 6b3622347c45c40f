#pragma once

#include <string>
#include <vector>

#include "cli/map_space.hpp"
#include "truemap/read.hpp"

namespace truemap::cli {

/// The whole `truemap` command, for `main` and for the Python package. Link `truemap_cli` and
/// include "cli/run.hpp".
///
/// `args` leaves out the program's name. Returns the exit status and throws nothing. While it runs
/// it handles the signals that ask a process to end, unless they were ignored, and ignores SIGPIPE
/// and SIGXFSZ. It puts the handlers back after.
/// `readers` and `find_space` are called on the calling thread.
int run(const std::vector<std::string>& args, const io::Readers& readers = {},
        const SpaceFinder& find_space = {});

}  // namespace truemap::cli
