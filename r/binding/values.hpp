#pragma once

#include <cpp11/protect.hpp>
#include <cpp11/sexp.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "truemap/matrix.hpp"

/// How values cross between C++ and R. Every call that R may leave by a jump goes through
/// `cpp11::safe`, which turns the jump into an exception, so that destructors run.
namespace truemap::r {

using cpp11::sexp;

/// The element of a list by its name, or `NULL`.
SEXP field(SEXP list, std::string_view name);
std::vector<SEXP> elements_of(SEXP list);
bool is_true(SEXP flag);

/// `NULL` is an empty vector. Any other type than the one named is an `InputError`.
std::span<const double> numbers_of(SEXP doubles);
std::span<const int> integers_of(SEXP integers);
std::string_view bytes_of(SEXP raw);
/// In UTF-8, with `NA` as an empty text.
std::vector<std::string> texts_of(SEXP characters);
std::string text_in(SEXP character);
std::vector<std::string> names_of(SEXP vector);
/// In the system's own encoding.
std::string path_in(SEXP character);

sexp to_r(bool value);
sexp to_r(int value);
sexp to_r(double value);
sexp to_r(std::string_view text);
inline sexp to_r(sexp value) { return value; }
/// NaN becomes `NA`.
sexp to_r(std::span<const double> numbers);
sexp to_r(const std::vector<int>& integers);
sexp to_r(const std::vector<bool>& flags);
sexp to_r(const std::vector<std::string>& texts);
sexp to_r(const std::vector<sexp>& elements);
sexp to_r(const Matrix& matrix);
sexp raw_of(std::string_view bytes);

/// Builds a named list.
class List {
 public:
  template <class Value>
  List& with(std::string_view name, const Value& value) {
    names_.emplace_back(name);
    elements_.push_back(to_r(value));
    return *this;
  }
  sexp done() const;

 private:
  std::vector<std::string> names_;
  std::vector<sexp> elements_;
};

}  // namespace truemap::r
