// A workload's description: words of the form key=value.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace barrow::bench {

class Options {
 public:
  Options(int count, char** words) {
    for (int i = 1; i < count; ++i) {
      const std::string word = words[i];
      const size_t equals = word.find('=');
      const auto entry = values_.find(word.substr(0, equals));
      if (equals == std::string::npos || entry == values_.end()) {
        throw std::invalid_argument("unknown option " + word + "; the defaults are\n" + describe());
      }
      entry->second = word.substr(equals + 1);
    }
    if (values_["m"].empty()) values_["m"] = values_["n"];
  }

  const std::string& text(const std::string& key) const { return values_.at(key); }
  double number(const std::string& key) const { return std::stod(text(key)); }
  int whole(const std::string& key) const { return std::stoi(text(key)); }

  std::string describe() const {
    std::string lines;
    for (const auto& [key, value] : values_) lines.append(key).append("=").append(value) += '\n';
    return lines;
  }

 private:
  std::map<std::string, std::string> values_ = {
      {"method", "exact"}, {"data", "standard"}, {"n", "1000"},          {"m", ""},
      {"d", "2"},          {"p", "2"},           {"eps", "0"},           {"weights", "0"},
      {"problems", "1"},   {"float", "0"},       {"threads", "0"},       {"seconds", "1"},
      {"folder", ""},      {"reg", "0"},         {"projections", "100"}, {"iterations", "0"},
      {"device", "cpu"},   {"resident", "0"},    {"sigma", "1"},         {"replicates", "1000"},
      {"metric", "0"},     {"onesided", "0"},    {"tolerance", "0"}};
};

}  // namespace barrow::bench
