// The parts of the textbook reader, in the order in which a line meets them.
#pragma once

#include <span>
#include <string_view>

#include "core/front/textbook/listing.h"
#include "core/front/textbook/tokens.h"

namespace spillway::front::textbook {

/// The ways to write an assignment's arrow, as a list for `Token::isAny`.
inline constexpr std::string_view kArrows = ":= <- =";

// title.cpp

/// Whether a line that does not parse is more likely prose than mistyped code.
bool looksLikeProse(std::span<const Token> line);

// declarations.cpp

/// Whether this word and a colon begin a declaration, and so are not a label.
bool beginsDeclaration(const Token& word);

/// Reads a declaration that is the statement or ends it, and removes it from the tokens.
void readDeclaration(Tokens& tokens, Listing& listing);

// pairs.cpp

/// Whether the statement is `pairs: p q`, and so does not begin with a label.
bool declaresPairs(const Tokens& tokens);
void readPairs(Tokens& tokens, Listing& listing);
/// Puts the names of their halves in the place of the pairs that a statement mentions.
void expandPairs(Tokens& tokens, const Listing& listing);

// statements.cpp

/// Reads what stands between two semicolons: labels, an instruction, a declaration.
void readStatement(Tokens& tokens, Listing& listing);

/// Where a jump goes: `loop`, `9` or `(9)`.
Name readTarget(Tokens& tokens);

/// Whether an instruction can begin with this word.
bool isKeyword(const Token& word);

// assignments.cpp

void readAssignment(Tokens& tokens, Listing& listing);
/// After the word `store`.
void readStore(Tokens& tokens, Listing& listing);

// iloc.cpp

bool isIlocOpcode(const Token& word);
void readIloc(Tokens& tokens, Listing& listing);

// assemble.cpp

/// Forms the blocks, pairs the phis' arguments with them, and finds the inputs.
ir::Function assemble(Listing& listing);

// machine.cpp

ir::MachineDeclaration machineOf(const Listing& listing, Notes& notes);

}  // namespace spillway::front::textbook
