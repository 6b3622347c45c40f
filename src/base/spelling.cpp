#include "base/spelling.hpp"

#include <algorithm>
#include <utility>

namespace truemap {
namespace {

thread_local Caller current_caller = Caller::Library;

std::string flag_of(std::string name) {
  if (name == "geodesic") return "--geodesic-neighbors";
  std::ranges::replace(name, '_', '-');
  return (name.size() == 1 ? "-" : "--") + name;
}

/// By scikit-learn's custom.
std::string_view parameter_of(std::string_view name) {
  if (name == "dimensions") return "n_components";
  if (name == "neighbors") return "n_neighbors";
  return name == "seed" ? "random_state" : name;
}

}  // namespace

CalledBy::CalledBy(Caller caller) : earlier_(std::exchange(current_caller, caller)) {}

CalledBy::~CalledBy() { current_caller = earlier_; }

std::string spelled(std::string_view option) {
  if (current_caller == Caller::Command) return flag_of(std::string(option));
  return std::string(current_caller == Caller::Python ? parameter_of(option) : option);
}

std::string_view spelled(std::string_view for_the_command, std::string_view for_python,
                         std::string_view for_r) {
  if (current_caller == Caller::R) return for_r;
  return current_caller == Caller::Python ? for_python : for_the_command;
}

}  // namespace truemap
