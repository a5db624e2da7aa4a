#include "core/front/c/layout.h"

#include <bit>
#include <set>

namespace spillway::front::c {
namespace {

/// A struct of no more than this can live in variables, one for each.
constexpr std::size_t kMostScalars = 4;

Word roundedUp(Word value, Word unit) { return (value + unit - 1) / unit * unit; }

}  // namespace

// A member starts at the next multiple of its alignment. A bit-field starts at the next bit, unless
// it would then cross such a multiple.
void Layout::add(const std::string& name, const Type& type, std::optional<int> width) {
  const int alignment = alignmentOf(type, word_);
  const Word unit = 8 * Word{alignment};
  const Word bits = width ? *width : 8 * constantSizeOf(type, word_).value_or(0);
  Word start = record_.isUnion ? 0 : end_;
  if (width.value_or(0) == 0 || start % unit + bits > unit) start = roundedUp(start, unit);
  end_ = std::max(end_, start + bits);
  if (!width)
    addLeaves(type, start / 8);
  else if (bits > 0 && start < 8 * ir::Aggregate::kMostInRegisters)
    passing_.leaves.push_back({static_cast<int>(start / 8),
                               static_cast<int>(std::bit_ceil((bits + 7U) / std::uint64_t{8}))});
  if (width && name.empty()) return;

  record_.alignment = std::max(record_.alignment, alignment);
  record_.members.push_back(
      {name, type, start / unit * alignment, {static_cast<int>(start % unit), width.value_or(0)}});
  const Type* inner = &type;
  while (inner->is(Type::Kind::Array)) inner = inner->element.get();
  const bool isRecord = inner->is(Type::Kind::Record);
  record_.depth = std::max(record_.depth, type.depth + (isRecord ? inner->record->depth + 1 : 0));
  record_.hasConst |= inner->qualifiers.isConst || (isRecord && inner->record->hasConst);
}

void Layout::addLeaves(const Type& type, Word offset) {
  const std::optional<Word> size = constantSizeOf(type, word_);
  if (!size || type.is(Type::Kind::Pointer)) passing_.hasOnlyNumbers = false;
  if (!size || offset + *size > ir::Aggregate::kMostInRegisters) return;
  if (type.is(Type::Kind::Record)) {
    passing_.hasOnlyNumbers &= type.record->passing->hasOnlyNumbers;
    for (ir::Aggregate::Leaf leaf : type.record->passing->leaves) {
      leaf.offset += static_cast<int>(offset);
      passing_.leaves.push_back(leaf);
    }
  } else if (type.isScalar()) {
    passing_.leaves.push_back(
        {static_cast<int>(offset), static_cast<int>(*size), type.isFloating()});
  } else {
    for (Word i = 0; i < type.length; ++i)
      addLeaves(type.element ? *type.element : kDouble, offset + i * *size / type.length);
  }
}

void Layout::listScalars() {
  std::vector<Member> scalars;
  for (const auto& [name, type, offset, bits] : record_.members) {
    const bool isStruct = type.record != nullptr && !type.record->scalars.empty();
    if (record_.isUnion || bits.width > 0 || type.qualifiers.isVolatile ||
        !(type.isScalar() || isStruct))
      return;
    if (!isStruct) scalars.push_back({name, unqualified(type), offset});
    for (std::size_t i = 0; isStruct && i < type.record->scalars.size(); ++i) {
      const Member& inner = type.record->scalars[i];
      scalars.push_back(
          {name.empty() ? inner.name : name + "." + inner.name, inner.type, offset + inner.offset});
    }
    if (scalars.size() > kMostScalars) return;
  }
  record_.scalars = std::move(scalars);
}

void Layout::finish() {
  record_.size = roundedUp(end_, 8 * Word{record_.alignment}) / 8;
  record_.isComplete = true;
  listScalars();

  passing_.size = record_.size;
  passing_.alignment = record_.alignment;
  passing_.hasOnlyNumbers &= !record_.isUnion && record_.size <= ir::Aggregate::kMostInRegisters;
  if (record_.isUnion) {  // Or nested ones could multiply them.
    const std::set distinct(passing_.leaves.begin(), passing_.leaves.end());
    passing_.leaves.assign(distinct.begin(), distinct.end());
  }
  record_.passing = std::make_shared<const ir::Aggregate>(passing_);
  // Nothing says which member of a union is in use, so its bytes have no names. Nor have
  // bit-fields.
  ir::Shape shape{ir::Shape::Kind::Record, record_.size};
  for (const auto& [name, type, offset, bits] : record_.members)
    if (!record_.isUnion && bits.width == 0 && isComplete(type))
      shape.fields.push_back({name, offset, shapeOf(type, word_)});
  record_.shape = std::make_shared<const ir::Shape>(std::move(shape));
}

std::vector<int> pathTo(const Record& record, std::string_view name) {
  for (int i = 0; i < std::ssize(record.members); ++i) {
    const Member& member = record.members[i];
    if (member.name == name) return {i};
    if (!member.name.empty()) continue;
    if (std::vector<int> path = pathTo(*member.type.record, name); !path.empty()) {
      path.insert(path.begin(), i);
      return path;
    }
  }
  return {};
}

bool isPadding(const Type& type, Word offset, ir::WordSize word) {
  if (type.is(Type::Kind::Array))
    return isPadding(*type.element, offset % *constantSizeOf(*type.element, word), word);
  if (!type.is(Type::Kind::Record) || type.record->isUnion) return false;
  const std::vector<Member>& members = type.record->members;
  const auto holder = std::ranges::find_if(members, [&](const Member& member) {
    return offset >= member.offset &&
           offset < member.offset + constantSizeOf(member.type, word).value_or(0);
  });
  return holder == members.end() || isPadding(holder->type, offset - holder->offset, word);
}

std::shared_ptr<const ir::Shape> shapeOf(const Type& type, ir::WordSize word) {
  using enum ir::Shape::Kind;
  if (type.is(Type::Kind::Record)) return type.record->shape;
  ir::Shape shape{Array, *constantSizeOf(type, word)};
  if (type.isTensor())
    shape.fields = {
        {"", 0, shapeOf(type.is(Type::Kind::Vector) ? kDouble : vectorOf(type.length), word)}};
  else if (type.is(Type::Kind::Array))
    shape.fields = {{"", 0, shapeOf(*type.element, word)}};
  else if (type.isInteger())
    shape.kind = type.is(Type::Kind::Char) ? Character : hasSign(type) ? Signed : Unsigned;
  else
    shape.kind = type.is(Type::Kind::Double) ? Double : type.isFloating() ? Single : Address;
  return std::make_shared<const ir::Shape>(std::move(shape));
}

}  // namespace spillway::front::c
