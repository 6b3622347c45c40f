#include "base/machine.hpp"
#include "cli/run.hpp"
#include "io/limits.hpp"
#include "module.hpp"
#include "records.hpp"
#include "rows.hpp"

namespace truemap::python {

TRUEMAP_RECORD(io::ForeignColumn, TRUEMAP_FIELD(name), TRUEMAP_FIELD(is_text),
               TRUEMAP_FIELD(is_index), TRUEMAP_FIELD(numbers), TRUEMAP_FIELD(texts));
TRUEMAP_RECORD(io::ForeignData, TRUEMAP_FIELD(table), TRUEMAP_FIELD(has_header),
               TRUEMAP_FIELD(text_columns), TRUEMAP_FIELD(array), TRUEMAP_FIELD(array_columns),
               TRUEMAP_FIELD(part), TRUEMAP_FIELD(notes), TRUEMAP_FIELD(columns),
               TRUEMAP_FIELD(quotes_texts), TRUEMAP_FIELD(has_default_index));

TRUEMAP_RECORD(cli::SpaceRequest, TRUEMAP_FIELD(columns), TRUEMAP_FIELD(metric),
               TRUEMAP_FIELD(standardize), TRUEMAP_FIELD(pca), TRUEMAP_FIELD(geodesic));
TRUEMAP_RECORD(cli::MapSpace, TRUEMAP_FIELD(part), TRUEMAP_FIELD(columns), TRUEMAP_FIELD(options),
               TRUEMAP_FIELD(notes));

template <>
struct Convert<io::Numbers> {
  static io::Numbers read(nb::handle rows, std::string_view /*name*/) {
    return std::visit([](const auto& view) { return copy_of(view); }, python::view_of(rows));
  }

 private:
  template <class Number>
  static std::vector<Number> copy_of(std::span<const Number> numbers) {
    return {numbers.begin(), numbers.end()};
  }
  static io::Numbers copy_of(const MatrixView<float>& view) {
    return io::FloatMatrix{copy_of(view.values), view.rows, view.cols};
  }
  static io::Numbers copy_of(const MatrixView<double>& view) {
    Matrix matrix(view.rows, view.cols);
    std::ranges::copy(view.values, matrix.values.begin());
    return matrix;
  }
  static io::Numbers copy_of(const SparseView& view) {
    return SparseMatrix{copy_of(view.row_starts), copy_of(view.columns), copy_of(view.values),
                        view.rows, view.cols};
  }
};

namespace {

// File names need not be UTF-8, so they cross as bytes.
nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }

std::optional<cli::MapSpace> ask_for_space(nb::handle finder, const cli::SpaceRequest& request) {
  const nb::gil_scoped_acquire locked;
  try {
    nb::list maps;
    for (const std::string& map : request.maps) maps.append(bytes_of(map));
    const nb::object found = finder(bytes_of(request.path), bytes_of(request.part.value_or("")),
                                    maps, to_python(request));
    return from_python<std::optional<cli::MapSpace>>(found, "the maps' space");
  } catch (const nb::python_error& error) {
    throw InputError(nb::str(error.value()).c_str());
  }
}

int run_command(const nb::list& arguments, nb::handle reader, nb::handle finder) {
  std::vector<std::string> texts;
  for (const nb::handle argument : arguments) {
    const auto bytes = nb::cast<nb::bytes>(argument);
    texts.emplace_back(bytes.c_str(), bytes.size());
  }
  const auto read = [reader](const io::ForeignRequest& request) {
    const nb::gil_scoped_acquire locked;
    try {
      const nb::object found =
          reader(request.format, bytes_of(request.path), bytes_of(request.part));
      return from_python<io::ForeignData>(found, "the file's content");
    } catch (const nb::python_error& error) {
      throw InputError(nb::str(error.value()).c_str());
    }
  };
  const nb::gil_scoped_release unlocked;
  return cli::run(texts, {read},
                  [finder](const auto& asked) { return ask_for_space(finder, asked); });
}

}  // namespace

void bind_command(nb::module_& module) {
  module.def("run_command", &run_command);
  module.def("require_memory",
             [](double bytes, const std::string& job) { require_memory(bytes, job); });
  module.def("require_unpacked_size", &io::require_unpacked_size);
}

}  // namespace truemap::python
