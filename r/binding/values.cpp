#include "values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "truemap/error.hpp"

namespace truemap::r {
namespace {

using cpp11::safe;

std::size_t length_of(SEXP vector, SEXPTYPE type) {
  if (Rf_isNull(vector)) return 0;
  if (static_cast<SEXPTYPE>(TYPEOF(vector)) != type) {
    throw InputError(fmt::format("expected a vector of type {}, not {}", Rf_type2char(type),
                                 Rf_type2char(TYPEOF(vector))));
  }
  return static_cast<std::size_t>(Rf_xlength(vector));
}

template <class T>
std::span<const T> cells_of(SEXP vector, SEXPTYPE type) {
  const std::size_t length = length_of(vector, type);
  if (length == 0) return {};
  return {static_cast<const T*>(safe[DATAPTR_RO](vector)), length};
}

sexp new_vector(SEXPTYPE type, std::size_t length) {
  return safe[Rf_allocVector](type, static_cast<R_xlen_t>(length));
}

double or_na(double number) { return std::isnan(number) ? NA_REAL : number; }

SEXP only_string(SEXP character) {
  if (length_of(character, STRSXP) != 1) throw InputError("expected a single text");
  return safe[STRING_ELT](character, 0);
}

}  // namespace

SEXP field(SEXP list, std::string_view name) {
  const std::vector<std::string> names = names_of(list);
  const auto found = std::ranges::find(names, name);
  if (length_of(list, VECSXP) == 0 || found == names.end()) return R_NilValue;
  return VECTOR_ELT(list, found - names.begin());
}

std::vector<SEXP> elements_of(SEXP list) {
  std::vector<SEXP> elements(length_of(list, VECSXP));
  for (R_xlen_t at = 0; SEXP& element : elements) element = VECTOR_ELT(list, at++);
  return elements;
}

bool is_true(SEXP flag) { return length_of(flag, LGLSXP) == 1 && LOGICAL_ELT(flag, 0) == 1; }

std::span<const double> numbers_of(SEXP doubles) { return cells_of<double>(doubles, REALSXP); }

std::span<const int> integers_of(SEXP integers) { return cells_of<int>(integers, INTSXP); }

std::string_view bytes_of(SEXP raw) {
  const auto bytes = cells_of<char>(raw, RAWSXP);
  return {bytes.data(), bytes.size()};
}

std::vector<std::string> texts_of(SEXP characters) {
  // R keeps what it translates until the call ends.
  std::vector<const char*> texts(length_of(characters, STRSXP));
  cpp11::unwind_protect([&] {
    for (R_xlen_t at = 0; const char*& text : texts) {
      SEXP string = STRING_ELT(characters, at++);
      text = string == NA_STRING ? "" : Rf_translateCharUTF8(string);
    }
  });
  return {texts.begin(), texts.end()};
}

std::string text_in(SEXP character) { return safe[Rf_translateCharUTF8](only_string(character)); }

std::vector<std::string> names_of(SEXP vector) {
  return texts_of(safe[Rf_getAttrib](vector, R_NamesSymbol));
}

std::string path_in(SEXP character) { return safe[Rf_translateChar](only_string(character)); }

sexp to_r(bool value) { return safe[Rf_ScalarLogical](value ? 1 : 0); }

sexp to_r(int value) { return safe[Rf_ScalarInteger](value); }

sexp to_r(double value) { return safe[Rf_ScalarReal](or_na(value)); }

sexp to_r(std::string_view text) { return to_r(std::vector{std::string(text)}); }

sexp to_r(std::span<const double> numbers) {
  sexp vector = new_vector(REALSXP, numbers.size());
  std::ranges::transform(numbers, REAL(vector), or_na);
  return vector;
}

sexp to_r(const std::vector<int>& integers) {
  sexp vector = new_vector(INTSXP, integers.size());
  std::ranges::copy(integers, INTEGER(vector));
  return vector;
}

sexp to_r(const std::vector<bool>& flags) {
  sexp vector = new_vector(LGLSXP, flags.size());
  std::copy(flags.begin(), flags.end(), LOGICAL(vector));
  return vector;
}

sexp to_r(const std::vector<std::string>& texts) {
  sexp vector = new_vector(STRSXP, texts.size());
  cpp11::unwind_protect([&] {
    for (R_xlen_t at = 0; const std::string& text : texts)
      SET_STRING_ELT(vector, at++, Rf_mkCharCE(text.c_str(), CE_UTF8));
  });
  return vector;
}

sexp to_r(const std::vector<sexp>& elements) {
  sexp list = new_vector(VECSXP, elements.size());
  for (R_xlen_t at = 0; const sexp& element : elements) SET_VECTOR_ELT(list, at++, element);
  return list;
}

sexp to_r(const Matrix& matrix) {
  sexp by_column =
      safe[Rf_allocMatrix](REALSXP, static_cast<int>(matrix.rows), static_cast<int>(matrix.cols));
  double* cell = REAL(by_column);
  for (std::size_t col = 0; col < matrix.cols; ++col) {
    for (std::size_t row = 0; row < matrix.rows; ++row) *cell++ = or_na(matrix(row, col));
  }
  return by_column;
}

sexp raw_of(std::string_view bytes) {
  sexp raw = new_vector(RAWSXP, bytes.size());
  std::ranges::copy(bytes, reinterpret_cast<char*>(RAW(raw)));
  return raw;
}

sexp List::done() const {
  sexp list = to_r(elements_);
  const sexp names = to_r(names_);
  safe[Rf_setAttrib](list.data(), R_NamesSymbol, names.data());
  return list;
}

}  // namespace truemap::r
