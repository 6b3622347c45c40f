#include "cli/run.hpp"

int main(int argc, char** argv) { return truemap::cli::run({argv + 1, argv + argc}); }
