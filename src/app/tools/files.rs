//! The requests that read files.

use super::{Answer, Tools};
use crate::app::channel::Reporter;
use crate::app::protocol::{ReadLabels, ReadPackage, ReadTermbase};
use crate::input::{self, Source};
use crate::methods::definitions::labels::{self, Line};
use crate::work::import;
use crate::workspace::Failure;

impl Answer<Tools> for ReadPackage {
    async fn answer(self, _: &Tools, _: Reporter) -> Result<Source, Failure> {
        input::read_package(&self.name, &self.bytes).map_err(Failure::Input)
    }
}

impl Answer<Tools> for ReadLabels {
    async fn answer(self, _: &Tools, _: Reporter) -> Result<Vec<Line>, Failure> {
        labels::parse(&input::decode(&self.bytes).map_err(Failure::Input)?).map_err(Failure::Labels)
    }
}

impl Answer<Tools> for ReadTermbase {
    async fn answer(self, _: &Tools, _: Reporter) -> Result<import::Opened, Failure> {
        import::open(&self.name, &self.bytes).map_err(Failure::Termbase)
    }
}
