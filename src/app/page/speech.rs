//! Which language the page speaks, and in which script.

use super::browser;
use crate::messages::{Language, Locale};

/// The ends of the tags by which a browser asks for Traditional characters.
const TRADITIONAL_TAGS: [&str; 4] = ["-tw", "-hk", "-mo", "-hant"];

#[derive(Clone, Copy, PartialEq)]
pub struct Speech {
    pub language: Language,
    /// Whether she has chosen Traditional characters. `None` until she has chosen a script.
    pub traditional: Option<bool>,
}

fn browser_language() -> String {
    browser::window().navigator().language().unwrap_or_default().to_ascii_lowercase()
}

impl Speech {
    /// The user's last choice, or else the browser's language.
    pub fn recalled() -> Self {
        let wanted = browser::recall("language").unwrap_or_else(browser_language);
        let language = if wanted.starts_with("zh") { Language::Zh } else { Language::En };
        Self { language, traditional: browser::recall("script").map(|script| script == "traditional") }
    }

    pub fn remember(self) {
        browser::remember("language", if self.language == Language::Zh { "zh" } else { "en" });
        if let Some(traditional) = self.traditional {
            browser::remember("script", if traditional { "traditional" } else { "simplified" });
        }
    }

    /// The script is the one that she chose, or else the open text's, or else the browser's.
    pub fn locale(self, text_is_traditional: Option<bool>) -> Locale {
        let by_browser = || TRADITIONAL_TAGS.iter().any(|tag| browser_language().contains(tag));
        self.language.in_script(self.traditional.or(text_is_traditional).unwrap_or_else(by_browser))
    }
}
