#pragma once

#include "cli/arguments.hpp"
#include "cli/map_space.hpp"
#include "cli/terminal.hpp"

namespace truemap::cli {

/// What a command works with, beside its arguments.
struct Context {
  const io::Readers& readers;
  Terminal& terminal;
  RunOptions run;
  SpaceFinder find_space;
};

void run_map(const Arguments& arguments, Context& context);
void run_check(const Arguments& arguments, Context& context);
void run_sweep(const Arguments& arguments, Context& context);
void run_mend(const Arguments& arguments, Context& context);
void run_place(const Arguments& arguments, Context& context);
void run_explain(const Arguments& arguments, Context& context);
void run_generate(const Arguments& arguments, Context& context);
void run_methods(const Arguments& arguments, Context& context);

}  // namespace truemap::cli
