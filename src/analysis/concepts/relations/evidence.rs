//! What speaks for one concept being narrower than another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::patterns::{self, Pattern, Stated};
use super::sightings::{self, Sighting, Sightings, Use, Way};
use super::{Tie, heads};
use crate::analysis::concepts::propose::Text;
use crate::analysis::concepts::{Concept, Listing, Proposals};
use crate::learn::linear::{Linear, templates};
use crate::learn::{columns, log_count};
use crate::text::{Key, fold, has_char, hash};

/// A sighting of lower log odds makes no pair worth judging.
const FAINT: f32 = -4.5;
/// So many concepts that end with the same two characters are tried as kinds of one another.
const MOST_ALIKE: usize = 12;

columns! {
    pub struct Row {
        /// How far the best sighting of each way rises above [`FAINT`], and the odds of all together.
        in_sentence,
        about_topic,
        in_outline,
        all_sightings,
        sightings,
        /// The log odds by their names, and those of its being a part and not a kind.
        by_names,
        as_part,
        statements,
        lists,
        leads,
        stated_as_part,
        is_head,
        ends_with_it,
        starts_with_it,
        holds_it,
        is_held_by_it,
        /// How many of the narrower's last characters the broader has together, as 排序算法 has two of 希尔排序.
        shared_ending,
        shared_characters,
        /// Names of one length that end alike are mostly siblings, as 电气规范 and 功能规范 are.
        is_parallel,
        same_end,
        same_start,
        narrower_characters,
        broader_characters,
        narrower_uses,
        broader_uses,
        comes_later,
        /// The score of the narrower's definition, if that names the broader; and if it ends a clause with it.
        in_definition,
        is_genus,
        /// The same, of the broader's definition naming the narrower.
        in_its_definition,
        narrower_defined,
        broader_defined,
        are_siblings,
        /// The rest are by the chances that a first judgement gives the pairs around it.
        first_chance,
        reversed,
        best_rival,
        best_sibling,
        mean_sibling,
        best_namesake,
        other_members,
        by_way_of_another,
        share_a_parent,
    }
}

templates! {
    enum Template {
        Bias = 100,
        Modifier = 101,
        LastOfModifier = 102,
        FirstOfModifier = 103,
        Broader = 104,
        LastOfBroader = 105,
        LastOfBoth = 106,
        Narrower = 107,
        Rest = 108,
    }
}

/// What is asked of one concept.
#[derive(Default)]
pub struct Subject {
    pub keys: Vec<Key>,
    uses: usize,
    first_sentence: usize,
    /// Folded, and empty if it has none.
    definition: String,
    definition_score: f32,
    head: Option<usize>,
    /// The concepts that are listed beside it, or open the blocks beside its own.
    pub siblings: FxHashSet<usize>,
}

impl Subject {
    pub fn name(&self) -> &str {
        self.keys[0].as_str()
    }

    /// So many of the last characters of its name.
    pub fn ending(&self, characters: usize) -> &str {
        self.name().char_indices().nth_back(characters - 1).map_or(self.name(), |(at, _)| &self.name()[at..])
    }

    /// Its definition's score, if that has a name of the other's, followed by what `goes_on` accepts.
    fn defined_with(&self, other: &Self, goes_on: fn(&str) -> bool) -> f32 {
        let is_own_name = |at: usize, end: usize| {
            self.definition.match_indices(self.name()).any(|(start, own)| start <= at && end <= start + own.len())
        };
        let mut places = other.keys.iter().flat_map(|key| self.definition.match_indices(key.as_str()));
        let is_there = places.any(|(at, name)| {
            let end = at + name.len();
            goes_on(&self.definition[end..]) && !is_own_name(at, end)
        });
        f32::from(is_there) * self.definition_score
    }
}

/// Two concepts, of which the first may be the narrower.
pub struct Candidate {
    pub narrower: usize,
    pub broader: usize,
    pub row: Row,
    /// The likeliest, by its place, with its log odds.
    sighting: Option<(usize, f32)>,
    stated_in: Option<usize>,
}

/// All that one text says of how its concepts stand to one another.
pub struct Scene {
    pub subjects: Vec<Subject>,
    uses: Vec<Use>,
    pub sightings: Sightings,
    stated: Vec<Stated>,
}

fn subjects(text: &Text, concepts: &[Concept], uses: &[Use], sightings: &Sightings) -> Vec<Subject> {
    let by_key = heads::by_key(concepts);
    let subject = |concept: &Concept| Subject {
        keys: concept.keys.clone(),
        definition: concept.offers.first().map(|offer| fold(&offer.wording.text)).unwrap_or_default(),
        definition_score: concept.offers.first().map_or(0.0, |offer| offer.score),
        head: heads::head_of(concept, &by_key),
        ..Subject::default()
    };
    let mut subjects: Vec<Subject> = concepts.iter().map(subject).collect();
    let mut families = vec![Vec::new(); text.blocks.families];
    for used in uses.iter().rev() {
        subjects[used.concept].uses += 1;
        subjects[used.concept].first_sentence = used.sentence;
        if text.blocks.own_head(used.sentence).is_some_and(|head| head.name == used.tokens) {
            families[text.blocks.of(used.sentence).family].push(used.concept);
        }
    }
    let lists = sightings.lists.iter().filter(|list| list.len() > 1);
    families.extend(lists.map(|list| uses[list.clone()].iter().map(|used| used.concept).collect()));
    for members in families.iter().flat_map(|family| family.chunks(MOST_ALIKE)) {
        for &member in members {
            subjects[member].siblings.extend(members.iter().filter(|&&other| other != member));
        }
    }
    subjects
}

