//! The characters that the recognition model knows, as its `inference.yml` lists them.

use yaml_rust2::parser::{Event, Parser};

/// In the order of the model's classes. Each is taken as it is written, since `1` and `~` are characters here.
pub fn from_settings(yaml: &str) -> Vec<String> {
    let mut parser = Parser::new_from_str(yaml);
    let events = std::iter::from_fn(|| parser.next_token().ok().map(|(event, _)| event));
    let events = events.take_while(|event| *event != Event::StreamEnd);
    let listed = events.skip_while(|event| !matches!(event, Event::Scalar(key, ..) if key == "character_dict")).skip(2);
    listed.map_while(|event| if let Event::Scalar(character, ..) = event { Some(character) } else { None }).collect()
}
