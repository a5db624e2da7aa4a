// The C reader's main loop. Each file is parsed whole, and then each of its functions is translated
// to structured SSA and flattened. Last, the files are linked.
#include <algorithm>
#include <tuple>

#include "core/base/lines.h"
#include "core/front/c.h"
#include "core/front/c/library.h"
#include "core/front/c/link.h"
#include "core/front/c/parser.h"
#include "core/front/c/preprocessor.h"
#include "core/front/c/translate.h"
#include "core/front/refusals.h"
#include "core/front/structured/flatten.h"

namespace spillway::front {
namespace {

std::shared_ptr<const std::vector<std::string>> linesOf(std::string_view text) {
  auto lines = std::make_shared<std::vector<std::string>>();
  while (!text.empty()) lines->emplace_back(takeLine(text));
  return lines;
}

class FileReader {
 public:
  FileReader(c::Sources& sources, const COptions& options) : sources_(sources), options_(options) {}

  std::vector<ir::Program> readAll(Notes& notes) {
    instructions_ = 0;
    std::vector<ir::Program> files;
    files.push_back(read(sources_.main(), notes));
    for (const std::string& path : options_.files.others) {
      const c::Sources::File* file = sources_.open(path);
      if (file == nullptr) throw InputError({}, fmt::format("there is no file {}", path));
      files.push_back(read(*file, notes));
    }
    return files;
  }

  /// One file's own `puts` is another's too, where that would have had it compiled in.
  bool findsLibraryReplaced(const std::vector<ir::Program>& files) {
    for (const ir::Program& file : files)
      for (const ir::Function& function : file.functions)
        if (files.size() > 1 && !function.isLocal && c::isCompiledIn(function.name))
          replaced_.insert(function.name);
    return !replaced_.empty();
  }

 private:
  ir::Program read(const c::Sources::File& file, Notes& notes) {
    checkFileSize(file.text);
    c::Unit unit{options_.word, options_.processor, &sources_, replaced_};
    c::parseFile(unit, file, options_.extended ? c::Dialect::Extended : c::Dialect::C, notes,
                 options_.stop);
    std::ranges::stable_sort(unit.definitions, {}, [&](const c::Function* function) {
      const SourceSpan at = function->span.file == file.number ? function->span : SourceSpan();
      return std::tuple(function->isHelper, function->isLibrary, at.line, at.column,
                        function->isHelper ? function->name : "");
    });
    ir::Program program{.convention = ir::Convention::C};
    for (c::Function* source : unit.definitions) {
      const std::string why = source->whyUnstructured;
      if (options_.byFrontiers && source->kind == structured::Body::Kind::Function &&
          !source->isHelper)
        source->whyUnstructured = "it was asked for";
      program.functions.emplace_back(translate(unit, *source, notes)).whyUnstructured = why;
    }
    program.globals = std::move(unit.globals);
    return program;
  }

  ir::Function translate(c::Unit& unit, const c::Function& source, Notes& notes) {
    // A static function may yet get a number after its name.
    const std::string& wanted = options_.function;
    const bool records =
        options_.record && source.whyUnstructured.empty() && !source.isLibrary &&
        (wanted.empty() || wanted == source.name || wanted.starts_with(source.name + "."));
    const auto record = records ? std::make_shared<structured::Record>() : nullptr;
    if (record && !source.isHelper) {
      auto& lines = lines_[source.span.file];
      if (!lines) lines = linesOf(sources_.fileOf(source.span).text);
      record->sourceLines = lines;
    }
    const structured::Body body = c::translate(unit, source, record.get(), notes, options_.stop);
    checkInstructionCount(instructions_ + structured::leastInstructionsOf(body), source.span);

    ir::Function function = structured::flatten(body, unit.globals);
    for (const ir::Block& block : function.blocks) instructions_ += std::ssize(block.code);
    checkInstructionCount(instructions_, source.span);
    function.word = options_.word;
    function.helper = source.isHelper;
    function.isLibrary = source.isLibrary;
    function.construction = record;
    function.isLocal = source.isLibrary || source.isOnlyInline ||
                       (source.symbol != nullptr && source.symbol->isStatic);
    return function;
  }

  c::Sources& sources_;
  const COptions& options_;
  std::set<std::string, std::less<>> replaced_;
  std::map<int, std::shared_ptr<const std::vector<std::string>>> lines_;  // Of each file.
  std::int64_t instructions_ = 0;
};

}  // namespace

ir::Program readC(std::string_view text, Notes& notes, const COptions& options) {
  if (options.extended && !options.files.others.empty())
    throw UsageError("a program with actors or tensors is one file, which may #include others");
  c::Sources sources(text, options);
  try {
    FileReader reader(sources, options);
    std::vector<ir::Program> files = reader.readAll(notes);
    if (Notes repeated; reader.findsLibraryReplaced(files)) files = reader.readAll(repeated);
    ir::Program program = c::link(std::move(files));
    program.files = sources.others();
    program.listsAreRecords = options.processor == Processor::X86;
    return program;
  } catch (const InputError& error) {
    throw sources.explained(error);
  }
}

std::vector<ir::SourceFile> filesOfC(std::string_view text, const COptions& options) {
  c::Sources sources(text, options);
  std::vector<std::string> paths = options.files.others;
  paths.insert(paths.begin(), options.file);
  for (const std::string& path : paths) try {
      c::Unit unit{options.word, options.processor, &sources};
      Notes ignored;
      if (const c::Sources::File* file = sources.open(path))
        c::preprocess(unit, file->text, file->number, c::Dialect::C, ignored);
    } catch (const std::runtime_error&) {
      continue;  // It is reported when the program is compiled.
    }
  return sources.others();
}

}  // namespace spillway::front
