#include "module.hpp"

#include <exception>

#include "truemap/error.hpp"

namespace {

void translate(const std::exception_ptr& exception, void* /*unused*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const truemap::InputError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const truemap::OptionError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
}

}  // namespace

NB_MODULE(_core, module) {
  // Notebooks and test runners keep objects alive past exit, which is no fault to print.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(translate);
  module.attr("VERSION") = TRUEMAP_VERSION;
  truemap::python::bind_library(module);
  truemap::python::bind_model(module);
  truemap::python::bind_mend(module);
  truemap::python::bind_series(module);
  truemap::python::bind_figures(module);
  truemap::python::bind_findings(module);
  truemap::python::bind_results(module);
  truemap::python::bind_provenance(module);
  truemap::python::bind_command(module);
}
