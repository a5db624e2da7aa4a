#include "app/workbench/unicode.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>

#include "app/workbench/files.h"
#include "core/base/pattern.h"
#include "core/base/text.h"

namespace spillway::workbench {
namespace {

std::string utf8Of(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

/// Null if there is no byte-order mark.
const char* encodingOf(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), nullptr, &status);
  // The others are signs of rare encodings, and can begin plain text too.
  return name != nullptr && !isAmong(name, {"UTF-7", "SCSU", "BOCU-1"}) ? name : nullptr;
}

}  // namespace

bool hasByteOrderMark(std::string_view bytes) { return encodingOf(bytes) != nullptr; }

std::string decode(std::string_view bytes) {
  // What cannot be decoded becomes a null, which no text has either.
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(
      ucnv_open(hasByteOrderMark(bytes) ? encodingOf(bytes) : "UTF-8", &status));
  const auto asNull = [](const void*, UConverterToUnicodeArgs* args, const char*, std::int32_t,
                         UConverterCallbackReason reason, UErrorCode* error) {
    if (reason > UCNV_IRREGULAR) return;
    *error = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(args, u"", 1, 0, error);
  };
  ucnv_setToUCallBack(converter.getAlias(), asNull, nullptr, nullptr, nullptr, &status);
  const icu::UnicodeString decoded(bytes.data(), static_cast<int>(bytes.size()),
                                   converter.getAlias(), status);
  return checkedText(utf8Of(decoded.tempSubString(decoded.startsWith(u"\ufeff") ? 1 : 0)));
}

std::string caseFolded(std::string_view text) {
  return utf8Of(icu::UnicodeString::fromUTF8(text).foldCase());
}

std::string simplified(std::string_view text) {
  static const Pattern kSpace(R"([\h\v]+)");
  return std::string(trimmed(kSpace.replace(text, " ")));
}

std::string stemOf(const std::string& name, std::size_t mostBytes) {
  UErrorCode status = U_ZERO_ERROR;
  const std::string apart = utf8Of(icu::Normalizer2::getNFKDInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(name).toLower(icu::Locale::getRoot()), status));
  std::u32string kept;
  for (std::string_view rest = apart; !rest.empty();) {
    const auto c = static_cast<UChar32>(takeCodePoint(rest));
    const bool isMark = (U_GET_GC_MASK(c) & U_GC_M_MASK) != 0;
    if ((isMark && (kept.empty() || kept.back() < 0x80)) || c == '\'' || c == U'’') continue;
    if (isMark || (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_N_MASK)) != 0)
      kept += u_tolower(c);
    else if (!kept.empty() && kept.back() != '-')
      kept += '-';
  }
  const auto bytes = [&] {
    icu::UnicodeString text;
    for (const char32_t c : kept) text.append(static_cast<UChar32>(c));
    return utf8Of(icu::Normalizer2::getNFCInstance(status)->normalize(text, status));
  };
  kept.resize(std::min(kept.size(), mostBytes));
  while (!kept.empty() && (kept.back() == '-' || bytes().size() > mostBytes)) kept.pop_back();
  return bytes();
}

}  // namespace spillway::workbench
