#pragma once

#include <string>
#include <string_view>

/// A message spells an option as its caller does: `patch_size`, `--patch-size` or `n_neighbors`.
namespace truemap {

enum class Caller { Library, Command, Python, R };

/// Says who calls on this thread, for as long as it lives, as a locale would.
class CalledBy {
 public:
  explicit CalledBy(Caller caller);
  CalledBy(const CalledBy&) = delete;
  CalledBy& operator=(const CalledBy&) = delete;
  ~CalledBy();

 private:
  Caller earlier_;
};

/// `option` is a member's name in the library.
std::string spelled(std::string_view option);
/// For advice on what to pass, where the callers differ in more than the name.
std::string_view spelled(std::string_view for_the_command, std::string_view for_python,
                         std::string_view for_r);

}  // namespace truemap
