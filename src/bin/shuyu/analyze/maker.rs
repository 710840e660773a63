//! Makes one export of a project: analyses the chapters that it needs, sets any paper, and writes the file.

use std::sync::Arc;

use anyhow::{Result, ensure};
use shuyu::analysis::{Analysis, Goal, Models, Session};
use shuyu::export::{Choices, Counts, Format, Order, defined_backstage};
use shuyu::messages::{Locale, msg};
use shuyu::methods::relatedness;
use shuyu::work::check;
use shuyu::work::glossary::{Coverage, Glossary, Listing, Relation, SeeAlso};
use shuyu::work::project::Project;
use shuyu::work::quiz::{Paper, PaperChange, Plan, QuestionMaker, Standings};

use super::Args;
use super::figures::{self, Originals};
use crate::index::{Location, Opened};
use crate::models::ModelFiles;

pub(super) struct Maker<'a> {
    model_files: &'a ModelFiles,
    models: Models,
    args: &'a Args,
    relatedness: relatedness::Model,
    index: Opened<'a>,
}

impl<'a> Maker<'a> {
    pub fn new(args: &'a Args, model_files: &'a ModelFiles, location: &'a Location) -> Result<Self> {
        let models = model_files.pipeline()?;
        let index = location.open(&models.dictionary, model_files.composer()?)?;
        Ok(Self { model_files, models, args, relatedness: model_files.get()?, index })
    }

    /// The project's scope, as the options change it.
    fn coverage(&self, project: &Project, session: &Session) -> Result<Coverage> {
        let mut coverage = project.scope.coverage(session.corpus(), &session.chapters().into());
        coverage.accepted_only = self.args.accepted.unwrap_or(coverage.accepted_only);
        if let Some(numbers) = &self.args.chapters {
            coverage.is_chosen = super::selection::chosen(numbers, session.chapters())?;
        } else if let Some(chapters) = coverage.name(Locale::English) {
            eprintln!("shuyu: the project's scope is {}; --chapters all gives the whole", chapters.to_lowercase());
        }
        if coverage.accepted_only && self.args.accepted.is_none() {
            eprintln!("shuyu: the project's scope is its accepted entries; --accepted=false gives them all");
        }
        Ok(coverage)
    }

    /// Only the chapters of the scope are read closely.
    fn analyse(&self, project: &mut Project, session: &mut Session, format: Format) -> Result<Analysis> {
        self.model_files.prepare(session, if format.needs_survey() { Goal::Survey } else { Goal::Draft })?;
        let coverage = self.coverage(project, session)?;
        project.scope = coverage.scope(session.corpus());
        for (chapter, _) in
            coverage.is_chosen.iter().enumerate().filter(|(_, is_chosen)| **is_chosen && !self.args.draft)
        {
            self.model_files.prepare(session, Goal::Chapter(chapter))?;
        }
        self.model_files.analyse(session, Goal::Draft)
    }

    fn relate(&mut self, listing: &Listing, entries: &[usize]) -> Result<Vec<Vec<Relation>>> {
        let see_also = SeeAlso::new(listing);
        Ok(self.index.ask(|index| see_also.of_each(entries, Some(index), &self.relatedness))?)
    }

    fn set_paper(&mut self, paper: &mut Paper, plan: &Plan, listing: &Listing, glossary: &Glossary) -> Result<()> {
        let maker = QuestionMaker::new(listing);
        let pool = maker.pool(plan.total_count());
        paper.plan = plan.clone();
        let questions = maker.questions(&pool, &self.relate(listing, &pool)?);
        let outside = Standings::new(paper, glossary).subjects_outside(paper);
        paper.apply(&PaperChange::Set { questions, seed: self.args.seed, outside });
        let printed = Standings::new(paper, glossary).to_print(paper);
        for shortfall in printed.shortfalls(Locale::English) {
            eprintln!("shuyu: {shortfall}");
        }
        ensure!(!printed.items.is_empty(), "no question of those kinds can be set, so there is nothing to write");
        Ok(())
    }

    pub fn make(&mut self, mut project: Project, choices: Choices, originals: &Originals) -> Result<Vec<u8>> {
        let (corpus, format) = (Arc::new(project.corpus()?), choices.format);
        ensure!(project.settings.is_translated || !format.needs_translation(), "that format needs --translation FILE");
        let mut session = Session::new(corpus.clone(), self.models.clone(), project.inputs());
        let analysis = Arc::new(self.analyse(&mut project, &mut session, format)?);
        let glossary = project.glossary(&analysis, &session);
        let has_entries = glossary.in_scope().next().is_some();
        ensure!(!project.scope.accepted_only || has_entries, "--accepted needs a .shuyu project with accepted entries");
        if let Some(plan) = &self.args.questions {
            self.set_paper(Arc::make_mut(&mut project.paper), plan, &Listing::new(&corpus, &glossary), &glossary)?;
        }
        let mut order = Order::new(choices, &project, &corpus, &analysis, &glossary);
        if format == Format::Edition {
            eprintln!("shuyu: {}", Locale::English.say(msg::HOLDS_THE_WHOLE_TEXT));
        }
        let is_for_students = matches!(format, Format::Edition | Format::Practice);
        if let Some(caution) = defined_backstage(&corpus, &glossary, Locale::English).filter(|_| is_for_students) {
            eprintln!("shuyu: {caution}");
        }
        let pictures = figures::pictures(&order.edition, originals);
        for (message, count) in [
            (msg::QUESTIONS_LEFT_OUT, order.standings.left_out()),
            (msg::QUESTIONS_STALE, order.standings.stale()),
            (msg::FIGURES_LEFT_OUT, order.edition.illustrate(&pictures)),
        ] {
            if count > 0 {
                eprintln!("shuyu: {}", Locale::English.fill(message, &[&count]));
            }
        }
        if matches!(format, Format::Check | Format::CheckCsv) {
            ensure!(
                check::has_rules(&project.termbase, &glossary),
                "there is no English of yours to check; give --termbase FILE"
            );
            eprintln!("shuyu: {}", Locale::English.fill(msg::PLACES_TO_CHECK, &[&order.departures.len()]));
        }
        let needs_definitions = format.is_questions() || format == Format::Anki;
        let is_empty = needs_definitions && Counts::new(&corpus, &glossary, &project.paper).of(format) == 0;
        ensure!(
            !is_empty,
            "the scope has no question, and no definition that makes a card, so there is nothing to write"
        );
        let all = Vec::from_iter(0..order.listing.entries.len());
        let relations =
            if order.needs_relations() { self.relate(&order.listing, &all)? } else { vec![Vec::new(); all.len()] };
        Ok(order.write(&relations))
    }
}
