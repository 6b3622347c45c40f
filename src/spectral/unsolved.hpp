#pragma once

#include "truemap/error.hpp"

namespace truemap {

/// Too many eigenvalues are nearly equal to tell the leading ones. A method that knows which of its
/// options leads to that catches this, and names the option.
class Unsolved : public Error {
 public:
  Unsolved() : Error("the eigensolver did not converge") {}
};

}  // namespace truemap
