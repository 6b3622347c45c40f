#include "cli/run.hpp"
#include "os/os.hpp"

int main(int argc, char** argv) { return truemap::cli::run(truemap::os::arguments_of(argc, argv)); }