impl Scene {
    pub fn new(proposals: &Proposals, listing: &Listing) -> Self {
        let mut uses = Vec::<Use>::new();
        for (mention, name) in proposals.mentions_in_order() {
            let concept = listing.concept_of[name].filter(|&at| at < listing.linked);
            if let Some(concept) = concept.filter(|_| uses.last().is_none_or(|it| !it.folded.overlaps(mention.folded)))
            {
                uses.push(Use {
                    concept,
                    folded: mention.folded,
                    tokens: mention.tokens.clone(),
                    sentence: mention.sentence,
                });
            }
        }
        let sightings = sightings::find(&proposals.text, &uses);
        Self {
            subjects: subjects(&proposals.text, &listing.concepts[..listing.linked], &uses, &sightings),
            stated: patterns::find(proposals.text.doc, &uses),
            sightings,
            uses,
        }
    }

    /// Each narrower concept with each broader.
    pub fn pairs_in(&self, sighting: &Sighting) -> impl Iterator<Item = [usize; 2]> {
        let (narrower, broader) = (&self.uses[sighting.narrower.clone()], &self.uses[sighting.broader.clone()]);
        let all = narrower.iter().flat_map(move |one| broader.iter().map(|other| [one.concept, other.concept]));
        all.filter(|[one, other]| one != other)
    }

    pub fn words_of(&self, sighting: &Sighting) -> &[u32] {
        &self.sightings.words[sighting.words.clone()]
    }

    /// The pairs that their names suggest: one holds the other, or ends as that ends or begins. The head word of a name
    /// is tried for its siblings too.
    pub fn pairs_by_name(&self) -> Vec<[usize; 2]> {
        let mut by_ending: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        let by_name: FxHashMap<&str, usize> = self.subjects.iter().map(Subject::name).zip(0..).collect();
        let mut by_opening: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (at, name) in self.subjects.iter().map(Subject::name).enumerate() {
            if let Some((third, _)) = name.char_indices().nth(2) {
                by_opening.entry(&name[..third]).or_default().push(at);
            }
        }
        let mut pairs = Vec::new();
        for (at, subject) in self.subjects.iter().enumerate() {
            for (start, end) in subject.name().char_indices().skip(1).map(|(cut, _)| subject.name().split_at(cut)) {
                pairs.extend([start, end].iter().filter_map(|part| Some([at, *by_name.get(part)?])));
            }
            if let Some(head) = subject.head {
                pairs.extend(subject.siblings.iter().chain([&at]).filter(|&&it| it != head).map(|&it| [it, head]));
            }
            let opening_so = by_opening.get(subject.ending(2)).into_iter().flatten().take(MOST_ALIKE);
            pairs.extend(opening_so.filter(|&&other| other != at).map(|&other| [at, other]));
            let alike = by_ending.entry(subject.ending(2)).or_default();
            if alike.len() < MOST_ALIKE {
                pairs.extend(alike.iter().flat_map(|&other| [[at, other], [other, at]]));
                alike.push(at);
            }
        }
        pairs
    }

    /// The hashed features of two names.
    pub fn words_of_names(&self, pair: [usize; 2]) -> Vec<u32> {
        let [narrower, broader] = pair.map(|at| &self.subjects[at]);
        let modifier = narrower.name().strip_suffix(broader.name());
        let is_head = u64::from(modifier.is_some());
        let mut words = vec![
            Template::Bias.with([is_head, (narrower.ending(1) == broader.ending(1)).into()]),
            Template::Broader.with([is_head, hash(broader.ending(2))]),
            Template::LastOfBroader.with([is_head, hash(broader.ending(1))]),
            Template::Narrower.with([is_head, hash(narrower.ending(2))]),
            Template::LastOfBoth.with([hash(narrower.ending(1)), hash(broader.ending(1))]),
        ];
        if let Some(modifier) = modifier {
            words.push(Template::Modifier.with([hash(modifier)]));
            words.extend(modifier.chars().next().map(|first| Template::FirstOfModifier.with([first.into()])));
            words.extend(modifier.chars().last().map(|last| Template::LastOfModifier.with([last.into()])));
        }
        words.extend(narrower.name().strip_prefix(broader.name()).map(|rest| Template::Rest.with([hash(rest)])));
        words
    }

