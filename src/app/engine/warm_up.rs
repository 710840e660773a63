//! Analyses a text for nothing while the user is still choosing hers. A browser optimises only the code that it has
//! seen at work, so a tab's first book would otherwise take half as long again.

use std::sync::Arc;

use super::{Answer, Engine};
use crate::analysis::{Goal, Inputs, Session};
use crate::app::channel::Reporter;
use crate::app::protocol::WarmUp;
use crate::input::{self, Corpus, Opened};
use crate::workspace::Failure;

const EXAMPLES: &str = concat!(
    include_str!("../../../www/examples/flight.txt"),
    include_str!("../../../www/examples/networks.txt"),
    include_str!("../../../www/examples/cells.txt"),
);
/// In each of the two files, which are analysed and joined as the chapters of a book are.
const COPIES: usize = 10;

impl Answer<Engine> for WarmUp {
    async fn answer(self, engine: &Engine, _: Reporter) -> Result<(), Failure> {
        let (models, text) = (engine.models().await?, EXAMPLES.repeat(COPIES));
        let read = |name| match input::read_light(name, text.as_bytes()) {
            Ok(Opened::Text(source)) => Some(Arc::new(*source)),
            _ => None,
        };
        let sources: Vec<_> = ["a.txt", "b.md"].into_iter().filter_map(read).collect();
        let corpus = Corpus::new(&sources).map_err(Failure::Input)?;
        let mut session = Session::new(corpus.into(), models, Inputs::default());
        std::hint::black_box(session.prepare(Goal::Draft, drop).ok().and_then(|()| session.analysis()));
        Ok(())
    }
}
