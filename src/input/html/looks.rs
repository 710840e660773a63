//! What a page's styles say of an element, as far as that changes its meaning.

use rustc_hash::FxHashMap;
use scraper::ElementRef;
use simplecss::{Declaration, DeclarationTokenizer, StyleSheet};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Look {
    pub is_raised: bool,
    pub is_lowered: bool,
    pub is_stressed: bool,
    pub is_struck_out: bool,
    /// It is set beside the text, as a side note is.
    pub floats: bool,
    /// It takes no room, or takes its room unseen.
    pub is_absent: bool,
    pub is_transparent: bool,
    /// Whether its type has no size. `None` if it is as its parent's.
    pub is_sizeless: Option<bool>,
}

impl Look {
    fn take(&mut self, Declaration { name, value, .. }: Declaration) {
        let value = value.to_ascii_lowercase();
        let is_zero = value.starts_with('0') && !value.contains(|c| matches!(c, '1'..='9'));
        match name.to_ascii_lowercase().as_str() {
            "vertical-align" => (self.is_raised, self.is_lowered) = (value == "super", value == "sub"),
            "font-weight" => {
                self.is_stressed |= matches!(value.as_str(), "bold" | "bolder" | "600" | "700" | "800" | "900")
            }
            "font-style" => self.is_stressed |= value == "italic",
            "text-decoration" | "text-decoration-line" => self.is_struck_out = value.contains("line-through"),
            "float" => self.floats = value != "none",
            "display" => self.is_absent = value == "none",
            "visibility" => self.is_transparent |= value == "hidden",
            "opacity" => self.is_transparent |= is_zero,
            "font-size" => self.is_sizeless = Some(is_zero),
            _ => {}
        }
    }
}

/// The rules of style sheets that name one class, by that class.
#[derive(Clone, Default)]
pub(in crate::input) struct Looks(FxHashMap<String, Look>);

impl Looks {
    pub fn add(&mut self, sheet: &str) {
        for rule in StyleSheet::parse(sheet).rules {
            // A class is written out as [class~='name'], after any element's name.
            let selector = rule.selector.to_string();
            let class = selector.strip_suffix("']").and_then(|rest| rest.split_once("[class~='"));
            let Some((_, class)) = class.filter(|_| !selector.contains(' ')) else { continue };
            let look = self.0.entry(class.to_owned()).or_default();
            for declaration in rule.declarations {
                look.take(declaration);
            }
            // What a sheet hides is mostly a tab or a fold, which a reader would open.
            (look.is_absent, look.is_transparent) = (false, false);
            look.is_sizeless = look.is_sizeless.filter(|is_sizeless| !is_sizeless);
        }
    }

    pub(super) fn of(&self, element: ElementRef) -> Look {
        let mut classed = element.value().classes().filter_map(|class| self.0.get(class).copied());
        let mut look = classed.find(|look| *look != Look::default()).unwrap_or_default();
        for declaration in DeclarationTokenizer::from(element.attr("style").unwrap_or_default()) {
            look.take(declaration);
        }
        look
    }
}
