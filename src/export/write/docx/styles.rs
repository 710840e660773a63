//! All formatting is in named styles, so a teacher can restyle a whole file at once.

use super::{NAMESPACES, TEXT_WIDTH};

/// A style's id, its name, and its settings for the paragraph and for the text. HEADING_FONT stands for that font, and
/// TEXT_WIDTH for that width.
type Style = [&'static str; 4];

const PARAGRAPHS: &[Style] = &[
    [
        "Title",
        "Title",
        r#"<w:spacing w:after="120"/><w:jc w:val="center"/>"#,
        r#"HEADING_FONT<w:b/><w:sz w:val="36"/>"#,
    ],
    ["Subtitle", "Subtitle", r#"<w:spacing w:after="160"/><w:jc w:val="center"/>"#, ""],
    [
        "Heading1",
        "heading 1",
        r#"<w:keepNext/><w:spacing w:before="320" w:after="80"/><w:outlineLvl w:val="0"/>"#,
        r#"HEADING_FONT<w:b/><w:sz w:val="26"/>"#,
    ],
    [
        "Heading2",
        "heading 2",
        r#"<w:keepNext/><w:spacing w:before="220" w:after="40"/><w:outlineLvl w:val="1"/>"#,
        r#"HEADING_FONT<w:b/><w:sz w:val="22"/>"#,
    ],
    [
        "Key",
        "Key heading",
        r#"<w:keepNext/><w:pageBreakBefore/><w:jc w:val="center"/><w:outlineLvl w:val="0"/>"#,
        r#"HEADING_FONT<w:b/><w:sz w:val="30"/>"#,
    ],
    [
        "ContentsHeading",
        "TOC Heading",
        r#"<w:keepNext/><w:spacing w:before="160"/>"#,
        r#"HEADING_FONT<w:b/><w:sz w:val="26"/>"#,
    ],
    ["TOC1", "toc 1", r#"<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="TEXT_WIDTH"/></w:tabs>"#, ""],
    [
        "Header",
        "header",
        r#"<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="1" w:color="888888"/></w:pBdr><w:jc w:val="center"/>"#,
        r#"<w:sz w:val="18"/>"#,
    ],
    ["Footer", "footer", r#"<w:jc w:val="center"/>"#, r#"<w:sz w:val="18"/>"#],
    ["Term", "Term", r#"<w:keepNext/><w:spacing w:before="120"/>"#, ""],
    ["Definition", "Definition", r#"<w:ind w:left="420"/>"#, ""],
    ["Note", "Note", r#"<w:ind w:left="420"/>"#, r#"<w:color w:val="555555"/><w:sz w:val="17"/>"#],
    ["Source", "Source", "<w:keepNext/>", r#"<w:color w:val="555555"/><w:sz w:val="17"/>"#],
    ["Index1", "index 1", r#"<w:keepLines/><w:ind w:left="420" w:hanging="420"/>"#, r#"<w:sz w:val="19"/>"#],
    ["Candidate", "Candidate", r#"<w:spacing w:before="200" w:after="240"/><w:jc w:val="center"/>"#, ""],
    ["Cell", "Cell", r#"<w:spacing w:before="60" w:after="60"/><w:jc w:val="center"/>"#, ""],
    ["Question", "Question", r#"<w:keepLines/><w:spacing w:before="120"/><w:ind w:left="420" w:hanging="420"/>"#, ""],
    [
        "Stem",
        "Question with choices",
        r#"<w:keepNext/><w:keepLines/><w:spacing w:before="120"/><w:ind w:left="420" w:hanging="420"/>"#,
        "",
    ],
    [
        "Choices",
        "Choices",
        r#"<w:keepLines/><w:tabs><w:tab w:val="left" w:pos="2660"/><w:tab w:val="left" w:pos="4900"/><w:tab w:val="left" w:pos="7140"/></w:tabs><w:ind w:left="420"/>"#,
        "",
    ],
    [
        "WideChoices",
        "Choices in two columns",
        r#"<w:keepLines/><w:tabs><w:tab w:val="left" w:pos="4900"/></w:tabs><w:ind w:left="420"/>"#,
        "",
    ],
    ["Room", "Room for an answer", r#"<w:keepLines/><w:spacing w:line="440" w:lineRule="exact"/>"#, ""],
    ["Text", "Body Text", "", ""],
];
const CHARACTERS: &[Style] = &[
    ["Headword", "Headword", "", "HEADING_FONT<w:b/>"],
    ["English", "English", "", "<w:i/>"],
    ["Strong", "Strong", "", "<w:b/>"],
    ["Formula", "Formula as typed", "", r#"<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>"#],
];

/// `tag` is the language of the Chinese.
pub(super) fn write(is_traditional: bool, tag: &str) -> String {
    let of_paragraph = |[id, name, paragraph, text]: &Style| {
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{text}</w:rPr></w:style>"#
        )
    };
    let of_characters = |[id, name, _, text]: &Style| {
        format!(
            r#"<w:style w:type="character" w:styleId="{id}"><w:name w:val="{name}"/><w:qFormat/><w:rPr>{text}</w:rPr></w:style>"#
        )
    };
    let (font, heading_font) = if is_traditional { ("PMingLiU", "Microsoft JhengHei") } else { ("SimSun", "SimHei") };
    let styles: String = PARAGRAPHS.iter().map(of_paragraph).chain(CHARACTERS.iter().map(of_characters)).collect();
    let styles = styles
        .replace("HEADING_FONT", &format!(r#"<w:rFonts w:eastAsia="{heading_font}"/>"#))
        .replace("TEXT_WIDTH", &TEXT_WIDTH.to_string());
    let defaults = format!(
        r#"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="{font}"/><w:sz w:val="21"/><w:lang w:val="en-GB" w:eastAsia="{tag}"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>"#
    );
    let normal = r#"<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>"#;
    format!("<w:styles {NAMESPACES}>{defaults}{normal}{styles}</w:styles>")
}
