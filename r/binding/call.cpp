#include "call.hpp"

#include <fmt/core.h>

#include <algorithm>
#define CPP11_PARTIAL
#include <cpp11/declarations.hpp>
#include <map>
#include <new>

namespace truemap::r {
namespace {

using namespace std::chrono_literals;

sexp failure(std::string_view kind, std::string_view message) {
  return List().with("failure", kind).with("message", message).done();
}

sexp answer(SEXP name, SEXP request) {
  static const std::map<std::string, sexp (*)(Call&)> kEntries{{"fit", make_fit},
                                                               {"mend", mend_map},
                                                               {"check", check_map},
                                                               {"explain", explain_rows},
                                                               {"report", write_report},
                                                               {"place", place_rows},
                                                               {"save", save_model},
                                                               {"load", load_model},
                                                               {"colors", fault_colors},
                                                               {"methods", list_methods},
                                                               {"options", list_options},
                                                               {"id_column", find_id_column},
                                                               {"short_names", shorten_names}};
  try {
    const CalledBy caller(Caller::R);
    Call call(request);
    return kEntries.at(text_in(name))(call);
  } catch (const InputError& error) {
    return failure("input", error.what());
  } catch (const OptionError& error) {
    return failure("option", error.what());
  } catch (const Error& error) {
    return failure("run", error.what());
  } catch (const std::bad_alloc&) {
    return failure("run", "there is not enough memory");
  }
}

}  // namespace

Call::Call(SEXP request)
    : request_(request),
      settings_(field(request, "settings")),
      next_draw_(Pace::Clock::now() + 1s) {
  run_.seed = settings_.number<std::uint64_t>("seed").value_or(run_.seed);
  run_.threads = settings_.number<int>("threads").value_or(run_.threads);
  run_.on_progress = [this, verbose = settings_.flag("verbose", false)](const Progress& progress) {
    cpp11::check_user_interrupt();
    if (verbose) show(progress);
    return true;
  };
}

Call::~Call() {
  // A destructor must not throw, and writing to the console may meet an interrupt.
  const auto erase = [](void* width) { REprintf("\r%*s\r", *static_cast<int*>(width), ""); };
  if (drawn_width_ > 0) R_ToplevelExec(erase, &drawn_width_);
}

void Call::show(const Progress& progress) {
  if (progress.stage.empty()) return;
  const auto now = Pace::Clock::now();
  pace_.follow(progress, now);
  if (now < next_draw_) return;
  next_draw_ = now + 200ms;
  const std::string line = fmt::format("{} {}", progress.stage, pace_.bar(now));
  drawn_width_ = std::max(drawn_width_, static_cast<int>(line.size()));
  cpp11::unwind_protect([&] { REprintf("\r%-*s", drawn_width_, line.c_str()); });
}

}  // namespace truemap::r

extern "C" SEXP truemap_call(SEXP name, SEXP request) {
  BEGIN_CPP11
  return truemap::r::answer(name, request).data();
  END_CPP11
}
