#pragma once

#include <nanobind/nanobind.h>

namespace truemap::python {

void bind_library(nanobind::module_& module);
void bind_model(nanobind::module_& module);
void bind_figures(nanobind::module_& module);
void bind_mend(nanobind::module_& module);
void bind_series(nanobind::module_& module);
void bind_findings(nanobind::module_& module);
void bind_results(nanobind::module_& module);
void bind_provenance(nanobind::module_& module);
void bind_command(nanobind::module_& module);

}  // namespace truemap::python