    /// Those of its names and of its likeliest sighting, which together tell a part from a kind.
    pub fn words_of_candidate(&self, candidate: &Candidate) -> Vec<u32> {
        let mut words = self.words_of_names([candidate.narrower, candidate.broader]);
        words.extend(candidate.sighting.iter().flat_map(|&(at, _)| self.words_of(&self.sightings.all[at])));
        words
    }

    /// The sentence that shows a candidate best. `None` if its names show it better.
    pub fn sentence_of(&self, candidate: &Candidate) -> Option<usize> {
        let sighted = candidate.sighting.filter(|&(_, odds)| candidate.row.ends_with_it == 0.0 || odds > 0.0);
        candidate.stated_in.or(sighted.map(|(at, _)| self.sightings.all[at].sentence))
    }

    fn candidate(&self, pair: [usize; 2], wording: &Linear) -> Candidate {
        let [narrower, broader] = pair.map(|at| &self.subjects[at]);
        let (name, other) = (narrower.name(), broader.name());
        let ends_clause = |rest: &str| rest.chars().next().is_none_or(|next| ",。;.(".contains(next));
        let row = Row {
            by_names: wording.sum(&self.words_of_names(pair)),
            is_head: (narrower.head == Some(pair[1])).into(),
            ends_with_it: name.ends_with(other).into(),
            starts_with_it: name.starts_with(other).into(),
            holds_it: name.contains(other).into(),
            is_held_by_it: other.contains(name).into(),
            shared_ending: (1..=3).filter(|&characters| other.contains(narrower.ending(characters))).count() as f32,
            shared_characters: other.chars().filter(|&it| has_char(name, it)).count() as f32
                / other.chars().count() as f32,
            is_parallel: (name.len() == other.len() && narrower.ending(1) == broader.ending(1)).into(),
            same_end: name.chars().rev().zip(other.chars().rev()).take_while(|(a, b)| a == b).count() as f32,
            same_start: name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count() as f32,
            narrower_characters: name.chars().count() as f32,
            broader_characters: other.chars().count() as f32,
            narrower_uses: log_count(narrower.uses),
            broader_uses: log_count(broader.uses) - log_count(narrower.uses),
            comes_later: (narrower.first_sentence as f32 - broader.first_sentence as f32).clamp(-40.0, 40.0),
            in_definition: narrower.defined_with(broader, |_| true),
            is_genus: narrower.defined_with(broader, ends_clause),
            in_its_definition: broader.defined_with(narrower, |_| true),
            narrower_defined: narrower.definition_score,
            broader_defined: broader.definition_score,
            are_siblings: narrower.siblings.contains(&pair[1]).into(),
            ..Row::default()
        };
        Candidate { narrower: pair[0], broader: pair[1], row, sighting: None, stated_in: None }
    }

    /// The pairs that are worth judging, in order. `wording` gives the log odds of a sighting, and of two names.
    pub fn candidates(&self, wording: &Linear) -> Vec<Candidate> {
        let mut found: FxHashMap<[usize; 2], Candidate> = FxHashMap::default();
        for pair in self.pairs_by_name() {
            found.entry(pair).or_insert_with(|| self.candidate(pair, wording));
        }
        for stated in self.stated.iter().filter(|it| it.narrower != it.broader) {
            let pair = [stated.narrower, stated.broader];
            found.entry(pair).or_insert_with(|| self.candidate(pair, wording)).note_stated(stated);
        }
        for (at, sighting) in self.sightings.all.iter().enumerate() {
            let odds = wording.sum(self.words_of(sighting));
            for pair in self.pairs_in(sighting).filter(|_| odds > FAINT) {
                found.entry(pair).or_insert_with(|| self.candidate(pair, wording)).note_sighting(
                    at,
                    sighting.way,
                    odds,
                );
            }
        }
        let mut candidates: Vec<Candidate> = found.into_values().collect();
        candidates.sort_unstable_by_key(|candidate| (candidate.narrower, candidate.broader));
        candidates
    }
}

impl Candidate {
    /// Whether a set phrase states it.
    pub fn is_stated(&self) -> bool {
        self.stated_in.is_some()
    }

    fn note_stated(&mut self, stated: &Stated) {
        self.stated_in.get_or_insert(stated.sentence);
        self.row.stated_as_part += if stated.tie == Tie::PartOf { 1.0 } else { -1.0 };
        match stated.pattern {
            Pattern::Statement => self.row.statements += 1.0,
            Pattern::List => self.row.lists += 1.0,
            Pattern::Lead => self.row.leads += 1.0,
        }
    }

    fn note_sighting(&mut self, at: usize, way: Way, odds: f32) {
        let best = match way {
            Way::Sentence => &mut self.row.in_sentence,
            Way::Topic => &mut self.row.about_topic,
            Way::Outline => &mut self.row.in_outline,
        };
        *best = best.max(odds - FAINT);
        self.row.all_sightings += libm::expf(odds);
        self.row.sightings += 1.0;
        if self.sighting.is_none_or(|(_, earlier)| earlier < odds) {
            self.sighting = Some((at, odds));
        }
    }
}
