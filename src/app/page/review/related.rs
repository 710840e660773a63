//! The related terms of the entries in sight.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use yew::prelude::*;

use super::{Intent, click};
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::button;
use crate::app::protocol;
use crate::input::Corpus;
use crate::text::Key;
use crate::work::glossary::{Entry, Glossary, Listing, Relation};
use crate::workspace::Failure;

pub struct Related {
    /// The last that was heard of each entry, so that links do not blink while the user edits or scrolls.
    known: Rc<RefCell<FxHashMap<Key, Vec<Relation>>>>,
    pub trouble: Option<Failure>,
}

#[hook]
pub fn use_related(corpus: &Corpus, glossary: &Glossary, keys: Vec<Key>, then_the_rest: bool) -> Related {
    let request = || protocol::Related { listing: Listing::new(corpus, glossary), keys: keys.clone(), then_the_rest };
    let request = (!keys.is_empty() || then_the_rest).then(request);
    let (reply, known) = (use_reply(request).or_earlier(), use_mut_ref(FxHashMap::default));
    let trouble = match reply.current {
        Some(Ok(answer)) if answer.trouble.is_none() => {
            known.borrow_mut().extend(answer.value.iter().cloned());
            None
        }
        Some(Ok(answer)) => answer.trouble.clone().map(Failure::Index),
        Some(Err(failure)) => Some(failure),
        None => None,
    };
    Related { known, trouble: trouble.filter(|_| !keys.is_empty()) }
}

impl Related {
    /// Those that are still listed, as they now are.
    pub fn shown<'a>(&self, key: &Key, glossary: &'a Glossary) -> Vec<&'a Entry> {
        let known = self.known.borrow();
        let shown = known.get(key).into_iter().flatten().filter(|relation| relation.shown);
        shown
            .filter_map(|relation| glossary.get(&relation.key))
            .filter(|entry| entry.is_listed())
            .map(|entry| &**entry)
            .collect()
    }

    pub(super) fn links(&self, key: &Key, glossary: &Glossary, intend: &Callback<Intent>) -> Vec<Html> {
        let link = |entry: &Entry| button("link", &entry.term, click(intend, Intent::Choose(entry.key.clone())));
        self.shown(key, glossary).into_iter().map(link).collect()
    }
}
