//! Jupyter notebooks: the text cells, and the code without its output.

use serde::Deserialize;
use serde_json::Value;

use super::writer::Writer;
use super::{InputError, Source, markdown};
use crate::text::layout::Kind;

/// Of one cell.
const MOST_ATTACHMENTS: usize = 20;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
    /// The pictures that were pasted into it: by name, and then by media type.
    #[serde(default)]
    attachments: Value,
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

/// With each picture in the first place that names it, as Markdown would have it.
fn with_attachments(mut text: String, attachments: &Value) -> String {
    for (name, forms) in attachments.as_object().into_iter().flatten().take(MOST_ATTACHMENTS) {
        if let Some(data) = forms.as_object().and_then(|forms| forms.values().next()?.as_str()) {
            text = text.replacen(&format!("(attachment:{name})"), &format!("(data:;base64,{})", data.trim()), 1);
        }
    }
    text
}

pub(super) fn read(json: &str) -> Result<Source, InputError> {
    let (notebook, mut out) = (serde_json::from_str::<Notebook>(json).map_err(InputError::damaged)?, Writer::default());
    for Cell { cell_type, source, attachments } in notebook.cells {
        let text = match source {
            Lines::Joined(text) => text,
            Lines::Apart(lines) => lines.concat(),
        };
        if cell_type == "markdown" {
            out = markdown::write(&with_attachments(text, &attachments), out);
        } else {
            out.begin(Kind::Code);
            out.push(&text);
        }
        out.begin(Kind::Paragraph);
    }
    Ok(out.finish())
}
