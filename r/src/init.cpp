// Registers the one entry of the binding, which `configure` builds with the library.

#define R_NO_REMAP
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>
#include <Rinternals.h>

extern "C" SEXP truemap_call(SEXP name, SEXP request);

extern "C" attribute_visible void R_init_truemap(DllInfo* library) {
  static const R_CallMethodDef kEntries[] = {
      {"truemap_call", reinterpret_cast<DL_FUNC>(&truemap_call), 2}, {nullptr, nullptr, 0}};
  R_registerRoutines(library, nullptr, kEntries, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
}
