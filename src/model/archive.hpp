#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace truemap {

inline constexpr std::string_view kModelMagic = "\x89TRUEMAP";

/// Throws the `InputError` for a section that is missing, or does not fit the others.
[[noreturn]] void refuse_section(std::string_view name);

/// Flat arrays by name, and the bytes of a model file. docs/model-file.md gives the layout.
class Archive {
 public:
  /// The position of a type here is its code in the file.
  using Section = std::variant<std::vector<std::string>, std::vector<std::int32_t>,
                               std::vector<std::int64_t>, std::vector<float>, std::vector<double>>;
  using Sections = std::map<std::string, Section, std::less<>>;

  /// Takes no more memory than a few times the bytes given, whatever sizes they claim.
  static Archive from_bytes(std::string_view bytes);
  std::string to_bytes() const;

  const Sections& sections() const { return sections_; }

  void put(const std::string& name, Section values) { sections_[name] = std::move(values); }
  template <class T>
  void put_one(const std::string& name, T value) {
    put(name, std::vector<T>{std::move(value)});
  }

  /// Null where there is no such section of this type.
  template <class T>
  const std::vector<T>* find(std::string_view name) const {
    const auto found = sections_.find(name);
    return found == sections_.end() ? nullptr : std::get_if<std::vector<T>>(&found->second);
  }
  template <class T>
  const std::vector<T>& get(std::string_view name) const {
    const std::vector<T>* values = find<T>(name);
    if (values == nullptr) refuse_section(name);
    return *values;
  }
  template <class T>
  const std::vector<T>& get(std::string_view name, std::size_t count) const {
    if (get<T>(name).size() != count) refuse_section(name);
    return get<T>(name);
  }
  template <class T>
  const T& one(std::string_view name) const {
    return get<T>(name, 1)[0];
  }

  /// These three also refuse a value that is out of range. A count is from 1 to 2³¹ − 1.
  std::size_t count(std::string_view name) const;
  double positive(std::string_view name) const;
  const std::vector<double>& finite(std::string_view name, std::size_t count) const;

 private:
  Sections sections_;
};

}  // namespace truemap
