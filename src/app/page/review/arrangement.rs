//! Which entries the list has, and in what order.

use std::sync::Arc;

use super::pins::{Mark, Pins};
use crate::messages::{Message, msg};
use crate::text::Key;
use crate::work::glossary::{Entry, Glossary, Status};

#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray)]
pub enum Filter {
    #[default]
    Glossary,
    Defined,
    Undefined,
    New,
    Unchecked,
    Accepted,
    ToCheck,
    Rejected,
    More,
}

impl Filter {
    pub fn name(self) -> Message {
        match self {
            Self::Glossary => msg::GLOSSARY,
            Self::Defined => msg::WITH_A_DEFINITION,
            Self::Undefined => msg::WITH_NONE,
            Self::New => msg::NOT_IN_MY_TERMBASE,
            Self::Unchecked => msg::UNCHECKED,
            Self::Accepted => msg::ACCEPTED,
            Self::ToCheck => msg::TO_CHECK_AGAIN,
            Self::Rejected => msg::REJECTED,
            Self::More => msg::MORE_TERMS,
        }
    }

    fn admits(self, entry: &Entry) -> bool {
        match self {
            Self::Glossary => entry.is_listed(),
            Self::Defined => entry.is_listed() && entry.definition.is_some(),
            Self::Undefined => entry.is_listed() && entry.definition.is_none(),
            Self::New => entry.is_listed() && !entry.is_in_termbase(),
            Self::Unchecked => entry.is_listed() && entry.status == Status::Unchecked,
            Self::Accepted => entry.status == Status::Accepted,
            Self::ToCheck => entry.is_listed() && (entry.to_check || entry.absent),
            Self::Rejected => entry.status == Status::Rejected,
            Self::More => !entry.is_listed() && entry.status == Status::Unchecked,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray)]
pub enum Order {
    #[default]
    Rank,
    Count,
    Place,
    Pinyin,
}

impl Order {
    pub fn name(self) -> Message {
        match self {
            Self::Rank => msg::RANK,
            Self::Count => msg::BY_COUNT,
            Self::Place => msg::PLACE_IN_TEXT,
            Self::Pinyin => msg::PINYIN,
        }
    }

    fn sort(self, rows: &mut Vec<Arc<Entry>>) {
        match self {
            Self::Rank => {}
            Self::Count => rows.sort_by_key(|entry| std::cmp::Reverse(entry.occurrences.len())),
            Self::Place => rows.sort_by_key(|entry| entry.occurrences.first().map_or(u32::MAX, |span| span.start)),
            Self::Pinyin => {
                let locales = js_sys::Array::of1(&"zh-u-co-pinyin".into());
                let collator = js_sys::Intl::Collator::new(&locales, &js_sys::Object::new()).compare();
                let mut named: Vec<_> =
                    rows.drain(..).map(|entry| (wasm_bindgen::JsValue::from(&entry.term), entry)).collect();
                named.sort_by(|a, b| {
                    let sign = collator.call2(&collator, &a.0, &b.0).ok().and_then(|sign| sign.as_f64());
                    sign.unwrap_or(0.0).total_cmp(&0.0)
                });
                rows.extend(named.into_iter().map(|(_, entry)| entry));
            }
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Query {
    pub search: String,
    pub filter: Filter,
    pub order: Order,
}

#[derive(Clone)]
pub struct Row {
    pub entry: Arc<Entry>,
    /// If not, only the search has brought it here, and a verdict on all the rows leaves it out.
    pub is_in_filter: bool,
    pub mark: Option<Mark>,
}

pub struct Arrangement {
    pub rows: Vec<Row>,
}

impl Arrangement {
    /// A search of the whole glossary also finds the terms beyond it or its scope, rejected ones too, which follow its own.
    pub fn new(glossary: &Glossary, Query { search, filter, order }: &Query, pins: Option<&Pins>) -> Self {
        let (typed, folded) = (search.trim().to_lowercase(), Key::of(search));
        let named = |entry: &Entry| {
            (!folded.is_empty() && entry.key.as_str().contains(folded.as_str()))
                || entry.names().any(|name| name.to_lowercase().contains(&typed))
        };
        let is_in_filter = |entry: &Entry| filter.admits(entry) && glossary.coverage.holds(entry);
        let admitted = |entry: &&Arc<Entry>| {
            let defined = || entry.definition.as_ref().is_some_and(|wording| wording.text.contains(&typed));
            match is_in_filter(entry) {
                true => typed.is_empty() || named(entry) || defined(),
                false => *filter == Filter::Glossary && !typed.is_empty() && named(entry),
            }
        };
        let mut rows: Vec<Arc<Entry>> = glossary.entries.iter().filter(admitted).cloned().collect();
        order.sort(&mut rows);
        if !typed.is_empty() {
            let is_exact =
                |entry: &Entry| entry.key == folded || entry.names().any(|name| name.to_lowercase() == typed);
            rows.sort_by_cached_key(|entry| {
                (entry.term != search.trim(), !is_exact(entry), !is_in_filter(entry), !entry.is_listed(), !named(entry))
            });
        }
        let row = |entry: Arc<Entry>| Row { is_in_filter: is_in_filter(&entry), mark: None, entry };
        let rows: Vec<Row> = rows.into_iter().map(row).collect();
        let rows = match pins {
            Some(pins) => pins.arrange(rows, glossary),
            None => rows,
        };
        Self { rows }
    }

    pub fn row_of(&self, key: Option<&Key>) -> Option<usize> {
        self.rows.iter().position(|row| Some(&row.entry.key) == key)
    }

    /// What a verdict on all the rows is about: the unchecked ones that she had before the close reading, and the new
    /// ones only once there are no others.
    pub fn unchecked(&self) -> Vec<Key> {
        let open = self
            .rows
            .iter()
            .filter(|row| row.is_in_filter && row.entry.status == Status::Unchecked && row.mark != Some(Mark::Merged));
        let (new, earlier): (Vec<&Row>, Vec<&Row>) = open.partition(|row| row.mark == Some(Mark::New));
        if earlier.is_empty() { new } else { earlier }.into_iter().map(|row| row.entry.key.clone()).collect()
    }
}
