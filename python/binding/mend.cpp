#include "truemap/mend.hpp"

#include "module.hpp"
#include "records.hpp"

namespace truemap::python {

TRUEMAP_RECORD(MendOptions, TRUEMAP_FIELD(tradeoff));
TRUEMAP_RECORD(MendResult, TRUEMAP_FIELD(coordinates), TRUEMAP_FIELD(summary));

void bind_mend(nb::module_& module) {
  module.attr("DEFAULT_RANK_TRADEOFF") = kDefaultRankTradeoff;
  bind(module, "mend", &mend);
}

}  // namespace truemap::python
