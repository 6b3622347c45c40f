#pragma once

#include <stdexcept>

namespace truemap {

/// The base of all that truemap throws. `what()` is one line that names the cause and the place.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The data, a map or a file cannot be used as it is, or is past a stated limit.
class InputError : public Error {
 public:
  using Error::Error;
};

/// An option is out of range, or does not go with the others, whatever the data.
class OptionError : public Error {
 public:
  using Error::Error;
};

/// The progress callback asked to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("interrupted") {}
};

}  // namespace truemap
