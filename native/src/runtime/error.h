// Errors inside the library, and their translation at its edge.
#pragma once

#include <cstdio>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

#include "barrow/runtime.h"

namespace barrow {

class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& reason) : std::runtime_error(reason), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

template <class... Parts>
[[noreturn]] void fail(Status status, const Parts&... parts) {
  std::ostringstream reason;
  (reason << ... << parts);
  throw Error(status, reason.str());
}

// Runs `body`, and turns whatever it throws into a status and a message.
template <class Body>
int guarded(char* message, const Body& body) noexcept {
  const auto report = [message](Status status, const char* reason) {
    std::snprintf(message, kMessageBytes, "%s", reason);
    return status;
  };
  try {
    body();
    return kOk;
  } catch (const Error& error) {
    return report(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return report(kOutOfMemory, "the system has no more native memory");
  } catch (const std::exception& error) {
    return report(kInternalError, error.what());
  }
}

// Runs `body`, which gives each problem its own status. If it throws, all of them get the reason.
template <class Body>
void guardedBatch(int count, int* statuses, char* messages, const Body& body) noexcept {
  char reason[kMessageBytes];
  const int status = guarded(reason, body);
  for (ptrdiff_t problem = 0; status != kOk && problem < count; ++problem) {
    statuses[problem] = status;
    std::snprintf(messages + problem * kMessageBytes, kMessageBytes, "%s", reason);
  }
}

}  // namespace barrow
