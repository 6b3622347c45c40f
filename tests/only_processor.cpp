// Preloaded into any program, this makes Highway take the one instruction set that
// TRUEMAP_PROCESSOR names. It needs Highway as a shared library, which is how Debian ships it.

#include <hwy/targets.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

[[gnu::constructor]] void choose_instruction_set() {
  const char* wanted = std::getenv("TRUEMAP_PROCESSOR");
  if (wanted == nullptr) return;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (std::string_view(wanted) != hwy::TargetName(target)) continue;
    hwy::SetSupportedTargetsForTest(target);
    return;
  }
  std::fprintf(stderr, "This machine has no %s. It has:", wanted);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    std::fprintf(stderr, " %s", hwy::TargetName(target));
  }
  std::fputs("\n", stderr);
  std::_Exit(1);
}

}  // namespace
