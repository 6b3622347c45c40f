#include "truemap/model.hpp"

#include "module.hpp"
#include "records.hpp"
#include "rows.hpp"

namespace truemap::python {

TRUEMAP_RECORD(Origin, TRUEMAP_FIELD(annotations));
TRUEMAP_RECORD(ModelInfo, TRUEMAP_FIELD(method), TRUEMAP_FIELD(options), TRUEMAP_FIELD(columns),
               TRUEMAP_FIELD(column_names), TRUEMAP_FIELD(map));
TRUEMAP_RECORD(PlaceOptions, TRUEMAP_FIELD(column_names), TRUEMAP_FIELD(row_names),
               TRUEMAP_FIELD(score), TRUEMAP_FIELD(k));
TRUEMAP_RECORD(Placement, TRUEMAP_FIELD(coordinates), TRUEMAP_FIELD(trustworthiness),
               TRUEMAP_FIELD(continuity), TRUEMAP_FIELD(remoteness), TRUEMAP_FIELD(nearest),
               TRUEMAP_FIELD(k), TRUEMAP_FIELD(notes), TRUEMAP_FIELD(familiarity),
               TRUEMAP_FIELD(unfamiliar));

template <>
struct Convert<std::vector<bool>> {
  static nb::object write(const std::vector<bool>& mask) {
    return to_python(std::vector<std::uint8_t>(mask.begin(), mask.end()));
  }
};

template <>
struct Convert<Model> {
  static Model read(nb::handle object, std::string_view /*name*/) {
    return nb::cast<const Model&>(object);
  }
  static nb::object write(Model model) { return nb::cast(std::move(model)); }
};

/// Taken from its Python object, which is of no use afterwards.
struct SpentData {
  Data data;
};

template <>
struct Convert<SpentData> {
  static SpentData read(nb::handle object, std::string_view /*name*/) {
    return {std::move(nb::cast<HeldData&>(object).data)};
  }
};

void bind_model(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def("__getstate__",
           [](const Model& self) {
             const std::string bytes = self.to_bytes();
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("__setstate__", [](Model* self, const nb::bytes& bytes) {
        new (self) Model(Model::from_bytes({bytes.c_str(), bytes.size()}));
      });
  bind(
      module, "make_model",
      +[](SpentData spent, const MapOptions& options, const MapResult& map, const Origin& origin,
          const RunOptions& run) {
        return Model(std::move(spent.data), options, map, origin, run);
      });
  bind(module, "load_model", &Model::load);
  bind(
      module, "save_model", +[](const Model& model, const std::string& path) {
        try {
          model.save(path);
        } catch (const Error& error) {
          const nb::gil_scoped_acquire locked;
          PyErr_SetString(PyExc_OSError, error.what());
          throw nb::python_error();
        }
      });
  bind(module, "model_info", +[](const Model& model) { return model.info(); });
  bind(module, "place", &place);
}

}  // namespace truemap::python
