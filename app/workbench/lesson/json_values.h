// Reading the values of a lesson's JSON. What is not as it should be is an `InputError` at its
// place.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/front/bril/located_json.h"

namespace spillway::workbench::stored {

using front::bril::Json;

const std::string& textOf(const Json& value);
/// A string, or a list of lines.
std::string linesOf(const Json& value);
bool truthOf(const Json& value);
double numberOf(const Json& value);
int integerOf(const Json& value, int least, int most);
const std::vector<Json>& listOf(const Json& value);
std::vector<std::string> textsOf(const Json& value);
std::vector<double> numbersOf(const Json& value, std::size_t count);
/// The index of the name that the value is.
int indexOf(const Json& value, std::span<const std::string_view> names);

/// An object's keys and values.
std::vector<std::pair<const Json*, const Json*>> membersOf(const Json& value);
/// A key that is none of these is a slip, and would silently do nothing.
void allowOnly(const Json& object, std::span<const std::string_view> keys);
inline void allowOnly(const Json& object, std::initializer_list<std::string_view> keys) {
  allowOnly(object, std::span(keys));
}

}  // namespace spillway::workbench::stored
