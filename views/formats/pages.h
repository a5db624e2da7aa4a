// Frames set out as pages: a title, the views side by side, the sentence and the note.
//
// A first pass measures every frame, so that all the pages of a section have one size and one
// origin, and nothing jumps when they are shown one after another. No picture is kept.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "views/figure/drawing.h"
#include "views/formats/frames.h"
#include "views/formats/shared_box.h"

namespace spillway::formats {

struct Style {
  figure::Theme theme = figure::Theme::Light;
  bool sentences = true;
  bool notes = true;
  std::optional<double> scale;  // Pixels to a unit, in a PNG or a GIF.
  double seconds = 2.5;         // For which a GIF shows each step.
  bool forPrinter = false;      // A PDF's pages are then A4, and not the picture's size.
};

/// The frame, without the words that the style leaves out.
Frame frameAt(const Frames& frames, int index, Need need, const Style& style);

/// What frames in a row must have in common to share a bounding box.
std::vector<std::string> sectionKeyOf(const Frame& frame);

/// Reports a stretch of the work as if it were all of it.
Progress partOf(const Progress& progress, double from, double to);

struct Words {
  std::string title;
  std::string sentence;
  std::string note;
};

struct Paragraph {
  enum class Role { Title, Sentence, Note };
  Role role;
  std::string text;
  figure::Point corner;  // Top left.
  double width;
  double size;

  static constexpr double kLeading = 1.35;
  std::vector<figure::Text> lines() const;
};

struct Page {
  figure::Size size;
  figure::Figure figure;  // In the page's coordinates. Its bounds are the section's.
  Words words;
  std::vector<Paragraph> paragraphs;
};

/// The paper, the figure and the words. `scale` is in device pixels to a unit.
void drawPage(const Page& page, figure::Surface& surface, figure::Theme theme, double scale = 1);

class Pages {
 public:
  struct Section {
    std::string title;
    int first = 0;
    int end = 0;
    std::vector<SharedBox> panes;
    figure::Box picture;  // Where the panes stand on the page.
    figure::Size size;
    double fontSize = 0;
  };

  Pages(Frames frames, const Style& style, const Progress& progress);

  int count() const { return frames_.count; }
  const std::string& title() const { return frames_.title; }
  const Style& style() const { return style_; }
  const std::vector<Section>& sections() const { return sections_; }
  const Section& sectionOf(int index) const;
  const Words& wordsOf(int index) const { return words_[index]; }
  /// The least width and height that hold any page.
  figure::Size largestSize() const;
  /// One more than the highest register that fills anything.
  int registers() const { return registers_; }

  Page at(int index) const;

 private:
  void setOut(Section& section) const;

  Frames frames_;
  Style style_;
  std::vector<Section> sections_;
  std::vector<Words> words_;
  int registers_ = 0;
};

}  // namespace spillway::formats
