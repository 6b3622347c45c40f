#pragma once

#include <chrono>
#include <string>

#include "base/pace.hpp"
#include "settings.hpp"
#include "truemap/run.hpp"

namespace truemap::r {

/// One call from R: its request, its settings and its progress. Nothing native outlives it, so
/// every result can be saved, and can be used in a forked child.
class Call {
 public:
  explicit Call(SEXP request);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  SEXP operator[](std::string_view name) const { return field(request_, name); }
  Settings& settings() { return settings_; }
  /// An interrupt leaves the library as a `cpp11::unwind_exception`.
  const RunOptions& run() const { return run_; }

 private:
  void show(const Progress& progress);

  SEXP request_;
  Settings settings_;
  RunOptions run_;
  Pace pace_;
  Pace::Clock::time_point next_draw_;
  int drawn_width_ = 0;
};

// What R can ask for.
sexp make_fit(Call& call);
sexp mend_map(Call& call);
sexp check_map(Call& call);
sexp explain_rows(Call& call);
sexp find_id_column(Call& call);
sexp write_report(Call& call);
sexp place_rows(Call& call);
sexp save_model(Call& call);
sexp load_model(Call& call);
sexp fault_colors(Call& call);
sexp shorten_names(Call& call);
sexp list_methods(Call& call);
sexp list_options(Call& call);

}  // namespace truemap::r
