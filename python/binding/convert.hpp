#pragma once

#include <fmt/core.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <concepts>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/spelling.hpp"
#include "truemap/error.hpp"
#include "truemap/matrix.hpp"

/// How values cross between C++ and Python. A struct crosses as a dict and numbers as NumPy arrays,
/// so whatever the extension returns can be pickled and handed back to it.
namespace truemap::python {

namespace nb = nanobind;

template <class Number, std::size_t Dimensions>
using Array = nb::ndarray<const Number, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

/// Has `static T read(nb::handle, std::string_view name)`, `static nb::object write(T)`, or both.
template <class T>
struct Convert;

/// `name` is what a message calls the value.
template <class T>
T from_python(nb::handle object, std::string_view name) {
  return Convert<T>::read(object, name);
}

template <class T>
// NOLINTNEXTLINE(performance-unnecessary-value-param): arrays take their value over.
nb::object to_python(T value) {
  return Convert<T>::write(std::move(value));
}

[[noreturn]] inline void refuse_type(nb::handle object, std::string_view name,
                                     std::string_view expected) {
  const std::string message =
      fmt::format("{} must be {}, not {}", name, expected, nb::repr(object).c_str());
  throw nb::type_error(message.c_str());
}

/// The array takes the numbers over, with no copy.
template <class Number>
nb::object to_array(std::vector<Number> numbers, std::initializer_list<std::size_t> shape) {
  auto held = std::make_unique<std::vector<Number>>(std::move(numbers));
  Number* first = held->data();
  const nb::capsule owner(held.release(), [](void* pointer) noexcept {
    delete static_cast<std::vector<Number>*>(pointer);
  });
  return nb::ndarray<nb::numpy, Number>(first, shape, owner).cast();
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::convertible_to<T, std::string_view>;

template <Scalar T>
struct Convert<T> {
  static constexpr std::string_view kExpected = std::same_as<T, bool>    ? "True or False"
                                                : std::integral<T>       ? "a whole number"
                                                : std::floating_point<T> ? "a number"
                                                                         : "text";

  static T read(nb::handle object, std::string_view name) {
    T value{};
    if (nb::try_cast(object, value)) return value;
    if (std::integral<T> && !std::same_as<T, bool> && nb::isinstance<nb::int_>(object)) {
      throw OptionError(fmt::format("{} is out of range: {}", name, nb::repr(object).c_str()));
    }
    refuse_type(object, name, kExpected);
  }
  static nb::object write(const T& value) { return nb::cast(value); }
};

template <class T>
struct Convert<std::optional<T>> {
  static std::optional<T> read(nb::handle object, std::string_view name) {
    if (object.is_none()) return std::nullopt;
    return from_python<T>(object, name);
  }
  static nb::object write(std::optional<T> value) {
    return value ? to_python(std::move(*value)) : nb::none();
  }
};

template <class T>
struct Convert<std::vector<T>> {
  static std::vector<T> read(nb::handle object, std::string_view name) {
    if constexpr (std::is_arithmetic_v<T>) {
      const auto array = nb::cast<Array<T, 1>>(object);
      return {array.data(), array.data() + array.size()};
    } else {
      std::vector<T> items;
      for (const nb::handle item : object) items.push_back(from_python<T>(item, name));
      return items;
    }
  }
  // NOLINTNEXTLINE(performance-unnecessary-value-param): as for `to_python`.
  static nb::object write(std::vector<T> items) {
    if constexpr (std::is_arithmetic_v<T>) {
      const std::size_t count = items.size();
      return to_array(std::move(items), {count});
    } else {
      nb::list list;
      for (T& item : items) list.append(to_python(std::move(item)));
      return list;
    }
  }
};

template <class T>
struct Convert<std::map<std::string, T>> {
  static std::map<std::string, T> read(nb::handle object, std::string_view name) {
    std::map<std::string, T> items;
    for (const auto [key, item] : nb::cast<nb::dict>(object)) {
      items.emplace(from_python<std::string>(key, name), from_python<T>(item, name));
    }
    return items;
  }
  static nb::object write(std::map<std::string, T> items) {
    nb::dict dict;
    for (auto& [key, item] : items) dict[key.c_str()] = to_python(std::move(item));
    return dict;
  }
};

template <>
struct Convert<Matrix> {
  static Matrix read(nb::handle object, std::string_view /*name*/) {
    const auto array = nb::cast<Array<double, 2>>(object);
    Matrix matrix(array.shape(0), array.shape(1));
    std::copy_n(array.data(), array.size(), matrix.values.begin());
    return matrix;
  }
  static nb::object write(Matrix matrix) {
    return to_array(std::move(matrix.values), {matrix.rows, matrix.cols});
  }
};

/// A tuple of (name, pointer to member) pairs for each struct that crosses as a dict.
template <class Struct>
inline constexpr std::tuple<> kFields;

/// Members that cross by one of the library's tables.
template <class Struct>
struct Tabled {
  static void read(const nb::dict& /*dict*/, Struct& /*record*/) {}
  static void write(nb::dict& /*dict*/, Struct& /*record*/) {}
};

template <class T>
concept Record = std::tuple_size_v<decltype(kFields<T>)> != 0;

/// A member that the dict lacks keeps its default.
template <Record T>
struct Convert<T> {
  static T read(nb::handle object, std::string_view /*name*/) {
    const auto dict = nb::cast<nb::dict>(object);
    T record{};
    const auto read_field = [&]<class Member>(const std::pair<const char*, Member T::*>& field) {
      const auto& [key, member] = field;
      if (dict.contains(key)) record.*member = from_python<Member>(nb::object(dict[key]), key);
    };
    std::apply([&](const auto&... fields) { (read_field(fields), ...); }, kFields<T>);
    Tabled<T>::read(dict, record);
    return record;
  }
  static nb::object write(T record) {
    nb::dict dict;
    const auto write_field = [&](const auto& field) {
      dict[field.first] = to_python(std::move(record.*field.second));
    };
    std::apply([&](const auto&... fields) { (write_field(fields), ...); }, kFields<T>);
    Tabled<T>::write(dict, record);
    return dict;
  }
};

template <class>
using Handle = nb::handle;

/// Binds `function` so that its arguments and result are converted, and it runs without the GIL.
template <class Result, class... Arguments>
void bind(nb::module_& module, const char* name, Result (*function)(Arguments...)) {
  module.def(name, [function](Handle<Arguments>... objects) {
    const CalledBy python(Caller::Python);
    std::tuple<std::decay_t<Arguments>...> arguments{
        from_python<std::decay_t<Arguments>>(objects, "an argument")...};
    const auto call = [&] {
      const nb::gil_scoped_release unlocked;
      return std::apply(function, std::move(arguments));
    };
    if constexpr (std::is_void_v<Result>) {
      call();
    } else {
      return to_python(call());
    }
  });
}

}  // namespace truemap::python
