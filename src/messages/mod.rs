//! All that Shuyu says, in Simplified Chinese, Traditional Chinese and English: one catalogue for the page and the
//! exports. The user's text is never translated.
//!
//! A message is a constant, so a missing one does not compile, and each program carries only those that it says.

/// Declares messages, each as its name and its three wordings.
macro_rules! catalogue {
    ($($name:ident: $simplified:literal, $traditional:literal, $english:literal;)*) => {
        $(pub const $name: $crate::messages::Message = $crate::messages::Message(&[$simplified, $traditional, $english]);)*

        pub(super) const ALL: &[$crate::messages::Message] = &[$($name),*];
    };
}

mod chapters;
mod common;
mod compare;
mod edition;
mod exports;
mod guide;
mod lab;
mod notices;
mod one_file;
mod panels;
mod papers;
mod review;
mod scans;
mod translators;
mod views;

use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// The messages, by name.
pub mod msg {
    pub use crate::messages::chapters::*;
    pub use crate::messages::common::*;
    pub use crate::messages::compare::*;
    pub use crate::messages::edition::*;
    pub use crate::messages::exports::*;
    pub use crate::messages::guide::*;
    pub use crate::messages::lab::*;
    pub use crate::messages::notices::*;
    pub use crate::messages::one_file::*;
    pub use crate::messages::panels::*;
    pub use crate::messages::papers::*;
    pub use crate::messages::review::*;
    pub use crate::messages::scans::*;
    pub use crate::messages::translators::*;
    pub use crate::messages::views::*;
}

/// Its wordings, by [`Locale`]. Each `{}` in them stands for a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message(&'static [&'static str; 3]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Language {
    Zh,
    #[default]
    En,
}

impl Language {
    pub fn in_script(self, is_traditional: bool) -> Locale {
        match self {
            Self::Zh if is_traditional => Locale::Traditional,
            Self::Zh => Locale::Simplified,
            Self::En => Locale::English,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Locale {
    Simplified,
    Traditional,
    English,
}

impl Locale {
    pub fn language(self) -> Language {
        if self == Self::English { Language::En } else { Language::Zh }
    }

    /// As HTML's `lang` takes it.
    pub fn tag(self) -> &'static str {
        ["zh-CN", "zh-TW", "en"][self as usize]
    }

    pub fn say(self, message: Message) -> &'static str {
        message.0[self as usize]
    }

    pub fn say_all(self, messages: &[Message]) -> Vec<&'static str> {
        messages.iter().map(|&message| self.say(message)).collect()
    }

    /// Puts each value in turn where the message has `{}`.
    pub fn fill(self, message: Message, values: &[&dyn Display]) -> String {
        let mut parts = self.say(message).split("{}");
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for (value, part) in values.iter().zip(parts) {
            filled.extend([&value.to_string(), part]);
        }
        filled
    }
}

/// The whole catalogue as a list, to check.
pub fn all() -> Vec<Message> {
    [
        chapters::ALL,
        common::ALL,
        compare::ALL,
        edition::ALL,
        exports::ALL,
        guide::ALL,
        lab::ALL,
        notices::ALL,
        one_file::ALL,
        panels::ALL,
        papers::ALL,
        review::ALL,
        scans::ALL,
        translators::ALL,
        views::ALL,
    ]
    .concat()
}
