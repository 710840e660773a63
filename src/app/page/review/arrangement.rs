//! Which entries the list has, in what order, and where each row starts.

use std::sync::Arc;

use crate::app::page::words::Pair;
use crate::text::Key;
use crate::work::glossary::{Entry, Glossary, Status};

/// The heights of a row with a definition and of one without, in tenths of a rem, as in review.css.
const HEIGHTS: [u32; 2] = [72, 42];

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
    pub fn name(self) -> Pair {
        match self {
            Self::Glossary => ["术语表", "Glossary"],
            Self::Defined => ["有定义", "With a definition"],
            Self::Undefined => ["无定义", "With none"],
            Self::New => ["术语库里没有的", "Not in my termbase"],
            Self::Unchecked => ["未核对", "Unchecked"],
            Self::Accepted => ["已确认", "Accepted"],
            Self::ToCheck => ["待复核", "To check again"],
            Self::Rejected => ["已剔除", "Rejected"],
            Self::More => ["更多术语", "More terms"],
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
    pub fn name(self) -> Pair {
        match self {
            Self::Rank => ["重要程度", "Rank"],
            Self::Count => ["出现次数", "Count"],
            Self::Place => ["出现先后", "Place in text"],
            Self::Pinyin => ["拼音", "Pinyin"],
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

pub struct Arrangement {
    pub rows: Vec<Arc<Entry>>,
    /// Where each row starts, with the list's whole height last.
    pub tops: Vec<u32>,
}

impl Arrangement {
    /// A search of the whole glossary also finds the terms beyond it, rejected ones too, which follow its own.
    pub fn new(glossary: &Glossary, Query { search, filter, order }: &Query) -> Self {
        let (typed, folded) = (search.trim().to_lowercase(), Key::of(search));
        let named = |entry: &Entry| {
            (!folded.is_empty() && entry.key.as_str().contains(folded.as_str()))
                || entry.names().any(|name| name.to_lowercase().contains(&typed))
        };
        let admitted = |entry: &&Arc<Entry>| {
            let defined = || entry.definition.as_ref().is_some_and(|wording| wording.text.contains(&typed));
            match filter.admits(entry) {
                true => typed.is_empty() || named(entry) || defined(),
                false => *filter == Filter::Glossary && !typed.is_empty() && named(entry),
            }
        };
        let mut rows: Vec<Arc<Entry>> = glossary.entries.iter().filter(admitted).cloned().collect();
        order.sort(&mut rows);
        if !typed.is_empty() {
            rows.sort_by_cached_key(|entry| (entry.key != folded, !named(entry), !entry.is_listed()));
        }
        let heights = rows.iter().map(|entry| HEIGHTS[usize::from(entry.definition.is_none())]);
        let tops = heights.chain([0]).scan(0, |top, height| Some(std::mem::replace(top, *top + height))).collect();
        Self { rows, tops }
    }

    pub fn row_of(&self, key: Option<&Key>) -> Option<usize> {
        self.rows.iter().position(|entry| Some(&entry.key) == key)
    }
}
