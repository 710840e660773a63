//! Jupyter notebooks: the text cells, and the code without its output.

use serde::Deserialize;

use super::writer::Writer;
use super::{InputError, Source, markdown};
use crate::text::layout::Kind;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

pub(super) fn is_notebook(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"nbformat\"") && text.contains("\"cell_type\"")
}

pub(super) fn read(json: &str) -> Result<Source, InputError> {
    let (notebook, mut out) = (serde_json::from_str::<Notebook>(json).map_err(InputError::damaged)?, Writer::default());
    for Cell { cell_type, source } in notebook.cells {
        let text = match source {
            Lines::Joined(text) => text,
            Lines::Apart(lines) => lines.concat(),
        };
        if cell_type == "markdown" {
            out = markdown::write(&text, out);
        } else {
            out.begin(Kind::Code);
            out.push(&text);
        }
        out.begin(Kind::Paragraph);
    }
    Ok(out.finish())
}
